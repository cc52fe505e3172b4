using System.Globalization;
using System.Numerics;

namespace System;

[Serializable]
public readonly struct Int32 : IPrimitiveInteger<int>, ISignedNumber<int>, IConvertiblePrimitive
{
    public const int MinValue = -2147483648;
    public const int MaxValue = 2147483647;

    private readonly int value;

    static bool IPrimitiveInteger<int>.IsSigned => true;
    static int ISignedNumber<int>.NegativeOne => -1;
    static long IPrimitiveInteger<int>.Widen(int value) => value;
    static int IPrimitiveInteger<int>.Narrow(long bits) => (int)bits;

    public int CompareTo(int value) => this.value < value ? -1 : this.value > value ? 1 : 0;
    public override int GetHashCode() => value;
    public bool Equals(int obj) => value == obj;
    public override bool Equals(object obj) => obj is int other && Equals(other);
    public int CompareTo(object value) => value is int other ? CompareTo(other) : Primitives.CompareToForeign(value, "Int32");
    public TypeCode GetTypeCode() => TypeCode.Int32;

    public override string ToString() => IntegerText.Format(value);
    public string ToString(IFormatProvider provider) => ToString(null, provider);
    public string ToString(string format) => ToString(format, null);
    public string ToString(string format, IFormatProvider provider) => IntegerText.Format(value, format, provider);
    public bool TryFormat(
        Span<char> destination, out int charsWritten, ReadOnlySpan<char> format = default, IFormatProvider provider = null) =>
        IntegerText.TryFormat(value, destination, out charsWritten, format, provider);

    public static int Parse(string s) => Parse(s, NumberStyles.Integer, null);
    public static int Parse(string s, NumberStyles style) => Parse(s, style, null);
    public static int Parse(string s, IFormatProvider provider) => Parse(s, NumberStyles.Integer, provider);
    public static int Parse(string s, NumberStyles style, IFormatProvider provider) => Parse(Chars.Of(s), style, provider);
    public static int Parse(ReadOnlySpan<char> s, IFormatProvider provider) => Parse(s, NumberStyles.Integer, provider);
    public static int Parse(ReadOnlySpan<char> s, NumberStyles style = NumberStyles.Integer, IFormatProvider provider = null) =>
        IntegerText.Parse<int>(s, style, provider);
    public static bool TryParse(string s, out int result) => TryParse(s, NumberStyles.Integer, null, out result);
    public static bool TryParse(ReadOnlySpan<char> s, out int result) => TryParse(s, NumberStyles.Integer, null, out result);
    public static bool TryParse(string s, IFormatProvider provider, out int result) => TryParse(s.AsSpan(), provider, out result);
    public static bool TryParse(ReadOnlySpan<char> s, IFormatProvider provider, out int result) =>
        TryParse(s, NumberStyles.Integer, provider, out result);
    public static bool TryParse(string s, NumberStyles style, IFormatProvider provider, out int result) =>
        TryParse(s.AsSpan(), style, provider, out result);
    public static bool TryParse(ReadOnlySpan<char> s, NumberStyles style, IFormatProvider provider, out int result) =>
        IntegerText.TryParse(s, style, provider, out result);
    public static int Parse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider) => Parse(Utf8Text.Read(utf8Text), provider);
    public static int Parse(ReadOnlySpan<byte> utf8Text, NumberStyles style, IFormatProvider provider) =>
        Parse(Utf8Text.Read(utf8Text), style, provider);
    public static bool TryParse(ReadOnlySpan<byte> utf8Text, out int result) => TryParse(Utf8Text.Read(utf8Text), out result);
    public static bool TryParse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider, out int result) =>
        TryParse(Utf8Text.Read(utf8Text), provider, out result);
    public static bool TryParse(ReadOnlySpan<byte> utf8Text, NumberStyles style, IFormatProvider provider, out int result) =>
        TryParse(Utf8Text.Read(utf8Text), style, provider, out result);
    public bool TryFormat(Span<byte> utf8Destination, out int bytesWritten, ReadOnlySpan<char> format, IFormatProvider provider) =>
        Utf8Text.TryFormat(this, utf8Destination, out bytesWritten, format, provider);

    public static int CreateChecked<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        INumberBase<int>.Create(value, Narrowing.Checked);
    public static int CreateSaturating<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        INumberBase<int>.Create(value, Narrowing.Saturating);
    public static int CreateTruncating<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        INumberBase<int>.Create(value, Narrowing.Truncating);

    public static int Min(int x, int y) => x < y ? x : y;
    public static int Max(int x, int y) => x > y ? x : y;
    public static int Clamp(int value, int min, int max) => Math.Clamp(value, min, max);
    public static int Sign(int value) => Math.Sign(value);
    public static (int Quotient, int Remainder) DivRem(int left, int right) => Math.DivRem(left, right);
    public static bool IsEvenInteger(int value) => (value & 1) == 0;
    public static bool IsOddInteger(int value) => (value & 1) != 0;
    public static bool IsPow2(int value) => value > 0 && (value & (value - 1)) == 0;
    public static int Log2(int value) => Whole<int>.Log2(value);
    public static int PopCount(int value) => Whole<int>.PopCount(value);
    public static int LeadingZeroCount(int value) => Whole<int>.LeadingZeroCount(value);
    public static int TrailingZeroCount(int value) => Whole<int>.TrailingZeroCount(value);
    public static int RotateLeft(int value, int rotateAmount) => Whole<int>.RotateLeft(value, rotateAmount);
    public static int RotateRight(int value, int rotateAmount) => Whole<int>.RotateLeft(value, -rotateAmount);
    public static int Abs(int value) => Math.Abs(value);
    public static bool IsNegative(int value) => value < 0;
    public static bool IsPositive(int value) => value >= 0;
    public static int CopySign(int value, int sign) => value < 0 == sign < 0 ? value : value < 0 ? Abs(value) : -value;
    public static int MaxMagnitude(int x, int y) => Whole<int>.HasLargerMagnitude(x, y) ? x : y;
    public static int MinMagnitude(int x, int y) => Whole<int>.HasLargerMagnitude(x, y) ? y : x;
    public static long BigMul(int left, int right) => (long)left * right;
}
