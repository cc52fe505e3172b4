using System.Threading;
using System.Threading.Tasks;

namespace Interp;

/// <summary>The host's thread as a home for awaits. Nothing that is posted here runs until the host asks. Rust calls the static methods.</summary>
internal sealed class HostContext : SynchronizationContext
{
    private static HostContext installed;

    private readonly JobQueue jobs = new();
    private readonly JobQueue dueAlarms = new();

    /// <summary>How many waits keep the host from running anything.</summary>
    private int blocks;

    internal static bool IsBlocked => installed.blocks > 0;

    /// <summary>Apart from the other jobs, since the pool takes these over when the host blocks.</summary>
    internal static JobQueue DueAlarms => installed.dueAlarms;

    /// <summary>Whether the running code can count on the host to ring its alarms.</summary>
    internal static bool IsCurrent => installed != null && Current == installed;

    internal static void Install()
    {
        Natives.RecoverLater();
        SetSynchronizationContext(installed ??= new HostContext());
    }

    /// <summary>Runs what is ready now, and says how many jobs that was. What those post waits for the next time.</summary>
    internal static int RunReady()
    {
        if (installed == null) return 0;
        Natives.YieldTurn();
        AlarmClock.RingDue();
        (JobQueue jobs, JobQueue alarms) = (installed.jobs, installed.dueAlarms);
        long endOfAlarms = alarms.Head + alarms.Count;
        return RunUntil(jobs, jobs.Head + jobs.Count) + RunUntil(alarms, endOfAlarms);
    }

    /// <summary>Says whether a wait of this thread blocks the host. It may be waiting for an alarm, so the pool runs those meanwhile.</summary>
    internal static bool BeginBlock(Thread thread)
    {
        if (installed == null || (thread.ManagedThreadId != ThreadIds.Host && !IsCurrent)) return false;
        AlarmClock.StandInForHost();
        while (DueAlarms.TakeOldest() is Alarm due) Pool.Post(due);
        installed.blocks++;
        return true;
    }

    internal static void EndBlock() => installed.blocks--;

    internal static void Recover() => installed?.blocks = 0;

    private static int RunUntil(JobQueue jobs, long end)
    {
        int count = 0;
        for (; jobs.Head < end; count++)
        {
            using Ambient.Scope saved = Ambient.Save();
            SetSynchronizationContext(installed);
            ((IThreadPoolWorkItem)jobs.TakeOldest())?.Execute();
        }
        return count;
    }

    /// <summary>Says whether the task has ended, and throws what an await of it would.</summary>
    internal static bool HasEnded(Task task)
    {
        if (!task.IsCompleted) return false;
        task.GetAwaiter().GetResult();
        return true;
    }

    public override SynchronizationContext CreateCopy() => this;

    public override void Post(SendOrPostCallback d, object state)
    {
        ArgumentNullException.ThrowIfNull(d);
        jobs.Add(new Job(d, state, Ambient.Current));
    }

    public override void Send(SendOrPostCallback d, object state)
    {
        ArgumentNullException.ThrowIfNull(d);
        if (IsCurrent)
        {
            d(state);
            return;
        }
        var sent = new TaskCompletionSource();
        Post(_ =>
        {
            try
            {
                d(state);
                sent.SetResult();
            }
            catch (Exception error)
            {
                sent.SetException(error);
            }
        }, null);
        sent.Task.GetAwaiter().GetResult();
    }

    private sealed class Job(SendOrPostCallback callback, object state, ExecutionContext context) : IThreadPoolWorkItem
    {
        public void Execute()
        {
            using Ambient.Scope saved = Ambient.Enter(context);
            callback(state);
        }
    }
}
