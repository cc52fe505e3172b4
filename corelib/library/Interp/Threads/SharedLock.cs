using System.Threading;

namespace Interp;

/// <summary>Who holds a reader-writer lock, and who waits for it. Threads that want to write go before those that want to read.</summary>
/// <param name="alternates">Whether those that waited to read through one write still go before the next.</param>
internal sealed class SharedLock(bool alternates = false)
{
    internal enum Mode { Read, Upgradeable, Write }

    private const int Modes = 3;

    private State state;

    private State Now => state?.Era == LockHolder.LastGone ? state : state = new State(alternates);

    internal int Readers => Now.Holders[(int)Mode.Read];
    internal bool IsHeldByCaller => Now.Find(LockHolder.Current) != null;

    internal int Waiting(Mode mode) => Now.Waiting[(int)mode];

    /// <summary>How often the caller has entered that mode.</summary>
    internal int Held(Mode mode) => Now.Find(LockHolder.Current)?.Depths[(int)mode] ?? 0;

    internal bool TryEnter(Mode mode, int milliseconds, int times = 1, bool isInterruptible = true) =>
        Now.TryTake(LockHolder.Current, mode, times) || (milliseconds != 0 && Contend(mode, milliseconds, times, isInterruptible));

    /// <summary>The caller must hold it that often.</summary>
    internal void Exit(Mode mode, int times = 1)
    {
        if (times > 0) Now.Release(LockHolder.Current, mode, times);
    }

    private bool Contend(Mode mode, int milliseconds, int times, bool isInterruptible)
    {
        (State now, long caller) = (Now, LockHolder.Current);
        bool isWaiting = true;
        now.Waiting[(int)mode]++;
        try
        {
            return now.Waiters.Compete(Attempt, Deadline.After(milliseconds), default, isInterruptible);
        }
        finally
        {
            // A writer that gives up may be all that held the readers back.
            if (isWaiting)
            {
                now.EndWait(mode);
                now.Waiters.WakeAll();
            }
        }

        bool Attempt()
        {
            if (!now.TryTake(caller, mode, times)) return false;
            isWaiting = false;
            now.EndWait(mode);
            return true;
        }
    }

    /// <summary>What one thread holds. One that holds nothing is free for any thread's use.</summary>
    private sealed class Hold
    {
        internal readonly int[] Depths = new int[Modes];
        internal long Holder;
        internal Hold Next;

        internal bool IsEmpty => Depths is [0, 0, 0];
    }

    /// <summary>It is dropped when the host stops the program.</summary>
    private sealed class State(bool alternates)
    {
        internal readonly long Era = LockHolder.LastGone;
        internal readonly WaitList Waiters = new();

        /// <summary>How many threads hold each mode, and wait for it.</summary>
        internal readonly int[] Holders = new int[Modes], Waiting = new int[Modes];

        private Hold holds;

        /// <summary>How many waiting readers must come in, or give up, before the next writer.</summary>
        private int readersDue;

        internal void EndWait(Mode mode)
        {
            Waiting[(int)mode]--;
            if (mode == Mode.Read && readersDue > 0) readersDue--;
        }

        internal Hold Find(long holder)
        {
            Hold hold = holds;
            while (hold != null && hold.Holder != holder) hold = hold.Next;
            return hold;
        }

        internal bool TryTake(long taker, Mode mode, int times)
        {
            Hold own = Find(taker);
            if (!Admits(own, mode)) return false;
            own ??= Find(LockHolder.Nobody) ?? (holds = new Hold { Next = holds });
            own.Holder = taker;
            if (own.Depths[(int)mode] == 0) Holders[(int)mode]++;
            own.Depths[(int)mode] += times;
            return true;
        }

        internal void Release(long holder, Mode mode, int times)
        {
            Hold own = Find(holder);
            if ((own.Depths[(int)mode] -= times) > 0) return;
            Holders[(int)mode]--;
            if (alternates && mode == Mode.Write) readersDue = Waiting[(int)Mode.Read];
            if (own.IsEmpty) own.Holder = LockHolder.Nobody;

            // While two threads still read, a reader's going lets nobody in.
            if (mode != Mode.Read || Holders[(int)Mode.Read] <= 1) Waiters.WakeAll();
        }

        private bool Admits(Hold own, Mode mode)
        {
            if (Others(own, Mode.Write) > 0) return false;
            if (mode != Mode.Read && Others(own, Mode.Upgradeable) > 0) return false;
            if (mode == Mode.Write) return Others(own, Mode.Read) == 0 && readersDue == 0;

            // A thread that is inside already must not wait for a writer, which waits for it.
            return own != null || readersDue > 0 || Waiting[(int)Mode.Write] == 0;
        }

        private int Others(Hold own, Mode mode) => Holders[(int)mode] - (own?.Depths[(int)mode] > 0 ? 1 : 0);
    }
}
