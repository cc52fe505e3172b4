namespace System.Text;

public abstract class Decoder
{
    public abstract int GetCharCount(byte[] bytes, int index, int count);
    public abstract int GetChars(byte[] bytes, int byteIndex, int byteCount, char[] chars, int charIndex);
    public virtual int GetCharCount(byte[] bytes, int index, int count, bool flush) => GetCharCount(bytes, index, count);
    public virtual int GetCharCount(ReadOnlySpan<byte> bytes, bool flush) => GetCharCount(bytes.ToArray(), 0, bytes.Length, flush);
    public virtual int GetChars(byte[] bytes, int byteIndex, int byteCount, char[] chars, int charIndex, bool flush) =>
        GetChars(bytes, byteIndex, byteCount, chars, charIndex);
    public virtual void Reset() => GetChars([], new char[GetCharCount([], true)], true);

    public virtual int GetChars(ReadOnlySpan<byte> bytes, Span<char> chars, bool flush)
    {
        var decoded = new char[chars.Length];
        int count = GetChars(bytes.ToArray(), 0, bytes.Length, decoded, 0, flush);
        decoded.AsSpan(0, count).CopyTo(chars);
        return count;
    }

    public virtual void Convert(byte[] bytes, int byteIndex, int byteCount, char[] chars, int charIndex, int charCount, bool flush,
        out int bytesUsed, out int charsUsed, out bool completed) =>
        Convert(Segment.Of(bytes, byteIndex, byteCount), Segment.Of(chars, charIndex, charCount), flush, out bytesUsed, out charsUsed,
            out completed);

    public virtual void Convert(
        ReadOnlySpan<byte> bytes, Span<char> chars, bool flush, out int bytesUsed, out int charsUsed, out bool completed)
    {
        bytesUsed = (int)Math.Min(bytes.Length, 4L * chars.Length + 1);
        while (bytesUsed > 1 && GetCharCount(bytes[..bytesUsed], flush) - chars.Length is > 0 and var excess) bytesUsed -= (excess + 1) / 2;
        completed = bytesUsed == bytes.Length;
        charsUsed = GetChars(bytes[..bytesUsed], chars, flush && completed);
    }
}

/// <summary>Holds back an incomplete sequence at the end of one block of bytes until the next.</summary>
internal sealed class ResumingDecoder(Encoding encoding) : Decoder
{
    private byte[] held = [];

    public override int GetCharCount(byte[] bytes, int index, int count) => GetCharCount(bytes, index, count, false);
    public override int GetCharCount(byte[] bytes, int index, int count, bool flush) =>
        GetCharCount(Segment.Of(bytes, index, count), flush);
    public override int GetCharCount(ReadOnlySpan<byte> bytes, bool flush) =>
        encoding.Codec?.Decode(Joined(bytes), default, encoding.DecoderFallback, flush, out _) ?? encoding.GetCharCount(bytes);
    public override int GetChars(byte[] bytes, int byteIndex, int byteCount, char[] chars, int charIndex) =>
        GetChars(bytes, byteIndex, byteCount, chars, charIndex, false);
    public override int GetChars(byte[] bytes, int byteIndex, int byteCount, char[] chars, int charIndex, bool flush) =>
        GetChars(Segment.Of(bytes, byteIndex, byteCount), Segment.Of(chars)[charIndex..], flush);
    public override void Reset() => held = [];

    public override int GetChars(ReadOnlySpan<byte> bytes, Span<char> chars, bool flush)
    {
        if (encoding.Codec is null) return encoding.GetChars(bytes, chars);
        bytes = Joined(bytes);
        int count = encoding.DecodeInto(bytes, chars, flush, out int leftOver);
        held = bytes[^leftOver..].ToArray();
        return count;
    }

    private ReadOnlySpan<byte> Joined(ReadOnlySpan<byte> bytes)
    {
        if (held.Length == 0) return bytes;
        var joined = new byte[held.Length + bytes.Length];
        held.CopyTo(joined, 0);
        bytes.CopyTo(joined.AsSpan(held.Length));
        return joined;
    }
}
