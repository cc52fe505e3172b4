namespace System.Threading.Tasks;

/// <summary>Each task runs inside one of the target's, and only one of those is queued at a time.</summary>
public class ConcurrentExclusiveSchedulerPair
{
    private readonly TaskScheduler target;
    private readonly Lane concurrent, exclusive;
    private readonly Task completion = new();
    private bool isCompleting, isTurnQueued;

    public ConcurrentExclusiveSchedulerPair() : this(TaskScheduler.Default) { }
    public ConcurrentExclusiveSchedulerPair(TaskScheduler taskScheduler) : this(taskScheduler, Environment.ProcessorCount) { }
    public ConcurrentExclusiveSchedulerPair(TaskScheduler taskScheduler, int maxConcurrencyLevel)
        : this(taskScheduler, maxConcurrencyLevel, -1) { }

    public ConcurrentExclusiveSchedulerPair(TaskScheduler taskScheduler, int maxConcurrencyLevel, int maxItemsPerTask)
    {
        target = taskScheduler ?? throw new ArgumentNullException(nameof(taskScheduler));
        if (maxConcurrencyLevel is 0 or < -1) Fail.OutOfRange(nameof(maxConcurrencyLevel));
        if (maxItemsPerTask is 0 or < -1) Fail.OutOfRange(nameof(maxItemsPerTask));
        concurrent = new(this, (int)Math.Min((uint)maxConcurrencyLevel, (uint)target.MaximumConcurrencyLevel));
        exclusive = new(this, 1);
    }

    public TaskScheduler ConcurrentScheduler => concurrent;
    public TaskScheduler ExclusiveScheduler => exclusive;
    public Task Completion => completion;

    /// <summary>The lane that may start a task now, if any. Exclusive tasks go first.</summary>
    private Lane Ready
    {
        get
        {
            if (exclusive.Running > 0) return null;
            if (exclusive.Waiting.Count > 0) return concurrent.Running == 0 ? exclusive : null;
            return concurrent.Waiting.Count > 0 && concurrent.Running < concurrent.MaximumConcurrencyLevel ? concurrent : null;
        }
    }

    public void Complete()
    {
        isCompleting = true;
        Advance();
    }

    private void Advance()
    {
        if (isTurnQueued) return;
        if (Ready is { } lane)
        {
            isTurnQueued = true;
            Task.Factory.StartNew(() => TakeTurn(lane), default, TaskCreationOptions.DenyChildAttach, target);
        }
        else if (isCompleting && concurrent.Running + exclusive.Running == 0)
        {
            Pool.Post(() => completion.TrySetResult());
        }
    }

    private void TakeTurn(Lane lane)
    {
        isTurnQueued = false;
        lane.RunNext();
        Advance();
    }

    private sealed class Lane(ConcurrentExclusiveSchedulerPair pair, int limit) : TaskScheduler
    {
        internal readonly Queue<Task> Waiting = new();
        internal int Running;

        public override int MaximumConcurrencyLevel => limit;

        internal void RunNext()
        {
            Task next = Waiting.Dequeue();
            Running++;
            pair.Advance();
            TryExecuteTask(next);
            Running--;
        }

        protected internal override void QueueTask(Task task)
        {
            if (pair.isCompleting) Fail.InvalidOperation(nameof(ConcurrentExclusiveSchedulerPair));
            Waiting.Enqueue(task);
            pair.Advance();
        }

        protected override bool TryExecuteTaskInline(Task task, bool taskWasPreviouslyQueued) => Captured == this && TryExecuteTask(task);
        protected override IEnumerable<Task> GetScheduledTasks() => Waiting;
    }
}
