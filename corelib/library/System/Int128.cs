using System.Globalization;
using System.Numerics;

namespace System;

public readonly struct Int128 : IWideInteger<Int128>, ISignedNumber<Int128>, IMinMaxValue<Int128>
{
    private readonly UInt128 bits;

    public Int128(ulong upper, ulong lower) => bits = new UInt128(upper, lower);
    private Int128(UInt128 bits) => this.bits = bits;

    public static Int128 Zero => default;
    public static Int128 One => new(0, 1);
    public static Int128 NegativeOne => new(UInt128.MaxValue);
    public static Int128 MinValue => new(1ul << 63, 0);
    public static Int128 MaxValue => ~MinValue;

    internal UInt128 Magnitude => Negative ? -bits : bits;
    private bool Negative => (long)bits.Upper < 0;
    private long OnlyLower => this == (long)bits.Lower ? (long)bits.Lower : throw new OverflowException();

    public static implicit operator Int128(sbyte value) => new((UInt128)value);
    public static implicit operator Int128(byte value) => new((UInt128)value);
    public static implicit operator Int128(short value) => new((UInt128)value);
    public static implicit operator Int128(ushort value) => new((UInt128)value);
    public static implicit operator Int128(char value) => new((UInt128)value);
    public static implicit operator Int128(int value) => new((UInt128)value);
    public static implicit operator Int128(uint value) => new((UInt128)value);
    public static implicit operator Int128(long value) => new((UInt128)value);
    public static implicit operator Int128(ulong value) => new((UInt128)value);
    public static implicit operator Int128(nint value) => new((UInt128)value);
    public static implicit operator Int128(nuint value) => new((UInt128)value);
    public static explicit operator Int128(float value) => (Int128)(double)value;
    public static explicit operator Int128(double value) => Math.Abs(value) < UInt128.Limit / 2 ? Truncate(value) : CreateSaturating(value);
    public static explicit operator checked Int128(float value) => checked((Int128)(double)value);
    public static explicit operator checked Int128(double value) =>
        Math.Abs(value) < UInt128.Limit / 2 ? Truncate(value) : CreateChecked(value);
    public static explicit operator Int128(decimal value) => WithSign(value.WholeSize, value < 0);
    public static explicit operator sbyte(Int128 value) => (sbyte)value.bits;
    public static explicit operator byte(Int128 value) => (byte)value.bits;
    public static explicit operator short(Int128 value) => (short)value.bits;
    public static explicit operator ushort(Int128 value) => (ushort)value.bits;
    public static explicit operator char(Int128 value) => (char)value.bits;
    public static explicit operator int(Int128 value) => (int)value.bits;
    public static explicit operator uint(Int128 value) => (uint)value.bits;
    public static explicit operator long(Int128 value) => (long)value.bits;
    public static explicit operator ulong(Int128 value) => (ulong)value.bits;
    public static explicit operator nint(Int128 value) => (nint)value.bits;
    public static explicit operator nuint(Int128 value) => (nuint)value.bits;
    public static explicit operator UInt128(Int128 value) => (UInt128)value.bits;
    public static explicit operator checked sbyte(Int128 value) => checked((sbyte)value.OnlyLower);
    public static explicit operator checked short(Int128 value) => checked((short)value.OnlyLower);
    public static explicit operator checked int(Int128 value) => checked((int)value.OnlyLower);
    public static explicit operator checked long(Int128 value) => checked((long)value.OnlyLower);
    public static explicit operator checked nint(Int128 value) => checked((nint)value.OnlyLower);
    public static explicit operator checked byte(Int128 value) => checked((byte)value.bits);
    public static explicit operator checked ushort(Int128 value) => checked((ushort)value.bits);
    public static explicit operator checked char(Int128 value) => checked((char)value.bits);
    public static explicit operator checked uint(Int128 value) => checked((uint)value.bits);
    public static explicit operator checked ulong(Int128 value) => checked((ulong)value.bits);
    public static explicit operator checked nuint(Int128 value) => checked((nuint)value.bits);
    public static explicit operator checked UInt128(Int128 value) => value.Negative ? throw new OverflowException() : value.bits;
    public static explicit operator decimal(Int128 value) => decimal.FromWhole(value.Magnitude, value.Negative);
    public static explicit operator double(Int128 value) => value.Negative ? -(double)value.Magnitude : (double)value.bits;
    public static explicit operator Half(Int128 value) => (Half)(double)value;
    public static explicit operator float(Int128 value) => (float)(double)value;

    public static Int128 BigMul(Int128 left, Int128 right, out Int128 lower)
    {
        // Taken as unsigned, a negative factor is too large by 2^128, which adds the other one to the upper half.
        lower = left * right;
        return (Int128)UInt128.BigMul(left.bits, right.bits, out _) - (left.Negative ? right : Zero) - (right.Negative ? left : Zero);
    }

    public static Int128 CreateChecked<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        INumberBase<Int128>.Create(value, Narrowing.Checked);
    public static Int128 CreateSaturating<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        INumberBase<Int128>.Create(value, Narrowing.Saturating);
    public static Int128 CreateTruncating<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        INumberBase<Int128>.Create(value, Narrowing.Truncating);

    public static Int128 operator +(Int128 value) => value;
    public static Int128 operator -(Int128 value) => new(-value.bits);
    public static Int128 operator checked -(Int128 value) => checked(Zero - value);
    public static Int128 operator ++(Int128 value) => value + One;
    public static Int128 operator checked ++(Int128 value) => checked(value + One);
    public static Int128 operator --(Int128 value) => value - One;
    public static Int128 operator checked --(Int128 value) => checked(value - One);
    public static Int128 operator +(Int128 left, Int128 right) => new(left.bits + right.bits);
    public static Int128 operator -(Int128 left, Int128 right) => new(left.bits - right.bits);
    public static Int128 operator *(Int128 left, Int128 right) => new(left.bits * right.bits);
    public static Int128 operator &(Int128 left, Int128 right) => new(left.bits & right.bits);
    public static Int128 operator |(Int128 left, Int128 right) => new(left.bits | right.bits);
    public static Int128 operator ^(Int128 left, Int128 right) => new(left.bits ^ right.bits);
    public static Int128 operator checked +(Int128 left, Int128 right) =>
        left + right < left == right.Negative ? left + right : throw new OverflowException();
    public static Int128 operator checked -(Int128 left, Int128 right) =>
        left - right > left == right.Negative ? left - right : throw new OverflowException();
    public static Int128 operator checked *(Int128 left, Int128 right) =>
        WithSign(checked(left.Magnitude * right.Magnitude), left.Negative != right.Negative);
    public static Int128 operator /(Int128 left, Int128 right) =>
        WithSign(left.Magnitude / right.Magnitude, left.Negative != right.Negative);
    public static Int128 operator checked /(Int128 left, Int128 right) => left / right;
    public static Int128 operator %(Int128 left, Int128 right) => left - left / right * right;
    public static Int128 operator ~(Int128 value) => new(~value.bits);
    public static Int128 operator <<(Int128 value, int shiftAmount) => new(value.bits << shiftAmount);
    public static Int128 operator >>(Int128 value, int shiftAmount) => value.Negative ? ~(~value >>> shiftAmount) : value >>> shiftAmount;
    public static Int128 operator >>>(Int128 value, int shiftAmount) => new(value.bits >> shiftAmount);
    public static bool operator ==(Int128 left, Int128 right) => (left ^ MinValue).bits == (right ^ MinValue).bits;
    public static bool operator !=(Int128 left, Int128 right) => (left ^ MinValue).bits != (right ^ MinValue).bits;
    public static bool operator <(Int128 left, Int128 right) => (left ^ MinValue).bits < (right ^ MinValue).bits;
    public static bool operator <=(Int128 left, Int128 right) => (left ^ MinValue).bits <= (right ^ MinValue).bits;
    public static bool operator >(Int128 left, Int128 right) => (left ^ MinValue).bits > (right ^ MinValue).bits;
    public static bool operator >=(Int128 left, Int128 right) => (left ^ MinValue).bits >= (right ^ MinValue).bits;

    public static (Int128 Quotient, Int128 Remainder) DivRem(Int128 left, Int128 right) => (left / right, left % right);
    public static Int128 Abs(Int128 value) => value == MinValue ? throw Math.NoOpposite() : new(value.Magnitude);
    public static Int128 CopySign(Int128 value, Int128 sign) => sign.Negative ? new(-value.Magnitude) : Abs(value);
    public static Int128 Min(Int128 x, Int128 y) => x < y ? x : y;
    public static Int128 Max(Int128 x, Int128 y) => x > y ? x : y;
    public static Int128 MaxMagnitude(Int128 x, Int128 y) => x.Magnitude == y.Magnitude ? Max(x, y) : x.Magnitude > y.Magnitude ? x : y;
    public static Int128 MinMagnitude(Int128 x, Int128 y) => MaxMagnitude(x, y) == x ? y : x;
    public static Int128 Clamp(Int128 value, Int128 min, Int128 max) =>
        min > max ? throw Math.EmptyRange(min, max) : Min(Max(value, min), max);
    public static int Sign(Int128 value) => value.CompareTo(Zero);
    public static bool IsNegative(Int128 value) => value.Negative;
    public static bool IsPositive(Int128 value) => !value.Negative;
    public static bool IsEvenInteger(Int128 value) => UInt128.IsEvenInteger(value.bits);
    public static bool IsOddInteger(Int128 value) => UInt128.IsOddInteger(value.bits);
    public static bool IsPow2(Int128 value) => !value.Negative && UInt128.IsPow2(value.bits);
    public static Int128 Log2(Int128 value) => (Int128)BigInteger.Log2(value);
    public static Int128 PopCount(Int128 value) => new(UInt128.PopCount(value.bits));
    public static Int128 LeadingZeroCount(Int128 value) => new(UInt128.LeadingZeroCount(value.bits));
    public static Int128 TrailingZeroCount(Int128 value) => new(UInt128.TrailingZeroCount(value.bits));
    public static Int128 RotateLeft(Int128 value, int rotateAmount) => new(UInt128.RotateLeft(value.bits, rotateAmount));
    public static Int128 RotateRight(Int128 value, int rotateAmount) => new(UInt128.RotateRight(value.bits, rotateAmount));

    public int CompareTo(Int128 value) => this < value ? -1 : this > value ? 1 : 0;
    public bool Equals(Int128 other) => bits == other.bits;
    public override bool Equals(object obj) => obj is Int128 other && Equals(other);
    public int CompareTo(object obj) => obj is Int128 other ? CompareTo(other) : Primitives.CompareToForeign(obj, "Int128");
    public override int GetHashCode() => bits.GetHashCode();

    public override string ToString() => ToString(null, null);
    public string ToString(string format) => ToString(format, null);
    public string ToString(IFormatProvider provider) => ToString(null, provider);
    public string ToString(string format, IFormatProvider provider) => ((BigInteger)this).Format(format, provider, width: 128);
    public bool TryFormat(
        Span<char> destination, out int charsWritten, ReadOnlySpan<char> format = default, IFormatProvider provider = null) =>
        Chars.TryCopy(((BigInteger)this).Format(format, provider, width: 128), destination, out charsWritten);

    public static Int128 Parse(string s) => Parse(s, NumberStyles.Integer, null);
    public static Int128 Parse(string s, NumberStyles style) => Parse(s, style, null);
    public static Int128 Parse(string s, IFormatProvider provider) => Parse(s, NumberStyles.Integer, provider);
    public static Int128 Parse(string s, NumberStyles style, IFormatProvider provider) => Parse(Chars.Of(s), style, provider);
    public static Int128 Parse(ReadOnlySpan<char> s, IFormatProvider provider) => Parse(s, NumberStyles.Integer, provider);
    public static bool TryParse(string s, out Int128 result) => TryParse(s, NumberStyles.Integer, null, out result);
    public static bool TryParse(ReadOnlySpan<char> s, out Int128 result) => TryParse(s, NumberStyles.Integer, null, out result);
    public static bool TryParse(string s, IFormatProvider provider, out Int128 result) => TryParse(s.AsSpan(), provider, out result);
    public static bool TryParse(ReadOnlySpan<char> s, IFormatProvider provider, out Int128 result) =>
        TryParse(s, NumberStyles.Integer, provider, out result);
    public static bool TryParse(string s, NumberStyles style, IFormatProvider provider, out Int128 result) =>
        TryParse(s.AsSpan(), style, provider, out result);
    public static Int128 Parse(ReadOnlySpan<char> s, NumberStyles style = NumberStyles.Integer, IFormatProvider provider = null) =>
        (UInt128.Read(s, style, provider, out Int128 result) ?? throw TooLarge()) ? result : throw NumberScanner.NotANumber(s);
    public static bool TryParse(ReadOnlySpan<char> s, NumberStyles style, IFormatProvider provider, out Int128 result) =>
        UInt128.Read(s, style, provider, out result) == true;
    public static Int128 Parse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider) => Parse(Utf8Text.Read(utf8Text), provider);
    public static Int128 Parse(ReadOnlySpan<byte> utf8Text, NumberStyles style, IFormatProvider provider) =>
        Parse(Utf8Text.Read(utf8Text), style, provider);
    public static bool TryParse(ReadOnlySpan<byte> utf8Text, out Int128 result) => TryParse(Utf8Text.Read(utf8Text), out result);
    public static bool TryParse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider, out Int128 result) =>
        TryParse(Utf8Text.Read(utf8Text), provider, out result);
    public static bool TryParse(ReadOnlySpan<byte> utf8Text, NumberStyles style, IFormatProvider provider, out Int128 result) =>
        TryParse(Utf8Text.Read(utf8Text), style, provider, out result);
    public bool TryFormat(Span<byte> utf8Destination, out int bytesWritten, ReadOnlySpan<char> format, IFormatProvider provider) =>
        Utf8Text.TryFormat(this, utf8Destination, out bytesWritten, format, provider);

    internal static OverflowException TooLarge() => new("Value was either too large or too small for an Int128.");

    private static Int128 WithSign(UInt128 size, bool negative) =>
        size <= (negative ? MinValue : MaxValue).bits ? new(negative ? -size : size) : throw new OverflowException();

    /// <summary>The value is in range.</summary>
    private static Int128 Truncate(double value) => new(value < 0 ? -UInt128.Truncate(-value) : UInt128.Truncate(value));
}
