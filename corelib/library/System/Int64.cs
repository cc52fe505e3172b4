using System.Globalization;
using System.Numerics;

namespace System;

[Serializable]
public readonly struct Int64 : IPrimitiveInteger<long>, ISignedNumber<long>, IConvertiblePrimitive
{
    public const long MinValue = -9223372036854775808;
    public const long MaxValue = 9223372036854775807;

    private readonly long value;

    static bool IPrimitiveInteger<long>.IsSigned => true;
    static long ISignedNumber<long>.NegativeOne => -1;
    static long IPrimitiveInteger<long>.Widen(long value) => value;
    static long IPrimitiveInteger<long>.Narrow(long bits) => bits;

    public int CompareTo(long value) => this.value < value ? -1 : this.value > value ? 1 : 0;
    public override int GetHashCode() => (int)value ^ (int)(value >> 32);
    public bool Equals(long obj) => value == obj;
    public override bool Equals(object obj) => obj is long other && Equals(other);
    public int CompareTo(object value) => value is long other ? CompareTo(other) : Primitives.CompareToForeign(value, "Int64");
    public TypeCode GetTypeCode() => TypeCode.Int64;

    public override string ToString() => IntegerText.Format(value);
    public string ToString(IFormatProvider provider) => ToString(null, provider);
    public string ToString(string format) => ToString(format, null);
    public string ToString(string format, IFormatProvider provider) => IntegerText.Format(value, format, provider);
    public bool TryFormat(
        Span<char> destination, out int charsWritten, ReadOnlySpan<char> format = default, IFormatProvider provider = null) =>
        IntegerText.TryFormat(value, destination, out charsWritten, format, provider);

    public static long Parse(string s) => Parse(s, NumberStyles.Integer, null);
    public static long Parse(string s, NumberStyles style) => Parse(s, style, null);
    public static long Parse(string s, IFormatProvider provider) => Parse(s, NumberStyles.Integer, provider);
    public static long Parse(string s, NumberStyles style, IFormatProvider provider) => Parse(Chars.Of(s), style, provider);
    public static long Parse(ReadOnlySpan<char> s, IFormatProvider provider) => Parse(s, NumberStyles.Integer, provider);
    public static long Parse(ReadOnlySpan<char> s, NumberStyles style = NumberStyles.Integer, IFormatProvider provider = null) =>
        IntegerText.Parse<long>(s, style, provider);
    public static bool TryParse(string s, out long result) => TryParse(s, NumberStyles.Integer, null, out result);
    public static bool TryParse(ReadOnlySpan<char> s, out long result) => TryParse(s, NumberStyles.Integer, null, out result);
    public static bool TryParse(string s, IFormatProvider provider, out long result) => TryParse(s.AsSpan(), provider, out result);
    public static bool TryParse(ReadOnlySpan<char> s, IFormatProvider provider, out long result) =>
        TryParse(s, NumberStyles.Integer, provider, out result);
    public static bool TryParse(string s, NumberStyles style, IFormatProvider provider, out long result) =>
        TryParse(s.AsSpan(), style, provider, out result);
    public static bool TryParse(ReadOnlySpan<char> s, NumberStyles style, IFormatProvider provider, out long result) =>
        IntegerText.TryParse(s, style, provider, out result);
    public static long Parse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider) => Parse(Utf8Text.Read(utf8Text), provider);
    public static long Parse(ReadOnlySpan<byte> utf8Text, NumberStyles style, IFormatProvider provider) =>
        Parse(Utf8Text.Read(utf8Text), style, provider);
    public static bool TryParse(ReadOnlySpan<byte> utf8Text, out long result) => TryParse(Utf8Text.Read(utf8Text), out result);
    public static bool TryParse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider, out long result) =>
        TryParse(Utf8Text.Read(utf8Text), provider, out result);
    public static bool TryParse(ReadOnlySpan<byte> utf8Text, NumberStyles style, IFormatProvider provider, out long result) =>
        TryParse(Utf8Text.Read(utf8Text), style, provider, out result);
    public bool TryFormat(Span<byte> utf8Destination, out int bytesWritten, ReadOnlySpan<char> format, IFormatProvider provider) =>
        Utf8Text.TryFormat(this, utf8Destination, out bytesWritten, format, provider);

    public static long CreateChecked<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        INumberBase<long>.Create(value, Narrowing.Checked);
    public static long CreateSaturating<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        INumberBase<long>.Create(value, Narrowing.Saturating);
    public static long CreateTruncating<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        INumberBase<long>.Create(value, Narrowing.Truncating);

    public static long Min(long x, long y) => x < y ? x : y;
    public static long Max(long x, long y) => x > y ? x : y;
    public static long Clamp(long value, long min, long max) => Math.Clamp(value, min, max);
    public static int Sign(long value) => Math.Sign(value);
    public static (long Quotient, long Remainder) DivRem(long left, long right) => Math.DivRem(left, right);
    public static bool IsEvenInteger(long value) => (value & 1) == 0;
    public static bool IsOddInteger(long value) => (value & 1) != 0;
    public static bool IsPow2(long value) => value > 0 && (value & (value - 1)) == 0;
    public static Int128 BigMul(long left, long right) => Math.BigMul(left, right);
    public static long Log2(long value) => Whole<long>.Log2(value);
    public static long PopCount(long value) => Whole<long>.PopCount(value);
    public static long LeadingZeroCount(long value) => Whole<long>.LeadingZeroCount(value);
    public static long TrailingZeroCount(long value) => Whole<long>.TrailingZeroCount(value);
    public static long RotateLeft(long value, int rotateAmount) => Whole<long>.RotateLeft(value, rotateAmount);
    public static long RotateRight(long value, int rotateAmount) => Whole<long>.RotateLeft(value, -rotateAmount);
    public static long Abs(long value) => Math.Abs(value);
    public static bool IsNegative(long value) => value < 0;
    public static bool IsPositive(long value) => value >= 0;
    public static long CopySign(long value, long sign) => value < 0 == sign < 0 ? value : value < 0 ? Abs(value) : -value;
    public static long MaxMagnitude(long x, long y) => Whole<long>.HasLargerMagnitude(x, y) ? x : y;
    public static long MinMagnitude(long x, long y) => Whole<long>.HasLargerMagnitude(x, y) ? y : x;
}
