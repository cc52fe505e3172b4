using System.Globalization;

namespace Interp;

/// <summary>Reads decimal numbers in every <see cref="NumberStyles"/>, for any type that can be built from <see cref="Digits"/>.</summary>
internal ref struct NumberScanner(ReadOnlySpan<char> text, NumberStyles style, NumberFormatInfo info)
{
    internal const NumberStyles RadixStyles = NumberStyles.AllowHexSpecifier | NumberStyles.AllowBinarySpecifier;
    internal const string Spaces = " \t\n\v\f\r";

    /// <summary>Far past the range of every type, and far from overflowing an int.</summary>
    internal const int ExponentLimit = 100_000_000;

    /// <summary>A hyphen will do for a negative sign that is one of these.</summary>
    private const string Dashes = "\u2012\u207B\u208B\u2212\u2796\uFE63\uFF0D";

    private ReadOnlySpan<char> rest = text;
    private bool hasSign, negative, hasCurrency, inParentheses, pastPoint;

    /// <summary>
    /// Returns false if the text is not a number. The buffer of digits must be as long as the text. Plain text has no space after its sign.
    /// </summary>
    internal static bool TryScan(
        scoped ReadOnlySpan<char> text, NumberStyles style, NumberFormatInfo info, ref Digits number, bool isPlain = false)
    {
        var scanner = new NumberScanner(text, style, info);
        scanner.ScanPrefix(allowsGap: info.NumberNegativePattern == 2 && !isPlain);
        if (!scanner.ScanDigits(number.Ascii, out number.Count, out number.Point)) return false;
        number.Point += scanner.ScanExponent();
        scanner.ScanSuffix();
        // An unsigned integer can be -0, but not -0.0.
        number.Negative = scanner.negative && (number.Count > 0 || scanner.pastPoint || number.Kind != NumberKind.Integer);
        return !scanner.inParentheses && scanner.rest.TrimEnd('\0').IsEmpty;
    }

    /// <summary>Throws for a combination of styles that the kind of number does not allow.</summary>
    internal static void Validate(NumberStyles style, bool isInteger)
    {
        if ((uint)style >= 2 * (uint)NumberStyles.AllowBinarySpecifier)
            Fail.Argument("An undefined NumberStyles value is being used.", nameof(style));
        if ((style & RadixStyles) == 0) return;
        if (!isInteger)
            Fail.Argument(
                "The number styles AllowHexSpecifier and AllowBinarySpecifier are not supported on floating point data types.", nameof(style));
        if ((style & ~NumberStyles.HexNumber) != 0 && (style & ~NumberStyles.BinaryNumber) != 0)
        {
            Fail.Argument(
                "With the AllowHexSpecifier or AllowBinarySpecifier bit set in the enum bit field, the only other valid bits that "
                + "can be combined into the enum value must be AllowLeadingWhite and AllowTrailingWhite.", nameof(style));
        }
    }

    /// <summary>A real number in UTF-8 may have any style that an integer may, and is still read as decimal.</summary>
    internal static NumberStyles WithoutRadix(NumberStyles style)
    {
        Validate(style, isInteger: true);
        return style & ~RadixStyles;
    }

    internal static bool IsPlain(NumberStyles style) => (style & ~NumberStyles.Integer) == 0;

    internal static FormatException NotANumber(ReadOnlySpan<char> text) => new($"The input string '{text}' was not in a correct format.");

    private readonly bool Allows(NumberStyles flag) => (style & flag) != 0;

    private bool Take(string expected)
    {
        if (expected.Length == 0 || expected.Length > rest.Length) return false;
        for (int i = 0; i < expected.Length; i++)
        {
            // People type a plain space for one that does not break.
            if (rest[i] != expected[i] && !(rest[i] == ' ' && expected[i] is '\u00A0' or '\u202F')) return false;
        }
        rest = rest[expected.Length..];
        return true;
    }

    private bool TakeSpace()
    {
        if (rest.IsEmpty || rest[0] is not (' ' or (>= '\t' and <= '\r'))) return false;
        rest = rest[1..];
        return true;
    }

    private bool TakeMinus() => Take(info.NegativeSign) || (info.NegativeSign is [var sign] && Dashes.Contains(sign) && Take("-"));
    private bool TakeSign() => !hasSign && (hasSign = Take(info.PositiveSign) || (negative = TakeMinus()));
    private bool TakeCurrency() => Allows(NumberStyles.AllowCurrencySymbol) && !hasCurrency && (hasCurrency = Take(info.CurrencySymbol));

    /// <summary>With currency allowed, its separator counts too, and is the only one after a currency symbol.</summary>
    private bool TakeSeparator(string forNumbers, string forCurrency) =>
        (Allows(NumberStyles.AllowCurrencySymbol) && Take(forCurrency)) || (!hasCurrency && Take(forNumbers));

    private void ScanPrefix(bool allowsGap)
    {
        while (!rest.IsEmpty && !char.IsAsciiDigit(rest[0]))
        {
            if (Allows(NumberStyles.AllowLeadingWhite) && (!hasSign || hasCurrency || allowsGap) && TakeSpace()) continue;
            if (Allows(NumberStyles.AllowLeadingSign) && TakeSign()) continue;
            if (Allows(NumberStyles.AllowParentheses) && !hasSign && Take("(")) hasSign = negative = inParentheses = true;
            else if (!TakeCurrency()) return;
        }
    }

    private bool ScanDigits(Span<byte> into, out int count, out int point)
    {
        count = point = 0;
        bool anyDigit = false;
        while (!rest.IsEmpty)
        {
            if (char.IsAsciiDigit(rest[0]))
            {
                anyDigit = true;
                if (count > 0 || rest[0] != '0') into[count++] = (byte)rest[0];
                if (count > 0 && !pastPoint) point++;
                if (count == 0 && pastPoint) point--;
                rest = rest[1..];
            }
            else if (pastPoint)
            {
                break;
            }
            else if (Allows(NumberStyles.AllowDecimalPoint) && TakeSeparator(info.NumberDecimalSeparator, info.CurrencyDecimalSeparator))
            {
                pastPoint = true;
            }
            else if (!anyDigit || !Allows(NumberStyles.AllowThousands)
                || !TakeSeparator(info.NumberGroupSeparator, info.CurrencyGroupSeparator))
            {
                break;
            }
        }
        return anyDigit;
    }

    private int ScanExponent()
    {
        if (!Allows(NumberStyles.AllowExponent) || rest is not ['e' or 'E', ..]) return 0;
        ReadOnlySpan<char> before = rest;
        rest = rest[1..];
        bool down = !Take(info.PositiveSign) && TakeMinus();
        int exponent = 0, length = 0;
        for (; length < rest.Length && char.IsAsciiDigit(rest[length]); length++)
            exponent = Math.Min(exponent * 10 + (rest[length] - '0'), ExponentLimit);
        rest = length == 0 ? before : rest[length..];
        return down ? -exponent : exponent;
    }

    private void ScanSuffix()
    {
        while (!rest.IsEmpty)
        {
            if ((Allows(NumberStyles.AllowTrailingWhite) && TakeSpace()) || (Allows(NumberStyles.AllowTrailingSign) && TakeSign()))
                continue;
            if (inParentheses && Take(")")) inParentheses = false;
            else if (!TakeCurrency()) return;
        }
    }
}
