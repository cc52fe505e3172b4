using System.Globalization;
using System.Reflection;

namespace Interp.Reflection;

/// <summary>
/// Reflection by one of .NET's assemblies on its own internals, where those are hidden. For a few methods, the runtime sends
/// calls of these namesakes here, adding the caller. A member that is found here is no more usable elsewhere than before.
/// </summary>
internal static class OwnMembers
{
    internal static object CreateInstance(nint caller, Type type) =>
        IsOwn(caller, type) ? CreateInstance(caller, type, BindingFlags.Default, null, null, null) : Activator.CreateInstance(type);

    internal static object CreateInstance(nint caller, Type type, BindingFlags flags, Binder binder, object[] args, CultureInfo culture)
    {
        if (!IsOwn(caller, type)) return Activator.CreateInstance(type, flags, binder, args, culture);
        Callable constructor = Find(caller, type, ".ctor", code => code.Member.IsPublic && code.Parameters.Length == (args?.Length ?? 0))
            ?? throw new MissingMethodException(type.FullName, ".ctor");
        return Invoke(caller, (ConstructorInfo)constructor.Member, flags, binder, args, culture);
    }

    internal static ConstructorInfo GetConstructor(nint caller, Type type, BindingFlags flags, Binder binder, Type[] types,
        ParameterModifier[] modifiers)
    {
        if (!IsOwn(caller, type)) return type.GetConstructor(flags, binder, types, modifiers);
        return (ConstructorInfo)Find(caller, type, ".ctor", code => Takes(code, types))?.Member;
    }

    internal static MethodInfo GetMethod(nint caller, Type type, string name, BindingFlags flags)
    {
        if (!IsOwn(caller, type)) return type.GetMethod(name, flags);
        return (MethodInfo)Find(caller, type, name, code => (code.Binding & ~flags) == 0)?.Member;
    }

    internal static object Invoke(nint caller, ConstructorInfo constructor, BindingFlags flags, Binder binder, object[] args, CultureInfo culture)
    {
        if (constructor is not RuntimeConstructorInfo { code: var code } || !IsOwn(caller, code.Owner))
            return constructor.Invoke(flags, binder, args, culture);
        return new OwnConstructor(caller, code.record).Construct(args, new CallOptions(flags, binder, culture));
    }

    internal static Delegate CreateDelegate(nint caller, MethodInfo method, Type type)
    {
        if (method is not RuntimeMethodInfo { code: var code } || !IsOwn(caller, code.Owner)) return method.CreateDelegate(type);
        return Natives.NewOwnDelegate(caller, RuntimeType.Of(type).handle, code.Handle)
            ?? throw new ArgumentException($"{method} does not have the signature of {type}.");
    }

    internal static void RunClassConstructor(nint caller, RuntimeTypeHandle handle)
    {
        if (IsOwn(caller, handle.type)) Natives.InitializeOwn(caller, handle.type.handle);
        else RuntimeHelpers.RunClassConstructor(handle);
    }

    private static bool IsOwn(nint caller, Type type) =>
        type is RuntimeType { IsNamed: true, ContainsGenericParameters: false } real && real.Home == Natives.DescribeMethod(caller).owner.Home;

    private static bool Takes(Callable code, Type[] types) =>
        code.Parameters.Length == types.Length && Array.TrueForAll(code.Parameters, parameter => parameter.Type == types[parameter.Position]);

    private static Callable Find(nint caller, Type type, string name, Predicate<Callable> fits)
    {
        foreach (MethodRecord record in Natives.OwnMethods(caller, ((RuntimeType)type).handle))
        {
            if (record.name == name && fits(Callable.Of(record))) return Callable.Of(record);
        }
        return null;
    }

    /// <summary>Made for one call, and never given out.</summary>
    private sealed class OwnConstructor(nint caller, MethodRecord constructor) : Callable(constructor)
    {
        private protected override void Run(object target, Array[] cells, Array resultCell) => Natives.InvokeOwn(caller, Handle, target, cells);
    }
}
