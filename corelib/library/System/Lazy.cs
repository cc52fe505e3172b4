using System.Runtime.ExceptionServices;
using System.Threading;

namespace System;

public class Lazy<T>
{
    /// <summary>Whether a failed or recursive attempt leaves the factory free to run again.</summary>
    private readonly bool retries;
    private Func<T> factory;
    private ExceptionDispatchInfo failure;
    private T value;

    public Lazy() : this(LazyInitializer.Construct<T>, LazyThreadSafetyMode.PublicationOnly) { }
    public Lazy(bool isThreadSafe) : this() { }
    public Lazy(LazyThreadSafetyMode mode) : this() => Check(mode);
    public Lazy(T value) => (this.value, IsValueCreated) = (value, true);
    public Lazy(Func<T> valueFactory) : this(valueFactory, LazyThreadSafetyMode.None) { }
    public Lazy(Func<T> valueFactory, bool isThreadSafe) : this(valueFactory) { }

    public Lazy(Func<T> valueFactory, LazyThreadSafetyMode mode)
    {
        factory = valueFactory ?? throw new ArgumentNullException(nameof(valueFactory));
        retries = Check(mode) == LazyThreadSafetyMode.PublicationOnly;
    }

    public bool IsValueCreated { get; private set; }
    public T Value => IsValueCreated ? value : Create();

    public override string ToString() => IsValueCreated ? value.ToString() : "Value is not created.";

    private static LazyThreadSafetyMode Check(LazyThreadSafetyMode mode) => mode is >= 0 and <= LazyThreadSafetyMode.ExecutionAndPublication
        ? mode
        : throw new ArgumentOutOfRangeException(nameof(mode), "The mode argument specifies an invalid value.");

    private T Create()
    {
        failure?.Throw();
        Func<T> create = factory ?? throw new InvalidOperationException(
            "ValueFactory attempted to access the Value property of this instance.");
        if (!retries) factory = null;
        try
        {
            T created = create();
            if (!IsValueCreated) (value, IsValueCreated, factory) = (created, true, null);
            return value;
        }
        catch (Exception cause) when (!retries)
        {
            failure = ExceptionDispatchInfo.Capture(cause);
            throw;
        }
    }
}

public class Lazy<T, TMetadata> : Lazy<T>
{
    public Lazy(TMetadata metadata) => Metadata = metadata;
    public Lazy(TMetadata metadata, bool isThreadSafe) : base(isThreadSafe) => Metadata = metadata;
    public Lazy(TMetadata metadata, LazyThreadSafetyMode mode) : base(mode) => Metadata = metadata;
    public Lazy(Func<T> valueFactory, TMetadata metadata) : base(valueFactory) => Metadata = metadata;
    public Lazy(Func<T> valueFactory, TMetadata metadata, bool isThreadSafe) : base(valueFactory, isThreadSafe) => Metadata = metadata;
    public Lazy(Func<T> valueFactory, TMetadata metadata, LazyThreadSafetyMode mode) : base(valueFactory, mode) => Metadata = metadata;

    public TMetadata Metadata { get; }
}
