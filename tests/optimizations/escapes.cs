// Probes for objects that escape on some paths only, or that pass through merges and loops.
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

class Point
{
    public int X, Y;
    public Point(int x, int y) => (X, Y) = (x, y);
}

static class Probe
{
    public static Point Kept = new(0, 0);

    [MethodImpl(NoInlining)] static void Keep(Point point) => (Kept = point).X++;

    static int Sum(params int[] numbers)
    {
        int sum = 0;
        foreach (int number in numbers) sum += number;
        return sum;
    }

    [MethodImpl(NoInlining)]
    public static int RareEscape(int x)
    {
        var point = new Point(x, 2);
        if ((x & 7) != 0) return point.X;
        Keep(point);
        return 0;
    }

    [MethodImpl(NoInlining)]
    public static int UsedAfterRareEscape(int x)
    {
        var point = new Point(x, 2);
        if ((x & 7) == 0) Keep(point);
        return point.X;
    }

    [MethodImpl(NoInlining)]
    public static int UsualEscape(int x)
    {
        var point = new Point(x, 2);
        if ((x & 7) != 0) Keep(point);
        return point.X;
    }

    [MethodImpl(NoInlining)]
    public static int Merged(int x)
    {
        var point = (x & 1) == 0 ? new Point(x, 1) : new Point(2, x);
        return point.X - point.Y;
    }

    [MethodImpl(NoInlining)]
    public static int MergedWithAlias(int x)
    {
        var first = new Point(x, 1);
        var either = (x & 3) != 0 ? first : new Point(2, x);
        either.X++;
        return first.X;
    }

    [MethodImpl(NoInlining)]
    public static Point Carried(int count)
    {
        var point = new Point(0, 1);
        for (int i = 0; i < count; i++) point = new Point(point.Y, point.X + point.Y);
        return point;
    }

    [MethodImpl(NoInlining)] public static int Params(int x) => Sum(x, 2 * x, 7);

    [MethodImpl(NoInlining)]
    public static int LongArray(int x)
    {
        var counts = new int[12];
        counts[x % 12]++;
        return counts[x % 5];
    }
}

static class Program
{
    static void Main()
    {
        long sum = 0;
        for (int i = 0; i < 600; i++)
        {
            sum += Probe.RareEscape(i) + Probe.UsedAfterRareEscape(i) + Probe.UsualEscape(i) + Probe.Kept.X;
            sum += Probe.Merged(i) + Probe.MergedWithAlias(i) + Probe.Carried(i % 20).X;
            sum += Probe.Params(i) + Probe.LongArray(i);
        }
        Console.WriteLine(sum);
    }
}
