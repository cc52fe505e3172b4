using System.Text;

namespace Interp;

/// <summary>Comparing, searching and hashing text by code unit, for strings and spans alike.</summary>
internal static class Chars
{
    private const ulong HashMultiplier = 0x9E3779B97F4A7C15;

    /// <summary>The characters of an argument that must not be null.</summary>
    internal static ReadOnlySpan<char> Of(string text, [CallerArgumentExpression(nameof(text))] string name = null)
    {
        if (text is null) Fail.Null(name);
        return text.Readable;
    }

    internal static bool TryCopy(ReadOnlySpan<char> text, Span<char> destination, out int written)
    {
        bool fits = text.TryCopyTo(destination);
        written = fits ? text.Length : 0;
        return fits;
    }

    internal static char AsciiUpper(char c) => (uint)(c - 'a') < 26 ? (char)(c - 0x20) : c;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    internal static void RequireKnown(StringComparison comparisonType)
    {
        if ((uint)comparisonType > (uint)StringComparison.OrdinalIgnoreCase)
            Fail.Argument("The string comparison type passed in is currently not supported.", nameof(comparisonType));
    }

    internal static bool IgnoresCase(StringComparison comparisonType)
    {
        RequireKnown(comparisonType);
        return ((int)comparisonType & 1) != 0;
    }

    internal static bool Equal(ReadOnlySpan<char> a, ReadOnlySpan<char> b, bool ignoreCase) =>
        a.Length == b.Length && (ignoreCase ? CompareIgnoringCase(a, b) == 0 : Elements.SameBytes(ref a.first, ref b.first, a.Length));

    internal static int Compare(ReadOnlySpan<char> a, ReadOnlySpan<char> b, bool ignoreCase)
    {
        if (ignoreCase) return CompareIgnoringCase(a, b);
        int same = Elements.CommonStart(a, b);
        return same < a.Length && same < b.Length ? a[same] - b[same] : a.Length - b.Length;
    }

    internal static int IndexOf(ReadOnlySpan<char> text, ReadOnlySpan<char> wanted, bool ignoreCase)
    {
        if (!ignoreCase) return Elements.FindRun(text, wanted);
        for (int at = 0, last = text.Length - wanted.Length; at <= last; at++)
        {
            if (Equal(text.Slice(at, wanted.Length), wanted, ignoreCase)) return at;
        }
        return -1;
    }

    internal static int LastIndexOf(ReadOnlySpan<char> text, ReadOnlySpan<char> wanted, bool ignoreCase)
    {
        if (!ignoreCase) return Elements.FindLastRun(text, wanted);
        for (int at = text.Length - wanted.Length; at >= 0; at--)
        {
            if (Equal(text.Slice(at, wanted.Length), wanted, ignoreCase)) return at;
        }
        return -1;
    }

    /// <summary>Mixes four characters at a time. The result is the same in every run, so only hash tables may see it.</summary>
    internal static int Hash(ReadOnlySpan<char> text)
    {
        ulong hash = (ulong)text.Length, tail = 0;
        int at = 0;
        for (; at <= text.Length - 4; at += 4)
            hash = (hash ^ hash >> 32 ^ Unsafe.As<char, ulong>(ref Unsafe.Add(ref text.first, at))) * HashMultiplier;
        for (; at < text.Length; at++) tail = tail << 16 | text[at];
        return (int)((hash ^ hash >> 32 ^ tail << 8) * HashMultiplier >> 32);
    }

    internal static int HashIgnoringCase(ReadOnlySpan<char> text)
    {
        ulong hash = 0;
        for (int at = 0; at < text.Length; at++) hash = (hash ^ hash >> 32 ^ InCase(text, at, upper: true)) * HashMultiplier;
        return (int)(hash >> 32);
    }

    /// <summary>The destination may be the source.</summary>
    internal static void ChangeCase(ReadOnlySpan<char> source, Span<char> destination, bool upper)
    {
        char first = upper ? 'a' : 'A';
        for (int at = 0; at < source.Length; at++)
        {
            char next = source[at];
            destination[at] = (uint)(next - first) < 26 ? (char)(next ^ 0x20) : next < 0x80 ? next : InCase(source, at, upper);
        }
    }

    private static int CompareIgnoringCase(ReadOnlySpan<char> a, ReadOnlySpan<char> b)
    {
        for (int i = 0; i < a.Length && i < b.Length; i++)
        {
            if (a[i] != b[i] && UpperAt(a, i) - UpperAt(b, i) is var order and not 0) return order;
        }
        return a.Length - b.Length;
    }

    /// <summary>In upper case, the code point that a unit is part of. So a pair sorts after every single unit.</summary>
    private static int UpperAt(ReadOnlySpan<char> text, int at) =>
        char.IsSurrogate(text[at]) ? UpperOfPair(text, at) : char.ToUpperInvariant(text[at]);

    private static int UpperOfPair(ReadOnlySpan<char> text, int at)
    {
        int start = at > 0 && char.IsSurrogatePair(text[at - 1], text[at]) ? at - 1 : at;
        bool isPair = start + 1 < text.Length && char.IsSurrogatePair(text[start], text[start + 1]);
        return isPair ? Unicode.ToUpper(char.ConvertToUtf32(text[start], text[start + 1])) : text[at];
    }

    /// <summary>One code unit after case mapping. Both cases of a supplementary letter share their high surrogate.</summary>
    internal static char InCase(ReadOnlySpan<char> text, int at, bool upper)
    {
        char unit = text[at];
        if (unit < 0xDC00 || at == 0 || !char.IsSurrogatePair(text[at - 1], unit))
            return upper ? char.ToUpperInvariant(unit) : char.ToLowerInvariant(unit);
        int codePoint = char.ConvertToUtf32(text[at - 1], unit);
        return Rune.LowSurrogate(upper ? Unicode.ToUpper(codePoint) : Unicode.ToLower(codePoint));
    }
}
