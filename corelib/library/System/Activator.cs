using System.Globalization;
using System.Reflection;
using System.Runtime.Remoting;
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
            throw Failure((RuntimeType)typeof(T), thrown);
        }
    }

    public static object CreateInstance(Type type) => CreateInstance(type, false);
    public static object CreateInstance(Type type, bool nonPublic) =>
        CreateDefault(Constructible(type), nonPublic ? PublicInstance | BindingFlags.NonPublic : PublicInstance);
    public static object CreateInstance(Type type, params object[] args) => CreateInstance(type, PublicInstance, null, args, null, null);
    public static object CreateInstance(Type type, object[] args, object[] activationAttributes) =>
        CreateInstance(type, PublicInstance, null, args, null, activationAttributes);
    public static object CreateInstance(Type type, BindingFlags bindingAttr, Binder binder, object[] args, CultureInfo culture) =>
        CreateInstance(type, bindingAttr, binder, args, culture, null);

    public static object CreateInstance(Type type, BindingFlags bindingAttr, Binder binder, object[] args, CultureInfo culture,
        object[] activationAttributes)
    {
        const BindingFlags Lookup = (BindingFlags)0xFF;
        ArgumentNullException.ThrowIfNull(type);
        if (activationAttributes is [_, ..]) throw new PlatformNotSupportedException("Activation Attributes are not supported.");
        RuntimeType real = Constructible(type);
        if ((bindingAttr & Lookup) == 0) bindingAttr |= PublicInstance;
        args ??= [];
        bool needsNoBinder = args.Length == 0 && (bindingAttr & PublicInstance) == PublicInstance
            && (real.IsValueType || (binder is null && DefaultConstructor(real, bindingAttr) is not null));
        if (needsNoBinder) return CreateDefault(real, bindingAttr);
        if (binder is null or DefaultBinder && real.Declared.lastChoice?.For(bindingAttr, args) is { } chosen)
            return chosen.Invoke(bindingAttr, binder, args, culture);
        return new LateCall(real, bindingAttr, binder ?? Type.DefaultBinder, culture).Construct(args);
    }

    public static ObjectHandle CreateInstance(string assemblyName, string typeName) => CreateInstance(assemblyName, typeName, null);
    public static ObjectHandle CreateInstance(string assemblyName, string typeName, object[] activationAttributes) =>
        CreateInstance(assemblyName, typeName, false, PublicInstance, null, null, null, activationAttributes);

    public static ObjectHandle CreateInstance(string assemblyName, string typeName, bool ignoreCase, BindingFlags bindingAttr, Binder binder,
        object[] args, CultureInfo culture, object[] activationAttributes)
    {
        Assembly assembly = assemblyName is null ? Assembly.GetEntryAssembly() : Assembly.Load(assemblyName);
        return Wrapped(CreateInstance(assembly.GetType(typeName, true, ignoreCase), bindingAttr, binder, args, culture, activationAttributes));
    }

    public static ObjectHandle CreateInstanceFrom(string assemblyFile, string typeName) => CreateInstanceFrom(assemblyFile, typeName, null);
    public static ObjectHandle CreateInstanceFrom(string assemblyFile, string typeName, object[] activationAttributes) =>
        CreateInstanceFrom(assemblyFile, typeName, false, PublicInstance, null, null, null, activationAttributes);

    public static ObjectHandle CreateInstanceFrom(string assemblyFile, string typeName, bool ignoreCase, BindingFlags bindingAttr,
        Binder binder, object[] args, CultureInfo culture, object[] activationAttributes)
    {
        Type type = Assembly.LoadFrom(assemblyFile).GetType(typeName, true, ignoreCase);
        return Wrapped(CreateInstance(type, bindingAttr, binder, args, culture, activationAttributes));
    }

    private static ObjectHandle Wrapped(object instance) => instance is null ? null : new ObjectHandle(instance);

    private static RuntimeType Constructible(Type type)
    {
        RuntimeType real = RuntimeType.Of(type);
        if (real.ContainsGenericParameters)
            Fail.Argument($"Cannot create an instance of {type} because Type.ContainsGenericParameters is true.");
        return real.RootElement != typeof(void) ? real : throw new NotSupportedException("Cannot dynamically create an instance of System.Void.");
    }

    internal static object CreateDefault(RuntimeType type, BindingFlags flags)
    {
        if (type.IsByRefLike) throw new NotSupportedException("Cannot create boxed ByRef-like values.");
        if (DefaultConstructor(type, flags) is { } constructor) return constructor.Construct(null, new CallOptions(flags));
        if (type.IsSubclassOf(typeof(Delegate))) Fail.Argument($"Cannot dynamically create an instance of type '{type}'. Reason: Type is not supported.");
        if (!type.IsValueType || DefaultConstructor(type, TypeInfo.AnyMember) is not null) throw NotConstructible(type);
        return type.NullableValue is null ? Natives.NewInstance(type.handle) : null;
    }

    private static Callable DefaultConstructor(RuntimeType type, BindingFlags flags)
    {
        foreach (RuntimeConstructorInfo constructor in type.IsAbstract ? [] : type.Declared.Constructors)
        {
            Callable code = constructor.code;
            if (!code.IsStatic && (code.Binding & ~flags) == 0 && code.Parameters.Length == 0) return code;
        }
        return null;
    }

    private static Exception Failure(RuntimeType type, Exception thrown) =>
        DefaultConstructor(type, PublicInstance) is null ? NotConstructible(type) : new TargetInvocationException(thrown);

    private static MissingMethodException NotConstructible(RuntimeType type)
    {
        if (DefaultConstructor(type, TypeInfo.AnyMember) is not null) return new($"No parameterless constructor defined for type '{type}'.");
        Natives.RequireMembersKept(type.handle, MemberTypes.Constructor, ".ctor", NameSearch.Exact);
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
