using System.Buffers;

namespace Interp;

/// <summary>Base 64 in either alphabet, to and from units that are bytes or characters.</summary>
internal static class Base64Digits
{
    internal const string Usual = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

    /// <summary>This alphabet is written with no padding, and read with or without.</summary>
    internal const string ForUrls = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

    internal const int MostBytes = int.MaxValue / 4 * 3;

    internal static int ValueOf(int unit, string digits) => unit switch
    {
        >= 'A' and <= 'Z' => unit - 'A',
        >= 'a' and <= 'z' => unit - 'a' + 26,
        >= '0' and <= '9' => unit - '0' + 52,
        _ => unit == digits[62] ? 62 : unit == digits[63] ? 63 : -1,
    };

    internal static OperationStatus Encode<T>(
        ReadOnlySpan<byte> bytes, Span<T> text, string digits, bool isFinal, out int consumed, out int written)
    {
        for (consumed = written = 0; consumed < bytes.Length;)
        {
            int count = Math.Min(bytes.Length - consumed, 3), width = (object)digits == ForUrls ? count + 1 : 4, bits = 0;
            if (width > text.Length - written) return OperationStatus.DestinationTooSmall;
            if (count < 3 && !isFinal) return OperationStatus.NeedMoreData;
            for (int i = 0; i < 3; i++) bits = bits << 8 | (i < count ? bytes[consumed + i] : 0);
            for (int i = 0; i < width; i++) text[written + i] = Units.From<T>(i <= count ? digits[bits >> 18 - 6 * i & 63] : '=');
            (consumed, written) = (consumed + count, written + width);
        }
        return OperationStatus.Done;
    }

    /// <summary>The bytes move to the end first, so that the text never overtakes them.</summary>
    internal static bool TryEncodeInPlace(Span<byte> buffer, int length, int encodedLength, string digits, out int written)
    {
        written = 0;
        if (buffer.Length < encodedLength) return false;
        Span<byte> moved = buffer[(encodedLength - length)..encodedLength];
        buffer[..length].CopyTo(moved);
        return Encode(moved, buffer, digits, isFinal: true, out _, out written) == OperationStatus.Done;
    }

    /// <summary>White space is skipped. With <paramref name="onlyCounts"/>, nothing is written.</summary>
    internal static OperationStatus Decode<T>(
        ReadOnlySpan<T> text, Span<byte> bytes, string digits, bool isFinal, out int consumed, out int written, bool onlyCounts = false)
    {
        bool isForUrls = (object)digits == ForUrls;
        for (consumed = written = 0; (consumed = SkipSpaces(text, consumed)) < text.Length;)
        {
            int at = consumed, bits = 0, count = 0, padding = 0;
            bool isValid = true;
            for (; count + padding < 4 && at < text.Length; at = SkipSpaces(text, at + 1))
            {
                int unit = Units.ValueOf(text[at]), value = ValueOf(unit, digits);
                if (unit == '=' || (unit == '%' && isForUrls)) padding++;
                else (bits, count, isValid) = (bits << 6 | value, count + 1, isValid && value >= 0 && padding == 0);
            }
            if (count + padding < 4 && !isFinal) return OperationStatus.NeedMoreData;
            int size = count * 6 / 8, spare = count * 6 % 8;
            bool fits = onlyCounts || size <= bytes.Length - written;
            bool isCheckedFirst = isFinal && at == text.Length && (count + padding == 4 || !isForUrls);
            if (!fits && !isCheckedFirst) return OperationStatus.DestinationTooSmall;
            if (!isValid) return OperationStatus.InvalidData;

            // Only the last group may be short, and the bits that it has to spare must be zero.
            bool mayBeShort = isFinal && at == text.Length && count >= 2 && (isForUrls || count + padding == 4);
            if (count < 4 && (!mayBeShort || (bits & (1 << spare) - 1) != 0)) return OperationStatus.InvalidData;
            if (!fits) return OperationStatus.DestinationTooSmall;
            for (int i = 0; !onlyCounts && i < size; i++) bytes[written + i] = (byte)(bits >> spare + 8 * (size - 1 - i));
            (consumed, written) = (at, written + size);
        }
        return OperationStatus.Done;
    }

    internal static bool IsValid<T>(ReadOnlySpan<T> text, string digits, out int decodedLength)
    {
        bool isValid = Decode(text, default, digits, isFinal: true, out _, out decodedLength, onlyCounts: true) == OperationStatus.Done;
        if (!isValid) decodedLength = 0;
        return isValid;
    }

    private static int SkipSpaces<T>(ReadOnlySpan<T> text, int at)
    {
        while (at < text.Length && Units.ValueOf(text[at]) is ' ' or '\t' or '\r' or '\n') at++;
        return at;
    }
}
