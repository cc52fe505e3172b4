using System.Buffers;

namespace Interp;

/// <summary>Base 64 in either alphabet, to and from units that are bytes or characters.</summary>
internal static class Base64Digits
{
    internal const string Usual = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

    /// <summary>This alphabet is written with no padding, and read with or without.</summary>
    internal const string ForUrls = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

    internal const int MostBytes = int.MaxValue / 4 * 3;

    /// <summary>For each character from 0 to z, in both alphabets. Digits come in no order, so branches on them would be mispredicted.</summary>
    private static ReadOnlySpan<sbyte> SharedValues =>
    [
        52, 53, 54, 55, 56, 57, 58, 59, 60, 61, -1, -1, -1, -1, -1, -1, -1, 0, 1, 2, 3, 4, 5, 6, 7,
        8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, -1, -1, -1, -1, -1, -1, 26,
        27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51,
    ];

    /// <summary>-1 for what is not a digit.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    internal static int ValueOf(int unit, string digits) =>
        (uint)(unit - '0') < (uint)SharedValues.Length && SharedValues[unit - '0'] is >= 0 and var value ? value
        : unit == digits[62] ? 62 : unit == digits[63] ? 63 : -1;

    internal static OperationStatus Encode<T>(
        ReadOnlySpan<byte> bytes, Span<T> text, string digits, bool isFinal, out int consumed, out int written)
    {
        int groups = Math.Min(bytes.Length / 3, text.Length / 4);
        EncodeGroups(bytes[..(3 * groups)], text, digits);
        for ((consumed, written) = (3 * groups, 4 * groups); consumed < bytes.Length;)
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

    /// <summary>Encodes whole groups of three bytes, for which there is room.</summary>
    internal static void EncodeGroups<T>(ReadOnlySpan<byte> bytes, Span<T> text, string digits)
    {
        for (int from = 0, to = 0; from < bytes.Length; from += 3, to += 4)
        {
            int bits = bytes[from] << 16 | bytes[from + 1] << 8 | bytes[from + 2];
            Span<T> group = text.Slice(to, 4);
            group[0] = Units.From<T>(digits[bits >> 18]);
            group[1] = Units.From<T>(digits[bits >> 12 & 63]);
            group[2] = Units.From<T>(digits[bits >> 6 & 63]);
            group[3] = Units.From<T>(digits[bits & 63]);
        }
    }

    /// <summary>Decodes groups while they have room and only digits, and says how many.</summary>
    internal static int DecodeGroups<T>(ReadOnlySpan<T> text, Span<byte> bytes, string digits)
    {
        int groups = Math.Min(text.Length / 4, bytes.Length / 3);
        for (int done = 0; done < groups; done++)
        {
            ReadOnlySpan<T> group = text.Slice(4 * done, 4);
            int bits = ValueOf(Units.ValueOf(group[0]), digits) << 18 | ValueOf(Units.ValueOf(group[1]), digits) << 12
                | ValueOf(Units.ValueOf(group[2]), digits) << 6 | ValueOf(Units.ValueOf(group[3]), digits);
            if (bits < 0) return done;
            (bytes[3 * done], bytes[3 * done + 1], bytes[3 * done + 2]) = ((byte)(bits >> 16), (byte)(bits >> 8), (byte)bits);
        }
        return groups;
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
        int groups = onlyCounts ? 0 : DecodeGroups(text, bytes, digits);
        for ((consumed, written) = (4 * groups, 3 * groups); (consumed = SkipSpaces(text, consumed)) < text.Length;)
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
