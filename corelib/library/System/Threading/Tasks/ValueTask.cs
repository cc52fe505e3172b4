using System.Diagnostics;
using System.Threading.Tasks.Sources;

namespace System.Threading.Tasks;

[AsyncMethodBuilder(typeof(AsyncValueTaskMethodBuilder))]
public readonly struct ValueTask : IEquatable<ValueTask>
{
    // At most one of these is set. With neither, the operation has succeeded.
    private readonly Task task;
    private readonly IValueTaskSource source;
    private readonly short token;

    public ValueTask(Task task) => this.task = task ?? throw new ArgumentNullException(nameof(task));

    public ValueTask(IValueTaskSource source, short token) =>
        (this.source, this.token) = (source ?? throw new ArgumentNullException(nameof(source)), token);

    public static ValueTask CompletedTask => default;

    private ValueTaskSourceStatus Status => source?.GetStatus(token) ?? ValueTasks.StatusOf(task);
    public bool IsCompleted => Status != ValueTaskSourceStatus.Pending;
    public bool IsCompletedSuccessfully => Status == ValueTaskSourceStatus.Succeeded;
    public bool IsFaulted => Status == ValueTaskSourceStatus.Faulted;
    public bool IsCanceled => Status == ValueTaskSourceStatus.Canceled;

    public static ValueTask<TResult> FromResult<TResult>(TResult result) => new(result);
    public static ValueTask FromException(Exception exception) => new(Task.FromException(exception));
    public static ValueTask<TResult> FromException<TResult>(Exception exception) => new(Task.FromException<TResult>(exception));
    public static ValueTask FromCanceled(CancellationToken cancellationToken) => new(Task.FromCanceled(cancellationToken));

    public static ValueTask<TResult> FromCanceled<TResult>(CancellationToken cancellationToken) =>
        new(Task.FromCanceled<TResult>(cancellationToken));

    public Task AsTask() => task ?? (source == null ? Task.CompletedTask : Await());
    public ValueTask Preserve() => source == null ? this : new ValueTask(AsTask());
    public ValueTaskAwaiter GetAwaiter() => new(this);
    public ConfiguredValueTaskAwaitable ConfigureAwait(bool continueOnCapturedContext) => new(this, continueOnCapturedContext);

    private async Task Await() => await ConfigureAwait(false);

    [StackTraceHidden]
    internal void EndAwait()
    {
        task?.EndAwait();
        source?.GetResult(token);
    }

    internal void OnAwaited(Action continuation, bool sameContext)
    {
        if (source != null) source.OnCompleted(ValueTasks.CallAction, continuation, token, ValueTasks.Flags(sameContext));
        else (task ?? Task.CompletedTask).OnAwaited(continuation, sameContext);
    }

    public bool Equals(ValueTask other) => task == other.task && source == other.source && token == other.token;
    public override bool Equals(object obj) => obj is ValueTask other && Equals(other);
    public override int GetHashCode() => ((object)task ?? source)?.GetHashCode() ?? 0;
    public static bool operator ==(ValueTask left, ValueTask right) => left.Equals(right);
    public static bool operator !=(ValueTask left, ValueTask right) => !left.Equals(right);
}

[AsyncMethodBuilder(typeof(AsyncValueTaskMethodBuilder<>))]
public readonly struct ValueTask<TResult> : IEquatable<ValueTask<TResult>>
{
    private readonly Task<TResult> task;
    private readonly IValueTaskSource<TResult> source;
    private readonly TResult result;
    private readonly short token;

    public ValueTask(TResult result) => this.result = result;
    public ValueTask(Task<TResult> task) => this.task = task ?? throw new ArgumentNullException(nameof(task));

    public ValueTask(IValueTaskSource<TResult> source, short token) =>
        (this.source, this.token) = (source ?? throw new ArgumentNullException(nameof(source)), token);

    public TResult Result
    {
        [StackTraceHidden]
        get => task != null ? task.EndAwait() : source != null ? source.GetResult(token) : result;
    }

    public bool IsCompleted => Status is not ValueTaskSourceStatus.Pending;
    public bool IsCompletedSuccessfully => Status is ValueTaskSourceStatus.Succeeded;
    public bool IsFaulted => Status is ValueTaskSourceStatus.Faulted;
    public bool IsCanceled => Status is ValueTaskSourceStatus.Canceled;
    private ValueTaskSourceStatus Status => source?.GetStatus(token) ?? ValueTasks.StatusOf(task);

    public Task<TResult> AsTask() => task ?? (source == null ? Task.FromResult(result) : Await());
    public ValueTask<TResult> Preserve() => source == null ? this : new ValueTask<TResult>(AsTask());
    public ValueTaskAwaiter<TResult> GetAwaiter() => new(this);
    public ConfiguredValueTaskAwaitable<TResult> ConfigureAwait(bool continueOnCapturedContext) => new(this, continueOnCapturedContext);

    private async Task<TResult> Await() => await ConfigureAwait(false);

    internal void OnAwaited(Action continuation, bool sameContext)
    {
        if (source == null) (task ?? Task.CompletedTask).OnAwaited(continuation, sameContext);
        else source.OnCompleted(ValueTasks.CallAction, continuation, token, ValueTasks.Flags(sameContext));
    }

    public bool Equals(ValueTask<TResult> other) =>
        task == other.task && source == other.source && token == other.token && DefaultEquality<TResult>.Same(result, other.result);

    public override bool Equals(object obj) => obj is ValueTask<TResult> other && Equals(other);
    public override int GetHashCode() => ((object)task ?? source)?.GetHashCode() ?? DefaultEquality<TResult>.Hash(result);
    public override string ToString() => (IsCompletedSuccessfully ? Result?.ToString() : null) ?? "";
    public static bool operator ==(ValueTask<TResult> left, ValueTask<TResult> right) => left.Equals(right);
    public static bool operator !=(ValueTask<TResult> left, ValueTask<TResult> right) => !left.Equals(right);
}

internal static class ValueTasks
{
    internal static void CallAction(object action) => ((Action)action)();

    internal static ValueTaskSourceOnCompletedFlags Flags(bool sameContext) =>
        sameContext ? ValueTaskSourceOnCompletedFlags.UseSchedulingContext : ValueTaskSourceOnCompletedFlags.None;

    internal static ValueTaskSourceStatus StatusOf(Task task) => task?.Status switch
    {
        null or TaskStatus.RanToCompletion => ValueTaskSourceStatus.Succeeded,
        TaskStatus.Faulted => ValueTaskSourceStatus.Faulted,
        TaskStatus.Canceled => ValueTaskSourceStatus.Canceled,
        _ => ValueTaskSourceStatus.Pending,
    };
}
