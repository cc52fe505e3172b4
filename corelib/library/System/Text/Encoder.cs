namespace System.Text;

public abstract class Encoder
{
    public abstract int GetByteCount(char[] chars, int index, int count, bool flush);
    public abstract int GetBytes(char[] chars, int charIndex, int charCount, byte[] bytes, int byteIndex, bool flush);
    public virtual int GetByteCount(ReadOnlySpan<char> chars, bool flush) => GetByteCount(chars.ToArray(), 0, chars.Length, flush);
    public virtual void Reset() => GetBytes([], new byte[GetByteCount([], true)], true);

    public virtual int GetBytes(ReadOnlySpan<char> chars, Span<byte> bytes, bool flush)
    {
        var encoded = new byte[bytes.Length];
        int count = GetBytes(chars.ToArray(), 0, chars.Length, encoded, 0, flush);
        encoded.AsSpan(0, count).CopyTo(bytes);
        return count;
    }

    public virtual void Convert(char[] chars, int charIndex, int charCount, byte[] bytes, int byteIndex, int byteCount, bool flush,
        out int charsUsed, out int bytesUsed, out bool completed) =>
        Convert(Segment.Of(chars, charIndex, charCount), Segment.Of(bytes, byteIndex, byteCount), flush, out charsUsed, out bytesUsed,
            out completed);

    public virtual void Convert(
        ReadOnlySpan<char> chars, Span<byte> bytes, bool flush, out int charsUsed, out int bytesUsed, out bool completed)
    {
        charsUsed = Math.Min(chars.Length, bytes.Length + 1);
        while (charsUsed > 1 && GetByteCount(chars[..charsUsed], flush) - bytes.Length is > 0 and var excess) charsUsed -= (excess + 3) / 4;
        completed = charsUsed == chars.Length;
        bytesUsed = GetBytes(chars[..charsUsed], bytes, flush && completed);
    }
}

/// <summary>Holds back a high surrogate at the end of one piece of text until the next.</summary>
internal sealed class ResumingEncoder(Encoding encoding) : Encoder
{
    private char held;

    public override int GetByteCount(char[] chars, int index, int count, bool flush) =>
        GetByteCount(Segment.Of(chars, index, count), flush);
    public override int GetByteCount(ReadOnlySpan<char> chars, bool flush) => encoding.GetByteCount(Ready(chars, flush, out _));
    public override int GetBytes(char[] chars, int charIndex, int charCount, byte[] bytes, int byteIndex, bool flush) =>
        GetBytes(Segment.Of(chars, charIndex, charCount), Segment.Of(bytes)[byteIndex..], flush);
    public override int GetBytes(ReadOnlySpan<char> chars, Span<byte> bytes, bool flush) =>
        encoding.GetBytes(Ready(chars, flush, out held), bytes);
    public override void Reset() => held = '\0';

    private ReadOnlySpan<char> Ready(ReadOnlySpan<char> chars, bool flush, scoped out char holdNext)
    {
        if (held != '\0') chars = string.Concat(held.ToString(), chars);
        holdNext = !flush && encoding is not ASCIIEncoding && chars is [.., var last] && char.IsHighSurrogate(last) ? last : '\0';
        return holdNext == '\0' ? chars : chars[..^1];
    }
}
