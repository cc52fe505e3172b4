using System.Diagnostics;
using System.Threading.Tasks;

namespace System.Runtime.CompilerServices;

[StackTraceHidden]
public readonly struct ValueTaskAwaiter : ICriticalNotifyCompletion
{
    private readonly ValueTask task;

    internal ValueTaskAwaiter(ValueTask task) => this.task = task;

    public bool IsCompleted => task.IsCompleted;

    public void GetResult() => task.EndAwait();
    public void OnCompleted(Action continuation) => UnsafeOnCompleted(Ambient.Flow(continuation));
    public void UnsafeOnCompleted(Action continuation) => task.OnAwaited(continuation, sameContext: true);
}

[StackTraceHidden]
public readonly struct ValueTaskAwaiter<TResult> : ICriticalNotifyCompletion
{
    private readonly ValueTask<TResult> task;

    internal ValueTaskAwaiter(ValueTask<TResult> task) => this.task = task;

    public bool IsCompleted => task.IsCompleted;

    public TResult GetResult() => task.Result;
    public void OnCompleted(Action continuation) => UnsafeOnCompleted(Ambient.Flow(continuation));
    public void UnsafeOnCompleted(Action continuation) => task.OnAwaited(continuation, sameContext: true);
}

public readonly struct ConfiguredValueTaskAwaitable
{
    private readonly ConfiguredValueTaskAwaiter awaiter;

    internal ConfiguredValueTaskAwaitable(ValueTask task, bool sameContext) => awaiter = new(task, sameContext);

    public ConfiguredValueTaskAwaiter GetAwaiter() => awaiter;

    [StackTraceHidden]
    public readonly struct ConfiguredValueTaskAwaiter : ICriticalNotifyCompletion
    {
        private readonly ValueTask task;
        private readonly bool sameContext;

        internal ConfiguredValueTaskAwaiter(ValueTask task, bool sameContext) => (this.task, this.sameContext) = (task, sameContext);

        public bool IsCompleted => task.IsCompleted;

        public void GetResult() => task.EndAwait();
        public void OnCompleted(Action continuation) => UnsafeOnCompleted(Ambient.Flow(continuation));
        public void UnsafeOnCompleted(Action continuation) => task.OnAwaited(continuation, sameContext);
    }
}

public readonly struct ConfiguredValueTaskAwaitable<TResult>
{
    private readonly ConfiguredValueTaskAwaiter awaiter;

    internal ConfiguredValueTaskAwaitable(ValueTask<TResult> task, bool sameContext) => awaiter = new(task, sameContext);

    public ConfiguredValueTaskAwaiter GetAwaiter() => awaiter;

    [StackTraceHidden]
    public readonly struct ConfiguredValueTaskAwaiter : ICriticalNotifyCompletion
    {
        private readonly ValueTask<TResult> task;
        private readonly bool sameContext;

        internal ConfiguredValueTaskAwaiter(ValueTask<TResult> task, bool sameContext) => (this.task, this.sameContext) = (task, sameContext);

        public bool IsCompleted => task.IsCompleted;

        public TResult GetResult() => task.Result;
        public void OnCompleted(Action continuation) => UnsafeOnCompleted(Ambient.Flow(continuation));
        public void UnsafeOnCompleted(Action continuation) => task.OnAwaited(continuation, sameContext);
    }
}
