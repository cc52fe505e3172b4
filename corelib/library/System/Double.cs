using System.Globalization;
using System.Numerics;

namespace System;

[Serializable]
public readonly struct Double : IPrimitiveFloat<double>, IConvertiblePrimitive
{
    public const double MinValue = -1.7976931348623157E+308;
    public const double MaxValue = 1.7976931348623157E+308;
    public const double Epsilon = 4.9406564584124654E-324;
    public const double NegativeInfinity = -1.0 / 0;
    public const double PositiveInfinity = 1.0 / 0;
    public const double NaN = 0.0 / 0;
    public const double NegativeZero = -0.0;
    public const double E = Math.E;
    public const double Pi = Math.PI;
    public const double Tau = Math.Tau;

    private const double SmallestNormal = 2.2250738585072014E-308;
    private const NumberStyles UsualStyle = NumberStyles.Float | NumberStyles.AllowThousands;

    private readonly double value;

    static double IMinMaxValue<double>.MinValue => MinValue;
    static double IMinMaxValue<double>.MaxValue => MaxValue;
    static double IFloatingPointIeee754<double>.Epsilon => Epsilon;
    static double IPrimitiveFloat<double>.Widen(double value) => value;
    static double IPrimitiveFloat<double>.Narrow(double value) => value;
    static long IPrimitiveFloat<double>.ToBits(double value) => BitConverter.DoubleToInt64Bits(value);
    static double IPrimitiveFloat<double>.FromBits(long bits) => BitConverter.Int64BitsToDouble(bits);

    public static bool operator ==(double left, double right) => left == right;
    public static bool operator !=(double left, double right) => left != right;
    public static bool operator <(double left, double right) => left < right;
    public static bool operator >(double left, double right) => left > right;
    public static bool operator <=(double left, double right) => left <= right;
    public static bool operator >=(double left, double right) => left >= right;

    /// <summary>NaN comes before every number.</summary>
    public int CompareTo(double value) =>
        this.value < value ? -1 : this.value > value ? 1 : this.value == value ? 0 : IsNaN(value).CompareTo(IsNaN(this.value));

    public override int GetHashCode() =>
        value == 0 ? 0 : BitConverter.DoubleToInt64Bits(IsNaN(value) ? PositiveInfinity : value).GetHashCode();
    public bool Equals(double obj) => value == obj || (IsNaN(value) && IsNaN(obj));
    public override bool Equals(object obj) => obj is double other && Equals(other);
    public int CompareTo(object value) => value is double other ? CompareTo(other) : Primitives.CompareToForeign(value, "Double");
    public TypeCode GetTypeCode() => TypeCode.Double;

    public override string ToString() => FloatText.Format(value, null, null);
    public string ToString(IFormatProvider provider) => ToString(null, provider);
    public string ToString(string format) => ToString(format, null);
    public string ToString(string format, IFormatProvider provider) => FloatText.Format(value, format, provider);
    public bool TryFormat(
        Span<char> destination, out int charsWritten, ReadOnlySpan<char> format = default, IFormatProvider provider = null) =>
        Chars.TryCopy(FloatText.Format(value, format, provider), destination, out charsWritten);

    public static double Parse(string s) => Parse(s, UsualStyle, null);
    public static double Parse(string s, NumberStyles style) => Parse(s, style, null);
    public static double Parse(string s, IFormatProvider provider) => Parse(s, UsualStyle, provider);
    public static double Parse(string s, NumberStyles style, IFormatProvider provider) => Parse(Chars.Of(s), style, provider);
    public static double Parse(ReadOnlySpan<char> s, IFormatProvider provider) => Parse(s, UsualStyle, provider);
    public static double Parse(ReadOnlySpan<char> s, NumberStyles style = UsualStyle, IFormatProvider provider = null) =>
        FloatText.Parse<double>(s, style, provider);
    public static bool TryParse(string s, out double result) => TryParse(s, UsualStyle, null, out result);
    public static bool TryParse(ReadOnlySpan<char> s, out double result) => TryParse(s, UsualStyle, null, out result);
    public static bool TryParse(string s, IFormatProvider provider, out double result) => TryParse(s.AsSpan(), provider, out result);
    public static bool TryParse(ReadOnlySpan<char> s, IFormatProvider provider, out double result) =>
        TryParse(s, UsualStyle, provider, out result);
    public static bool TryParse(string s, NumberStyles style, IFormatProvider provider, out double result) =>
        TryParse(s.AsSpan(), style, provider, out result);
    public static bool TryParse(ReadOnlySpan<char> s, NumberStyles style, IFormatProvider provider, out double result) =>
        FloatText.TryParse(s, style, provider, out result);
    public static double Parse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider) => Parse(Utf8Text.Read(utf8Text), provider);
    public static double Parse(ReadOnlySpan<byte> utf8Text, NumberStyles style, IFormatProvider provider) =>
        Parse(Utf8Text.Read(utf8Text), NumberScanner.WithoutRadix(style), provider);
    public static bool TryParse(ReadOnlySpan<byte> utf8Text, out double result) => TryParse(Utf8Text.Read(utf8Text), out result);
    public static bool TryParse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider, out double result) =>
        TryParse(Utf8Text.Read(utf8Text), provider, out result);
    public static bool TryParse(ReadOnlySpan<byte> utf8Text, NumberStyles style, IFormatProvider provider, out double result) =>
        TryParse(Utf8Text.Read(utf8Text), NumberScanner.WithoutRadix(style), provider, out result);
    public bool TryFormat(Span<byte> utf8Destination, out int bytesWritten, ReadOnlySpan<char> format, IFormatProvider provider) =>
        Utf8Text.TryFormat(this, utf8Destination, out bytesWritten, format, provider);

    public static double CreateChecked<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        INumberBase<double>.Create(value, Narrowing.Checked);
    public static double CreateSaturating<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        INumberBase<double>.Create(value, Narrowing.Saturating);
    public static double CreateTruncating<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        INumberBase<double>.Create(value, Narrowing.Truncating);
    public static TInteger ConvertToInteger<TInteger>(double value) where TInteger : IBinaryInteger<TInteger> =>
        Primitives.Cast<TInteger>(value);
    public static TInteger ConvertToIntegerNative<TInteger>(double value) where TInteger : IBinaryInteger<TInteger> =>
        Primitives.Cast<TInteger>(value);

    public static bool IsNaN(double value) => !(Math.Abs(value) >= 0);
    public static bool IsFinite(double value) => Math.Abs(value) < PositiveInfinity;
    public static bool IsInfinity(double value) => Math.Abs(value) == PositiveInfinity;
    public static bool IsPositiveInfinity(double value) => value == PositiveInfinity;
    public static bool IsNegativeInfinity(double value) => value == NegativeInfinity;
    public static bool IsNegative(double value) => BitConverter.DoubleToInt64Bits(value) < 0;
    public static bool IsPositive(double value) => !IsNegative(value);
    public static bool IsNormal(double value) => IsFinite(value) && Math.Abs(value) >= SmallestNormal;
    public static bool IsSubnormal(double value) => value != 0 && Math.Abs(value) < SmallestNormal;
    public static bool IsRealNumber(double value) => !IsNaN(value);
    public static bool IsInteger(double value) => IsFinite(value) && value == Truncate(value);
    public static bool IsEvenInteger(double value) => value % 2 == 0;
    public static bool IsOddInteger(double value) => Math.Abs(value % 2) == 1;
    public static bool IsPow2(double value) => value > 0 && IsFinite(value) && value == ScaleB(1, ILogB(value));

    public static double Abs(double x) => Math.Abs(x);
    public static double Sqrt(double x) => Math.Sqrt(x);
    public static double Floor(double x) => Math.Floor(x);
    public static double Ceiling(double x) => Math.Ceiling(x);
    public static double Truncate(double x) => Math.Truncate(x);
    public static double Round(double x) => Math.Round(x);
    public static double Sin(double x) => Math.Sin(x);
    public static double Cos(double x) => Math.Cos(x);
    public static double Tan(double x) => Math.Tan(x);
    public static double Asin(double x) => Math.Asin(x);
    public static double Acos(double x) => Math.Acos(x);
    public static double Atan(double x) => Math.Atan(x);
    public static double Sinh(double x) => Math.Sinh(x);
    public static double Cosh(double x) => Math.Cosh(x);
    public static double Tanh(double x) => Math.Tanh(x);
    public static double Asinh(double x) => Math.Asinh(x);
    public static double Acosh(double x) => Math.Acosh(x);
    public static double Atanh(double x) => Math.Atanh(x);
    public static double Exp(double x) => Math.Exp(x);
    public static double Log(double x) => Math.Log(x);
    public static double Log2(double x) => Math.Log2(x);
    public static double Log10(double x) => Math.Log10(x);
    public static double Cbrt(double x) => Math.Cbrt(x);
    public static double BitIncrement(double x) => Math.BitIncrement(x);
    public static double BitDecrement(double x) => Math.BitDecrement(x);
    public static double ReciprocalEstimate(double x) => Math.ReciprocalEstimate(x);
    public static double ReciprocalSqrtEstimate(double x) => Math.ReciprocalSqrtEstimate(x);
    public static double Min(double x, double y) => Math.Min(x, y);
    public static double Max(double x, double y) => Math.Max(x, y);
    public static double MinMagnitude(double x, double y) => Math.MinMagnitude(x, y);
    public static double MaxMagnitude(double x, double y) => Math.MaxMagnitude(x, y);
    public static double Pow(double x, double y) => Math.Pow(x, y);
    public static double Atan2(double y, double x) => Math.Atan2(y, x);
    public static double Log(double x, double newBase) => Math.Log(x, newBase);
    public static double CopySign(double value, double sign) => Math.CopySign(value, sign);
    public static double Round(double x, int digits) => Math.Round(x, digits);
    public static double Round(double x, MidpointRounding mode) => Math.Round(x, mode);
    public static double Round(double x, int digits, MidpointRounding mode) => Math.Round(x, digits, mode);
    public static double FusedMultiplyAdd(double left, double right, double addend) => Math.FusedMultiplyAdd(left, right, addend);
    public static double MultiplyAddEstimate(double left, double right, double addend) => Math.FusedMultiplyAdd(left, right, addend);
    public static double Ieee754Remainder(double left, double right) => Math.IEEERemainder(left, right);
    public static double ScaleB(double x, int n) => Math.ScaleB(x, n);
    public static int ILogB(double x) => Math.ILogB(x);
    public static int Sign(double value) => Math.Sign(value);
    public static (double Sin, double Cos) SinCos(double x) => Math.SinCos(x);
    public static double Clamp(double value, double min, double max) =>
        min > max ? throw Math.EmptyRange(min, max) : Min(Max(value, min), max);

    public static double ClampNative(double value, double min, double max) =>
        min > max ? throw Math.EmptyRange(min, max) : MinNative(MaxNative(value, min), max);
    public static double MinNative(double x, double y) => x < y ? x : y;
    public static double MaxNative(double x, double y) => x > y ? x : y;
    public static double MinNumber(double x, double y) => IsNaN(x) ? y : IsNaN(y) ? x : Min(x, y);
    public static double MaxNumber(double x, double y) => IsNaN(x) ? y : IsNaN(y) ? x : Max(x, y);
    public static double MinMagnitudeNumber(double x, double y) => IsNaN(x) ? y : IsNaN(y) ? x : MinMagnitude(x, y);
    public static double MaxMagnitudeNumber(double x, double y) => IsNaN(x) ? y : IsNaN(y) ? x : MaxMagnitude(x, y);
    public static double Exp2(double x) => Pow(2, x);
    public static double Exp10(double x) => Pow(10, x);
    public static double ExpM1(double x) => Exp(x) - 1;
    public static double Exp2M1(double x) => Exp2(x) - 1;
    public static double Exp10M1(double x) => Exp10(x) - 1;
    public static double LogP1(double x) => Log(x + 1);
    public static double Log2P1(double x) => Log2(x + 1);
    public static double Log10P1(double x) => Log10(x + 1);
    public static double AsinPi(double x) => Asin(x) / Pi;
    public static double AcosPi(double x) => Acos(x) / Pi;
    public static double AtanPi(double x) => Atan(x) / Pi;
    public static double Atan2Pi(double y, double x) => Atan2(y, x) / Pi;
    public static double SinPi(double x) => RealFunctions.SinPi(x);
    public static double CosPi(double x) => RealFunctions.CosPi(x);
    public static double TanPi(double x) => SinPi(x) / CosPi(x);
    public static (double SinPi, double CosPi) SinCosPi(double x) => (SinPi(x), CosPi(x));
    public static double Hypot(double x, double y) => RealFunctions.Hypot(x, y);
    public static double RootN(double x, int n) => RealFunctions.Root(x, n);
    public static double DegreesToRadians(double degrees) => degrees * Pi / 180;
    public static double RadiansToDegrees(double radians) => radians * 180 / Pi;
    public static double Lerp(double value1, double value2, double amount) => FusedMultiplyAdd(value1, 1 - amount, value2 * amount);
}
