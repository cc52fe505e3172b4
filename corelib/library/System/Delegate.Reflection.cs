using System.Reflection;
using Interp.Reflection;

namespace System;

public abstract partial class Delegate
{
    // The runtime makes delegates without these. They serve only a class that hand-written code derives.
    protected Delegate(object target, string method) => Become(CreateDelegate(GetType(), target, method));
    protected Delegate(Type target, string method) => Become(CreateDelegate(GetType(), target, method));

    public MethodInfo Method => GetMethodImpl();

    public static Delegate CreateDelegate(Type type, MethodInfo method) => CreateDelegate(type, method, true);
    public static Delegate CreateDelegate(Type type, MethodInfo method, bool throwOnBindFailure) =>
        Bind(Required(type), Required(method), null, isClosed: false) ?? NotBound(throwOnBindFailure);

    public static Delegate CreateDelegate(Type type, object firstArgument, MethodInfo method) =>
        CreateDelegate(type, firstArgument, method, true);
    public static Delegate CreateDelegate(Type type, object firstArgument, MethodInfo method, bool throwOnBindFailure) =>
        (firstArgument is null ? CreateDelegate(type, method, false) : null)
        ?? Bind(Required(type), Required(method), firstArgument, isClosed: true) ?? NotBound(throwOnBindFailure);

    public static Delegate CreateDelegate(Type type, object target, string method) => CreateDelegate(type, target, method, false, true);
    public static Delegate CreateDelegate(Type type, object target, string method, bool ignoreCase) =>
        CreateDelegate(type, target, method, ignoreCase, true);
    public static Delegate CreateDelegate(Type type, object target, string method, bool ignoreCase, bool throwOnBindFailure) =>
        BindByName(type, target?.GetType(), method, target, ignoreCase) ?? NotBound(throwOnBindFailure);

    public static Delegate CreateDelegate(Type type, Type target, string method) => CreateDelegate(type, target, method, false, true);
    public static Delegate CreateDelegate(Type type, Type target, string method, bool ignoreCase) =>
        CreateDelegate(type, target, method, ignoreCase, true);
    public static Delegate CreateDelegate(Type type, Type target, string method, bool ignoreCase, bool throwOnBindFailure) =>
        BindByName(type, target, method, null, ignoreCase) ?? NotBound(throwOnBindFailure);

    public object DynamicInvoke(params object[] args) => DynamicInvokeImpl(args);

    protected virtual object DynamicInvokeImpl(object[] args) => InvokeOf((RuntimeType)GetType()).Invoke(this, args);
    protected virtual MethodInfo GetMethodImpl() =>
        code == 0 ? null : (MethodInfo)MethodBase.Of(Natives.DelegateMethod(Last.code));

    private static MethodInfo InvokeOf(RuntimeType type) => Array.Find(type.Declared.Methods, method => method.Name == "Invoke");

    private static RuntimeMethodInfo Required(MethodInfo method) => (method ?? throw new ArgumentNullException(nameof(method)))
        as RuntimeMethodInfo ?? throw Unanswered.NotOfTheRuntime("MethodInfo", nameof(method));

    private static RuntimeType Required(Type type) => (type ?? throw new ArgumentNullException(nameof(type)))
        as RuntimeType ?? throw Unanswered.NotOfTheRuntime("Type", nameof(type));

    private static Delegate NotBound(bool throwOnBindFailure) => !throwOnBindFailure ? null
        : throw new ArgumentException("Cannot bind to the target method because its signature is not compatible with that of the delegate type.");

    /// <summary>By name, the types of the parameters and the result must be exactly the delegate's.</summary>
    private static Delegate BindByName(Type type, Type target, string method, object receiver, bool ignoreCase)
    {
        const BindingFlags Anywhere = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;
        ArgumentNullException.ThrowIfNull(type);
        ArgumentNullException.ThrowIfNull(target);
        ArgumentNullException.ThrowIfNull(method);
        if (target.ContainsGenericParameters) Fail.Argument("Late bound operations cannot be performed on open types.", nameof(target));
        MethodInfo invoke = InvokeOf(RequireDelegate(Required(type)));
        BindingFlags flags = Anywhere | (receiver is null ? BindingFlags.Static : BindingFlags.Instance) | (ignoreCase ? BindingFlags.IgnoreCase : 0);
        for (RuntimeType level = Required(target); level is not null; level = level.Base)
        {
            foreach (MethodInfo candidate in level.Methods(method, flags))
            {
                if (!candidate.IsGenericMethod && candidate.ReturnType == invoke.ReturnType && Overloads.HaveSameParameters(candidate, invoke))
                    return Bind((RuntimeType)type, (RuntimeMethodInfo)candidate, receiver, isClosed: receiver is not null);
            }
        }
        return null;
    }

    private static RuntimeType RequireDelegate(RuntimeType type) =>
        type.BaseType == typeof(MulticastDelegate) ? type : throw new ArgumentException("Type must derive from Delegate.", nameof(type));

    private static Delegate Bind(RuntimeType type, RuntimeMethodInfo method, object target, bool isClosed)
    {
        RequireDelegate(type);
        if (method.code.Owner.ContainsGenericParameters)
            Fail.InvalidOperation("Could not execute the method because either the method itself or the containing type is not fully instantiated.");
        if (method.code is ArrayMethod) throw Fail.Lacking("A delegate cannot be bound to a method of an array type.");
        return Natives.NewDelegate(type.handle, method.code.Handle, target, isClosed);
    }

    private void Become(Delegate bound) => (target, code) = (bound.target, bound.code);
}
