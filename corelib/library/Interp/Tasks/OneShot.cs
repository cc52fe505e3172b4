using System.Threading.Tasks;
using System.Threading.Tasks.Sources;

namespace Interp;

/// <summary>Gives a task's outcome to one ValueTask, once.</summary>
internal sealed class OneShot<T> : IValueTaskSource, IValueTaskSource<T>
{
    private readonly Task task;
    private ManualResetValueTaskSourceCore<NoValue> signal;

    internal OneShot(Task task)
    {
        this.task = task;
        task.OnCompleted(() => signal.SetResult(default));
    }

    public ValueTaskSourceStatus GetStatus(short token) =>
        signal.GetStatus(token) == ValueTaskSourceStatus.Pending ? ValueTaskSourceStatus.Pending : ValueTasks.StatusOf(task);

    public void OnCompleted(Action<object> continuation, object state, short token, ValueTaskSourceOnCompletedFlags flags) =>
        signal.OnCompleted(continuation, state, token, flags);

    void IValueTaskSource.GetResult(short token) => GetResult(token);

    public T GetResult(short token)
    {
        signal.GetResult(token);
        signal.Reset();
        task.EndAwait();
        return task is Task<T> typed ? typed.result : default;
    }
}
