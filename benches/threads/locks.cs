// Takes locks that nobody else wants. A second thread exists, so the runtime cannot assume that there is only one.
using System.Diagnostics;
using System.Threading;

class Account
{
    readonly object monitor = new();
    readonly Lock gate = new();
    long balance, digest;

    public long Checksum => balance + digest;

    public void Deposit(int amount) { lock (monitor) balance += amount; }
    public void Record(int entry) { lock (gate) digest = digest * 31 + entry; }
}

static class Program
{
    static long Round()
    {
        using var done = new ManualResetEvent(false);
        var bystander = new Thread(() => done.WaitOne());
        bystander.Start();
        var account = new Account();
        for (int i = 0; i < 5_000_000; i++)
        {
            account.Deposit(i);
            account.Record(i);
        }
        done.Set();
        bystander.Join();
        return account.Checksum;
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
