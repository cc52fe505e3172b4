namespace System.Text;

public abstract class Encoder
{
    private EncoderFallback fallback;
    private EncoderFallbackBuffer buffer;

    public EncoderFallbackBuffer FallbackBuffer => buffer ??= (fallback ?? EncoderFallback.ReplacementFallback).CreateFallbackBuffer();

    public EncoderFallback Fallback
    {
        get => fallback;
        set
        {
            ArgumentNullException.ThrowIfNull(value);
            if (buffer?.Remaining > 0) Fail.Argument("Cannot change fallback when buffer is not empty.", nameof(value));
            (fallback, buffer) = (value, null);
        }
    }

    public abstract int GetByteCount(char[] chars, int index, int count, bool flush);
    public abstract int GetBytes(char[] chars, int charIndex, int charCount, byte[] bytes, int byteIndex, bool flush);
    public virtual int GetByteCount(ReadOnlySpan<char> chars, bool flush) => GetByteCount(chars.ToArray(), 0, chars.Length, flush);
    public virtual unsafe int GetByteCount(char* chars, int count, bool flush) => GetByteCount(Segment.Of(chars, count), flush);
    public virtual unsafe int GetBytes(char* chars, int charCount, byte* bytes, int byteCount, bool flush) =>
        GetBytes(Segment.Of(chars, charCount, bytes), Segment.Of(bytes, byteCount), flush);

    public virtual int GetBytes(ReadOnlySpan<char> chars, Span<byte> bytes, bool flush)
    {
        var converted = new byte[bytes.Length];
        int count = GetBytes(chars.ToArray(), 0, chars.Length, converted, 0, flush);
        converted.AsSpan(0, count).CopyTo(bytes);
        return count;
    }

    public virtual void Reset()
    {
        GetBytes([], new byte[GetByteCount([], true)], true);
        buffer?.Reset();
    }

    public virtual void Convert(
        char[] chars, int charIndex, int charCount, byte[] bytes, int byteIndex, int byteCount, bool flush, out int charsUsed,
        out int bytesUsed, out bool completed) =>
        Convert(
            Segment.Of(Encoding.Both(chars, bytes), charIndex, charCount), Segment.Of(bytes, byteIndex, byteCount), flush, out charsUsed,
            out bytesUsed, out completed);

    public virtual unsafe void Convert(
        char* chars, int charCount, byte* bytes, int byteCount, bool flush, out int charsUsed, out int bytesUsed, out bool completed) =>
        Convert(Segment.Of(chars, charCount, bytes), Segment.Of(bytes, byteCount), flush, out charsUsed, out bytesUsed, out completed);

    public virtual void Convert(
        ReadOnlySpan<char> chars, Span<byte> bytes, bool flush, out int charsUsed, out int bytesUsed, out bool completed)
    {
        charsUsed = chars.Length;
        while (charsUsed > 0 && GetByteCount(chars[..charsUsed], flush && charsUsed == chars.Length) > bytes.Length) charsUsed /= 2;
        if (charsUsed == 0 && !chars.IsEmpty) Fail.Argument("Conversion buffer overflow.");
        completed = charsUsed == chars.Length;
        bytesUsed = GetBytes(chars[..charsUsed], bytes, flush && completed);
    }
}
