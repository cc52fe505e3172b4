using System.Diagnostics;
using System.Threading.Tasks;

namespace System.Runtime.CompilerServices;

[StackTraceHidden]
public readonly struct TaskAwaiter : ICriticalNotifyCompletion
{
    private readonly Task task;

    internal TaskAwaiter(Task task) => this.task = task;

    public bool IsCompleted => task.IsCompleted;

    public void GetResult() => task.EndAwait();
    public void OnCompleted(Action continuation) => UnsafeOnCompleted(Ambient.Flow(continuation));
    public void UnsafeOnCompleted(Action continuation) => task.OnAwaited(continuation, sameContext: true);
}

[StackTraceHidden]
public readonly struct TaskAwaiter<TResult> : ICriticalNotifyCompletion
{
    private readonly Task<TResult> task;

    internal TaskAwaiter(Task<TResult> task) => this.task = task;

    public bool IsCompleted => task.IsCompleted;

    public TResult GetResult() => task.EndAwait();
    public void OnCompleted(Action continuation) => UnsafeOnCompleted(Ambient.Flow(continuation));
    public void UnsafeOnCompleted(Action continuation) => task.OnAwaited(continuation, sameContext: true);
}

public readonly struct ConfiguredTaskAwaitable
{
    private readonly ConfiguredTaskAwaiter awaiter;

    internal ConfiguredTaskAwaitable(Task task, ConfigureAwaitOptions options) => awaiter = new(task, options);

    public ConfiguredTaskAwaiter GetAwaiter() => awaiter;

    [StackTraceHidden]
    public readonly struct ConfiguredTaskAwaiter : ICriticalNotifyCompletion
    {
        private readonly Task task;
        private readonly ConfigureAwaitOptions options;

        internal ConfiguredTaskAwaiter(Task task, ConfigureAwaitOptions options) => (this.task, this.options) = (task, options);

        public bool IsCompleted => task.IsCompleted && (options & ConfigureAwaitOptions.ForceYielding) == 0;

        public void GetResult()
        {
            if ((options & ConfigureAwaitOptions.SuppressThrowing) != 0) task.EndAwaitQuietly();
            else task.EndAwait();
        }

        public void OnCompleted(Action continuation) => UnsafeOnCompleted(Ambient.Flow(continuation));

        public void UnsafeOnCompleted(Action continuation) =>
            task.OnAwaited(continuation, (options & ConfigureAwaitOptions.ContinueOnCapturedContext) != 0);
    }
}

public readonly struct ConfiguredTaskAwaitable<TResult>
{
    private readonly ConfiguredTaskAwaiter awaiter;

    internal ConfiguredTaskAwaitable(Task<TResult> task, ConfigureAwaitOptions options) => awaiter = new(task, options);

    public ConfiguredTaskAwaiter GetAwaiter() => awaiter;

    [StackTraceHidden]
    public readonly struct ConfiguredTaskAwaiter : ICriticalNotifyCompletion
    {
        private readonly Task<TResult> task;
        private readonly ConfigureAwaitOptions options;

        internal ConfiguredTaskAwaiter(Task<TResult> task, ConfigureAwaitOptions options) => (this.task, this.options) = (task, options);

        public bool IsCompleted => task.IsCompleted && (options & ConfigureAwaitOptions.ForceYielding) == 0;

        public TResult GetResult() => task.EndAwait();
        public void OnCompleted(Action continuation) => UnsafeOnCompleted(Ambient.Flow(continuation));

        public void UnsafeOnCompleted(Action continuation) =>
            task.OnAwaited(continuation, (options & ConfigureAwaitOptions.ContinueOnCapturedContext) != 0);
    }
}

public readonly struct YieldAwaitable
{
    public YieldAwaiter GetAwaiter() => default;

    public readonly struct YieldAwaiter : ICriticalNotifyCompletion
    {
        public bool IsCompleted => false;

        public void GetResult() { }
        public void OnCompleted(Action continuation) => UnsafeOnCompleted(Ambient.Flow(continuation));

        public void UnsafeOnCompleted(Action continuation)
        {
            ArgumentNullException.ThrowIfNull(continuation);
            Resumption.Post(Resumption.CurrentHome, continuation);
        }
    }
}
