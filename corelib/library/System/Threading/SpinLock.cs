namespace System.Threading;

/// <summary>As for other locks, code at each depth of the event loop counts as a thread of its own.</summary>
public struct SpinLock(bool enableThreadOwnerTracking)
{
    private const int Nobody = 0;

    private readonly bool isAnonymous = !enableThreadOwnerTracking;
    private int holder;

    public readonly bool IsHeld => holder != Nobody;
    public readonly bool IsThreadOwnerTrackingEnabled => !isAnonymous;

    public readonly bool IsHeldByCurrentThread =>
        isAnonymous ? throw new InvalidOperationException("This lock does not track its owner.") : holder == Caller;

    private static int Caller => EventLoop.Depth + 1;

    public void Enter(ref bool lockTaken) => TryEnter(Timeout.Infinite, ref lockTaken);
    public void TryEnter(ref bool lockTaken) => TryEnter(0, ref lockTaken);
    public void TryEnter(TimeSpan timeout, ref bool lockTaken) => TryEnter(Timeouts.From(timeout), ref lockTaken);

    public void TryEnter(int millisecondsTimeout, ref bool lockTaken)
    {
        if (lockTaken)
        {
            lockTaken = false;
            Fail.Argument("The lockTaken argument must be false at first.");
        }
        Timeouts.Check(millisecondsTimeout);
        if (IsHeld && !WaitUntilFree(millisecondsTimeout)) return;
        holder = Caller;
        lockTaken = true;
    }

    public void Exit() => Exit(useMemoryBarrier: true);

    public void Exit(bool useMemoryBarrier)
    {
        if (!isAnonymous && holder != Caller) throw new SynchronizationLockException("The calling thread does not hold the lock.");
        holder = Nobody;
    }

    /// <summary>A holder cannot run until its waiter returns, but any job may release a lock that tracks no owner.</summary>
    private readonly bool WaitUntilFree(int milliseconds)
    {
        if (!isAnonymous && holder == Caller) throw new LockRecursionException("The calling thread already holds the lock.");
        if (milliseconds == 0) return false;
        long start = Environment.TickCount64;
        while (IsHeld)
        {
            long left = milliseconds == Timeout.Infinite ? Timeout.Infinite : Math.Max(start + milliseconds - Environment.TickCount64, 0);
            if (!EventLoop.RunOneJob((int)left) || left == 0) break;
        }
        return !IsHeld;
    }
}
