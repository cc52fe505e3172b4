using System.Reflection;

namespace System;

public abstract partial class Delegate
{
    public MethodInfo Method => (MethodInfo)MethodBase.Of(Natives.DelegateMethod(Members is { } members ? members[^1].code : code));

    public static Delegate CreateDelegate(Type type, MethodInfo method) => CreateDelegate(type, method, true);
    public static Delegate CreateDelegate(Type type, MethodInfo method, bool throwOnBindFailure) =>
        Bind(type, [Required(method)], null, isClosed: false, throwOnBindFailure);

    public static Delegate CreateDelegate(Type type, object firstArgument, MethodInfo method) =>
        CreateDelegate(type, firstArgument, method, true);
    public static Delegate CreateDelegate(Type type, object firstArgument, MethodInfo method, bool throwOnBindFailure) =>
        (firstArgument is null ? CreateDelegate(type, method, false) : null)
        ?? Bind(type, [Required(method)], firstArgument, isClosed: true, throwOnBindFailure);

    public static Delegate CreateDelegate(Type type, object target, string method) => CreateDelegate(type, target, method, false, true);
    public static Delegate CreateDelegate(Type type, object target, string method, bool ignoreCase) =>
        CreateDelegate(type, target, method, ignoreCase, true);
    public static Delegate CreateDelegate(Type type, object target, string method, bool ignoreCase, bool throwOnBindFailure) =>
        Bind(type, Named(target?.GetType(), method, BindingFlags.Instance, ignoreCase), target, isClosed: true, throwOnBindFailure);

    public static Delegate CreateDelegate(Type type, Type target, string method) => CreateDelegate(type, target, method, false, true);
    public static Delegate CreateDelegate(Type type, Type target, string method, bool ignoreCase) =>
        CreateDelegate(type, target, method, ignoreCase, true);
    public static Delegate CreateDelegate(Type type, Type target, string method, bool ignoreCase, bool throwOnBindFailure) =>
        Bind(type, Named(target, method, BindingFlags.Static, ignoreCase), null, isClosed: false, throwOnBindFailure);

    public object DynamicInvoke(params object[] args) =>
        Array.Find(GetType().Declared.Methods, method => method.Name == "Invoke").Invoke(this, args);

    private static MethodInfo Required(MethodInfo method) => method ?? throw new ArgumentNullException(nameof(method));

    private static MethodInfo[] Named(Type target, string method, BindingFlags kind, bool ignoreCase)
    {
        ArgumentNullException.ThrowIfNull(target);
        ArgumentNullException.ThrowIfNull(method);
        const BindingFlags Anywhere = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.FlattenHierarchy;
        return target.Methods(method, kind | Anywhere | (ignoreCase ? BindingFlags.IgnoreCase : 0));
    }

    private static Delegate Bind(Type type, MethodInfo[] candidates, object target, bool isClosed, bool throwOnBindFailure)
    {
        ArgumentNullException.ThrowIfNull(type);
        if (type.BaseType != typeof(MulticastDelegate)) Fail.Argument("Type must derive from Delegate.", nameof(type));
        foreach (MethodInfo method in candidates)
        {
            if (Natives.NewDelegate(type.handle, method.Handle, target, isClosed) is { } bound) return bound;
        }
        if (throwOnBindFailure)
            Fail.Argument("Cannot bind to the target method because its signature is not compatible with that of the delegate type.");
        return null;
    }
}
