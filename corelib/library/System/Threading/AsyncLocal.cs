namespace System.Threading;

internal interface IAsyncLocal
{
    bool HasHandler { get; }

    void Announce(object previous, object current, bool contextChanged);
}

public sealed class AsyncLocal<T>(Action<AsyncLocalValueChangedArgs<T>> valueChangedHandler) : IAsyncLocal
{
    public AsyncLocal() : this(null) { }

    public T Value
    {
        get => Typed(ExecutionContext.ValueIn(Ambient.Current, this));
        set => ExecutionContext.Set(this, value);
    }

    bool IAsyncLocal.HasHandler => valueChangedHandler != null;

    void IAsyncLocal.Announce(object previous, object current, bool contextChanged) =>
        valueChangedHandler(new(Typed(previous), Typed(current), contextChanged));

    private static T Typed(object value) => value is null ? default : (T)value;
}

public readonly struct AsyncLocalValueChangedArgs<T>
{
    internal AsyncLocalValueChangedArgs(T previous, T current, bool contextChanged) =>
        (PreviousValue, CurrentValue, ThreadContextChanged) = (previous, current, contextChanged);

    public T PreviousValue { get; }
    public T CurrentValue { get; }
    public bool ThreadContextChanged { get; }
}
