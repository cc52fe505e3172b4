using System.Globalization;
using System.Numerics;

namespace System;

[Serializable]
public readonly struct SByte : IPrimitiveInteger<sbyte>, ISignedNumber<sbyte>, IConvertiblePrimitive
{
    public const sbyte MinValue = -128;
    public const sbyte MaxValue = 127;

    private readonly sbyte value;

    static bool IPrimitiveInteger<sbyte>.IsSigned => true;
    static sbyte ISignedNumber<sbyte>.NegativeOne => -1;
    static long IPrimitiveInteger<sbyte>.Widen(sbyte value) => value;
    static sbyte IPrimitiveInteger<sbyte>.Narrow(long bits) => (sbyte)bits;

    public int CompareTo(sbyte value) => this.value - value;
    public override int GetHashCode() => value;
    public bool Equals(sbyte obj) => value == obj;
    public override bool Equals(object obj) => obj is sbyte other && Equals(other);
    public int CompareTo(object value) => value is sbyte other ? CompareTo(other) : Primitives.CompareToForeign(value, "SByte");
    public TypeCode GetTypeCode() => TypeCode.SByte;

    public override string ToString() => IntegerText.Format(value);
    public string ToString(IFormatProvider provider) => ToString(null, provider);
    public string ToString(string format) => ToString(format, null);
    public string ToString(string format, IFormatProvider provider) => IntegerText.Format(value, format, provider);
    public bool TryFormat(
        Span<char> destination, out int charsWritten, ReadOnlySpan<char> format = default, IFormatProvider provider = null) =>
        IntegerText.TryFormat(value, destination, out charsWritten, format, provider);

    public static sbyte Parse(string s) => Parse(s, NumberStyles.Integer, null);
    public static sbyte Parse(string s, NumberStyles style) => Parse(s, style, null);
    public static sbyte Parse(string s, IFormatProvider provider) => Parse(s, NumberStyles.Integer, provider);
    public static sbyte Parse(string s, NumberStyles style, IFormatProvider provider) => Parse(Chars.Of(s), style, provider);
    public static sbyte Parse(ReadOnlySpan<char> s, IFormatProvider provider) => Parse(s, NumberStyles.Integer, provider);
    public static sbyte Parse(ReadOnlySpan<char> s, NumberStyles style = NumberStyles.Integer, IFormatProvider provider = null) =>
        IntegerText.Parse<sbyte>(s, style, provider);
    public static bool TryParse(string s, out sbyte result) => TryParse(s, NumberStyles.Integer, null, out result);
    public static bool TryParse(ReadOnlySpan<char> s, out sbyte result) => TryParse(s, NumberStyles.Integer, null, out result);
    public static bool TryParse(string s, IFormatProvider provider, out sbyte result) => TryParse(s.AsSpan(), provider, out result);
    public static bool TryParse(ReadOnlySpan<char> s, IFormatProvider provider, out sbyte result) =>
        TryParse(s, NumberStyles.Integer, provider, out result);
    public static bool TryParse(string s, NumberStyles style, IFormatProvider provider, out sbyte result) =>
        TryParse(s.AsSpan(), style, provider, out result);
    public static bool TryParse(ReadOnlySpan<char> s, NumberStyles style, IFormatProvider provider, out sbyte result) =>
        IntegerText.TryParse(s, style, provider, out result);
    public static sbyte Parse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider) => Parse(Utf8Text.Read(utf8Text), provider);
    public static sbyte Parse(ReadOnlySpan<byte> utf8Text, NumberStyles style, IFormatProvider provider) =>
        Parse(Utf8Text.Read(utf8Text), style, provider);
    public static bool TryParse(ReadOnlySpan<byte> utf8Text, out sbyte result) => TryParse(Utf8Text.Read(utf8Text), out result);
    public static bool TryParse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider, out sbyte result) =>
        TryParse(Utf8Text.Read(utf8Text), provider, out result);
    public static bool TryParse(ReadOnlySpan<byte> utf8Text, NumberStyles style, IFormatProvider provider, out sbyte result) =>
        TryParse(Utf8Text.Read(utf8Text), style, provider, out result);
    public bool TryFormat(Span<byte> utf8Destination, out int bytesWritten, ReadOnlySpan<char> format, IFormatProvider provider) =>
        Utf8Text.TryFormat(this, utf8Destination, out bytesWritten, format, provider);

    public static sbyte CreateChecked<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        INumberBase<sbyte>.Create(value, Narrowing.Checked);
    public static sbyte CreateSaturating<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        INumberBase<sbyte>.Create(value, Narrowing.Saturating);
    public static sbyte CreateTruncating<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        INumberBase<sbyte>.Create(value, Narrowing.Truncating);

    public static sbyte Min(sbyte x, sbyte y) => x < y ? x : y;
    public static sbyte Max(sbyte x, sbyte y) => x > y ? x : y;
    public static sbyte Clamp(sbyte value, sbyte min, sbyte max) => Math.Clamp(value, min, max);
    public static int Sign(sbyte value) => Math.Sign(value);
    public static (sbyte Quotient, sbyte Remainder) DivRem(sbyte left, sbyte right) => Math.DivRem(left, right);
    public static bool IsEvenInteger(sbyte value) => (value & 1) == 0;
    public static bool IsOddInteger(sbyte value) => (value & 1) != 0;
    public static bool IsPow2(sbyte value) => value > 0 && (value & (value - 1)) == 0;
    public static sbyte Log2(sbyte value) => Whole<sbyte>.Log2(value);
    public static sbyte PopCount(sbyte value) => Whole<sbyte>.PopCount(value);
    public static sbyte LeadingZeroCount(sbyte value) => Whole<sbyte>.LeadingZeroCount(value);
    public static sbyte TrailingZeroCount(sbyte value) => Whole<sbyte>.TrailingZeroCount(value);
    public static sbyte RotateLeft(sbyte value, int rotateAmount) => Whole<sbyte>.RotateLeft(value, rotateAmount);
    public static sbyte RotateRight(sbyte value, int rotateAmount) => Whole<sbyte>.RotateLeft(value, -rotateAmount);
    public static sbyte Abs(sbyte value) => Math.Abs(value);
    public static bool IsNegative(sbyte value) => value < 0;
    public static bool IsPositive(sbyte value) => value >= 0;
    public static sbyte CopySign(sbyte value, sbyte sign) => value < 0 == sign < 0 ? value : value < 0 ? Abs(value) : (sbyte)-value;
    public static sbyte MaxMagnitude(sbyte x, sbyte y) => Whole<sbyte>.HasLargerMagnitude(x, y) ? x : y;
    public static sbyte MinMagnitude(sbyte x, sbyte y) => Whole<sbyte>.HasLargerMagnitude(x, y) ? y : x;
}
