using System.Threading;

namespace Interp;

/// <summary>One wait of the thread that makes it. It joins any number of wait lists, and leaves them all when it ends.</summary>
internal sealed class Waiter(Func<bool> claim = null)
{
    private readonly long seat = Natives.CurrentSeat();
    private readonly long holder = LockHolder.Current;

    /// <summary>The last place that it took in a list. Each leads to the one before.</summary>
    internal WaitList.Place Places;

    internal bool IsWoken { get; private set; }

    /// <summary>Whether another thread has got it what it waits for.</summary>
    internal bool IsServed { get; private set; }

    /// <summary>Whether the host has stopped its thread.</summary>
    internal bool IsGone => LockHolder.IsGone(holder);

    /// <summary>Tries to get it what it waits for, if it has said how.</summary>
    internal bool TryServe() => IsServed = claim != null && claim();

    internal void Wake()
    {
        IsWoken = true;
        LeaveLists();
        Nudge();
    }

    /// <summary>Has it look again at its token, and for an interrupt.</summary>
    internal void Nudge() => Natives.Unpark(seat);

    /// <summary>Says whether it was woken in time. Being woken comes before all else, so that no wake-up is lost.</summary>
    internal bool Wait(Deadline deadline, CancellationToken token = default, bool isInterruptible = true)
    {
        Thread thread = Thread.CurrentThread;
        CancellationTokenRegistration registration = token.CanBeCanceled ? token.RegisterUnflowed(Nudge) : default;
        bool blocksHost = HostContext.BeginBlock(thread);
        thread.BeginWait(this);
        while (!IsWoken && !token.IsCancellationRequested && !(isInterruptible && thread.IsInterruptPending) && Park(deadline)) { }
        thread.EndWait();
        if (blocksHost) HostContext.EndBlock();
        registration.Unregister();
        if (IsWoken) return true;

        // Throwing runs the program's filters, and nothing must be handed to this waiter meanwhile.
        LeaveLists();
        token.ThrowIfCancellationRequested();
        if (isInterruptible) thread.ThrowIfInterrupted();
        return false;
    }

    /// <summary>The wait of one of the library's own threads, when it has nothing to do.</summary>
    internal bool Rest(Deadline deadline)
    {
        while (!IsWoken && Park(deadline)) { }
        LeaveLists();
        return IsWoken;
    }

    private static bool Park(Deadline deadline)
    {
        long left = deadline.NanosecondsLeft;
        if (left == 0) return false;
        Natives.Park(left);
        return true;
    }

    private void LeaveLists()
    {
        for (; Places != null; Places = Places.Earlier) Places.Leave();
    }
}
