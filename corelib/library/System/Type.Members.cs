using System.Reflection;
using Interp.Reflection;

namespace System;

public abstract partial class Type
{
    private const BindingFlags AnyPublic = BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static;
    private const BindingFlags PublicInstance = BindingFlags.Public | BindingFlags.Instance;

    public static readonly MemberFilter FilterName = (member, pattern) => NameFits(member, pattern, StringComparison.Ordinal);
    public static readonly MemberFilter FilterNameIgnoreCase =
        (member, pattern) => NameFits(member, pattern, StringComparison.OrdinalIgnoreCase);

    private DeclaredMembers declared;

    public ConstructorInfo TypeInitializer => GetConstructor(BindingFlags.NonPublic | BindingFlags.Static, []);

    internal DeclaredMembers Declared => declared ??= new DeclaredMembers(this);

    public FieldInfo[] GetFields() => GetFields(AnyPublic);
    public FieldInfo[] GetFields(BindingFlags bindingAttr) => Fields(null, bindingAttr);
    public FieldInfo GetField(string name) => GetField(name, AnyPublic);
    public FieldInfo GetField(string name, BindingFlags bindingAttr) => Overloads.MostDerived(Fields(Required(name), bindingAttr));

    public EventInfo[] GetEvents() => GetEvents(AnyPublic);
    public EventInfo[] GetEvents(BindingFlags bindingAttr) => Events(null, bindingAttr);
    public EventInfo GetEvent(string name) => GetEvent(name, AnyPublic);
    public EventInfo GetEvent(string name, BindingFlags bindingAttr) => Overloads.MostDerived(Events(Required(name), bindingAttr));

    public Type[] GetNestedTypes() => GetNestedTypes(AnyPublic);
    public Type[] GetNestedTypes(BindingFlags bindingAttr) => NestedTypes(null, bindingAttr);
    public Type GetNestedType(string name) => GetNestedType(name, AnyPublic);
    public Type GetNestedType(string name, BindingFlags bindingAttr) => Overloads.Only(NestedTypes(Required(name), bindingAttr));

    public ConstructorInfo[] GetConstructors() => GetConstructors(PublicInstance);
    public ConstructorInfo[] GetConstructors(BindingFlags bindingAttr) => Constructors(null, bindingAttr);
    public ConstructorInfo GetConstructor(Type[] types) => GetConstructor(PublicInstance, types);
    public ConstructorInfo GetConstructor(BindingFlags bindingAttr, Type[] types) =>
        Overloads.ForTypes(GetConstructors(bindingAttr), types, bindingAttr);
    public ConstructorInfo GetConstructor(BindingFlags bindingAttr, Binder binder, Type[] types, ParameterModifier[] modifiers) =>
        GetConstructor(bindingAttr, types);
    public ConstructorInfo GetConstructor(BindingFlags bindingAttr, Binder binder, CallingConventions callConvention, Type[] types,
        ParameterModifier[] modifiers) => GetConstructor(bindingAttr, types);

    public MethodInfo[] GetMethods() => GetMethods(AnyPublic);
    public MethodInfo[] GetMethods(BindingFlags bindingAttr) => Methods(null, bindingAttr);
    public MethodInfo GetMethod(string name) => GetMethod(name, AnyPublic);
    public MethodInfo GetMethod(string name, BindingFlags bindingAttr) => Overloads.MostDerived(Methods(Required(name), bindingAttr));
    public MethodInfo GetMethod(string name, Type[] types) => GetMethod(name, AnyPublic, types);
    public MethodInfo GetMethod(string name, Type[] types, ParameterModifier[] modifiers) => GetMethod(name, AnyPublic, types);
    public MethodInfo GetMethod(string name, BindingFlags bindingAttr, Type[] types) =>
        Overloads.ForTypes(Methods(Required(name), bindingAttr), types, bindingAttr);
    public MethodInfo GetMethod(string name, BindingFlags bindingAttr, Binder binder, Type[] types, ParameterModifier[] modifiers) =>
        GetMethod(name, bindingAttr, types);
    public MethodInfo GetMethod(string name, BindingFlags bindingAttr, Binder binder, CallingConventions callConvention, Type[] types,
        ParameterModifier[] modifiers) => GetMethod(name, bindingAttr, types);
    public MethodInfo GetMethod(string name, int genericParameterCount, Type[] types) =>
        GetMethod(name, genericParameterCount, AnyPublic, types);

    public MethodInfo GetMethod(string name, int genericParameterCount, BindingFlags bindingAttr, Type[] types)
    {
        MethodInfo[] named = Methods(Required(name), bindingAttr);
        return Overloads.ForTypes(Array.FindAll(named, method => method.record.genericCount == genericParameterCount), types, bindingAttr);
    }

