namespace System.Threading.Tasks;

public static class TaskToAsyncResult
{
    public static IAsyncResult Begin(Task task, AsyncCallback callback, object state)
    {
        var operation = new Operation(task ?? throw new ArgumentNullException(nameof(task)), state);
        if (callback != null) task.OnCompleted(() => callback(operation));
        return operation;
    }

    public static void End(IAsyncResult asyncResult) => Unwrap(asyncResult).EndAwait();
    public static TResult End<TResult>(IAsyncResult asyncResult) => Unwrap<TResult>(asyncResult).EndAwait();
    public static Task Unwrap(IAsyncResult asyncResult) => TaskOf<Task>(asyncResult);
    public static Task<TResult> Unwrap<TResult>(IAsyncResult asyncResult) => TaskOf<Task<TResult>>(asyncResult);

    private static TTask TaskOf<TTask>(IAsyncResult asyncResult) where TTask : Task
    {
        ArgumentNullException.ThrowIfNull(asyncResult);
        return (asyncResult as Operation)?.Task as TTask ?? throw new ArgumentException(null, nameof(asyncResult));
    }

    private sealed class Operation(Task task, object state) : IAsyncResult
    {
        internal Task Task => task;

        public object AsyncState => state;
        public bool CompletedSynchronously { get; } = task.IsCompleted;
        public bool IsCompleted => task.IsCompleted;
        public WaitHandle AsyncWaitHandle => ((IAsyncResult)task).AsyncWaitHandle;
    }
}
