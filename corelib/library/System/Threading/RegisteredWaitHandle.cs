namespace System.Threading;

public delegate void WaitOrTimerCallback(object state, bool timedOut);

/// <summary>Looks at its handle at each turn of the event loop. A wait that repeats starts again when its callback does.</summary>
public sealed class RegisteredWaitHandle : MarshalByRefObject
{
    private readonly WaitHandle watched;
    private readonly WaitOrTimerCallback callback;
    private readonly object state;
    private readonly ExecutionContext context;
    private readonly long timeout;
    private readonly bool repeats;
    private Alarm alarm;
    private int unfinishedCallbacks;
    private bool isUnregistered;
    private EventWaitHandle toSetWhenIdle;

    internal RegisteredWaitHandle(
        WaitHandle waitObject, WaitOrTimerCallback callBack, object state, long millisecondsTimeOutInterval, bool once, bool flowsContext)
    {
        ArgumentOutOfRangeException.ThrowIfLessThan(millisecondsTimeOutInterval, Timeout.Infinite);
        ArgumentOutOfRangeException.ThrowIfGreaterThan(millisecondsTimeOutInterval, int.MaxValue);
        ArgumentNullException.ThrowIfNull(waitObject);
        ArgumentNullException.ThrowIfNull(callBack);
        WaitHandle.Check([waitObject]);
        (watched, callback, this.state, timeout, repeats) = (waitObject, callBack, state, millisecondsTimeOutInterval, !once);
        context = flowsContext ? Ambient.Current : null;
        StartWaiting();
    }

    public bool Unregister(WaitHandle waitObject)
    {
        if (isUnregistered) return false;
        isUnregistered = true;
        StopWaiting();
        toSetWhenIdle = waitObject as EventWaitHandle;
        if (unfinishedCallbacks == 0) toSetWhenIdle?.Set();
        return true;
    }

    private void StartWaiting()
    {
        EventLoop.Turning += Look;
        if (timeout != Timeout.Infinite) alarm = EventLoop.Schedule(timeout, () => EndWait(timedOut: true));
    }

    private void StopWaiting()
    {
        EventLoop.Turning -= Look;
        if (alarm != null) EventLoop.Unschedule(alarm);
        alarm = null;
    }

    private void Look()
    {
        if (!watched.IsSignaled) return;
        watched.Consume();
        EndWait(timedOut: false);
    }

    private void EndWait(bool timedOut)
    {
        StopWaiting();
        unfinishedCallbacks++;
        EventLoop.Post(() => CallBack(timedOut));
    }

    private void CallBack(bool timedOut)
    {
        if (repeats && !isUnregistered) StartWaiting();
        using (Ambient.Enter(context)) callback(state, timedOut);
        if (--unfinishedCallbacks == 0) toSetWhenIdle?.Set();
    }
}
