using System.Globalization;
using System.Text;

namespace Interp;

/// <summary>Formats and parses <c>double</c> and <c>float</c>. The runtime converts all but short numbers to and from digits.</summary>
internal static class FloatText
{
    /// <summary>A double's exact decimal expansion has fewer digits than this.</summary>
    private const int MostDigits = 800;

    /// <summary>A double holds every integer of this many digits, and every power of ten up to the second.</summary>
    private const int ExactDigits = 15, MostExactPower = 22;

    /// <summary>How much of a buffer <see cref="FromDigits"/> needs after the digits.</summary>
    internal const int ExponentRoom = 16;

    internal static string Format(double value, ReadOnlySpan<char> format, IFormatProvider provider) =>
        Write(value, single: false, format, NumberFormatInfo.GetInstance(provider)).Release();
    internal static string Format(float value, ReadOnlySpan<char> format, IFormatProvider provider) =>
        Write(value, single: true, format, NumberFormatInfo.GetInstance(provider)).Release();

    internal static T Parse<T>(
        ReadOnlySpan<char> text, NumberStyles style, IFormatProvider provider) where T : struct, IPrimitiveFloat<T> =>
        TryParse(text, style, provider, out T value) ? value : throw NumberScanner.NotANumber(text);

    internal static bool TryParse<T>(ReadOnlySpan<char> text, NumberStyles style, IFormatProvider provider, out T value)
        where T : struct, IPrimitiveFloat<T>
    {
        bool parsed = TryParse(text, style, NumberFormatInfo.GetInstance(provider), Intrinsics.Is<T, float>(), out double wide);
        value = T.Narrow(wide);
        return parsed;
    }

    /// <summary>Leaves the text in a rented builder.</summary>
    internal static StringBuilder Write(double value, bool single, ReadOnlySpan<char> format, NumberFormatInfo info)
    {
        if (!double.IsFinite(value))
        {
            string symbol = value > 0 ? info.PositiveInfinitySymbol : value < 0 ? info.NegativeInfinitySymbol : info.NaNSymbol;
            return StringBuilder.Rent().Append(symbol);
        }

        // Asking for just the digits that will show rounds once, from the exact value.
        char letter = Chars.AsciiUpper(NumberFormatter.Classify(format, out int precision));
        bool fixedPoint = letter is 'C' or 'F' or 'N' or 'P';
        precision = letter switch
        {
            _ when fixedPoint => NumberFormatter.Decimals(letter, precision, info) + (letter == 'P' ? 2 : 0),
            'E' => precision < 0 ? 7 : precision + 1,
            'G' when precision > 0 => precision,
            '\0' => single ? 7 : 15,
            _ => -1,
        };
        bool isShort = precision < 20 && (!fixedPoint || Math.Abs(value) < 1e20);
        var number = new Digits(isShort ? stackalloc byte[48] : new byte[MostDigits], NumberKind.Float);
        number.Negative = double.IsNegative(value);
        if (!(fixedPoint ? TrySetFixed(ref number, Math.Abs(value), precision)
            : !single && precision is < 0 or ExactDigits && TrySetShort(ref number, Math.Abs(value))))
        {
            number.Count = single && precision < 0
                ? Natives.SingleDigits((float)value, number.Ascii, out int exponent)
                : Natives.DoubleDigits(value, Math.Min(precision, 2 * MostDigits), fixedPoint, number.Ascii, out exponent);
            number.Point = number.Count == 0 ? 0 : exponent + 1;
        }
        return NumberFormatter.Write(ref number, format, info, plainDigits: single ? 9 : 17);
    }

    /// <summary>Rounds to so many decimals, if the result is short and too far from a tie for the error of scaling to matter.</summary>
    private static bool TrySetFixed(ref Digits number, double size, int decimals)
    {
        if (decimals > MostExactPower) return false;
        double scaled = size * decimal.RealPowersOfTen[decimals], rounded = Math.Round(scaled);
        if (scaled >= 1e13 || Math.Abs(scaled - rounded) > 0.49) return false;
        SetDigits(ref number, (long)rounded, decimals);
        return true;
    }

