namespace System;

// Finding characters and substrings.
public sealed partial class String
{
    private const StringComparison Ordinal = StringComparison.Ordinal, ByCulture = StringComparison.CurrentCulture;

    public bool Contains(char value) => IndexOf(value) >= 0;
    public bool Contains(char value, StringComparison comparisonType) => IndexOf(value, comparisonType) >= 0;
    public bool Contains(string value) => Chars.IndexOf(Readable, Chars.Of(value), ignoreCase: false) >= 0;
    public bool Contains(string value, StringComparison comparisonType) => IndexOf(value, comparisonType) >= 0;

    public int IndexOf(char value) => IndexOf(value, 0, length);
    public int IndexOf(char value, int startIndex) => IndexOf(value, startIndex, length - startIndex);
    public int IndexOf(char value, StringComparison comparisonType) => Readable.IndexOf([value], comparisonType);

    public int IndexOf(char value, int startIndex, int count) => Shift(Elements.Find(After(startIndex, count), value), startIndex);

    public int IndexOf(string value) => Compared.IndexOf(Readable, Chars.Of(value), ByCulture);
    public int IndexOf(string value, int startIndex) => IndexOf(value, startIndex, length - startIndex, ByCulture);
    public int IndexOf(string value, int startIndex, int count) => IndexOf(value, startIndex, count, ByCulture);
    public int IndexOf(string value, StringComparison comparisonType) => IndexOf(value, 0, length, comparisonType);
    public int IndexOf(string value, int startIndex, StringComparison comparisonType) =>
        IndexOf(value, startIndex, length - startIndex, comparisonType);

    public int IndexOf(string value, int startIndex, int count, StringComparison comparisonType)
    {
        ReadOnlySpan<char> wanted = Chars.Of(value);
        Chars.RequireKnown(comparisonType);
        return Shift(Compared.IndexOf(After(startIndex, count), wanted, comparisonType), startIndex);
    }

    public int IndexOfAny(char[] anyOf) => IndexOfAny(anyOf, 0, length);
    public int IndexOfAny(char[] anyOf, int startIndex) => IndexOfAny(anyOf, startIndex, length - startIndex);
    public int IndexOfAny(char[] anyOf, int startIndex, int count) =>
        Shift(MemoryExtensions.IndexOfAny(values: Items(anyOf), span: After(startIndex, count)), startIndex);

    public int LastIndexOf(char value) => Readable.LastIndexOf(value);
    public int LastIndexOf(char value, int startIndex) => LastIndexOf(value, startIndex, startIndex + 1);
    public int LastIndexOf(char value, int startIndex, int count) =>
        Shift(Before(startIndex, count).LastIndexOf(value), startIndex + 1 - count);

    public int LastIndexOf(string value) => LastIndexOf(value, ByCulture);
    public int LastIndexOf(string value, int startIndex) => LastIndexOf(value, startIndex, startIndex + 1, ByCulture);
    public int LastIndexOf(string value, int startIndex, int count) => LastIndexOf(value, startIndex, count, ByCulture);
    public int LastIndexOf(string value, StringComparison comparisonType) => Readable.LastIndexOf(Chars.Of(value), comparisonType);
    public int LastIndexOf(string value, int startIndex, StringComparison comparisonType) =>
        LastIndexOf(value, startIndex, startIndex + 1, comparisonType);

    public int LastIndexOf(string value, int startIndex, int count, StringComparison comparisonType)
    {
        ReadOnlySpan<char> wanted = Chars.Of(value);
        Chars.RequireKnown(comparisonType);
        return Shift(Compared.LastIndexOf(BeforeOrAtEnd(startIndex, count, out int offset), wanted, comparisonType), offset);
    }

    public int LastIndexOfAny(char[] anyOf) => LastIndexOfAny(anyOf, length - 1, length);
    public int LastIndexOfAny(char[] anyOf, int startIndex) => LastIndexOfAny(anyOf, startIndex, startIndex + 1);
    public int LastIndexOfAny(char[] anyOf, int startIndex, int count) =>
        Shift(MemoryExtensions.LastIndexOfAny(values: Items(anyOf), span: Before(startIndex, count)), startIndex + 1 - count);

    internal static int Shift(int found, int offset) => found < 0 ? -1 : found + offset;

    /// <summary>The characters that a forward search covers.</summary>
    internal ReadOnlySpan<char> After(int startIndex, int count)
    {
        if ((uint)startIndex > (uint)length) Fail.OutOfRange(nameof(startIndex), Fail.IndexAboveCount);
        if ((uint)count > (uint)(length - startIndex)) Fail.OutOfRange(nameof(count), Fail.CountOutsideCollection);
        return new(ref Unsafe.Add(ref firstChar, startIndex), count);
    }

    /// <summary>A backward search for a string may also start just past the end.</summary>
    internal ReadOnlySpan<char> BeforeOrAtEnd(int startIndex, int count, out int offset)
    {
        if (length == 0 && startIndex is not (-1 or 0)) Fail.Index(nameof(startIndex));
        if (startIndex == length) (startIndex, count) = (startIndex - 1, count > 0 ? count - 1 : count);
        offset = length == 0 ? 0 : startIndex + 1 - count;
        return Before(startIndex, count);
    }

    /// <summary>The characters that a backward search covers, which end with the one at the start index.</summary>
    private ReadOnlySpan<char> Before(int startIndex, int count)
    {
        if (length == 0) return default;
        if ((uint)startIndex >= (uint)length) Fail.Index(nameof(startIndex));
        if ((uint)count > (uint)startIndex + 1) Fail.OutOfRange(nameof(count), Fail.CountOutsideCollection);
        return Readable.Slice(startIndex + 1 - count, count);
    }
}
