namespace System.Threading.Tasks;

public partial class TaskFactory
{
    public Task ContinueWhenAll(Task[] tasks, Action<Task[]> continuationAction) =>
        ContinueWhenAll(tasks, continuationAction, CancellationToken);

    public Task ContinueWhenAll(Task[] tasks, Action<Task[]> continuationAction, CancellationToken cancellationToken) =>
        ContinueWhenAll(tasks, continuationAction, cancellationToken, ContinuationOptions, Target);

    public Task ContinueWhenAll(Task[] tasks, Action<Task[]> continuationAction, TaskContinuationOptions continuationOptions) =>
        ContinueWhenAll(tasks, continuationAction, CancellationToken, continuationOptions, Target);

    public Task ContinueWhenAll(
        Task[] tasks, Action<Task[]> continuationAction, CancellationToken cancellationToken,
        TaskContinuationOptions continuationOptions, TaskScheduler scheduler) =>
        TaskJoins.Continue(() => TaskJoins.All(tasks), continuationAction, cancellationToken, continuationOptions, scheduler);

    public Task ContinueWhenAll<TAntecedentResult>(Task<TAntecedentResult>[] tasks, Action<Task<TAntecedentResult>[]> continuationAction) =>
        ContinueWhenAll(tasks, continuationAction, CancellationToken);

    public Task ContinueWhenAll<TAntecedentResult>(
        Task<TAntecedentResult>[] tasks, Action<Task<TAntecedentResult>[]> continuationAction, CancellationToken cancellationToken) =>
        ContinueWhenAll(tasks, continuationAction, cancellationToken, ContinuationOptions, Target);

    public Task ContinueWhenAll<TAntecedentResult>(
        Task<TAntecedentResult>[] tasks, Action<Task<TAntecedentResult>[]> continuationAction,
        TaskContinuationOptions continuationOptions) =>
        ContinueWhenAll(tasks, continuationAction, CancellationToken, continuationOptions, Target);

    public Task ContinueWhenAll<TAntecedentResult>(
        Task<TAntecedentResult>[] tasks, Action<Task<TAntecedentResult>[]> continuationAction, CancellationToken cancellationToken,
        TaskContinuationOptions continuationOptions, TaskScheduler scheduler) =>
        TaskJoins.Continue(() => TaskJoins.All(tasks), continuationAction, cancellationToken, continuationOptions, scheduler);

    public Task ContinueWhenAny(Task[] tasks, Action<Task> continuationAction) =>
        ContinueWhenAny(tasks, continuationAction, CancellationToken);

    public Task ContinueWhenAny(Task[] tasks, Action<Task> continuationAction, CancellationToken cancellationToken) =>
        ContinueWhenAny(tasks, continuationAction, cancellationToken, ContinuationOptions, Target);

    public Task ContinueWhenAny(Task[] tasks, Action<Task> continuationAction, TaskContinuationOptions continuationOptions) =>
        ContinueWhenAny(tasks, continuationAction, CancellationToken, continuationOptions, Target);

    public Task ContinueWhenAny(
        Task[] tasks, Action<Task> continuationAction, CancellationToken cancellationToken, TaskContinuationOptions continuationOptions,
        TaskScheduler scheduler) =>
        TaskJoins.Continue(() => TaskJoins.Any(tasks), continuationAction, cancellationToken, continuationOptions, scheduler);

    public Task ContinueWhenAny<TAntecedentResult>(Task<TAntecedentResult>[] tasks, Action<Task<TAntecedentResult>> continuationAction) =>
        ContinueWhenAny(tasks, continuationAction, CancellationToken);

    public Task ContinueWhenAny<TAntecedentResult>(
        Task<TAntecedentResult>[] tasks, Action<Task<TAntecedentResult>> continuationAction, CancellationToken cancellationToken) =>
        ContinueWhenAny(tasks, continuationAction, cancellationToken, ContinuationOptions, Target);

    public Task ContinueWhenAny<TAntecedentResult>(
        Task<TAntecedentResult>[] tasks, Action<Task<TAntecedentResult>> continuationAction,
        TaskContinuationOptions continuationOptions) =>
        ContinueWhenAny(tasks, continuationAction, CancellationToken, continuationOptions, Target);

    public Task ContinueWhenAny<TAntecedentResult>(
        Task<TAntecedentResult>[] tasks, Action<Task<TAntecedentResult>> continuationAction, CancellationToken cancellationToken,
        TaskContinuationOptions continuationOptions, TaskScheduler scheduler) =>
        TaskJoins.Continue(() => TaskJoins.Any(tasks), continuationAction, cancellationToken, continuationOptions, scheduler);

    public Task<TResult> ContinueWhenAll<TResult>(Task[] tasks, Func<Task[], TResult> continuationFunction) =>
        ContinueWhenAll(tasks, continuationFunction, CancellationToken);

