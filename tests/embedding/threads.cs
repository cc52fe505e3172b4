// What the embedding tests of threads call.
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Tasks;

static class Program
{
    static void Main() { }

    public static Thread Start(ThreadStart body)
    {
        var thread = new Thread(body);
        thread.Start();
        return thread;
    }
}

static class Host
{
    public static extern void Act();
    public static extern void Ping();
    public static extern int Visit(int number);
}

static class Visitors
{
    [ThreadStatic] static int own;
    [ThreadStatic] static object held;

    static int Own() => own;

    // The host calls this from Visit. Other visitors come meanwhile.
    static int OwnIfLocked()
    {
        Thread.Yield();
        return Monitor.IsEntered(held) ? own++ : -1;
    }

    static int[] Visit(int count)
    {
        own = 99;
        var results = new int[count];
        var threads = Enumerable.Range(0, count).Select(number => Program.Start(() =>
        {
            (own, held) = (number * 10, new object());
            lock (held) results[number] = Host.Visit(number) + Host.Visit(number) + own;
        }));
        threads.ToList().ForEach(thread => thread.Join());
        return results;
    }

    static void Talk()
    {
        Program.Start(() => Console.WriteLine("thread " + Console.ReadLine())).Join();
        Task.Run(() => Console.Error.WriteLine("pool " + Console.ReadLine())).Wait();
        Program.Start(() => { Console.Write(new string('x', 100_000)); Console.Out.Flush(); }).Join();
    }
}

// Threads that are stuck in every way.
static class Crowd
{
    const int Size = 10;

    static readonly object gate = new();
    static readonly Lock modernGate = new();
    static readonly List<Thread> threads = [];
    static readonly SynchronizationContext context = new();
    static Timer timer;
    static volatile int arrived, progress, cleanups, finalized;
    static volatile bool isStuck, holdsLocks, isConstructing;
    static int sticksFinalizer;

    static class Slow
    {
        static Slow()
        {
            isConstructing = true;
            if (isStuck) Arrive(Hang);
        }

        public static int Answer() => 42;
    }

    class Litter
    {
        ~Litter()
        {
            if (Interlocked.Exchange(ref sticksFinalizer, 0) == 1) Arrive(Hang);
            finalized++;
        }
    }

    static int Progress() => progress;
    static int Cleanups() => cleanups;
    static int Alive() => threads.Count(thread => thread.IsAlive);
    static void Hang() { while (true) progress++; }
    static void Sleep() => Thread.Sleep(Timeout.Infinite);
    static void HangInLock() { lock (context) Hang(); }
    static void AwaitProgress() { for (int before = progress; progress == before;) Thread.Yield(); }
    static void ActOnThread() => Program.Start(() => Arrive(Host.Act)).Join();

    static void Arrive(Action getStuck)
    {
        Interlocked.Increment(ref arrived);
        try { getStuck(); }
        catch { cleanups++; }
        finally { cleanups++; }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void DropLitter() { for (int i = 0; i < 20; i++) new Litter(); }

    static void Add(ThreadStart body) => threads.Add(Program.Start(body));

    // Those that spin come last, since each makes all the others wait.
    static void Gather()
    {
        (arrived, isStuck, holdsLocks, isConstructing, sticksFinalizer) = (0, true, false, false, 1);
        SynchronizationContext.SetSynchronizationContext(context);
        Add(() => Arrive(Sleep));
        Add(() => { lock (gate) lock (modernGate) { holdsLocks = true; Arrive(Sleep); } });
        while (!holdsLocks) Thread.Yield();
        Add(() => Arrive(() => { lock (gate) { } }));
        ThreadPool.QueueUserWorkItem(_ => Arrive(Sleep));
        timer = new Timer(_ => Arrive(Sleep), null, 1, Timeout.Infinite);
        while (arrived < 5) Thread.Sleep(1);
        DropLitter();
        GC.Collect();
        Add(() => Slow.Answer());
        while (!isConstructing) Thread.Yield();
        Add(() => Arrive(() => Slow.Answer()));
        Add(() => Arrive(Hang));
        Add(() => Arrive(() => { while (true) Host.Ping(); }));
        while (arrived < Size) Thread.Yield();
    }

    // Names what does not work.
    static string[] Faults()
    {
        isStuck = false;
        (string Name, Func<bool> Works)[] checks =
        [
            ("context", () => SynchronizationContext.Current == context),
            ("stillness", () => { int before = progress; Thread.Sleep(5); return progress == before; }),
            ("locks", () => Monitor.TryEnter(gate) && modernGate.TryEnter()),
            ("host's lock", () => Task.Run(() => Monitor.TryEnter(context)).Result),
            ("static constructor", () => Slow.Answer() == 42),
            ("join", () => threads.All(thread => thread.Join(0))),
            ("timers", () => Task.Delay(1).Wait(Timeout.Infinite)),
            ("finalizers", () =>
            {
                GC.WaitForPendingFinalizers();
                int before = finalized;
                DropLitter();
                GC.Collect();
                GC.WaitForPendingFinalizers();
                return finalized > before;
            }),
        ];
        return [.. checks.Where(check => !check.Works()).Select(check => check.Name)];
    }

    static void AwaitEndlessFinalizer()
    {
        sticksFinalizer = 1;
        DropLitter();
        GC.Collect();
        GC.WaitForPendingFinalizers();
    }

    static void Exit() => Program.Start(() => Environment.Exit(3)).Join();
    static void Throw() => Program.Start(() => throw new FormatException("from afar")).Join();
    static void Overflow() => Program.Start(() => Recurse(0)).Join();
    static int Recurse(int depth) => Recurse(depth + 1) + 1;
}

static class Greed
{
    // Gives how many threads could be started.
    static int StartAll()
    {
        var release = new ManualResetEventSlim();
        var threads = new List<Thread>();
        try
        {
            while (true) threads.Add(Program.Start(release.Wait));
        }
        catch (OutOfMemoryException)
        {
            release.Set();
        }
        threads.ForEach(thread => thread.Join());
        return threads.Count;
    }

    // Gives the bytes that three threads held together, when each had run out.
    static long Hoard()
    {
        const int Count = 3, Piece = 4000;
        int pieces = 0, full = 0;
        bool isStarted = false;
        var threads = Enumerable.Range(0, Count).Select(_ => Program.Start(() =>
        {
            var kept = new List<byte[]>(2000);
            Interlocked.Decrement(ref full);
            while (!Volatile.Read(ref isStarted)) Thread.Yield();
            try
            {
                for (; ; Thread.Yield())
                {
                    kept.Add(new byte[Piece]);
                    Interlocked.Increment(ref pieces);
                }
            }
            catch (OutOfMemoryException)
            {
                Interlocked.Increment(ref full);
            }
            while (Volatile.Read(ref full) < 0) Thread.Yield();
            kept.Clear();
        })).ToList();
        while (Volatile.Read(ref full) > -Count) Thread.Yield();
        Volatile.Write(ref isStarted, true);
        while (Volatile.Read(ref full) < 0) Thread.Yield();
        threads.ForEach(thread => thread.Join());
        return (long)pieces * Piece;
    }
}
