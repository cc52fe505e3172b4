using System.Globalization;
using System.Reflection;
using Interp.Reflection;

namespace System;

public abstract partial class Type
{
    private const BindingFlags AnyPublic = BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static;
    private const BindingFlags PublicInstance = BindingFlags.Public | BindingFlags.Instance;

    public static readonly MemberFilter FilterAttribute = MemberFilters.HasAttributes;
    public static readonly MemberFilter FilterName = MemberFilters.HasName;
    public static readonly MemberFilter FilterNameIgnoreCase = MemberFilters.HasNameInAnyCase;

    public static Binder DefaultBinder => Interp.Reflection.DefaultBinder.Instance;
    public ConstructorInfo TypeInitializer => GetConstructor(BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static, []);

    public FieldInfo[] GetFields() => GetFields(AnyPublic);
    public abstract FieldInfo[] GetFields(BindingFlags bindingAttr);
    public FieldInfo GetField(string name) => GetField(name, AnyPublic);
    public abstract FieldInfo GetField(string name, BindingFlags bindingAttr);

    public virtual EventInfo[] GetEvents() => GetEvents(AnyPublic);
    public abstract EventInfo[] GetEvents(BindingFlags bindingAttr);
    public EventInfo GetEvent(string name) => GetEvent(name, AnyPublic);
    public abstract EventInfo GetEvent(string name, BindingFlags bindingAttr);

    public Type[] GetNestedTypes() => GetNestedTypes(AnyPublic);
    public abstract Type[] GetNestedTypes(BindingFlags bindingAttr);
    public Type GetNestedType(string name) => GetNestedType(name, AnyPublic);
    public abstract Type GetNestedType(string name, BindingFlags bindingAttr);

    public ConstructorInfo[] GetConstructors() => GetConstructors(PublicInstance);
    public abstract ConstructorInfo[] GetConstructors(BindingFlags bindingAttr);
    public ConstructorInfo GetConstructor(Type[] types) => GetConstructor(PublicInstance, types);
    public ConstructorInfo GetConstructor(BindingFlags bindingAttr, Type[] types) => GetConstructor(bindingAttr, null, types, null);
    public ConstructorInfo GetConstructor(BindingFlags bindingAttr, Binder binder, Type[] types, ParameterModifier[] modifiers) =>
        GetConstructor(bindingAttr, binder, CallingConventions.Any, types, modifiers);
    public ConstructorInfo GetConstructor(BindingFlags bindingAttr, Binder binder, CallingConventions callConvention, Type[] types,
        ParameterModifier[] modifiers) => GetConstructorImpl(bindingAttr, binder, callConvention, RequiredEach(types), modifiers);

    public MethodInfo[] GetMethods() => GetMethods(AnyPublic);
    public abstract MethodInfo[] GetMethods(BindingFlags bindingAttr);
    public MethodInfo GetMethod(string name) => GetMethod(name, AnyPublic);
    public MethodInfo GetMethod(string name, BindingFlags bindingAttr) =>
        GetMethodImpl(Required(name), bindingAttr, null, CallingConventions.Any, null, null);
    public MethodInfo GetMethod(string name, Type[] types) => GetMethod(name, AnyPublic, null, types, null);
    public MethodInfo GetMethod(string name, Type[] types, ParameterModifier[] modifiers) =>
        GetMethod(name, AnyPublic, null, types, modifiers);
    public MethodInfo GetMethod(string name, BindingFlags bindingAttr, Type[] types) => GetMethod(name, bindingAttr, null, types, null);
    public MethodInfo GetMethod(string name, BindingFlags bindingAttr, Binder binder, Type[] types, ParameterModifier[] modifiers) =>
        GetMethod(name, bindingAttr, binder, CallingConventions.Any, types, modifiers);
    public MethodInfo GetMethod(string name, BindingFlags bindingAttr, Binder binder, CallingConventions callConvention, Type[] types,
        ParameterModifier[] modifiers) => GetMethodImpl(Required(name), bindingAttr, binder, callConvention, RequiredEach(types), modifiers);

    public MethodInfo GetMethod(string name, int genericParameterCount, Type[] types) => GetMethod(name, genericParameterCount, types, null);
    public MethodInfo GetMethod(string name, int genericParameterCount, Type[] types, ParameterModifier[] modifiers) =>
        GetMethod(name, genericParameterCount, AnyPublic, null, types, modifiers);
    public MethodInfo GetMethod(string name, int genericParameterCount, BindingFlags bindingAttr, Type[] types) =>
        GetMethod(name, genericParameterCount, bindingAttr, null, types, null);
    public MethodInfo GetMethod(string name, int genericParameterCount, BindingFlags bindingAttr, Binder binder, Type[] types,
        ParameterModifier[] modifiers) => GetMethod(name, genericParameterCount, bindingAttr, binder, CallingConventions.Any, types, modifiers);

    public MethodInfo GetMethod(string name, int genericParameterCount, BindingFlags bindingAttr, Binder binder,
        CallingConventions callConvention, Type[] types, ParameterModifier[] modifiers)
    {
        ArgumentNullException.ThrowIfNull(name);
        ArgumentOutOfRangeException.ThrowIfNegative(genericParameterCount);
        return GetMethodImpl(name, genericParameterCount, bindingAttr, binder, callConvention, RequiredEach(types), modifiers);
    }

