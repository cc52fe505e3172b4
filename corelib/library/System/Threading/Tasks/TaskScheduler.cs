namespace System.Threading.Tasks;

public abstract class TaskScheduler
{
    private const int DefaultId = 1;

    private static int lastId = DefaultId;

    protected TaskScheduler() { }

    /// <summary>Never raised, since it takes a finalizer to learn that a task was dropped.</summary>
    public static event EventHandler<UnobservedTaskExceptionEventArgs> UnobservedTaskException { add { } remove { } }

    public static TaskScheduler Default => field ??= new ContextScheduler(null) { Id = DefaultId };
    public static TaskScheduler Current => Captured ?? Default;

    /// <summary>The scheduler of the running task, unless it is hidden or the default.</summary>
    internal static TaskScheduler Captured =>
        Task.running is { } task && (task.CreationOptions & TaskCreationOptions.HideScheduler) == 0 && task.scheduler != Default
            ? task.scheduler
            : null;

    public int Id { get => field == 0 ? field = ++lastId : field; private init; }
    public virtual int MaximumConcurrencyLevel => int.MaxValue;

    public static TaskScheduler FromCurrentSynchronizationContext() => new ContextScheduler(SynchronizationContext.Current
        ?? throw new InvalidOperationException("The current SynchronizationContext may not be used as a TaskScheduler."));

    protected internal abstract void QueueTask(Task task);
    protected internal virtual bool TryDequeue(Task task) => false;
    protected abstract bool TryExecuteTaskInline(Task task, bool taskWasPreviouslyQueued);
    protected abstract IEnumerable<Task> GetScheduledTasks();

    protected bool TryExecuteTask(Task task) => task.scheduler == this ? task.Execute() : throw new InvalidOperationException(
        "ExecuteTask may not be called for a task which was previously queued to a different TaskScheduler.");

    internal bool TryRunInline(Task task, bool queued)
    {
        if (!Natives.HasStackRoom() || !TryExecuteTaskInline(task, queued)) return false;
        if (task.Status != TaskStatus.WaitingToRun) return true;
        throw new InvalidOperationException(
            "The TryExecuteTaskInline call to the underlying scheduler succeeded, but the task body was not invoked.");
    }

    /// <summary>Posts tasks to a synchronization context or, given none, to the event loop.</summary>
    private sealed class ContextScheduler(SynchronizationContext context) : TaskScheduler
    {
        public override int MaximumConcurrencyLevel => context == null ? int.MaxValue : 1;

        protected internal override void QueueTask(Task task) => Resumption.Post(context, () => task.Execute());
        protected override IEnumerable<Task> GetScheduledTasks() => null;

        protected override bool TryExecuteTaskInline(Task task, bool taskWasPreviouslyQueued)
        {
            if (context != null) return context == SynchronizationContext.Current && task.Execute();
            if (taskWasPreviouslyQueued) EventLoop.Run(() => task.Execute());
            else task.Execute();
            return true;
        }
    }
}

public class UnobservedTaskExceptionEventArgs(AggregateException exception) : EventArgs
{
    public AggregateException Exception { get; } = exception;
    public bool Observed { get; private set; }

    public void SetObserved() => Observed = true;
}
