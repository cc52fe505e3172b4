namespace System.Threading;

public abstract class WaitHandle : IDisposable
{
    public const int WaitTimeout = 258;

    private bool disposed;

    protected WaitHandle() { }

    internal virtual bool IsSignaled => false;

    /// <summary>Called when a wait on the handle succeeds.</summary>
    internal virtual void Consume() { }

    internal virtual void Signal() => throw new InvalidOperationException("This kind of handle cannot be signaled.");

    public virtual bool WaitOne() => WaitOne(Timeout.Infinite);
    public virtual bool WaitOne(int millisecondsTimeout) => WaitAll([this], millisecondsTimeout);
    public virtual bool WaitOne(TimeSpan timeout) => WaitOne(Timeouts.From(timeout));
    public virtual bool WaitOne(int millisecondsTimeout, bool exitContext) => WaitOne(millisecondsTimeout);
    public virtual bool WaitOne(TimeSpan timeout, bool exitContext) => WaitOne(timeout);

    public static bool SignalAndWait(WaitHandle toSignal, WaitHandle toWaitOn) => SignalAndWait(toSignal, toWaitOn, Timeout.Infinite, false);

    public static bool SignalAndWait(WaitHandle toSignal, WaitHandle toWaitOn, TimeSpan timeout, bool exitContext) =>
        SignalAndWait(toSignal, toWaitOn, Timeouts.From(timeout), exitContext);

    public static bool SignalAndWait(WaitHandle toSignal, WaitHandle toWaitOn, int millisecondsTimeout, bool exitContext)
    {
        ArgumentNullException.ThrowIfNull(toSignal);
        ArgumentNullException.ThrowIfNull(toWaitOn);
        Timeouts.Check(millisecondsTimeout);
        Check([toSignal, toWaitOn]);
        toSignal.Signal();
        return toWaitOn.WaitOne(millisecondsTimeout);
    }

    public static bool WaitAll(WaitHandle[] waitHandles) => WaitAll(waitHandles, Timeout.Infinite);
    public static bool WaitAll(WaitHandle[] waitHandles, TimeSpan timeout) => WaitAll(waitHandles, Timeouts.From(timeout));
    public static bool WaitAll(WaitHandle[] waitHandles, TimeSpan timeout, bool exitContext) => WaitAll(waitHandles, timeout);
    public static bool WaitAll(WaitHandle[] waitHandles, int millisecondsTimeout, bool exitContext) => WaitAll(waitHandles, millisecondsTimeout);

    public static bool WaitAll(WaitHandle[] waitHandles, int millisecondsTimeout)
    {
        Check(waitHandles);
        if (!EventLoop.Wait(() => Array.TrueForAll(waitHandles, handle => handle.IsSignaled), millisecondsTimeout)) return false;
        foreach (WaitHandle handle in waitHandles) handle.Consume();
        return true;
    }

    public static int WaitAny(WaitHandle[] waitHandles) => WaitAny(waitHandles, Timeout.Infinite);
    public static int WaitAny(WaitHandle[] waitHandles, TimeSpan timeout) => WaitAny(waitHandles, Timeouts.From(timeout));
    public static int WaitAny(WaitHandle[] waitHandles, TimeSpan timeout, bool exitContext) => WaitAny(waitHandles, timeout);
    public static int WaitAny(WaitHandle[] waitHandles, int millisecondsTimeout, bool exitContext) => WaitAny(waitHandles, millisecondsTimeout);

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

    internal static void Check(WaitHandle[] waitHandles)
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
    internal override void Signal() => Set();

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
    private readonly int limit = maximumCount;

    internal override bool IsSignaled => permits.CurrentCount > 0;

    internal override void Consume() => permits.Wait();

    internal override void Signal()
    {
        if (permits.CurrentCount == limit) Fail.InvalidOperation("The semaphore is already at its maximum count.");
        Release();
    }

    public int Release() => permits.Release();
    public int Release(int releaseCount) => permits.Release(releaseCount);
}

public struct NamedWaitHandleOptions
{
    // Both options are on by default.
    private bool isForAllUsers, isForAllSessions;

    public bool CurrentUserOnly { readonly get => !isForAllUsers; set => isForAllUsers = !value; }
    public bool CurrentSessionOnly { readonly get => !isForAllSessions; set => isForAllSessions = !value; }
}

public sealed class Mutex : WaitHandle
{
    private readonly object key = new();

    public Mutex() { }

    public Mutex(bool initiallyOwned)
    {
        if (initiallyOwned) Consume();
    }

    public Mutex(bool initiallyOwned, string name) : this(initiallyOwned, name, out _) { }
    public Mutex(string name, NamedWaitHandleOptions options) : this(false, name) { }
    public Mutex(bool initiallyOwned, string name, NamedWaitHandleOptions options) : this(initiallyOwned, name) { }

    public Mutex(bool initiallyOwned, string name, NamedWaitHandleOptions options, out bool createdNew)
        : this(initiallyOwned, name, out createdNew) { }

    public Mutex(bool initiallyOwned, string name, out bool createdNew)
        : this(string.IsNullOrEmpty(name) ? initiallyOwned : throw NoNames()) => createdNew = true;

    public static Mutex OpenExisting(string name, NamedWaitHandleOptions options) => OpenExisting(name);
    public static bool TryOpenExisting(string name, NamedWaitHandleOptions options, out Mutex result) => TryOpenExisting(name, out result);
    public static bool TryOpenExisting(string name, out Mutex result) => (result = OpenExisting(name)) != null;

    public static Mutex OpenExisting(string name)
    {
        ArgumentException.ThrowIfNullOrEmpty(name);
        throw NoNames();
    }

    private static Exception NoNames() => Fail.Lacking("Named mutexes, which processes share, are not supported.");

    internal override bool IsSignaled => LockTable.IsAvailable(key);

    internal override void Consume() => LockTable.Enter(key);
    internal override void Signal() => ReleaseMutex();

    public void ReleaseMutex() => LockTable.Exit(LockTable.IsHeld(key)
        ? key
        : throw new ApplicationException("Object synchronization method was called from an unsynchronized block of code."));
}
