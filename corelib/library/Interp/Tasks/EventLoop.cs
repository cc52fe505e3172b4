using System.Threading;
using System.Threading.Tasks;

namespace Interp;

/// <summary>
/// Stands in for the thread pool. Queued work and due timers run only while some code is blocked in a wait, on top of that code's stack.
/// </summary>
internal static class EventLoop
{
    private const long Never = long.MaxValue;

    private static readonly Queue<Action> ready = new();
    private static readonly SortedSet<Alarm> alarms = new();

    /// <summary>Raised before each job is chosen, since whatever ran last may have signaled a handle.</summary>
    internal static event Action Turning;

    /// <summary>How many jobs are running inside waits. Code at different depths counts as different threads for locks.</summary>
    internal static int Depth;

    internal static int QueuedJobs => ready.Count;
    internal static long FinishedJobs { get; private set; }

    internal static void Post(Action job) => ready.Enqueue(job);

    internal static Alarm Schedule(long milliseconds, Action job)
    {
        var alarm = new Alarm(Deadline(milliseconds), job);
        alarms.Add(alarm);
        return alarm;
    }

    internal static void Unschedule(Alarm alarm) => alarms.Remove(alarm);

    /// <summary>Runs jobs until the condition holds, and says whether that happened in time.</summary>
    internal static bool Wait(Func<bool> condition, int milliseconds = Timeout.Infinite, CancellationToken token = default)
    {
        Timeouts.Check(milliseconds);
        long deadline = Deadline(milliseconds);
        for (bool first = true; !condition(); first = false)
        {
            token.ThrowIfCancellationRequested();
            Turning?.Invoke();
            long now = alarms.Count > 0 || deadline != Never ? Natives.MonotonicNanoseconds() : 0;
            Alarm next = alarms.Min;
            if (next != null && next.Due <= Math.Min(now, deadline))
            {
                alarms.Remove(next);
                Run(next.Job);
            }
            else if (now >= deadline && !(first && ready.Count > 0))
            {
                // Even a wait with no time to spare runs one job, so that a polling loop makes progress.
                return false;
            }
            else if (ready.TryDequeue(out Action job))
            {
                Run(job);
            }
            else
            {
                long wake = Math.Min(next?.Due ?? Never, deadline);
                if (wake == Never) throw Deadlock();
                Natives.FlushConsole();
                Natives.SleepNanoseconds(wake - now);
            }
        }
        return true;
    }

    /// <summary>For a waiter whose condition cannot be put in a delegate. Says whether a job ran in time.</summary>
    internal static bool RunOneJob(int milliseconds)
    {
        long before = FinishedJobs;
        return Wait(() => FinishedJobs != before, milliseconds);
    }

    /// <summary>Runs a job as if on a fresh thread, where an exception that escapes ends the program.</summary>
    internal static void Run(Action job)
    {
        (ExecutionContext execution, SynchronizationContext synchronization) = (Ambient.Current, SynchronizationContext.Current);
        Task outer = Task.running;
        int announcements = Ambient.Announcements;

        // No handler of an AsyncLocal hears of the waiter's values, since they would be on another thread.
        (Ambient.Current, Task.running) = (null, null);
        SynchronizationContext.SetSynchronizationContext(null);
        Depth++;
        try
        {
            job();
            if (Ambient.Current != null) Ambient.SwitchTo(null);
        }
        catch (Exception error) when (Escapes.EndProgram(error)) { }
        Depth--;
        FinishedJobs++;
        Task.running = outer;

        // But a handler that heard of the job's values may have copied them to a thread static, which the waiter shares here.
        if (Ambient.Announcements == announcements) Ambient.Current = execution;
        else Ambient.SwitchTo(execution);
        SynchronizationContext.SetSynchronizationContext(synchronization);
    }

    internal static Exception Deadlock() => new InvalidOperationException(
        "This wait can never end: the runtime has one thread, and nothing that is able to run could end it.");

    private static long Deadline(long milliseconds) =>
        milliseconds == Timeout.Infinite ? Never : Natives.MonotonicNanoseconds() + milliseconds * 1_000_000;
}

/// <summary>A job that waits for a time. Jobs with the same time run in the order they were scheduled.</summary>
internal sealed class Alarm(long due, Action job) : IComparable<Alarm>
{
    private static long issued;
    private readonly long ticket = issued++;

    internal long Due => due;
    internal Action Job => job;

    public int CompareTo(Alarm other) => Due != other.Due ? Due.CompareTo(other.Due) : ticket.CompareTo(other.ticket);
}
