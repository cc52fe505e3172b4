// Does what its first argument names. It makes the folder `running` when the test may go on.
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Threading;

AppDomain.CurrentDomain.ProcessExit += (_, _) => Console.WriteLine("exit");
switch (args[0])
{
    case "interrupt":
        bool mustStop = false;
        Console.CancelKeyPress += (_, request) =>
        {
            Console.WriteLine(request.SpecialKey);
            request.Cancel = true;
            Volatile.Write(ref mustStop, true);
        };
        Directory.CreateDirectory("running");
        while (!Volatile.Read(ref mustStop)) { }
        break;
    case "cancel" or "allow" or "dispose":
        var handled = new SemaphoreSlim(0);
        var signal = (PosixSignal)int.Parse(args[1]);
        using (PosixSignalRegistration.Create(signal, context => { Console.WriteLine($"older {context.Signal} {context.Cancel}"); handled.Release(); }))
        using (PosixSignalRegistration.Create(signal, context => context.Cancel = args[0] == "cancel"))
        {
            if (args[0] != "dispose") Directory.CreateDirectory("running");
            if (args[0] == "cancel") handled.Wait();
            if (args[0] == "allow") Thread.Sleep(Timeout.Infinite);
        }
        if (args[0] == "cancel") break;
        Directory.CreateDirectory("running");
        Thread.Sleep(Timeout.Infinite);
        break;
    case "stubborn":
        Console.CancelKeyPress += (_, request) => request.Cancel = true;
        Console.Error.WriteLine("running");
        Thread.Sleep(Timeout.Infinite);
        break;
    case "tick":
        int ticks = 0;
        using (new Timer(_ => { if (Interlocked.Increment(ref ticks) == 3) Directory.CreateDirectory("running"); }, null, 20, 10))
            Console.WriteLine($"read {Console.ReadLine()}");
        break;
    case "finalizer":
        Drop(() => new Failing());
        GC.Collect();
        GC.WaitForPendingFinalizers();
        Console.WriteLine("survived");
        break;
    case "files":
        File.WriteAllText("data", "x");
        for (int i = 0; i < 2000; i++) Drop(() => File.OpenRead("data"));
        break;
    case "work":
        Sum(100_000);
        var worker = new Thread(() => Sum(30_000_000)) { Name = "adder" };
        worker.Start();
        worker.Join();
        break;
}

[MethodImpl(MethodImplOptions.NoInlining)]
static void Drop(Func<object> make) => make();

[MethodImpl(MethodImplOptions.NoInlining)]
static long Sum(int count)
{
    long sum = 1;
    for (int i = 1; i < count; i++) sum += sum % i;
    return sum;
}

class Failing
{
    ~Failing() => throw new InvalidOperationException("from a finalizer");
}
