using System.Reflection;

namespace Interp.Reflection;

/// <summary>
/// Calls a method that reflection calls often. It is generic in the method's signature, so it is compiled like any caller,
/// where the general way asks the runtime for each argument.
/// </summary>
internal abstract class Invoker
{
    /// <summary>So many calls the general way cost about as much as making one of these.</summary>
    internal const int Threshold = 200;

    /// <summary>With the receiver.</summary>
    private const int MostValues = 4;

    private Delegate code;

    /// <summary>Null if the signature has a byref, a pointer, a struct receiver or too many values.</summary>
    internal static Invoker For(Callable method)
    {
        if (method.Member is ConstructorInfo) return Making(method);
        List<RuntimeType> types = method.IsStatic ? [] : [method.Owner];
        foreach (RuntimeParameterInfo parameter in method.Parameters) types.Add(parameter.Type);
        int count = types.Count;
        bool returns = method.Details.result.type != typeof(void);
        if (returns) types.Add(method.Details.result.type);
        if (count > MostValues || !types.TrueForAll(type => type.IsBoxable)) return null;

        (Type invoker, Type signature) = (returns, count) switch
        {
            (true, 0) => (typeof(Function<>), typeof(Func<>)),
            (true, 1) => (typeof(Function<,>), typeof(Func<,>)),
            (true, 2) => (typeof(Function<,,>), typeof(Func<,,>)),
            (true, 3) => (typeof(Function<,,,>), typeof(Func<,,,>)),
            (true, _) => (typeof(Function<,,,,>), typeof(Func<,,,,>)),
            (false, 0) => (typeof(Step), typeof(Action)),
            (false, 1) => (typeof(Procedure<>), typeof(Action<>)),
            (false, 2) => (typeof(Procedure<,>), typeof(Action<,>)),
            (false, 3) => (typeof(Procedure<,,>), typeof(Action<,,>)),
            (false, _) => (typeof(Procedure<,,,>), typeof(Action<,,,>)),
        };
        if (Natives.NewDelegate(Instantiate(signature, types), method.Handle, null, isClosed: false) is not { } code) return null;
        var made = (Invoker)Natives.NewInstance(Instantiate(invoker, types));
        made.code = code;
        return made;
    }

    /// <summary>Whether there is an argument for each parameter, and none asks for a default.</summary>
    internal static bool Takes(RuntimeParameterInfo[] parameters, object[] args)
    {
        if (args is null) return parameters.Length == 0;
        foreach (object arg in args)
        {
            if (arg is Missing) return false;
        }
        return args.Length == parameters.Length;
    }

    /// <summary>The caller has checked the receiver and the number of arguments.</summary>
    internal object Invoke(object receiver, RuntimeParameterInfo[] parameters, object[] args, in CallOptions options)
    {
        Span<object> values = [receiver, null, null, null];
        int first = receiver is null ? 0 : 1;
        for (int i = 0; i < parameters.Length; i++) values[first + i] = Coercion.To(parameters[i].Type, args[i], options);
        try
        {
            return Call(values);
        }
        catch (Exception thrown) when (options.WrapsExceptions)
        {
            throw new TargetInvocationException(thrown);
        }
    }

    protected abstract object Call(Span<object> values);

    /// <summary>Only for the public constructor of a class that takes no arguments.</summary>
    private static Invoker Making(Callable constructor) =>
        constructor is { Member.IsPublic: true, Parameters: [], Owner: { IsClass: true, IsAbstract: false } }
            ? (Invoker)Natives.NewInstance(Instantiate(typeof(Maker<>), [constructor.Owner])) : null;

    private static nint Instantiate(Type generic, List<RuntimeType> arguments)
    {
        nint definition = ((RuntimeType)generic).handle;
        return arguments.Count == 0 ? definition : Natives.InstantiateType(definition, Instantiation.Handles([.. arguments])).handle;
    }

    private static T As<T>(object value) => value is null ? default : (T)value;

    private sealed class Maker<T> : Invoker
    {
        protected override object Call(Span<object> values) => Intrinsics.New<T>();
    }

    private sealed class Function<R> : Invoker
    {
        protected override object Call(Span<object> values) => ((Func<R>)code)();
    }

    private sealed class Function<A, R> : Invoker
    {
        protected override object Call(Span<object> values) => ((Func<A, R>)code)(As<A>(values[0]));
    }

    private sealed class Function<A, B, R> : Invoker
    {
        protected override object Call(Span<object> values) => ((Func<A, B, R>)code)(As<A>(values[0]), As<B>(values[1]));
    }

    private sealed class Function<A, B, C, R> : Invoker
    {
        protected override object Call(Span<object> values) =>
            ((Func<A, B, C, R>)code)(As<A>(values[0]), As<B>(values[1]), As<C>(values[2]));
    }

    private sealed class Function<A, B, C, D, R> : Invoker
    {
        protected override object Call(Span<object> values) =>
            ((Func<A, B, C, D, R>)code)(As<A>(values[0]), As<B>(values[1]), As<C>(values[2]), As<D>(values[3]));
    }

    private abstract class Procedure : Invoker
    {
        protected abstract void Run(Span<object> values);

        protected override object Call(Span<object> values)
        {
            Run(values);
            return null;
        }
    }

    private sealed class Step : Procedure
    {
        protected override void Run(Span<object> values) => ((Action)code)();
    }

    private sealed class Procedure<A> : Procedure
    {
        protected override void Run(Span<object> values) => ((Action<A>)code)(As<A>(values[0]));
    }

    private sealed class Procedure<A, B> : Procedure
    {
        protected override void Run(Span<object> values) => ((Action<A, B>)code)(As<A>(values[0]), As<B>(values[1]));
    }

    private sealed class Procedure<A, B, C> : Procedure
    {
        protected override void Run(Span<object> values) =>
            ((Action<A, B, C>)code)(As<A>(values[0]), As<B>(values[1]), As<C>(values[2]));
    }

    private sealed class Procedure<A, B, C, D> : Procedure
    {
        protected override void Run(Span<object> values) =>
            ((Action<A, B, C, D>)code)(As<A>(values[0]), As<B>(values[1]), As<C>(values[2]), As<D>(values[3]));
    }
}
