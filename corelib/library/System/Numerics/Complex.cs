using System.Globalization;

namespace System.Numerics;

[Serializable]
public readonly struct Complex(double real, double imaginary) : IWideNumber<Complex>, ISignedNumber<Complex>
{
    private const NumberStyles UsualStyle = NumberStyles.Float | NumberStyles.AllowThousands;

    /// <summary>If not even this fits a buffer, the format is not looked at.</summary>
    private const string Shortest = "<0; 0>";

    /// <summary>To as many digits as .NET's results show.</summary>
    private const double Log10OfE = 0.43429448190325;

    public static readonly Complex Zero = new(0, 0);
    public static readonly Complex One = new(1, 0);
    public static readonly Complex ImaginaryOne = new(0, 1);
    public static readonly Complex NaN = new(double.NaN, double.NaN);
    public static readonly Complex Infinity = new(double.PositiveInfinity, double.PositiveInfinity);

    private readonly double m_real = real;
    private readonly double m_imaginary = imaginary;

    public double Real => m_real;
    public double Imaginary => m_imaginary;
    public double Magnitude => Abs(this);
    public double Phase => Math.Atan2(Imaginary, Real);

    static Complex INumberBase<Complex>.One => One;
    static Complex ISignedNumber<Complex>.NegativeOne => new(-1, 0);

    public static implicit operator Complex(sbyte value) => new(value, 0);
    public static implicit operator Complex(byte value) => new(value, 0);
    public static implicit operator Complex(short value) => new(value, 0);
    public static implicit operator Complex(ushort value) => new(value, 0);
    public static implicit operator Complex(char value) => new(value, 0);
    public static implicit operator Complex(int value) => new(value, 0);
    public static implicit operator Complex(uint value) => new(value, 0);
    public static implicit operator Complex(long value) => new(value, 0);
    public static implicit operator Complex(ulong value) => new(value, 0);
    public static implicit operator Complex(nint value) => new(value, 0);
    public static implicit operator Complex(nuint value) => new(value, 0);
    public static implicit operator Complex(float value) => new(value, 0);
    public static implicit operator Complex(double value) => new(value, 0);
    public static implicit operator Complex(Half value) => new((double)value, 0);
    public static explicit operator Complex(decimal value) => new((double)value, 0);
    public static explicit operator Complex(BigInteger value) => new((double)value, 0);
    public static explicit operator Complex(Int128 value) => new((double)value, 0);
    public static explicit operator Complex(UInt128 value) => new((double)value, 0);

    public static Complex CreateChecked<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        INumberBase<Complex>.Create(value, Narrowing.Checked);
    public static Complex CreateSaturating<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        INumberBase<Complex>.Create(value, Narrowing.Saturating);
    public static Complex CreateTruncating<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        INumberBase<Complex>.Create(value, Narrowing.Truncating);
    public static Complex FromPolarCoordinates(double magnitude, double phase) =>
        new(magnitude * Math.Cos(phase), magnitude * Math.Sin(phase));

    public static Complex operator +(Complex value) => value;
    public static Complex operator -(Complex value) => new(-value.Real, -value.Imaginary);
    public static Complex operator ++(Complex value) => value + One;
    public static Complex operator --(Complex value) => value - One;
    public static Complex operator +(Complex left, Complex right) => new(left.Real + right.Real, left.Imaginary + right.Imaginary);
    public static Complex operator -(Complex left, Complex right) => new(left.Real - right.Real, left.Imaginary - right.Imaginary);
    public static Complex operator +(Complex left, double right) => new(left.Real + right, left.Imaginary);
    public static Complex operator -(Complex left, double right) => new(left.Real - right, left.Imaginary);
    public static Complex operator +(double left, Complex right) => right + left;
    public static Complex operator -(double left, Complex right) => -right + left;
    public static Complex operator *(Complex left, Complex right) =>
        new(left.Real * right.Real - left.Imaginary * right.Imaginary, left.Imaginary * right.Real + left.Real * right.Imaginary);
    public static Complex operator *(Complex left, double right) => left.Spoilt(new(left.Real * right, left.Imaginary * right));
    public static Complex operator *(double left, Complex right) => right * left;
    public static Complex operator /(Complex left, double right) =>
        right == 0 ? NaN : left.Spoilt(new(left.Real / right, left.Imaginary / right));

    public static Complex operator /(double left, Complex right)
    {
        (bool wide, double ratio, double size) = right.AsDivisor();
        return wide ? new(left / size, -left * ratio / size) : new(left * ratio / size, -left / size);
    }

    public static Complex operator /(Complex left, Complex right)
    {
        (bool wide, double ratio, double size) = right.AsDivisor();
        return wide
            ? new((left.Real + left.Imaginary * ratio) / size, (left.Imaginary - left.Real * ratio) / size)
            : new((left.Imaginary + left.Real * ratio) / size, (left.Imaginary * ratio - left.Real) / size);
    }

    public static bool operator ==(Complex left, Complex right) => left.Real == right.Real && left.Imaginary == right.Imaginary;
    public static bool operator !=(Complex left, Complex right) => !(left == right);

    public static Complex Negate(Complex value) => -value;
    public static Complex Add(Complex left, Complex right) => left + right;
    public static Complex Add(Complex left, double right) => left + right;
    public static Complex Add(double left, Complex right) => left + right;
    public static Complex Subtract(Complex left, Complex right) => left - right;
    public static Complex Subtract(Complex left, double right) => left - right;
    public static Complex Subtract(double left, Complex right) => left - right;
    public static Complex Multiply(Complex left, Complex right) => left * right;
    public static Complex Multiply(Complex left, double right) => left * right;
    public static Complex Multiply(double left, Complex right) => left * right;
    public static Complex Divide(Complex left, Complex right) => left / right;
    public static Complex Divide(Complex left, double right) => left / right;
    public static Complex Divide(double left, Complex right) => left / right;

    public static double Abs(Complex value) => double.Hypot(value.Real, value.Imaginary);
    static Complex INumberBase<Complex>.Abs(Complex value) => Abs(value);
    static Complex INumberBase<Complex>.MultiplyAddEstimate(Complex left, Complex right, Complex addend) => new(
        Math.FusedMultiplyAdd(left.Real, right.Real, Math.FusedMultiplyAdd(-left.Imaginary, right.Imaginary, addend.Real)),
        Math.FusedMultiplyAdd(left.Imaginary, right.Real, Math.FusedMultiplyAdd(left.Real, right.Imaginary, addend.Imaginary)));
    public static Complex Conjugate(Complex value) => new(value.Real, -value.Imaginary);
    public static Complex Reciprocal(Complex value) => value == Zero ? Zero : One / value;
    public static Complex Exp(Complex value) => FromPolarCoordinates(Math.Exp(value.Real), value.Imaginary);
    public static Complex Log(Complex value) => new(Math.Log(Abs(value)), value.Phase);
    public static Complex Log(Complex value, double baseValue) => Log(value) / Log(baseValue);
    public static Complex Log10(Complex value) => new(Log(value).Real * Log10OfE, value.Phase * Log10OfE);
    public static Complex Pow(Complex value, double power) => Pow(value, new Complex(power, 0));

    public static Complex Pow(Complex value, Complex power)
    {
        if (power == Zero) return One;
        if (value == Zero) return Zero;
        double size = Abs(value), angle = value.Phase;
        return FromPolarCoordinates(Math.Pow(size, power.Real) * Math.Exp(-power.Imaginary * angle), power.Real * angle
            + power.Imaginary * Math.Log(size));
    }

    public static Complex Sqrt(Complex value)
    {
        if (value.Imaginary == 0) return value.Real < 0 ? new(0, Math.Sqrt(-value.Real)) : new(Math.Sqrt(value.Real), 0);
        if (IsInfinity(value) && !double.IsFinite(value.Imaginary) && !double.IsNaN(value.Real))
            return new(double.PositiveInfinity, value.Imaginary);
        double larger = Math.Sqrt(Abs(value) / 2 + Math.Abs(value.Real) / 2), smaller = Math.Abs(value.Imaginary) / (2 * larger);
        return value.Real >= 0 ? new(larger, Math.CopySign(smaller, value.Imaginary))
            : new(smaller, Math.CopySign(larger, value.Imaginary));
    }

    public static Complex Sin(Complex value) =>
        new(Math.Sin(value.Real) * Math.Cosh(value.Imaginary), Math.Cos(value.Real) * Math.Sinh(value.Imaginary));
    public static Complex Cos(Complex value) =>
        new(Math.Cos(value.Real) * Math.Cosh(value.Imaginary), -Math.Sin(value.Real) * Math.Sinh(value.Imaginary));

    public static Complex Tan(Complex value)
    {
        double across = 2 * value.Real, up = 2 * value.Imaginary, cosh = Math.Cosh(up);
        if (Math.Abs(value.Imaginary) <= 4)
            return new(Math.Sin(across) / (Math.Cos(across) + cosh), Math.Sinh(up) / (Math.Cos(across) + cosh));

        // Dividing through by the hyperbolic cosine keeps it from overflowing.
        double size = 1 + Math.Cos(across) / cosh;
        return new(Math.Sin(across) / cosh / size, Math.Tanh(up) / size);
    }

    public static Complex Sinh(Complex value) => Sin(value.TurnedLeft).TurnedRight;
    public static Complex Cosh(Complex value) => Cos(value.TurnedLeft);
    public static Complex Tanh(Complex value) => Tan(value.TurnedLeft).TurnedRight;
    public static Complex Atan(Complex value) =>
        ImaginaryOne / 2 * (Log(One - ImaginaryOne * value) - Log(One + ImaginaryOne * value));

    public static Complex Asin(Complex value)
    {
        (double sine, double cosine, double height) = Arc(value);
        return new(Math.Atan2(sine, cosine), height);
    }

    public static Complex Acos(Complex value)
    {
        (double cosine, double sine, double height) = Arc(value);
        return new(Math.Atan2(sine, cosine), -height);
    }

    public static bool IsFinite(Complex value) => double.IsFinite(value.Real) && double.IsFinite(value.Imaginary);
    public static bool IsInfinity(Complex value) => double.IsInfinity(value.Real) || double.IsInfinity(value.Imaginary);
    public static bool IsNaN(Complex value) => !IsInfinity(value) && !IsFinite(value);
    public static bool IsComplexNumber(Complex value) => value.Real != 0 && value.Imaginary != 0;
    public static bool IsImaginaryNumber(Complex value) => value.Real == 0 && !double.IsNaN(value.Imaginary);
    public static bool IsNormal(Complex value) => double.IsNormal(value.Real) && (value.Imaginary == 0 || double.IsNormal(value.Imaginary));
    public static bool IsSubnormal(Complex value) => double.IsSubnormal(value.Real) || double.IsSubnormal(value.Imaginary);
    public static bool IsRealNumber(Complex value) => value.Imaginary == 0 && double.IsRealNumber(value.Real);
    public static bool IsInteger(Complex value) => value.Imaginary == 0 && double.IsInteger(value.Real);
    public static bool IsEvenInteger(Complex value) => value.Imaginary == 0 && double.IsEvenInteger(value.Real);
    public static bool IsOddInteger(Complex value) => value.Imaginary == 0 && double.IsOddInteger(value.Real);
    public static bool IsNegative(Complex value) => value.Imaginary == 0 && double.IsNegative(value.Real);
    public static bool IsPositive(Complex value) => value.Imaginary == 0 && double.IsPositive(value.Real);
    public static bool IsNegativeInfinity(Complex value) => value.Imaginary == 0 && double.IsNegativeInfinity(value.Real);
    public static bool IsPositiveInfinity(Complex value) => value.Imaginary == 0 && double.IsPositiveInfinity(value.Real);
    public static Complex MaxMagnitude(Complex x, Complex y) => Abs(x) >= Abs(y) || IsNaN(x) ? x : y;
    public static Complex MinMagnitude(Complex x, Complex y) => Abs(x) <= Abs(y) || IsNaN(x) ? x : y;
    static Complex INumberBase<Complex>.MaxMagnitudeNumber(Complex x, Complex y) => Abs(x) >= Abs(y) || IsNaN(y) ? x : y;
    static Complex INumberBase<Complex>.MinMagnitudeNumber(Complex x, Complex y) => Abs(x) <= Abs(y) || IsNaN(y) ? x : y;

    public bool Equals(Complex value) => Real.Equals(value.Real) && Imaginary.Equals(value.Imaginary);
    public override bool Equals(object obj) => obj is Complex other && Equals(other);
    public override int GetHashCode() => HashCode.Combine(Real, Imaginary);

    public override string ToString() => ToString(null, null);
    public string ToString(string format) => ToString(format, null);
    public string ToString(IFormatProvider provider) => ToString(null, provider);
    public string ToString(string format, IFormatProvider provider) => Format(format, provider);
    public bool TryFormat(
        Span<char> destination, out int charsWritten, ReadOnlySpan<char> format = default, IFormatProvider provider = null) =>
        Chars.TryCopy(destination.Length < Shortest.Length ? Shortest : Format(format, provider), destination, out charsWritten);
    public bool TryFormat(Span<byte> utf8Destination, out int bytesWritten, ReadOnlySpan<char> format, IFormatProvider provider) =>
        Utf8Text.TryCopy(utf8Destination.Length < Shortest.Length ? Shortest : Format(format, provider), utf8Destination, out bytesWritten);

    public static Complex Parse(string s, IFormatProvider provider) => Parse(s, UsualStyle, provider);
    public static Complex Parse(string s, NumberStyles style, IFormatProvider provider) => Parse(Chars.Of(s), style, provider);
    public static Complex Parse(ReadOnlySpan<char> s, IFormatProvider provider) => Parse(s, UsualStyle, provider);
    public static bool TryParse(string s, IFormatProvider provider, out Complex result) => TryParse(s.AsSpan(), provider, out result);
    public static bool TryParse(ReadOnlySpan<char> s, IFormatProvider provider, out Complex result) =>
        TryParse(s, UsualStyle, provider, out result);
    public static bool TryParse(string s, NumberStyles style, IFormatProvider provider, out Complex result) =>
        TryParse(s.AsSpan(), s is null ? UsualStyle : style, provider, out result);
    public static Complex Parse(ReadOnlySpan<char> s, NumberStyles style, IFormatProvider provider) =>
        TryParse(s, style, provider, out Complex result) ? result : throw new OverflowException();

    public static bool TryParse(ReadOnlySpan<char> s, NumberStyles style, IFormatProvider provider, out Complex result)
    {
        result = default;
        NumberScanner.Validate(style, isInteger: false);
        if ((style & NumberStyles.AllowLeadingWhite) != 0) s = s.TrimStart();
        if (s is not ['<', .. var parts, '>'] || parts.IndexOf(';') is not (>= 0 and var split)) return false;
        if (!double.TryParse(parts[..split], style, provider, out double x)) return false;
        parts = parts[(split + 1)..];
        if (parts is [var gap, ..] && char.IsWhiteSpace(gap)) parts = parts[1..];
        if (!double.TryParse(parts, style, provider, out double y)) return false;
        result = new Complex(x, y);
        return true;
    }

    /// <summary>
    /// The two sides of the angle that is the arcsine's real part, and its imaginary part, by Kahan's formulas, which subtract
    /// nothing that could cancel.
    /// </summary>
    private static (double Opposite, double Adjacent, double Height) Arc(Complex value)
    {
        (double x, double y) = (Math.Abs(value.Real), Math.Abs(value.Imaginary));
        (double adjacent, double height) = (y, Math.Log(Abs(new Complex(x / 2, y / 2))) + Math.Log(4));
        if (Math.Max(x, y) < 1e150)
        {
            Complex below = Sqrt(new(1 - x, y)), above = Sqrt(new(1 + x, y));
            adjacent = below.Real * above.Real + below.Imaginary * above.Imaginary;
            height = Math.Asinh(below.Real * above.Imaginary + below.Imaginary * above.Real);
        }
        return (value.Real < 0 ? -x : x, adjacent, value.Imaginary < 0 ? -height : height);
    }

    /// <summary>Smith's method: dividing through by the divisor's larger part keeps the products in range.</summary>
    private (bool IsWide, double Ratio, double Size) AsDivisor()
    {
        bool wide = Math.Abs(Imaginary) < Math.Abs(Real);
        (double larger, double smaller) = wide ? (Real, Imaginary) : (Imaginary, Real);
        double ratio = smaller / larger;
        return (wide, ratio, larger + smaller * ratio);
    }

    private Complex TurnedLeft => new(-Imaginary, Real);
    private Complex TurnedRight => new(Imaginary, -Real);

    /// <summary>Scaling acts as a full product would: a part that is not finite turns the other into NaN.</summary>
    private Complex Spoilt(Complex scaled) =>
        new(double.IsFinite(Imaginary) ? scaled.Real : double.NaN, double.IsFinite(Real) ? scaled.Imaginary : double.NaN);

    private string Format(ReadOnlySpan<char> format, IFormatProvider provider) =>
        $"<{FloatText.Format(Real, format, provider)}; {FloatText.Format(Imaginary, format, provider)}>";
}
