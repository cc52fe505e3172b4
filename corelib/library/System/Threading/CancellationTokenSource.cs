using System.Threading.Tasks;

namespace System.Threading;

public class CancellationTokenSource : IDisposable
{
    private LinkedList<Action> callbacks;
    private CancellationTokenRegistration[] links;
    private CancellationToken[] parents;
    private Alarm alarm;
    /// <summary>Takes the alarm's place if the program supplies the clock.</summary>
    private ITimer timer;
    private bool canceled;
    private bool disposed;

    public CancellationTokenSource() { }
    public CancellationTokenSource(int millisecondsDelay) => Arm(Timeouts.Check(millisecondsDelay, nameof(millisecondsDelay)));
    public CancellationTokenSource(TimeSpan delay) => Arm(Timeouts.ForTimer(delay));

    public CancellationTokenSource(TimeSpan delay, TimeProvider timeProvider)
    {
        ArgumentNullException.ThrowIfNull(timeProvider);
        if (timeProvider != TimeProvider.System) timer = TimeProvider.Once(timeProvider, Timeout.InfiniteTimeSpan, Fire);
        Arm(Timeouts.ForTimer(delay));
    }

    internal static CancellationTokenSource Canceled => field ??= new CancellationTokenSource { canceled = true };

    public CancellationToken Token => disposed ? throw Disposed() : new CancellationToken(this);

    public bool IsCancellationRequested => IsCanceled();

    /// <summary>Looks at the clock too, since code that polls in a busy loop never lets the event loop run the alarm.</summary>
    internal bool IsCanceled()
    {
        if (canceled) return true;
        if (alarm != null && alarm.Due <= Natives.MonotonicNanoseconds()) Fire();
        if (parents == null) return canceled;
        foreach (CancellationToken parent in parents)
        {
            if (parent.IsCancellationRequested) Fire();
        }
        return canceled;
    }

    public static CancellationTokenSource CreateLinkedTokenSource(CancellationToken token) => CreateLinkedTokenSource([token]);

    public static CancellationTokenSource CreateLinkedTokenSource(CancellationToken token1, CancellationToken token2) =>
        CreateLinkedTokenSource([token1, token2]);

    public static CancellationTokenSource CreateLinkedTokenSource(params CancellationToken[] tokens) =>
        CreateLinkedTokenSource(new ReadOnlySpan<CancellationToken>(tokens ?? throw new ArgumentNullException(nameof(tokens))));

    public static CancellationTokenSource CreateLinkedTokenSource(params ReadOnlySpan<CancellationToken> tokens)
    {
        if (tokens.Length == 0) throw new ArgumentException("No tokens were supplied.");
        var linked = new CancellationTokenSource { parents = tokens.ToArray(), links = new CancellationTokenRegistration[tokens.Length] };
        for (int index = 0; index < tokens.Length; index++) linked.links[index] = tokens[index].RegisterUnflowed(linked.Fire);
        return linked;
    }

    internal CancellationTokenRegistration Register(Action callback)
    {
        if (!IsCanceled()) return disposed ? default : new CancellationTokenRegistration(Token, (callbacks ??= new()).AddFirst(callback));
        callback();
        return default;
    }

    public void Cancel() => Cancel(throwOnFirstException: false);

    public void Cancel(bool throwOnFirstException)
    {
        if (disposed) throw Disposed();
        Fire(throwOnFirstException);
    }

    public Task CancelAsync()
    {
        if (disposed) return Task.FromException(Disposed());
        canceled = true;
        return callbacks is { Count: > 0 } ? Task.Run(Fire) : Task.CompletedTask;
    }

    private void Fire() => Fire(stopAtError: false);

    private void Fire(bool stopAtError)
    {
        canceled = true;
        Disarm();
        LinkedList<Action> waiting = callbacks;
        callbacks = null;
        List<Exception> errors = null;
        while (waiting?.First is { } newest)
        {
            waiting.Remove(newest);
            try
            {
                newest.Value();
            }
            catch (Exception error) when (!stopAtError)
            {
                (errors ??= []).Add(error);
            }
        }
        if (errors != null) throw new AggregateException(errors);
    }

    public void CancelAfter(TimeSpan delay) => Rearm(Timeouts.ForTimer(delay));
    public void CancelAfter(int millisecondsDelay) => Rearm(Timeouts.Check(millisecondsDelay, nameof(millisecondsDelay)));

    private void Rearm(long millisecondsDelay)
    {
        if (disposed) throw Disposed();

        // Even with no delay, the source is not canceled before this returns.
        if (!canceled) Arm(millisecondsDelay == 0 ? 1 : millisecondsDelay);
    }

    private void Arm(long milliseconds)
    {
        Disarm();
        if (timer != null) timer.Change(TimeSpan.FromMilliseconds(milliseconds), Timeout.InfiniteTimeSpan);
        else if (milliseconds != Timeout.Infinite) alarm = EventLoop.Schedule(milliseconds, Fire);
    }

    private void Disarm()
    {
        if (alarm != null) EventLoop.Unschedule(alarm);
        alarm = null;
        timer?.Change(Timeout.InfiniteTimeSpan, Timeout.InfiniteTimeSpan);
    }

    public bool TryReset()
    {
        if (disposed) throw Disposed();
        if (IsCanceled()) return false;
        Disarm();
        callbacks?.Clear();
        return true;
    }

    public void Dispose() => Dispose(true);

    protected virtual void Dispose(bool disposing)
    {
        disposed = true;
        Disarm();
        timer?.Dispose();
        timer = null;
        foreach (CancellationTokenRegistration link in links ?? []) link.Dispose();
        parents = null;
    }

    private static Exception Disposed() => new ObjectDisposedException(null, "The CancellationTokenSource has been disposed.");
}
