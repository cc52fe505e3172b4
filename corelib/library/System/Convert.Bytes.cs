using System.Buffers;

namespace System;

[Flags]
public enum Base64FormattingOptions
{
    None = 0,
    InsertLineBreaks = 1,
}

// Bytes as base-64 and hexadecimal text.
public static partial class Convert
{
    private const int Base64LineLength = 76;

    public static string ToBase64String(byte[] inArray) => ToBase64String(inArray, Base64FormattingOptions.None);
    public static string ToBase64String(byte[] inArray, Base64FormattingOptions options) => ToBase64String(Segment.Of(inArray), options);
    public static string ToBase64String(byte[] inArray, int offset, int length) => ToBase64String(Segment.Of(inArray, offset, length));
    public static string ToBase64String(byte[] inArray, int offset, int length, Base64FormattingOptions options) =>
        ToBase64String(Segment.Of(inArray, offset, length), options);

    public static string ToBase64String(ReadOnlySpan<byte> bytes, Base64FormattingOptions options = Base64FormattingOptions.None)
    {
        if ((uint)options > (uint)Base64FormattingOptions.InsertLineBreaks) RejectOptions(options);
        bool wraps = options == Base64FormattingOptions.InsertLineBreaks;
        int length = checked((bytes.Length + 2) / 3 * 4);
        string result = Natives.NewString(wraps && length > 0 ? length + (length - 1) / Base64LineLength * 2 : length);
        for (Span<char> text = result.Writable; ; text = text[(Base64LineLength + 2)..])
        {
            ReadOnlySpan<byte> line = wraps ? bytes[..Math.Min(bytes.Length, Base64LineLength / 4 * 3)] : bytes;
            Base64Digits.Encode(line, text, Base64Digits.Usual, isFinal: true, out _, out _);
            bytes = bytes[line.Length..];
            if (bytes.IsEmpty) return result;
            (text[Base64LineLength], text[Base64LineLength + 1]) = ('\r', '\n');
        }
    }

    public static int ToBase64CharArray(byte[] inArray, int offsetIn, int length, char[] outArray, int offsetOut) =>
        ToBase64CharArray(inArray, offsetIn, length, outArray, offsetOut, Base64FormattingOptions.None);

    public static int ToBase64CharArray(
        byte[] inArray, int offsetIn, int length, char[] outArray, int offsetOut, Base64FormattingOptions options)
    {
        ArgumentNullException.ThrowIfNull(inArray);
        ArgumentNullException.ThrowIfNull(outArray);
        ArgumentOutOfRangeException.ThrowIfNegative(length);
        ArgumentOutOfRangeException.ThrowIfNegative(offsetIn);
        ArgumentOutOfRangeException.ThrowIfNegative(offsetOut);
        if ((uint)options > (uint)Base64FormattingOptions.InsertLineBreaks) RejectOptions(options);
        string text = ToBase64String(Segment.Of(inArray, offsetIn, length), options);
        if (text.Length > 0) text.CopyTo(Segment.Of(outArray, offsetOut, text.Length));
        return text.Length;
    }

    public static bool TryToBase64Chars(
        ReadOnlySpan<byte> bytes, Span<char> chars, out int charsWritten, Base64FormattingOptions options = Base64FormattingOptions.None) =>
        Chars.TryCopy(ToBase64String(bytes, options), chars, out charsWritten);

    public static byte[] FromBase64String(string s) => FromBase64(Chars.Of(s));
    public static byte[] FromBase64CharArray(char[] inArray, int offset, int length) => FromBase64(Segment.Of(inArray, offset, length));
    public static bool TryFromBase64String(string s, Span<byte> bytes, out int bytesWritten) =>
        TryFromBase64Chars(Chars.Of(s), bytes, out bytesWritten);

    public static bool TryFromBase64Chars(ReadOnlySpan<char> chars, Span<byte> bytes, out int bytesWritten)
    {
        bytesWritten = 0;
        int groups = Base64Digits.DecodeGroups(chars, bytes, Base64Digits.Usual), written = 3 * groups, digits = 0, padding = 0, bits = 0;
        foreach (char next in chars[(4 * groups)..])
        {
            int value = Base64Digits.ValueOf(next, Base64Digits.Usual);
            if (value < 0)
            {
                if (next == '=') padding++;
                else if (next is not (' ' or '\t' or '\r' or '\n')) return false;
                continue;
            }
            if (padding > 0) return false;
            bits = bits << 6 | value;
            if (digits++ % 4 == 0) continue;
            if (written == bytes.Length) return false;
            bytes[written++] = (byte)(bits >> (-2 * digits & 6));
        }
        if (padding > 2 || (digits + padding) % 4 != 0) return false;
        bytesWritten = written;
        return true;
    }

