using System.Runtime.ExceptionServices;
using System.Threading;
using System.Threading.Tasks;

namespace System.Runtime.CompilerServices;

public struct AsyncTaskMethodBuilder
{
    private Task task;
    private Suspension suspension;

    public Task Task => task ??= new();

    public static AsyncTaskMethodBuilder Create() => default;

    public void Start<TStateMachine>(ref TStateMachine stateMachine) where TStateMachine : IAsyncStateMachine =>
        Suspension.Start(ref stateMachine);

    public void AwaitOnCompleted<TAwaiter, TStateMachine>(ref TAwaiter awaiter, ref TStateMachine stateMachine)
        where TAwaiter : INotifyCompletion where TStateMachine : IAsyncStateMachine =>
        Suspension.Await(ref awaiter, Suspend(ref stateMachine));

    public void AwaitUnsafeOnCompleted<TAwaiter, TStateMachine>(ref TAwaiter awaiter, ref TStateMachine stateMachine)
        where TAwaiter : ICriticalNotifyCompletion where TStateMachine : IAsyncStateMachine =>
        Suspension.AwaitUnsafe(ref awaiter, Suspend(ref stateMachine));

    public void SetStateMachine(IAsyncStateMachine stateMachine) => ArgumentNullException.ThrowIfNull(stateMachine);
    public void SetException(Exception exception) => Promises.Expect(Task.TrySetError(exception));

    public void SetResult()
    {
        if (task == null) task = Task.CompletedTask;
        else Promises.Expect(task.TrySetResult());
    }

    internal Action Suspend<TStateMachine>(ref TStateMachine machine) where TStateMachine : IAsyncStateMachine
    {
        task ??= new();
        return suspension.Prepare(ref machine);
    }
}

public struct AsyncTaskMethodBuilder<TResult>
{
    private Task<TResult> task;
    private Suspension suspension;

    public Task<TResult> Task => task ??= new();
    internal readonly bool HasTask => task != null;

    public static AsyncTaskMethodBuilder<TResult> Create() => default;

    public void Start<TStateMachine>(ref TStateMachine stateMachine) where TStateMachine : IAsyncStateMachine =>
        Suspension.Start(ref stateMachine);

    public void AwaitOnCompleted<TAwaiter, TStateMachine>(ref TAwaiter awaiter, ref TStateMachine stateMachine)
        where TAwaiter : INotifyCompletion where TStateMachine : IAsyncStateMachine =>
        Suspension.Await(ref awaiter, Suspend(ref stateMachine));

    public void AwaitUnsafeOnCompleted<TAwaiter, TStateMachine>(ref TAwaiter awaiter, ref TStateMachine stateMachine)
        where TAwaiter : ICriticalNotifyCompletion where TStateMachine : IAsyncStateMachine =>
        Suspension.AwaitUnsafe(ref awaiter, Suspend(ref stateMachine));

    public void SetStateMachine(IAsyncStateMachine stateMachine) => ArgumentNullException.ThrowIfNull(stateMachine);
    public void SetException(Exception exception) => Promises.Expect(Task.TrySetError(exception));

    public void SetResult(TResult result)
    {
        if (task == null) task = Threading.Tasks.Task.FromResult(result);
        else Promises.Expect(task.TrySetResult(result));
    }

    internal Action Suspend<TStateMachine>(ref TStateMachine machine) where TStateMachine : IAsyncStateMachine
    {
        task ??= new();
        return suspension.Prepare(ref machine);
    }
}

public struct AsyncValueTaskMethodBuilder
{
    private AsyncTaskMethodBuilder builder;

    public ValueTask Task => builder.Task == Threading.Tasks.Task.CompletedTask ? default : new(builder.Task);

    public static AsyncValueTaskMethodBuilder Create() => default;

    public void Start<TStateMachine>(ref TStateMachine stateMachine) where TStateMachine : IAsyncStateMachine =>
        Suspension.Start(ref stateMachine);

    public void AwaitOnCompleted<TAwaiter, TStateMachine>(ref TAwaiter awaiter, ref TStateMachine stateMachine)
        where TAwaiter : INotifyCompletion where TStateMachine : IAsyncStateMachine =>
        Suspension.Await(ref awaiter, builder.Suspend(ref stateMachine));

    public void AwaitUnsafeOnCompleted<TAwaiter, TStateMachine>(ref TAwaiter awaiter, ref TStateMachine stateMachine)
        where TAwaiter : ICriticalNotifyCompletion where TStateMachine : IAsyncStateMachine =>
        Suspension.AwaitUnsafe(ref awaiter, builder.Suspend(ref stateMachine));

