namespace System;

public static partial class Math
{
    public const double E = 2.718281828459045;
    public const double PI = 3.141592653589793;
    public const double Tau = 2 * PI;

    private const MethodImplOptions Inline = MethodImplOptions.InternalCall;

    [MethodImpl(Inline)] public static extern double Abs(double x);
    [MethodImpl(Inline)] public static extern double Sqrt(double x);
    [MethodImpl(Inline)] public static extern double Floor(double x);
    [MethodImpl(Inline)] public static extern double Ceiling(double x);
    [MethodImpl(Inline)] public static extern double Truncate(double x);
    [MethodImpl(Inline)] public static extern double Round(double x);
    [MethodImpl(Inline)] public static extern double Sin(double x);
    [MethodImpl(Inline)] public static extern double Cos(double x);
    [MethodImpl(Inline)] public static extern double Tan(double x);
    [MethodImpl(Inline)] public static extern double Asin(double x);
    [MethodImpl(Inline)] public static extern double Acos(double x);
    [MethodImpl(Inline)] public static extern double Atan(double x);
    [MethodImpl(Inline)] public static extern double Sinh(double x);
    [MethodImpl(Inline)] public static extern double Cosh(double x);
    [MethodImpl(Inline)] public static extern double Tanh(double x);
    [MethodImpl(Inline)] public static extern double Asinh(double x);
    [MethodImpl(Inline)] public static extern double Acosh(double x);
    [MethodImpl(Inline)] public static extern double Atanh(double x);
    [MethodImpl(Inline)] public static extern double Exp(double x);
    [MethodImpl(Inline)] public static extern double Log(double x);
    [MethodImpl(Inline)] public static extern double Log2(double x);
    [MethodImpl(Inline)] public static extern double Log10(double x);
    [MethodImpl(Inline)] public static extern double Cbrt(double x);
    [MethodImpl(Inline)] public static extern float Abs(float x);
    [MethodImpl(Inline)] public static extern double Atan2(double y, double x);
    [MethodImpl(Inline)] public static extern double Pow(double x, double y);
    [MethodImpl(Inline)] public static extern double FusedMultiplyAdd(double x, double y, double z);

    public static (double Sin, double Cos) SinCos(double x) => (Sin(x), Cos(x));
    public static double ReciprocalEstimate(double x) => 1 / x;
    public static double ReciprocalSqrtEstimate(double x) => 1 / Sqrt(x);
    public static double Log(double x, double newBase) =>
        newBase == 1 || (x != 1 && newBase is (0 or double.PositiveInfinity)) ? double.NaN : Log(x) / Log(newBase);
    public static double CopySign(double x, double y) => double.IsNegative(y) ? -Abs(x) : Abs(x);
    public static double BitDecrement(double x) => -BitIncrement(-x);
    public static double BitIncrement(double x) => x == 0 ? double.Epsilon : x < double.PositiveInfinity
        ? BitConverter.Int64BitsToDouble(BitConverter.DoubleToInt64Bits(x) + (x > 0 ? 1 : -1))
        : x;
    public static double Round(double value, int digits) => Round(value, digits, MidpointRounding.ToEven);

    // A NaN wins, and negative zero counts as less than zero.
    public static double Min(double val1, double val2) =>
        val1 < val2 ? val1 : val1 > val2 ? val2 : val1 == val2 ? (double.IsNegative(val1) ? val1 : val2) : val1 + val2;
    public static double Max(double val1, double val2) =>
        val1 > val2 ? val1 : val1 < val2 ? val2 : val1 == val2 ? (double.IsNegative(val1) ? val2 : val1) : val1 + val2;
    public static double Clamp(double value, double min, double max) =>
        min > max ? throw EmptyRange(min, max) : value < min ? min : value > max ? max : value;
    public static float Min(float val1, float val2) =>
        val1 < val2 ? val1 : val1 > val2 ? val2 : val1 == val2 ? (float.IsNegative(val1) ? val1 : val2) : val1 + val2;
    public static float Max(float val1, float val2) =>
        val1 > val2 ? val1 : val1 < val2 ? val2 : val1 == val2 ? (float.IsNegative(val1) ? val2 : val1) : val1 + val2;
    public static float Clamp(float value, float min, float max) =>
        min > max ? throw EmptyRange(min, max) : value < min ? min : value > max ? max : value;
    public static double MinMagnitude(double x, double y) => Abs(x) < Abs(y) ? x : Abs(x) > Abs(y) ? y : Min(x, y);
    public static double MaxMagnitude(double x, double y) => Abs(x) > Abs(y) ? x : Abs(x) < Abs(y) ? y : Max(x, y);

    public static int Sign(float value) => Sign((double)value);
    public static int Sign(double value) => value < 0 ? -1 : value > 0 ? 1 : value == 0 ? 0 : throw NotANumber();

    public static double Round(double value, MidpointRounding mode) => mode switch
    {
        MidpointRounding.ToEven => Round(value),
        MidpointRounding.AwayFromZero => Truncate(value + CopySign(0.49999999999999994, value)),
        MidpointRounding.ToZero => Truncate(value),
        MidpointRounding.ToNegativeInfinity => Floor(value),
        MidpointRounding.ToPositiveInfinity => Ceiling(value),
        _ =>
            throw new ArgumentException($"The value '{(int)mode}' is not valid for this usage of the type MidpointRounding.", nameof(mode)),
    };

    public static double Round(double value, int digits, MidpointRounding mode)
    {
        if ((uint)digits > 15) Fail.OutOfRange(nameof(digits), "Rounding digits must be between 0 and 15, inclusive.");
        double scale = PowersOfTen[digits];
        return Abs(value) < 1e16 ? Round(value * scale, mode) / scale : value;
    }

    public static double IEEERemainder(double x, double y)
    {
        double near = x % y;
        if (near == 0 || double.IsNaN(near)) return near;
        double far = near - CopySign(y, x);
        if (Abs(near) != Abs(far)) return Abs(near) < Abs(far) ? near : far;
        return Abs(x % (2 * y)) < Abs(y) ? near : far;
    }

    public static int ILogB(double x)
    {
        if (x == 0) return int.MinValue;
        if (!double.IsFinite(x)) return int.MaxValue;
        long bits = BitConverter.DoubleToInt64Bits(Abs(x));
        return bits >> 52 != 0 ? (int)(bits >> 52) - 1023 : (int)long.Log2(bits) - 1074;
    }

    public static double ScaleB(double x, int n)
    {
        if (x == 0 || !double.IsFinite(x)) return x;

        // Only the last multiplication may round, so the significand is first brought into [1, 2) exactly.
        int exponent = ILogB(x), wanted = (int)Clamp((long)exponent + n, -1100, 1100);
        double significand = x * PowerOfTwo(-exponent / 2) * PowerOfTwo(exponent / 2 - exponent);
        return significand * PowerOfTwo(wanted / 2) * PowerOfTwo(wanted - wanted / 2);

        static double PowerOfTwo(int exponent) => BitConverter.Int64BitsToDouble((long)(exponent + 1023) << 52);
    }

    internal static ReadOnlySpan<double> PowersOfTen =>
        [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];

    internal static ArgumentException EmptyRange(object min, object max) => new($"'{min}' cannot be greater than {max}.");

    private static ArithmeticException NotANumber() => new("Function does not accept floating point Not-a-Number values.");
}