    /// <summary>No two numbers of up to 15 digits are the same double. So if one reads back as this, it has the shortest digits that do.</summary>
    private static bool TrySetShort(ref Digits number, double size)
    {
        if (size is < 1e-6 or >= 1e14) return false;

        // A bit is worth a little over 0.3 digits. This leaves 14 or 15 of them before the point.
        int bits = (int)(BitConverter.DoubleToInt64Bits(size) >> 52) - 1022, decimals = ExactDigits - 1 - (bits * 1233 >> 12);
        double power = decimal.RealPowersOfTen[decimals], rounded = Math.Round(size * power);
        if (rounded >= 1e15 || rounded / power != size) return false;
        SetDigits(ref number, (long)rounded, decimals);
        return true;
    }

    private static void SetDigits(ref Digits number, long scaled, int decimals)
    {
        if (scaled == 0) return;
        ulong rest = (ulong)scaled;
        for (; rest % 10_000 == 0; rest /= 10_000) decimals -= 4;
        for (; rest % 10 == 0; rest /= 10) decimals--;
        number.Count = IntegerText.CountDigits(rest);
        number.Point = number.Count - decimals;
        for (int at = number.Count - 1; at >= 0; at--, rest /= 10) number.Ascii[at] = (byte)('0' + rest % 10);
    }

    private static bool TryParse(ReadOnlySpan<char> text, NumberStyles style, NumberFormatInfo info, bool single, out double value)
    {
        NumberScanner.Validate(style, isInteger: false);
        int room = text.Length + ExponentRoom;
        var number = new Digits(room <= 48 ? stackalloc byte[48] : new byte[room], NumberKind.Float);
        if (!NumberScanner.TryScan(text, style, info, ref number)) return TryParseSymbol(text.Trim(), info, out value);
        value = FromDigits(number, single);
        return true;
    }

    /// <summary>The nearest double, or the nearest float.</summary>
    internal static double FromDigits(in Digits number, bool single)
    {
        int length = number.Count, exponent = number.Point - number.Count;
        if (!single && length <= ExactDigits && exponent is >= -MostExactPower and <= MostExactPower)
        {
            // Both operands are exact, so the one rounding is the right one.
            double whole = (long)number.Read(0, length);
            double scaled = exponent < 0 ? whole / decimal.RealPowersOfTen[-exponent] : whole * decimal.RealPowersOfTen[exponent];
            return number.Negative ? -scaled : scaled;
        }
        if (length == 0) number.Ascii[length++] = (byte)'0';
        number.Ascii[length++] = (byte)'e';
        if (exponent < 0) number.Ascii[length++] = (byte)'-';
        int start = length;
        length += IntegerText.CountDigits((ulong)Math.Abs(exponent));
        for (int at = length - 1, rest = Math.Abs(exponent); at >= start; at--, rest /= 10) number.Ascii[at] = (byte)('0' + rest % 10);
        double size = single ? Natives.ParseSingle(number.Ascii[..length]) : Natives.ParseDouble(number.Ascii[..length]);
        return number.Negative ? -size : size;
    }

    private static bool TryParseSymbol(ReadOnlySpan<char> text, NumberFormatInfo info, out double value)
    {
        value = Is(text, "", info.PositiveInfinitySymbol)
            || Is(text, info.PositiveSign, info.PositiveInfinitySymbol) ? double.PositiveInfinity
            : Is(text, "", info.NegativeInfinitySymbol) ? double.NegativeInfinity
            : Is(text, "", info.NaNSymbol) || Is(text, info.PositiveSign, info.NaNSymbol)
                || Is(text, info.NegativeSign, info.NaNSymbol) ? double.NaN
            : 0;
        return value != 0;

        static bool Is(ReadOnlySpan<char> text, string sign, string symbol) =>
            text.StartsWith(sign) && text[sign.Length..].Equals(symbol, StringComparison.OrdinalIgnoreCase);
    }
}
