using System.Globalization;
using System.Numerics;

namespace System;

[Serializable]
public readonly struct Byte : IPrimitiveInteger<byte>, IUnsignedNumber<byte>, IConvertiblePrimitive
{
    public const byte MinValue = 0;
    public const byte MaxValue = 255;

    private readonly byte value;

    static bool IPrimitiveInteger<byte>.IsSigned => false;
    static long IPrimitiveInteger<byte>.Widen(byte value) => value;
    static byte IPrimitiveInteger<byte>.Narrow(long bits) => (byte)bits;

    public int CompareTo(byte value) => this.value - value;
    public override int GetHashCode() => value;
    public bool Equals(byte obj) => value == obj;
    public override bool Equals(object obj) => obj is byte other && Equals(other);
    public int CompareTo(object value) => value is byte other ? CompareTo(other) : Primitives.CompareToForeign(value, "Byte");
    public TypeCode GetTypeCode() => TypeCode.Byte;

    public override string ToString() => IntegerText.Format(value);
    public string ToString(IFormatProvider provider) => ToString(null, provider);
    public string ToString(string format) => ToString(format, null);
    public string ToString(string format, IFormatProvider provider) => IntegerText.Format(value, format, provider);
    public bool TryFormat(
        Span<char> destination, out int charsWritten, ReadOnlySpan<char> format = default, IFormatProvider provider = null) =>
        IntegerText.TryFormat(value, destination, out charsWritten, format, provider);

    public static byte Parse(string s) => Parse(s, NumberStyles.Integer, null);
    public static byte Parse(string s, NumberStyles style) => Parse(s, style, null);
    public static byte Parse(string s, IFormatProvider provider) => Parse(s, NumberStyles.Integer, provider);
    public static byte Parse(string s, NumberStyles style, IFormatProvider provider) => Parse(Chars.Of(s), style, provider);
    public static byte Parse(ReadOnlySpan<char> s, IFormatProvider provider) => Parse(s, NumberStyles.Integer, provider);
    public static byte Parse(ReadOnlySpan<char> s, NumberStyles style = NumberStyles.Integer, IFormatProvider provider = null) =>
        IntegerText.Parse<byte>(s, style, provider);
    public static bool TryParse(string s, out byte result) => TryParse(s, NumberStyles.Integer, null, out result);
    public static bool TryParse(ReadOnlySpan<char> s, out byte result) => TryParse(s, NumberStyles.Integer, null, out result);
    public static bool TryParse(string s, IFormatProvider provider, out byte result) => TryParse(s.AsSpan(), provider, out result);
    public static bool TryParse(ReadOnlySpan<char> s, IFormatProvider provider, out byte result) =>
        TryParse(s, NumberStyles.Integer, provider, out result);
    public static bool TryParse(string s, NumberStyles style, IFormatProvider provider, out byte result) =>
        TryParse(s.AsSpan(), style, provider, out result);
    public static bool TryParse(ReadOnlySpan<char> s, NumberStyles style, IFormatProvider provider, out byte result) =>
        IntegerText.TryParse(s, style, provider, out result);
    public static byte Parse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider) => Parse(Utf8Text.Read(utf8Text), provider);
    public static byte Parse(ReadOnlySpan<byte> utf8Text, NumberStyles style, IFormatProvider provider) =>
        Parse(Utf8Text.Read(utf8Text), style, provider);
    public static bool TryParse(ReadOnlySpan<byte> utf8Text, out byte result) => TryParse(Utf8Text.Read(utf8Text), out result);
    public static bool TryParse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider, out byte result) =>
        TryParse(Utf8Text.Read(utf8Text), provider, out result);
    public static bool TryParse(ReadOnlySpan<byte> utf8Text, NumberStyles style, IFormatProvider provider, out byte result) =>
        TryParse(Utf8Text.Read(utf8Text), style, provider, out result);
    public bool TryFormat(Span<byte> utf8Destination, out int bytesWritten, ReadOnlySpan<char> format, IFormatProvider provider) =>
        Utf8Text.TryFormat(this, utf8Destination, out bytesWritten, format, provider);

    public static byte CreateChecked<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        INumberBase<byte>.Create(value, Narrowing.Checked);
    public static byte CreateSaturating<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        INumberBase<byte>.Create(value, Narrowing.Saturating);
    public static byte CreateTruncating<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        INumberBase<byte>.Create(value, Narrowing.Truncating);

    public static byte Min(byte x, byte y) => x < y ? x : y;
    public static byte Max(byte x, byte y) => x > y ? x : y;
    public static byte Clamp(byte value, byte min, byte max) => Math.Clamp(value, min, max);
    public static int Sign(byte value) => value == 0 ? 0 : 1;
    public static (byte Quotient, byte Remainder) DivRem(byte left, byte right) => Math.DivRem(left, right);
    public static bool IsEvenInteger(byte value) => (value & 1) == 0;
    public static bool IsOddInteger(byte value) => (value & 1) != 0;
    public static bool IsPow2(byte value) => value > 0 && (value & (value - 1)) == 0;
    public static byte Log2(byte value) => Whole<byte>.Log2(value);
    public static byte PopCount(byte value) => Whole<byte>.PopCount(value);
    public static byte LeadingZeroCount(byte value) => Whole<byte>.LeadingZeroCount(value);
    public static byte TrailingZeroCount(byte value) => Whole<byte>.TrailingZeroCount(value);
    public static byte RotateLeft(byte value, int rotateAmount) => Whole<byte>.RotateLeft(value, rotateAmount);
    public static byte RotateRight(byte value, int rotateAmount) => Whole<byte>.RotateLeft(value, -rotateAmount);
}
