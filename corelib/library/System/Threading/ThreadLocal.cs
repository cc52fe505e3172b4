namespace System.Threading;

public class ThreadLocal<T>(bool trackAllValues) : IDisposable
{
    private readonly Func<T> factory;
    private T stored;
    private bool disposed;

    public ThreadLocal() : this(false) { }
    public ThreadLocal(Func<T> valueFactory) : this(valueFactory, false) { }

    public ThreadLocal(Func<T> valueFactory, bool trackAllValues) : this(trackAllValues) =>
        factory = valueFactory ?? throw new ArgumentNullException(nameof(valueFactory));

    public bool IsValueCreated { get; private set; }

    public T Value
    {
        get
        {
            ObjectDisposedException.ThrowIf(disposed, this);
            if (IsValueCreated) return stored;
            T made = factory == null ? default : factory();
            if (IsValueCreated) Fail.InvalidOperation("ValueFactory attempted to access the Value property of this instance.");
            return Value = made;
        }
        set
        {
            ObjectDisposedException.ThrowIf(disposed, this);
            (stored, IsValueCreated) = (value, true);
        }
    }

    public IList<T> Values => trackAllValues
        ? IsValueCreated ? new List<T> { stored } : new List<T>()
        : throw new InvalidOperationException("The ThreadLocal object is not tracking values.");

    public override string ToString() => Value.ToString();
    public void Dispose() => Dispose(true);
    protected virtual void Dispose(bool disposing) => disposed = true;
}
