// One task sends numbers to another through a small channel, so each often waits for the other.
using System.Diagnostics;
using System.Threading.Channels;
using System.Threading.Tasks;

static class Program
{
    static async Task Send(ChannelWriter<int> writer)
    {
        for (int i = 0; i < 200_000; i++) await writer.WriteAsync(i);
        writer.Complete();
    }

    static async Task<long> Receive(ChannelReader<int> reader)
    {
        long sum = 0;
        await foreach (int number in reader.ReadAllAsync()) sum = sum * 31 + number;
        return sum;
    }

    static long Round()
    {
        Channel<int> channel = Channel.CreateBounded<int>(64);
        Task<long> receiving = Task.Run(() => Receive(channel.Reader));
        Task.Run(() => Send(channel.Writer)).Wait();
        return receiving.Result;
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
