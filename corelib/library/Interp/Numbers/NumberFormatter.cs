using System.Globalization;
using System.Text;

namespace Interp;

/// <summary>The standard numeric format strings, for any type that can give its <see cref="Digits"/>.</summary>
internal static class NumberFormatter
{
    // The layouts that NumberFormatInfo's pattern numbers stand for: n is the number, $ the symbol, and - the negative sign.
    internal const string NumberNegative = "(n)|-n|- n|n-|n -";
    internal const string CurrencyPositive = "$n|n$|$ n|n $";
    internal const string CurrencyNegative = "($n)|-$n|$-n|$n-|(n$)|-n$|n-$|n$-|-n $|-$ n|n $-|$ n-|$ -n|n- $|($ n)|(n $)|$- n";
    internal const string PercentPositive = "n $|n$|$n|$ n";
    internal const string PercentNegative = "-n $|-n$|-$n|$-n|$n-|n-$|n$-|-$ n|n $-|$ n-|$ -n|n- $";

    /// <summary>The letter of a standard format, or '\0' for a custom one. The precision is -1 if the format gives none.</summary>
    internal static char Classify(ReadOnlySpan<char> format, out int precision)
    {
        precision = -1;
        if (format.IsEmpty || format[0] == '\0') return 'G';
        if (!char.IsAsciiLetter(format[0])) return '\0';
        for (int i = 1; i < format.Length; i++)
        {
            if (format[i] == '\0')
            {
                precision = Math.Max(precision, 0);
                break;
            }
            if (!char.IsAsciiDigit(format[i])) return '\0';
            if (precision >= 100_000_000) throw BadSpecifier();
            precision = Math.Max(precision, 0) * 10 + (format[i] - '0');
        }
        return format[0];
    }

    /// <summary>
    /// Formats with any format but the hexadecimal and binary ones. A general format without a precision switches to an exponent
    /// above <paramref name="plainDigits"/> integer digits.
    /// </summary>
    internal static string Format(ref Digits number, ReadOnlySpan<char> format, NumberFormatInfo info, int plainDigits = int.MaxValue) =>
        Write(ref number, format, info, plainDigits).Release();

    /// <summary>As <see cref="Format"/>, but leaves the text in a rented builder.</summary>
    internal static StringBuilder Write(ref Digits number, ReadOnlySpan<char> format, NumberFormatInfo info, int plainDigits)
    {
        StringBuilder text = StringBuilder.Rent();
        char letter = Classify(format, out int precision);
        char exponentLetter = char.IsAsciiLetterLower(letter) ? 'e' : 'E';
        switch (Chars.AsciiUpper(letter))
        {
            case '\0':
                CustomNumberFormat.Append(text, ref number, format.IndexOf('\0') is >= 0 and var end ? format[..end] : format, info);
                break;
            case 'D' when number.Kind == NumberKind.Integer:
                AppendSign(text, number, info);
                for (int i = number.Point - Math.Max(Math.Max(precision, 1), number.Point); i < number.Point; i++) text.Append(number[i]);
                break;
            case 'E':
                AppendScientific(text, ref number, precision < 0 ? 6 : precision, exponentLetter, info);
                break;
            case 'G':
                AppendGeneral(text, ref number, precision, plainDigits, exponentLetter, info);
                break;
            case 'R':
                AppendGeneral(text, ref number, number.Kind == NumberKind.Float ? -1 : precision, plainDigits, exponentLetter, info);
                break;
            case ('C' or 'F' or 'N' or 'P') and var style:
                AppendFixed(text, ref number, style, Decimals(style, precision, info), info);
                break;
            default:
                throw BadSpecifier();
        }
        return text;
    }

    /// <summary>How many decimals one of the formats C, F, N and P shows.</summary>
    internal static int Decimals(char style, int precision, NumberFormatInfo info) =>
        precision >= 0 ? precision
        : style == 'C' ? info.CurrencyDecimalDigits
        : style == 'P' ? info.PercentDecimalDigits
        : info.NumberDecimalDigits;

    /// <summary>Whether a group separator comes before the last <paramref name="digitsAfter"/> integer digits.</summary>
    internal static bool SplitsGroups(int digitsAfter, int[] sizes)
    {
        if (sizes.Length == 0 || digitsAfter == 0) return false;
        for (int i = 0; i < sizes.Length - 1; i++)
        {
            digitsAfter -= sizes[i];
            if (digitsAfter <= 0) return digitsAfter == 0;
        }
        return sizes[^1] > 0 && digitsAfter % sizes[^1] == 0;
    }

