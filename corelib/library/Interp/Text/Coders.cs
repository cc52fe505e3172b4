using System.Text;

namespace Interp;

/// <summary>For an encoding that a program defines, which keeps nothing from one piece of text to the next.</summary>
internal sealed class PlainEncoder(Encoding encoding) : Encoder
{
    public override int GetByteCount(char[] chars, int index, int count, bool flush) => encoding.GetByteCount(chars, index, count);
    public override int GetBytes(char[] chars, int charIndex, int charCount, byte[] bytes, int byteIndex, bool flush) =>
        encoding.GetBytes(chars, charIndex, charCount, bytes, byteIndex);
}

internal sealed class PlainDecoder(Encoding encoding) : Decoder
{
    public override int GetCharCount(byte[] bytes, int index, int count) => encoding.GetCharCount(bytes, index, count);
    public override int GetChars(byte[] bytes, int byteIndex, int byteCount, char[] chars, int charIndex) =>
        encoding.GetChars(bytes, byteIndex, byteCount, chars, charIndex);
}

/// <summary>An encoder whose work is done on spans.</summary>
internal abstract class SpanEncoder : Encoder
{
    public sealed override int GetByteCount(char[] chars, int index, int count, bool flush) =>
        GetByteCount(Segment.Of(chars, index, count), flush);
    public sealed override int GetBytes(char[] chars, int charIndex, int charCount, byte[] bytes, int byteIndex, bool flush) =>
        GetBytes(Segment.Of(Encoding.Both(chars, bytes), charIndex, charCount), bytes.AsSpan(byteIndex), flush);
}

internal abstract class SpanDecoder : Decoder
{
    public sealed override int GetCharCount(byte[] bytes, int index, int count) => GetCharCount(bytes, index, count, false);
    public sealed override int GetCharCount(byte[] bytes, int index, int count, bool flush) =>
        GetCharCount(Segment.Of(bytes, index, count), flush);
    public sealed override int GetChars(byte[] bytes, int byteIndex, int byteCount, char[] chars, int charIndex) =>
        GetChars(bytes, byteIndex, byteCount, chars, charIndex, false);
    public sealed override int GetChars(byte[] bytes, int byteIndex, int byteCount, char[] chars, int charIndex, bool flush) =>
        GetChars(Segment.Of(Encoding.Both(bytes, chars), byteIndex, byteCount), chars.AsSpan(charIndex), flush);
}

/// <summary>Holds back a high surrogate at the end of one piece of text until the next.</summary>
internal sealed class ResumingEncoder : SpanEncoder
{
    private readonly Encoding encoding;
    private string held = "";

    internal ResumingEncoder(Encoding encoding) => (this.encoding, Fallback) = (encoding, encoding.EncoderFallback);

    public override void Reset() => held = "";

    public override int GetByteCount(ReadOnlySpan<char> chars, bool flush) =>
        encoding.Codec.Encode(Joined(chars), default, Fallback, Mode(flush) | Coding.OnlyCounts, out _, -held.Length);

    public override int GetBytes(ReadOnlySpan<char> chars, Span<byte> bytes, bool flush)
    {
        int size = Run(chars, bytes, flush, out int used);
        return used == chars.Length && !(flush && held != "") ? size : throw encoding.TooFewBytes();
    }

    public override void Convert(
        ReadOnlySpan<char> chars, Span<byte> bytes, bool flush, out int charsUsed, out int bytesUsed, out bool completed)
    {
        bytesUsed = Run(chars, bytes, flush, out charsUsed);
        completed = charsUsed == chars.Length && !(flush && held != "");
        if (!completed && bytesUsed == 0 && charsUsed == 0) throw encoding.TooFewBytes();
    }

    /// <summary>ASCII writes the same for each half of a pair as for a lone surrogate, so by default it need not wait.</summary>
    private Coding Mode(bool flush) =>
        flush || (encoding is ASCIIEncoding && Fallback is EncoderReplacementFallback { MaxCharCount: 1 })
            ? Coding.Whole
            : Coding.MoreFollows;

    private ReadOnlySpan<char> Joined(ReadOnlySpan<char> chars) => held == "" ? chars : string.Concat(held, chars);

    private int Run(ReadOnlySpan<char> chars, Span<byte> bytes, bool flush, out int charsUsed)
    {
        ReadOnlySpan<char> all = Joined(chars);
        int before = held.Length, size = encoding.Codec.Encode(all, bytes, Fallback, Mode(flush), out int used, -before);
        bool holdsRest = Mode(flush) == Coding.MoreFollows && all[used..] is [var last] && char.IsHighSurrogate(last);
        int end = holdsRest ? all.Length : Math.Max(used, before);
        (held, charsUsed) = (all[used..end].ToString(), end - before);
        return size;
    }
}

/// <summary>Holds back an incomplete sequence at the end of one block of bytes until the next.</summary>
internal sealed class ResumingDecoder : SpanDecoder
{
    private readonly Encoding encoding;
    private byte[] held = [];

    internal ResumingDecoder(Encoding encoding) => (this.encoding, Fallback) = (encoding, encoding.DecoderFallback);

    public override void Reset() => held = [];

    public override int GetCharCount(ReadOnlySpan<byte> bytes, bool flush) =>
        encoding.Codec.Decode(Joined(bytes), default, Fallback, Mode(flush) | Coding.OnlyCounts, out _, -held.Length);

    public override int GetChars(ReadOnlySpan<byte> bytes, Span<char> chars, bool flush)
    {
        int size = Run(bytes, chars, flush, out int used);
        return used == bytes.Length && !(flush && held.Length > 0) ? size : throw encoding.TooFewChars();
    }

    public override void Convert(
        ReadOnlySpan<byte> bytes, Span<char> chars, bool flush, out int bytesUsed, out int charsUsed, out bool completed)
    {
        charsUsed = Run(bytes, chars, flush, out bytesUsed);
        completed = bytesUsed == bytes.Length && !(flush && held.Length > 0);
        if (!completed && charsUsed == 0 && bytesUsed == 0) throw encoding.TooFewChars();
    }

    private static Coding Mode(bool flush) => flush ? Coding.Whole : Coding.MoreFollows;

    private ReadOnlySpan<byte> Joined(ReadOnlySpan<byte> bytes)
    {
        if (held.Length == 0) return bytes;
        var joined = new byte[held.Length + bytes.Length];
        held.CopyTo(joined, 0);
        bytes.CopyTo(joined.AsSpan(held.Length));
        return joined;
    }

    private int Run(ReadOnlySpan<byte> bytes, Span<char> chars, bool flush, out int bytesUsed)
    {
        ReadOnlySpan<byte> all = Joined(bytes);
        int before = held.Length, size = encoding.Codec.Decode(all, chars, Fallback, Mode(flush), out int used, -before);
        bool holdsRest = !flush && used < all.Length && encoding.Codec.IsUnfinished(all[used..]);
        int end = holdsRest ? all.Length : Math.Max(used, before);
        (held, bytesUsed) = (all[used..end].ToArray(), end - before);
        return size;
    }
}
