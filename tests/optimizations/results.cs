// Calls whose results travel in registers of both classes.
using System.Runtime.CompilerServices;

record struct Reading(double Level, int Count);

static class Probe
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    static Reading Measure(int count) => new(count / 2.0, count);

    [MethodImpl(MethodImplOptions.NoInlining)]
    static double Level(int count) => Measure(count).Level + 1;

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Count(int count) => Measure(count).Count + 1;

    static void Main()
    {
        double sum = 0;
        for (int i = 0; i < 100; i++) sum += Level(i) + Count(i);
        Console.WriteLine(sum);
    }
}
