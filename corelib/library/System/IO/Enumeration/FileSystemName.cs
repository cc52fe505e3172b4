using System.Text;

namespace System.IO.Enumeration;

/// <summary>Matches the names of files against patterns, in which a backslash escapes the next character.</summary>
public static class FileSystemName
{
    /// <summary>Like a star, but it does not go past the name's last dot.</summary>
    private const char DosStar = '<';

    /// <summary>Any character, or nothing at a dot or at the end. It takes a dot only if it ends the pattern.</summary>
    private const char DosAny = '>';

    /// <summary>A dot, or nothing at the end.</summary>
    private const char DosDot = '"';

    public static bool MatchesSimpleExpression(ReadOnlySpan<char> expression, ReadOnlySpan<char> name, bool ignoreCase = true) =>
        Matches(expression, name, ignoreCase, knowsDos: false);

    public static bool MatchesWin32Expression(ReadOnlySpan<char> expression, ReadOnlySpan<char> name, bool ignoreCase = true) =>
        Matches(expression, name, ignoreCase, knowsDos: true);

    public static string TranslateWin32Expression(string expression)
    {
        if (expression is null or "" or "*.*") return "*";
        var translated = new StringBuilder();
        for (int at = 0; at < expression.Length; at++)
        {
            ReadOnlySpan<char> rest = expression.AsSpan(at);
            if (rest is "*.") return translated.Append(DosStar).ToString();
            translated.Append(rest switch { ['?', ..] => DosAny, ['.', '?' or '*', ..] => DosDot, _ => rest[0] });
        }
        return translated.ToString();
    }

    private static bool Matches(ReadOnlySpan<char> pattern, ReadOnlySpan<char> name, bool ignoresCase, bool knowsDos)
    {
        if (pattern.IsEmpty || name.IsEmpty) return false;

        // For each length of the name's start, whether the pattern so far matches just that.
        Span<bool> reached = name.Length < 256 ? stackalloc bool[name.Length + 1] : new bool[name.Length + 1];
        reached.Clear();
        reached[0] = true;
        for (int next = 0; next < pattern.Length;)
        {
            char wanted = pattern[next++];
            char wildcard = wanted is '*' or '?' || (knowsDos && wanted is DosStar or DosAny or DosDot) ? wanted : '\0';
            if (wildcard is '*' or DosStar)
            {
                int lastDot = wildcard == DosStar ? name.LastIndexOf('.') : -1;
                for (int at = 0; at < name.Length; at++) reached[at + 1] |= reached[at] && at != lastDot;
                if (lastDot >= 0) reached[lastDot + 1] |= reached[lastDot];
                continue;
            }
            if (wanted == '\\' && next < pattern.Length) wanted = pattern[next++];
            for (int at = name.Length; at >= 0; at--)
            {
                bool mayBeAbsent = at == name.Length ? wildcard is DosAny or DosDot : wildcard == DosAny && name[at] == '.';
                bool arrives = at > 0 && reached[at - 1] && Takes(wildcard, wanted, name[at - 1], next == pattern.Length, ignoresCase);
                reached[at] = arrives || (mayBeAbsent && reached[at]);
            }
        }
        return reached[name.Length];
    }

    private static bool Takes(char wildcard, char wanted, char found, bool isLast, bool ignoresCase) => wildcard switch
    {
        '?' => true,
        DosAny => found != '.' || isLast,
        DosDot => found == '.',
        _ => wanted == found || (ignoresCase && char.ToUpperInvariant(wanted) == char.ToUpperInvariant(found)),
    };
}
