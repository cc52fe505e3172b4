using System.Threading;
using System.Threading.Tasks;

namespace Interp;

/// <summary>Continuations of several tasks, for the task factories.</summary>
internal static class TaskJoins
{
    internal static Task<TTask> Any<TTask>(TTask[] tasks) where TTask : Task => Task.Race(tasks);

    internal static Task<TTask[]> All<TTask>(TTask[] tasks) where TTask : Task
    {
        TTask[] parts = Task.Snapshot(tasks);
        if (parts.Length == 0) Fail.Argument("The tasks argument contains no tasks.", nameof(tasks));
        var all = new Task<TTask[]>();
        Task.AfterAll(parts, _ => all.TrySetResult(parts));
        return all;
    }

    internal static Task Continue<T>(
        Func<Task<T>> start, Action<T> continuationAction, CancellationToken token, TaskContinuationOptions options, TaskScheduler scheduler)
    {
        ArgumentNullException.ThrowIfNull(continuationAction);
        Task<T> join = Start(start, options, scheduler);
        return join.Then(() => continuationAction(join.result), null, token, options, scheduler);
    }

    internal static Task<TResult> Continue<T, TResult>(
        Func<Task<T>> start, Func<T, TResult> continuationFunction, CancellationToken token, TaskContinuationOptions options,
        TaskScheduler scheduler)
    {
        ArgumentNullException.ThrowIfNull(continuationFunction);
        Task<T> join = Start(start, options, scheduler);
        return join.Then(() => continuationFunction(join.result), null, token, options, scheduler);
    }

    /// <summary>The tasks are looked at last.</summary>
    private static Task<T> Start<T>(Func<Task<T>> start, TaskContinuationOptions options, TaskScheduler scheduler)
    {
        TaskOptions.CheckForMany(options);
        ArgumentNullException.ThrowIfNull(scheduler);
        return start();
    }
}
