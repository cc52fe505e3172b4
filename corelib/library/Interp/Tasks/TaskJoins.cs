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
        Task.WhenAll(parts).OnCompleted(() => all.TrySetResult(parts));
        return all;
    }

    internal static Task Continue<T>(
        Task<T> join, Action<T> continuationAction, CancellationToken token, TaskContinuationOptions options, TaskScheduler scheduler)
    {
        ArgumentNullException.ThrowIfNull(continuationAction);
        return join.Then(() => continuationAction(join.result), null, token, TaskOptions.CheckForMany(options), scheduler);
    }

    internal static Task<TResult> Continue<T, TResult>(
        Task<T> join, Func<T, TResult> continuationFunction, CancellationToken token, TaskContinuationOptions options,
        TaskScheduler scheduler)
    {
        ArgumentNullException.ThrowIfNull(continuationFunction);
        return join.Then(() => continuationFunction(join.result), null, token, TaskOptions.CheckForMany(options), scheduler);
    }
}