    public PropertyInfo[] GetProperties() => GetProperties(AnyPublic);
    public abstract PropertyInfo[] GetProperties(BindingFlags bindingAttr);
    public PropertyInfo GetProperty(string name) => GetProperty(name, AnyPublic);
    public PropertyInfo GetProperty(string name, BindingFlags bindingAttr) =>
        GetPropertyImpl(Required(name), bindingAttr, null, null, null, null);
    public PropertyInfo GetProperty(string name, Type returnType) => GetPropertyImpl(Required(name), AnyPublic, null, returnType, null, null);
    public PropertyInfo GetProperty(string name, Type[] types) => GetProperty(name, null, types, null);
    public PropertyInfo GetProperty(string name, Type returnType, Type[] types) => GetProperty(name, returnType, types, null);
    public PropertyInfo GetProperty(string name, Type returnType, Type[] types, ParameterModifier[] modifiers) =>
        GetProperty(name, AnyPublic, null, returnType, types, modifiers);
    public PropertyInfo GetProperty(string name, BindingFlags bindingAttr, Binder binder, Type returnType, Type[] types,
        ParameterModifier[] modifiers) =>
        GetPropertyImpl(Required(name), bindingAttr, binder, returnType, types ?? throw new ArgumentNullException(nameof(types)), modifiers);

    public MemberInfo[] GetMembers() => GetMembers(AnyPublic);
    public abstract MemberInfo[] GetMembers(BindingFlags bindingAttr);
    public MemberInfo[] GetMember(string name) => GetMember(name, AnyPublic);
    public virtual MemberInfo[] GetMember(string name, BindingFlags bindingAttr) => GetMember(name, MemberTypes.All, bindingAttr);
    public virtual MemberInfo[] GetMember(string name, MemberTypes type, BindingFlags bindingAttr) => throw Unanswered.LeftToSubclass();
    public virtual MemberInfo[] GetDefaultMembers() => throw Unanswered.NotImplemented();

    public virtual MemberInfo GetMemberWithSameMetadataDefinitionAs(MemberInfo member)
    {
        ArgumentNullException.ThrowIfNull(member);
        for (Type level = this; level is not null; level = level.BaseType)
        {
            MemberInfo[] declared = level.FindMembers(member.MemberType, TypeInfo.AnyDeclared, null, null);
            if (Array.Find(declared, own => own.HasSameMetadataDefinitionAs(member)) is { } found) return found;
        }
        throw new ArgumentException($"A MemberInfo that matches '{member.Name}' could not be found.", nameof(member));
    }

    public virtual MemberInfo[] FindMembers(MemberTypes memberType, BindingFlags bindingAttr, MemberFilter filter, object filterCriteria)
    {
        var found = new List<MemberInfo>();
        if ((memberType & MemberTypes.Method) != 0) found.AddRange(GetMethods(bindingAttr));
        if ((memberType & MemberTypes.Constructor) != 0) found.AddRange(GetConstructors(bindingAttr));
        if ((memberType & MemberTypes.Field) != 0) found.AddRange(GetFields(bindingAttr));
        if ((memberType & MemberTypes.Property) != 0) found.AddRange(GetProperties(bindingAttr));
        if ((memberType & MemberTypes.Event) != 0) found.AddRange(GetEvents(bindingAttr));
        if ((memberType & MemberTypes.NestedType) != 0) found.AddRange(GetNestedTypes(bindingAttr));
        if (filter is not null) found.RemoveAll(member => !filter(member, filterCriteria));
        return found.ToArray();
    }

    public object InvokeMember(string name, BindingFlags invokeAttr, Binder binder, object target, object[] args) =>
        InvokeMember(name, invokeAttr, binder, target, args, null, null, null);
    public object InvokeMember(string name, BindingFlags invokeAttr, Binder binder, object target, object[] args, CultureInfo culture) =>
        InvokeMember(name, invokeAttr, binder, target, args, null, culture, null);
    public abstract object InvokeMember(string name, BindingFlags invokeAttr, Binder binder, object target, object[] args,
        ParameterModifier[] modifiers, CultureInfo culture, string[] namedParameters);

    protected abstract ConstructorInfo GetConstructorImpl(BindingFlags bindingAttr, Binder binder, CallingConventions callConvention,
        Type[] types, ParameterModifier[] modifiers);
    protected abstract MethodInfo GetMethodImpl(string name, BindingFlags bindingAttr, Binder binder, CallingConventions callConvention,
        Type[] types, ParameterModifier[] modifiers);
    protected virtual MethodInfo GetMethodImpl(string name, int genericParameterCount, BindingFlags bindingAttr, Binder binder,
        CallingConventions callConvention, Type[] types, ParameterModifier[] modifiers) => throw new NotSupportedException();
    protected abstract PropertyInfo GetPropertyImpl(string name, BindingFlags bindingAttr, Binder binder, Type returnType, Type[] types,
        ParameterModifier[] modifiers);

    private protected static string Required(string name) => name ?? throw new ArgumentNullException(nameof(name));

    private static Type[] RequiredEach(Type[] types)
    {
        ArgumentNullException.ThrowIfNull(types);
        foreach (Type type in types) ArgumentNullException.ThrowIfNull(type, nameof(types));
        return types;
    }
}
