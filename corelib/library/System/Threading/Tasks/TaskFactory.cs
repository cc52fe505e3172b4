namespace System.Threading.Tasks;

public class TaskFactory(
    CancellationToken cancellationToken, TaskCreationOptions creationOptions, TaskContinuationOptions continuationOptions,
    TaskScheduler scheduler)
{
    public TaskFactory() : this(default, 0, 0, null) { }
    public TaskFactory(CancellationToken cancellationToken) : this(cancellationToken, 0, 0, null) { }
    public TaskFactory(TaskScheduler scheduler) : this(default, 0, 0, scheduler) { }

    public TaskFactory(TaskCreationOptions creationOptions, TaskContinuationOptions continuationOptions)
        : this(default, creationOptions, continuationOptions, null) { }

    public CancellationToken CancellationToken { get; } = cancellationToken;
    public TaskCreationOptions CreationOptions { get; } = creationOptions;
    public TaskContinuationOptions ContinuationOptions { get; } = continuationOptions;
    public TaskScheduler Scheduler { get; } = scheduler;
    private TaskScheduler Target => Scheduler ?? TaskScheduler.Current;

    public Task StartNew(Action action) => StartNew(action, CancellationToken);
    public Task StartNew(Action action, CancellationToken cancellationToken) => StartNew(action, cancellationToken, CreationOptions, Target);
    public Task StartNew(Action action, TaskCreationOptions creationOptions) => StartNew(action, CancellationToken, creationOptions, Target);

    public Task StartNew(Action action, CancellationToken cancellationToken, TaskCreationOptions creationOptions, TaskScheduler scheduler) =>
        Launch(new Task(action, cancellationToken, creationOptions), scheduler);

    public Task StartNew(Action<object> action, object state) => StartNew(action, state, CancellationToken);

    public Task StartNew(Action<object> action, object state, CancellationToken cancellationToken) =>
        StartNew(action, state, cancellationToken, CreationOptions, Target);

    public Task StartNew(Action<object> action, object state, TaskCreationOptions creationOptions) =>
        StartNew(action, state, CancellationToken, creationOptions, Target);

    public Task StartNew(
        Action<object> action, object state, CancellationToken cancellationToken, TaskCreationOptions creationOptions,
        TaskScheduler scheduler) =>
        Launch(new Task(action, state, cancellationToken, creationOptions), scheduler);

    public Task<TResult> StartNew<TResult>(Func<TResult> function) => StartNew(function, CancellationToken);

    public Task<TResult> StartNew<TResult>(Func<TResult> function, CancellationToken cancellationToken) =>
        StartNew(function, cancellationToken, CreationOptions, Target);

    public Task<TResult> StartNew<TResult>(Func<TResult> function, TaskCreationOptions creationOptions) =>
        StartNew(function, CancellationToken, creationOptions, Target);

    public Task<TResult> StartNew<TResult>(
        Func<TResult> function, CancellationToken cancellationToken, TaskCreationOptions creationOptions, TaskScheduler scheduler) =>
        Launch(new Task<TResult>(function, cancellationToken, creationOptions), scheduler);

    public Task<TResult> StartNew<TResult>(Func<object, TResult> function, object state) => StartNew(function, state, CancellationToken);

    public Task<TResult> StartNew<TResult>(Func<object, TResult> function, object state, CancellationToken cancellationToken) =>
        StartNew(function, state, cancellationToken, CreationOptions, Target);

    public Task<TResult> StartNew<TResult>(Func<object, TResult> function, object state, TaskCreationOptions creationOptions) =>
        StartNew(function, state, CancellationToken, creationOptions, Target);

    public Task<TResult> StartNew<TResult>(
        Func<object, TResult> function, object state, CancellationToken cancellationToken, TaskCreationOptions creationOptions,
        TaskScheduler scheduler) =>
        Launch(new Task<TResult>(function, state, cancellationToken, creationOptions), scheduler);

    public Task ContinueWhenAll(Task[] tasks, Action<Task[]> continuationAction) =>
        Task.WhenAll(tasks).ContinueWith(_ => continuationAction(tasks), CancellationToken, ContinuationOptions, Target);

    public Task<TResult> ContinueWhenAll<TResult>(Task[] tasks, Func<Task[], TResult> continuationFunction) =>
        Task.WhenAll(tasks).ContinueWith(_ => continuationFunction(tasks), CancellationToken, ContinuationOptions, Target);

    public Task ContinueWhenAll<TAntecedentResult>(Task<TAntecedentResult>[] tasks, Action<Task<TAntecedentResult>[]> continuationAction) =>
        Task.WhenAll(tasks).ContinueWith(_ => continuationAction(tasks), CancellationToken, ContinuationOptions, Target);

    public Task<TResult> ContinueWhenAll<TAntecedentResult, TResult>(
        Task<TAntecedentResult>[] tasks, Func<Task<TAntecedentResult>[], TResult> continuationFunction) =>
        Task.WhenAll(tasks).ContinueWith(_ => continuationFunction(tasks), CancellationToken, ContinuationOptions, Target);

    public Task ContinueWhenAny(Task[] tasks, Action<Task> continuationAction) =>
        Task.WhenAny(tasks).ContinueWith(race => continuationAction(race.Result), CancellationToken, ContinuationOptions, Target);

    public Task<TResult> ContinueWhenAny<TResult>(Task[] tasks, Func<Task, TResult> continuationFunction) =>
        Task.WhenAny(tasks).ContinueWith(race => continuationFunction(race.Result), CancellationToken, ContinuationOptions, Target);

    public Task ContinueWhenAny<TAntecedentResult>(Task<TAntecedentResult>[] tasks, Action<Task<TAntecedentResult>> continuationAction) =>
        Task.WhenAny(tasks).ContinueWith(race => continuationAction(race.Result), CancellationToken, ContinuationOptions, Target);

    public Task<TResult> ContinueWhenAny<TAntecedentResult, TResult>(
        Task<TAntecedentResult>[] tasks, Func<Task<TAntecedentResult>, TResult> continuationFunction) =>
        Task.WhenAny(tasks).ContinueWith(race => continuationFunction(race.Result), CancellationToken, ContinuationOptions, Target);

    private static TTask Launch<TTask>(TTask task, TaskScheduler scheduler) where TTask : Task
    {
        task.Schedule(scheduler, inline: false);
        return task;
    }
}

