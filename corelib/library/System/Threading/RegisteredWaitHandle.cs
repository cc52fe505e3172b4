namespace System.Threading;

public delegate void WaitOrTimerCallback(object state, bool timedOut);

/// <summary>A wait with no thread. One that repeats starts again when its callback does.</summary>
public sealed class RegisteredWaitHandle : MarshalByRefObject
{
    private readonly Waitable watched;
    private readonly WaitOrTimerCallback callback;
    private readonly object state;
    private readonly ExecutionContext context;
    private readonly long timeout;
    private readonly bool repeats;
    private LinkedListNode<RegisteredWaitHandle> place;
    private Alarm alarm;
    private RunningCallbacks callbacks;
    private bool isUnregistered;

    internal RegisteredWaitHandle(
        WaitHandle waitObject, WaitOrTimerCallback callBack, object state, long millisecondsTimeOutInterval, bool once, bool flowsContext)
    {
        ArgumentOutOfRangeException.ThrowIfLessThan(millisecondsTimeOutInterval, Timeout.Infinite);
        ArgumentOutOfRangeException.ThrowIfGreaterThan(millisecondsTimeOutInterval, int.MaxValue);
        ArgumentNullException.ThrowIfNull(waitObject);
        ArgumentNullException.ThrowIfNull(callBack);
        (watched, callback, this.state, timeout, repeats) = (waitObject.Target, callBack, state, millisecondsTimeOutInterval, !once);
        context = flowsContext ? Ambient.Current : null;
        StartWaiting();
    }

    public bool Unregister(WaitHandle waitObject)
    {
        if (isUnregistered) return false;
        isUnregistered = true;
        StopWaiting();
        if (waitObject?.TargetIfOpen is WaitableEvent finished) callbacks.WhenNone(finished.Signal);
        return true;
    }

    internal bool TryTake()
    {
        if (!watched.IsAvailableTo(Thread.Nobody)) return false;
        watched.Take(Thread.Nobody);
        EndWait(timedOut: false);
        return true;
    }

    private void StartWaiting()
    {
        if (TryTake()) return;
        if (timeout != Timeout.Infinite) alarm = Alarm.Set(timeout, () => EndWait(timedOut: true));
        place = (watched.Registered ??= new()).AddLast(this);
    }

    private void StopWaiting()
    {
        place?.List.Remove(place);
        alarm?.Cancel();
        (place, alarm) = (null, null);
    }

    private void EndWait(bool timedOut)
    {
        StopWaiting();
        Pool.Post(() => CallBack(timedOut));
        callbacks.Queued();
    }

    private void CallBack(bool timedOut)
    {
        callbacks.BeginQueued();
        if (repeats && !isUnregistered) StartWaiting();
        using (Ambient.Enter(context)) callback(state, timedOut);
        callbacks.End();
    }
}
