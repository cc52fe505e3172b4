using System;
using System.Linq;
using System.Text.RegularExpressions;

public static class Guest
{
    public static void Main() => Console.WriteLine(Digits("a12b"));

    public static string Digits(string text) => Regex.Match(text, @"\d+").Value;
    public static string Xml() => System.Xml.Linq.XElement.Parse("<a>b</a>").Value;
    public static string Escape(string text) => Uri.EscapeDataString(text);
    public static void Redirect(string root) => Environment.SetEnvironmentVariable("DOTNET_ROOT", root);
    public static string[] Loaded() => [.. AppDomain.CurrentDomain.GetAssemblies().Select(assembly => assembly.GetName().Name)];
}
