// Floats converted in compiled code, and divisions whose sign is known or does not matter, at the ends of their ranges.
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

static class Program
{
    static readonly Func<double, object>[] FromDouble =
    [
        x => checked((sbyte)x), x => checked((byte)x), x => checked((short)x), x => checked((ushort)x), x => checked((int)x),
        x => checked((uint)x), x => checked((long)x), x => checked((ulong)x), x => (uint)x, x => (ulong)x,
    ];

    static readonly Func<float, object>[] FromFloat =
    [
        x => checked((sbyte)x), x => checked((ushort)x), x => checked((int)x), x => checked((uint)x), x => checked((long)x),
        x => checked((ulong)x), x => (uint)x,
    ];

    static string Outcome<T>(Func<T, object> convert, T value)
    {
        try { return convert(value).ToString(); }
        catch (OverflowException) { return "-"; }
    }

    [MethodImpl(NoInlining)]
    static long Divide(int x, bool flag)
    {
        long digest = (x % 8 == 0 ? 1 : 0) + (x % 2 != 0 ? 2 : 0) + (x % 2 == 1 ? 4 : 0) + (x * 4L % 16 == 0 ? 8 : 0);
        if (x >= 0) digest = digest * 31 + x / 7 + x % 7 * 3 + x / 16 + x % 16 * 5 + x / 3 / 5 + x / int.MaxValue;
        if (x > -1 && flag) digest = digest * 31 + x / 10 + x % 4;
        if (x > -1 || flag) digest = digest * 31 + x / 10 + x % 4;
        if (x > -9) digest = digest * 31 + x / 3 + x % 2;
        return digest;
    }

    // Divisors with a short multiplier, and even and odd ones with none.
    [MethodImpl(NoInlining)]
    static long DivideLong(long x)
    {
        ulong u = (ulong)x;
        long signed = x / 3 + x % 3 * 5 + x / 7 * 11 + x / 100 * 13 + x % 100 + x / 10_000 * 17 + x / long.MaxValue + x % ((1L << 62) + 1);
        ulong unsigned = u / 3 + u / 7 * 3 + u / 10 * 5 + u % 10 + u / 14 * 7 + u / 100 * 9 + u / 864_000_000_000 + u % long.MaxValue;
        return signed * 31 + (long)unsigned;
    }

    static void Main()
    {
        long sum = 0;
        for (int i = 0; i < 3000; i++)
        {
            foreach (var convert in FromDouble) sum += Outcome(convert, i % 100).Length;
            foreach (var convert in FromFloat) sum += Outcome(convert, i % 100).Length;
            sum += Divide(i % 40 - 20, i % 3 == 0) + DivideLong(i * 0x61c8_8646_80b5_83eb);
        }
        Console.WriteLine(sum);

        double[] edges = [-9223372036854775808.0, -2147483649, -2147483648, -32769, -129, -1, 128, 256, 65536, 2147483648, 4294967296,
            9223372036854775808.0, 18446744073709551616.0, double.NaN, double.PositiveInfinity];
        foreach (double edge in edges)
        {
            foreach (double x in (double[])[Math.BitDecrement(edge), edge, Math.BitIncrement(edge)])
                Console.WriteLine(string.Join(" ", FromDouble.Select(convert => Outcome(convert, x))));
            foreach (float x in (float[])[MathF.BitDecrement((float)edge), (float)edge, MathF.BitIncrement((float)edge)])
                Console.WriteLine(string.Join(" ", FromFloat.Select(convert => Outcome(convert, x))));
        }
        foreach (int x in (int[])[int.MinValue, -16, -8, -7, -1, 0, 6, 7, int.MaxValue - 1, int.MaxValue])
            Console.WriteLine($"{x}: {Divide(x, true)} {Divide(x, false)}");
        foreach (long x in (long[])[long.MinValue, long.MinValue + 1, -10_000, -2, -1, 0, 99, 100, long.MaxValue - 1, long.MaxValue])
            Console.WriteLine($"{x}: {DivideLong(x)}");
    }
}
