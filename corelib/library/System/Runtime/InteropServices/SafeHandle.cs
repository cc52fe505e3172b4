using System.Runtime.ConstrainedExecution;

namespace System.Runtime.InteropServices;

/// <summary>Counts the users of a handle, and releases it after the last. The handle is only a number here.</summary>
public abstract class SafeHandle : CriticalFinalizerObject, IDisposable
{
    protected nint handle;

    private readonly bool ownsHandle;

    /// <summary>The object itself counts as one until it is disposed.</summary>
    private int users = 1;
    private bool isDisposed, isClosed;

    protected SafeHandle(nint invalidHandleValue, bool ownsHandle) => (handle, this.ownsHandle) = (invalidHandleValue, ownsHandle);

    // It has no users if a derived constructor threw before it called this class's.
    ~SafeHandle()
    {
        if (users > 0) Dispose(false);
    }

    public bool IsClosed => isClosed;
    public abstract bool IsInvalid { get; }

    public nint DangerousGetHandle() => handle;
    public void SetHandleAsInvalid() => isClosed = true;
    public void Close() => Dispose();

    public void Dispose()
    {
        Dispose(true);
        GC.SuppressFinalize(this);
    }

    public void DangerousAddRef(ref bool success)
    {
        ObjectDisposedException.ThrowIf(isClosed, this);
        users = checked(users + 1);
        success = true;
    }

    public void DangerousRelease()
    {
        // IsInvalid is the program's code, so other threads may change the count while it runs.
        bool isValid = users == 1 && !isClosed && ownsHandle && !IsInvalid;
        ObjectDisposedException.ThrowIf(users == 0, this);
        bool mustRelease = isValid && users == 1 && !isClosed;
        if (--users == 0) isClosed = true;
        if (!mustRelease) return;

        // The error of the call that failed must survive the cleaning up.
        int error = Marshal.GetLastPInvokeError();
        ReleaseHandle();
        Marshal.SetLastPInvokeError(error);
    }

    protected internal void SetHandle(nint handle) => this.handle = handle;
    protected abstract bool ReleaseHandle();

    protected virtual void Dispose(bool disposing)
    {
        if (isDisposed) return;
        isDisposed = true;
        DangerousRelease();
    }
}

public abstract class CriticalHandle : CriticalFinalizerObject, IDisposable
{
    protected nint handle;

    protected CriticalHandle(nint invalidHandleValue) => handle = invalidHandleValue;

    ~CriticalHandle() => Dispose(false);

    internal nint Number { get => handle; set => handle = value; }
    public bool IsClosed { get; private set; }
    public abstract bool IsInvalid { get; }

    public void SetHandleAsInvalid() => IsClosed = true;
    public void Close() => Dispose();

    public void Dispose()
    {
        Dispose(true);
        GC.SuppressFinalize(this);
    }

    protected void SetHandle(nint handle) => this.handle = handle;
    protected abstract bool ReleaseHandle();

    protected virtual void Dispose(bool disposing)
    {
        if (IsClosed) return;
        IsClosed = true;
        if (!IsInvalid) ReleaseHandle();
    }
}
