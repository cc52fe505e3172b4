// Loops that run several turns at once: with odd lengths, overlapping spans, and exceptions at just the right element.
using System.Runtime.CompilerServices;

static class Program
{
    const MethodImplOptions Alone = MethodImplOptions.NoInlining;
    static long hash;

    [MethodImpl(Alone)]
    static void Scale(Span<int> to, ReadOnlySpan<int> from, int count, int by)
    {
        for (int i = 0; i < count; i++) to[i] = from[i] * by + (from[i] >> by) - i;
    }

    [MethodImpl(Alone)]
    static void Brighten(byte[] pixels, short[] levels, sbyte[] changes, int row)
    {
        for (int i = 0; i < changes.Length; i++)
        {
            int level = pixels[row + i] + changes[i];
            levels[i] = (short)(level * 300);
            pixels[row + i] = (byte)(level > 255 ? 255 : level);
        }
    }

    [MethodImpl(Alone)]
    static void Blend(double[] to, float[] from, int[] counts, short[] signs)
    {
        for (int i = 1; i < to.Length; i++)
        {
            to[i] = Math.Sqrt(Math.Abs(from[i] / 3)) * counts[i] - from[i - 1];
            signs[i] = (short)(to[i] < 0 ? -1 : 1);
        }
    }

    [MethodImpl(Alone)]
    static long Summarize(int[] values, int start)
    {
        long sum = 5;
        int rises = 0, least = int.MaxValue, bits = -1, parity = 3;
        uint greatest = 0;
        for (int i = start; i < values.Length; i++)
        {
            sum += (long)values[i] * i;
            if (values[i] > values[i - 1]) rises++;
            if (values[i] < least) least = values[i];
            greatest = Math.Max(greatest, (uint)values[i]);
            (bits, parity) = (bits & (values[i] | 0x55), parity ^ values[i]);
        }
        return sum + rises * 31L + least * 7L + greatest + bits + parity;
    }

    [MethodImpl(Alone)]
    static long SumUntil(byte[] bytes, int count, int wanted)
    {
        int sum = 0;
        for (int i = 0; i < count; i++)
        {
            if (bytes[i] == wanted) return sum * 1000L + i;
            sum -= bytes[i];
        }
        return sum;
    }

    static void Mix(long number) => hash = hash * 1_000_003 + number;

    static void Try(Action action)
    {
        try { action(); }
        catch (IndexOutOfRangeException) { Mix(-1); }
    }

    static void Main()
    {
        var random = new Random(7);
        for (int round = 0; round < 60; round++)
        {
            int length = 120 - round * 2 + round % 2, over = round % 13 == 12 ? 3 : 0;
            int[] values = [.. Enumerable.Range(0, length + 12).Select(_ => random.Next() - (1 << 30))];
            var (bytes, levels, doubles) = (new byte[length + 5], new short[length], new double[length]);
            random.NextBytes(bytes);

            Try(() => Scale(values.AsSpan(round % 12, length), values.AsSpan(3, length), length + over, round));
            Try(() => Brighten(bytes, levels, [.. values.Take(length).Select(value => (sbyte)value)], 5 + over));
            foreach (short level in levels) Mix(level);
            Try(() => Blend(doubles, [.. values.Select(value => value / 7f)], values, levels));
            Try(() => Mix(Summarize(values, over == 0 ? 1 + round % 3 : -round % 2)));
            Try(() => Mix(SumUntil(bytes, bytes.Length + over, round * 4)));
            for (int i = 0; i < length; i++) Mix(values[i] + bytes[i] + levels[i] + BitConverter.DoubleToInt64Bits(doubles[i]));
            if (round % 10 == 9) Console.WriteLine(hash);
        }
    }
}