    public PropertyInfo[] GetProperties() => GetProperties(AnyPublic);
    public PropertyInfo[] GetProperties(BindingFlags bindingAttr) => Properties(null, bindingAttr);
    public PropertyInfo GetProperty(string name) => GetProperty(name, AnyPublic);
    public PropertyInfo GetProperty(string name, BindingFlags bindingAttr) => Overloads.Only(Properties(Required(name), bindingAttr));
    public PropertyInfo GetProperty(string name, Type returnType) => GetProperty(name, AnyPublic, null, returnType, null, null);
    public PropertyInfo GetProperty(string name, Type[] types) => GetProperty(name, null, types);
    public PropertyInfo GetProperty(string name, Type returnType, Type[] types) =>
        GetProperty(name, AnyPublic, null, returnType, types ?? throw new ArgumentNullException(nameof(types)), null);

    public PropertyInfo GetProperty(string name, BindingFlags bindingAttr, Binder binder, Type returnType, Type[] types,
        ParameterModifier[] modifiers)
    {
        PropertyInfo[] named = Properties(Required(name), bindingAttr);
        named = Array.FindAll(named, property => returnType is null || property.PropertyType == returnType);
        return types is null ? Overloads.Only(named) : Overloads.ForTypes(named, types, bindingAttr);
    }

    public MemberInfo[] GetMembers() => GetMembers(AnyPublic);
    public MemberInfo[] GetMembers(BindingFlags bindingAttr) => Members(null, MemberTypes.All, bindingAttr);
    public MemberInfo[] GetMember(string name) => GetMember(name, AnyPublic);
    public MemberInfo[] GetMember(string name, BindingFlags bindingAttr) => GetMember(name, MemberTypes.All, bindingAttr);

    public MemberInfo[] GetMember(string name, MemberTypes type, BindingFlags bindingAttr)
    {
        if (!Required(name).EndsWith('*')) return Members(name, type, bindingAttr);
        return Array.FindAll(Members(null, type, bindingAttr), member => NameFits(member, name, Comparison(bindingAttr)));
    }

    public MemberInfo[] FindMembers(MemberTypes memberType, BindingFlags bindingAttr, MemberFilter filter, object filterCriteria) =>
        Array.FindAll(Members(null, memberType, bindingAttr), member => filter is null || filter(member, filterCriteria));

    public MemberInfo[] GetDefaultMembers() =>
        this.GetCustomAttribute<DefaultMemberAttribute>() is { } found ? GetMember(found.MemberName) : [];

    public InterfaceMapping GetInterfaceMap(Type interfaceType)
    {
        ArgumentNullException.ThrowIfNull(interfaceType);
        if (!interfaceType.IsInterface) Fail.Argument("Type passed must be an interface.", nameof(interfaceType));
        if (IsInterface || !interfaceType.IsAssignableFrom(this)) Fail.Argument("Interface not found.");
        interfaceType.RequireKept(MemberTypes.Method, null, AnyPublic);
        MethodInfo[] methods = Array.FindAll(interfaceType.Declared.Methods, method => method.IsVirtual);
        MethodInfo[] targets = Array.ConvertAll(methods, method =>
            (MethodInfo)MethodBase.Of(Natives.MethodImplementation(handle, method.Handle)));
        return new InterfaceMapping { InterfaceType = interfaceType, TargetType = this, InterfaceMethods = methods,
            TargetMethods = targets };
    }

    public object InvokeMember(string name, BindingFlags invokeAttr, Binder binder, object target, object[] args,
        Globalization.CultureInfo culture) => InvokeMember(name, invokeAttr, binder, target, args);

    public object InvokeMember(string name, BindingFlags invokeAttr, Binder binder, object target, object[] args)
    {
        bool Asks(BindingFlags action) => (invokeAttr & action) != 0;
        args ??= [];
        if (Asks(BindingFlags.CreateInstance)) return Activator.CreateInstance(this, invokeAttr, binder, args, null);
        if (!Asks(AnyPublic | BindingFlags.NonPublic)) invokeAttr |= AnyPublic;
        if (Asks(BindingFlags.GetField | BindingFlags.SetField) && GetField(name, invokeAttr) is { } field)
        {
            if (Asks(BindingFlags.GetField)) return field.GetValue(target);
            if (args.Length != 1) Fail.Argument("Only the field value can be specified to set a field value.");
            field.SetValue(target, args[0]);
            return null;
        }
        if (!Asks(BindingFlags.InvokeMethod | BindingFlags.GetProperty | BindingFlags.SetProperty))
            throw new MissingFieldException(FullName, name);
        var candidates = new List<MethodInfo>(Asks(BindingFlags.InvokeMethod) ? Methods(Required(name), invokeAttr) : []);
        foreach (PropertyInfo property in Properties(Required(name), invokeAttr))
        {
            MethodInfo accessor = Asks(BindingFlags.GetProperty) ? property.GetMethod : Asks(BindingFlags.SetProperty) ? property.SetMethod
                : null;
            if (accessor != null) candidates.Add(accessor);
        }
        MethodInfo method = Overloads.ForArguments(candidates.ToArray(), ref args, invokeAttr)
            ?? throw new MissingMethodException(FullName, name);
        return method.Invoke(target, invokeAttr, null, args, null);
    }

