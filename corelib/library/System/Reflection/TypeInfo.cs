namespace System.Reflection;

public abstract class TypeInfo : Type
{
    internal const BindingFlags AnyDeclared =
        BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;

    private protected TypeInfo() { }

    public IEnumerable<ConstructorInfo> DeclaredConstructors => GetConstructors(AnyDeclared);
    public IEnumerable<EventInfo> DeclaredEvents => GetEvents(AnyDeclared);
    public IEnumerable<FieldInfo> DeclaredFields => GetFields(AnyDeclared);
    public IEnumerable<MemberInfo> DeclaredMembers => GetMembers(AnyDeclared);
    public IEnumerable<MethodInfo> DeclaredMethods => GetMethods(AnyDeclared);
    public IEnumerable<PropertyInfo> DeclaredProperties => GetProperties(AnyDeclared);
    public IEnumerable<TypeInfo> DeclaredNestedTypes => Array.ConvertAll(GetNestedTypes(AnyDeclared), type => (TypeInfo)type);
    public IEnumerable<Type> ImplementedInterfaces => GetInterfaces();
    public Type[] GenericTypeParameters => IsGenericTypeDefinition ? GetGenericArguments() : [];

    public Type AsType() => this;
    public EventInfo GetDeclaredEvent(string name) => GetEvent(name, AnyDeclared);
    public FieldInfo GetDeclaredField(string name) => GetField(name, AnyDeclared);
    public MethodInfo GetDeclaredMethod(string name) => GetMethod(name, AnyDeclared);
    public IEnumerable<MethodInfo> GetDeclaredMethods(string name) =>
        Methods(name ?? throw new ArgumentNullException(nameof(name)), AnyDeclared);
    public TypeInfo GetDeclaredNestedType(string name) => (TypeInfo)GetNestedType(name, AnyDeclared);
    public PropertyInfo GetDeclaredProperty(string name) => GetProperty(name, AnyDeclared);
    public bool IsAssignableFrom(TypeInfo typeInfo) => IsAssignableFrom((Type)typeInfo);
}

public static class IntrospectionExtensions
{
    public static TypeInfo GetTypeInfo(this Type type) => (TypeInfo)type ?? throw new ArgumentNullException(nameof(type));
}

public static class RuntimeReflectionExtensions
{
    private const BindingFlags Any = TypeInfo.AnyDeclared & ~BindingFlags.DeclaredOnly;

    public static IEnumerable<EventInfo> GetRuntimeEvents(this Type type) => type.GetTypeInfo().GetEvents(Any);
    public static IEnumerable<FieldInfo> GetRuntimeFields(this Type type) => type.GetTypeInfo().GetFields(Any);
    public static IEnumerable<MethodInfo> GetRuntimeMethods(this Type type) => type.GetTypeInfo().GetMethods(Any);
    public static IEnumerable<PropertyInfo> GetRuntimeProperties(this Type type) => type.GetTypeInfo().GetProperties(Any);
    public static EventInfo GetRuntimeEvent(this Type type, string name) => type.GetTypeInfo().GetEvent(name);
    public static FieldInfo GetRuntimeField(this Type type, string name) => type.GetTypeInfo().GetField(name);
    public static MethodInfo GetRuntimeMethod(this Type type, string name, Type[] parameters) =>
        type.GetTypeInfo().GetMethod(name, parameters);
    public static PropertyInfo GetRuntimeProperty(this Type type, string name) => type.GetTypeInfo().GetProperty(name);
    public static MethodInfo GetRuntimeBaseDefinition(this MethodInfo method) => method.GetBaseDefinition();
    public static MethodInfo GetMethodInfo(this Delegate del) => del.Method;
}
