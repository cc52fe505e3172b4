// Probes for vectors, and for loops that are vectorized or must not be.
using System.Numerics;
using System.Runtime.CompilerServices;

static class Probe
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Blend(Vector4[] points, Vector4[] result, float by)
    {
        Vector4 sum = default;
        for (int i = 0; i < points.Length; i++) sum = sum * by + points[i];
        result[0] = sum;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Halve(float[] values)
    {
        for (int i = 0; i < values.Length; i++) values[i] *= 0.5f;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Greatest(int[] values)
    {
        int greatest = 0;
        foreach (int value in values) greatest = Math.Max(greatest, value);
        return greatest;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int SumWhile(int[] values, int[] longer, int i, bool goesOn)
    {
        int sum = 0;
        if (i >= 0 && i < values.Length)
        {
            do sum += values[i] + longer[i]; while (++i < values.Length & goesOn);
        }
        return sum;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Find(int[] values, int wanted)
    {
        for (int i = 0; i < values.Length; i++)
        {
            if (values[i] == wanted) return i;
        }
        return -1;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static float SumOfFloats(float[] values)
    {
        float sum = 0;
        foreach (float value in values) sum += value;
        return sum;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void RunningTotals(int[] values, int[] totals)
    {
        int sum = 0;
        for (int i = 0; i < values.Length; i++) totals[i] = sum += values[i];
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int SumOfFew(int[] values)
    {
        int sum = 0;
        foreach (int value in values) sum += value;
        return sum;
    }

    static void Main()
    {
        int[] numbers = [.. Enumerable.Range(0, 30).Select(i => i * 7919 % 31)], totals = new int[30];
        Vector4[] points = [new(1, 2, 3, 4), new(5), new(-1)], result = new Vector4[1];
        long sum = 0;
        for (int turn = 0; turn < 3000; turn++)
        {
            float[] floats = [.. numbers.Select(number => number + turn / 4f)];
            Blend(points, result, turn % 4);
            Halve(floats);
            SumWhile(numbers, totals, 0, true);
            RunningTotals(numbers, totals);
            sum += Greatest(numbers) + Find(numbers, turn % 2 == 0 ? numbers[25] : -1) + SumOfFew([turn, 2, 3]);
            sum += (long)(SumOfFloats(floats) + result[0].Y) + totals[turn % 30];
        }
        Console.WriteLine(sum);
    }
}
