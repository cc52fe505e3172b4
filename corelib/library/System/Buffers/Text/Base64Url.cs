using static Interp.Base64Digits;

namespace System.Buffers.Text;

public static class Base64Url
{
    public static int GetEncodedLength(int bytesLength) => Base64.GetMaxEncodedToUtf8Length(bytesLength) - (3 - bytesLength % 3) % 3;
    public static int GetMaxDecodedLength(int base64Length) =>
        Base64.GetMaxDecodedFromUtf8Length(base64Length) + Math.Max(base64Length % 4 - 1, 0);

    public static OperationStatus EncodeToUtf8(
        ReadOnlySpan<byte> source, Span<byte> destination, out int bytesConsumed, out int bytesWritten, bool isFinalBlock = true) =>
        Encode(source, destination, ForUrls, isFinalBlock, out bytesConsumed, out bytesWritten);
    public static bool TryEncodeToUtf8(ReadOnlySpan<byte> source, Span<byte> destination, out int bytesWritten) =>
        Fits(EncodeToUtf8(source, destination, out _, out bytesWritten));
    public static int EncodeToUtf8(ReadOnlySpan<byte> source, Span<byte> destination) =>
        TryEncodeToUtf8(source, destination, out int written) ? written : throw TooShort();
    public static byte[] EncodeToUtf8(ReadOnlySpan<byte> source) => Encoded<byte>(source);

    public static OperationStatus DecodeFromUtf8(
        ReadOnlySpan<byte> source, Span<byte> destination, out int bytesConsumed, out int bytesWritten, bool isFinalBlock = true) =>
        Decode(source, destination, ForUrls, isFinalBlock, out bytesConsumed, out bytesWritten);
    public static bool TryDecodeFromUtf8(ReadOnlySpan<byte> source, Span<byte> destination, out int bytesWritten) =>
        Fits(DecodeFromUtf8(source, destination, out _, out bytesWritten));
    public static int DecodeFromUtf8(ReadOnlySpan<byte> source, Span<byte> destination) =>
        TryDecodeFromUtf8(source, destination, out int written) ? written : throw TooShort();
    public static byte[] DecodeFromUtf8(ReadOnlySpan<byte> source) => Decoded(source);

    public static OperationStatus EncodeToChars(
        ReadOnlySpan<byte> source, Span<char> destination, out int bytesConsumed, out int charsWritten, bool isFinalBlock = true) =>
        Encode(source, destination, ForUrls, isFinalBlock, out bytesConsumed, out charsWritten);
    public static bool TryEncodeToChars(ReadOnlySpan<byte> source, Span<char> destination, out int charsWritten) =>
        Fits(EncodeToChars(source, destination, out _, out charsWritten));
    public static int EncodeToChars(ReadOnlySpan<byte> source, Span<char> destination) =>
        TryEncodeToChars(source, destination, out int written) ? written : throw TooShort();
    public static char[] EncodeToChars(ReadOnlySpan<byte> source) => Encoded<char>(source);

    public static OperationStatus DecodeFromChars(
        ReadOnlySpan<char> source, Span<byte> destination, out int charsConsumed, out int bytesWritten, bool isFinalBlock = true) =>
        Decode(source, destination, ForUrls, isFinalBlock, out charsConsumed, out bytesWritten);
    public static bool TryDecodeFromChars(ReadOnlySpan<char> source, Span<byte> destination, out int bytesWritten) =>
        Fits(DecodeFromChars(source, destination, out _, out bytesWritten));
    public static int DecodeFromChars(ReadOnlySpan<char> source, Span<byte> destination) =>
        TryDecodeFromChars(source, destination, out int written) ? written : throw TooShort();
    public static byte[] DecodeFromChars(ReadOnlySpan<char> source) => Decoded(source);

    public static string EncodeToString(ReadOnlySpan<byte> source) => new(EncodeToChars(source));
    public static int DecodeFromUtf8InPlace(Span<byte> buffer) => DecodeFromUtf8(buffer, buffer);

    public static bool TryEncodeToUtf8InPlace(Span<byte> buffer, int dataLength, out int bytesWritten)
    {
        bytesWritten = 0;
        return buffer.IsEmpty || TryEncodeInPlace(buffer, dataLength, GetEncodedLength(dataLength), ForUrls, out bytesWritten);
    }

    public static bool IsValid(ReadOnlySpan<char> text) => IsValid(text, out _);
    public static bool IsValid(ReadOnlySpan<char> text, out int decodedLength) => Base64Digits.IsValid(text, ForUrls, out decodedLength);
    public static bool IsValid(ReadOnlySpan<byte> text) => IsValid(text, out _);
    public static bool IsValid(ReadOnlySpan<byte> text, out int decodedLength) => Base64Digits.IsValid(text, ForUrls, out decodedLength);

    private static T[] Encoded<T>(ReadOnlySpan<byte> source)
    {
        var text = new T[GetEncodedLength(source.Length)];
        Encode(source, text.AsSpan(), ForUrls, isFinal: true, out _, out _);
        return text;
    }

    private static byte[] Decoded<T>(ReadOnlySpan<T> source)
    {
        var bytes = new byte[GetMaxDecodedLength(source.Length)];
        Fits(Decode(source, bytes, ForUrls, isFinal: true, out _, out int written));
        Array.Resize(ref bytes, written);
        return bytes;
    }

    private static bool Fits(OperationStatus status) => status != OperationStatus.InvalidData ? status == OperationStatus.Done
        : throw new FormatException("The input is not a valid Base-64 string as it contains a non-base 64 character, more than two "
            + "padding characters, or an illegal character among the padding characters.");

    private static ArgumentException TooShort() => new("Destination is too short.", "destination");
}
