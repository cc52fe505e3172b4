// .NET's Uri wins where there is one, and ours serves where there is none.
Console.WriteLine(Uri.EscapeDataString("a b"));
try
{
    var pattern = new System.Text.RegularExpressions.Regex("a+");
    Console.WriteLine(pattern.IsMatch("baa") ? Path.GetDirectoryName(pattern.GetType().Assembly.Location) : "no match");
}
catch (TypeLoadException e)
{
    Console.WriteLine(e.Message);
}
