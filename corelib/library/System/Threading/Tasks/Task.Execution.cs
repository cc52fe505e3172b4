using System.Linq;

namespace System.Threading.Tasks;

// Tasks that run a delegate.
public partial class Task
{
    internal static Task running;

    private Delegate action;
    private Dictionary<object, object> ambient;
    private List<Task> children;
    internal TaskScheduler scheduler;

    internal Task(Delegate action, object state, CancellationToken token, TaskCreationOptions options) : this(state, options, promise: false)
    {
        ArgumentNullException.ThrowIfNull(action);
        (this.action, this.token, ambient) = (action, token, Ambient.Values);
        if ((options & TaskCreationOptions.AttachedToParent) != 0 && (running?.CreationOptions & TaskCreationOptions.DenyChildAttach) == 0)
        {
            (running.children ??= []).Add(this);
        }
        if (token.CanBeCanceled) Limit(Timeout.Infinite, null, token, CancelUnlessStarted);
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

    private void CancelUnlessStarted()
    {
        if (Status < TaskStatus.Running) TrySetCanceled(token);
    }

    public void Start() => Start(TaskScheduler.Current);
    public void Start(TaskScheduler scheduler) => Unstarted(nameof(Start)).Schedule(scheduler, inline: false);
    public void RunSynchronously() => RunSynchronously(TaskScheduler.Current);

    public void RunSynchronously(TaskScheduler scheduler)
    {
        Unstarted(nameof(RunSynchronously)).Schedule(scheduler, inline: true);
        Block();
    }

    private Task Unstarted(string method)
    {
        if (Status == TaskStatus.Created) return this;
        string kind = IsCompleted
            ? "task that has completed"
            : action == null && scheduler == null ? "promise-style task" : "task that was already started";
        throw new InvalidOperationException(method + " may not be called on a " + kind + ".");
    }

    internal void Schedule(TaskScheduler scheduler, bool inline)
    {
        ArgumentNullException.ThrowIfNull(scheduler);
        if (IsCompleted) return;
        (this.scheduler, Status) = (scheduler, TaskStatus.WaitingToRun);
        if (!inline || !scheduler.TryRunInline(this, queued: false)) scheduler.QueueTask(this);
    }

    /// <summary>Runs the delegate, unless it has run already or was canceled.</summary>
    internal bool Execute()
    {
        if (Status != TaskStatus.WaitingToRun) return false;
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
        running = outer;
        (action, ambient) = (null, null);
        if (children == null) Conclude(failure, []);
        else AwaitChildren(failure);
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
        IEnumerable<Exception> faults = children.Where(child => child.IsFaulted).Select(child => child.Exception);
        WhenAll(children).OnCompleted(() => Conclude(failure, faults.ToArray()));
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
        TaskExtensions.Flatten(Run<Task>(function, cancellationToken), new Task(), honorCancellation: true);

    public static Task<TResult> Run<TResult>(Func<Task<TResult>> function, CancellationToken cancellationToken) =>
        TaskExtensions.Flatten(Run<Task<TResult>>(function, cancellationToken), new Task<TResult>(), honorCancellation: true);
}
