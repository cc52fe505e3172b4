// Two threads compute, and share nothing.
using System.Diagnostics;
using System.Threading;

static class Program
{
    static long Compute(ulong state)
    {
        long sum = 0;
        for (int i = 0; i < 20_000_000; i++)
        {
            state ^= state << 13;
            state ^= state >> 7;
            state ^= state << 17;
            sum += (long)(state >> 40);
        }
        return sum;
    }

    static long Round()
    {
        long theirs = 0;
        var other = new Thread(() => theirs = Compute(1));
        other.Start();
        long ours = Compute(2);
        other.Join();
        return ours * 31 + theirs;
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
