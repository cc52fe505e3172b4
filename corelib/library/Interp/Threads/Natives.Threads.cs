namespace Interp;

/// <summary>How much of the limit on threads a new one may use.</summary>
internal enum ThreadNeed
{
    /// <summary>Three quarters, so that the pool leaves some to the program.</summary>
    Optional,
    Usual,

    /// <summary>The timers' thread, the finalizers' and the pool's first may pass it.</summary>
    Essential,
}

// Threads take turns. In this library one loses its turn only in the natives that say so, in code that is not the library's,
// and in what is marked Preemptible.
internal static partial class Natives
{
    /// <summary>Has a new thread call <c>Hooks.RunThread</c> with the state. False if the limit or the system allows no more.</summary>
    /// <param name="stackSize">What the program asked for, or 0.</param>
    [MethodImpl(MethodImplOptions.InternalCall)]
    internal static extern bool StartThread(object state, int stackSize, ThreadNeed need);

    /// <summary>What wakes the caller from its next <see cref="Park"/>. It may differ at the next wait, and no two threads ever share one.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    internal static extern long CurrentSeat();

    /// <summary>Gives up the turn until the caller is unparked or the time has passed, or for ever if that is negative. It may return early.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    internal static extern void Park(long nanoseconds);

    /// <summary>Ends that thread's present or next <see cref="Park"/>, if it is still alive. The caller keeps its turn.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    internal static extern void Unpark(long seat);

    /// <summary>Gives up the turn to the threads that are ready, and says whether there were any.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    internal static extern bool YieldTurn();

    /// <summary>Tells the runtime what to call the running thread in a trace or a report.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    internal static extern void NameThread(int id, string name);

    /// <summary>From now on, has <c>Hooks.Recover</c> called before any other code runs after the host has stopped the program.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    internal static extern void RecoverLater();
}
