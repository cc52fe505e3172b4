using System.Diagnostics;

namespace System.Threading.Tasks;

public partial class Task<TResult> : Task
{
    private static Task<TResult>[] shared;

    internal TResult result;

    internal Task() { }
    internal Task(object state, TaskCreationOptions options, bool promise) : base(state, options, promise) { }

    internal Task(Delegate function, object state, CancellationToken token, TaskCreationOptions options)
        : base(function ?? throw new ArgumentNullException(nameof(function)), state, token, options) { }

    public Task(Func<TResult> function) : this(function, default, TaskCreationOptions.None) { }
    public Task(Func<TResult> function, CancellationToken cancellationToken) : this(function, cancellationToken, TaskCreationOptions.None) { }
    public Task(Func<TResult> function, TaskCreationOptions creationOptions) : this(function, default, creationOptions) { }
    public Task(Func<object, TResult> function, object state) : this(function, state, default, TaskCreationOptions.None) { }

    public Task(Func<TResult> function, CancellationToken cancellationToken, TaskCreationOptions creationOptions)
        : this(function, null, cancellationToken, creationOptions) { }

    public Task(Func<object, TResult> function, object state, CancellationToken cancellationToken)
        : this(function, state, cancellationToken, TaskCreationOptions.None) { }

    public Task(Func<object, TResult> function, object state, TaskCreationOptions creationOptions)
        : this(function, state, default, creationOptions) { }

    public Task(Func<object, TResult> function, object state, CancellationToken cancellationToken, TaskCreationOptions creationOptions)
        : this((Delegate)function, state, cancellationToken, creationOptions) { }

    public static new TaskFactory<TResult> Factory => field ??= new TaskFactory<TResult>();

    public TResult Result
    {
        get
        {
            if (!IsCompletedSuccessfully) Wait();
            return result;
        }
    }

    /// <summary>A completed task. As on .NET, the commonest results share theirs.</summary>
    internal static Task<TResult> Holding(TResult value)
    {
        const int LeastShared = -1, MostShared = 8;
        int? number = null;
        if (value is null) number = 0;
        else if (Intrinsics.Is<TResult, bool>()) number = Unsafe.As<TResult, bool>(ref value) ? 1 : 0;
        else if (Intrinsics.Is<TResult, int>()) number = Unsafe.As<TResult, int>(ref value);
        if (number is not (>= LeastShared and <= MostShared)) return Completed();
        return (shared ??= new Task<TResult>[MostShared - LeastShared + 1])[number.Value - LeastShared] ??= Completed();

        Task<TResult> Completed() => new() { result = value, Status = TaskStatus.RanToCompletion };
    }

    internal bool TrySetResult(TResult value)
    {
        if (!IsCompleted) result = value;
        return TrySetResult();
    }

    internal override bool TryCopy(Task source) =>
        source.IsCompletedSuccessfully ? TrySetResult(((Task<TResult>)source).result) : base.TryCopy(source);

    internal override void Invoke(Delegate body) =>
        result = body is Func<TResult> plain ? plain() : ((Func<object, TResult>)body)(AsyncState);

    [StackTraceHidden]
    internal new TResult EndAwait()
    {
        base.EndAwait();
        return result;
    }

    public new TaskAwaiter<TResult> GetAwaiter() => new(this);

    public new ConfiguredTaskAwaitable<TResult> ConfigureAwait(bool continueOnCapturedContext) =>
        new(this, OptionsFor(continueOnCapturedContext));

    public new ConfiguredTaskAwaitable<TResult> ConfigureAwait(ConfigureAwaitOptions options) =>
        (options & ConfigureAwaitOptions.SuppressThrowing) == 0
            ? new(this, TaskOptions.Check(options))
            : throw CollectionErrors.OutOfRange(nameof(options));

    public new Task<TResult> WaitAsync(CancellationToken cancellationToken) => WaitAsync(Timeout.InfiniteTimeSpan, cancellationToken);
    public new Task<TResult> WaitAsync(TimeSpan timeout) => WaitAsync(timeout, CancellationToken.None);

    public new Task<TResult> WaitAsync(TimeSpan timeout, CancellationToken cancellationToken) =>
        (Task<TResult>)Follow(new Task<TResult>(), timeout, cancellationToken);

    public new Task<TResult> WaitAsync(TimeSpan timeout, TimeProvider timeProvider) => WaitAsync(timeout, timeProvider, default);

    public new Task<TResult> WaitAsync(TimeSpan timeout, TimeProvider timeProvider, CancellationToken cancellationToken) =>
        (Task<TResult>)Follow(
            new Task<TResult>(), timeout, cancellationToken, timeProvider ?? throw new ArgumentNullException(nameof(timeProvider)));
}
