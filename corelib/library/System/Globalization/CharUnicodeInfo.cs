namespace System.Globalization;

public static class CharUnicodeInfo
{
    public static UnicodeCategory GetUnicodeCategory(char ch) => char.GetUnicodeCategory(ch);
    public static UnicodeCategory GetUnicodeCategory(string s, int index) => char.GetUnicodeCategory(s, index);

    public static UnicodeCategory GetUnicodeCategory(int codePoint)
    {
        if ((uint)codePoint > 0x10FFFF) Fail.OutOfRange(nameof(codePoint));
        return (UnicodeCategory)Natives.UnicodeCategoryOf(codePoint);
    }

    public static int GetDecimalDigitValue(char ch)
    {
        if (ch < 0x80) return char.IsAsciiDigit(ch) ? ch - '0' : -1;

        // Unicode encodes the digits of each script as a run from zero to nine.
        int run = 0;
        while (char.IsDigit((char)(ch - run))) run++;
        return run == 0 ? -1 : (run - 1) % 10;
    }

    public static int GetDigitValue(char ch) => ch switch
    {
        '¹' => 1,
        '²' or '³' => ch - '²' + 2,
        '⁰' or (>= '⁴' and <= '⁹') => ch - '⁰',
        >= '₀' and <= '₉' => ch - '₀',
        >= '①' and <= '⑨' => ch - '①' + 1,
        _ => GetDecimalDigitValue(ch),
    };

    /// <summary>Knows the digits of every script, and the Latin-1 fractions, circled numbers and Roman numerals.</summary>
    public static double GetNumericValue(char ch) => ch switch
    {
        >= '¼' and <= '¾' => (ch - '¼' + 1) / 4.0,
        >= '①' and <= '⑳' => ch - '①' + 1,
        >= 'Ⅰ' and <= 'ⅿ' => RomanNumerals[ch & 15],
        _ => GetDigitValue(ch),
    };

    public static int GetDecimalDigitValue(string s, int index) => GetDecimalDigitValue(s[index]);
    public static int GetDigitValue(string s, int index) => GetDigitValue(s[index]);
    public static double GetNumericValue(string s, int index) => char.GetNumericValue(s, index);

    private static ReadOnlySpan<short> RomanNumerals => [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 50, 100, 500, 1000];
}
