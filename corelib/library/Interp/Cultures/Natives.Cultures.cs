namespace Interp;

internal static partial class Natives
{
    // Neither of these opens ICU. A name that is not the host's is the environment's, such as de_DE.UTF-8.
    [MethodImpl(Native)] internal static extern bool CulturesAreWanted();
    [MethodImpl(Native)] internal static extern string CultureAtStart(out bool isFromHost);

    // The rest throw unless IcuOpen gives true.
    [MethodImpl(Native)] internal static extern bool IcuOpen();
    [MethodImpl(Native)] internal static extern string[] IcuAsk(string question, string locale, string detail);
    [MethodImpl(Native)] internal static extern int IcuChangeCase(int codePoint, bool toUpper);
    [MethodImpl(Native)] internal static extern string IcuNormalize(ReadOnlySpan<char> text, bool isComposed, bool isCompatible);
    [MethodImpl(Native)] internal static extern string IcuConvertDomain(ReadOnlySpan<char> name, bool toAscii, int options, out int errors);

    // The first four arguments describe a collator. No two descriptions may have the same id.
    [MethodImpl(Native)]
    internal static extern int IcuCompare(long id, string locale, string rules, int options, ReadOnlySpan<char> a, ReadOnlySpan<char> b);

    /// <summary>Gives the key's whole length, even if it does not fit.</summary>
    [MethodImpl(Native)]
    internal static extern int IcuSortKey(long id, string locale, string rules, int options, ReadOnlySpan<char> text, Span<byte> into);

    /// <summary>Gives as many collation elements as fit, from one end of the text.</summary>
    [MethodImpl(Native)]
    internal static extern int IcuElements(
        long id, string locale, string rules, int options, ReadOnlySpan<char> text, bool isBackward, Span<CollationElement> into);

    /// <summary>Neither the text nor the pattern may be empty.</summary>
    [MethodImpl(Native)]
    internal static extern int IcuFind(
        long id, string locale, string rules, int options, ReadOnlySpan<char> boundaryRules, ReadOnlySpan<char> text,
        ReadOnlySpan<char> pattern, bool isBackward, out int length);

    /// <summary>Gives the rules by which it differs from the root order.</summary>
    [MethodImpl(Native)] internal static extern string IcuDescribeCollator(long id, string locale, string rules, int options, out int version);
}

/// <summary>The weights of a character, or of a part of one, and where a walk through the text stands after it.</summary>
internal readonly struct CollationElement
{
    internal readonly int Weights, Offset;

    internal int Primary => Weights >>> 16;
    internal int Secondary => Weights >> 8 & 0xFF;
    internal int Tertiary => Weights & 0x3F;
}
