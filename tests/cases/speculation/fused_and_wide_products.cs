// Products that are one instruction in compiled code, with shared, constant and extreme operands.

static class Program
{
    static long Bits(double value) => double.IsNaN(value) ? -1 : BitConverter.DoubleToInt64Bits(value);

    static long Fused(double a, double b, double c) =>
        Bits(Math.FusedMultiplyAdd(a, b, c)) + 3 * Bits(Math.FusedMultiplyAdd(a, a, a)) + 5 * Bits(Math.FusedMultiplyAdd(a, b, -(a * b)))
        + 7 * Bits(Math.FusedMultiplyAdd(0.1, c, b)) + 11 * Bits(Math.FusedMultiplyAdd(c, 0.1, -1)) + Bits(c);

    static long Fused(float a, float b, float c) =>
        Bits(MathF.FusedMultiplyAdd(a, b, c)) + 3 * Bits(MathF.FusedMultiplyAdd(a, 0.1f, a))
        + 5 * Bits(MathF.FusedMultiplyAdd(a, b, -(a * b)));

    static ulong High(ulong a, ulong b) =>
        Math.BigMul(a, b, out _) + 3 * Math.BigMul(a, a, out _) + 5 * Math.BigMul(7, b, out _) + Math.BigMul(a, ulong.MaxValue, out _)
        + (ulong)Math.BigMul((long)a, (long)b, out _) + a;

    static void Main()
    {
        double[] reals = [0, -0.0, 0.1, 10, 1.0 / 3, -1e308, 1e308, 5e-324, 3e38, double.PositiveInfinity, double.NaN];
        foreach (double a in reals)
        {
            long doubles = 0, singles = 0;
            foreach (double b in reals)
            foreach (double c in reals)
                (doubles, singles) = (doubles * 31 + Fused(a, b, c), singles * 31 + Fused((float)a, (float)b, (float)c));
            Console.WriteLine($"{a}: {doubles} {singles}");
        }
        ulong total = 0, seed = ulong.MaxValue;
        for (int i = 0; i < 2000; i++, seed = seed * 6364136223846793005 + 1) total = total * 31 + High(seed, ~seed >> i);
        Console.WriteLine(total);
    }
}