    public void SetStateMachine(IAsyncStateMachine stateMachine) => ArgumentNullException.ThrowIfNull(stateMachine);
    public void SetException(Exception exception) => builder.SetException(exception);
    public void SetResult() => builder.SetResult();
}

public struct AsyncValueTaskMethodBuilder<TResult>
{
    private AsyncTaskMethodBuilder<TResult> builder;
    private TResult result;

    /// <summary>Whether the method returned before it needed a task.</summary>
    private bool hasResult;

    public ValueTask<TResult> Task => hasResult ? new(result) : new(builder.Task);

    public static AsyncValueTaskMethodBuilder<TResult> Create() => default;

    public void Start<TStateMachine>(ref TStateMachine stateMachine) where TStateMachine : IAsyncStateMachine =>
        Suspension.Start(ref stateMachine);

    public void AwaitOnCompleted<TAwaiter, TStateMachine>(ref TAwaiter awaiter, ref TStateMachine stateMachine)
        where TAwaiter : INotifyCompletion where TStateMachine : IAsyncStateMachine =>
        Suspension.Await(ref awaiter, builder.Suspend(ref stateMachine));

    public void AwaitUnsafeOnCompleted<TAwaiter, TStateMachine>(ref TAwaiter awaiter, ref TStateMachine stateMachine)
        where TAwaiter : ICriticalNotifyCompletion where TStateMachine : IAsyncStateMachine =>
        Suspension.AwaitUnsafe(ref awaiter, builder.Suspend(ref stateMachine));

    public void SetStateMachine(IAsyncStateMachine stateMachine) => ArgumentNullException.ThrowIfNull(stateMachine);
    public void SetException(Exception exception) => builder.SetException(exception);

    public void SetResult(TResult result)
    {
        if (builder.HasTask) builder.SetResult(result);
        else (this.result, hasResult) = (result, true);
    }
}

public struct AsyncVoidMethodBuilder
{
    private SynchronizationContext context;
    private Suspension suspension;

    public static AsyncVoidMethodBuilder Create()
    {
        SynchronizationContext.Current?.OperationStarted();
        return new() { context = SynchronizationContext.Current };
    }

    public void Start<TStateMachine>(ref TStateMachine stateMachine) where TStateMachine : IAsyncStateMachine =>
        Suspension.Start(ref stateMachine);

    public void AwaitOnCompleted<TAwaiter, TStateMachine>(ref TAwaiter awaiter, ref TStateMachine stateMachine)
        where TAwaiter : INotifyCompletion where TStateMachine : IAsyncStateMachine =>
        Suspension.Await(ref awaiter, suspension.Prepare(ref stateMachine));

    public void AwaitUnsafeOnCompleted<TAwaiter, TStateMachine>(ref TAwaiter awaiter, ref TStateMachine stateMachine)
        where TAwaiter : ICriticalNotifyCompletion where TStateMachine : IAsyncStateMachine =>
        Suspension.AwaitUnsafe(ref awaiter, suspension.Prepare(ref stateMachine));

    public void SetStateMachine(IAsyncStateMachine stateMachine) => ArgumentNullException.ThrowIfNull(stateMachine);
    public void SetResult() => context?.OperationCompleted();

    public void SetException(Exception exception)
    {
        ArgumentNullException.ThrowIfNull(exception);
        if (context == null) Escapes.ThrowLater(exception);
        else Resumption.Post(context, ExceptionDispatchInfo.Capture(exception).Throw);
        SetResult();
    }
}

public struct AsyncIteratorMethodBuilder
{
    private Suspension suspension;

    public static AsyncIteratorMethodBuilder Create() => default;

    public void MoveNext<TStateMachine>(ref TStateMachine stateMachine) where TStateMachine : IAsyncStateMachine =>
        Suspension.Start(ref stateMachine);

    public void AwaitOnCompleted<TAwaiter, TStateMachine>(ref TAwaiter awaiter, ref TStateMachine stateMachine)
        where TAwaiter : INotifyCompletion where TStateMachine : IAsyncStateMachine =>
        Suspension.Await(ref awaiter, suspension.Prepare(ref stateMachine));

    public void AwaitUnsafeOnCompleted<TAwaiter, TStateMachine>(ref TAwaiter awaiter, ref TStateMachine stateMachine)
        where TAwaiter : ICriticalNotifyCompletion where TStateMachine : IAsyncStateMachine =>
        Suspension.AwaitUnsafe(ref awaiter, suspension.Prepare(ref stateMachine));

    public void Complete() => suspension = default;
}
