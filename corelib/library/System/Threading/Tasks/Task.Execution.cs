using System.Linq;

namespace System.Threading.Tasks;

// Tasks that run a delegate.
public partial class Task
{
    [ThreadStatic] internal static Task running;

    private Delegate action;
    private ExecutionContext ambient;
    private bool isContinuation;
    private bool wasWaitedOnByParent;
    private List<Task> children;
    internal TaskScheduler scheduler;

    internal Task(Delegate action, object state, CancellationToken token, TaskCreationOptions options)
        : this(state, action == null ? throw new ArgumentNullException(nameof(action)) : options, promise: false)
    {
        (this.action, this.token, ambient) = (action, token, Ambient.Current);
        if (token.CanBeCanceled) WatchToken();
    }

    public Task(Action action) : this(action, default, TaskCreationOptions.None) { }
    public Task(Action action, CancellationToken cancellationToken) : this(action, cancellationToken, TaskCreationOptions.None) { }
    public Task(Action action, TaskCreationOptions creationOptions) : this(action, default, creationOptions) { }
    public Task(Action<object> action, object state) : this(action, state, default, TaskCreationOptions.None) { }
    public Task(Action<object> action, object state, CancellationToken cancellationToken) : this(action, state, cancellationToken, 0) { }
    public Task(Action<object> action, object state, TaskCreationOptions creationOptions) : this(action, state, default, creationOptions) { }

    public Task(Action action, CancellationToken cancellationToken, TaskCreationOptions creationOptions)
        : this(action, null, cancellationToken, creationOptions) { }

    public Task(Action<object> action, object state, CancellationToken cancellationToken, TaskCreationOptions creationOptions)
        : this((Delegate)action, state, cancellationToken, creationOptions) { }

    private void Adopt(Task child)
    {
        if ((CreationOptions & TaskCreationOptions.DenyChildAttach) == 0) (children ??= []).Add(child);
    }

    /// <summary>A parent that has seen its child's failure is not faulted by it again.</summary>
    private void NoteWaitByParent() => wasWaitedOnByParent |= running?.children?.Contains(this) ?? false;

    private void WatchToken() => Limit(Timeout.Infinite, null, token, CancelUnlessStarted);

    /// <summary>A task that its scheduler will not give back is canceled when its turn comes.</summary>
    private void CancelUnlessStarted()
    {
        if (Status < TaskStatus.WaitingToRun || (Status == TaskStatus.WaitingToRun && scheduler.TryDequeue(this))) TrySetCanceled(token);
    }

    /// <summary>Queues a new task, whose token is looked at only when its turn comes.</summary>
    internal static TTask Launch<TTask>(TaskScheduler scheduler, TTask task, CancellationToken cancellation) where TTask : Task
    {
        task.token = cancellation;
        task.Schedule(scheduler, inline: false);
        return task;
    }

    public void Start() => Start(TaskScheduler.Current);
    public void Start(TaskScheduler scheduler) => Unstarted(nameof(Start)).Schedule(scheduler, inline: false);
    public void RunSynchronously() => RunSynchronously(TaskScheduler.Current);

    public void RunSynchronously(TaskScheduler scheduler)
    {
        ArgumentNullException.ThrowIfNull(scheduler);
        Unstarted(nameof(RunSynchronously)).Schedule(scheduler, inline: true);
        if (!IsCompleted) BlockForAny([this], Deadline.Never, default);
    }

    private Task Unstarted(string method)
    {
        if (Status == TaskStatus.Created) return this;
        bool isPromise = action == null && scheduler == null;
        string kind = (method, IsCompleted) switch
        {
            (nameof(Start), true) => "a task that has completed",
            _ when isContinuation => "a continuation task",
            (nameof(Start), _) when isPromise => "a promise-style task",
            (_, true) => "a task that has already completed",
            _ when isPromise => "a task not bound to a delegate, such as the task returned from an asynchronous method",
            _ => "a task that was already started",
        };
        throw new InvalidOperationException($"{method} may not be called on {kind}.");
    }

