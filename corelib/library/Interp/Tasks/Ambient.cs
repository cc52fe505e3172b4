using System.Threading;

namespace Interp;

/// <summary>The values of all AsyncLocals. A set is never changed once made, so capturing it is copying a reference.</summary>
internal static class Ambient
{
    internal static Dictionary<object, object> Values;

    /// <summary>Switches to the values until the scope is disposed, which also restores the synchronization context.</summary>
    internal static Scope Enter(Dictionary<object, object> values)
    {
        var saved = new Scope(Values, SynchronizationContext.Current);
        Values = values;
        return saved;
    }

    /// <summary>The job, bound to the present values.</summary>
    internal static Action Flow(Action job)
    {
        Dictionary<object, object> values = Values;
        return () =>
        {
            using Scope saved = Enter(values);
            job();
        };
    }

    /// <summary>The job, sent back to the present synchronization context if it is called under another.</summary>
    internal static Action OnThisContext(Action job) => SynchronizationContext.Captured is { } context ? OnContext(context, job) : job;

    private static Action OnContext(SynchronizationContext context, Action job) => () =>
    {
        if (SynchronizationContext.Current == context) job();
        else context.Post(_ => job(), null);
    };

    /// <summary>Queues the job on the present synchronization context, or else on the event loop.</summary>
    internal static void Post(Action job) => Post(SynchronizationContext.Captured, job);

    internal static void Post(SynchronizationContext context, Action job)
    {
        if (context == null) EventLoop.Post(job);
        else context.Post(_ => job(), null);
    }

    internal readonly struct Scope(Dictionary<object, object> values, SynchronizationContext context) : IDisposable
    {
        public void Dispose()
        {
            Values = values;
            SynchronizationContext.SetSynchronizationContext(context);
        }
    }
}
