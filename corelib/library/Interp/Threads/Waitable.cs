using System.Threading;

namespace Interp;

/// <summary>What a wait handle stands for. A signal goes straight to the oldest waiter that can use it.</summary>
internal abstract class Waitable
{
    private WaitList waiters;

    /// <summary>The pool's waits, which have no thread, and so go on after the host has stopped the program.</summary>
    internal LinkedList<RegisteredWaitHandle> Registered;

    internal abstract bool IsAvailableTo(Thread thread);

    /// <summary>Says whether it is a mutex that its last owner abandoned.</summary>
    internal abstract bool Take(Thread thread);

    internal abstract void Signal();

    protected void Offer()
    {
        waiters?.ServeAll();
        while (Registered?.First is { } oldest && oldest.Value.TryTake()) { }
    }

    /// <summary>The index of the one that was taken, 0 if all were, or <see cref="WaitHandle.WaitTimeout"/>.</summary>
    /// <param name="abandoned">The index of an abandoned mutex among those taken, or -1.</param>
    internal static int Wait(Waitable[] targets, bool needsAll, int milliseconds, out int abandoned)
    {
        Thread thread = Thread.CurrentThread;
        thread.ThrowIfInterrupted();
        int taken = WaitHandle.WaitTimeout, orphan = -1;
        Func<bool> attempt = needsAll ? TakeAll : TakeAny;
        if (!attempt() && milliseconds != 0)
        {
            var waiter = new Waiter(attempt);
            foreach (Waitable target in targets) (target.waiters ??= new()).Add(waiter);
            waiter.Wait(Deadline.After(milliseconds));
        }
        abandoned = orphan;
        return taken;

        bool TakeAny()
        {
            for (int index = 0; index < targets.Length; index++)
            {
                if (!targets[index].IsAvailableTo(thread)) continue;
                if (targets[index].Take(thread)) orphan = index;
                taken = index;
                return true;
            }
            return false;
        }

        bool TakeAll()
        {
            foreach (Waitable target in targets)
            {
                if (!target.IsAvailableTo(thread)) return false;
            }
            for (int index = 0; index < targets.Length; index++)
            {
                if (targets[index].Take(thread)) orphan = index;
            }
            taken = 0;
            return true;
        }
    }
}

internal sealed class WaitableEvent(bool isSet, bool staysSet) : Waitable
{
    internal override bool IsAvailableTo(Thread thread) => isSet;

    internal override bool Take(Thread thread)
    {
        isSet = staysSet;
        return false;
    }

    internal override void Signal()
    {
        isSet = true;
        Offer();
    }

    internal void Reset() => isSet = false;
}

internal sealed class WaitableSemaphore(int count, int most) : Waitable
{
    internal override bool IsAvailableTo(Thread thread) => count > 0;

    internal override bool Take(Thread thread)
    {
        count--;
        return false;
    }

    internal override void Signal()
    {
        if (count == most) Fail.InvalidOperation("The semaphore is already at its maximum count.");
        Release(1);
    }

    internal int Release(int released)
    {
        int before = count;
        if (most - before < released) throw new SemaphoreFullException();
        count += released;
        Offer();
        return before;
    }
}

internal sealed class WaitableMutex : Waitable
{
    private Thread owner;

    /// <summary>Only tells whether the host has stopped the program since the mutex was taken.</summary>
    private long holder;
    private int depth;
    private bool isAbandoned;

    private bool IsFree => LockHolder.IsGone(holder);

    internal override bool IsAvailableTo(Thread thread) => IsFree || owner == thread;

    internal override bool Take(Thread thread)
    {
        if (IsFree)
        {
            (owner, holder, depth) = (thread, LockHolder.Current, 0);
            thread.Mutexes.Add(this);
        }
        depth++;
        bool wasAbandoned = isAbandoned;
        isAbandoned = false;
        return wasAbandoned;
    }

    internal override void Signal()
    {
        if (IsFree || owner != Thread.CurrentThread)
        {
            throw new ApplicationException("Object synchronization method was called from an unsynchronized block of code.");
        }
        if (--depth == 0) Release();
    }

    internal void Abandon()
    {
        isAbandoned = true;
        Release();
    }

    private void Release()
    {
        owner.Mutexes.Remove(this);
        (owner, holder) = (null, LockHolder.Nobody);
        Offer();
    }
}
