using System.Threading;
using System.Threading.Tasks;

namespace Interp;

/// <summary>
/// The thread pool. Threads take turns, so a second worker gains nothing while the first gets through the queue.
/// Another is engaged at once when the workers block, and after a while when the queue stands still.
/// </summary>
internal static class Pool
{
    private const int WatchMilliseconds = 10, RetireMilliseconds = 20_000;

    /// <summary>Past this many workers, blocking alone starts no more.</summary>
    private const int MostEagerWorkers = 256;

    private static readonly JobQueue jobs = new();
    private static WaitList idlers = new();

    /// <summary>Workers that are neither idle nor blocked.</summary>
    private static int running;

    /// <summary>Rings while jobs wait for a worker.</summary>
    private static Alarm watch;
    private static long headAtLastLook;
    private static int stillLooks;

    internal static int LeastWorkers { get; private set; } = 1;
    internal static int MostWorkers { get; private set; } = short.MaxValue;
    internal static int Workers { get; private set; }
    internal static int IdleWorkers { get; private set; }
    internal static long FinishedJobs { get; private set; }
    internal static int QueuedJobs => jobs.Count;

    internal static void Post(Action job) => Add(job);
    internal static void Post(Task job) => Add(job);
    internal static void Post(IThreadPoolWorkItem job) => Add(job);

    internal static void SetLimits(int least, int most)
    {
        (LeastWorkers, MostWorkers) = (least, most);
        if (jobs.Count > 0) Attend();
    }

    /// <summary>Frees the places of tasks that their waiters have run, which a program that forks and joins would pile up.</summary>
    internal static void DropStartedTasks()
    {
        while (jobs.Newest is Task { Status: > TaskStatus.WaitingToRun }) jobs.DropNewest();
    }

    internal static void WorkerBlocks()
    {
        running--;
        if (jobs.Count > 0) Attend();
    }

    internal static void WorkerResumes() => running++;

    internal static void Recover()
    {
        watch?.Cancel();
        (watch, idlers, running, Workers, IdleWorkers) = (null, new(), 0, 0, 0);
        if (jobs.Count > 0) Attend();
    }

    private static void Add(object job)
    {
        jobs.Add(job);
        if (running < LeastWorkers || watch == null) Attend();
    }

    /// <summary>Sees to it that the queued jobs will be run.</summary>
    private static void Attend()
    {
        bool isEngaged = running < LeastWorkers && TryEngage(Math.Max(MostEagerWorkers, LeastWorkers));
        if (watch != null || (isEngaged && jobs.Count == 1)) return;
        (headAtLastLook, stillLooks) = (jobs.Head, 0);
        watch = Alarm.TryWatch(WatchMilliseconds, Look);
    }

    private static void Look()
    {
        if (jobs.Count == 0)
        {
            watch.Cancel();
            watch = null;
            return;
        }
        stillLooks = jobs.Head == headAtLastLook ? stillLooks + 1 : 0;
        headAtLastLook = jobs.Head;

        // Each new thread takes longer to come, or a queue of long computations would get one for each.
        int patience = IdleWorkers > 0 ? 1 : running;
        if (stillLooks >= patience && TryEngage(int.MaxValue)) stillLooks = 0;
    }

    private static bool TryEngage(int mostThreads)
    {
        if (Workers - IdleWorkers >= MostWorkers) return false;

        // The newest, so that those who are not needed retire.
        if (idlers.WakeNewest()) IdleWorkers--;
        else if (Workers < mostThreads && Thread.TryStartWorker(Work, isFirst: Workers == 0)) Workers++;
        else return false;
        running++;
        return true;
    }

    [Preemptible]
    private static void Work()
    {
        Thread worker = Thread.CurrentThread;
        while (RunNext(worker)) { }
    }

    /// <summary>False if the worker has retired.</summary>
    private static bool RunNext(Thread worker)
    {
        if (Workers > MostWorkers)
        {
            Retire();
            return false;
        }
        object job = jobs.TakeOldest();
        if (job == null) return AwaitJobs();
        if (job is Action action) action();
        else if (job is Task task) task.Execute();
        else ((IThreadPoolWorkItem)job).Execute();
        FinishedJobs++;

        // The next job must find nothing of this one's.
        if (Ambient.Current != null) Ambient.SwitchTo(null);
        SynchronizationContext.SetSynchronizationContext(null);
        worker.ResetWorker();
        return true;
    }

    private static bool AwaitJobs()
    {
        var waiter = new Waiter();
        idlers.Add(waiter);
        running--;
        IdleWorkers++;
        if (waiter.Rest(Deadline.After(RetireMilliseconds))) return true;
        running++;
        IdleWorkers--;
        Retire();
        return false;
    }

    private static void Retire()
    {
        Workers--;
        WorkerBlocks();
    }
}
