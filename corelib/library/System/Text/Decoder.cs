namespace System.Text;

public abstract class Decoder
{
    private DecoderFallback fallback;
    private DecoderFallbackBuffer buffer;

    public DecoderFallbackBuffer FallbackBuffer => buffer ??= (fallback ?? DecoderFallback.ReplacementFallback).CreateFallbackBuffer();

    public DecoderFallback Fallback
    {
        get => fallback;
        set
        {
            ArgumentNullException.ThrowIfNull(value);
            if (buffer?.Remaining > 0) Fail.Argument("Cannot change fallback when buffer is not empty.", nameof(value));
            (fallback, buffer) = (value, null);
        }
    }

    public abstract int GetCharCount(byte[] bytes, int index, int count);
    public abstract int GetChars(byte[] bytes, int byteIndex, int byteCount, char[] chars, int charIndex);
    public virtual int GetCharCount(byte[] bytes, int index, int count, bool flush) => GetCharCount(bytes, index, count);
    public virtual int GetChars(byte[] bytes, int byteIndex, int byteCount, char[] chars, int charIndex, bool flush) =>
        GetChars(bytes, byteIndex, byteCount, chars, charIndex);
    public virtual int GetCharCount(ReadOnlySpan<byte> bytes, bool flush) => GetCharCount(bytes.ToArray(), 0, bytes.Length, flush);
    public virtual unsafe int GetCharCount(byte* bytes, int count, bool flush) => GetCharCount(Segment.Of(bytes, count), flush);
    public virtual unsafe int GetChars(byte* bytes, int byteCount, char* chars, int charCount, bool flush) =>
        GetChars(Segment.Of(bytes, byteCount, chars), Segment.Of(chars, charCount), flush);

    public virtual int GetChars(ReadOnlySpan<byte> bytes, Span<char> chars, bool flush)
    {
        var converted = new char[chars.Length];
        int count = GetChars(bytes.ToArray(), 0, bytes.Length, converted, 0, flush);
        converted.AsSpan(0, count).CopyTo(chars);
        return count;
    }

    public virtual void Reset()
    {
        GetChars([], new char[GetCharCount([], true)], true);
        buffer?.Reset();
    }

    public virtual void Convert(
        byte[] bytes, int byteIndex, int byteCount, char[] chars, int charIndex, int charCount, bool flush, out int bytesUsed,
        out int charsUsed, out bool completed) =>
        Convert(
            Segment.Of(Encoding.Both(bytes, chars), byteIndex, byteCount), Segment.Of(chars, charIndex, charCount), flush, out bytesUsed,
            out charsUsed, out completed);

    public virtual unsafe void Convert(
        byte* bytes, int byteCount, char* chars, int charCount, bool flush, out int bytesUsed, out int charsUsed, out bool completed) =>
        Convert(Segment.Of(bytes, byteCount, chars), Segment.Of(chars, charCount), flush, out bytesUsed, out charsUsed, out completed);

    public virtual void Convert(
        ReadOnlySpan<byte> bytes, Span<char> chars, bool flush, out int bytesUsed, out int charsUsed, out bool completed)
    {
        bytesUsed = bytes.Length;
        while (bytesUsed > 0 && GetCharCount(bytes[..bytesUsed], flush && bytesUsed == bytes.Length) > chars.Length) bytesUsed /= 2;
        if (bytesUsed == 0 && !bytes.IsEmpty) Fail.Argument("Conversion buffer overflow.");
        completed = bytesUsed == bytes.Length;
        charsUsed = GetChars(bytes[..bytesUsed], chars, flush && completed);
    }
}
