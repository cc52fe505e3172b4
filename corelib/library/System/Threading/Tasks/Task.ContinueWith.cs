namespace System.Threading.Tasks;

public partial class Task
{
    public Task ContinueWith(Action<Task> continuationAction) => ContinueWith(continuationAction, default, 0, TaskScheduler.Current);

    public Task ContinueWith(Action<Task> continuationAction, CancellationToken cancellationToken) =>
        ContinueWith(continuationAction, cancellationToken, 0, TaskScheduler.Current);

    public Task ContinueWith(Action<Task> continuationAction, TaskContinuationOptions continuationOptions) =>
        ContinueWith(continuationAction, default, continuationOptions, TaskScheduler.Current);

    public Task ContinueWith(Action<Task> continuationAction, TaskScheduler scheduler) =>
        ContinueWith(continuationAction, default, 0, scheduler);

    public Task ContinueWith(
        Action<Task> continuationAction, CancellationToken cancellationToken, TaskContinuationOptions continuationOptions,
        TaskScheduler scheduler)
    {
        ArgumentNullException.ThrowIfNull(continuationAction);
        return Then(() => continuationAction(this), null, cancellationToken, continuationOptions, scheduler);
    }

    public Task ContinueWith(Action<Task, object> continuationAction, object state) =>
        ContinueWith(continuationAction, state, default, 0, TaskScheduler.Current);

    public Task ContinueWith(Action<Task, object> continuationAction, object state, CancellationToken cancellationToken) =>
        ContinueWith(continuationAction, state, cancellationToken, 0, TaskScheduler.Current);

    public Task ContinueWith(Action<Task, object> continuationAction, object state, TaskContinuationOptions continuationOptions) =>
        ContinueWith(continuationAction, state, default, continuationOptions, TaskScheduler.Current);

    public Task ContinueWith(Action<Task, object> continuationAction, object state, TaskScheduler scheduler) =>
        ContinueWith(continuationAction, state, default, 0, scheduler);

    public Task ContinueWith(
        Action<Task, object> continuationAction, object state, CancellationToken cancellationToken,
        TaskContinuationOptions continuationOptions, TaskScheduler scheduler)
    {
        ArgumentNullException.ThrowIfNull(continuationAction);
        return Then(() => continuationAction(this, state), state, cancellationToken, continuationOptions, scheduler);
    }

    public Task<TResult> ContinueWith<TResult>(Func<Task, TResult> continuationFunction) =>
        ContinueWith(continuationFunction, default, 0, TaskScheduler.Current);

    public Task<TResult> ContinueWith<TResult>(Func<Task, TResult> continuationFunction, CancellationToken cancellationToken) =>
        ContinueWith(continuationFunction, cancellationToken, 0, TaskScheduler.Current);

    public Task<TResult> ContinueWith<TResult>(Func<Task, TResult> continuationFunction, TaskContinuationOptions continuationOptions) =>
        ContinueWith(continuationFunction, default, continuationOptions, TaskScheduler.Current);

    public Task<TResult> ContinueWith<TResult>(Func<Task, TResult> continuationFunction, TaskScheduler scheduler) =>
        ContinueWith(continuationFunction, default, 0, scheduler);

    public Task<TResult> ContinueWith<TResult>(
        Func<Task, TResult> continuationFunction, CancellationToken cancellationToken, TaskContinuationOptions continuationOptions,
        TaskScheduler scheduler)
    {
        ArgumentNullException.ThrowIfNull(continuationFunction);
        return Then(() => continuationFunction(this), null, cancellationToken, continuationOptions, scheduler);
    }

    public Task<TResult> ContinueWith<TResult>(Func<Task, object, TResult> continuationFunction, object state) =>
        ContinueWith(continuationFunction, state, default, 0, TaskScheduler.Current);

    public Task<TResult> ContinueWith<TResult>(
        Func<Task, object, TResult> continuationFunction, object state, CancellationToken cancellationToken) =>
        ContinueWith(continuationFunction, state, cancellationToken, 0, TaskScheduler.Current);

    public Task<TResult> ContinueWith<TResult>(
        Func<Task, object, TResult> continuationFunction, object state, TaskContinuationOptions continuationOptions) =>
        ContinueWith(continuationFunction, state, default, continuationOptions, TaskScheduler.Current);

    public Task<TResult> ContinueWith<TResult>(Func<Task, object, TResult> continuationFunction, object state, TaskScheduler scheduler) =>
        ContinueWith(continuationFunction, state, default, 0, scheduler);

    public Task<TResult> ContinueWith<TResult>(
        Func<Task, object, TResult> continuationFunction, object state, CancellationToken cancellationToken,
        TaskContinuationOptions continuationOptions, TaskScheduler scheduler)
    {
        ArgumentNullException.ThrowIfNull(continuationFunction);
        return Then(() => continuationFunction(this, state), state, cancellationToken, continuationOptions, scheduler);
    }

    internal Task Then(Action body, object state, CancellationToken cancellation, TaskContinuationOptions options, TaskScheduler scheduler)
    {
        ArgumentNullException.ThrowIfNull(scheduler);
        return Chain(new Task(body, state, default, TaskOptions.CreationPart(options)), cancellation, options, scheduler);
    }

    internal Task<T> Then<T>(
        Func<T> body, object state, CancellationToken cancellation, TaskContinuationOptions options, TaskScheduler scheduler)
    {
        ArgumentNullException.ThrowIfNull(scheduler);
        return (Task<T>)Chain(new Task<T>(body, state, default, TaskOptions.CreationPart(options)), cancellation, options, scheduler);
    }

    private Task Chain(Task next, CancellationToken cancellation, TaskContinuationOptions options, TaskScheduler scheduler)
    {
        (next.Status, next.token, next.isContinuation) = (TaskStatus.WaitingForActivation, cancellation, true);
        var successor = new Successor(this, next, options, scheduler);
        if (cancellation.CanBeCanceled && (options & TaskContinuationOptions.LazyCancellation) == 0)
        {
            next.CleanUpWith(() => Forget(successor));
            next.WatchToken();
        }
        if (!next.IsCompleted) Attach(successor);
        return next;
    }

    private sealed class Successor(Task antecedent, Task next, TaskContinuationOptions options, TaskScheduler scheduler) : Continuation
    {
        internal override bool OnlyQueues => (options & TaskContinuationOptions.ExecuteSynchronously) == 0;

        internal override void Run(bool mayInline)
        {
            TaskContinuationOptions excluded = antecedent.IsFaulted ? TaskContinuationOptions.NotOnFaulted
                : antecedent.IsCanceled ? TaskContinuationOptions.NotOnCanceled
                : TaskContinuationOptions.NotOnRanToCompletion;
            if ((options & excluded) != 0) next.TrySetCanceled(next.token);
            else next.ScheduleQuietly(scheduler, inline: mayInline && !OnlyQueues);
        }
    }
}
