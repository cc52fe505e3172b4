// A million awaits, each of which goes through the pool's queue.
using System.Diagnostics;
using System.Threading.Tasks;

static class Program
{
    static async Task<long> Count()
    {
        long sum = 0;
        for (int i = 0; i < 1_000_000; i++)
        {
            await Task.Yield();
            sum = sum * 31 + i;
        }
        return sum;
    }

    static long Round() => Count().Result;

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