    public Task<TResult> ContinueWhenAll<TResult>(
        Task[] tasks, Func<Task[], TResult> continuationFunction, CancellationToken cancellationToken) =>
        ContinueWhenAll(tasks, continuationFunction, cancellationToken, ContinuationOptions, Target);

    public Task<TResult> ContinueWhenAll<TResult>(
        Task[] tasks, Func<Task[], TResult> continuationFunction, TaskContinuationOptions continuationOptions) =>
        ContinueWhenAll(tasks, continuationFunction, CancellationToken, continuationOptions, Target);

    public Task<TResult> ContinueWhenAll<TResult>(
        Task[] tasks, Func<Task[], TResult> continuationFunction, CancellationToken cancellationToken,
        TaskContinuationOptions continuationOptions, TaskScheduler scheduler) =>
        TaskJoins.Continue(() => TaskJoins.All(tasks), continuationFunction, cancellationToken, continuationOptions, scheduler);

    public Task<TResult> ContinueWhenAll<TAntecedentResult, TResult>(
        Task<TAntecedentResult>[] tasks, Func<Task<TAntecedentResult>[], TResult> continuationFunction) =>
        ContinueWhenAll(tasks, continuationFunction, CancellationToken);

    public Task<TResult> ContinueWhenAll<TAntecedentResult, TResult>(
        Task<TAntecedentResult>[] tasks, Func<Task<TAntecedentResult>[], TResult> continuationFunction,
        CancellationToken cancellationToken) =>
        ContinueWhenAll(tasks, continuationFunction, cancellationToken, ContinuationOptions, Target);

    public Task<TResult> ContinueWhenAll<TAntecedentResult, TResult>(
        Task<TAntecedentResult>[] tasks, Func<Task<TAntecedentResult>[], TResult> continuationFunction,
        TaskContinuationOptions continuationOptions) =>
        ContinueWhenAll(tasks, continuationFunction, CancellationToken, continuationOptions, Target);

    public Task<TResult> ContinueWhenAll<TAntecedentResult, TResult>(
        Task<TAntecedentResult>[] tasks, Func<Task<TAntecedentResult>[], TResult> continuationFunction,
        CancellationToken cancellationToken, TaskContinuationOptions continuationOptions, TaskScheduler scheduler) =>
        TaskJoins.Continue(() => TaskJoins.All(tasks), continuationFunction, cancellationToken, continuationOptions, scheduler);

    public Task<TResult> ContinueWhenAny<TResult>(Task[] tasks, Func<Task, TResult> continuationFunction) =>
        ContinueWhenAny(tasks, continuationFunction, CancellationToken);

    public Task<TResult> ContinueWhenAny<TResult>(
        Task[] tasks, Func<Task, TResult> continuationFunction, CancellationToken cancellationToken) =>
        ContinueWhenAny(tasks, continuationFunction, cancellationToken, ContinuationOptions, Target);

    public Task<TResult> ContinueWhenAny<TResult>(
        Task[] tasks, Func<Task, TResult> continuationFunction, TaskContinuationOptions continuationOptions) =>
        ContinueWhenAny(tasks, continuationFunction, CancellationToken, continuationOptions, Target);

    public Task<TResult> ContinueWhenAny<TResult>(
        Task[] tasks, Func<Task, TResult> continuationFunction, CancellationToken cancellationToken,
        TaskContinuationOptions continuationOptions, TaskScheduler scheduler) =>
        TaskJoins.Continue(() => TaskJoins.Any(tasks), continuationFunction, cancellationToken, continuationOptions, scheduler);

    public Task<TResult> ContinueWhenAny<TAntecedentResult, TResult>(
        Task<TAntecedentResult>[] tasks, Func<Task<TAntecedentResult>, TResult> continuationFunction) =>
        ContinueWhenAny(tasks, continuationFunction, CancellationToken);

    public Task<TResult> ContinueWhenAny<TAntecedentResult, TResult>(
        Task<TAntecedentResult>[] tasks, Func<Task<TAntecedentResult>, TResult> continuationFunction,
        CancellationToken cancellationToken) =>
        ContinueWhenAny(tasks, continuationFunction, cancellationToken, ContinuationOptions, Target);

    public Task<TResult> ContinueWhenAny<TAntecedentResult, TResult>(
        Task<TAntecedentResult>[] tasks, Func<Task<TAntecedentResult>, TResult> continuationFunction,
        TaskContinuationOptions continuationOptions) =>
        ContinueWhenAny(tasks, continuationFunction, CancellationToken, continuationOptions, Target);

    public Task<TResult> ContinueWhenAny<TAntecedentResult, TResult>(
        Task<TAntecedentResult>[] tasks, Func<Task<TAntecedentResult>, TResult> continuationFunction,
        CancellationToken cancellationToken, TaskContinuationOptions continuationOptions, TaskScheduler scheduler) =>
        TaskJoins.Continue(() => TaskJoins.Any(tasks), continuationFunction, cancellationToken, continuationOptions, scheduler);
}
