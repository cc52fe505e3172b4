using System.Globalization;
using System.Numerics;

namespace System;

[Serializable]
public readonly struct Int16 : IPrimitiveInteger<short>, ISignedNumber<short>, IConvertiblePrimitive
{
    public const short MinValue = -32768;
    public const short MaxValue = 32767;

    private readonly short value;

    static bool IPrimitiveInteger<short>.IsSigned => true;
    static short ISignedNumber<short>.NegativeOne => -1;
    static long IPrimitiveInteger<short>.Widen(short value) => value;
    static short IPrimitiveInteger<short>.Narrow(long bits) => (short)bits;

    public int CompareTo(short value) => this.value - value;
    public override int GetHashCode() => value;
    public bool Equals(short obj) => value == obj;
    public override bool Equals(object obj) => obj is short other && Equals(other);
    public int CompareTo(object value) => value is short other ? CompareTo(other) : Primitives.CompareToForeign(value, "Int16");
    public TypeCode GetTypeCode() => TypeCode.Int16;

    public override string ToString() => IntegerText.Format(value);
    public string ToString(IFormatProvider provider) => ToString(null, provider);
    public string ToString(string format) => ToString(format, null);
    public string ToString(string format, IFormatProvider provider) => IntegerText.Format(value, format, provider);
    public bool TryFormat(
        Span<char> destination, out int charsWritten, ReadOnlySpan<char> format = default, IFormatProvider provider = null) =>
        IntegerText.TryFormat(value, destination, out charsWritten, format, provider);

    public static short Parse(string s) => Parse(s, NumberStyles.Integer, null);
    public static short Parse(string s, NumberStyles style) => Parse(s, style, null);
    public static short Parse(string s, IFormatProvider provider) => Parse(s, NumberStyles.Integer, provider);
    public static short Parse(string s, NumberStyles style, IFormatProvider provider) => Parse(Chars.Of(s), style, provider);
    public static short Parse(ReadOnlySpan<char> s, IFormatProvider provider) => Parse(s, NumberStyles.Integer, provider);
    public static short Parse(ReadOnlySpan<char> s, NumberStyles style = NumberStyles.Integer, IFormatProvider provider = null) =>
        IntegerText.Parse<short>(s, style, provider);
    public static bool TryParse(string s, out short result) => TryParse(s, NumberStyles.Integer, null, out result);
    public static bool TryParse(ReadOnlySpan<char> s, out short result) => TryParse(s, NumberStyles.Integer, null, out result);
    public static bool TryParse(string s, IFormatProvider provider, out short result) => TryParse(s.AsSpan(), provider, out result);
    public static bool TryParse(ReadOnlySpan<char> s, IFormatProvider provider, out short result) =>
        TryParse(s, NumberStyles.Integer, provider, out result);
    public static bool TryParse(string s, NumberStyles style, IFormatProvider provider, out short result) =>
        TryParse(s.AsSpan(), style, provider, out result);
    public static bool TryParse(ReadOnlySpan<char> s, NumberStyles style, IFormatProvider provider, out short result) =>
        IntegerText.TryParse(s, style, provider, out result);
    public static short Parse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider) => Parse(Utf8Text.Read(utf8Text), provider);
    public static short Parse(ReadOnlySpan<byte> utf8Text, NumberStyles style, IFormatProvider provider) =>
        Parse(Utf8Text.Read(utf8Text), style, provider);
    public static bool TryParse(ReadOnlySpan<byte> utf8Text, out short result) => TryParse(Utf8Text.Read(utf8Text), out result);
    public static bool TryParse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider, out short result) =>
        TryParse(Utf8Text.Read(utf8Text), provider, out result);
    public static bool TryParse(ReadOnlySpan<byte> utf8Text, NumberStyles style, IFormatProvider provider, out short result) =>
        TryParse(Utf8Text.Read(utf8Text), style, provider, out result);
    public bool TryFormat(Span<byte> utf8Destination, out int bytesWritten, ReadOnlySpan<char> format, IFormatProvider provider) =>
        Utf8Text.TryFormat(this, utf8Destination, out bytesWritten, format, provider);

    public static short CreateChecked<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        INumberBase<short>.Create(value, Narrowing.Checked);
    public static short CreateSaturating<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        INumberBase<short>.Create(value, Narrowing.Saturating);
    public static short CreateTruncating<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        INumberBase<short>.Create(value, Narrowing.Truncating);

    public static short Min(short x, short y) => x < y ? x : y;
    public static short Max(short x, short y) => x > y ? x : y;
    public static short Clamp(short value, short min, short max) => Math.Clamp(value, min, max);
    public static int Sign(short value) => Math.Sign(value);
    public static (short Quotient, short Remainder) DivRem(short left, short right) => Math.DivRem(left, right);
    public static bool IsEvenInteger(short value) => (value & 1) == 0;
    public static bool IsOddInteger(short value) => (value & 1) != 0;
    public static bool IsPow2(short value) => value > 0 && (value & (value - 1)) == 0;
    public static short Log2(short value) => Whole<short>.Log2(value);
    public static short PopCount(short value) => Whole<short>.PopCount(value);
    public static short LeadingZeroCount(short value) => Whole<short>.LeadingZeroCount(value);
    public static short TrailingZeroCount(short value) => Whole<short>.TrailingZeroCount(value);
    public static short RotateLeft(short value, int rotateAmount) => Whole<short>.RotateLeft(value, rotateAmount);
    public static short RotateRight(short value, int rotateAmount) => Whole<short>.RotateLeft(value, -rotateAmount);
    public static short Abs(short value) => Math.Abs(value);
    public static bool IsNegative(short value) => value < 0;
    public static bool IsPositive(short value) => value >= 0;
    public static short CopySign(short value, short sign) => value < 0 == sign < 0 ? value : value < 0 ? Abs(value) : (short)-value;
    public static short MaxMagnitude(short x, short y) => Whole<short>.HasLargerMagnitude(x, y) ? x : y;
    public static short MinMagnitude(short x, short y) => Whole<short>.HasLargerMagnitude(x, y) ? y : x;
}
