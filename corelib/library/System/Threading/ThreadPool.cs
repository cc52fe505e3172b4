using System.Runtime.InteropServices;

namespace System.Threading;

public delegate void WaitCallback(object state);

public interface IThreadPoolWorkItem
{
    void Execute();
}

/// <summary>There are no threads for completion ports, so their limits are only kept.</summary>
public static class ThreadPool
{
    private static int leastPorts = 1, mostPorts = 1000;

    public static int ThreadCount => Pool.Workers;
    public static long PendingWorkItemCount => Pool.QueuedJobs;
    public static long CompletedWorkItemCount => Pool.FinishedJobs;

    public static void GetMinThreads(out int workerThreads, out int completionPortThreads) =>
        (workerThreads, completionPortThreads) = (Pool.LeastWorkers, leastPorts);
    public static void GetMaxThreads(out int workerThreads, out int completionPortThreads) =>
        (workerThreads, completionPortThreads) = (Pool.MostWorkers, mostPorts);
    public static void GetAvailableThreads(out int workerThreads, out int completionPortThreads) =>
        (workerThreads, completionPortThreads) = (Math.Max(Pool.MostWorkers - Pool.Workers + Pool.IdleWorkers, 0), mostPorts);

    public static bool SetMinThreads(int workerThreads, int completionPortThreads)
    {
        if ((uint)workerThreads > (uint)Pool.MostWorkers || (uint)completionPortThreads > (uint)mostPorts) return false;
        leastPorts = Math.Max(completionPortThreads, 1);
        Pool.SetLimits(Math.Max(workerThreads, 1), Pool.MostWorkers);
        return true;
    }

    public static bool SetMaxThreads(int workerThreads, int completionPortThreads)
    {
        if (workerThreads < Pool.LeastWorkers || completionPortThreads < leastPorts) return false;
        mostPorts = completionPortThreads;
        Pool.SetLimits(Pool.LeastWorkers, Math.Min(workerThreads, short.MaxValue));
        return true;
    }

    public static bool QueueUserWorkItem(WaitCallback callBack) => QueueUserWorkItem(callBack, null);

    public static bool QueueUserWorkItem(WaitCallback callBack, object state) =>
        QueueUserWorkItem(callBack == null ? null : callBack.Invoke, state, false);

    public static bool QueueUserWorkItem<TState>(Action<TState> callBack, TState state, bool preferLocal)
    {
        ArgumentNullException.ThrowIfNull(callBack);
        Pool.Post(Ambient.Flow(() => callBack(state)));
        return true;
    }

    public static bool UnsafeQueueUserWorkItem(WaitCallback callBack, object state) =>
        UnsafeQueueUserWorkItem(callBack == null ? null : callBack.Invoke, state, false);

    public static bool UnsafeQueueUserWorkItem<TState>(Action<TState> callBack, TState state, bool preferLocal)
    {
        ArgumentNullException.ThrowIfNull(callBack);
        Pool.Post(() => callBack(state));
        return true;
    }

    public static bool UnsafeQueueUserWorkItem(IThreadPoolWorkItem callBack, bool preferLocal)
    {
        ArgumentNullException.ThrowIfNull(callBack);
        if (callBack is Tasks.Task) Fail.OutOfRange(nameof(callBack));
        Pool.Post(callBack);
        return true;
    }

    public static RegisteredWaitHandle RegisterWaitForSingleObject(
        WaitHandle waitObject, WaitOrTimerCallback callBack, object state, int millisecondsTimeOutInterval, bool executeOnlyOnce) =>
        new(waitObject, callBack, state, millisecondsTimeOutInterval, executeOnlyOnce, flowsContext: true);

    public static RegisteredWaitHandle RegisterWaitForSingleObject(
        WaitHandle waitObject, WaitOrTimerCallback callBack, object state, long millisecondsTimeOutInterval, bool executeOnlyOnce) =>
        new(waitObject, callBack, state, millisecondsTimeOutInterval, executeOnlyOnce, flowsContext: true);

    public static RegisteredWaitHandle RegisterWaitForSingleObject(
        WaitHandle waitObject, WaitOrTimerCallback callBack, object state, uint millisecondsTimeOutInterval, bool executeOnlyOnce) =>
        new(waitObject, callBack, state, (int)millisecondsTimeOutInterval, executeOnlyOnce, flowsContext: true);

    public static RegisteredWaitHandle RegisterWaitForSingleObject(
        WaitHandle waitObject, WaitOrTimerCallback callBack, object state, TimeSpan timeout, bool executeOnlyOnce) =>
        new(waitObject, callBack, state, Timeouts.From(timeout), executeOnlyOnce, flowsContext: true);

    public static RegisteredWaitHandle UnsafeRegisterWaitForSingleObject(
        WaitHandle waitObject, WaitOrTimerCallback callBack, object state, int millisecondsTimeOutInterval, bool executeOnlyOnce) =>
        new(waitObject, callBack, state, millisecondsTimeOutInterval, executeOnlyOnce, flowsContext: false);

    public static RegisteredWaitHandle UnsafeRegisterWaitForSingleObject(
        WaitHandle waitObject, WaitOrTimerCallback callBack, object state, long millisecondsTimeOutInterval, bool executeOnlyOnce) =>
        new(waitObject, callBack, state, millisecondsTimeOutInterval, executeOnlyOnce, flowsContext: false);

    public static RegisteredWaitHandle UnsafeRegisterWaitForSingleObject(
        WaitHandle waitObject, WaitOrTimerCallback callBack, object state, uint millisecondsTimeOutInterval, bool executeOnlyOnce) =>
        new(waitObject, callBack, state, (int)millisecondsTimeOutInterval, executeOnlyOnce, flowsContext: false);

    public static RegisteredWaitHandle UnsafeRegisterWaitForSingleObject(
        WaitHandle waitObject, WaitOrTimerCallback callBack, object state, TimeSpan timeout, bool executeOnlyOnce) =>
        new(waitObject, callBack, state, Timeouts.From(timeout), executeOnlyOnce, flowsContext: false);

    public static bool BindHandle(nint osHandle) => throw NoCompletionPorts();
    public static bool BindHandle(SafeHandle osHandle) => throw NoCompletionPorts();

    private static PlatformNotSupportedException NoCompletionPorts() => new("Only Windows can bind a handle to the thread pool.");
}
