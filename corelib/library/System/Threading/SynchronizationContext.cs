namespace System.Threading;

public delegate void SendOrPostCallback(object state);

public class SynchronizationContext
{
    [ThreadStatic] private static SynchronizationContext current;

    private bool wantsWaitNotification;

    public static SynchronizationContext Current => current;

    /// <summary>The context that an await returns to. One of this very class would only post to the pool.</summary>
    internal static SynchronizationContext Captured =>
        current == null || current.GetType() == typeof(SynchronizationContext) ? null : current;

    public static void SetSynchronizationContext(SynchronizationContext syncContext) => current = syncContext;

    public virtual void Post(SendOrPostCallback d, object state) => Pool.Post(Ambient.Flow(() => d(state)));
    public virtual void Send(SendOrPostCallback d, object state) => d(state);
    public virtual void OperationStarted() { }
    public virtual void OperationCompleted() { }
    public virtual SynchronizationContext CreateCopy() => new();
    public bool IsWaitNotificationRequired() => wantsWaitNotification;
    protected void SetWaitNotificationRequired() => wantsWaitNotification = true;

    public virtual int Wait(nint[] waitHandles, bool waitAll, int millisecondsTimeout) => WaitHelper(waitHandles, waitAll, millisecondsTimeout);

    protected static int WaitHelper(nint[] waitHandles, bool waitAll, int millisecondsTimeout)
    {
        ArgumentNullException.ThrowIfNull(waitHandles);
        Waitable[] targets = Array.ConvertAll(waitHandles, Microsoft.Win32.SafeHandles.SafeWaitHandle.TargetOf);
        return Waitable.Wait(targets, waitAll, Timeouts.Check(millisecondsTimeout), out _);
    }
}
