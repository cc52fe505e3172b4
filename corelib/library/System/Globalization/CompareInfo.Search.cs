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
        source.IndexOf(value, ForSearch(options));

    public int IndexOf(string source, string value, int startIndex, int count, CompareOptions options)
    {
        ArgumentNullException.ThrowIfNull(source);
        int found = source.IndexOf(value, startIndex, count, Unchecked(options));
        ForSearch(options);
        return found;
    }

    public int IndexOf(ReadOnlySpan<char> source, ReadOnlySpan<char> value, CompareOptions options, out int matchLength)
    {
        int found = IndexOf(source, value, options);
        matchLength = found < 0 ? 0 : value.Length;
        return found;
    }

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
        source.LastIndexOf(value, ForSearch(options));

    public int LastIndexOf(string source, string value, int startIndex, int count, CompareOptions options)
    {
        ArgumentNullException.ThrowIfNull(source);
        int found = source.LastIndexOf(value, startIndex, count, Unchecked(options));
        ForSearch(options);
        return found;
    }

    public int LastIndexOf(ReadOnlySpan<char> source, ReadOnlySpan<char> value, CompareOptions options, out int matchLength)
    {
        int found = LastIndexOf(source, value, options);
        matchLength = found < 0 ? 0 : value.Length;
        return found;
    }

    public bool IsPrefix(string source, string prefix) => IsPrefix(source, prefix, CompareOptions.None);
    public bool IsPrefix(string source, string prefix, CompareOptions options) => IsPrefix(Chars.Of(source), Chars.Of(prefix), options);
    public bool IsPrefix(ReadOnlySpan<char> source, ReadOnlySpan<char> prefix, CompareOptions options = default) =>
        prefix.IsEmpty || source.StartsWith(prefix, ForSearch(options));

    public bool IsPrefix(ReadOnlySpan<char> source, ReadOnlySpan<char> prefix, CompareOptions options, out int matchLength)
    {
        bool matches = IsPrefix(source, prefix, options);
        matchLength = matches ? prefix.Length : 0;
        return matches;
    }

    public bool IsSuffix(string source, string suffix) => IsSuffix(source, suffix, CompareOptions.None);
    public bool IsSuffix(string source, string suffix, CompareOptions options) => IsSuffix(Chars.Of(source), Chars.Of(suffix), options);
    public bool IsSuffix(ReadOnlySpan<char> source, ReadOnlySpan<char> suffix, CompareOptions options = default) =>
        suffix.IsEmpty || source.EndsWith(suffix, ForSearch(options));

    public bool IsSuffix(ReadOnlySpan<char> source, ReadOnlySpan<char> suffix, CompareOptions options, out int matchLength)
    {
        bool matches = IsSuffix(source, suffix, options);
        matchLength = matches ? suffix.Length : 0;
        return matches;
    }

    private static StringComparison ForSearch(CompareOptions options) =>
        ForOrder((options & (CompareOptions.StringSort | CompareOptions.NumericOrdering)) == 0 ? options : ~CompareOptions.None);
}
