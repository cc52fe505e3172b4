// Reaches a Regex directly, and other parts of .NET only by the names that its arguments give.
using System.Text.RegularExpressions;

Console.WriteLine(Regex.Match("a12", @"\d+").Value);
foreach (string name in args)
    Console.WriteLine(Type.GetType(name)?.Name ?? "null");
if (args.Length == 0)
    Console.WriteLine(Type.GetType("System.Collections.Specialized.BitVector32, System.Collections.Specialized").Name);
