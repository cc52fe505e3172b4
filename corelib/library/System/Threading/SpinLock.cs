namespace System.Threading;

public struct SpinLock(bool enableThreadOwnerTracking)
{
    private readonly bool isAnonymous = !enableThreadOwnerTracking;
    private long holder;

    public readonly bool IsHeld => !LockHolder.IsGone(holder);
    public readonly bool IsThreadOwnerTrackingEnabled => !isAnonymous;

    public readonly bool IsHeldByCurrentThread =>
        isAnonymous ? throw new InvalidOperationException("This lock does not track its owner.") : holder == LockHolder.Current;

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
        holder = LockHolder.Current;
        lockTaken = true;
    }

    public void Exit() => Exit(useMemoryBarrier: true);

    public void Exit(bool useMemoryBarrier)
    {
        if (!isAnonymous && holder != LockHolder.Current) throw new SynchronizationLockException("The calling thread does not hold the lock.");
        holder = LockHolder.Nobody;
    }

    private readonly bool WaitUntilFree(int milliseconds)
    {
        if (!isAnonymous && holder == LockHolder.Current) throw new LockRecursionException("The calling thread already holds the lock.");
        Deadline deadline = Deadline.After(milliseconds);
        for (SpinWait spinner = default; IsHeld; spinner.SpinOnce())
        {
            if (deadline.HasPassed) return false;
        }
        return true;
    }
}
