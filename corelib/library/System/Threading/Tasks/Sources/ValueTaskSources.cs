using System.Runtime.ExceptionServices;

namespace System.Threading.Tasks.Sources;

public enum ValueTaskSourceStatus { Pending, Succeeded, Faulted, Canceled }

[Flags]
public enum ValueTaskSourceOnCompletedFlags { None = 0, UseSchedulingContext = 1, FlowExecutionContext = 2 }

public interface IValueTaskSource
{
    ValueTaskSourceStatus GetStatus(short token);
    void OnCompleted(Action<object> continuation, object state, short token, ValueTaskSourceOnCompletedFlags flags);
    void GetResult(short token);
}

public interface IValueTaskSource<out TResult>
{
    ValueTaskSourceStatus GetStatus(short token);
    void OnCompleted(Action<object> continuation, object state, short token, ValueTaskSourceOnCompletedFlags flags);
    TResult GetResult(short token);
}

public struct ManualResetValueTaskSourceCore<TResult>
{
    private ValueTaskSourceStatus status;
    private TResult result;
    private ExceptionDispatchInfo error;
    private Action waiting;
    private object home;

    public bool RunContinuationsAsynchronously { get; set; }
    public short Version { get; private set; }

    public void Reset() => this = new() { RunContinuationsAsynchronously = RunContinuationsAsynchronously, Version = (short)(Version + 1) };

    public void SetResult(TResult result)
    {
        this.result = result;
        Complete(ValueTaskSourceStatus.Succeeded);
    }

    public void SetException(Exception error)
    {
        this.error = ExceptionDispatchInfo.Capture(error);
        Complete(error is OperationCanceledException ? ValueTaskSourceStatus.Canceled : ValueTaskSourceStatus.Faulted);
    }

    private void Complete(ValueTaskSourceStatus outcome)
    {
        if (status != ValueTaskSourceStatus.Pending) throw new InvalidOperationException();
        status = outcome;
        if (waiting == null) return;
        if (home != null || RunContinuationsAsynchronously) Resumption.Post(home, waiting);
        else waiting();
    }

    public ValueTaskSourceStatus GetStatus(short token) => token == Version ? status : throw new InvalidOperationException();

    public TResult GetResult(short token)
    {
        if (GetStatus(token) == ValueTaskSourceStatus.Pending) throw new InvalidOperationException();
        error?.Throw();
        return result;
    }

    public void OnCompleted(Action<object> continuation, object state, short token, ValueTaskSourceOnCompletedFlags flags)
    {
        ArgumentNullException.ThrowIfNull(continuation);
        if (token != Version || waiting != null) throw new InvalidOperationException();
        waiting = () => continuation(state);
        if ((flags & ValueTaskSourceOnCompletedFlags.FlowExecutionContext) != 0) waiting = Ambient.Flow(waiting);
        if ((flags & ValueTaskSourceOnCompletedFlags.UseSchedulingContext) != 0) home = Resumption.CurrentHome;
        if (status != ValueTaskSourceStatus.Pending) Resumption.Post(home, waiting);
    }
}
