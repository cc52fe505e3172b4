using System.Text;

namespace System.Globalization;

public sealed partial class CompareInfo
{
    public int IndexOf(string source, char value) => IndexOf(source, value, CompareOptions.None);
    public int IndexOf(string source, char value, CompareOptions options) =>
        IndexOf(Chars.Of(source), [value], options);
    public int IndexOf(string source, char value, int startIndex) => IndexOf(source, value, startIndex, CompareOptions.None);
    public int IndexOf(string source, char value, int startIndex, CompareOptions options) =>
        IndexOf(source, value, startIndex, Chars.Of(source).Length - startIndex, options);
    public int IndexOf(string source, char value, int startIndex, int count) =>
        IndexOf(source, value, startIndex, count, CompareOptions.None);
    public int IndexOf(string source, string value) => IndexOf(source, value, CompareOptions.None);
    public int IndexOf(string source, string value, CompareOptions options) =>
        IndexOf(Chars.Of(source), Chars.Of(value), options);
    public int IndexOf(string source, string value, int startIndex) => IndexOf(source, value, startIndex, CompareOptions.None);
    public int IndexOf(string source, string value, int startIndex, CompareOptions options) =>
        IndexOf(source, value, startIndex, Chars.Of(source).Length - startIndex, options);
    public int IndexOf(string source, string value, int startIndex, int count) =>
        IndexOf(source, value, startIndex, count, CompareOptions.None);
    public int IndexOf(string source, char value, int startIndex, int count, CompareOptions options) =>
        IndexOf(source, value.ToString(), startIndex, count, options);
    public int IndexOf(ReadOnlySpan<char> source, Rune value, CompareOptions options = default) =>
        IndexOf(source, value.ToString(), options);
    public int IndexOf(ReadOnlySpan<char> source, ReadOnlySpan<char> value, CompareOptions options = default) =>
        IndexOf(source, value, options, out _);

    public int IndexOf(string source, string value, int startIndex, int count, CompareOptions options)
    {
        ArgumentNullException.ThrowIfNull(source);
        ReadOnlySpan<char> wanted = Chars.Of(value);
        return string.Shift(IndexOf(source.After(startIndex, count), wanted, options), startIndex);
    }

    public int IndexOf(ReadOnlySpan<char> source, ReadOnlySpan<char> value, CompareOptions options, out int matchLength) =>
        Find(source, value, RequireForSearch(options), isBackward: false, out matchLength);

    public int LastIndexOf(string source, char value) => LastIndexOf(source, value, CompareOptions.None);
    public int LastIndexOf(string source, char value, CompareOptions options) =>
        LastIndexOf(Chars.Of(source), [value], options);
    public int LastIndexOf(string source, char value, int startIndex) => LastIndexOf(source, value, startIndex, CompareOptions.None);
    public int LastIndexOf(string source, char value, int startIndex, CompareOptions options) =>
        LastIndexOf(source, value, startIndex, startIndex + 1, options);
    public int LastIndexOf(string source, char value, int startIndex, int count) =>
        LastIndexOf(source, value, startIndex, count, CompareOptions.None);
    public int LastIndexOf(string source, string value) => LastIndexOf(source, value, CompareOptions.None);
    public int LastIndexOf(string source, string value, CompareOptions options) =>
        LastIndexOf(Chars.Of(source), Chars.Of(value), options);
    public int LastIndexOf(string source, string value, int startIndex) => LastIndexOf(source, value, startIndex, CompareOptions.None);
    public int LastIndexOf(string source, string value, int startIndex, CompareOptions options) =>
        LastIndexOf(source, value, startIndex, startIndex + 1, options);
    public int LastIndexOf(string source, string value, int startIndex, int count) =>
        LastIndexOf(source, value, startIndex, count, CompareOptions.None);
    public int LastIndexOf(string source, char value, int startIndex, int count, CompareOptions options) =>
        LastIndexOf(source, value.ToString(), startIndex, count, options);
    public int LastIndexOf(ReadOnlySpan<char> source, Rune value, CompareOptions options = default) =>
        LastIndexOf(source, value.ToString(), options);
    public int LastIndexOf(ReadOnlySpan<char> source, ReadOnlySpan<char> value, CompareOptions options = default) =>
        LastIndexOf(source, value, options, out _);

