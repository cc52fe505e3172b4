using System.Text;

namespace Interp;

/// <summary>Respells ICU's patterns for dates and times as .NET's custom formats.</summary>
internal static class IcuPatterns
{
    internal static string Date(string pattern)
    {
        var format = new StringBuilder();
        foreach (string part in Parts(pattern))
        {
            format.Append(part[0] switch
            {
                'E' or 'e' or 'c' => new string('d', Math.Clamp(part.Length, 3, 4)),
                'M' or 'L' => new string('M', part.Length > 4 ? 3 : part.Length),
                'G' => "g",
                'y' => part.Length == 2 ? "yy" : "yyyy",
                _ => part,
            });
        }
        return format.ToString();
    }

    internal static string Time(string pattern)
    {
        var format = new StringBuilder();
        bool hasHalfOfDay = false;
        foreach (string part in Parts(pattern))
        {
            if (part[0] is 'a' or 'b' or 'B')
            {
                if (!hasHalfOfDay) format.Append("tt");
                hasHalfOfDay = true;
            }
            else if (part[0] is 'h' or 'H' or 'm' or 's' || !char.IsAsciiLetter(part[0]))
            {
                format.Append(part.Replace('\u00A0', ' '));
            }
        }
        return format.ToString();
    }

    /// <summary>The text between the first two of these fields in a custom format.</summary>
    internal static string Separator(string format, string fields)
    {
        string separator = null;
        foreach (string part in Parts(format))
        {
            if (!fields.Contains(part[0])) separator = separator is null ? null : separator + (part[0] == '\'' ? part.Trim('\'') : part);
            else if (separator is null) separator = "";
            else return separator;
        }
        return "";
    }

    /// <summary>Each quotation, and each run of one character.</summary>
    internal static IEnumerable<string> Parts(string pattern)
    {
        for (int start = 0, end; start < pattern.Length; start = end)
        {
            end = start + 1;
            if (pattern[start] == '\'') end = pattern.IndexOf('\'', end) is >= 0 and var closing ? closing + 1 : pattern.Length;
            else while (end < pattern.Length && pattern[end] == pattern[start]) end++;
            yield return pattern[start..end];
        }
    }
}