    public static string ToHexString(byte[] inArray) => ToHexString(Segment.Of(inArray));
    public static string ToHexString(byte[] inArray, int offset, int length) => ToHexString(Segment.Of(inArray, offset, length));
    public static string ToHexString(ReadOnlySpan<byte> bytes) => ToHex(bytes, HexDigits(lowercase: false));
    public static string ToHexStringLower(byte[] inArray) => ToHexStringLower(Segment.Of(inArray));
    public static string ToHexStringLower(byte[] inArray, int offset, int length) => ToHexStringLower(Segment.Of(inArray, offset, length));
    public static string ToHexStringLower(ReadOnlySpan<byte> bytes) => ToHex(bytes, HexDigits(lowercase: true));
    public static bool TryToHexString(ReadOnlySpan<byte> source, Span<char> destination, out int charsWritten) =>
        Chars.TryCopy(ToHexString(source), destination, out charsWritten);
    public static bool TryToHexStringLower(ReadOnlySpan<byte> source, Span<char> destination, out int charsWritten) =>
        Chars.TryCopy(ToHexStringLower(source), destination, out charsWritten);
    public static bool TryToHexString(ReadOnlySpan<byte> source, Span<byte> utf8Destination, out int bytesWritten) =>
        Utf8Text.TryCopy(ToHexString(source), utf8Destination, out bytesWritten);
    public static bool TryToHexStringLower(ReadOnlySpan<byte> source, Span<byte> utf8Destination, out int bytesWritten) =>
        Utf8Text.TryCopy(ToHexStringLower(source), utf8Destination, out bytesWritten);

    public static byte[] FromHexString(string s) => FromHex(Chars.Of(s));
    public static byte[] FromHexString(ReadOnlySpan<char> chars) => FromHex(chars);
    public static byte[] FromHexString(ReadOnlySpan<byte> utf8Source) => FromHex(utf8Source);
    public static OperationStatus FromHexString(string source, Span<byte> destination, out int charsConsumed, out int bytesWritten) =>
        FromHex(Chars.Of(source), destination, out charsConsumed, out bytesWritten);
    public static OperationStatus FromHexString(
        ReadOnlySpan<char> source, Span<byte> destination, out int charsConsumed, out int bytesWritten) =>
        FromHex(source, destination, out charsConsumed, out bytesWritten);
    public static OperationStatus FromHexString(
        ReadOnlySpan<byte> utf8Source, Span<byte> destination, out int bytesConsumed, out int bytesWritten) =>
        FromHex(utf8Source, destination, out bytesConsumed, out bytesWritten);

    internal static string HexDigits(bool lowercase) => lowercase ? "0123456789abcdef" : "0123456789ABCDEF";

    private static string ToHex(ReadOnlySpan<byte> bytes, string digits)
    {
        string result = Natives.NewString(checked(bytes.Length * 2));
        Span<char> text = result.Writable;
        for (int i = 0; i < bytes.Length; i++) (text[2 * i], text[2 * i + 1]) = (digits[bytes[i] >> 4], digits[bytes[i] & 15]);
        return result;
    }

    private static byte[] FromHex<T>(ReadOnlySpan<T> digits) where T : struct, IPrimitiveInteger<T>
    {
        if (digits.Length % 2 != 0) throw new FormatException("The input is not a valid hex string as its length is not a multiple of 2.");
        var bytes = new byte[digits.Length / 2];
        if (FromHex(digits, bytes, out _, out _) == OperationStatus.Done) return bytes;
        throw new FormatException("The input is not a valid hex string as it contains a non-hex character.");
    }

    private static OperationStatus FromHex<T>(ReadOnlySpan<T> digits, Span<byte> bytes, out int consumed, out int written)
        where T : struct, IPrimitiveInteger<T>
    {
        int count = Math.Min(digits.Length / 2, bytes.Length);
        for (int i = 0; i < count; i++)
        {
            int upper = IntegerText.HexValue((char)T.Widen(digits[2 * i])), lower = IntegerText.HexValue((char)T.Widen(digits[2 * i + 1]));
            if ((upper | lower) > 15)
            {
                (consumed, written) = (2 * i + (lower > 15 ? 1 : 0), i);
                return OperationStatus.InvalidData;
            }
            bytes[i] = (byte)(upper << 4 | lower);
        }
        (consumed, written) = (2 * count, count);
        return count < digits.Length / 2 ? OperationStatus.DestinationTooSmall
            : digits.Length % 2 != 0 ? OperationStatus.NeedMoreData
            : OperationStatus.Done;
    }

    private static void RejectOptions(Base64FormattingOptions options) =>
        Fail.Argument($"Illegal enum value: {(int)options}.", nameof(options));

    private static byte[] FromBase64(ReadOnlySpan<char> text)
    {
        var bytes = new byte[text.Length / 4 * 3];
        if (TryFromBase64Chars(text, bytes, out int count)) return count == bytes.Length ? bytes : bytes.AsSpan(0, count).ToArray();
        throw new FormatException("The input is not a valid Base-64 string as it contains a non-base 64 character, more than two padding "
            + "characters, or an illegal character among the padding characters.");
    }
}