    internal static void AppendExponent(StringBuilder text, char letter, int exponent, int width, bool showPlus, NumberFormatInfo info)
    {
        ulong size = (ulong)Math.Abs(exponent);
        Span<char> digits = stackalloc char[IntegerText.CountDigits(size)];
        IntegerText.WriteDigits(size, digits);
        text.Append(letter).Append(exponent < 0 ? info.NegativeSign : showPlus ? info.PositiveSign : null);
        text.Append('0', Math.Max(width - digits.Length, 0)).Append(digits);
    }

    internal static FormatException BadSpecifier() => new("Format specifier was invalid.");

    private static void AppendSign(StringBuilder text, in Digits number, NumberFormatInfo info)
    {
        if (number.Negative && (number.Count > 0 || number.Kind == NumberKind.Float)) text.Append(info.NegativeSign);
    }

    /// <summary>Writes the digits with the decimal point after the first <paramref name="point"/> of them.</summary>
    private static void AppendPlain(
        StringBuilder text, in Digits number, int point, int decimals, string separator, int[] groups = null, string groupSeparator = null)
    {
        if (point <= 0) text.Append('0');
        for (int i = 0; i < point; i++)
        {
            text.Append(number[i]);
            if (groups != null && SplitsGroups(point - i - 1, groups)) text.Append(groupSeparator);
        }
        if (decimals > 0) text.Append(separator);
        for (int i = 0; i < decimals; i++) text.Append(number[point + i]);
    }

    private static void AppendScientific(StringBuilder text, ref Digits number, int decimals, char letter, NumberFormatInfo info)
    {
        number.Round(decimals + 1);
        AppendSign(text, number, info);
        AppendPlain(text, number, 1, decimals, info.NumberDecimalSeparator);
        AppendExponent(text, letter, number.Count == 0 ? 0 : number.Point - 1, 3, showPlus: true, info);
    }

    private static void AppendGeneral(
        StringBuilder text, ref Digits number, int precision, int plainDigits, char letter, NumberFormatInfo info)
    {
        bool verbatim = number.Kind == NumberKind.Decimal && precision < 0;
        if (!verbatim) number.Round(precision > 0 ? precision : number.Count);
        bool scientific = !verbatim && (number.Point > (precision > 0 ? precision : plainDigits) || number.Point < -3);
        int point = scientific ? 1 : number.Point;
        AppendSign(text, number, info);
        AppendPlain(text, number, point, number.Count - point, info.NumberDecimalSeparator);
        if (scientific) AppendExponent(text, letter, number.Point - 1, 2, showPlus: true, info);
    }

    private static void AppendFixed(StringBuilder text, ref Digits number, char style, int decimals, NumberFormatInfo info)
    {
        if (style == 'P') number.Point += 2;
        number.Round(number.Point + decimals);
        bool negative = number.Negative;
        ReadOnlySpan<char> layout = style switch
        {
            'C' => negative ? Pick(CurrencyNegative, info.CurrencyNegativePattern) : Pick(CurrencyPositive, info.CurrencyPositivePattern),
            'P' => negative ? Pick(PercentNegative, info.PercentNegativePattern) : Pick(PercentPositive, info.PercentPositivePattern),
            'N' when negative => Pick(NumberNegative, info.NumberNegativePattern),
            _ => negative ? "-n" : "n",
        };
        (string symbol, string separator, int[] groups, string groupSeparator) = style switch
        {
            'C' => (info.CurrencySymbol, info.CurrencyDecimalSeparator, info.CurrencyGroupSizes, info.CurrencyGroupSeparator),
            'P' => (info.PercentSymbol, info.PercentDecimalSeparator, info.PercentGroupSizes, info.PercentGroupSeparator),
            _ => (null, info.NumberDecimalSeparator, style == 'N' ? info.NumberGroupSizes : null, info.NumberGroupSeparator),
        };
        foreach (char part in layout)
        {
            if (part == 'n') AppendPlain(text, number, number.Point, decimals, separator, groups, groupSeparator);
            else if (part == '$') text.Append(symbol);
            else if (part == '-') text.Append(info.NegativeSign);
            else text.Append(part);
        }
    }

    private static ReadOnlySpan<char> Pick(ReadOnlySpan<char> layouts, int index)
    {
        for (; index > 0; index--) layouts = layouts[(layouts.IndexOf('|') + 1)..];
        return layouts.IndexOf('|') is >= 0 and var end ? layouts[..end] : layouts;
    }
}
