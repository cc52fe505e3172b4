using System.Runtime.Serialization;

namespace System.Threading;

public delegate void ContextCallback(object state);

public sealed class ExecutionContext : IDisposable, ISerializable
{
    private readonly Dictionary<IAsyncLocal, object> values;

    /// <summary>The locals with a change handler that have been set, in the order in which they first were.</summary>
    private readonly IAsyncLocal[] watchers;

    private ExecutionContext(Dictionary<IAsyncLocal, object> values, IAsyncLocal[] watchers, bool isSuppressed) =>
        (this.values, this.watchers, IsSuppressed) = (values, watchers, isSuppressed);

    internal bool IsSuppressed { get; }
    internal bool HasWatchers => watchers.Length > 0;

    private static ExecutionContext Empty => field ??= new([], [], isSuppressed: false);
    private static ExecutionContext Current => Ambient.Current ?? Empty;

    public static ExecutionContext Capture() => IsFlowSuppressed() ? null : Current;
    public static bool IsFlowSuppressed() => Ambient.Current is { IsSuppressed: true };

    public static AsyncFlowControl SuppressFlow()
    {
        if (IsFlowSuppressed()) return default;
        Ambient.Current = new(Current.values, Current.watchers, isSuppressed: true);
        return new AsyncFlowControl(Thread.CurrentThread);
    }

    public static void RestoreFlow()
    {
        if (!IsFlowSuppressed()) Fail.InvalidOperation("Cannot restore context flow when it is not suppressed.");
        Ambient.Current = Current.values.Count == 0 ? null : new(Current.values, Current.watchers, isSuppressed: false);
    }

    public static void Run(ExecutionContext executionContext, ContextCallback callback, object state)
    {
        using Ambient.Scope saved = Ambient.Enter(NotNull(executionContext));
        callback(state);
    }

    public static void Restore(ExecutionContext executionContext) => Ambient.SwitchTo(NotNull(executionContext));

    public ExecutionContext CreateCopy() => this;
    public void Dispose() { }
    public void GetObjectData(SerializationInfo info, StreamingContext context) => throw new PlatformNotSupportedException();

    internal static object ValueIn(ExecutionContext context, IAsyncLocal local) =>
        context != null && context.values.TryGetValue(local, out object value) ? value : null;

    internal static void Set(IAsyncLocal local, object value)
    {
        ExecutionContext old = Current;
        bool wasSet = old.values.TryGetValue(local, out object previous);
        if (previous == value) return;
        var values = new Dictionary<IAsyncLocal, object>(old.values) { [local] = value };
        if (value == null && !local.HasHandler) values.Remove(local);
        IAsyncLocal[] watchers = local.HasHandler && !wasSet ? [.. old.watchers, local] : old.watchers;
        Ambient.Current = values.Count == 0 && !old.IsSuppressed ? null : new(values, watchers, old.IsSuppressed);
        if (local.HasHandler) local.Announce(previous, value, contextChanged: false);
    }

    internal static void AnnounceSwitch(ExecutionContext previous, ExecutionContext next)
    {
        try
        {
            IAsyncLocal[] earlier = previous?.watchers ?? [];
            foreach (IAsyncLocal local in earlier) AnnounceIfChanged(local);
            foreach (IAsyncLocal local in next?.watchers ?? [])
            {
                if (Array.IndexOf(earlier, local) < 0) AnnounceIfChanged(local);
            }
        }
        catch (Exception error)
        {
            Environment.FailFast("An exception was not handled in an AsyncLocal<T> notification callback.", error);
        }

        void AnnounceIfChanged(IAsyncLocal local)
        {
            object before = ValueIn(previous, local), after = ValueIn(next, local);
            if (before != after) local.Announce(before, after, contextChanged: true);
        }
    }

    private static ExecutionContext NotNull(ExecutionContext context) =>
        context ?? throw new InvalidOperationException("Cannot call Set on a null context");
}

public struct AsyncFlowControl : IEquatable<AsyncFlowControl>, IDisposable
{
    /// <summary>Null if there is nothing to undo.</summary>
    private Thread owner;

    internal AsyncFlowControl(Thread owner) => this.owner = owner;

    public void Undo()
    {
        if (owner == null) return;
        if (owner != Thread.CurrentThread) Fail.InvalidOperation("Only the thread that suppressed the flow can restore it.");
        if (!ExecutionContext.IsFlowSuppressed())
        {
            Fail.InvalidOperation(
                "AsyncFlowControl objects can be used to restore flow only on a Context that had its flow suppressed.");
        }
        owner = null;
        ExecutionContext.RestoreFlow();
    }

    public void Dispose() => Undo();
    public readonly bool Equals(AsyncFlowControl obj) => owner == obj.owner;
    public override readonly bool Equals(object obj) => obj is AsyncFlowControl other && Equals(other);
    public override readonly int GetHashCode() => owner?.GetHashCode() ?? 0;
    public static bool operator ==(AsyncFlowControl a, AsyncFlowControl b) => a.Equals(b);
    public static bool operator !=(AsyncFlowControl a, AsyncFlowControl b) => !a.Equals(b);
}
