using System.Threading;
using System.Threading.Tasks;

namespace Interp;

/// <summary>Something to do when a task completes.</summary>
internal abstract class Continuation
{
    /// <summary>Whether it resumes an await. Of those that wait for one task, only the first may run inline.</summary>
    internal virtual bool IsAwait => false;

    /// <summary>Whether it only queues work, which is done before any of the task's other continuations runs inline.</summary>
    internal virtual bool OnlyQueues => false;

    internal abstract void Run(bool mayInline);
}

/// <summary>The library's own response to a task's end, such as completing another task.</summary>
internal sealed class Reaction(Action action, bool runsUserCode) : Continuation
{
    internal override void Run(bool mayInline)
    {
        if (mayInline || !runsUserCode) action();
        else Pool.Post(action);
    }
}

/// <summary>Ends a thread's wait for a task.</summary>
internal sealed class Wakeup(Waiter waiter) : Continuation
{
    internal override bool OnlyQueues => true;

    internal override void Run(bool mayInline)
    {
        if (!waiter.IsGone) waiter.Wake();
    }
}

/// <summary>Sets a task's wait handle.</summary>
internal sealed class Signaling(ManualResetEvent handle) : Continuation
{
    internal override bool OnlyQueues => true;

    internal override void Run(bool mayInline) => handle.Mirror(true);
}

/// <summary>Resumes an await at its home: a synchronization context, a scheduler, or else the pool.</summary>
internal sealed class Resumption(object home, Action resume) : Continuation
{
    /// <summary>The home of an await that starts now.</summary>
    internal static object CurrentHome => (object)SynchronizationContext.Captured ?? TaskScheduler.Captured;

    internal override bool IsAwait => true;

    internal override void Run(bool mayInline)
    {
        if (home is TaskScheduler scheduler)
        {
            bool isThere = scheduler == TaskScheduler.Captured || Thread.IsInPool;
            TaskFor(resume).ScheduleQuietly(scheduler, inline: mayInline && isThere);
        }
        else if (home == null)
        {
            RunAnywhere(resume, mayInline);
        }
        else if (mayInline && home == SynchronizationContext.Current)
        {
            RunInline(resume);
        }
        else
        {
            Escapes.Guard(() => Post(home, resume));
        }
    }

    /// <summary>Resumes an await that has no home. It must not borrow a context or a scheduler that happens to be current.</summary>
    internal static void RunAnywhere(Action resume, bool mayInline)
    {
        if (mayInline && CurrentHome == null) RunInline(resume);
        else Pool.Post(resume);
    }

    /// <summary>Queues the job at the home, even if that is the present one.</summary>
    internal static void Post(object home, Action job)
    {
        if (home == null) Pool.Post(job);
        else if (home is SynchronizationContext context) context.Post(static state => ((Action)state)(), job);
        else TaskFor(job).Schedule((TaskScheduler)home, inline: false);
    }

    private static Task TaskFor(Action job) => new(() => Escapes.Guard(job));

    private static void RunInline(Action resume)
    {
        Task outer = Task.running;
        Task.running = null;
        Escapes.Guard(resume);
        Task.running = outer;
    }
}
