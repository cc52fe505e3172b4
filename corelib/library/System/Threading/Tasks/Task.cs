using System.Diagnostics;
using System.Linq;
using System.Runtime.ExceptionServices;

namespace System.Threading.Tasks;

// A task's outcome, and those who wait for it.
public partial class Task : IAsyncResult, IDisposable
{
    private static int lastId;

    /// <summary>Null, one continuation, or a list of them. A bare Action resumes an await that has no home.</summary>
    private object continuations;

    private TaskErrors errors;

    internal CancellationToken token;

    /// <summary>A promise: a task with no code of its own, which something else completes.</summary>
    internal Task() => Status = TaskStatus.WaitingForActivation;

    internal Task(object state, TaskCreationOptions options, bool promise)
    {
        const TaskCreationOptions OfPromises = TaskCreationOptions.AttachedToParent | TaskCreationOptions.RunContinuationsAsynchronously;
        if (promise && (options & ~OfPromises) != 0) throw CollectionErrors.OutOfRange("creationOptions");
        (AsyncState, CreationOptions) = (state, TaskOptions.Check(options));
        Status = promise ? TaskStatus.WaitingForActivation : TaskStatus.Created;
        if ((options & TaskCreationOptions.AttachedToParent) != 0) running?.Adopt(this);
    }

    public static Task CompletedTask => field ??= new Task { Status = TaskStatus.RanToCompletion };
    public static TaskFactory Factory => field ??= new TaskFactory();
    public static int? CurrentId => running?.Id;

    public TaskStatus Status { get; internal set; }
    public object AsyncState { get; }
    public TaskCreationOptions CreationOptions { get; private set; }
    public int Id => field == 0 ? field = ++lastId : field;
    public bool IsCompleted => Status >= TaskStatus.RanToCompletion;
    public bool IsCompletedSuccessfully => Status == TaskStatus.RanToCompletion;
    public bool IsCanceled => Status == TaskStatus.Canceled;
    public bool IsFaulted => Status == TaskStatus.Faulted;
    public AggregateException Exception => IsFaulted ? new AggregateException(Failures) : null;
    bool IAsyncResult.CompletedSynchronously => false;

    WaitHandle IAsyncResult.AsyncWaitHandle
    {
        get
        {
            var handle = new ManualResetEvent(false);
            Attach(new Signaling(handle));
            return handle;
        }
    }

    /// <summary>What a blocking wait reports.</summary>
    internal IEnumerable<Exception> Failures => IsFaulted ? errors.Observe().Select(error => error.SourceException)
        : IsCanceled ? [new TaskCanceledException(this)]
        : [];

    internal bool TrySetResult() => TryComplete(TaskStatus.RanToCompletion, null);
    internal bool TrySetException(Exception exception) => TryComplete(TaskStatus.Faulted, [Capture(exception)]);

    internal bool TrySetException(IEnumerable<Exception> exceptions)
    {
        ArgumentNullException.ThrowIfNull(exceptions);
        ExceptionDispatchInfo[] captured = exceptions
            .Select(error => Capture(error ?? throw new ArgumentException(
                "The exceptions collection included at least one null element.", nameof(exceptions))))
            .ToArray();
        if (captured.Length == 0) throw new ArgumentException("The exceptions collection was empty.", nameof(exceptions));
        return TryComplete(TaskStatus.Faulted, captured);
    }

    internal bool TrySetCanceled(CancellationToken cause, Exception exception = null)
    {
        if (!IsCompleted) token = cause;
        return TryComplete(TaskStatus.Canceled, exception == null ? null : [Capture(exception)]);
    }

    /// <summary>Ends the task as an async method does when the exception escapes it.</summary>
    internal bool TrySetError(Exception exception) =>
        exception is OperationCanceledException canceled ? TrySetCanceled(canceled.CancellationToken, canceled) : TrySetException(exception);

    /// <summary>Takes the outcome of a completed task, and its result too if this task has one.</summary>
    internal virtual bool TryCopy(Task source)
    {
        if (IsCompleted) return false;
        token = source.token;
        return TryComplete(source.Status, source.errors?.Observe());
    }

    private static ExceptionDispatchInfo Capture(Exception exception) =>
        ExceptionDispatchInfo.Capture(exception ?? throw new ArgumentNullException(nameof(exception)));

    private bool TryComplete(TaskStatus outcome, ExceptionDispatchInfo[] causes)
    {
        if (IsCompleted) return false;
        if (causes != null) errors = outcome == TaskStatus.Faulted ? new TaskFaults(this, causes) : new TaskErrors(causes);
        Status = outcome;
        object waiting = continuations;
        continuations = null;
        if (waiting != null) RunContinuations(waiting);
        return true;
    }

    /// <summary>Calls one of the actions if the time runs out or the token is canceled before the task completes.</summary>
    internal void Limit(long milliseconds, Action onTimeout, CancellationToken cancellation, Action onCanceled, TimeProvider clock = null)
    {
        bool isTimed = milliseconds != Timeout.Infinite;
        Alarm alarm = isTimed && clock == null ? Alarm.Set(milliseconds, onTimeout) : null;
        ITimer timer = isTimed && clock != null ? TimeProvider.Once(clock, TimeSpan.FromMilliseconds(milliseconds), onTimeout) : null;
        CancellationTokenRegistration registration = cancellation.RegisterUnflowed(onCanceled);
        CleanUpWith(() =>
        {
            alarm?.Cancel();
            timer?.Dispose();
            registration.Unregister();
        });
    }

