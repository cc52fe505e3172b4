namespace System.Reflection;

public interface IReflectableType
{
    TypeInfo GetTypeInfo();
}

public abstract class TypeInfo : Type, IReflectableType
{
    internal const BindingFlags AnyMember = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;
    internal const BindingFlags AnyDeclared = AnyMember | BindingFlags.DeclaredOnly;

    protected TypeInfo() { }

    public virtual IEnumerable<ConstructorInfo> DeclaredConstructors => GetConstructors(AnyDeclared);
    public virtual IEnumerable<EventInfo> DeclaredEvents => GetEvents(AnyDeclared);
    public virtual IEnumerable<FieldInfo> DeclaredFields => GetFields(AnyDeclared);
    public virtual IEnumerable<MemberInfo> DeclaredMembers => GetMembers(AnyDeclared);
    public virtual IEnumerable<MethodInfo> DeclaredMethods => GetMethods(AnyDeclared);
    public virtual IEnumerable<PropertyInfo> DeclaredProperties => GetProperties(AnyDeclared);
    public virtual IEnumerable<TypeInfo> DeclaredNestedTypes => Array.ConvertAll(GetNestedTypes(AnyDeclared), type => type.GetTypeInfo());
    public virtual IEnumerable<Type> ImplementedInterfaces => GetInterfaces();
    public virtual Type[] GenericTypeParameters => IsGenericTypeDefinition ? GetGenericArguments() : [];

    public virtual Type AsType() => this;
    public virtual EventInfo GetDeclaredEvent(string name) => GetEvent(name, AnyDeclared);
    public virtual FieldInfo GetDeclaredField(string name) => GetField(name, AnyDeclared);
    public virtual MethodInfo GetDeclaredMethod(string name) => GetMethod(name, AnyDeclared);
    public virtual IEnumerable<MethodInfo> GetDeclaredMethods(string name) =>
        Array.FindAll(GetMethods(AnyDeclared), method => method.Name == name);
    public virtual TypeInfo GetDeclaredNestedType(string name) => GetNestedType(name, AnyDeclared)?.GetTypeInfo();
    public virtual PropertyInfo GetDeclaredProperty(string name) => GetProperty(name, AnyDeclared);
    public virtual bool IsAssignableFrom(TypeInfo typeInfo) => IsAssignableFrom((Type)typeInfo);

    TypeInfo IReflectableType.GetTypeInfo() => this;
}

public static class IntrospectionExtensions
{
    public static TypeInfo GetTypeInfo(this Type type) => (type as IReflectableType)?.GetTypeInfo()
        ?? new TypeDelegator(type ?? throw new ArgumentNullException(nameof(type)));
}

public static class RuntimeReflectionExtensions
{
    public static IEnumerable<EventInfo> GetRuntimeEvents(this Type type) => Required(type).GetEvents(TypeInfo.AnyMember);
    public static IEnumerable<FieldInfo> GetRuntimeFields(this Type type) => Required(type).GetFields(TypeInfo.AnyMember);
    public static IEnumerable<MethodInfo> GetRuntimeMethods(this Type type) => Required(type).GetMethods(TypeInfo.AnyMember);
    public static IEnumerable<PropertyInfo> GetRuntimeProperties(this Type type) => Required(type).GetProperties(TypeInfo.AnyMember);
    public static EventInfo GetRuntimeEvent(this Type type, string name) => Required(type).GetEvent(name);
    public static FieldInfo GetRuntimeField(this Type type, string name) => Required(type).GetField(name);
    public static MethodInfo GetRuntimeMethod(this Type type, string name, Type[] parameters) => Required(type).GetMethod(name, parameters);
    public static PropertyInfo GetRuntimeProperty(this Type type, string name) => Required(type).GetProperty(name);
    public static InterfaceMapping GetRuntimeInterfaceMap(this TypeInfo typeInfo, Type interfaceType) =>
        Required(typeInfo).GetInterfaceMap(interfaceType);
    public static MethodInfo GetRuntimeBaseDefinition(this MethodInfo method) => Required(method).GetBaseDefinition();
    public static MethodInfo GetMethodInfo(this Delegate del) => Required(del).Method;

    private static T Required<T>(T value, [CallerArgumentExpression(nameof(value))] string name = null) where T : class =>
        value ?? throw new ArgumentNullException(name);
}
