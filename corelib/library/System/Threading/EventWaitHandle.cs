namespace System.Threading;

public enum EventResetMode { AutoReset, ManualReset }

public class EventWaitHandle : WaitHandle
{
    public EventWaitHandle(bool initialState, EventResetMode mode) : base(new WaitableEvent(initialState, mode == EventResetMode.ManualReset))
    {
        if (mode is not (EventResetMode.AutoReset or EventResetMode.ManualReset)) Fail.Argument("Value of flags is invalid.", nameof(mode));
    }

    public EventWaitHandle(bool initialState, EventResetMode mode, string name) : this(initialState, mode) => RefuseName(name);
    public EventWaitHandle(bool initialState, EventResetMode mode, string name, NamedWaitHandleOptions options) : this(initialState, mode, name) { }

    public EventWaitHandle(bool initialState, EventResetMode mode, string name, out bool createdNew)
        : this(initialState, mode, name) => createdNew = true;

    public EventWaitHandle(bool initialState, EventResetMode mode, string name, NamedWaitHandleOptions options, out bool createdNew)
        : this(initialState, mode, name, out createdNew) { }

    public static EventWaitHandle OpenExisting(string name) => throw NoNamedHandles();
    public static EventWaitHandle OpenExisting(string name, NamedWaitHandleOptions options) => throw NoNamedHandles();
    public static bool TryOpenExisting(string name, out EventWaitHandle result) => throw NoNamedHandles();
    public static bool TryOpenExisting(string name, NamedWaitHandleOptions options, out EventWaitHandle result) => throw NoNamedHandles();

    public bool Set()
    {
        TargetAs<WaitableEvent>().Signal();
        return true;
    }

    public bool Reset()
    {
        TargetAs<WaitableEvent>().Reset();
        return true;
    }

    /// <summary>For an event that shows the state of another object, and that the program may have disposed of.</summary>
    internal void Mirror(bool isSet)
    {
        if (TargetIfOpen is not WaitableEvent open) return;
        if (isSet) open.Signal();
        else open.Reset();
    }
}

public sealed class ManualResetEvent(bool initialState) : EventWaitHandle(initialState, EventResetMode.ManualReset);

public sealed class AutoResetEvent(bool initialState) : EventWaitHandle(initialState, EventResetMode.AutoReset);