public class TaskFactory<TResult>
{
    public Task<TResult> StartNew(Func<TResult> function) => Task.Factory.StartNew(function);

    public Task<TResult> StartNew(Func<TResult> function, CancellationToken cancellationToken) =>
        Task.Factory.StartNew(function, cancellationToken);

    public Task<TResult> StartNew(Func<TResult> function, TaskCreationOptions creationOptions) =>
        Task.Factory.StartNew(function, creationOptions);

    public Task<TResult> StartNew(
        Func<TResult> function, CancellationToken cancellationToken, TaskCreationOptions creationOptions, TaskScheduler scheduler) =>
        Task.Factory.StartNew(function, cancellationToken, creationOptions, scheduler);

    public Task<TResult> StartNew(Func<object, TResult> function, object state) => Task.Factory.StartNew(function, state);

    public Task<TResult> StartNew(Func<object, TResult> function, object state, CancellationToken cancellationToken) =>
        Task.Factory.StartNew(function, state, cancellationToken);

    public Task<TResult> StartNew(Func<object, TResult> function, object state, TaskCreationOptions creationOptions) =>
        Task.Factory.StartNew(function, state, creationOptions);

    public Task<TResult> StartNew(
        Func<object, TResult> function, object state, CancellationToken cancellationToken, TaskCreationOptions creationOptions,
        TaskScheduler scheduler) =>
        Task.Factory.StartNew(function, state, cancellationToken, creationOptions, scheduler);
}
