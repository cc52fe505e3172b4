// Regex comes from .NET's own assembly, in each of its engines.
using System.Text.RegularExpressions;

const string Log = "GET /a 200 12ms\nPOST /b/c 404 7ms\nget /d 500 1300ms";
foreach (RegexOptions engine in new[] { RegexOptions.None, RegexOptions.Compiled, RegexOptions.NonBacktracking })
{
    var line = new Regex(@"^(?<verb>get|post) (?<path>\S+) (\d{3}) (\d+)ms$", engine | RegexOptions.IgnoreCase | RegexOptions.Multiline);
    Console.WriteLine(string.Join("; ", line.Matches(Log).Select(match => $"{match.Groups["verb"]} {match.Groups[1]} at {match.Index}")));
}
Console.WriteLine(Regex.Replace(Log, @"\d+(?=ms)", match => $"{int.Parse(match.ValueSpan) * 2}"));
try { _ = new Regex("(a"); }
catch (RegexParseException e) { Console.WriteLine($"{e.Error} at {e.Offset}: {e.Message}"); }
