using System.Numerics;

namespace System;

public readonly partial struct Decimal
{
    internal static ReadOnlySpan<double> RealPowersOfTen =>
    [
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14,
        1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22, 1e23, 1e24, 1e25, 1e26, 1e27, 1e28,
    ];

    public static implicit operator decimal(sbyte value) => new(value);
    public static implicit operator decimal(byte value) => new(value);
    public static implicit operator decimal(short value) => new(value);
    public static implicit operator decimal(ushort value) => new(value);
    public static implicit operator decimal(char value) => new(value);
    public static implicit operator decimal(int value) => new(value);
    public static implicit operator decimal(uint value) => new(value);
    public static implicit operator decimal(long value) => new(value);
    public static implicit operator decimal(ulong value) => new(value);
    public static explicit operator decimal(float value) => new(value);
    public static explicit operator decimal(double value) => new(value);
    public static explicit operator sbyte(decimal value) => value.ToInteger<sbyte>();
    public static explicit operator byte(decimal value) => value.ToInteger<byte>();
    public static explicit operator short(decimal value) => value.ToInteger<short>();
    public static explicit operator ushort(decimal value) => value.ToInteger<ushort>();
    public static explicit operator char(decimal value) => value.ToInteger<char>();
    public static explicit operator int(decimal value) => value.ToInteger<int>();
    public static explicit operator uint(decimal value) => value.ToInteger<uint>();
    public static explicit operator long(decimal value) => value.ToInteger<long>();
    public static explicit operator ulong(decimal value) => value.ToInteger<ulong>();
    public static explicit operator float(decimal value) => (float)ToDouble(value);
    public static explicit operator double(decimal value) => ToDouble(value);

    public static sbyte ToSByte(decimal value) => (sbyte)value;
    public static byte ToByte(decimal value) => (byte)value;
    public static short ToInt16(decimal value) => (short)value;
    public static ushort ToUInt16(decimal value) => (ushort)value;
    public static int ToInt32(decimal d) => (int)d;
    public static uint ToUInt32(decimal d) => (uint)d;
    public static long ToInt64(decimal d) => (long)d;
    public static ulong ToUInt64(decimal d) => (ulong)d;
    public static float ToSingle(decimal d) => (float)d;

    public static double ToDouble(decimal d)
    {
        double size = (d.low + d.high * 18446744073709551616.0) / RealPowersOfTen[d.Scale];
        return d.Negative ? -size : size;
    }

    public static decimal CreateChecked<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        INumberBase<decimal>.Create(value, Narrowing.Checked);
    public static decimal CreateSaturating<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        INumberBase<decimal>.Create(value, Narrowing.Saturating);
    public static decimal CreateTruncating<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        INumberBase<decimal>.Create(value, Narrowing.Truncating);
    public static TInteger ConvertToInteger<TInteger>(decimal value) where TInteger : IBinaryInteger<TInteger> =>
        TInteger.CreateSaturating(value);
    public static TInteger ConvertToIntegerNative<TInteger>(decimal value) where TInteger : IBinaryInteger<TInteger> =>
        TInteger.CreateSaturating(value);

    // An OLE Automation currency counts ten-thousandths.
    public static decimal FromOACurrency(long cy) => cy == 0 ? new(false, 4, 0, 0) : (cy * 0.0001m).Trimmed(0);
    public static long ToOACurrency(decimal value) => (long)(Round(value, 4) * 10_000);

    public TypeCode GetTypeCode() => TypeCode.Decimal;
    bool IConvertible.ToBoolean(IFormatProvider provider) => !IsNought;
    char IConvertible.ToChar(IFormatProvider provider) => Convert.ToChar(this);
    sbyte IConvertible.ToSByte(IFormatProvider provider) => Convert.ToSByte(this);
    byte IConvertible.ToByte(IFormatProvider provider) => Convert.ToByte(this);
    short IConvertible.ToInt16(IFormatProvider provider) => Convert.ToInt16(this);
    ushort IConvertible.ToUInt16(IFormatProvider provider) => Convert.ToUInt16(this);
    int IConvertible.ToInt32(IFormatProvider provider) => Convert.ToInt32(this);
    uint IConvertible.ToUInt32(IFormatProvider provider) => Convert.ToUInt32(this);
    long IConvertible.ToInt64(IFormatProvider provider) => Convert.ToInt64(this);
    ulong IConvertible.ToUInt64(IFormatProvider provider) => Convert.ToUInt64(this);
    float IConvertible.ToSingle(IFormatProvider provider) => (float)this;
    double IConvertible.ToDouble(IFormatProvider provider) => (double)this;
    decimal IConvertible.ToDecimal(IFormatProvider provider) => this;
    DateTime IConvertible.ToDateTime(IFormatProvider provider) => Convert.ToDateTime(this);
    object IConvertible.ToType(Type conversionType, IFormatProvider provider) =>
        IConvertiblePrimitive.ChangeType(this, conversionType, provider);

    /// <summary>The size of the integer part.</summary>
    internal UInt128 WholeSize => Scale == 0 ? new UInt128(high, low) : Truncate(this).WholeSize;

    internal static decimal FromWhole(UInt128 size, bool negative) =>
        size.Upper <= uint.MaxValue ? new(negative, 0, (uint)size.Upper, size.Lower) : throw TooLarge();

    private T ToInteger<T>() where T : struct, IPrimitiveInteger<T>
    {
        decimal whole = Scale == 0 ? this : Truncate(this);
        if (whole.high != 0 || whole.low > (Negative ? (ulong)-Whole<T>.Least : Whole<T>.Greatest)) throw Primitives.DoesNotFit<T>();
        return T.Narrow(Negative ? -(long)whole.low : (long)whole.low);
    }

    /// <summary>Keeps this many significant digits, found by scaling in floating point, and drops all zeros after the first digit.</summary>
    private static decimal FromReal(double value, int digits)
    {
        const double DigitsPerBit = 0.301025390625;
        double size = Math.Abs(value);
        if (!(size < 79228162514264337593543950336.0)) throw TooLarge();
        if (size < 1e-29) return Zero;

        int scale = Math.Min(digits - 1 - (int)Math.Floor((Math.ILogB(size) + 1) * DigitsPerBit), MostScale);
        if (scale == -1 && size < RealPowersOfTen[digits]) scale = 0;
        size = scale >= 0 ? size * RealPowersOfTen[scale] : size / RealPowersOfTen[-scale];
        if (size < RealPowersOfTen[digits - 1] && scale < MostScale) (size, scale) = (size * 10, scale + 1);
        ulong coefficient = (ulong)Math.Round(size);
        if (coefficient == 0) return Zero;
        var result = new decimal(value < 0, Math.Max(scale, 0), 0, coefficient);
        return scale >= 0 ? result.Trimmed(Math.Max(scale - (digits - 1), 0))
            : Fit(result.At(-scale), value < 0, 0);
    }
}
