using System.Threading;

namespace Interp;

/// <summary>The execution context of the running code. A context never changes, so capturing it is copying a reference.</summary>
internal static class Ambient
{
    /// <summary>Null stands for the context that has no values.</summary>
    [ThreadStatic] internal static ExecutionContext Current;

    /// <summary>Notes the execution and synchronization contexts, for the scope to restore when it is disposed.</summary>
    internal static Scope Save() => new(Current, SynchronizationContext.Current);

    /// <summary>Saves the contexts, and switches to one that was captured earlier, unless its flow was suppressed.</summary>
    internal static Scope Enter(ExecutionContext captured)
    {
        Scope saved = Save();
        if (captured != Current && captured is not { IsSuppressed: true }) SwitchTo(captured);
        return saved;
    }

    internal static void SwitchTo(ExecutionContext next)
    {
        ExecutionContext previous = Current;
        Current = next;
        if (previous is { HasWatchers: true } || next is { HasWatchers: true }) ExecutionContext.AnnounceSwitch(previous, next);
    }

    /// <summary>The job, bound to the present context.</summary>
    internal static Action Flow(Action continuation)
    {
        ArgumentNullException.ThrowIfNull(continuation);
        ExecutionContext captured = Current;
        return () =>
        {
            using Scope saved = Enter(captured);
            continuation();
        };
    }

    internal readonly struct Scope(ExecutionContext execution, SynchronizationContext synchronization) : IDisposable
    {
        public void Dispose()
        {
            SynchronizationContext.SetSynchronizationContext(synchronization);
            if (Current != execution) SwitchTo(execution);
        }
    }
}
