using System.Globalization;
using System.Numerics;

namespace System;

/// <summary>A 16-bit floating-point number. Every operation is done on a wider type and rounded back.</summary>
public readonly struct Half : IPrimitiveFloat<Half>
{
    private const int SignBit = 0x8000, InfinityBits = 0x7C00, FractionBits = 10, LeastExponent = -14;
    private const NumberStyles UsualStyle = NumberStyles.Float | NumberStyles.AllowThousands;

    /// <summary>How many digits a custom format starts from.</summary>
    private const int UsualDigits = 5;

    private readonly ushort bits;

    private Half(int bits) => this.bits = (ushort)bits;

    public static Half Zero => default;
    public static Half NegativeZero => new(SignBit);
    public static Half One => (Half)1.0;
    public static Half NegativeOne => -One;
    public static Half MultiplicativeIdentity => One;
    public static Half Epsilon => new(1);
    public static Half MaxValue => new(InfinityBits - 1);
    public static Half MinValue => -MaxValue;
    public static Half PositiveInfinity => new(InfinityBits);
    public static Half NegativeInfinity => -PositiveInfinity;
    public static Half NaN => new(0xFE00);
    public static Half E => (Half)double.E;
    public static Half Pi => (Half)double.Pi;
    public static Half Tau => (Half)double.Tau;

    private int SizeBits => bits & ~SignBit;

    static double IPrimitiveFloat<Half>.Widen(Half value) => (double)value;
    static Half IPrimitiveFloat<Half>.Narrow(double value) => (Half)value;
    static long IPrimitiveFloat<Half>.ToBits(Half value) => value.bits;
    static Half IPrimitiveFloat<Half>.FromBits(long bits) => new((int)bits);
    static bool INumberBase<Half>.TryConvertFromChecked<TOther>(TOther value, out Half result) =>
        WideNumbers.TryConvert(value, Narrowing.Checked, out result);
    static bool INumberBase<Half>.TryConvertFromSaturating<TOther>(TOther value, out Half result) =>
        WideNumbers.TryConvert(value, Narrowing.Saturating, out result);
    static bool INumberBase<Half>.TryConvertFromTruncating<TOther>(TOther value, out Half result) =>
        WideNumbers.TryConvert(value, Narrowing.Truncating, out result);
    static bool INumberBase<Half>.TryConvertToChecked<TOther>(Half value, out TOther result) =>
        WideNumbers.TryConvert(value, Narrowing.Checked, out result);
    static bool INumberBase<Half>.TryConvertToSaturating<TOther>(Half value, out TOther result) =>
        WideNumbers.TryConvert(value, Narrowing.Saturating, out result);
    static bool INumberBase<Half>.TryConvertToTruncating<TOther>(Half value, out TOther result) =>
        WideNumbers.TryConvert(value, Narrowing.Truncating, out result);

    public static explicit operator Half(double value)
    {
        int sign = double.IsNegative(value) ? SignBit : 0;
        double size = Math.Abs(value);
        if (!(size < 65536)) return new(sign | (double.IsNaN(value) ? NaN.SizeBits : InfinityBits));

        // The significand's leading one, and any carry from rounding it, add to the exponent field.
        int exponent = Math.Max(Math.ILogB(size), LeastExponent);
        return new(sign | ((exponent - LeastExponent) << FractionBits) + (int)Math.Round(Math.ScaleB(size, FractionBits - exponent)));
    }

    public static explicit operator double(Half value)
    {
        int steps = Math.Max((value.SizeBits >> FractionBits) - 1, 0);
        double size = IsFinite(value) ? Math.ScaleB(value.SizeBits - (steps << FractionBits), steps + LeastExponent - FractionBits)
            : IsNaN(value) ? double.NaN : double.PositiveInfinity;
        return Math.CopySign(size, IsNegative(value) ? -1 : 1);
    }

    public static implicit operator Half(sbyte value) => (Half)(double)value;
    public static implicit operator Half(byte value) => (Half)(double)value;
    public static explicit operator Half(short value) => (Half)(double)value;
    public static explicit operator Half(ushort value) => (Half)(double)value;
    public static explicit operator Half(char value) => (Half)(double)value;
    public static explicit operator Half(int value) => (Half)(double)value;
    public static explicit operator Half(uint value) => (Half)(double)value;
    public static explicit operator Half(long value) => (Half)(double)value;
    public static explicit operator Half(ulong value) => (Half)(double)value;
    public static explicit operator Half(nint value) => (Half)(double)value;
    public static explicit operator Half(nuint value) => (Half)(double)value;
    public static explicit operator Half(float value) => (Half)(double)value;
    public static explicit operator Half(decimal value) => (Half)(double)value;
    public static explicit operator sbyte(Half value) => (sbyte)(double)value;
    public static explicit operator byte(Half value) => (byte)(double)value;
    public static explicit operator short(Half value) => (short)(double)value;
    public static explicit operator ushort(Half value) => (ushort)(double)value;
    public static explicit operator char(Half value) => (char)(double)value;
    public static explicit operator int(Half value) => (int)(double)value;
    public static explicit operator uint(Half value) => (uint)(double)value;
    public static explicit operator long(Half value) => (long)(double)value;
    public static explicit operator ulong(Half value) => (ulong)(double)value;
    public static explicit operator nint(Half value) => (nint)(double)value;
    public static explicit operator nuint(Half value) => (nuint)(double)value;
    public static explicit operator Int128(Half value) => (Int128)(double)value;
    public static explicit operator UInt128(Half value) => (UInt128)(double)value;
    public static explicit operator float(Half value) => (float)(double)value;
    public static explicit operator checked sbyte(Half value) => checked((sbyte)(double)value);
    public static explicit operator checked byte(Half value) => checked((byte)(double)value);
    public static explicit operator checked short(Half value) => checked((short)(double)value);
    public static explicit operator checked ushort(Half value) => checked((ushort)(double)value);
    public static explicit operator checked char(Half value) => checked((char)(double)value);
    public static explicit operator checked int(Half value) => checked((int)(double)value);
    public static explicit operator checked uint(Half value) => checked((uint)(double)value);
    public static explicit operator checked long(Half value) => checked((long)(double)value);
    public static explicit operator checked ulong(Half value) => checked((ulong)(double)value);
    public static explicit operator checked nint(Half value) => checked((nint)(double)value);
    public static explicit operator checked nuint(Half value) => checked((nuint)(double)value);
    public static explicit operator checked Int128(Half value) => checked((Int128)(double)value);
    public static explicit operator checked UInt128(Half value) => checked((UInt128)(double)value);
    public static explicit operator decimal(Half value) => (decimal)(float)value;

    public static Half CreateChecked<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        INumberBase<Half>.Create(value, Narrowing.Checked);
    public static Half CreateSaturating<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        INumberBase<Half>.Create(value, Narrowing.Saturating);
    public static Half CreateTruncating<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        INumberBase<Half>.Create(value, Narrowing.Truncating);
    public static TInteger ConvertToInteger<TInteger>(Half value) where TInteger : IBinaryInteger<TInteger> =>
        TInteger.CreateSaturating(value);
    public static TInteger ConvertToIntegerNative<TInteger>(Half value) where TInteger : IBinaryInteger<TInteger> =>
        TInteger.CreateSaturating(value);

    public static Half operator +(Half value) => value;
    public static Half operator -(Half value) => new(value.bits ^ SignBit);
    public static Half operator ++(Half value) => value + One;
    public static Half operator --(Half value) => value - One;
    public static Half operator +(Half left, Half right) => (Half)((double)left + (double)right);
    public static Half operator -(Half left, Half right) => (Half)((double)left - (double)right);
    public static Half operator *(Half left, Half right) => (Half)((double)left * (double)right);
    public static Half operator /(Half left, Half right) => (Half)((double)left / (double)right);
    public static Half operator %(Half left, Half right) => (Half)((double)left % (double)right);
    public static bool operator ==(Half left, Half right) => (double)left == (double)right;
    public static bool operator !=(Half left, Half right) => (double)left != (double)right;
    public static bool operator <(Half left, Half right) => (double)left < (double)right;
    public static bool operator <=(Half left, Half right) => (double)left <= (double)right;
    public static bool operator >(Half left, Half right) => (double)left > (double)right;
    public static bool operator >=(Half left, Half right) => (double)left >= (double)right;

    public static bool IsNaN(Half value) => value.SizeBits > InfinityBits;
    public static bool IsFinite(Half value) => value.SizeBits < InfinityBits;
    public static bool IsNegative(Half value) => value.bits >= SignBit;
    public static bool IsNormal(Half value) => value.SizeBits is >= 1 << FractionBits and < InfinityBits;
    public static bool IsSubnormal(Half value) => value.SizeBits is > 0 and < 1 << FractionBits;
    public static bool IsInfinity(Half value) => double.IsInfinity((double)value);
    public static bool IsPositiveInfinity(Half value) => double.IsPositiveInfinity((double)value);
    public static bool IsNegativeInfinity(Half value) => double.IsNegativeInfinity((double)value);
    public static bool IsPositive(Half value) => double.IsPositive((double)value);
    public static bool IsRealNumber(Half value) => double.IsRealNumber((double)value);
    public static bool IsInteger(Half value) => double.IsInteger((double)value);
    public static bool IsEvenInteger(Half value) => double.IsEvenInteger((double)value);
    public static bool IsOddInteger(Half value) => double.IsOddInteger((double)value);
    public static bool IsPow2(Half value) => double.IsPow2((double)value);

    public static Half Abs(Half x) => (Half)float.Abs((float)x);
    public static Half Sqrt(Half x) => (Half)float.Sqrt((float)x);
    public static Half Cbrt(Half x) => (Half)float.Cbrt((float)x);
    public static Half Floor(Half x) => (Half)float.Floor((float)x);
    public static Half Ceiling(Half x) => (Half)float.Ceiling((float)x);
    public static Half Truncate(Half x) => (Half)float.Truncate((float)x);
    public static Half Round(Half x) => (Half)float.Round((float)x);
    public static Half Sin(Half x) => (Half)float.Sin((float)x);
    public static Half Cos(Half x) => (Half)float.Cos((float)x);
    public static Half Tan(Half x) => (Half)float.Tan((float)x);
    public static Half Asin(Half x) => (Half)float.Asin((float)x);
    public static Half Acos(Half x) => (Half)float.Acos((float)x);
    public static Half Atan(Half x) => (Half)float.Atan((float)x);
    public static Half Sinh(Half x) => (Half)float.Sinh((float)x);
    public static Half Cosh(Half x) => (Half)float.Cosh((float)x);
    public static Half Tanh(Half x) => (Half)float.Tanh((float)x);
    public static Half Asinh(Half x) => (Half)float.Asinh((float)x);
    public static Half Acosh(Half x) => (Half)float.Acosh((float)x);
    public static Half Atanh(Half x) => (Half)float.Atanh((float)x);
    public static Half SinPi(Half x) => (Half)float.SinPi((float)x);
    public static Half CosPi(Half x) => (Half)float.CosPi((float)x);
    public static Half TanPi(Half x) => (Half)float.TanPi((float)x);
    public static Half AsinPi(Half x) => (Half)float.AsinPi((float)x);
    public static Half AcosPi(Half x) => (Half)float.AcosPi((float)x);
    public static Half AtanPi(Half x) => (Half)float.AtanPi((float)x);
    public static Half Exp(Half x) => (Half)float.Exp((float)x);
    public static Half Exp2(Half x) => (Half)float.Exp2((float)x);
    public static Half Exp10(Half x) => (Half)float.Exp10((float)x);
    public static Half Log(Half x) => (Half)float.Log((float)x);
    public static Half Log2(Half x) => (Half)float.Log2((float)x);
    public static Half Log10(Half x) => (Half)float.Log10((float)x);
    public static Half ExpM1(Half x) => (Half)float.ExpM1((float)x);
    public static Half Exp2M1(Half x) => (Half)float.Exp2M1((float)x);
    public static Half Exp10M1(Half x) => (Half)float.Exp10M1((float)x);
    public static Half LogP1(Half x) => (Half)float.LogP1((float)x);
    public static Half Log2P1(Half x) => (Half)float.Log2P1((float)x);
    public static Half Log10P1(Half x) => (Half)float.Log10P1((float)x);
    public static Half ReciprocalEstimate(Half x) => (Half)float.ReciprocalEstimate((float)x);
    public static Half ReciprocalSqrtEstimate(Half x) => (Half)float.ReciprocalSqrtEstimate((float)x);
    public static Half DegreesToRadians(Half x) => (Half)float.DegreesToRadians((float)x);
    public static Half RadiansToDegrees(Half x) => (Half)float.RadiansToDegrees((float)x);
    public static Half MinNative(Half x, Half y) => x < y ? x : y;
    public static Half MaxNative(Half x, Half y) => x > y ? x : y;
    public static Half ClampNative(Half value, Half min, Half max) => (Half)float.ClampNative((float)value, (float)min, (float)max);
    public static Half MultiplyAddEstimate(Half left, Half right, Half addend) => FusedMultiplyAdd(left, right, addend);
    public static Half Min(Half x, Half y) => (Half)float.Min((float)x, (float)y);
    public static Half Max(Half x, Half y) => (Half)float.Max((float)x, (float)y);
    public static Half MinNumber(Half x, Half y) => (Half)float.MinNumber((float)x, (float)y);
    public static Half MaxNumber(Half x, Half y) => (Half)float.MaxNumber((float)x, (float)y);
    public static Half MinMagnitude(Half x, Half y) => (Half)float.MinMagnitude((float)x, (float)y);
    public static Half MaxMagnitude(Half x, Half y) => (Half)float.MaxMagnitude((float)x, (float)y);
    public static Half MinMagnitudeNumber(Half x, Half y) => (Half)float.MinMagnitudeNumber((float)x, (float)y);
    public static Half MaxMagnitudeNumber(Half x, Half y) => (Half)float.MaxMagnitudeNumber((float)x, (float)y);
    public static Half CopySign(Half x, Half y) => (Half)float.CopySign((float)x, (float)y);
    public static Half Pow(Half x, Half y) => (Half)float.Pow((float)x, (float)y);
    public static Half Log(Half x, Half y) => (Half)float.Log((float)x, (float)y);
    public static Half Atan2(Half x, Half y) => (Half)float.Atan2((float)x, (float)y);
    public static Half Atan2Pi(Half x, Half y) => (Half)float.Atan2Pi((float)x, (float)y);
    public static Half Hypot(Half x, Half y) => (Half)float.Hypot((float)x, (float)y);
    public static Half Ieee754Remainder(Half x, Half y) => (Half)float.Ieee754Remainder((float)x, (float)y);
    public static Half Round(Half x, int n) => (Half)float.Round((float)x, n);
    public static Half RootN(Half x, int n) => (Half)float.RootN((float)x, n);
    public static Half ScaleB(Half x, int n) => (Half)float.ScaleB((float)x, n);
    public static Half Clamp(Half x, Half y, Half z) => (Half)float.Clamp((float)x, (float)y, (float)z);
    public static Half FusedMultiplyAdd(Half x, Half y, Half z) => (Half)float.FusedMultiplyAdd((float)x, (float)y, (float)z);
    public static Half Lerp(Half x, Half y, Half z) => (Half)float.Lerp((float)x, (float)y, (float)z);
    public static Half Round(Half x, MidpointRounding mode) => (Half)float.Round((float)x, mode);
    public static Half Round(Half x, int digits, MidpointRounding mode) => (Half)float.Round((float)x, digits, mode);
    public static (Half Sin, Half Cos) SinCos(Half x) => (Sin(x), Cos(x));
    public static (Half SinPi, Half CosPi) SinCosPi(Half x) => (SinPi(x), CosPi(x));
    public static int ILogB(Half x) => Math.ILogB((double)x);
    public static int Sign(Half value) => Math.Sign((double)value);
    public static Half BitDecrement(Half x) => -BitIncrement(-x);
    public static Half BitIncrement(Half x) => x < PositiveInfinity ? (x == Zero ? Epsilon : new(x.bits + (IsNegative(x) ? -1 : 1))) : x;

    public int CompareTo(Half other) => ((double)this).CompareTo((double)other);
    public bool Equals(Half other) => ((double)this).Equals((double)other);
    public override bool Equals(object obj) => obj is Half other && Equals(other);
    public int CompareTo(object obj) => obj is Half other ? CompareTo(other) : Primitives.CompareToForeign(obj, "Half");
    public override int GetHashCode() => SizeBits == 0 ? 0 : IsNaN(this) ? InfinityBits : bits;

    public override string ToString() => ToString(null, null);
    public string ToString(string format) => ToString(format, null);
    public string ToString(IFormatProvider provider) => ToString(null, provider);
    public string ToString(string format, IFormatProvider provider) => Format(format, provider);
    public bool TryFormat(
        Span<char> destination, out int charsWritten, ReadOnlySpan<char> format = default, IFormatProvider provider = null) =>
        Chars.TryCopy(Format(format, provider), destination, out charsWritten);

    public static Half Parse(string s) => Parse(s, UsualStyle, null);
    public static Half Parse(string s, NumberStyles style) => Parse(s, style, null);
    public static Half Parse(string s, IFormatProvider provider) => Parse(s, UsualStyle, provider);
    public static Half Parse(string s, NumberStyles style, IFormatProvider provider) => Parse(Chars.Of(s), style, provider);
    public static Half Parse(ReadOnlySpan<char> s, IFormatProvider provider) => Parse(s, UsualStyle, provider);
    public static bool TryParse(string s, out Half result) => TryParse(s, UsualStyle, null, out result);
    public static bool TryParse(ReadOnlySpan<char> s, out Half result) => TryParse(s, UsualStyle, null, out result);
    public static bool TryParse(string s, IFormatProvider provider, out Half result) => TryParse(s.AsSpan(), provider, out result);
    public static bool TryParse(ReadOnlySpan<char> s, IFormatProvider provider, out Half result) =>
        TryParse(s, UsualStyle, provider, out result);
    public static bool TryParse(string s, NumberStyles style, IFormatProvider provider, out Half result) =>
        TryParse(s.AsSpan(), style, provider, out result);
    public static Half Parse(ReadOnlySpan<char> s, NumberStyles style = UsualStyle, IFormatProvider provider = null) =>
        FloatText.Parse<Half>(s, style, provider);
    public static bool TryParse(ReadOnlySpan<char> s, NumberStyles style, IFormatProvider provider, out Half result) =>
        FloatText.TryParse(s, style, provider, out result);
    public static Half Parse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider) => Parse(Utf8Text.Read(utf8Text), provider);
    public static Half Parse(ReadOnlySpan<byte> utf8Text, NumberStyles style, IFormatProvider provider) =>
        Parse(Utf8Text.Read(utf8Text), NumberScanner.WithoutRadix(style), provider);
    public static bool TryParse(ReadOnlySpan<byte> utf8Text, out Half result) => TryParse(Utf8Text.Read(utf8Text), out result);
    public static bool TryParse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider, out Half result) =>
        TryParse(Utf8Text.Read(utf8Text), provider, out result);
    public static bool TryParse(ReadOnlySpan<byte> utf8Text, NumberStyles style, IFormatProvider provider, out Half result) =>
        TryParse(Utf8Text.Read(utf8Text), NumberScanner.WithoutRadix(style), provider, out result);
    public bool TryFormat(Span<byte> utf8Destination, out int bytesWritten, ReadOnlySpan<char> format, IFormatProvider provider) =>
        Utf8Text.TryFormat(this, utf8Destination, out bytesWritten, format, provider);

    private string Format(ReadOnlySpan<char> format, IFormatProvider provider)
    {
        if (!IsFinite(this)) return FloatText.Format((double)this, format, provider);
        char letter = Chars.AsciiUpper(NumberFormatter.Classify(format, out int precision));
        if (letter == 'R' || (letter == 'G' && precision <= 0)) return FloatText.Format(Shortest(), format, provider);
        return FloatText.Format(letter == '\0' ? Rounded(UsualDigits) : (double)this, format, provider);
    }

    /// <summary>The number with the fewest digits that converts to this.</summary>
    private double Shortest()
    {
        for (int digits = 1; ; digits++)
        {
            // Below a power of two the gap is narrower, so a tie that rounds down may miss where the other way would not.
            double nearest = Rounded(digits), opposite = 2 * (double)this - nearest;
            if ((Half)nearest == this) return nearest;
            if ((Half)opposite == this && Math.Abs(RoundTo(opposite, digits) / opposite - 1) < 1e-12) return RoundTo(opposite, digits);
        }
    }

    private double Rounded(int digits) => RoundTo((double)this, digits);

    private static double RoundTo(double value, int digits) =>
        double.Parse(value.ToString($"E{digits - 1}", CultureInfo.InvariantCulture), CultureInfo.InvariantCulture);
}
