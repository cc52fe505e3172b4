using System.Threading.Tasks;

namespace System.Threading;

public class CancellationTokenSource : IDisposable
{
    private LinkedList<Action> callbacks;
    private CancellationTokenRegistration[] links;
    private Alarm alarm;
    /// <summary>Takes the alarm's place if the program supplies the clock.</summary>
    private ITimer timer;
    private ManualResetEvent handle;

    // The callback that is running, its thread, and a task for those who wait for its end.
    private LinkedListNode<Action> running;
    private long runner;
    private Task endOfRunning;

    private bool canceled;
    private bool disposed;

    public CancellationTokenSource() { }
    public CancellationTokenSource(int millisecondsDelay) => Begin(Timeouts.Check(millisecondsDelay, nameof(millisecondsDelay)));
    public CancellationTokenSource(TimeSpan delay) => Begin(Timeouts.ForTimer(delay));

    public CancellationTokenSource(TimeSpan delay, TimeProvider timeProvider)
    {
        ArgumentNullException.ThrowIfNull(timeProvider);
        if (timeProvider != TimeProvider.System) timer = TimeProvider.Once(timeProvider, Timeout.InfiniteTimeSpan, Fire);
        Begin(Timeouts.ForTimer(delay));
    }

    internal static CancellationTokenSource Canceled => field ??= new CancellationTokenSource { canceled = true };
    internal static CancellationTokenSource NeverCanceled => field ??= new CancellationTokenSource();

    public CancellationToken Token => disposed ? throw Disposed() : new CancellationToken(this);

    public bool IsCancellationRequested => canceled;

    internal WaitHandle WaitHandle => disposed ? throw Disposed() : handle ??= new ManualResetEvent(canceled);

    public static CancellationTokenSource CreateLinkedTokenSource(CancellationToken token) => CreateLinkedTokenSource([token]);

    public static CancellationTokenSource CreateLinkedTokenSource(CancellationToken token1, CancellationToken token2) =>
        CreateLinkedTokenSource([token1, token2]);

    public static CancellationTokenSource CreateLinkedTokenSource(params CancellationToken[] tokens) =>
        CreateLinkedTokenSource(new ReadOnlySpan<CancellationToken>(tokens ?? throw new ArgumentNullException(nameof(tokens))));

    public static CancellationTokenSource CreateLinkedTokenSource(params ReadOnlySpan<CancellationToken> tokens)
    {
        if (tokens.Length == 0) throw new ArgumentException("No tokens were supplied.");
        var linked = new CancellationTokenSource { links = new CancellationTokenRegistration[tokens.Length] };
        for (int index = 0; index < tokens.Length; index++) linked.links[index] = tokens[index].RegisterUnflowed(linked.Fire);
        return linked;
    }

    internal CancellationTokenRegistration Register(Action callback)
    {
        if (!canceled) return disposed ? default : new CancellationTokenRegistration(Token, (callbacks ??= new()).AddFirst(callback));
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
        return BeginCancel() is { Count: > 0 } waiting ? Task.Run(() => RunAll(waiting, stopAtError: false)) : Task.CompletedTask;
    }

    private void Fire() => Fire(stopAtError: false);
    private void Fire(bool stopAtError) => RunAll(BeginCancel(), stopAtError);

    /// <summary>Gives the callbacks, to the first caller alone.</summary>
    private LinkedList<Action> BeginCancel()
    {
        (LinkedList<Action> waiting, callbacks, canceled) = (callbacks, null, true);
        handle?.Mirror(true);
        Disarm();
        return waiting;
    }

    private void RunAll(LinkedList<Action> waiting, bool stopAtError)
    {
        List<Exception> errors = null;
        while (waiting?.First is { } newest)
        {
            waiting.Remove(newest);
            (running, runner) = (newest, LockHolder.Current);
            try
            {
                newest.Value();
            }
            catch (Exception error) when (!stopAtError)
            {
                (errors ??= []).Add(error);
            }
            finally
            {
                (Task end, endOfRunning, running) = (endOfRunning, null, null);
                end?.TrySetResult();
            }
        }
        if (errors != null) throw new AggregateException(errors);
    }

    /// <summary>Null unless another thread is in that callback.</summary>
    internal Task EndOfCallback(LinkedListNode<Action> callback)
    {
        if (running != callback || runner == LockHolder.Current || LockHolder.IsGone(runner)) return null;
        return endOfRunning ??= new Task(null, TaskCreationOptions.RunContinuationsAsynchronously, promise: true);
    }

    public void CancelAfter(TimeSpan delay) => Rearm(Timeouts.ForTimer(delay));
    public void CancelAfter(int millisecondsDelay) => Rearm(Timeouts.Check(millisecondsDelay, nameof(millisecondsDelay)));

    /// <summary>A source that is made with no delay is canceled from the start.</summary>
    private void Begin(long milliseconds)
    {
        if (milliseconds == 0) canceled = true;
        else Arm(milliseconds);
    }

    private void Rearm(long millisecondsDelay)
    {
        if (disposed) throw Disposed();
        if (!canceled) Arm(millisecondsDelay);
    }

    private void Arm(long milliseconds)
    {
        alarm?.Cancel();
        if (timer != null) timer.Change(TimeSpan.FromMilliseconds(milliseconds), Timeout.InfiniteTimeSpan);
        else if (milliseconds != Timeout.Infinite) alarm = Alarm.Set(milliseconds, Fire);
    }

    private void Disarm()
    {
        alarm?.Cancel();
        alarm = null;
        timer?.Change(Timeout.InfiniteTimeSpan, Timeout.InfiniteTimeSpan);
    }

    public bool TryReset()
    {
        if (disposed) throw Disposed();
        if (canceled) return false;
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
        handle?.Dispose();
    }

    private static Exception Disposed() => new ObjectDisposedException(null, "The CancellationTokenSource has been disposed.");
}
