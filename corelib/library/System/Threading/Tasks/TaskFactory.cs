namespace System.Threading.Tasks;

public partial class TaskFactory(
    CancellationToken cancellationToken, TaskCreationOptions creationOptions, TaskContinuationOptions continuationOptions,
    TaskScheduler scheduler)
{
    public TaskFactory() : this(default, 0, 0, null) { }
    public TaskFactory(CancellationToken cancellationToken) : this(cancellationToken, 0, 0, null) { }
    public TaskFactory(TaskScheduler scheduler) : this(default, 0, 0, scheduler) { }

    public TaskFactory(TaskCreationOptions creationOptions, TaskContinuationOptions continuationOptions)
        : this(default, creationOptions, continuationOptions, null) { }

    public CancellationToken CancellationToken { get; } = cancellationToken;
    public TaskCreationOptions CreationOptions { get; } = TaskOptions.Check(creationOptions);
    public TaskContinuationOptions ContinuationOptions { get; } = TaskOptions.CheckForMany(continuationOptions);
    public TaskScheduler Scheduler { get; } = scheduler;
    private TaskScheduler Target => Scheduler ?? TaskScheduler.Current;

    public Task StartNew(Action action) => StartNew(action, CancellationToken);
    public Task StartNew(Action action, CancellationToken cancellationToken) => StartNew(action, cancellationToken, CreationOptions, Target);
    public Task StartNew(Action action, TaskCreationOptions creationOptions) => StartNew(action, CancellationToken, creationOptions, Target);

    public Task StartNew(Action action, CancellationToken cancellationToken, TaskCreationOptions creationOptions, TaskScheduler scheduler) =>
        Task.Launch(CollectionErrors.NotNull(scheduler), new Task(action, default, creationOptions), cancellationToken);

    public Task StartNew(Action<object> action, object state) => StartNew(action, state, CancellationToken);

    public Task StartNew(Action<object> action, object state, CancellationToken cancellationToken) =>
        StartNew(action, state, cancellationToken, CreationOptions, Target);

    public Task StartNew(Action<object> action, object state, TaskCreationOptions creationOptions) =>
        StartNew(action, state, CancellationToken, creationOptions, Target);

    public Task StartNew(
        Action<object> action, object state, CancellationToken cancellationToken, TaskCreationOptions creationOptions,
        TaskScheduler scheduler) =>
        Task.Launch(CollectionErrors.NotNull(scheduler), new Task(action, state, default, creationOptions), cancellationToken);

    public Task<TResult> StartNew<TResult>(Func<TResult> function) => StartNew(function, CancellationToken);

    public Task<TResult> StartNew<TResult>(Func<TResult> function, CancellationToken cancellationToken) =>
        StartNew(function, cancellationToken, CreationOptions, Target);

    public Task<TResult> StartNew<TResult>(Func<TResult> function, TaskCreationOptions creationOptions) =>
        StartNew(function, CancellationToken, creationOptions, Target);

    public Task<TResult> StartNew<TResult>(
        Func<TResult> function, CancellationToken cancellationToken, TaskCreationOptions creationOptions, TaskScheduler scheduler) =>
        Task.Launch(CollectionErrors.NotNull(scheduler), new Task<TResult>(function, default, creationOptions), cancellationToken);

    public Task<TResult> StartNew<TResult>(Func<object, TResult> function, object state) => StartNew(function, state, CancellationToken);

    public Task<TResult> StartNew<TResult>(Func<object, TResult> function, object state, CancellationToken cancellationToken) =>
        StartNew(function, state, cancellationToken, CreationOptions, Target);

    public Task<TResult> StartNew<TResult>(Func<object, TResult> function, object state, TaskCreationOptions creationOptions) =>
        StartNew(function, state, CancellationToken, creationOptions, Target);

    public Task<TResult> StartNew<TResult>(
        Func<object, TResult> function, object state, CancellationToken cancellationToken, TaskCreationOptions creationOptions,
        TaskScheduler scheduler) =>
        Task.Launch(CollectionErrors.NotNull(scheduler), new Task<TResult>(function, state, default, creationOptions), cancellationToken);
}
