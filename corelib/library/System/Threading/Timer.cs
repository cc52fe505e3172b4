using System.Threading.Tasks;

namespace System.Threading;

public delegate void TimerCallback(object state);

public interface ITimer : IDisposable, IAsyncDisposable
{
    bool Change(TimeSpan dueTime, TimeSpan period);
}

public sealed class Timer : ITimer
{
    private static long active;

    private readonly Action callback;
    private Alarm alarm;
    private RunningCallbacks callbacks;
    private bool repeats;
    private bool disposed;

    public Timer(TimerCallback callback)
    {
        ArgumentNullException.ThrowIfNull(callback);
        this.callback = Ambient.Flow(() => callback(this));
    }

    public Timer(TimerCallback callback, object state, int dueTime, int period) : this(callback, state, (long)dueTime, period) { }

    public Timer(TimerCallback callback, object state, TimeSpan dueTime, TimeSpan period)
        : this(callback, state, Timeouts.ForTimer(dueTime), Timeouts.ForTimer(period)) { }

    public Timer(TimerCallback callback, object state, long dueTime, long period) : this(callback == null ? null : _ => callback(state)) =>
        Change(dueTime, period);

    public Timer(TimerCallback callback, object state, uint dueTime, uint period) : this(callback, state, Signed(dueTime), Signed(period)) { }

    public static long ActiveCount => active;

    private static long Signed(uint milliseconds) => milliseconds == uint.MaxValue ? Timeout.Infinite : milliseconds;

    public bool Change(uint dueTime, uint period) => Change(Signed(dueTime), Signed(period));
    public bool Change(int dueTime, int period) => Change((long)dueTime, period);
    public bool Change(TimeSpan dueTime, TimeSpan period) => Change(Timeouts.ForTimer(dueTime), Timeouts.ForTimer(period));

    public bool Change(long dueTime, long period)
    {
        if (dueTime is < Timeout.Infinite or >= uint.MaxValue) throw CollectionErrors.OutOfRange(nameof(dueTime));
        if (period is < Timeout.Infinite or >= uint.MaxValue) throw CollectionErrors.OutOfRange(nameof(period));
        if (disposed) return false;
        Disarm();
        if (dueTime == Timeout.Infinite) return true;
        (alarm, repeats) = (Alarm.Set(dueTime, Tick, period), period > 0);
        active++;
        return true;
    }

    private void Disarm()
    {
        if (alarm == null) return;
        alarm.Cancel();
        alarm = null;
        active--;
    }

    private void Tick()
    {
        if (!repeats) Disarm();
        callbacks.Begin();
        callback();
        callbacks.End();
    }

    public void Dispose()
    {
        Disarm();
        disposed = true;
    }

    public bool Dispose(WaitHandle notifyObject)
    {
        ArgumentNullException.ThrowIfNull(notifyObject);
        if (disposed) return false;
        Dispose();
        if (notifyObject.TargetIfOpen is WaitableEvent finished) callbacks.WhenNone(finished.Signal);
        return true;
    }

    public ValueTask DisposeAsync()
    {
        Dispose();
        var finished = new Task(null, TaskCreationOptions.RunContinuationsAsynchronously, promise: true);
        callbacks.WhenNone(() => finished.TrySetResult());
        return new(finished);
    }
}

public sealed class PeriodicTimer : IDisposable
{
    private readonly SemaphoreSlim ticks = new(0, 1);
    private readonly ITimer timer;
    private bool disposed, isAwaited;

    public PeriodicTimer(TimeSpan period) : this(period, TimeProvider.System) { }

    public PeriodicTimer(TimeSpan period, TimeProvider timeProvider)
    {
        if (Timeouts.ForTimer(period) == 0) throw CollectionErrors.OutOfRange(nameof(period));
        timer = TimeProvider.Once(timeProvider, Timeout.InfiniteTimeSpan, Signal);
        Period = period;
    }

    public TimeSpan Period
    {
        get;
        set
        {
            if (Timeouts.ForTimer(value) == 0) throw CollectionErrors.OutOfRange(nameof(value));
            ObjectDisposedException.ThrowIf(!timer.Change(field = value, value), this);
        }
    }

    public ValueTask<bool> WaitForNextTickAsync(CancellationToken cancellationToken = default)
    {
        if (isAwaited) throw new InvalidOperationException();
        return cancellationToken.IsCancellationRequested ? ValueTask.FromCanceled<bool>(cancellationToken) : NextTick(cancellationToken);
    }

    private async ValueTask<bool> NextTick(CancellationToken token)
    {
        isAwaited = true;
        try
        {
            if (!disposed) await ticks.WaitAsync(token).ConfigureAwait(false);
            return !disposed;
        }
        finally
        {
            isAwaited = false;
        }
    }

    private void Signal()
    {
        if (ticks.CurrentCount == 0) ticks.Release();
    }

    public void Dispose()
    {
        disposed = true;
        timer.Dispose();
        Signal();
    }
}