    internal MethodInfo[] Methods(string name, BindingFlags flags) =>
        Find(MemberTypes.Method, name, flags, members => members.Methods);

    private static string Required(string name) => name ?? throw new ArgumentNullException(nameof(name));

    /// <summary>A pattern that ends in a star matches every name that starts with the rest.</summary>
    private static bool NameFits(MemberInfo member, object pattern, StringComparison comparison) => pattern switch
    {
        string and [.. var prefix, '*'] => member.Name.StartsWith(prefix, comparison),
        string name => member.Name.Equals(name, comparison),
        _ => throw new InvalidFilterCriteriaException("A String must be provided for the filter criteria."),
    };

    private static StringComparison Comparison(BindingFlags flags) =>
        (flags & BindingFlags.IgnoreCase) != 0 ? StringComparison.OrdinalIgnoreCase : StringComparison.Ordinal;

    private FieldInfo[] Fields(string name, BindingFlags flags) =>
        Find(MemberTypes.Field, name, flags, members => members.Fields);
    private PropertyInfo[] Properties(string name, BindingFlags flags) =>
        Find(MemberTypes.Property, name, flags, members => members.Properties);
    private EventInfo[] Events(string name, BindingFlags flags) =>
        Find(MemberTypes.Event, name, flags, members => members.Events);
    private Type[] NestedTypes(string name, BindingFlags flags) =>
        Find(MemberTypes.NestedType, name, flags | BindingFlags.DeclaredOnly, members => members.NestedTypes);
    private ConstructorInfo[] Constructors(string name, BindingFlags flags) =>
        Find(MemberTypes.Constructor, name, flags | BindingFlags.DeclaredOnly, members => members.Constructors);

    private MemberInfo[] Members(string name, MemberTypes kinds, BindingFlags flags)
    {
        MemberInfo[] all =
        [
            .. Methods(name, flags), .. Constructors(name, flags), .. Properties(name, flags), .. Events(name, flags),
            .. Fields(name, flags), .. NestedTypes(name, flags),
        ];
        return Array.FindAll(all, member => (member.MemberType & kinds) != 0);
    }

    /// <summary>Throws if trimming may have changed which of this type's own members a search finds.</summary>
    private void RequireKept(MemberTypes kind, string name, BindingFlags flags)
    {
        const BindingFlags HiddenStatic = BindingFlags.Static | BindingFlags.NonPublic;
        if (kind == MemberTypes.Constructor && name is null && (flags & HiddenStatic) == HiddenStatic)
            Natives.RequireMembersKept(handle, kind, ".cctor");
        // Instance fields are never trimmed, and the static constructor has been seen to.
        if (kind == MemberTypes.Field && (flags & BindingFlags.Static) == 0) return;
        if (kind == MemberTypes.Constructor && (flags & BindingFlags.Instance) == 0) return;
        Natives.RequireMembersKept(handle, kind, (flags & BindingFlags.IgnoreCase) != 0 ? null : name);
    }

    /// <summary>The members that the flags select, the most derived class's first. A null name matches every member.</summary>
    private T[] Find<T>(MemberTypes kind, string name, BindingFlags flags, Func<DeclaredMembers, T[]> declaredBy) where T : MemberInfo
    {
        List<T> seen = [], found = [];
        for (Type level = this; level != null; level = (flags & BindingFlags.DeclaredOnly) != 0 ? null : level.BaseType)
        {
            int derivedCount = seen.Count;
            BindingFlags wanted = level == this || (flags & BindingFlags.FlattenHierarchy) != 0 ? flags : flags & ~BindingFlags.Static;
            level.RequireKept(kind, name, wanted);
            foreach (T member in declaredBy(level.Declared))
            {
                if ((name is not null && !name.Equals(member.Name, Comparison(flags))) || (level != this && !member.IsInherited)) continue;
                bool isHidden = false;
                for (int i = 0; i < derivedCount && !isHidden; i++) isHidden = seen[i].Name == member.Name && seen[i].Hides(member);
                seen.Add(member);
                if (!isHidden && (member.Binding & ~wanted) == 0) found.Add(member);
            }
        }
        return found.ToArray();
    }
}
