// Uses the installed Regex before and after it loads a file that has a trimmed copy linked in.
using System.Text.RegularExpressions;

Match before = Regex.Match("a1", @"\d");
System.Reflection.Assembly.LoadFrom("plugin.bc");
Console.WriteLine(After(before));

static string After(Capture before) => before.Value + Regex.Split("b,c", ",").Length + (Regex.Match("d", "d") is Group { Success: true });