    public void Wait() => Wait(Timeout.Infinite, default);
    public void Wait(CancellationToken cancellationToken) => Wait(Timeout.Infinite, cancellationToken);
    public bool Wait(int millisecondsTimeout) => Wait(millisecondsTimeout, default);
    public bool Wait(TimeSpan timeout) => Wait(Timeouts.From(timeout), default);

    public bool Wait(TimeSpan timeout, CancellationToken cancellationToken)
    {
        int milliseconds = Timeouts.From(timeout);
        cancellationToken.ThrowIfCancellationRequested();
        return Wait(milliseconds, cancellationToken);
    }

    public bool Wait(int millisecondsTimeout, CancellationToken cancellationToken)
    {
        Timeouts.Check(millisecondsTimeout);
        if (!Block(millisecondsTimeout, cancellationToken)) return false;
        if (IsFaulted) NoteWaitByParent();
        if (IsCanceled) cancellationToken.ThrowIfCancellationRequested();
        return IsCompletedSuccessfully ? true : throw new AggregateException(Failures);
    }

    internal bool Block(int milliseconds = Timeout.Infinite, CancellationToken cancellation = default, bool isInterruptible = true)
    {
        if (milliseconds == Timeout.Infinite && !cancellation.CanBeCanceled) TryRunHere();
        return IsCompleted || BlockForAny([this], Deadline.After(milliseconds), cancellation, isInterruptible);
    }

    /// <summary>Running an awaited task ahead of the queue spares a program that forks and joins a thread for each join.</summary>
    private void TryRunHere()
    {
        if (Status == TaskStatus.WaitingToRun) scheduler.TryRunInline(this, queued: true);
    }

    private static bool BlockForAny(ReadOnlySpan<Task> tasks, Deadline deadline, CancellationToken cancellation, bool isInterruptible = true)
    {
        var waiter = new Waiter();
        var wakeup = new Wakeup(waiter);
        foreach (Task task in tasks) task.Attach(wakeup);
        try
        {
            return waiter.Wait(deadline, cancellation, isInterruptible);
        }
        finally
        {
            foreach (Task task in tasks) task.Forget(wakeup);
        }
    }

    /// <summary>Ends an await: waits if need be, and throws the first failure as it is.</summary>
    [StackTraceHidden]
    internal void EndAwait()
    {
        if (Status == TaskStatus.RanToCompletion) return;
        Block();
        errors?.Observe()[0].Throw();
        if (IsCanceled) throw new TaskCanceledException(this);
    }

    /// <summary>Ends an await that throws nothing.</summary>
    internal void EndAwaitQuietly()
    {
        Block();
        errors?.Observe();
    }

    public TaskAwaiter GetAwaiter() => new(this);
    public ConfiguredTaskAwaitable ConfigureAwait(ConfigureAwaitOptions options) => new(this, TaskOptions.Check(options));
    public ConfiguredTaskAwaitable ConfigureAwait(bool continueOnCapturedContext) => new(this, OptionsFor(continueOnCapturedContext));

    internal static ConfigureAwaitOptions OptionsFor(bool sameContext) =>
        sameContext ? ConfigureAwaitOptions.ContinueOnCapturedContext : ConfigureAwaitOptions.None;

    public Task WaitAsync(CancellationToken cancellationToken) => WaitAsync(Timeout.InfiniteTimeSpan, cancellationToken);
    public Task WaitAsync(TimeSpan timeout) => WaitAsync(timeout, CancellationToken.None);
    public Task WaitAsync(TimeSpan timeout, CancellationToken cancellationToken) => Follow(new Task(), timeout, cancellationToken);
    public Task WaitAsync(TimeSpan timeout, TimeProvider timeProvider) => WaitAsync(timeout, timeProvider, default);

    public Task WaitAsync(TimeSpan timeout, TimeProvider timeProvider, CancellationToken cancellationToken) =>
        Follow(new Task(), timeout, cancellationToken, timeProvider ?? throw new ArgumentNullException(nameof(timeProvider)));

    internal Task Follow(Task follower, TimeSpan timeout, CancellationToken cancellation, TimeProvider clock = null)
    {
        long milliseconds = Timeouts.ForTimer(timeout);
        if (IsCompleted || (milliseconds == Timeout.Infinite && !cancellation.CanBeCanceled)) return this;
        if (milliseconds == 0 && !cancellation.IsCancellationRequested) follower.TrySetException(new TimeoutException());
        Continuation copy = OnCompleted(() => follower.TryCopy(this));
        follower.CleanUpWith(() => Forget(copy));
        follower.Limit(milliseconds, () => follower.TrySetException(new TimeoutException()),
            cancellation, () => follower.TrySetCanceled(cancellation), clock);
        return follower;
    }

    public void Dispose() => Dispose(true);

    protected virtual void Dispose(bool disposing)
    {
        if (IsCompleted) return;
        throw new InvalidOperationException(
            "A task may only be disposed if it is in a completion state (RanToCompletion, Faulted or Canceled).");
    }
}
