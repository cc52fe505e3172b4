using System.Runtime.ExceptionServices;
using System.Threading;

namespace System;

public class Lazy<T>
{
    private readonly LazyThreadSafetyMode mode;

    /// <summary>Whether the factory is only T's constructor, whose failure is not kept.</summary>
    private readonly bool constructs;
    private Func<T> factory;
    private ExceptionDispatchInfo failure;
    private Exclusion creating;
    private T value;

    public Lazy() : this(LazyThreadSafetyMode.ExecutionAndPublication) { }
    public Lazy(bool isThreadSafe) : this(ModeFor(isThreadSafe)) { }
    public Lazy(LazyThreadSafetyMode mode) : this(LazyInitializer.Construct<T>, mode) => constructs = true;
    public Lazy(T value) => (this.value, IsValueCreated) = (value, true);
    public Lazy(Func<T> valueFactory) : this(valueFactory, LazyThreadSafetyMode.ExecutionAndPublication) { }
    public Lazy(Func<T> valueFactory, bool isThreadSafe) : this(valueFactory, ModeFor(isThreadSafe)) { }

    public Lazy(Func<T> valueFactory, LazyThreadSafetyMode mode)
    {
        factory = valueFactory ?? throw new ArgumentNullException(nameof(valueFactory));
        this.mode = Check(mode);
    }

    public bool IsValueCreated { get; private set; }
    public T Value => IsValueCreated ? value : Create();

    public override string ToString() => IsValueCreated ? value.ToString() : "Value is not created.";

    private static LazyThreadSafetyMode Check(LazyThreadSafetyMode mode) => mode is >= 0 and <= LazyThreadSafetyMode.ExecutionAndPublication
        ? mode
        : throw new ArgumentOutOfRangeException(nameof(mode), "The mode argument specifies an invalid value.");

    private static LazyThreadSafetyMode ModeFor(bool isThreadSafe) =>
        isThreadSafe ? LazyThreadSafetyMode.ExecutionAndPublication : LazyThreadSafetyMode.None;

    private T Create()
    {
        if (mode == LazyThreadSafetyMode.PublicationOnly) return Publish(factory());
        creating ??= new();
        if (creating.IsHeldByCaller && !constructs)
        {
            Fail.InvalidOperation("ValueFactory attempted to access the Value property of this instance.");
        }
        using Exclusion.Scope held = creating.Enter();
        failure?.Throw();
        try
        {
            return IsValueCreated ? value : Publish(factory());
        }
        catch (Exception cause) when (!constructs)
        {
            failure = ExceptionDispatchInfo.Capture(cause);
            throw;
        }
    }

    /// <summary>The first value wins.</summary>
    private T Publish(T created)
    {
        if (!IsValueCreated) (value, IsValueCreated, factory, creating) = (created, true, null, null);
        return value;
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
