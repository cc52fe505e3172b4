using System.Threading;
using System.Threading.Tasks;

namespace Sweep;

/// <summary>Lets the work that a call has queued run, so that its outcome does not depend on timing.</summary>
static class Background
{
    /// <summary>Work can queue more work, such as a continuation.</summary>
    const int Generations = 4;

    static readonly TimeSpan Limit = TimeSpan.FromSeconds(2);

    /// <summary>Even a call that is given no callback may finish its work on another thread, as completing a pair of schedulers does.</summary>
    public static bool MayServe(string member) => ((string[])["Thread", "Await", "Progress", "Async", "TimeProvider"]).Any(member.Contains);

    public static void Settle()
    {
        for (int i = 0; i < Generations; i++)
        {
            var reached = new ManualResetEventSlim();
            ThreadPool.QueueUserWorkItem(_ => reached.Set());
            reached.Wait();
        }
        SpinWait.SpinUntil(IsIdle, Limit);
    }

    /// <summary>Returns soon if nothing is going to finish the task.</summary>
    public static void Await(Task task)
    {
        // A long-running task has a thread of its own, outside the pool.
        if (task.Status is TaskStatus.WaitingToRun or TaskStatus.Running) Task.WaitAny([task], Limit);
        if (!task.IsCompleted) Settle();
        if (task.Status != TaskStatus.Created) Task.WaitAny([task], task.CreationOptions == TaskCreationOptions.None ? 20 : 100);
    }

    static bool IsIdle()
    {
        ThreadPool.GetMaxThreads(out int all, out _);
        ThreadPool.GetAvailableThreads(out int available, out _);
        return available == all;
    }
}