    public int LastIndexOf(string source, string value, int startIndex, int count, CompareOptions options)
    {
        ArgumentNullException.ThrowIfNull(source);
        ReadOnlySpan<char> wanted = Chars.Of(value);
        return string.Shift(LastIndexOf(source.BeforeOrAtEnd(startIndex, count, out int offset), wanted, options), offset);
    }

    public int LastIndexOf(ReadOnlySpan<char> source, ReadOnlySpan<char> value, CompareOptions options, out int matchLength) =>
        Find(source, value, RequireForSearch(options), isBackward: true, out matchLength);

    public bool IsPrefix(string source, string prefix) => IsPrefix(source, prefix, CompareOptions.None);
    public bool IsPrefix(string source, string prefix, CompareOptions options) => IsPrefix(Chars.Of(source), Chars.Of(prefix), options);
    public bool IsPrefix(ReadOnlySpan<char> source, ReadOnlySpan<char> prefix, CompareOptions options = default) =>
        IsPrefix(source, prefix, options, out _);
    public bool IsPrefix(ReadOnlySpan<char> source, ReadOnlySpan<char> prefix, CompareOptions options, out int matchLength) =>
        HasAtEnd(source, prefix, options, isBackward: false, out matchLength);

    public bool IsSuffix(string source, string suffix) => IsSuffix(source, suffix, CompareOptions.None);
    public bool IsSuffix(string source, string suffix, CompareOptions options) => IsSuffix(Chars.Of(source), Chars.Of(suffix), options);
    public bool IsSuffix(ReadOnlySpan<char> source, ReadOnlySpan<char> suffix, CompareOptions options = default) =>
        IsSuffix(source, suffix, options, out _);
    public bool IsSuffix(ReadOnlySpan<char> source, ReadOnlySpan<char> suffix, CompareOptions options, out int matchLength) =>
        HasAtEnd(source, suffix, options, isBackward: true, out matchLength);

    // In these two, the options must be valid. Their short paths give the same answers without cultures, so they need not load ICU.
    internal int Find(ReadOnlySpan<char> text, ReadOnlySpan<char> wanted, CompareOptions options, bool isBackward, out int length)
    {
        bool ignoreCase = IgnoresCase(options);
        int found = HasShortPath(options) ? PlainText.Find(text, wanted, ignoreCase, isBackward) : PlainText.Unknown;
        if (found == PlainText.Unknown)
        {
            if (!wanted.IsEmpty && !IsByCodeUnit(options)) return CollatorFor(options).Find(text, wanted, isBackward, out length);
            found = isBackward ? Chars.LastIndexOf(text, wanted, ignoreCase) : Chars.IndexOf(text, wanted, ignoreCase);
        }
        length = found < 0 ? 0 : wanted.Length;
        return found;
    }

    /// <summary>How many characters at one end of the text match the wanted ones, or -1.</summary>
    internal int MatchEnd(ReadOnlySpan<char> text, ReadOnlySpan<char> wanted, CompareOptions options, bool isBackward)
    {
        if (wanted.IsEmpty) return 0;
        bool ignoreCase = IgnoresCase(options);
        if (HasShortPath(options) && PlainText.MatchEnd(text, wanted, ignoreCase, isBackward) is not PlainText.Unknown and var length) return length;
        if (!IsByCodeUnit(options)) return CollatorFor(options).MatchEnd(text, wanted, isBackward);
        bool matches = isBackward ? Compared.EndsWith(text, wanted, null, ignoreCase) : Compared.StartsWith(text, wanted, null, ignoreCase);
        return matches ? wanted.Length : -1;
    }

    private bool HasAtEnd(ReadOnlySpan<char> text, ReadOnlySpan<char> wanted, CompareOptions options, bool isBackward, out int matchLength)
    {
        int length = wanted.IsEmpty ? 0 : MatchEnd(text, wanted, RequireForSearch(options), isBackward);
        matchLength = Math.Max(length, 0);
        return length >= 0;
    }

    private static CompareOptions RequireForSearch(CompareOptions options) =>
        (options & (CompareOptions.StringSort | CompareOptions.NumericOrdering)) == 0 ? RequireForOrder(options) : throw InvalidOptions();
}
