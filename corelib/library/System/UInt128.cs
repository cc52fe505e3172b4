using System.Globalization;
using System.Numerics;

namespace System;

public readonly struct UInt128(ulong upper, ulong lower) : IWideInteger<UInt128>, IUnsignedNumber<UInt128>, IMinMaxValue<UInt128>
{
    /// <summary>2^128.</summary>
    internal const double Limit = 340282366920938463463374607431768211456.0;

    internal readonly ulong Lower = lower, Upper = upper;

    public static UInt128 Zero => default;
    public static UInt128 One => new(0, 1);
    public static UInt128 MinValue => default;
    public static UInt128 MaxValue => new(ulong.MaxValue, ulong.MaxValue);

    public static implicit operator UInt128(byte value) => new(0, value);
    public static implicit operator UInt128(ushort value) => new(0, value);
    public static implicit operator UInt128(char value) => new(0, value);
    public static implicit operator UInt128(uint value) => new(0, value);
    public static implicit operator UInt128(ulong value) => new(0, value);
    public static implicit operator UInt128(nuint value) => new(0, value);
    public static explicit operator UInt128(sbyte value) => new((ulong)((long)value >> 63), (ulong)value);
    public static explicit operator UInt128(short value) => new((ulong)((long)value >> 63), (ulong)value);
    public static explicit operator UInt128(int value) => new((ulong)((long)value >> 63), (ulong)value);
    public static explicit operator UInt128(long value) => new((ulong)((long)value >> 63), (ulong)value);
    public static explicit operator UInt128(nint value) => new((ulong)((long)value >> 63), (ulong)value);
    public static explicit operator checked UInt128(sbyte value) => checked((ulong)value);
    public static explicit operator checked UInt128(short value) => checked((ulong)value);
    public static explicit operator checked UInt128(int value) => checked((ulong)value);
    public static explicit operator checked UInt128(long value) => checked((ulong)value);
    public static explicit operator checked UInt128(nint value) => checked((ulong)value);
    public static explicit operator UInt128(float value) => (UInt128)(double)value;
    public static explicit operator UInt128(double value) => value is >= 0 and < Limit ? Truncate(value) : CreateSaturating(value);
    public static explicit operator checked UInt128(float value) => checked((UInt128)(double)value);
    public static explicit operator checked UInt128(double value) => value is >= 0 and < Limit ? Truncate(value) : CreateChecked(value);
    public static explicit operator UInt128(decimal value) => value > -1 ? value.WholeSize : throw TooLarge();
    public static explicit operator sbyte(UInt128 value) => (sbyte)value.Lower;
    public static explicit operator byte(UInt128 value) => (byte)value.Lower;
    public static explicit operator short(UInt128 value) => (short)value.Lower;
    public static explicit operator ushort(UInt128 value) => (ushort)value.Lower;
    public static explicit operator char(UInt128 value) => (char)value.Lower;
    public static explicit operator int(UInt128 value) => (int)value.Lower;
    public static explicit operator uint(UInt128 value) => (uint)value.Lower;
    public static explicit operator long(UInt128 value) => (long)value.Lower;
    public static explicit operator ulong(UInt128 value) => (ulong)value.Lower;
    public static explicit operator nint(UInt128 value) => (nint)value.Lower;
    public static explicit operator nuint(UInt128 value) => (nuint)value.Lower;
    public static explicit operator checked sbyte(UInt128 value) => checked((sbyte)value.OnlyLower);
    public static explicit operator checked byte(UInt128 value) => checked((byte)value.OnlyLower);
    public static explicit operator checked short(UInt128 value) => checked((short)value.OnlyLower);
    public static explicit operator checked ushort(UInt128 value) => checked((ushort)value.OnlyLower);
    public static explicit operator checked char(UInt128 value) => checked((char)value.OnlyLower);
    public static explicit operator checked int(UInt128 value) => checked((int)value.OnlyLower);
    public static explicit operator checked uint(UInt128 value) => checked((uint)value.OnlyLower);
    public static explicit operator checked long(UInt128 value) => checked((long)value.OnlyLower);
    public static explicit operator checked ulong(UInt128 value) => checked((ulong)value.OnlyLower);
    public static explicit operator checked nint(UInt128 value) => checked((nint)value.OnlyLower);
    public static explicit operator checked nuint(UInt128 value) => checked((nuint)value.OnlyLower);
    public static explicit operator Int128(UInt128 value) => new(value.Upper, value.Lower);
    public static explicit operator checked Int128(UInt128 value) => new((ulong)checked((long)value.Upper), value.Lower);
    public static explicit operator decimal(UInt128 value) => decimal.FromWhole(value, negative: false);
    public static explicit operator Half(UInt128 value) => (Half)(double)value;
    public static explicit operator float(UInt128 value) => (float)(double)value;

    public static explicit operator double(UInt128 value)
    {
        // The dropped bits matter only in whether any is set, which the last kept bit can record.
        int dropped = 64 - BitOperations.LeadingZeroCount(value.Upper);
        return Math.ScaleB((value >> dropped).Lower | (dropped > 0 && value.Lower << -dropped != 0 ? 1u : 0), dropped);
    }

    public static UInt128 CreateChecked<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        INumberBase<UInt128>.Create(value, Narrowing.Checked);
    public static UInt128 CreateSaturating<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        INumberBase<UInt128>.Create(value, Narrowing.Saturating);
    public static UInt128 CreateTruncating<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        INumberBase<UInt128>.Create(value, Narrowing.Truncating);

    public static UInt128 operator +(UInt128 value) => value;
    public static UInt128 operator -(UInt128 value) => Zero - value;
    public static UInt128 operator checked -(UInt128 value) => checked(Zero - value);
    public static UInt128 operator ++(UInt128 value) => value + One;
    public static UInt128 operator checked ++(UInt128 value) => checked(value + One);
    public static UInt128 operator --(UInt128 value) => value - One;
    public static UInt128 operator checked --(UInt128 value) => checked(value - One);
    public static UInt128 operator +(UInt128 left, UInt128 right) =>
        new(left.Upper + right.Upper + (left.Lower + right.Lower < left.Lower ? 1u : 0), left.Lower + right.Lower);
    public static UInt128 operator checked +(UInt128 left, UInt128 right) => right <= ~left ? left + right : throw new OverflowException();
    public static UInt128 operator -(UInt128 left, UInt128 right) =>
        new(left.Upper - right.Upper - (left.Lower < right.Lower ? 1u : 0), left.Lower - right.Lower);
    public static UInt128 operator checked -(UInt128 left, UInt128 right) => right <= left ? left - right : throw new OverflowException();
    public static UInt128 operator *(UInt128 left, UInt128 right) =>
        Product(left.Lower, right.Lower) + new UInt128(left.Upper * right.Lower + left.Lower * right.Upper, 0);

    public static UInt128 operator checked *(UInt128 left, UInt128 right)
    {
        if (left.Upper != 0 && right.Upper != 0) Fail.Overflow();
        return checked(Product(left.Lower, right.Lower) + new UInt128(left.Upper * right.Lower + left.Lower * right.Upper, 0));
    }

    public static UInt128 operator /(UInt128 left, UInt128 right) =>
        (left.Upper | right.Upper) == 0 ? left.Lower / right.Lower : DivideLarge(left, right);
    public static UInt128 operator checked /(UInt128 left, UInt128 right) => left / right;
    public static UInt128 operator %(UInt128 left, UInt128 right) => left - left / right * right;
    public static UInt128 operator ~(UInt128 value) => new(~value.Upper, ~value.Lower);
    public static UInt128 operator &(UInt128 left, UInt128 right) => new(left.Upper & right.Upper, left.Lower & right.Lower);
    public static UInt128 operator |(UInt128 left, UInt128 right) => new(left.Upper | right.Upper, left.Lower | right.Lower);
    public static UInt128 operator ^(UInt128 left, UInt128 right) => new(left.Upper ^ right.Upper, left.Lower ^ right.Lower);

    public static UInt128 operator <<(UInt128 value, int shiftAmount) => (shiftAmount & 64) != 0
        ? new(value.Lower << shiftAmount, 0)
        : new(value.Upper << shiftAmount | value.Lower >> 1 >> ~shiftAmount, value.Lower << shiftAmount);

    public static UInt128 operator >>(UInt128 value, int shiftAmount) => (shiftAmount & 64) != 0
        ? new(0, value.Upper >> shiftAmount)
        : new(value.Upper >> shiftAmount, value.Lower >> shiftAmount | value.Upper << 1 << ~shiftAmount);

    public static UInt128 operator >>>(UInt128 value, int shiftAmount) => value >> shiftAmount;
    public static bool operator ==(UInt128 left, UInt128 right) =>
        left.Upper == right.Upper ? left.Lower == right.Lower : left.Upper == right.Upper;
    public static bool operator !=(UInt128 left, UInt128 right) =>
        left.Upper == right.Upper ? left.Lower != right.Lower : left.Upper != right.Upper;
    public static bool operator <(UInt128 left, UInt128 right) =>
        left.Upper == right.Upper ? left.Lower < right.Lower : left.Upper < right.Upper;
    public static bool operator <=(UInt128 left, UInt128 right) =>
        left.Upper == right.Upper ? left.Lower <= right.Lower : left.Upper <= right.Upper;
    public static bool operator >(UInt128 left, UInt128 right) =>
        left.Upper == right.Upper ? left.Lower > right.Lower : left.Upper > right.Upper;
    public static bool operator >=(UInt128 left, UInt128 right) =>
        left.Upper == right.Upper ? left.Lower >= right.Lower : left.Upper >= right.Upper;

    public static (UInt128 Quotient, UInt128 Remainder) DivRem(UInt128 left, UInt128 right)
    {
        UInt128 quotient = left / right;
        return (quotient, left - quotient * right);
    }

    public static UInt128 Min(UInt128 x, UInt128 y) => x < y ? x : y;
    public static UInt128 Max(UInt128 x, UInt128 y) => x > y ? x : y;
    public static UInt128 Clamp(UInt128 value, UInt128 min, UInt128 max) =>
        min > max ? throw Math.EmptyRange(min, max) : Min(Max(value, min), max);
    public static int Sign(UInt128 value) => value == Zero ? 0 : 1;
    public static bool IsEvenInteger(UInt128 value) => value.Lower % 2 == 0;
    public static bool IsOddInteger(UInt128 value) => value.Lower % 2 != 0;
    public static bool IsPow2(UInt128 value) => PopCount(value) == One;
    public static UInt128 Log2(UInt128 value) => 127 - LeadingZeroCount(value | One);
    public static UInt128 PopCount(UInt128 value) => ulong.PopCount(value.Upper) + ulong.PopCount(value.Lower);
    public static UInt128 LeadingZeroCount(UInt128 value) =>
        value.Upper == 0 ? 64 + ulong.LeadingZeroCount(value.Lower) : ulong.LeadingZeroCount(value.Upper);
    public static UInt128 TrailingZeroCount(UInt128 value) =>
        value.Lower == 0 ? 64 + ulong.TrailingZeroCount(value.Upper) : ulong.TrailingZeroCount(value.Lower);
    public static UInt128 RotateLeft(UInt128 value, int rotateAmount) => value << rotateAmount | value >> -rotateAmount;
    public static UInt128 RotateRight(UInt128 value, int rotateAmount) => RotateLeft(value, -rotateAmount);
    static bool INumberBase<UInt128>.IsNegative(UInt128 value) => false;
    static bool INumberBase<UInt128>.IsPositive(UInt128 value) => true;
    static UInt128 INumberBase<UInt128>.Abs(UInt128 value) => value;
    static UInt128 INumberBase<UInt128>.MaxMagnitude(UInt128 x, UInt128 y) => Max(x, y);
    static UInt128 INumberBase<UInt128>.MinMagnitude(UInt128 x, UInt128 y) => Min(x, y);

    public int CompareTo(UInt128 value) => this < value ? -1 : this > value ? 1 : 0;
    public bool Equals(UInt128 other) => this == other;
    public override bool Equals(object obj) => obj is UInt128 other && Equals(other);
    public int CompareTo(object obj) => obj is UInt128 other ? CompareTo(other) : Primitives.CompareToForeign(obj, "UInt128");
    public override int GetHashCode() => HashCode.Combine(Lower, Upper);

    public override string ToString() => ToString(null, null);
    public string ToString(string format) => ToString(format, null);
    public string ToString(IFormatProvider provider) => ToString(null, provider);
    public string ToString(string format, IFormatProvider provider) => ((BigInteger)this).Format(format, provider, width: 128);
    public bool TryFormat(
        Span<char> destination, out int charsWritten, ReadOnlySpan<char> format = default, IFormatProvider provider = null) =>
        Chars.TryCopy(((BigInteger)this).Format(format, provider, width: 128), destination, out charsWritten);

    public static UInt128 Parse(string s) => Parse(s, NumberStyles.Integer, null);
    public static UInt128 Parse(string s, NumberStyles style) => Parse(s, style, null);
    public static UInt128 Parse(string s, IFormatProvider provider) => Parse(s, NumberStyles.Integer, provider);
    public static UInt128 Parse(string s, NumberStyles style, IFormatProvider provider) => Parse(Chars.Of(s), style, provider);
    public static UInt128 Parse(ReadOnlySpan<char> s, IFormatProvider provider) => Parse(s, NumberStyles.Integer, provider);
    public static bool TryParse(string s, out UInt128 result) => TryParse(s, NumberStyles.Integer, null, out result);
    public static bool TryParse(ReadOnlySpan<char> s, out UInt128 result) => TryParse(s, NumberStyles.Integer, null, out result);
    public static bool TryParse(string s, IFormatProvider provider, out UInt128 result) => TryParse(s.AsSpan(), provider, out result);
    public static bool TryParse(ReadOnlySpan<char> s, IFormatProvider provider, out UInt128 result) =>
        TryParse(s, NumberStyles.Integer, provider, out result);
    public static bool TryParse(string s, NumberStyles style, IFormatProvider provider, out UInt128 result) =>
        TryParse(s.AsSpan(), style, provider, out result);
    public static UInt128 Parse(ReadOnlySpan<char> s, NumberStyles style = NumberStyles.Integer, IFormatProvider provider = null) =>
        (Read(s, style, provider, out UInt128 result) ?? throw TooLarge()) ? result : throw NumberScanner.NotANumber(s);
    public static bool TryParse(ReadOnlySpan<char> s, NumberStyles style, IFormatProvider provider, out UInt128 result) =>
        Read(s, style, provider, out result) == true;
    public static UInt128 Parse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider) => Parse(Utf8Text.Read(utf8Text), provider);
    public static UInt128 Parse(ReadOnlySpan<byte> utf8Text, NumberStyles style, IFormatProvider provider) =>
        Parse(Utf8Text.Read(utf8Text), style, provider);
    public static bool TryParse(ReadOnlySpan<byte> utf8Text, out UInt128 result) => TryParse(Utf8Text.Read(utf8Text), out result);
    public static bool TryParse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider, out UInt128 result) =>
        TryParse(Utf8Text.Read(utf8Text), provider, out result);
    public static bool TryParse(ReadOnlySpan<byte> utf8Text, NumberStyles style, IFormatProvider provider, out UInt128 result) =>
        TryParse(Utf8Text.Read(utf8Text), style, provider, out result);
    public bool TryFormat(Span<byte> utf8Destination, out int bytesWritten, ReadOnlySpan<char> format, IFormatProvider provider) =>
        Utf8Text.TryFormat(this, utf8Destination, out bytesWritten, format, provider);

    public static UInt128 BigMul(UInt128 left, UInt128 right, out UInt128 lower)
    {
        // Neither sum can overflow, since (2^64 - 1)^2 + 2 (2^64 - 1) is the greatest value.
        UInt128 least = Product(left.Lower, right.Lower), inner = Product(left.Upper, right.Lower) + least.Upper;
        UInt128 outer = Product(left.Lower, right.Upper) + inner.Lower;
        lower = new(outer.Lower, least.Lower);
        return Product(left.Upper, right.Upper) + inner.Upper + outer.Upper;
    }

    private ulong OnlyLower => Upper == 0 ? Lower : throw new OverflowException();

    internal static UInt128 Product(ulong a, ulong b) => new(Intrinsics.MultiplyHigh(a, b), a * b);
    internal static OverflowException TooLarge() => new("Value was either too large or too small for a UInt128.");

    /// <summary>The value is in range.</summary>
    internal static UInt128 Truncate(double value)
    {
        const double LimbLimit = 18446744073709551616.0;
        double upper = Math.Floor(value / LimbLimit);
        return new((ulong)upper, (ulong)(value - upper * LimbLimit));
    }

    /// <summary>Parses either 128-bit type. Returns false if the text is not a number, and null if it is out of range.</summary>
    internal static bool? Read<T>(
        ReadOnlySpan<char> text, NumberStyles style, IFormatProvider provider, out T result) where T : INumberBase<T>
    {
        result = default;
        NumberScanner.Validate(style, isInteger: true);
        if ((style & NumberScanner.RadixStyles) == 0)
        {
            const int MostDigits = 39;
            bool? outcome = BigInteger.TryRead(
                text, style, provider, MostDigits, NumberScanner.IsPlain(style), out BigInteger number, out bool negative);
            if (outcome == true && negative && result is UInt128) return null;
            return outcome != true || WideNumbers.TryFit(number, out result) ? outcome : null;
        }
        if (!BigInteger.TryReadBits(text, style, signed: false, out BigInteger bits)) return false;
        if (bits.GetBitLength() > 128) return null;
        result = T.CreateTruncating(bits);
        return true;
    }

    private static UInt128 DivideLarge(UInt128 left, UInt128 right)
    {
        if (right == Zero) throw new DivideByZeroException();
        if (left < right) return Zero;
        if (right.Upper == 0)
        {
            ulong upper = left.Upper < right.Lower ? 0 : left.Upper / right.Lower;
            return new(upper, new LimbDivisor(right.Lower).Divide(left.Upper - upper * right.Lower, left.Lower).Quotient);
        }

        // The divisor's leading 64 bits give a quotient that is right or one too large. Halving the dividend makes it fit in a limb.
        int shift = BitOperations.LeadingZeroCount(right.Upper);
        UInt128 half = left >> 1;
        ulong guess = new LimbDivisor(Limbs.Window(right.Upper, right.Lower, shift)).DivideShifted(half.Upper, half.Lower).Quotient >> ~shift;
        return left - right * (guess - 1) >= right ? guess : guess - 1;
    }
}
