using System.Collections;

namespace System.Text;

public ref struct SpanRuneEnumerator : IEnumerator<Rune>
{
    private ReadOnlySpan<char> rest;

    internal SpanRuneEnumerator(ReadOnlySpan<char> text) => rest = text;

    public Rune Current { get; private set; }
    object IEnumerator.Current => Current;

    public SpanRuneEnumerator GetEnumerator() => this;
    void IEnumerator.Reset() => throw new NotSupportedException();
    void IDisposable.Dispose() { }

    public bool MoveNext()
    {
        Rune.DecodeFromUtf16(rest, out Rune next, out int consumed);
        Current = next;
        rest = rest[consumed..];
        return consumed > 0;
    }
}

public ref struct SpanLineEnumerator : IEnumerator<ReadOnlySpan<char>>
{
    private ReadOnlySpan<char> rest;
    private bool hasMore;

    internal SpanLineEnumerator(ReadOnlySpan<char> text)
    {
        rest = text;
        hasMore = true;
    }

    public ReadOnlySpan<char> Current { get; private set; }
    object IEnumerator.Current => throw new NotSupportedException();

    public SpanLineEnumerator GetEnumerator() => this;
    void IEnumerator.Reset() => throw new NotSupportedException();
    void IDisposable.Dispose() { }

    public bool MoveNext()
    {
        if (!hasMore) return false;
        int end = rest.IndexOfAny("\n\r\f\u0085\u2028\u2029");
        hasMore = end >= 0;
        Current = hasMore ? rest[..end] : rest;
        if (hasMore) rest = rest[(end + (rest[end..] is ['\r', '\n', ..] ? 2 : 1))..];
        return true;
    }
}
