using System.Threading;

namespace Interp;

/// <summary>A lock that its holder may enter again. Monitors and <see cref="Lock"/> are made of it.</summary>
internal class Exclusion
{
    private long holder;
    private int depth;
    private WaitList waiters;

    internal static long Contentions { get; private set; }

    internal bool IsFree => LockHolder.IsGone(holder);
    internal bool IsHeldByCaller => holder == LockHolder.Current;

    internal bool TryEnter()
    {
        long caller = LockHolder.Current;
        if (TryTake(caller)) return true;
        if (holder != caller) return false;
        depth++;
        return true;
    }

    internal bool TryEnter(int milliseconds) => TryEnter() || Contend(milliseconds, isInterruptible: true);

    internal Scope Enter()
    {
        TryEnter(Timeout.Infinite);
        return new Scope(this);
    }

    internal void Exit()
    {
        if (!IsHeldByCaller) throw NotHeld();
        if (--depth == 0) Release();
    }

    /// <summary>Gives the lock up for a wait on the list, and has it again afterwards, however the wait ends.</summary>
    internal bool WaitOn(WaitList list, int milliseconds)
    {
        int entries = depth;
        var waiter = new Waiter();
        list.Add(waiter);
        Release();
        try
        {
            return waiter.Wait(Deadline.After(milliseconds));
        }
        finally
        {
            if (!TryEnter()) Contend(Timeout.Infinite, isInterruptible: false);
            depth = entries;
        }
    }

    internal static Exception NotHeld() => new SynchronizationLockException();

    protected bool TryTake(long taker)
    {
        if (!IsFree) return false;
        (holder, depth) = (taker, 1);
        return true;
    }

    private void Release()
    {
        holder = LockHolder.Nobody;
        waiters?.WakeOne();
    }

    private bool Contend(int milliseconds, bool isInterruptible)
    {
        if (milliseconds == 0) return false;
        long caller = LockHolder.Current;
        Contentions++;
        return (waiters ??= new()).Compete(() => TryTake(caller), Deadline.After(milliseconds), default, isInterruptible);
    }

    internal readonly struct Scope(Exclusion held) : IDisposable
    {
        public void Dispose() => held.Exit();
    }
}
