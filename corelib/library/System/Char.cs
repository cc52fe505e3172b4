using System.Globalization;
using System.Numerics;
using static System.Globalization.UnicodeCategory;

namespace System;

[Serializable]
public readonly struct Char : IPrimitiveInteger<char>, IUnsignedNumber<char>, IConvertiblePrimitive
{
    public const char MinValue = '\0';
    public const char MaxValue = '\uffff';

    private readonly char value;

    public int CompareTo(char value) => this.value - value;
    public int CompareTo(object value) => value is char other ? CompareTo(other) : Primitives.CompareToForeign(value, "Char");
    public bool Equals(char obj) => value == obj;
    public override bool Equals(object obj) => obj is char other && value == other;
    public override int GetHashCode() => value | value << 16;
    public TypeCode GetTypeCode() => TypeCode.Char;

    public override string ToString() => ToString(value);
    public string ToString(IFormatProvider provider) => ToString(value);

    public static string ToString(char c)
    {
        string text = Natives.NewString(1);
        text.Writable[0] = c;
        return text;
    }

    public static char Parse(string s) => ParseOne(Chars.Of(s));
    public static bool TryParse(string s, out char result) => TryParseOne(s, out result);

    public static bool IsBetween(char c, char minInclusive, char maxInclusive) =>
        (uint)(c - minInclusive) <= (uint)(maxInclusive - minInclusive);
    public static bool IsAscii(char c) => c < 0x80;
    public static bool IsAsciiDigit(char c) => (uint)(c - '0') <= 9;
    public static bool IsAsciiLetter(char c) => (uint)((c | 0x20) - 'a') < 26;
    public static bool IsAsciiLetterLower(char c) => (uint)(c - 'a') < 26;
    public static bool IsAsciiLetterUpper(char c) => (uint)(c - 'A') < 26;
    public static bool IsAsciiLetterOrDigit(char c) => IsAsciiLetter(c) || IsAsciiDigit(c);
    public static bool IsAsciiHexDigit(char c) => IsAsciiDigit(c) || (uint)((c | 0x20) - 'a') < 6;
    public static bool IsAsciiHexDigitLower(char c) => IsAsciiDigit(c) || (uint)(c - 'a') < 6;
    public static bool IsAsciiHexDigitUpper(char c) => IsAsciiDigit(c) || (uint)(c - 'A') < 6;

    public static bool IsDigit(char c) => c < 0x80 ? (uint)(c - '0') <= 9 : GetUnicodeCategory(c) == DecimalDigitNumber;
    public static bool IsLetter(char c) => c < 0x80 ? (uint)((c | 0x20) - 'a') < 26 : GetUnicodeCategory(c) <= OtherLetter;
    public static bool IsLetterOrDigit(char c) => IsLetter(c) || IsDigit(c);
    public static bool IsLower(char c) => c < 0x80 ? (uint)(c - 'a') < 26 : GetUnicodeCategory(c) == LowercaseLetter;
    public static bool IsUpper(char c) => c < 0x80 ? (uint)(c - 'A') < 26 : GetUnicodeCategory(c) == UppercaseLetter;
    public static bool IsControl(char c) => c is < ' ' or (>= '\x7f' and <= '\x9f');
    public static bool IsNumber(char c) => GetUnicodeCategory(c).IsNumber();
    public static bool IsPunctuation(char c) => GetUnicodeCategory(c).IsPunctuation();
    public static bool IsSeparator(char c) => GetUnicodeCategory(c).IsSeparator();
    public static bool IsSymbol(char c) => GetUnicodeCategory(c).IsSymbol();
    public static bool IsWhiteSpace(char c) => c < 0x80 ? c == ' ' || (uint)(c - '\t') <= 4 : c == '\x85' || IsSeparator(c);
    public static bool IsSurrogate(char c) => (c & 0xF800) == 0xD800;
    public static bool IsHighSurrogate(char c) => (c & 0xFC00) == 0xD800;
    public static bool IsLowSurrogate(char c) => (c & 0xFC00) == 0xDC00;
    public static bool IsSurrogatePair(char highSurrogate, char lowSurrogate) =>
        IsHighSurrogate(highSurrogate) && IsLowSurrogate(lowSurrogate);
    public static UnicodeCategory GetUnicodeCategory(char c) => Unicode.CategoryOf(c);
    public static double GetNumericValue(char c) => CharUnicodeInfo.GetNumericValue(c);

    public static bool IsDigit(string s, int index) => GetUnicodeCategory(s, index) == DecimalDigitNumber;
    public static bool IsLetter(string s, int index) => GetUnicodeCategory(s, index) <= OtherLetter;
    public static bool IsLetterOrDigit(string s, int index) => IsLetter(s, index) || IsDigit(s, index);
    public static bool IsLower(string s, int index) => GetUnicodeCategory(s, index) == LowercaseLetter;
    public static bool IsUpper(string s, int index) => GetUnicodeCategory(s, index) == UppercaseLetter;
    public static bool IsControl(string s, int index) => IsControl(At(s, index));
    public static bool IsNumber(string s, int index) => GetUnicodeCategory(s, index).IsNumber();
    public static bool IsPunctuation(string s, int index) => GetUnicodeCategory(s, index).IsPunctuation();
    public static bool IsSeparator(string s, int index) => IsSeparator(At(s, index));
    public static bool IsSymbol(string s, int index) => GetUnicodeCategory(s, index).IsSymbol();
    public static bool IsWhiteSpace(string s, int index) => IsWhiteSpace(At(s, index));
    public static bool IsSurrogate(string s, int index) => IsSurrogate(At(s, index));
    public static bool IsHighSurrogate(string s, int index) => IsHighSurrogate(At(s, index));
    public static bool IsLowSurrogate(string s, int index) => IsLowSurrogate(At(s, index));
    public static bool IsSurrogatePair(string s, int index) =>
        IsHighSurrogate(s, index) && index + 1 < s.Length && IsLowSurrogate(s[index + 1]);
    public static double GetNumericValue(string s, int index) => CharUnicodeInfo.GetNumericValue(s, index);
    public static UnicodeCategory GetUnicodeCategory(string s, int index) => Unicode.CategoryOf(CodePointAt(s, index));

    public static char ToUpperInvariant(char c) => c < 0x80 ? ((uint)(c - 'a') < 26 ? (char)(c - 0x20) : c) : (char)Unicode.ToUpper(c);
    public static char ToLowerInvariant(char c) => c < 0x80 ? ((uint)(c - 'A') < 26 ? (char)(c + 0x20) : c) : (char)Unicode.ToLower(c);
    public static char ToUpper(char c) => c is 'i' or >= '\x80' ? InCurrentCulture(c, upper: true) : ToUpperInvariant(c);
    public static char ToLower(char c) => c is 'I' or >= '\x80' ? InCurrentCulture(c, upper: false) : ToLowerInvariant(c);
    public static char ToUpper(char c, CultureInfo culture) => CultureInfo.TextOf(culture).ToUpper(c);
    public static char ToLower(char c, CultureInfo culture) => CultureInfo.TextOf(culture).ToLower(c);
    private static char InCurrentCulture(char c, bool upper) => Casing.Change(c, upper, TextInfo.CasingOf(null));

    public static string ConvertFromUtf32(int utf32)
    {
        if (!Text.Rune.IsValid(utf32))
        {
            Fail.OutOfRange(nameof(utf32), "A valid UTF32 value is between 0x000000 and 0x10ffff, inclusive, and should not include "
                + "surrogate codepoint values (0x00d800 ~ 0x00dfff).");
        }
        return new Text.Rune(utf32).ToString();
    }

    public static int ConvertToUtf32(char highSurrogate, char lowSurrogate)
    {
        if (!IsHighSurrogate(highSurrogate))
            Fail.OutOfRange(nameof(highSurrogate), "A valid high surrogate character is between 0xd800 and 0xdbff, inclusive.");
        if (!IsLowSurrogate(lowSurrogate))
            Fail.OutOfRange(nameof(lowSurrogate), "A valid low surrogate character is between 0xdc00 and 0xdfff, inclusive.");
        return 0x10000 + ((highSurrogate & 0x3FF) << 10 | (lowSurrogate & 0x3FF));
    }

    public static int ConvertToUtf32(string s, int index)
    {
        if (IsSurrogatePair(s, index)) return ConvertToUtf32(s[index], s[index + 1]);
        if (!IsSurrogate(s[index])) return s[index];
        throw new ArgumentException(
            IsHighSurrogate(s[index])
                ? $"Found a high surrogate char without a following low surrogate at index: {index}."
                : $"Found a low surrogate char without a preceding high surrogate at index: {index}.",
            nameof(s));
    }

    // A char is a 16-bit unsigned number to generic math, but its text is always the character itself.
    static bool IPrimitiveInteger<char>.IsSigned => false;
    static long IPrimitiveInteger<char>.Widen(char value) => value;
    static char IPrimitiveInteger<char>.Narrow(long bits) => (char)bits;
    static bool INumberBase<char>.IsEvenInteger(char value) => (value & 1) == 0;
    static bool INumberBase<char>.IsOddInteger(char value) => (value & 1) != 0;
    static bool IBinaryNumber<char>.IsPow2(char value) => ushort.IsPow2(value);
    static char IBinaryNumber<char>.Log2(char value) => Whole<char>.Log2(value);
    static char IBinaryInteger<char>.PopCount(char value) => Whole<char>.PopCount(value);
    static char IBinaryInteger<char>.TrailingZeroCount(char value) => Whole<char>.TrailingZeroCount(value);
    static char IParsable<char>.Parse(string s, IFormatProvider provider) => Parse(s);
    static char ISpanParsable<char>.Parse(ReadOnlySpan<char> s, IFormatProvider provider) => ParseOne(s);
    static char INumberBase<char>.Parse(string s, NumberStyles style, IFormatProvider provider) => Parse(s);
    static char INumberBase<char>.Parse(ReadOnlySpan<char> s, NumberStyles style, IFormatProvider provider) => ParseOne(s);
    static bool IParsable<char>.TryParse(string s, IFormatProvider provider, out char result) => TryParseOne(s, out result);
    static bool ISpanParsable<char>.TryParse(ReadOnlySpan<char> s, IFormatProvider provider, out char result) => TryParseOne(s, out result);
    static bool INumberBase<char>.TryParse(string s, NumberStyles style, IFormatProvider provider, out char result) =>
        TryParseOne(s, out result);
    static bool INumberBase<char>.TryParse(ReadOnlySpan<char> s, NumberStyles style, IFormatProvider provider, out char result) =>
        TryParseOne(s, out result);
    string IFormattable.ToString(string format, IFormatProvider formatProvider) => ToString(value);
    bool ISpanFormattable.TryFormat(Span<char> destination, out int charsWritten, ReadOnlySpan<char> format, IFormatProvider provider) =>
        Chars.TryCopy([value], destination, out charsWritten);
    bool IUtf8SpanFormattable.TryFormat(Span<byte> destination, out int bytesWritten, ReadOnlySpan<char> format, IFormatProvider provider) =>
        new Text.Rune(value).TryEncodeToUtf8(destination, out bytesWritten);

    static char IUtf8SpanParsable<char>.Parse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider)
    {
        Text.Rune rune = ParseUtf8<Text.Rune>(utf8Text);
        return rune.IsBmp ? (char)rune.Value : throw new OverflowException("Value was either too large or too small for a character.");

        static T ParseUtf8<T>(ReadOnlySpan<byte> text) where T : IUtf8SpanParsable<T> => T.Parse(text, null);
    }

    static bool IUtf8SpanParsable<char>.TryParse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider, out char result) =>
        TryParseOne(Text.Unicode.Utf8.IsValid(utf8Text) ? Utf8Text.Read(utf8Text) : "", out result);

    internal static int CodePointAt(string s, int index) => IsSurrogatePair(s, index) ? ConvertToUtf32(s[index], s[index + 1]) : s[index];

    private static char ParseOne(ReadOnlySpan<char> text) =>
        text is [char only] ? only : throw new FormatException("String must be exactly one character long.");

    private static bool TryParseOne(ReadOnlySpan<char> text, out char result)
    {
        result = text.Length == 1 ? text[0] : '\0';
        return text.Length == 1;
    }

    private static char At(string s, int index)
    {
        if (s is null) Fail.Null(nameof(s));
        if ((uint)index >= (uint)s.Length) Fail.OutOfRange(nameof(index));
        return s[index];
    }
}
