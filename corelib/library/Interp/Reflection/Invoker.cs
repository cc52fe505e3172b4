using System.Reflection;

namespace Interp.Reflection;

/// <summary>
/// Calls a method or constructor that reflection calls often. The runtime writes code for its signature, which is compiled like any
/// caller, where the general way asks the runtime for each argument.
/// </summary>
internal sealed class Invoker
{
    /// <summary>So many calls the general way cost about as much as making one of these.</summary>
    internal const int Threshold = 16;

    /// <summary>Gives this invoker, and calls nothing, if a value is not of the very type that is wanted.</summary>
    private delegate object Code(object receiver, object[] args);

    private Code code;

    /// <summary>Null if the signature has a pointer, or a receiver that has no box.</summary>
    internal static Invoker For(Callable method)
    {
        var made = new Invoker();
        made.code = (Code)Natives.UnpackingDelegate(((RuntimeType)typeof(Code)).handle, method.Handle, made);
        return made.code is null ? null : made;
    }

    /// <summary>Gives false, and calls nothing, if the call must go the general way.</summary>
    internal bool TryInvoke(object receiver, RuntimeParameterInfo[] parameters, object[] args, in CallOptions options, out object result)
    {
        result = this;
        if (!Takes(parameters, args)) return false;
        result = Run(receiver, args, options);
        if (result == this && args is not null && options.binder is null or DefaultBinder) result = RunWidened(receiver, parameters, args, options);
        return result != this;
    }

    /// <summary>Whether there is an argument for each parameter, none asks for a default, and the array can take back any value.</summary>
    private static bool Takes(RuntimeParameterInfo[] parameters, object[] args)
    {
        if (args is null) return parameters.Length == 0;
        foreach (object arg in args)
        {
            if (arg is Missing) return false;
        }
        return args.Length == parameters.Length && args.GetType() == typeof(object[]);
    }

    private object Run(object receiver, object[] args, in CallOptions options)
    {
        try
        {
            return code(receiver, args);
        }
        catch (Exception thrown) when (options.WrapsExceptions)
        {
            throw new TargetInvocationException(thrown);
        }
    }

    private object RunWidened(object receiver, RuntimeParameterInfo[] parameters, object[] args, in CallOptions options)
    {
        var widened = new object[args.Length];
        for (int i = 0; i < args.Length; i++)
        {
            if (parameters[i].Type.IsByRef || !Coercion.TryExactly(parameters[i].Type, args[i], out widened[i])) return this;
        }
        return Run(receiver, widened, options);
    }
}
