// Probes for the polls in loops. The counts cross the ends of strips, and come to the ends of their types.
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

for (int round = 0; round < 100; round++)
{
    Probe.Count(0, 20);
    Probe.CountUnsigned(0, 20);
    Probe.CountLong(0, 20);
    Probe.TestsLast(0, 20);
    Probe.UpTo(0, 20);
    Probe.ByTwos(0, 40);
    Probe.Shrinking(40);
    Probe.Calling(20);
    Probe.Brief(2);
    Probe.Nested(4, 40, 37);
    Probe.Nested(4, 40, -1);
    Probe.SometimesNested(20);
    Probe.Search([1, 2, 3, 4], round % 2 + 1);
    Probe.Tangled(round % 2 == 0, 20);
}
foreach (long from in new long[] { 0, 2046, 2047, 2048, -3000, int.MinValue, int.MaxValue - 4097, uint.MaxValue - 4097, long.MaxValue - 4097 })
{
    long total = 0;
    foreach (int turns in new[] { -5000, -1, 0, 1, 2, 2047, 2048, 2049, 4097 })
    {
        long to = from + turns;
        if ((int)to - (long)(int)from < 5000) total = total * 3 + Probe.Count((int)from, (int)to) + Probe.TestsLast((int)from, (int)to);
        if ((uint)to - (long)(uint)from < 5000) total = total * 3 + Probe.CountUnsigned((uint)from, (uint)to);
        total = total * 3 + Probe.CountLong(from, to);
    }
    Console.WriteLine(total);
}
Console.WriteLine($"{Probe.Count(int.MaxValue, int.MaxValue)} {Probe.TestsLast(int.MaxValue, int.MinValue + 3000)}");
Console.WriteLine($"{Probe.Nested(2100, 2100, -1)} {Probe.Nested(2100, 2100, 4100)}");

static class Probe
{
    [MethodImpl(NoInlining)] static int Negate(int x) => -x;

    [MethodImpl(NoInlining)]
    public static int Count(int from, int to)
    {
        int sum = 0;
        for (int i = from; i < to; i++) sum += i;
        return sum;
    }

    [MethodImpl(NoInlining)]
    public static uint CountUnsigned(uint from, uint to)
    {
        uint sum = 0;
        for (uint i = from; to > i; i++) sum += i;
        return sum;
    }

    [MethodImpl(NoInlining)]
    public static long CountLong(long from, long to)
    {
        long sum = 0;
        for (long i = from; i < to; i++) sum += i;
        return sum;
    }

    [MethodImpl(NoInlining)]
    public static int TestsLast(int i, int to)
    {
        int sum = 0;
        do sum += i; while (++i < to);
        return sum;
    }

    [MethodImpl(NoInlining)]
    public static int Nested(int rows, int columns, int stop)
    {
        int sum = 0;
        for (int row = 0; row < rows; row++)
        {
            for (int column = 0; column < columns && row + column != stop; column++) sum += row ^ column;
        }
        return sum;
    }

    [MethodImpl(NoInlining)]
    public static int SometimesNested(int rows)
    {
        int sum = 0;
        for (int row = 0; row < rows; row++)
        {
            if (row % 4 == 0) continue;
            for (int column = 0; column <= row; column++) sum += column;
        }
        return sum;
    }

    [MethodImpl(NoInlining)]
    public static int Search(int[] items, int wanted)
    {
        int at = 0;
        while (items[at] != wanted) at++;
        return at;
    }

    [MethodImpl(NoInlining)]
    public static int Tangled(bool skips, int left)
    {
        int sum = 0;
        if (skips) goto second;
    first:
        sum += 3;
    second:
        for (int i = 0; i < 20; i++) sum += i;
        if (--left > 0) goto first;
        return sum;
    }

    [MethodImpl(NoInlining)]
    public static int UpTo(int from, int to)
    {
        int sum = 0;
        for (int i = from; i <= to; i++) sum += i;
        return sum;
    }

    [MethodImpl(NoInlining)]
    public static int ByTwos(int from, int to)
    {
        int sum = 0;
        for (int i = from; i < to; i += 2) sum += i;
        return sum;
    }

    [MethodImpl(NoInlining)]
    public static int Shrinking(int to)
    {
        int sum = 0;
        for (int i = 0; i < to; i++) sum += to--;
        return sum;
    }

    [MethodImpl(NoInlining)]
    public static int Calling(int to)
    {
        int sum = 0;
        for (int i = 0; i < to; i++) sum += Negate(i);
        return sum;
    }

    [MethodImpl(NoInlining)]
    public static int Brief(int to)
    {
        int sum = 0;
        for (int i = 0; i < to; i++) sum += i;
        return sum;
    }
}
