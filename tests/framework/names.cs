// Asks for .NET's assemblies and types by name.
using System.Reflection;

foreach (string name in args)
{
    try { Console.WriteLine(name.Contains(',') ? Type.GetType(name)?.Name ?? "null" : Assembly.Load(name).GetName().Name); }
    catch (FileNotFoundException error) { Console.WriteLine($"no {new AssemblyName(error.FileName).Name}"); }
}
