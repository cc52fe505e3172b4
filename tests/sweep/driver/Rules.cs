using System.Text.RegularExpressions;

namespace Sweep;

/// <summary>A file of regular expressions, one a line, in groups under a line "# reason". Lines that start with // are comments.</summary>
sealed class Rules
{
    readonly List<(Regex Pattern, string Reason)> rules = [];

    public Rules(string folder, string name)
    {
        string reason = null;
        foreach (string line in File.ReadLines(Path.Combine(folder, name)))
        {
            if (line.StartsWith("# ")) reason = line[2..];
            else if (line == "") reason = null;
            else if (!line.StartsWith("//")) rules.Add((new Regex(line), reason ?? throw new FormatException($"{line} has no reason")));
        }
    }

    /// <summary>Null if no rule matches.</summary>
    public string ReasonFor(string text) => rules.Find(rule => rule.Pattern.IsMatch(text)).Reason;

    public IEnumerable<string> MatchingNone(IEnumerable<string> texts) =>
        rules.Where(rule => !texts.Any(rule.Pattern.IsMatch)).Select(rule => rule.Pattern.ToString());
}
