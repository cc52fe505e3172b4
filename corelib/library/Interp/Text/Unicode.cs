using System.Globalization;
using static System.Globalization.UnicodeCategory;

namespace Interp;

/// <summary>Properties of code points, on top of the runtime's Unicode tables.</summary>
internal static class Unicode
{
    internal static char[] WhiteSpace => field ??= [.. "\t\n\v\f\r \u0085\u00A0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007"
        + "\u2008\u2009\u200A\u2028\u2029\u202F\u205F\u3000"];

    private static ReadOnlySpan<byte> AsciiCategories =>
    [
        14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14,
        11, 24, 24, 24, 26, 24, 24, 24, 20, 21, 24, 25, 24, 19, 24, 24, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 24, 24, 25, 25, 25, 24,
        24, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 20, 24, 21, 27, 18,
        27, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 20, 25, 21, 25, 14,
    ];

    internal static UnicodeCategory CategoryOf(int codePoint) =>
        (UnicodeCategory)(codePoint < 0x80 ? AsciiCategories[codePoint] : UnicodeAnswers.Category(codePoint));

    // The invariant culture leaves alone the dotless i, the long s and the dotted I, whose counterparts are ASCII.
    internal static int ToUpper(int codePoint) => codePoint is 'ı' or 'ſ' ? codePoint : UnicodeAnswers.Upper(codePoint);
    internal static int ToLower(int codePoint) => codePoint is 'İ' ? codePoint : UnicodeAnswers.Lower(codePoint);

    internal static int DecimalDigitValue(int codePoint)
    {
        if (codePoint < 0x80) return char.IsAsciiDigit((char)codePoint) ? codePoint - '0' : -1;

        // Unicode encodes the digits of each script as a run from zero to nine.
        int run = 0;
        while (Natives.UnicodeCategoryOf(codePoint - run) == (int)DecimalDigitNumber) run++;
        return run == 0 ? -1 : (run - 1) % 10;
    }

    /// <summary>-1 for a character that has no value.</summary>
    internal static double NumericValue(int codePoint, bool onlyDigits)
    {
        for (ReadOnlySpan<long> runs = NumericValues.Runs; !runs.IsEmpty && runs[0] <= codePoint; runs = runs[5..])
        {
            (long place, long count, long first, long step, long denominator) = (codePoint - runs[0], runs[1], runs[2], runs[3], runs[4]);
            if (place < count && (denominator == 0 || !onlyDigits)) return (double)(first + place * step) / Math.Max(denominator, 1);
        }
        return DecimalDigitValue(codePoint);
    }

    internal static bool IsNumber(this UnicodeCategory category) => category is >= DecimalDigitNumber and <= OtherNumber;
    internal static bool IsSeparator(this UnicodeCategory category) => category is >= SpaceSeparator and <= ParagraphSeparator;
    internal static bool IsPunctuation(this UnicodeCategory category) => category is >= ConnectorPunctuation and <= OtherPunctuation;
    internal static bool IsSymbol(this UnicodeCategory category) => category is >= MathSymbol and <= OtherSymbol;
}
