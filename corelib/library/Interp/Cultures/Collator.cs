using System.Globalization;
using System.Threading;
using static System.Globalization.CompareOptions;

namespace Interp;

/// <summary>Orders and searches text with ICU, for one culture and one set of options.</summary>
internal sealed class Collator(string locale, CompareOptions options)
{
    /// <summary>The options that make a difference to ICU.</summary>
    internal const CompareOptions Options = IgnoreCase | IgnoreNonSpace | IgnoreSymbols | IgnoreKanaType | IgnoreWidth | NumericOrdering;

    private static long lastId;

    private readonly long id = Interlocked.Increment(ref lastId);
    private readonly string rules = CollationRules.For(options);

    /// <summary>Gives the rules by which it differs from the order that all cultures start from.</summary>
    internal string Describe(out int version) => Natives.IcuDescribeCollator(id, locale, rules, (int)options, out version);

    internal int Compare(ReadOnlySpan<char> a, ReadOnlySpan<char> b) => Natives.IcuCompare(id, locale, rules, (int)options, a, b);

    /// <summary>Gives the key's whole length, even if it does not fit.</summary>
    internal int SortKey(ReadOnlySpan<char> text, Span<byte> into) => Natives.IcuSortKey(id, locale, rules, (int)options, text, into);

    internal int Hash(ReadOnlySpan<char> text)
    {
        Span<char> key = stackalloc char[128];
        int length = SortKey(text, BytesOf(key));
        if (length > 2 * key.Length) SortKey(text, BytesOf(key = new char[length / 2 + 1]));

        // A key ends with a zero, so nothing is lost with an odd byte.
        return KeyedHash.Of(key[..(length / 2)]);

        static Span<byte> BytesOf(Span<char> units) => new(ref Unsafe.As<char, byte>(ref units[0]), 2 * units.Length);
    }

    /// <summary>The wanted text must not be empty.</summary>
    internal int Find(ReadOnlySpan<char> text, ReadOnlySpan<char> wanted, bool isBackward, out int length)
    {
        int found = Search(text, wanted, isBackward, out length);

        // What has no weight is found everywhere, and so last at the very end.
        return isBackward && found >= 0 && length == 0 ? text.Length : found;
    }

    /// <summary>How many characters at one end of the text match the wanted ones, which must not be empty. It is -1 if they do not.</summary>
    internal int MatchEnd(ReadOnlySpan<char> text, ReadOnlySpan<char> wanted, bool isBackward)
    {
        if (options is None or IgnoreCase) return MatchElements(text, wanted, isBackward);
        int length = 0, start = text.IsEmpty ? -1 : Search(text, wanted, isBackward, out length);
        if (start < 0 || !IsWeightless(isBackward ? text[(start + length)..] : text[..start])) return -1;
        return isBackward ? text.Length - start : start + length;
    }

    /// <summary>The first elements from one end: all that there are, or enough to hold <paramref name="weighty"/> that have weights.</summary>
    internal ReadOnlySpan<CollationElement> Elements(ReadOnlySpan<char> text, bool isBackward, int weighty = int.MaxValue)
    {
        for (int room = Math.Min(text.Length, weighty) + 8; ; room = checked(4 * room))
        {
            Span<CollationElement> elements = new CollationElement[room];
            int count = Natives.IcuElements(id, locale, rules, (int)options, text, isBackward, elements), found = 0;
            foreach (CollationElement element in elements) found += element.Weights == 0 ? 0 : 1;
            if (count < room || found >= weighty) return elements[..count];
        }
    }

    private int Search(ReadOnlySpan<char> text, ReadOnlySpan<char> wanted, bool isBackward, out int length)
    {
        length = 0;
        if (text.IsEmpty) return Compare(wanted, "") == 0 ? 0 : -1;
        return Natives.IcuFind(id, locale, rules, (int)options, CollationRules.Boundaries, text, wanted, isBackward, out length);
    }

    private bool IsWeightless(ReadOnlySpan<char> text)
    {
        foreach (CollationElement element in Elements(text, isBackward: false, weighty: 1))
        {
            if (element.Weights != 0) return false;
        }
        return true;
    }

    /// <summary>Unlike a search, this looks no further into the text than the match.</summary>
    private int MatchElements(ReadOnlySpan<char> text, ReadOnlySpan<char> wanted, bool isBackward)
    {
        ReadOnlySpan<CollationElement> expected = Elements(wanted, isBackward), found = Elements(text, isBackward, expected.Length + 1);
        int taken = 0, mask = options == IgnoreCase ? ~0xFF : ~0;
        foreach (CollationElement element in expected)
        {
            if (element.Weights == 0) continue;
            while (taken < found.Length && found[taken].Weights == 0) taken++;
            if (taken == found.Length || ((found[taken++].Weights ^ element.Weights) & mask) != 0) return -1;
        }

        // An accent that follows belongs to the last letter, and makes it another.
        if (!isBackward && taken < found.Length && found[taken] is { Primary: 0, Secondary: not 0 }) return -1;
        int offset = taken == 0 ? 0 : found[taken - 1].Offset;
        return isBackward ? text.Length - offset : offset;
    }
}
