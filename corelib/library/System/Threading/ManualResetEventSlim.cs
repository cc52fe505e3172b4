namespace System.Threading;

public class ManualResetEventSlim(bool initialState) : IDisposable
{
    private WaitList waiters;
    private ManualResetEvent handle;
    private bool disposed;

    public ManualResetEventSlim() : this(false) { }

    public ManualResetEventSlim(bool initialState, int spinCount) : this(initialState)
    {
        const int MostSpins = 2047;
        ArgumentOutOfRangeException.ThrowIfNegative(spinCount);
        ArgumentOutOfRangeException.ThrowIfGreaterThan(spinCount, MostSpins);
    }

    public bool IsSet { get; private set; } = initialState;

    /// <summary>As on .NET with one processor, where spinning cannot help.</summary>
    public int SpinCount => 1;

    public WaitHandle WaitHandle
    {
        get
        {
            ObjectDisposedException.ThrowIf(disposed, this);
            return handle ??= new ManualResetEvent(IsSet);
        }
    }

    public void Set()
    {
        IsSet = true;
        waiters?.WakeAll();
        handle?.Mirror(true);
    }

    public void Reset()
    {
        ObjectDisposedException.ThrowIf(disposed, this);
        IsSet = false;
        handle?.Mirror(false);
    }

    public void Wait() => Wait(Timeout.Infinite, default);
    public void Wait(CancellationToken cancellationToken) => Wait(Timeout.Infinite, cancellationToken);
    public bool Wait(int millisecondsTimeout) => Wait(millisecondsTimeout, default);
    public bool Wait(TimeSpan timeout) => Wait(Timeouts.From(timeout), default);
    public bool Wait(TimeSpan timeout, CancellationToken cancellationToken) => Wait(Timeouts.From(timeout), cancellationToken);

    public bool Wait(int millisecondsTimeout, CancellationToken cancellationToken)
    {
        ObjectDisposedException.ThrowIf(disposed, this);
        cancellationToken.ThrowIfCancellationRequested();
        Timeouts.Check(millisecondsTimeout);
        return IsSet || (waiters ??= new()).Wait(Deadline.After(millisecondsTimeout), cancellationToken);
    }

    public void Dispose() => Dispose(true);

    protected virtual void Dispose(bool disposing)
    {
        disposed = true;
        handle?.Dispose();
    }
}
