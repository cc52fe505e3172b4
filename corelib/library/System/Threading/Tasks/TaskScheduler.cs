namespace System.Threading.Tasks;

public abstract class TaskScheduler
{
    private const int DefaultId = 1;

    private static int lastId = DefaultId;

    protected TaskScheduler() { }

    public static event EventHandler<UnobservedTaskExceptionEventArgs> UnobservedTaskException;

    public static TaskScheduler Default => field ??= new PoolScheduler { Id = DefaultId };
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
        // The task would stay the running one if the host stopped it.
        LockHolder.RequestRecovery();
        if (!Natives.HasStackRoom() || !TryExecuteTaskInline(task, queued)) return false;
        if (task.Status != TaskStatus.WaitingToRun) return true;
        throw new InvalidOperationException(
            "The TryExecuteTaskInline call to the underlying scheduler succeeded, but the task body was not invoked.");
    }

    internal static void AnnounceUnobserved(Task task, Exception[] errors) => UnobservedTaskException?.Invoke(task, new(new AggregateException(
        "A task's exceptions were never observed, by a wait for it or through its Exception property.", errors)));

    private sealed class PoolScheduler : TaskScheduler
    {
        protected internal override void QueueTask(Task task)
        {
            if (!WantsThread(task)) Pool.Post(task);
            else new Thread(() => task.Execute()) { Name = ".NET Long Running Task", IsBackground = true }.UnsafeStart();
        }

        protected override IEnumerable<Task> GetScheduledTasks() => null;

        /// <summary>As on .NET, a queued task never runs on a thread outside the pool that waits for it.</summary>
        protected override bool TryExecuteTaskInline(Task task, bool taskWasPreviouslyQueued)
        {
            if (!taskWasPreviouslyQueued) return task.Execute();
            if (!Thread.IsInPool || WantsThread(task)) return false;
            bool hasRun = task.Execute();
            Pool.DropStartedTasks();
            return hasRun;
        }

        private static bool WantsThread(Task task) => (task.CreationOptions & TaskCreationOptions.LongRunning) != 0;
    }

    private sealed class ContextScheduler(SynchronizationContext context) : TaskScheduler
    {
        public override int MaximumConcurrencyLevel => 1;

        protected internal override void QueueTask(Task task) => Resumption.Post(context, () => task.Execute());
        protected override IEnumerable<Task> GetScheduledTasks() => null;

        protected override bool TryExecuteTaskInline(Task task, bool taskWasPreviouslyQueued) =>
            context == SynchronizationContext.Current && task.Execute();
    }
}

public class UnobservedTaskExceptionEventArgs(AggregateException exception) : EventArgs
{
    public AggregateException Exception { get; } = exception;
    public bool Observed { get; private set; }

    public void SetObserved() => Observed = true;
}