    internal void Schedule(TaskScheduler scheduler, bool inline)
    {
        ArgumentNullException.ThrowIfNull(scheduler);
        if (ScheduleQuietly(scheduler, inline) is { } failure) throw failure;
    }

    /// <summary>If the scheduler throws, that faults the task, and is returned.</summary>
    internal TaskSchedulerException ScheduleQuietly(TaskScheduler scheduler, bool inline)
    {
        if (IsCompleted) return null;
        (this.scheduler, Status) = (scheduler, TaskStatus.WaitingToRun);
        try
        {
            if (!inline || !scheduler.TryRunInline(this, queued: false)) scheduler.QueueTask(this);
            return null;
        }
        catch (Exception error)
        {
            var failure = new TaskSchedulerException(error);
            TrySetException(failure);
            return failure;
        }
    }

    /// <summary>Runs the delegate, unless it has run already or was canceled.</summary>
    internal bool Execute()
    {
        if (Status != TaskStatus.WaitingToRun) return false;
        if (token.IsCancellationRequested) return TrySetCanceled(token) || IsCanceled;
        Status = TaskStatus.Running;
        Task outer = running;
        running = this;
        Exception failure = null;
        try
        {
            using Ambient.Scope saved = Ambient.Enter(ambient);
            Invoke(action);
        }
        catch (Exception error)
        {
            failure = error;
        }
        (action, ambient) = (null, null);
        if (children == null) Conclude(failure, []);
        else AwaitChildren(failure);
        running = outer;
        return true;
    }

    internal virtual void Invoke(Delegate body)
    {
        if (body is Action plain) plain();
        else ((Action<object>)body)(AsyncState);
    }

    private void AwaitChildren(Exception failure)
    {
        Status = TaskStatus.WaitingForChildrenToComplete;
        IEnumerable<Exception> faults = children.Where(child => child.IsFaulted && !child.wasWaitedOnByParent).Select(child => child.Exception);
        AfterAll([.. children], _ => Conclude(failure, faults.ToArray()));
    }

    private void Conclude(Exception failure, Exception[] childFailures)
    {
        bool canceled = failure is OperationCanceledException error && error.CancellationToken == token && token.IsCancellationRequested;
        if (childFailures.Length > 0) TrySetException(failure == null || canceled ? childFailures : childFailures.Prepend(failure));
        else if (canceled) TrySetCanceled(token, failure);
        else if (failure != null) TrySetException(failure);
        else TrySetResult();
    }

    public static Task Run(Action action) => Run(action, default);
    public static Task Run(Func<Task> function) => Run(function, default);
    public static Task<TResult> Run<TResult>(Func<TResult> function) => Run(function, default);
    public static Task<TResult> Run<TResult>(Func<Task<TResult>> function) => Run(function, default);

    public static Task Run(Action action, CancellationToken cancellationToken) =>
        Factory.StartNew(action, cancellationToken, TaskCreationOptions.DenyChildAttach, TaskScheduler.Default);

    public static Task<TResult> Run<TResult>(Func<TResult> function, CancellationToken cancellationToken) =>
        Factory.StartNew(function, cancellationToken, TaskCreationOptions.DenyChildAttach, TaskScheduler.Default);

    public static Task Run(Func<Task> function, CancellationToken cancellationToken) =>
        function != null && cancellationToken.IsCancellationRequested
            ? FromCanceled(cancellationToken)
            : TaskExtensions.Flatten(Run<Task>(function, cancellationToken), new Task(), honorCancellation: true);

    public static Task<TResult> Run<TResult>(Func<Task<TResult>> function, CancellationToken cancellationToken) =>
        function != null && cancellationToken.IsCancellationRequested
            ? FromCanceled<TResult>(cancellationToken)
            : TaskExtensions.Flatten(Run<Task<TResult>>(function, cancellationToken), new Task<TResult>(), honorCancellation: true);
}
