namespace System.Reflection;

public static class CustomAttributeExtensions
{
    public static T GetCustomAttribute<T>(this MemberInfo element) where T : Attribute =>
        (T)Attribute.One(element, typeof(T), true);
    public static Attribute GetCustomAttribute(this MemberInfo element, Type attributeType) =>
        Attribute.One(element, attributeType, true);
    public static IEnumerable<T> GetCustomAttributes<T>(this MemberInfo element) where T : Attribute =>
        (T[])Attribute.All(element, typeof(T), true);
    public static IEnumerable<Attribute> GetCustomAttributes(this MemberInfo element) =>
        Attribute.All(element, typeof(Attribute), true);
    public static IEnumerable<Attribute> GetCustomAttributes(this MemberInfo element, Type attributeType) =>
        Attribute.All(element, attributeType, true);
    public static bool IsDefined(this MemberInfo element, Type attributeType) =>
        Attribute.Any(element, attributeType, true);

    public static T GetCustomAttribute<T>(this MemberInfo element, bool inherit) where T : Attribute =>
        (T)Attribute.One(element, typeof(T), inherit);
    public static Attribute GetCustomAttribute(this MemberInfo element, Type attributeType, bool inherit) =>
        Attribute.One(element, attributeType, inherit);
    public static IEnumerable<T> GetCustomAttributes<T>(this MemberInfo element, bool inherit) where T : Attribute =>
        (T[])Attribute.All(element, typeof(T), inherit);
    public static IEnumerable<Attribute> GetCustomAttributes(this MemberInfo element, bool inherit) =>
        Attribute.All(element, typeof(Attribute), inherit);
    public static IEnumerable<Attribute> GetCustomAttributes(this MemberInfo element, Type attributeType, bool inherit) =>
        Attribute.All(element, attributeType, inherit);
    public static bool IsDefined(this MemberInfo element, Type attributeType, bool inherit) =>
        Attribute.Any(element, attributeType, inherit);

    public static T GetCustomAttribute<T>(this ParameterInfo element) where T : Attribute =>
        (T)Attribute.One(element, typeof(T), true);
    public static Attribute GetCustomAttribute(this ParameterInfo element, Type attributeType) =>
        Attribute.One(element, attributeType, true);
    public static IEnumerable<T> GetCustomAttributes<T>(this ParameterInfo element) where T : Attribute =>
        (T[])Attribute.All(element, typeof(T), true);
    public static IEnumerable<Attribute> GetCustomAttributes(this ParameterInfo element) =>
        Attribute.All(element, typeof(Attribute), true);
    public static IEnumerable<Attribute> GetCustomAttributes(this ParameterInfo element, Type attributeType) =>
        Attribute.All(element, attributeType, true);
    public static bool IsDefined(this ParameterInfo element, Type attributeType) =>
        Attribute.Any(element, attributeType, true);

    public static T GetCustomAttribute<T>(this ParameterInfo element, bool inherit) where T : Attribute =>
        (T)Attribute.One(element, typeof(T), inherit);
    public static Attribute GetCustomAttribute(this ParameterInfo element, Type attributeType, bool inherit) =>
        Attribute.One(element, attributeType, inherit);
    public static IEnumerable<T> GetCustomAttributes<T>(this ParameterInfo element, bool inherit) where T : Attribute =>
        (T[])Attribute.All(element, typeof(T), inherit);
    public static IEnumerable<Attribute> GetCustomAttributes(this ParameterInfo element, bool inherit) =>
        Attribute.All(element, typeof(Attribute), inherit);
    public static IEnumerable<Attribute> GetCustomAttributes(this ParameterInfo element, Type attributeType, bool inherit) =>
        Attribute.All(element, attributeType, inherit);
    public static bool IsDefined(this ParameterInfo element, Type attributeType, bool inherit) =>
        Attribute.Any(element, attributeType, inherit);

    public static T GetCustomAttribute<T>(this Assembly element) where T : Attribute =>
        (T)Attribute.One(element, typeof(T), true);
    public static Attribute GetCustomAttribute(this Assembly element, Type attributeType) =>
        Attribute.One(element, attributeType, true);
    public static IEnumerable<T> GetCustomAttributes<T>(this Assembly element) where T : Attribute =>
        (T[])Attribute.All(element, typeof(T), true);
    public static IEnumerable<Attribute> GetCustomAttributes(this Assembly element) =>
        Attribute.All(element, typeof(Attribute), true);
    public static IEnumerable<Attribute> GetCustomAttributes(this Assembly element, Type attributeType) =>
        Attribute.All(element, attributeType, true);
    public static bool IsDefined(this Assembly element, Type attributeType) =>
        Attribute.Any(element, attributeType, true);

    public static T GetCustomAttribute<T>(this Module element) where T : Attribute =>
        (T)Attribute.One(element, typeof(T), true);
    public static Attribute GetCustomAttribute(this Module element, Type attributeType) =>
        Attribute.One(element, attributeType, true);
    public static IEnumerable<T> GetCustomAttributes<T>(this Module element) where T : Attribute =>
        (T[])Attribute.All(element, typeof(T), true);
    public static IEnumerable<Attribute> GetCustomAttributes(this Module element) =>
        Attribute.All(element, typeof(Attribute), true);
    public static IEnumerable<Attribute> GetCustomAttributes(this Module element, Type attributeType) =>
        Attribute.All(element, attributeType, true);
    public static bool IsDefined(this Module element, Type attributeType) =>
        Attribute.Any(element, attributeType, true);
}
