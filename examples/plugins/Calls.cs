// The least that a call can do, in each direction, for benches/embedding.
using System;
using System.Runtime.InteropServices;

public struct Point
{
    public float X, Y, Z;
}

public static class Calls
{
    [DllImport("host")]
    static extern long HostAdd(long a, long b);

    [DllImport("host")]
    static extern Point HostShift(Point point);

    [DllImport("host")]
    static extern void HostBump(Span<float> values);

    public static long Add(long a, long b) => a + b;

    public static long CallHost(long count)
    {
        long sum = 0;
        for (long i = 0; i < count; i++) sum = HostAdd(sum, 1);
        return sum;
    }

    public static Point Shift(Point point) => point with { X = point.X + 1 };

    public static long PassStructs(long count)
    {
        Point point = default;
        long sum = 0;
        for (long i = 0; i < count; i++) sum += (long)HostShift(point).X;
        return sum;
    }

    public static void Bump(Span<float> values) => values[0] += 1;

    public static long PassSpans(long count)
    {
        var values = new float[1000];
        long sum = 0;
        for (long i = 0; i < count; i++)
        {
            values[0] = 0;
            HostBump(values);
            sum += (long)values[0];
        }
        return sum;
    }
}
