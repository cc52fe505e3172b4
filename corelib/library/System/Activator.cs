using System.Globalization;
using System.Reflection;
using Interp.Reflection;

namespace System;

public static class Activator
{
    private const BindingFlags PublicInstance = BindingFlags.Public | BindingFlags.Instance;

    public static T CreateInstance<T>() where T : allows ref struct
    {
        try
        {
            return Intrinsics.New<T>();
        }
        catch (Exception thrown)
        {
            throw Failure(typeof(T), thrown);
        }
    }

    public static object CreateInstance(Type type) => CreateInstance(type, false);
    public static object CreateInstance(Type type, bool nonPublic) =>
        CreateInstance(type, nonPublic ? PublicInstance | BindingFlags.NonPublic : PublicInstance, null, null, null);
    public static object CreateInstance(Type type, params object[] args) => CreateInstance(type, PublicInstance, null, args, null);
    public static object CreateInstance(Type type, object[] args, object[] activationAttributes) => CreateInstance(type, args);
    public static object CreateInstance(Type type, BindingFlags bindingAttr, Binder binder, object[] args, CultureInfo culture,
        object[] activationAttributes) => CreateInstance(type, bindingAttr, binder, args, culture);

    public static object CreateInstance(Type type, BindingFlags bindingAttr, Binder binder, object[] args, CultureInfo culture)
    {
        ArgumentNullException.ThrowIfNull(type);
        if (type.ContainsGenericParameters)
            Fail.Argument($"Cannot create an instance of {type} because Type.ContainsGenericParameters is true.");
        if (type == typeof(void)) throw new NotSupportedException("Cannot dynamically create an instance of System.Void.");
        if (type.IsByRefLike) throw new NotSupportedException("Cannot create boxed ByRef-like values.");
        if ((bindingAttr & TypeInfo.AnyDeclared) == 0) bindingAttr |= PublicInstance;
        args ??= [];
        if (args.Length == 0 && (bindingAttr & BindingFlags.OptionalParamBinding) == 0) return CreateDefault(type, bindingAttr);
        if (type.IsArray && Array.TrueForAll(args, arg => arg is int) && args.Length == type.GetArrayRank())
            return Array.CreateInstance(type.GetElementType(), Array.ConvertAll(args, length => (int)length));
        ConstructorInfo constructor = Overloads.ForArguments(type.GetConstructors(bindingAttr & ~BindingFlags.Static), ref args,
            bindingAttr)
            ?? throw new MissingMethodException($"Constructor on type '{type.FullName}' not found.", new MissingMethodException());
        return constructor.Invoke(bindingAttr, binder, args, culture);
    }

    private static object CreateDefault(Type type, BindingFlags flags)
    {
        if (DefaultConstructor(type, flags) is { } constructor) return constructor.Invoke(flags, null, null, null);
        if (!type.IsValueType) throw NotConstructible(type);
        return type.NullableOf is null ? Natives.NewInstance(type.handle) : null;
    }

    private static ConstructorInfo DefaultConstructor(Type type, BindingFlags flags)
    {
        foreach (ConstructorInfo constructor in type.IsAbstract ? [] : type.Declared.Constructors)
        {
            if (!constructor.IsStatic && (constructor.Binding & ~flags) == 0 && constructor.Parameters.Length == 0) return constructor;
        }
        return null;
    }

    private static Exception Failure(Type type, Exception thrown) =>
        DefaultConstructor(type, PublicInstance) is null ? NotConstructible(type) : new TargetInvocationException(thrown);

    private static MissingMethodException NotConstructible(Type type)
    {
        if (DefaultConstructor(type, TypeInfo.AnyDeclared) != null) return new($"No parameterless constructor defined for type '{type}'.");
        Natives.RequireMembersKept(type.handle, MemberTypes.Constructor, ".ctor");
        string reason = type switch
        {
            { IsInterface: true } => "Cannot create an instance of an interface.",
            { IsAbstract: true } => "Cannot create an abstract class.",
            { HasElementType: true } => "Type is not supported.",
            _ => type == typeof(string) ? "Uninitialized Strings cannot be created." : "No parameterless constructor defined.",
        };
        return new($"Cannot dynamically create an instance of type '{type}'. Reason: {reason}");
    }
}
