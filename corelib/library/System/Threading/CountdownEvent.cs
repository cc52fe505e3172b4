namespace System.Threading;

public class CountdownEvent : IDisposable
{
    private readonly ManualResetEventSlim zero = new();

    public CountdownEvent(int initialCount) => Reset(initialCount);

    public int InitialCount { get; private set; }
    public int CurrentCount { get; private set; }
    public bool IsSet => zero.IsSet;
    public WaitHandle WaitHandle => zero.WaitHandle;

    public bool Signal() => Signal(1);

    public bool Signal(int signalCount)
    {
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(signalCount);
        if (signalCount > CurrentCount) throw new InvalidOperationException("Invalid attempt made to decrement the event's count below zero.");
        if ((CurrentCount -= signalCount) == 0) zero.Set();
        return IsSet;
    }

    public void AddCount() => AddCount(1);

    public void AddCount(int signalCount)
    {
        if (!TryAddCount(signalCount)) throw new InvalidOperationException("The event is already signaled and cannot be incremented.");
    }

    public bool TryAddCount() => TryAddCount(1);

    public bool TryAddCount(int signalCount)
    {
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(signalCount);
        if (signalCount > int.MaxValue - CurrentCount) Fail.InvalidOperation("The increment operation would cause the CurrentCount to overflow.");
        if (!IsSet) CurrentCount += signalCount;
        return !IsSet;
    }

    public void Reset() => Reset(InitialCount);

    public void Reset(int count)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(count);
        InitialCount = CurrentCount = count;
        if (count == 0) zero.Set();
        else zero.Reset();
    }

    public void Wait() => zero.Wait();
    public void Wait(CancellationToken cancellationToken) => zero.Wait(cancellationToken);
    public bool Wait(int millisecondsTimeout) => zero.Wait(millisecondsTimeout);
    public bool Wait(int millisecondsTimeout, CancellationToken cancellationToken) => zero.Wait(millisecondsTimeout, cancellationToken);
    public bool Wait(TimeSpan timeout) => zero.Wait(timeout);
    public bool Wait(TimeSpan timeout, CancellationToken cancellationToken) => zero.Wait(timeout, cancellationToken);
    public void Dispose() => Dispose(true);
    protected virtual void Dispose(bool disposing) => zero.Dispose();
}
