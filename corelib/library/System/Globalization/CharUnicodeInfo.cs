namespace System.Globalization;

public static class CharUnicodeInfo
{
    public static UnicodeCategory GetUnicodeCategory(char ch) => char.GetUnicodeCategory(ch);
    public static UnicodeCategory GetUnicodeCategory(string s, int index) => char.GetUnicodeCategory(s, index);

    public static UnicodeCategory GetUnicodeCategory(int codePoint)
    {
        if ((uint)codePoint > 0x10FFFF) Fail.OutOfRange(nameof(codePoint));
        return Unicode.CategoryOf(codePoint);
    }

    public static int GetDecimalDigitValue(char ch) => Unicode.DecimalDigitValue(ch);
    public static int GetDigitValue(char ch) => (int)Unicode.NumericValue(ch, onlyDigits: true);
    public static double GetNumericValue(char ch) => Unicode.NumericValue(ch, onlyDigits: false);
    public static int GetDecimalDigitValue(string s, int index) => Unicode.DecimalDigitValue(char.CodePointAt(s, index));
    public static int GetDigitValue(string s, int index) => (int)Unicode.NumericValue(char.CodePointAt(s, index), onlyDigits: true);
    public static double GetNumericValue(string s, int index) => Unicode.NumericValue(char.CodePointAt(s, index), onlyDigits: false);
}
