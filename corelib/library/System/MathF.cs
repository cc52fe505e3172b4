namespace System;

public static class MathF
{
    public const float E = 2.718281828459045f;
    public const float PI = 3.141592653589793f;
    public const float Tau = 2 * PI;

    private const MethodImplOptions Inline = MethodImplOptions.InternalCall;

    [MethodImpl(Inline)] public static extern float Abs(float x);
    [MethodImpl(Inline)] public static extern float Sqrt(float x);
    [MethodImpl(Inline)] public static extern float Floor(float x);
    [MethodImpl(Inline)] public static extern float Ceiling(float x);
    [MethodImpl(Inline)] public static extern float Truncate(float x);
    [MethodImpl(Inline)] public static extern float Round(float x);
    [MethodImpl(Inline)] public static extern float Sin(float x);
    [MethodImpl(Inline)] public static extern float Cos(float x);
    [MethodImpl(Inline)] public static extern float Tan(float x);
    [MethodImpl(Inline)] public static extern float Asin(float x);
    [MethodImpl(Inline)] public static extern float Acos(float x);
    [MethodImpl(Inline)] public static extern float Atan(float x);
    [MethodImpl(Inline)] public static extern float Sinh(float x);
    [MethodImpl(Inline)] public static extern float Cosh(float x);
    [MethodImpl(Inline)] public static extern float Tanh(float x);
    [MethodImpl(Inline)] public static extern float Asinh(float x);
    [MethodImpl(Inline)] public static extern float Acosh(float x);
    [MethodImpl(Inline)] public static extern float Atanh(float x);
    [MethodImpl(Inline)] public static extern float Exp(float x);
    [MethodImpl(Inline)] public static extern float Log(float x);
    [MethodImpl(Inline)] public static extern float Log2(float x);
    [MethodImpl(Inline)] public static extern float Log10(float x);
    [MethodImpl(Inline)] public static extern float Cbrt(float x);
    [MethodImpl(Inline)] public static extern float Atan2(float y, float x);
    [MethodImpl(Inline)] public static extern float Pow(float x, float y);
    [MethodImpl(Inline)] public static extern float FusedMultiplyAdd(float x, float y, float z);

    public static (float Sin, float Cos) SinCos(float x) => (Sin(x), Cos(x));
    public static float ReciprocalEstimate(float x) => 1 / x;
    public static float ReciprocalSqrtEstimate(float x) => 1 / Sqrt(x);
    public static float Log(float x, float newBase) =>
        newBase == 1 || (x != 1 && newBase is (0 or float.PositiveInfinity)) ? float.NaN : Log(x) / Log(newBase);
    public static float CopySign(float x, float y) => float.IsNegative(y) ? -Abs(x) : Abs(x);
    public static float BitDecrement(float x) => -BitIncrement(-x);
    public static float BitIncrement(float x) => x == 0 ? float.Epsilon : x < float.PositiveInfinity
        ? BitConverter.Int32BitsToSingle(BitConverter.SingleToInt32Bits(x) + (x > 0 ? 1 : -1))
        : x;
    public static float Round(float value, int digits) => Round(value, digits, MidpointRounding.ToEven);

    public static float Min(float x, float y) => Math.Min(x, y);
    public static float Max(float x, float y) => Math.Max(x, y);
    public static float MinMagnitude(float x, float y) => (float)Math.MinMagnitude(x, y);
    public static float MaxMagnitude(float x, float y) => (float)Math.MaxMagnitude(x, y);
    public static float IEEERemainder(float x, float y) => (float)Math.IEEERemainder(x, y);
    public static int Sign(float x) => Math.Sign(x);
    public static int ILogB(float x) => Math.ILogB(x);
    public static float ScaleB(float x, int n) => (float)Math.ScaleB(x, n);
    public static float Round(float x, MidpointRounding mode) => (float)Math.Round(x, mode);

    public static float Round(float x, int digits, MidpointRounding mode)
    {
        if ((uint)digits > 6) Fail.OutOfRange(nameof(digits), "Rounding digits must be between 0 and 6, inclusive.");
        float scale = (float)Math.PowersOfTen[digits];
        return Abs(x) < 1e8f ? Round(x * scale, mode) / scale : x;
    }
}
