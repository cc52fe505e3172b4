using System.Globalization;

namespace Interp;

/// <summary>Sends a comparison to its culture, or to <see cref="Chars"/> if it is ordinal or the program has no cultures.</summary>
internal static class Compared
{
    /// <summary>Null if text is to be compared by code unit.</summary>
    internal static CompareInfo CultureOf(StringComparison comparison) =>
        comparison >= StringComparison.Ordinal || !Icu.IsWanted ? null
        : comparison >= StringComparison.InvariantCulture ? CompareInfo.Invariant
        : CompareInfo.Current;

    /// <summary>The same for a culture, or for the current one if that is null.</summary>
    internal static CompareInfo CultureOf(CultureInfo culture) => !Icu.IsWanted ? null : culture?.CompareInfo ?? CompareInfo.Current;

    internal static CompareOptions Options(bool ignoreCase) => ignoreCase ? CompareOptions.IgnoreCase : CompareOptions.None;

    internal static bool Equal(ReadOnlySpan<char> a, ReadOnlySpan<char> b, StringComparison comparison)
    {
        bool ignoreCase = Chars.IgnoresCase(comparison);
        return CultureOf(comparison) is { } culture ? culture.Order(a, b, Options(ignoreCase)) == 0 : Chars.Equal(a, b, ignoreCase);
    }

    internal static int Order(ReadOnlySpan<char> a, ReadOnlySpan<char> b, StringComparison comparison) =>
        Order(a, b, ignoreCase: Chars.IgnoresCase(comparison), culture: CultureOf(comparison));

    internal static int Order(ReadOnlySpan<char> a, ReadOnlySpan<char> b, CompareInfo culture, bool ignoreCase) =>
        culture is null ? Chars.Compare(a, b, ignoreCase) : culture.Order(a, b, Options(ignoreCase));

    internal static int Hash(ReadOnlySpan<char> text, StringComparison comparison)
    {
        bool ignoreCase = Chars.IgnoresCase(comparison);
        if (CultureOf(comparison) is { } culture) return culture.GetHashCode(text, Options(ignoreCase));
        return ignoreCase ? KeyedHash.IgnoringCase(text) : KeyedHash.Of(text);
    }

    internal static int IndexOf(ReadOnlySpan<char> text, ReadOnlySpan<char> wanted, StringComparison comparison)
    {
        bool ignoreCase = Chars.IgnoresCase(comparison);
        return CultureOf(comparison)?.Find(text, wanted, Options(ignoreCase), isBackward: false, out _) ?? Chars.IndexOf(text, wanted, ignoreCase);
    }

    internal static int LastIndexOf(ReadOnlySpan<char> text, ReadOnlySpan<char> wanted, StringComparison comparison)
    {
        bool ignoreCase = Chars.IgnoresCase(comparison);
        return CultureOf(comparison)?.Find(text, wanted, Options(ignoreCase), isBackward: true, out _) ?? Chars.LastIndexOf(text, wanted, ignoreCase);
    }

    internal static bool StartsWith(ReadOnlySpan<char> text, ReadOnlySpan<char> wanted, CompareInfo culture, bool ignoreCase) => culture is null
        ? wanted.Length <= text.Length && Chars.Equal(text[..wanted.Length], wanted, ignoreCase)
        : culture.MatchEnd(text, wanted, Options(ignoreCase), isBackward: false) >= 0;

    internal static bool EndsWith(ReadOnlySpan<char> text, ReadOnlySpan<char> wanted, CompareInfo culture, bool ignoreCase) => culture is null
        ? wanted.Length <= text.Length && Chars.Equal(text[^wanted.Length..], wanted, ignoreCase)
        : culture.MatchEnd(text, wanted, Options(ignoreCase), isBackward: true) >= 0;
}
