namespace System.Threading;

public abstract class WaitHandle : IDisposable
{
    public const int WaitTimeout = 258;

    private bool disposed;

    protected WaitHandle() { }

    internal virtual bool IsSignaled => false;

    /// <summary>Called when a wait on the handle succeeds.</summary>
    internal virtual void Consume() { }

    public virtual bool WaitOne() => WaitOne(Timeout.Infinite);
    public virtual bool WaitOne(int millisecondsTimeout) => WaitAll([this], millisecondsTimeout);
    public virtual bool WaitOne(TimeSpan timeout) => WaitOne(Timeouts.From(timeout));

    public static bool WaitAll(WaitHandle[] waitHandles) => WaitAll(waitHandles, Timeout.Infinite);
    public static bool WaitAll(WaitHandle[] waitHandles, TimeSpan timeout) => WaitAll(waitHandles, Timeouts.From(timeout));

    public static bool WaitAll(WaitHandle[] waitHandles, int millisecondsTimeout)
    {
        Check(waitHandles);
        if (!EventLoop.Wait(() => Array.TrueForAll(waitHandles, handle => handle.IsSignaled), millisecondsTimeout)) return false;
        foreach (WaitHandle handle in waitHandles) handle.Consume();
        return true;
    }

    public static int WaitAny(WaitHandle[] waitHandles) => WaitAny(waitHandles, Timeout.Infinite);
    public static int WaitAny(WaitHandle[] waitHandles, TimeSpan timeout) => WaitAny(waitHandles, Timeouts.From(timeout));

    public static int WaitAny(WaitHandle[] waitHandles, int millisecondsTimeout)
    {
        Check(waitHandles);
        int index = -1;
        if (!EventLoop.Wait(() => (index = Array.FindIndex(waitHandles, handle => handle.IsSignaled)) >= 0, millisecondsTimeout))
        {
            return WaitTimeout;
        }
        waitHandles[index].Consume();
        return index;
    }

    private static void Check(WaitHandle[] waitHandles)
    {
        ArgumentNullException.ThrowIfNull(waitHandles);
        foreach (WaitHandle handle in waitHandles) ObjectDisposedException.ThrowIf(handle.disposed, handle);
    }

    public virtual void Close() => Dispose();
    public void Dispose() => Dispose(true);
    protected virtual void Dispose(bool explicitDisposing) => disposed = true;
}

/// <summary>A handle that is signaled while a condition holds.</summary>
internal sealed class ConditionHandle(Func<bool> condition) : WaitHandle
{
    internal override bool IsSignaled => condition();
}

public enum EventResetMode { AutoReset, ManualReset }

public class EventWaitHandle(bool initialState, EventResetMode mode) : WaitHandle
{
    private bool signaled = initialState;

    internal override bool IsSignaled => signaled;

    internal override void Consume() => signaled = mode == EventResetMode.ManualReset;

    public bool Set() => signaled = true;

    public bool Reset()
    {
        signaled = false;
        return true;
    }
}

public sealed class ManualResetEvent(bool initialState) : EventWaitHandle(initialState, EventResetMode.ManualReset);

public sealed class AutoResetEvent(bool initialState) : EventWaitHandle(initialState, EventResetMode.AutoReset);

public sealed class Semaphore(int initialCount, int maximumCount) : WaitHandle
{
    private readonly SemaphoreSlim permits = new(initialCount, maximumCount);

    internal override bool IsSignaled => permits.CurrentCount > 0;

    internal override void Consume() => permits.Wait();

    public int Release() => permits.Release();
    public int Release(int releaseCount) => permits.Release(releaseCount);
}

public sealed class Mutex : WaitHandle
{
    private readonly object key = new();

    public Mutex() { }

    public Mutex(bool initiallyOwned)
    {
        if (initiallyOwned) Consume();
    }

    internal override bool IsSignaled => LockTable.IsAvailable(key);

    internal override void Consume() => LockTable.Enter(key);

    public void ReleaseMutex() => LockTable.Exit(LockTable.IsHeld(key)
        ? key
        : throw new ApplicationException("Object synchronization method was called from an unsynchronized block of code."));
}
