using System.Runtime.InteropServices;

namespace System.Threading;

public delegate void WaitCallback(object state);

public interface IThreadPoolWorkItem
{
    void Execute();
}

/// <summary>The limits are kept and checked, though all work runs on the one thread.</summary>
public static class ThreadPool
{
    private static (int Workers, int Ports) least = (1, 1), most = (short.MaxValue, 1000);

    public static int ThreadCount => EventLoop.Depth;
    public static long PendingWorkItemCount => EventLoop.QueuedJobs;
    public static long CompletedWorkItemCount => EventLoop.FinishedJobs;

    public static void GetMinThreads(out int workerThreads, out int completionPortThreads) =>
        (workerThreads, completionPortThreads) = least;
    public static void GetMaxThreads(out int workerThreads, out int completionPortThreads) =>
        (workerThreads, completionPortThreads) = most;
    public static void GetAvailableThreads(out int workerThreads, out int completionPortThreads) =>
        (workerThreads, completionPortThreads) = (Math.Max(most.Workers - EventLoop.Depth, 0), most.Ports);

    public static bool SetMinThreads(int workerThreads, int completionPortThreads)
    {
        bool fits = (uint)workerThreads <= (uint)most.Workers && (uint)completionPortThreads <= (uint)most.Ports;
        if (fits) least = (Math.Max(workerThreads, 1), Math.Max(completionPortThreads, 1));
        return fits;
    }

    public static bool SetMaxThreads(int workerThreads, int completionPortThreads)
    {
        bool fits = workerThreads >= least.Workers && completionPortThreads >= least.Ports;
        if (fits) most = (Math.Min(workerThreads, short.MaxValue), completionPortThreads);
        return fits;
    }

    public static bool QueueUserWorkItem(WaitCallback callBack) => QueueUserWorkItem(callBack, null);

    public static bool QueueUserWorkItem(WaitCallback callBack, object state) =>
        QueueUserWorkItem(callBack == null ? null : callBack.Invoke, state, false);

    public static bool QueueUserWorkItem<TState>(Action<TState> callBack, TState state, bool preferLocal)
    {
        ArgumentNullException.ThrowIfNull(callBack);
        EventLoop.Post(Ambient.Flow(() => callBack(state)));
        return true;
    }

    public static bool UnsafeQueueUserWorkItem(WaitCallback callBack, object state) =>
        UnsafeQueueUserWorkItem(callBack == null ? null : callBack.Invoke, state, false);

    public static bool UnsafeQueueUserWorkItem<TState>(Action<TState> callBack, TState state, bool preferLocal)
    {
        ArgumentNullException.ThrowIfNull(callBack);
        EventLoop.Post(() => callBack(state));
        return true;
    }

    public static bool UnsafeQueueUserWorkItem(IThreadPoolWorkItem callBack, bool preferLocal)
    {
        ArgumentNullException.ThrowIfNull(callBack);
        EventLoop.Post(callBack.Execute);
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
