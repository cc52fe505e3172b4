namespace System.Threading.Tasks;

public abstract class TaskScheduler
{
    private static int lastId;

    protected TaskScheduler() { }

    public static TaskScheduler Default => field ??= new ContextScheduler(null);

    public static TaskScheduler Current =>
        Task.running is { } task && (task.CreationOptions & TaskCreationOptions.HideScheduler) == 0 ? task.scheduler : Default;

    public int Id => field == 0 ? field = ++lastId : field;
    public virtual int MaximumConcurrencyLevel => int.MaxValue;

    public static TaskScheduler FromCurrentSynchronizationContext() => new ContextScheduler(SynchronizationContext.Current
        ?? throw new InvalidOperationException("The current SynchronizationContext may not be used as a TaskScheduler."));

    protected internal abstract void QueueTask(Task task);
    protected internal virtual bool TryDequeue(Task task) => false;
    protected abstract bool TryExecuteTaskInline(Task task, bool taskWasPreviouslyQueued);
    protected abstract IEnumerable<Task> GetScheduledTasks();
    protected bool TryExecuteTask(Task task) => task.Execute();

    internal bool TryRunInline(Task task, bool queued) => Natives.HasStackRoom() && TryExecuteTaskInline(task, queued);

    /// <summary>Posts tasks to a synchronization context or, given none, to the event loop.</summary>
    private sealed class ContextScheduler(SynchronizationContext context) : TaskScheduler
    {
        protected internal override void QueueTask(Task task) => Ambient.Post(context, () => task.Execute());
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
