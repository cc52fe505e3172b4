using System.Globalization;
using System.Numerics;

namespace Interp;

/// <summary>Formats and parses the primitive integers. Plain decimal text avoids the general machinery.</summary>
internal static class IntegerText
{
    private enum Outcome
    {
        Parsed,
        Malformed,
        TooLarge,
    }

    internal static string Format(long value) =>
        value >= 0 ? Format((ulong)value) : NumberFormatInfo.CurrentInfo.NegativeSign + Format((ulong)-value);

    internal static string Format(ulong value)
    {
        string text = Natives.NewString(CountDigits(value));
        WriteDigits(value, text.Writable);
        return text;
    }

    internal static int CountDigits(ulong value)
    {
        int count = 1;
        for (ulong limit = 10; count < 20 && value >= limit; limit *= 10) count++;
        return count;
    }

    /// <summary>Fills the span with the value's last decimal digits.</summary>
    internal static void WriteDigits(ulong value, Span<char> into)
    {
        // Each division waits for the one before, so they take two digits at a time.
        int end = into.Length;
        for (; end >= 2; end -= 2)
        {
            ulong rest = value / 100;
            uint pair = (uint)(value - rest * 100), tens = pair / 10;
            (into[end - 2], into[end - 1], value) = ((char)('0' + tens), (char)('0' + pair - tens * 10), rest);
        }
        if (end == 1) into[0] = (char)('0' + value % 10);
    }

    internal static string Format<T>(T value, ReadOnlySpan<char> format, IFormatProvider provider) where T : struct, IPrimitiveInteger<T> =>
        Format(Whole<T>.Magnitude(value), T.IsNegative(value), Whole<T>.Bits(value), format, provider);

    internal static bool TryFormat<T>(T value, Span<char> destination, out int written, ReadOnlySpan<char> format, IFormatProvider provider)
        where T : struct, IPrimitiveInteger<T>
    {
        if (!format.IsEmpty || T.IsNegative(value)) return Chars.TryCopy(Format(value, format, provider), destination, out written);
        ulong size = (ulong)T.Widen(value);
        written = CountDigits(size) is var count && count <= destination.Length ? count : 0;
        WriteDigits(size, destination[..written]);
        return written > 0;
    }

    internal static T Parse<T>(
        ReadOnlySpan<char> text, NumberStyles style, IFormatProvider provider) where T : struct, IPrimitiveInteger<T> =>
        Read(text, style, provider, out T value) switch
        {
            Outcome.Parsed => value,
            Outcome.Malformed => throw NumberScanner.NotANumber(text),
            _ => throw Primitives.DoesNotFit<T>(),
        };

    internal static bool TryParse<T>(ReadOnlySpan<char> text, NumberStyles style, IFormatProvider provider, out T value)
        where T : struct, IPrimitiveInteger<T> => Read(text, style, provider, out value) == Outcome.Parsed;

    /// <summary>The value of a hexadecimal digit, or 16 for any other character.</summary>
    internal static int HexValue(char digit) => (uint)(digit - '0') < (uint)HexValues.Length ? HexValues[digit - '0'] : 16;

    /// <summary>For each character from 0 to f. Letters and digits come in no order, so branches on them would be mispredicted.</summary>
    private static ReadOnlySpan<byte> HexValues =>
    [
        0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 16, 16, 16, 16, 16, 16, 16, 10, 11, 12, 13, 14, 15, 16, 16, 16, 16, 16,
        16, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16, 10, 11, 12, 13, 14, 15,
    ];

    private static string Format(ulong magnitude, bool negative, ulong bits, ReadOnlySpan<char> format, IFormatProvider provider)
    {
        switch (NumberFormatter.Classify(format, out int precision))
        {
            case 'G' or 'g' when precision <= 0:
            case 'D' or 'd':
                string plain = Format(magnitude).PadLeft(Math.Max(precision, 0), '0');
                return negative ? NumberFormatInfo.GetInstance(provider).NegativeSign + plain : plain;
            case 'X':
                return FormatBits(bits, 4, precision, "0123456789ABCDEF");
            case 'x':
                return FormatBits(bits, 4, precision, "0123456789abcdef");
            case 'B' or 'b':
                return FormatBits(bits, 1, precision, "01");
            default:
                var number = new Digits(stackalloc byte[20], NumberKind.Integer);
                number.Set(Format(magnitude), negative);
                return NumberFormatter.Format(ref number, format, NumberFormatInfo.GetInstance(provider));
        }
    }

