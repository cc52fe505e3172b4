namespace System.Threading.Tasks;

public static class TaskExtensions
{
    public static Task Unwrap(this Task<Task> task) => Ready(task) ?? Flatten(task, new Task(), honorCancellation: false);

    public static Task<TResult> Unwrap<TResult>(this Task<Task<TResult>> task) =>
        Ready(task) ?? Flatten(task, new Task<TResult>(), honorCancellation: false);

    private static TTask Ready<TTask>(Task<TTask> task) where TTask : Task => task is { IsCompletedSuccessfully: true } ? task.result : null;

    /// <summary>Gives the proxy the outcome of the inner task, or of the outer one if that fails.</summary>
    internal static TTask Flatten<TTask>(Task<TTask> task, TTask proxy, bool honorCancellation) where TTask : Task
    {
        ArgumentNullException.ThrowIfNull(task);
        task.OnCompleted(() =>
        {
            if (honorCancellation && task.Exception?.InnerException is OperationCanceledException canceled) proxy.TrySetError(canceled);
            else if (!task.IsCompletedSuccessfully) proxy.TryCopy(task);
            else if (task.result == null) proxy.TrySetCanceled(default);
            else task.result.OnCompleted(() => proxy.TryCopy(task.result));
        });
        return proxy;
    }
}

public static class TaskAsyncEnumerableExtensions
{
    public static ConfiguredAsyncDisposable ConfigureAwait(this IAsyncDisposable source, bool continueOnCapturedContext) =>
        new(source, continueOnCapturedContext);

    public static ConfiguredCancelableAsyncEnumerable<T> ConfigureAwait<T>(this IAsyncEnumerable<T> source, bool continueOnCapturedContext)
        where T : allows ref struct =>
        new(source, continueOnCapturedContext, default);

    public static ConfiguredCancelableAsyncEnumerable<T> WithCancellation<T>(
        this IAsyncEnumerable<T> source, CancellationToken cancellationToken) where T : allows ref struct =>
        new(source, true, cancellationToken);

    public static IEnumerable<T> ToBlockingEnumerable<T>(this IAsyncEnumerable<T> source, CancellationToken cancellationToken = default)
    {
        IAsyncEnumerator<T> items = source.GetAsyncEnumerator(cancellationToken);
        try
        {
            while (items.MoveNextAsync().AsTask().EndAwait()) yield return items.Current;
        }
        finally
        {
            items.DisposeAsync().AsTask().EndAwait();
        }
    }
}
