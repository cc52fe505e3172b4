using Interp.Reflection;

namespace System.Reflection;

/// <summary>Like <c>MethodBase.Invoke</c>, except that exceptions are not wrapped and no argument can be left to its default.</summary>
public sealed class MethodInvoker
{
    private readonly Callable code;

    private MethodInvoker(Callable code) => this.code = code;

    public static MethodInvoker Create(MethodBase method) => new(method switch
    {
        null => throw new ArgumentNullException(nameof(method)),
        RuntimeMethodInfo own => own.code,
        RuntimeConstructorInfo own => own.code,
        _ => throw Unanswered.NotOfTheRuntime("MethodInfo", nameof(method)),
    });

    public object Invoke(object obj) => Invoke(obj, Span<object>.Empty);
    public object Invoke(object obj, object arg1) => Invoke(obj, new Span<object>([arg1]));
    public object Invoke(object obj, object arg1, object arg2) => Invoke(obj, new Span<object>([arg1, arg2]));
    public object Invoke(object obj, object arg1, object arg2, object arg3) => Invoke(obj, new Span<object>([arg1, arg2, arg3]));
    public object Invoke(object obj, object arg1, object arg2, object arg3, object arg4) => Invoke(obj, new Span<object>([arg1, arg2, arg3, arg4]));

    public object Invoke(object obj, Span<object> arguments)
    {
        object[] args = arguments.ToArray();
        object result = code.Invoke(obj, args, new CallOptions(BindingFlags.DoNotWrapExceptions, fillsDefaults: false));
        args.CopyTo(arguments);
        return result;
    }
}

public sealed class ConstructorInvoker
{
    private readonly Callable code;

    private ConstructorInvoker(Callable code) => this.code = code;

    public static ConstructorInvoker Create(ConstructorInfo constructor) =>
        new(((constructor ?? throw new ArgumentNullException(nameof(constructor))) as RuntimeConstructorInfo)?.code
            ?? throw Unanswered.NotOfTheRuntime("ConstructorInfo", nameof(constructor)));

    public object Invoke() => Invoke(Span<object>.Empty);
    public object Invoke(object arg1) => Invoke(new Span<object>([arg1]));
    public object Invoke(object arg1, object arg2) => Invoke(new Span<object>([arg1, arg2]));
    public object Invoke(object arg1, object arg2, object arg3) => Invoke(new Span<object>([arg1, arg2, arg3]));
    public object Invoke(object arg1, object arg2, object arg3, object arg4) => Invoke(new Span<object>([arg1, arg2, arg3, arg4]));

    public object Invoke(Span<object> arguments)
    {
        object[] args = arguments.ToArray();
        object instance = code.Construct(args, new CallOptions(BindingFlags.DoNotWrapExceptions, fillsDefaults: false));
        args.CopyTo(arguments);
        return instance;
    }
}
