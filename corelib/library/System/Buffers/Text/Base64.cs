using static Interp.Base64Digits;

namespace System.Buffers.Text;

public static class Base64
{
    public static int GetMaxEncodedToUtf8Length(int length)
    {
        ArgumentOutOfRangeException.ThrowIfGreaterThan((uint)length, (uint)MostBytes, nameof(length));
        return (length + 2) / 3 * 4;
    }

    public static int GetMaxDecodedFromUtf8Length(int length)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(length);
        return length / 4 * 3;
    }

    public static OperationStatus EncodeToUtf8(
        ReadOnlySpan<byte> bytes, Span<byte> utf8, out int bytesConsumed, out int bytesWritten, bool isFinalBlock = true) =>
        Encode(bytes, utf8, Usual, isFinalBlock, out bytesConsumed, out bytesWritten);
    public static OperationStatus DecodeFromUtf8(
        ReadOnlySpan<byte> utf8, Span<byte> bytes, out int bytesConsumed, out int bytesWritten, bool isFinalBlock = true) =>
        Decode(utf8, bytes, Usual, isFinalBlock, out bytesConsumed, out bytesWritten);
    public static OperationStatus DecodeFromUtf8InPlace(Span<byte> buffer, out int bytesWritten) =>
        DecodeFromUtf8(buffer, buffer, out _, out bytesWritten);

    public static OperationStatus EncodeToUtf8InPlace(Span<byte> buffer, int dataLength, out int bytesWritten)
    {
        bytesWritten = 0;
        bool fits = buffer.IsEmpty || TryEncodeInPlace(buffer, dataLength, GetMaxEncodedToUtf8Length(dataLength), Usual, out bytesWritten);
        return fits ? OperationStatus.Done : OperationStatus.DestinationTooSmall;
    }

    public static bool IsValid(ReadOnlySpan<char> text) => IsValid(text, out _);
    public static bool IsValid(ReadOnlySpan<char> text, out int decodedLength) => Base64Digits.IsValid(text, Usual, out decodedLength);
    public static bool IsValid(ReadOnlySpan<byte> text) => IsValid(text, out _);
    public static bool IsValid(ReadOnlySpan<byte> text, out int decodedLength) => Base64Digits.IsValid(text, Usual, out decodedLength);
}
