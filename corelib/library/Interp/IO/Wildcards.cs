namespace Interp;

/// <summary>Matches the names of files against search patterns.</summary>
internal static class Wildcards
{
    /// <summary>
    /// A backslash escapes the next character, unless <paramref name="isWin32"/>. Then the rules of DOS hold: a question mark
    /// matches nothing at a dot or at the end, a dot before a wildcard may be absent at the end, and a final "*." means no extension.
    /// </summary>
    internal static bool Match(ReadOnlySpan<char> pattern, ReadOnlySpan<char> name, bool isWin32, bool ignoresCase)
    {
        // For each length of the name's start, whether the pattern so far matches just that.
        Span<bool> reached = name.Length < 256 ? stackalloc bool[name.Length + 1] : new bool[name.Length + 1];
        reached.Clear();
        reached[0] = true;
        for (int next = 0; next < pattern.Length;)
        {
            char wanted = pattern[next++];
            if (wanted == '*')
            {
                bool wantsNoExtension = isWin32 && pattern[next..] is ".";
                if (wantsNoExtension) next++;
                int lastDot = wantsNoExtension ? name[..Math.Max(name.Length - 1, 0)].LastIndexOf('.') : -1;
                for (int at = 0; at < name.Length; at++) reached[at + 1] |= reached[at] && (at != lastDot || name[^1] == '.');
                continue;
            }
            bool isAny = wanted == '?', mayBeAbsent = isWin32 && (isAny || wanted == '.' && pattern[next..] is ['?' or '*', ..]);
            if (wanted == '\\' && !isWin32 && next < pattern.Length) wanted = pattern[next++];
            for (int at = name.Length; at >= 0; at--)
            {
                bool stays = mayBeAbsent && reached[at] && (at == name.Length || isAny && name[at] == '.');
                bool arrives = at > 0 && reached[at - 1]
                    && (isAny ? !(isWin32 && name[at - 1] == '.') : AreSame(wanted, name[at - 1], ignoresCase));
                reached[at] = stays || arrives;
            }
        }
        return reached[name.Length];
    }

    private static bool AreSame(char left, char right, bool ignoresCase) =>
        left == right || ignoresCase && char.ToUpperInvariant(left) == char.ToUpperInvariant(right);
}
