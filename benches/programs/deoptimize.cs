// Makes 64 compiled methods each take a branch that has never run, and prints the nanoseconds that those calls take.
using System.Diagnostics;

// Each pair of value types gets code of its own.
class Site<TFirst, TSecond>
{
    public int Step(int value)
    {
        // The compiler keeps a cold branch that is only arithmetic, so this one calls.
        if (value < 0) return Program.Negate(value);
        return value * 3 + 1;
    }
}

static class Program
{
    const int WarmUpCalls = 200;

    public static int Negate(int value) => -value;

    static Func<int, int>[] Row<T>() =>
    [
        new Site<T, sbyte>().Step, new Site<T, byte>().Step, new Site<T, short>().Step, new Site<T, ushort>().Step,
        new Site<T, int>().Step, new Site<T, uint>().Step, new Site<T, long>().Step, new Site<T, ulong>().Step,
    ];

    static void Main()
    {
        Func<int, int>[] sites =
        [
            .. Row<sbyte>(), .. Row<byte>(), .. Row<short>(), .. Row<ushort>(),
            .. Row<int>(), .. Row<uint>(), .. Row<long>(), .. Row<ulong>(),
        ];
        for (int i = 0; i < WarmUpCalls; i++) Time(sites, Negate(-i));
        Console.WriteLine(Time(sites, -1));
    }

    static long Time(Func<int, int>[] sites, int value)
    {
        long start = Stopwatch.GetTimestamp();
        foreach (Func<int, int> site in sites) site(value);
        return (long)((Stopwatch.GetTimestamp() - start) * 1e9 / Stopwatch.Frequency);
    }
}
