namespace System;

// Splitting at separators. With no separator given, white space separates.
public sealed partial class String
{
    private const StringSplitOptions KeepAll = StringSplitOptions.None;

    public string[] Split(char separator, StringSplitOptions options = KeepAll) => SplitAt([separator], default, int.MaxValue, options);
    public string[] Split(char separator, int count, StringSplitOptions options = KeepAll) => SplitAt([separator], default, count, options);
    public string[] Split(params char[] separator) => SplitAt(separator, default, int.MaxValue, KeepAll);
    public string[] Split(params ReadOnlySpan<char> separator) => SplitAt(separator, default, int.MaxValue, KeepAll);
    public string[] Split(char[] separator, int count) => SplitAt(separator, default, count, KeepAll);
    public string[] Split(char[] separator, StringSplitOptions options) => SplitAt(separator, default, int.MaxValue, options);
    public string[] Split(char[] separator, int count, StringSplitOptions options) => SplitAt(separator, default, count, options);
    public string[] Split(string separator, StringSplitOptions options = KeepAll) => SplitAt(default, [separator], int.MaxValue, options);
    public string[] Split(string separator, int count, StringSplitOptions options = KeepAll) =>
        SplitAt(default, [separator], count, options);
    public string[] Split(string[] separator, StringSplitOptions options) => SplitAt(default, separator, int.MaxValue, options);
    public string[] Split(string[] separator, int count, StringSplitOptions options) => SplitAt(default, separator, count, options);

    private string[] SplitAt(ReadOnlySpan<char> chars, ReadOnlySpan<string> strings, int count, StringSplitOptions options)
    {
        if (count < 0) ArgumentOutOfRangeException.ThrowIfNegative(count);
        var splitter = new Splitter(Readable, chars, strings, options);
        var pieces = new string[4];
        int found = 0;
        for (; found < count && splitter.TryTake(isLast: found == count - 1, out int start, out int size); found++)
        {
            if (found == pieces.Length) Array.Resize(ref pieces, found * 4);
            pieces[found] = Substring(start, size);
        }
        Array.Resize(ref pieces, found);
        return pieces;
    }
}
