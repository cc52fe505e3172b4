using System.Globalization;

namespace Interp;

/// <summary>
/// Short paths for cultures that keep ICU's root order. There, each plain character, which is
/// ASCII that prints or is a space, has one weight whatever is around it, and only the two cases of a letter share one.
/// Each method gives <see cref="Unknown"/> when the answer rests on another kind of character.
/// </summary>
internal static class PlainText
{
    internal const int Unknown = int.MinValue;

    internal static int Compare(ReadOnlySpan<char> a, ReadOnlySpan<char> b, bool ignoreCase)
    {
        int[] weights = Root.Weights;
        int byCase = 0, shared = Math.Min(a.Length, b.Length);
        for (int i = 0; i < shared; i++)
        {
            char left = a[i], right = b[i];
            if (left == right) continue;
            if ((left | right) >= 0x80) return Unknown;
            int first = weights[left], second = weights[right];
            if (first == 0 || second == 0) return Unknown;
            if (first >> 8 != second >> 8) return first < second ? -1 : 1;
            if (byCase == 0) byCase = first < second ? -1 : 1;
        }
        if (a.Length == b.Length) return ignoreCase ? 0 : byCase;
        if (a.Length > shared) return IsPlain(a[shared]) ? 1 : Unknown;
        return IsPlain(b[shared]) ? -1 : Unknown;
    }

    internal static int Find(ReadOnlySpan<char> text, ReadOnlySpan<char> wanted, bool ignoreCase, bool isBackward)
    {
        if (!IsPlain(wanted)) return Unknown;
        int found = isBackward ? Chars.LastIndexOf(text, wanted, ignoreCase) : Chars.IndexOf(text, wanted, ignoreCase);

        // A character beside the match could be joined to it.
        if (found >= 0) text = isBackward ? text[Math.Max(found - 1, 0)..] : text[..Math.Min(found + wanted.Length + 1, text.Length)];
        return IsPlain(text) ? found : Unknown;
    }

    /// <summary>The length of the wanted text if the text starts or ends with it, else -1.</summary>
    internal static int MatchEnd(ReadOnlySpan<char> text, ReadOnlySpan<char> wanted, bool ignoreCase, bool isBackward)
    {
        for (int i = 0; i < wanted.Length; i++)
        {
            char expected = isBackward ? wanted[^(i + 1)] : wanted[i];
            if (!IsPlain(expected)) return Unknown;
            if (i == text.Length) return -1;
            char found = isBackward ? text[^(i + 1)] : text[i];
            if (found == expected) continue;
            if (!IsPlain(found)) return Unknown;
            if (!ignoreCase || Chars.AsciiUpper(found) != Chars.AsciiUpper(expected)) return -1;
        }
        bool isApart = text.Length == wanted.Length || IsPlain(isBackward ? text[^(wanted.Length + 1)] : text[wanted.Length]);
        return isApart ? wanted.Length : Unknown;
    }

    private static bool IsPlain(char c) => (uint)(c - ' ') <= '~' - ' ' || (uint)(c - '\t') <= '\r' - '\t';

    private static bool IsPlain(ReadOnlySpan<char> text)
    {
        foreach (char next in text)
        {
            if (!IsPlain(next)) return false;
        }
        return true;
    }

    private static class Root
    {
        /// <summary>For each ASCII character, ICU's primary weight and then a byte for its case. Zero if the character is not plain.</summary>
        internal static readonly int[] Weights = Fetch();

        private static int[] Fetch()
        {
            var weights = new int[0x80];
            Collator root = CompareInfo.Invariant.CollatorFor(CompareOptions.None);
            for (char c = '\0'; c < weights.Length; c++)
            {
                if (IsPlain(c) && root.Elements([c], isBackward: false) is [var only]) weights[c] = only.Primary << 8 | only.Tertiary;
            }
            return weights;
        }
    }
}
