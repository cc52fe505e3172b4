using System.Threading.Tasks;

namespace System.Threading;

public readonly struct CancellationToken : IEquatable<CancellationToken>
{
    internal readonly CancellationTokenSource source;

    internal CancellationToken(CancellationTokenSource source) => this.source = source;
    public CancellationToken(bool canceled) => source = canceled ? CancellationTokenSource.Canceled : null;

    public static CancellationToken None => default;

    public bool CanBeCanceled => source != null;
    public bool IsCancellationRequested => source != null && source.IsCancellationRequested;
    public WaitHandle WaitHandle => (source ?? CancellationTokenSource.NeverCanceled).WaitHandle;

    public void ThrowIfCancellationRequested()
    {
        if (IsCancellationRequested) throw new OperationCanceledException(this);
    }

    public CancellationTokenRegistration Register(Action callback) => Register(callback, useSynchronizationContext: false);

    public CancellationTokenRegistration Register(Action callback, bool useSynchronizationContext)
    {
        ArgumentNullException.ThrowIfNull(callback);
        if (source == null || source.IsCancellationRequested) return RegisterUnflowed(callback);
        Action flowed = Ambient.Flow(callback);
        SynchronizationContext context = useSynchronizationContext ? SynchronizationContext.Current : null;
        return RegisterUnflowed(context == null ? flowed : () => context.Send(_ => flowed(), null));
    }

    /// <summary>The callback runs in the execution context of whoever cancels.</summary>
    internal CancellationTokenRegistration RegisterUnflowed(Action callback)
    {
        ArgumentNullException.ThrowIfNull(callback);
        return source == null ? default : source.Register(callback);
    }

    public CancellationTokenRegistration Register(Action<object> callback, object state) => Register(callback, state, false);

    public CancellationTokenRegistration Register(Action<object> callback, object state, bool useSynchronizationContext) =>
        Register(callback == null ? null : () => callback(state), useSynchronizationContext);

    public CancellationTokenRegistration Register(Action<object, CancellationToken> callback, object state) =>
        Register(Bind(callback, state, this));

    public CancellationTokenRegistration UnsafeRegister(Action<object> callback, object state) =>
        RegisterUnflowed(callback == null ? null : () => callback(state));

    public CancellationTokenRegistration UnsafeRegister(Action<object, CancellationToken> callback, object state) =>
        RegisterUnflowed(Bind(callback, state, this));

    private static Action Bind(Action<object, CancellationToken> callback, object state, CancellationToken token) =>
        callback == null ? null : () => callback(state, token);

    public bool Equals(CancellationToken other) => source == other.source;
    public override bool Equals(object other) => other is CancellationToken token && Equals(token);
    public override int GetHashCode() => source?.GetHashCode() ?? 0;
    public static bool operator ==(CancellationToken left, CancellationToken right) => left.Equals(right);
    public static bool operator !=(CancellationToken left, CancellationToken right) => !left.Equals(right);
}

public readonly struct CancellationTokenRegistration : IEquatable<CancellationTokenRegistration>, IDisposable, IAsyncDisposable
{
    private readonly LinkedListNode<Action> node;

    internal CancellationTokenRegistration(CancellationToken token, LinkedListNode<Action> node) => (Token, this.node) = (token, node);

    public CancellationToken Token { get; }

    public bool Unregister()
    {
        if (node?.List == null) return false;
        node.List.Remove(node);
        return true;
    }

    public void Dispose() => Withdraw()?.Block(isInterruptible: false);
    public ValueTask DisposeAsync() => Withdraw() is { } callback ? new(callback) : default;

    /// <summary>Gives a task for the callback's end, if another thread is in it.</summary>
    private Task Withdraw() => node == null || Unregister() ? null : Token.source.EndOfCallback(node);

    public bool Equals(CancellationTokenRegistration other) => node == other.node;
    public override bool Equals(object obj) => obj is CancellationTokenRegistration other && Equals(other);
    public override int GetHashCode() => node?.GetHashCode() ?? 0;
    public static bool operator ==(CancellationTokenRegistration left, CancellationTokenRegistration right) => left.Equals(right);
    public static bool operator !=(CancellationTokenRegistration left, CancellationTokenRegistration right) => !left.Equals(right);
}
