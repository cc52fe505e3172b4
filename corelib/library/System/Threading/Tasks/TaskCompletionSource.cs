namespace System.Threading.Tasks;

public class TaskCompletionSource(object state, TaskCreationOptions creationOptions)
{
    public TaskCompletionSource() : this(null, TaskCreationOptions.None) { }
    public TaskCompletionSource(object state) : this(state, TaskCreationOptions.None) { }
    public TaskCompletionSource(TaskCreationOptions creationOptions) : this(null, creationOptions) { }

    public Task Task { get; } = new(state, creationOptions, promise: true);

    public bool TrySetResult() => Task.TrySetResult();
    public bool TrySetException(Exception exception) => Task.TrySetException(exception);
    public bool TrySetException(IEnumerable<Exception> exceptions) => Task.TrySetException(exceptions);
    public bool TrySetCanceled() => Task.TrySetCanceled(default);
    public bool TrySetCanceled(CancellationToken cancellationToken) => Task.TrySetCanceled(cancellationToken);
    public bool TrySetFromTask(Task completedTask) => Task.TryCopy(Promises.Completed(completedTask));

    public void SetResult() => Promises.Expect(TrySetResult());
    public void SetException(Exception exception) => Promises.Expect(TrySetException(exception));
    public void SetException(IEnumerable<Exception> exceptions) => Promises.Expect(TrySetException(exceptions));
    public void SetCanceled() => Promises.Expect(TrySetCanceled());
    public void SetCanceled(CancellationToken cancellationToken) => Promises.Expect(TrySetCanceled(cancellationToken));
    public void SetFromTask(Task completedTask) => Promises.Expect(TrySetFromTask(completedTask));
}

public class TaskCompletionSource<TResult>(object state, TaskCreationOptions creationOptions)
{
    public TaskCompletionSource() : this(null, TaskCreationOptions.None) { }
    public TaskCompletionSource(object state) : this(state, TaskCreationOptions.None) { }
    public TaskCompletionSource(TaskCreationOptions creationOptions) : this(null, creationOptions) { }

    public Task<TResult> Task { get; } = new(state, creationOptions, promise: true);

    public bool TrySetResult(TResult result) => Task.TrySetResult(result);
    public bool TrySetException(Exception exception) => Task.TrySetException(exception);
    public bool TrySetException(IEnumerable<Exception> exceptions) => Task.TrySetException(exceptions);
    public bool TrySetCanceled() => Task.TrySetCanceled(default);
    public bool TrySetCanceled(CancellationToken cancellationToken) => Task.TrySetCanceled(cancellationToken);
    public bool TrySetFromTask(Task<TResult> completedTask) => Task.TryCopy(Promises.Completed(completedTask));

    public void SetResult(TResult result) => Promises.Expect(TrySetResult(result));
    public void SetException(Exception exception) => Promises.Expect(TrySetException(exception));
    public void SetException(IEnumerable<Exception> exceptions) => Promises.Expect(TrySetException(exceptions));
    public void SetCanceled() => Promises.Expect(TrySetCanceled());
    public void SetCanceled(CancellationToken cancellationToken) => Promises.Expect(TrySetCanceled(cancellationToken));
    public void SetFromTask(Task<TResult> completedTask) => Promises.Expect(TrySetFromTask(completedTask));
}

internal static class Promises
{
    internal static void Expect(bool completedNow)
    {
        if (!completedNow) Fail.InvalidOperation("An attempt was made to transition a task to a final state when it had already completed.");
    }

    internal static Task Completed(Task completedTask)
    {
        ArgumentNullException.ThrowIfNull(completedTask);
        return completedTask.IsCompleted
            ? completedTask
            : throw new ArgumentException("The provided task must have already completed.", nameof(completedTask));
    }
}