    private static string FormatBits(ulong bits, int bitsPerDigit, int width, string alphabet)
    {
        string text = Natives.NewString(Math.Max(width, BitOperations.Log2(bits) / bitsPerDigit + 1));
        for (int i = text.Length - 1; i >= 0; i--, bits >>= bitsPerDigit) text.Writable[i] = alphabet[(int)bits & (alphabet.Length - 1)];
        return text;
    }

    private static Outcome Read<T>(ReadOnlySpan<char> text, NumberStyles style, IFormatProvider provider, out T value)
        where T : struct, IPrimitiveInteger<T>
    {
        value = default;
        if (style != NumberStyles.Integer) NumberScanner.Validate(style, isInteger: true);
        bool negative = false, isBits = (style & NumberScanner.RadixStyles) != 0;
        Outcome outcome = isBits ? ReadBits(text, style, out ulong magnitude)
            : TryReadPlain(text, out magnitude) ? Outcome.Parsed
            : text is ['-', .. var rest] && TakesHyphen(style, provider) && TryReadPlain(rest, out magnitude) && (negative = magnitude > 0)
                ? Outcome.Parsed
            : ReadStyled(text, style, provider, out magnitude, out negative);
        if (outcome != Outcome.Parsed) return outcome;
        if (negative && !T.IsSigned) return Outcome.TooLarge;
        if (magnitude > (isBits ? Whole<T>.Mask : negative ? (ulong)-Whole<T>.Least : Whole<T>.Greatest)) return Outcome.TooLarge;
        value = T.Narrow(negative ? -(long)magnitude : (long)magnitude);
        return Outcome.Parsed;
    }

    private static bool TakesHyphen(NumberStyles style, IFormatProvider provider) =>
        (style & NumberStyles.AllowLeadingSign) != 0 && NumberFormatInfo.GetInstance(provider) is { NegativeSign: "-", PositiveSign: "+" };

    /// <summary>Reads text that is nothing but digits, and too few of them to overflow.</summary>
    private static bool TryReadPlain(ReadOnlySpan<char> text, out ulong magnitude)
    {
        magnitude = 0;
        if (text.Length is 0 or > 19) return false;
        foreach (char next in text)
        {
            uint digit = (uint)(next - '0');
            if (digit > 9) return false;
            magnitude = magnitude * 10 + digit;
        }
        return true;
    }

    private static Outcome ReadStyled(
        ReadOnlySpan<char> text, NumberStyles style, IFormatProvider provider, out ulong magnitude, out bool negative)
    {
        (magnitude, negative) = (0, false);
        var number = new Digits(text.Length <= 32 ? stackalloc byte[32] : new byte[text.Length], NumberKind.Integer);
        var info = NumberFormatInfo.GetInstance(provider);
        if (!NumberScanner.TryScan(text, style, info, ref number, NumberScanner.IsPlain(style))) return Outcome.Malformed;
        negative = number.Negative;
        number.Round(number.Count);
        if (number.Count > number.Point) return Outcome.TooLarge;
        for (int i = 0; i < number.Point; i++)
        {
            uint digit = (uint)(number[i] - '0');
            if (magnitude > (ulong.MaxValue - digit) / 10) return Outcome.TooLarge;
            magnitude = magnitude * 10 + digit;
        }
        return Outcome.Parsed;
    }

    private static Outcome ReadBits(ReadOnlySpan<char> text, NumberStyles style, out ulong bits)
    {
        bits = 0;
        text = text.TrimEnd('\0');
        if ((style & NumberStyles.AllowLeadingWhite) != 0) text = text.TrimStart(NumberScanner.Spaces);
        if ((style & NumberStyles.AllowTrailingWhite) != 0) text = text.TrimEnd(NumberScanner.Spaces);
        int bitsPerDigit = (style & NumberStyles.AllowHexSpecifier) != 0 ? 4 : 1;
        Outcome outcome = text.IsEmpty ? Outcome.Malformed : Outcome.Parsed;
        foreach (char next in text)
        {
            int digit = HexValue(next);
            if (digit >> bitsPerDigit != 0) return Outcome.Malformed;
            if (bits >> (64 - bitsPerDigit) != 0) outcome = Outcome.TooLarge;
            bits = bits << bitsPerDigit | (uint)digit;
        }
        return outcome;
    }
}
