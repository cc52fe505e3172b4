namespace System.Threading.Tasks;

public partial class Task<TResult>
{
    public Task ContinueWith(Action<Task<TResult>> continuationAction) => ContinueWith(continuationAction, default, 0, TaskScheduler.Current);

    public Task ContinueWith(Action<Task<TResult>> continuationAction, CancellationToken cancellationToken) =>
        ContinueWith(continuationAction, cancellationToken, 0, TaskScheduler.Current);

    public Task ContinueWith(Action<Task<TResult>> continuationAction, TaskContinuationOptions continuationOptions) =>
        ContinueWith(continuationAction, default, continuationOptions, TaskScheduler.Current);

    public Task ContinueWith(Action<Task<TResult>> continuationAction, TaskScheduler scheduler) =>
        ContinueWith(continuationAction, default, 0, scheduler);

    public Task ContinueWith(
        Action<Task<TResult>> continuationAction, CancellationToken cancellationToken, TaskContinuationOptions continuationOptions,
        TaskScheduler scheduler)
    {
        ArgumentNullException.ThrowIfNull(continuationAction);
        return Then(() => continuationAction(this), null, cancellationToken, continuationOptions, scheduler);
    }

    public Task ContinueWith(Action<Task<TResult>, object> continuationAction, object state) =>
        ContinueWith(continuationAction, state, default, 0, TaskScheduler.Current);

    public Task ContinueWith(Action<Task<TResult>, object> continuationAction, object state, CancellationToken cancellationToken) =>
        ContinueWith(continuationAction, state, cancellationToken, 0, TaskScheduler.Current);

    public Task ContinueWith(Action<Task<TResult>, object> continuationAction, object state, TaskContinuationOptions continuationOptions) =>
        ContinueWith(continuationAction, state, default, continuationOptions, TaskScheduler.Current);

    public Task ContinueWith(Action<Task<TResult>, object> continuationAction, object state, TaskScheduler scheduler) =>
        ContinueWith(continuationAction, state, default, 0, scheduler);

    public Task ContinueWith(
        Action<Task<TResult>, object> continuationAction, object state, CancellationToken cancellationToken,
        TaskContinuationOptions continuationOptions, TaskScheduler scheduler)
    {
        ArgumentNullException.ThrowIfNull(continuationAction);
        return Then(() => continuationAction(this, state), state, cancellationToken, continuationOptions, scheduler);
    }

    public Task<TNewResult> ContinueWith<TNewResult>(Func<Task<TResult>, TNewResult> continuationFunction) =>
        ContinueWith(continuationFunction, default, 0, TaskScheduler.Current);

    public Task<TNewResult> ContinueWith<TNewResult>(
        Func<Task<TResult>, TNewResult> continuationFunction, CancellationToken cancellationToken) =>
        ContinueWith(continuationFunction, cancellationToken, 0, TaskScheduler.Current);

    public Task<TNewResult> ContinueWith<TNewResult>(
        Func<Task<TResult>, TNewResult> continuationFunction, TaskContinuationOptions continuationOptions) =>
        ContinueWith(continuationFunction, default, continuationOptions, TaskScheduler.Current);

    public Task<TNewResult> ContinueWith<TNewResult>(Func<Task<TResult>, TNewResult> continuationFunction, TaskScheduler scheduler) =>
        ContinueWith(continuationFunction, default, 0, scheduler);

    public Task<TNewResult> ContinueWith<TNewResult>(
        Func<Task<TResult>, TNewResult> continuationFunction, CancellationToken cancellationToken,
        TaskContinuationOptions continuationOptions, TaskScheduler scheduler)
    {
        ArgumentNullException.ThrowIfNull(continuationFunction);
        return Then(() => continuationFunction(this), null, cancellationToken, continuationOptions, scheduler);
    }

    public Task<TNewResult> ContinueWith<TNewResult>(Func<Task<TResult>, object, TNewResult> continuationFunction, object state) =>
        ContinueWith(continuationFunction, state, default, 0, TaskScheduler.Current);

    public Task<TNewResult> ContinueWith<TNewResult>(
        Func<Task<TResult>, object, TNewResult> continuationFunction, object state, CancellationToken cancellationToken) =>
        ContinueWith(continuationFunction, state, cancellationToken, 0, TaskScheduler.Current);

    public Task<TNewResult> ContinueWith<TNewResult>(
        Func<Task<TResult>, object, TNewResult> continuationFunction, object state, TaskContinuationOptions continuationOptions) =>
        ContinueWith(continuationFunction, state, default, continuationOptions, TaskScheduler.Current);

    public Task<TNewResult> ContinueWith<TNewResult>(
        Func<Task<TResult>, object, TNewResult> continuationFunction, object state, TaskScheduler scheduler) =>
        ContinueWith(continuationFunction, state, default, 0, scheduler);

    public Task<TNewResult> ContinueWith<TNewResult>(
        Func<Task<TResult>, object, TNewResult> continuationFunction, object state, CancellationToken cancellationToken,
        TaskContinuationOptions continuationOptions, TaskScheduler scheduler)
    {
        ArgumentNullException.ThrowIfNull(continuationFunction);
        return Then(() => continuationFunction(this, state), state, cancellationToken, continuationOptions, scheduler);
    }
}
