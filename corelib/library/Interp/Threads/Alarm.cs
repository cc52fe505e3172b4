using System.Threading;

namespace Interp;

/// <summary>A job that waits for a time. Those with the same time are queued in the order in which they were set.</summary>
internal sealed class Alarm : IThreadPoolWorkItem
{
    private static long issued;

    private readonly long ticket = issued++;
    private readonly long period;
    private readonly Action job;
    private readonly bool needsPool;
    private readonly bool isForHost;
    private bool isCanceled;

    /// <summary>It is in the host's queue until the head of that gets here.</summary>
    private long queuedUntil;

    /// <summary>Its index in the clock's heap, or -1.</summary>
    internal int Position = -1;

    private Alarm(long milliseconds, long periodMilliseconds, Action job, bool needsPool)
    {
        Due = Natives.MonotonicNanoseconds() + milliseconds * Deadline.NanosecondsPerMillisecond;
        (period, this.job, this.needsPool) = (periodMilliseconds * Deadline.NanosecondsPerMillisecond, job, needsPool);
        isForHost = needsPool && HostContext.IsCurrent;
    }

    internal long Due { get; private set; }

    /// <summary>Has the pool, or the host if its context is current, run the job after the time, and then at each period if that is positive.</summary>
    internal static Alarm Set(long milliseconds, Action job, long periodMilliseconds = 0)
    {
        var alarm = new Alarm(milliseconds, periodMilliseconds, job, needsPool: true);
        if (alarm.isForHost && !HostContext.IsBlocked) AlarmClock.Add(alarm);
        else if (milliseconds == 0 && periodMilliseconds <= 0) Pool.Post(alarm);
        else if (!AlarmClock.TryAdd(alarm)) throw Thread.TooMany();
        return alarm;
    }

    /// <summary>Repeats a look that neither waits nor runs the program's code, on the clock's own thread. Null if that cannot start.</summary>
    internal static Alarm TryWatch(long periodMilliseconds, Action look)
    {
        var alarm = new Alarm(periodMilliseconds, periodMilliseconds, look, needsPool: false);
        return AlarmClock.TryAdd(alarm) ? alarm : null;
    }

    /// <summary>The job does not start after this, even if it is queued.</summary>
    internal void Cancel()
    {
        isCanceled = true;
        if (Position >= 0) AlarmClock.Remove(this);
    }

    internal bool IsBefore(Alarm other) => Due != other.Due ? Due < other.Due : ticket < other.ticket;

    /// <summary>Says whether it is to ring again.</summary>
    internal bool Ring(long now)
    {
        if (isForHost && !HostContext.IsBlocked) QueueOnce(HostContext.DueAlarms);
        else if (needsPool) Pool.Post(this);
        else Execute();
        if (period <= 0 || isCanceled) return false;

        // A timer keeps its beat, but does not make up for the beats that it has missed.
        Due = needsPool && Due + period > now ? Due + period : now + period;
        return true;
    }

    public void Execute()
    {
        if (!isCanceled) job();
    }

    private void QueueOnce(JobQueue queue)
    {
        if (queue.Head < queuedUntil) return;
        queue.Add(this);
        queuedUntil = queue.Head + queue.Count;
    }
}
