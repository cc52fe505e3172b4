using System.Runtime.ConstrainedExecution;
using System.Threading;

namespace Interp;

/// <summary>The thread that runs finalizers. It starts when the collector first finds work for it.</summary>
internal static class Finalizers
{
    private const long Forever = -1, Nobody = -1;
    private const int BriefWaitMilliseconds = 2000;

    /// <summary>As on .NET, these wait for the ordinary finalizers of the objects that died with them, which may still use them.</summary>
    private static readonly Queue<object> critical = new();

    /// <summary>The seats of the threads that wait for the pass to end.</summary>
    private static readonly List<long> waiters = [];

    [ThreadStatic] private static bool isTheThread;

    private static bool hasThread;
    private static long idleSeat = Nobody;
    private static bool isInPass;

    /// <summary>How many times the thread has found nothing more to do.</summary>
    private static long passes;

    private static bool HasWork => isInPass || critical.Count > 0 || Natives.HasFinalizable();

    /// <summary>False if there is no room for the thread.</summary>
    internal static bool Wake()
    {
        if (idleSeat != Nobody) Natives.Unpark(idleSeat);
        return hasThread || (hasThread = Thread.TryStartBackground(Serve, ".NET Finalizer", ThreadNeed.Essential));
    }

    /// <summary>For a caller that may hold a lock which a finalizer needs, and so must not wait for ever.</summary>
    internal static void AwaitPendingBriefly()
    {
        for (int i = 0; i < BriefWaitMilliseconds && HasWork && !isTheThread && Wake(); i++) Natives.Park(1_000_000);
    }

    internal static void AwaitPending()
    {
        if (!HasWork || isTheThread || !Wake()) return;
        for (long before = passes; passes == before; Natives.Park(Forever)) waiters.Add(Natives.CurrentSeat());
    }

    /// <summary>The thread has been stopped, perhaps in a finalizer, which is not run again.</summary>
    internal static void Recover()
    {
        (hasThread, idleSeat, isInPass) = (false, Nobody, false);
        waiters.Clear();
        if (HasWork) Wake();
    }

    private static void Serve()
    {
        isTheThread = true;
        while (true)
        {
            isInPass = true;
            while (FinalizeNext()) { }
            isInPass = false;
            passes++;
            foreach (long seat in waiters) Natives.Unpark(seat);
            waiters.Clear();

            Natives.ClearUnusedStack();
            idleSeat = Natives.CurrentSeat();
            if (!HasWork) Natives.Park(Forever);
            idleSeat = Nobody;
        }
    }

    /// <summary>It has a frame of its own, so that the thread keeps no trace of the object while it is idle.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    private static bool FinalizeNext()
    {
        object next = Natives.TakeFinalizable();
        if (next is CriticalFinalizerObject or OpenFile) critical.Enqueue(next);
        else if (next is not null || critical.TryDequeue(out next)) Natives.RunFinalizer(next);
        return next is not null;
    }
}

internal static partial class Hooks
{
    internal static void RegisterFinalizer(object target) => Natives.RegisterFinalizer(target);
    internal static void WakeFinalizers() => Finalizers.Wake();
}
