using Microsoft.Win32.SafeHandles;

namespace System.Threading;

public abstract class WaitHandle : MarshalByRefObject, IDisposable
{
    public const int WaitTimeout = 258;

    private const int MostHandles = 64;

    protected static readonly nint InvalidHandle = -1;

    // The first is dropped when a program asks for the second, which has a finalizer and so is not made sooner.
    private Waitable target;
    private SafeWaitHandle safeHandle;

    protected WaitHandle() { }
    private protected WaitHandle(Waitable target) => this.target = target;

    public virtual nint Handle
    {
        get => SafeWaitHandle.DangerousGetHandle();
        set => SafeWaitHandle = value == InvalidHandle ? null : new SafeWaitHandle(value, ownsHandle: true);
    }

    public SafeWaitHandle SafeWaitHandle
    {
        get => safeHandle ?? (SafeWaitHandle = target == null ? new(InvalidHandle, ownsHandle: false) : new(target));
        set => (safeHandle, target) = (value, null);
    }

    internal Waitable TargetIfOpen => safeHandle is { IsClosed: false } ? SafeWaitHandle.TargetOf(safeHandle.DangerousGetHandle()) : target;
    internal Waitable Target => TargetIfOpen ?? throw new ObjectDisposedException(GetType().FullName);

    public virtual bool WaitOne() => Wait(Timeout.Infinite);
    public virtual bool WaitOne(int millisecondsTimeout) => Wait(Timeouts.Check(millisecondsTimeout));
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
        (Waitable signaled, _) = (toSignal.Target, toWaitOn.Target);
        signaled.Signal();
        return toWaitOn.Wait(millisecondsTimeout);
    }

    public static bool WaitAll(WaitHandle[] waitHandles) => WaitAll(waitHandles, Timeout.Infinite);
    public static bool WaitAll(WaitHandle[] waitHandles, TimeSpan timeout) => WaitAll(waitHandles, Timeouts.From(timeout));
    public static bool WaitAll(WaitHandle[] waitHandles, TimeSpan timeout, bool exitContext) => WaitAll(waitHandles, timeout);
    public static bool WaitAll(WaitHandle[] waitHandles, int millisecondsTimeout, bool exitContext) => WaitAll(waitHandles, millisecondsTimeout);

    public static bool WaitAll(WaitHandle[] waitHandles, int millisecondsTimeout)
    {
        Waitable[] targets = TargetsOf(waitHandles, millisecondsTimeout);
        if (new HashSet<Waitable>(targets).Count < targets.Length) throw new DuplicateWaitObjectException(nameof(waitHandles));
        int outcome = Waitable.Wait(targets, needsAll: true, millisecondsTimeout, out int abandoned);
        return abandoned < 0 ? outcome != WaitTimeout : throw new AbandonedMutexException();
    }

    public static int WaitAny(WaitHandle[] waitHandles) => WaitAny(waitHandles, Timeout.Infinite);
    public static int WaitAny(WaitHandle[] waitHandles, TimeSpan timeout) => WaitAny(waitHandles, Timeouts.From(timeout));
    public static int WaitAny(WaitHandle[] waitHandles, TimeSpan timeout, bool exitContext) => WaitAny(waitHandles, timeout);
    public static int WaitAny(WaitHandle[] waitHandles, int millisecondsTimeout, bool exitContext) => WaitAny(waitHandles, millisecondsTimeout);

    public static int WaitAny(WaitHandle[] waitHandles, int millisecondsTimeout)
    {
        int index = Waitable.Wait(TargetsOf(waitHandles, millisecondsTimeout), needsAll: false, millisecondsTimeout, out int abandoned);
        return abandoned < 0 ? index : throw new AbandonedMutexException(index, waitHandles[index]);
    }

    public virtual void Close() => Dispose();
    public void Dispose() => Dispose(true);

    protected virtual void Dispose(bool explicitDisposing)
    {
        target = null;
        safeHandle?.Dispose();
    }

    private protected T TargetAs<T>() where T : Waitable => Target as T ?? throw new InvalidOperationException("The handle is invalid.");

    /// <summary>As on .NET for Linux, only a mutex could have a name.</summary>
    private protected static void RefuseName(string name)
    {
        if (name != null) throw NoNamedHandles();
    }

    private protected static PlatformNotSupportedException NoNamedHandles() => new("Events and semaphores cannot have names on this system.");

    private bool Wait(int milliseconds)
    {
        int outcome = Waitable.Wait([Target], needsAll: false, milliseconds, out int abandoned);
        return abandoned < 0 ? outcome != WaitTimeout : throw new AbandonedMutexException();
    }

    private static Waitable[] TargetsOf(WaitHandle[] waitHandles, int millisecondsTimeout)
    {
        ArgumentNullException.ThrowIfNull(waitHandles);
        if (waitHandles.Length == 0) Fail.Argument("There must be a handle to wait for.", nameof(waitHandles));
        if (waitHandles.Length > MostHandles) throw new NotSupportedException($"One wait can have at most {MostHandles} handles.");
        Timeouts.Check(millisecondsTimeout);
        var targets = new Waitable[waitHandles.Length];
        for (int index = 0; index < targets.Length; index++)
        {
            targets[index] = (waitHandles[index] ?? throw new ArgumentNullException($"{nameof(waitHandles)}[{index}]")).Target;
        }
        return targets;
    }
}

public static class WaitHandleExtensions
{
    public static SafeWaitHandle GetSafeWaitHandle(this WaitHandle waitHandle) => CollectionErrors.NotNull(waitHandle).SafeWaitHandle;

    public static void SetSafeWaitHandle(this WaitHandle waitHandle, SafeWaitHandle value) =>
        CollectionErrors.NotNull(waitHandle).SafeWaitHandle = value;
}

public struct NamedWaitHandleOptions
{
    // Both options are on by default.
    private bool isForAllUsers, isForAllSessions;

    public bool CurrentUserOnly { readonly get => !isForAllUsers; set => isForAllUsers = !value; }
    public bool CurrentSessionOnly { readonly get => !isForAllSessions; set => isForAllSessions = !value; }
}
