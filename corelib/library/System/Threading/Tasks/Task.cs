using System.Diagnostics;
using System.Linq;
using System.Runtime.ExceptionServices;

namespace System.Threading.Tasks;

// A task's outcome, and those who wait for it.
public partial class Task : IAsyncResult, IDisposable
{
    private static int lastId;

    /// <summary>Null, one Action, or a list of them.</summary>
    private object continuations;

    /// <summary>What faulted the task, or the one exception that canceled it, if there was one.</summary>
    private ExceptionDispatchInfo[] errors;

    internal CancellationToken token;

    /// <summary>A promise: a task with no code of its own, which something else completes.</summary>
    internal Task() => Status = TaskStatus.WaitingForActivation;

    internal Task(object state, TaskCreationOptions options, bool promise)
    {
        (AsyncState, CreationOptions) = (state, options);
        Status = promise ? TaskStatus.WaitingForActivation : TaskStatus.Created;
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
    WaitHandle IAsyncResult.AsyncWaitHandle => new ConditionHandle(() => IsCompleted);

    /// <summary>What a blocking wait reports.</summary>
    internal IEnumerable<Exception> Failures => IsFaulted ? errors.Select(error => error.SourceException)
        : IsCanceled ? [new TaskCanceledException(this)]
        : [];

    internal bool TrySetResult() => TryComplete(TaskStatus.RanToCompletion, null);
    internal bool TrySetException(Exception exception) => TryComplete(TaskStatus.Faulted, [Capture(exception)]);

    internal bool TrySetException(IEnumerable<Exception> exceptions)
    {
        ArgumentNullException.ThrowIfNull(exceptions);
        ExceptionDispatchInfo[] captured = exceptions.Select(Capture).ToArray();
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
        if (!IsCompleted) token = source.token;
        return TryComplete(source.Status, source.errors);
    }

    private static ExceptionDispatchInfo Capture(Exception exception) =>
        ExceptionDispatchInfo.Capture(exception ?? throw new ArgumentNullException(nameof(exception)));

    private bool TryComplete(TaskStatus outcome, ExceptionDispatchInfo[] causes)
    {
        if (IsCompleted) return false;
        (Status, errors) = (outcome, causes);
        object waiting = continuations;
        continuations = null;
        if (waiting is Action only)
        {
            Continue(only);
        }
        else if (waiting != null)
        {
            foreach (Action continuation in (List<Action>)waiting) Continue(continuation);
        }
        return true;
    }

    private void Continue(Action continuation)
    {
        if ((CreationOptions & TaskCreationOptions.RunContinuationsAsynchronously) != 0 || !Natives.HasStackRoom()) EventLoop.Post(continuation);
        else continuation();
    }

    /// <summary>Calls the action when the task completes, which may be at once.</summary>
    internal void OnCompleted(Action continuation)
    {
        if (IsCompleted) continuation();
        else if (continuations == null) continuations = continuation;
        else if (continuations is Action first) continuations = new List<Action> { first, continuation };
        else ((List<Action>)continuations).Add(continuation);
    }

    private void Forget(Action continuation)
    {
        if (continuations is List<Action> list) list.Remove(continuation);
        else if (continuations == (object)continuation) continuations = null;
    }

    /// <summary>Resumes an awaiting method. Unlike <see cref="OnCompleted"/>, it never does so before it returns.</summary>
    internal void OnAwaited(Action continuation, bool sameContext)
    {
        ArgumentNullException.ThrowIfNull(continuation);
        if (IsCompleted) Ambient.Post(sameContext ? SynchronizationContext.Captured : null, continuation);
        else OnCompleted(sameContext ? Ambient.OnThisContext(continuation) : continuation);
    }

    /// <summary>Calls one of the actions if the time runs out or the token is canceled before the task completes.</summary>
    internal void Limit(int milliseconds, Action onTimeout, CancellationToken cancellation, Action onCanceled, TimeProvider clock = null)
    {
        bool isTimed = milliseconds != Timeout.Infinite;
        Alarm alarm = isTimed && clock == null ? EventLoop.Schedule(milliseconds, onTimeout) : null;
        ITimer timer = isTimed && clock != null ? TimeProvider.Once(clock, TimeSpan.FromMilliseconds(milliseconds), onTimeout) : null;
        CancellationTokenRegistration registration = cancellation.Register(onCanceled);
        OnCompleted(() =>
        {
            if (alarm != null) EventLoop.Unschedule(alarm);
            timer?.Dispose();
            registration.Dispose();
        });
    }

    public void Wait() => Wait(Timeout.Infinite, default);
    public void Wait(CancellationToken cancellationToken) => Wait(Timeout.Infinite, cancellationToken);
    public bool Wait(int millisecondsTimeout) => Wait(millisecondsTimeout, default);
    public bool Wait(TimeSpan timeout) => Wait(Timeouts.From(timeout), default);
    public bool Wait(TimeSpan timeout, CancellationToken cancellationToken) => Wait(Timeouts.From(timeout), cancellationToken);

    public bool Wait(int millisecondsTimeout, CancellationToken cancellationToken)
    {
        if (!Block(millisecondsTimeout, cancellationToken)) return false;
        if (IsCanceled) cancellationToken.ThrowIfCancellationRequested();
        return IsCompletedSuccessfully ? true : throw new AggregateException(Failures);
    }

    internal bool Block(int milliseconds = Timeout.Infinite, CancellationToken cancellation = default)
    {
        // Running the awaited task ahead of the queue keeps the stack of a fork-and-join program as shallow as its recursion.
        if (Status == TaskStatus.WaitingToRun && milliseconds == Timeout.Infinite) scheduler.TryRunInline(this, queued: true);
        return IsCompleted || EventLoop.Wait(() => IsCompleted, milliseconds, cancellation);
    }

    /// <summary>Ends an await: waits if need be, and throws the first failure as it is.</summary>
    [StackTraceHidden]
    internal void EndAwait()
    {
        if (Status == TaskStatus.RanToCompletion) return;
        Block();
        errors?[0].Throw();
        if (IsCanceled) throw new TaskCanceledException(this);
    }

    public TaskAwaiter GetAwaiter() => new(this);
    public ConfiguredTaskAwaitable ConfigureAwait(ConfigureAwaitOptions options) => new(this, options);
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
        int milliseconds = Timeouts.From(timeout);
        if (IsCompleted) return this;
        Action copy = () => follower.TryCopy(this);
        OnCompleted(copy);
        follower.OnCompleted(() => Forget(copy));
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
