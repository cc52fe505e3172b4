using System.Threading;

/// <summary>Holds every kind of lock, and waits in every kind of list, until the host stops it.</summary>
static class Locks
{
    static readonly Lock gate = new();
    static readonly Mutex mutex = new();
    static readonly ReaderWriterLockSlim slim = new();
    static readonly ReaderWriterLock old = new();
    static readonly AutoResetEvent turnstile = new(false), watched = new(false);
    static readonly SemaphoreSlim permits = new(0), ticks = new(0);
    static readonly Barrier barrier = new(2);
    static readonly Lazy<bool> lazy = new(() => isReady || Hang());
    static SpinLock spin = new();
    static Timer? timer;
    static bool isReady;

    static void Main() { }

    static void HoldAll()
    {
        timer = new Timer(_ => ticks.Release(), null, 1, 1);
        gate.Enter();
        slim.EnterReadLock();
        Block(() => mutex.WaitOne() && Hang());
        Block(() => { old.AcquireWriterLock(Timeout.Infinite); Hang(); });
        Block(() => { bool taken = false; spin.Enter(ref taken); Hang(); });
        Block(() => _ = lazy.Value);
        Block(gate.Enter);
        Block(slim.EnterWriteLock);
        Block(() => turnstile.WaitOne());
        Block(permits.Wait);
        Block(barrier.SignalAndWait);
        ThreadPool.RegisterWaitForSingleObject(watched, (_, _) => permits.Release(), null, Timeout.Infinite, executeOnlyOnce: true);
    }

    static bool Hang()
    {
        Thread.Sleep(Timeout.Infinite);
        return false;
    }

    /// <summary>The names of those that cannot be used.</summary>
    static string Stuck()
    {
        isReady = true;
        while (ticks.Wait(0)) { }
        bool spun = false;
        spin.TryEnter(ref spun);
        old.AcquireWriterLock(0);
        (string Name, bool Works)[] checks =
        [
            ("Lock", !gate.IsHeldByCurrentThread && gate.TryEnter()),
            ("Mutex", mutex.WaitOne(0)),
            ("ReaderWriterLockSlim", slim.WaitingWriteCount == 0 && slim.TryEnterWriteLock(0)),
            ("SpinLock", spun),
            ("Lazy", lazy.Value),
            ("AutoResetEvent", turnstile.Set() && turnstile.WaitOne(0)),
            ("Barrier", barrier.ParticipantsRemaining == 2),
            ("registered wait", watched.Set() && permits.Wait(Timeout.Infinite)),
            ("Timer", ticks.Wait(Timeout.Infinite)),
        ];
        timer!.Dispose();
        return string.Join(", ", checks.Where(check => !check.Works).Select(check => check.Name));
    }

    static void Block(Func<bool> wait) => Block(() => { wait(); });

    static void Block(ThreadStart wait)
    {
        var thread = new Thread(wait);
        thread.Start();
        while (thread.ThreadState != ThreadState.WaitSleepJoin) Thread.Yield();
    }
}
