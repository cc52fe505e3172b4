// Calls a C function that does almost nothing, so that the time is that of the calls.
using System.Diagnostics;
using System.Runtime.InteropServices;

static class Program
{
    [DllImport("libc")] static extern int abs(int value);

    static long Round()
    {
        long sum = 0;
        for (int i = 0; i < 5_000_000; i++) sum += abs(1_000_000 - i);
        return sum;
    }

    static int Main(string[] args)
    {
        int rounds = args.Length > 0 ? int.Parse(args[0]) : 1;
        long first = 0;
        for (int i = 0; i < rounds; i++)
        {
            long start = Stopwatch.GetTimestamp();
            long checksum = Round();
            long ticks = Stopwatch.GetTimestamp() - start;
            Console.Error.WriteLine("round " + ticks * 1_000_000 / Stopwatch.Frequency);
            if (i == 0) first = checksum;
            else if (checksum != first) return 1;
        }
        Console.WriteLine(first);
        return 0;
    }
}
