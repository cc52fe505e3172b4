using System.Threading.Tasks;

namespace System.Threading;

public class SemaphoreSlim : IDisposable
{
    private readonly LinkedList<Task<bool>> waiters = new();
    private readonly int maxCount;
    private WaitList blocked;
    private ManualResetEvent handle;
    private bool disposed;

    public SemaphoreSlim(int initialCount) : this(initialCount, int.MaxValue) { }

    public SemaphoreSlim(int initialCount, int maxCount)
    {
        if (initialCount < 0 || initialCount > maxCount) throw CollectionErrors.OutOfRange(nameof(initialCount));
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(maxCount);
        (CurrentCount, this.maxCount) = (initialCount, maxCount);
    }

    public int CurrentCount
    {
        get;
        private set
        {
            field = value;
            handle?.Mirror(value > 0);
        }
    }

    public WaitHandle AvailableWaitHandle
    {
        get
        {
            ObjectDisposedException.ThrowIf(disposed, this);
            return handle ??= new ManualResetEvent(CurrentCount > 0);
        }
    }

    public void Wait() => Wait(Timeout.Infinite, default);
    public void Wait(CancellationToken cancellationToken) => Wait(Timeout.Infinite, cancellationToken);
    public bool Wait(int millisecondsTimeout) => Wait(millisecondsTimeout, default);
    public bool Wait(TimeSpan timeout) => Wait(Milliseconds(timeout), default);
    public bool Wait(TimeSpan timeout, CancellationToken cancellationToken) => Wait(Milliseconds(timeout), cancellationToken);

    public bool Wait(int millisecondsTimeout, CancellationToken cancellationToken)
    {
        ObjectDisposedException.ThrowIf(disposed, this);
        cancellationToken.ThrowIfCancellationRequested();
        Timeouts.Check(millisecondsTimeout);
        return TryTake() || (blocked ??= new()).Compete(TryTake, Deadline.After(millisecondsTimeout), cancellationToken);
    }

    private bool TryTake()
    {
        if (CurrentCount == 0) return false;
        CurrentCount--;
        return true;
    }

    public Task WaitAsync() => WaitAsync(Timeout.Infinite, default);
    public Task WaitAsync(CancellationToken cancellationToken) => WaitAsync(Timeout.Infinite, cancellationToken);
    public Task<bool> WaitAsync(int millisecondsTimeout) => WaitAsync(millisecondsTimeout, default);
    public Task<bool> WaitAsync(TimeSpan timeout) => WaitAsync(Milliseconds(timeout), default);

    public Task<bool> WaitAsync(TimeSpan timeout, CancellationToken cancellationToken) =>
        WaitAsync(Milliseconds(timeout), cancellationToken);

    public Task<bool> WaitAsync(int millisecondsTimeout, CancellationToken cancellationToken)
    {
        ObjectDisposedException.ThrowIf(disposed, this);
        Timeouts.Check(millisecondsTimeout);
        if (cancellationToken.IsCancellationRequested) return Task.FromCanceled<bool>(cancellationToken);
        if (CurrentCount == 0) return millisecondsTimeout == 0 ? Task.FromResult(false) : Enqueue(millisecondsTimeout, cancellationToken);
        CurrentCount--;
        return Task.FromResult(true);
    }

    /// <summary>Any length is allowed here. One of more than 24 days is cut to that.</summary>
    private static int Milliseconds(TimeSpan timeout) => (int)Math.Min(Timeouts.UpTo(long.MaxValue, timeout, nameof(timeout)), int.MaxValue);

    private Task<bool> Enqueue(int milliseconds, CancellationToken token)
    {
        var waiter = new Task<bool>(null, TaskCreationOptions.RunContinuationsAsynchronously, promise: true);
        LinkedListNode<Task<bool>> node = waiters.AddLast(waiter);
        waiter.Limit(milliseconds, () => waiter.TrySetResult(false), token, () => waiter.TrySetError(new OperationCanceledException(token)));
        waiter.CleanUpWith(() => node.List?.Remove(node));
        return waiter;
    }

    public int Release() => Release(1);

    public int Release(int releaseCount)
    {
        ObjectDisposedException.ThrowIf(disposed, this);
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(releaseCount);
        int before = CurrentCount;
        if (maxCount - before < releaseCount) throw new SemaphoreFullException();
        CurrentCount += releaseCount;
        while (releaseCount > 0 && blocked != null && blocked.WakeOne()) releaseCount--;
        while (releaseCount > 0 && CurrentCount > 0 && waiters.First is { } oldest)
        {
            waiters.Remove(oldest);
            if (oldest.Value.IsCompleted) continue;

            // Completing the task can run the program's code, so the counts come first.
            releaseCount--;
            CurrentCount--;
            oldest.Value.TrySetResult(true);
        }
        return before;
    }

    public void Dispose() => Dispose(true);

    protected virtual void Dispose(bool disposing)
    {
        disposed = true;
        handle?.Dispose();
    }
}
