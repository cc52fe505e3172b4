using System.Reflection;
using Interp.Reflection;

namespace System;

[AttributeUsage(AttributeTargets.All)]
public abstract class Attribute
{
    protected Attribute() { }

    public virtual object TypeId => GetType();

    public static Attribute[] GetCustomAttributes(MemberInfo element) => All(element, typeof(Attribute), true);
    public static Attribute[] GetCustomAttributes(MemberInfo element, bool inherit) => All(element, typeof(Attribute), inherit);
    public static Attribute[] GetCustomAttributes(MemberInfo element, Type attributeType) => All(element, attributeType, true);
    public static Attribute[] GetCustomAttributes(MemberInfo element, Type attributeType, bool inherit) =>
        All(element, attributeType, inherit);
    public static Attribute GetCustomAttribute(MemberInfo element, Type attributeType) => One(element, attributeType, true);
    public static Attribute GetCustomAttribute(MemberInfo element, Type attributeType, bool inherit) =>
        One(element, attributeType, inherit);
    public static bool IsDefined(MemberInfo element, Type attributeType) => Any(element, attributeType, true);
    public static bool IsDefined(MemberInfo element, Type attributeType, bool inherit) => Any(element, attributeType, inherit);

    public static Attribute[] GetCustomAttributes(ParameterInfo element) => All(element, typeof(Attribute), true);
    public static Attribute[] GetCustomAttributes(ParameterInfo element, bool inherit) => All(element, typeof(Attribute), inherit);
    public static Attribute[] GetCustomAttributes(ParameterInfo element, Type attributeType) => All(element, attributeType, true);
    public static Attribute[] GetCustomAttributes(ParameterInfo element, Type attributeType, bool inherit) =>
        All(element, attributeType, inherit);
    public static Attribute GetCustomAttribute(ParameterInfo element, Type attributeType) => One(element, attributeType, true);
    public static Attribute GetCustomAttribute(ParameterInfo element, Type attributeType, bool inherit) =>
        One(element, attributeType, inherit);
    public static bool IsDefined(ParameterInfo element, Type attributeType) => Any(element, attributeType, true);
    public static bool IsDefined(ParameterInfo element, Type attributeType, bool inherit) => Any(element, attributeType, inherit);

    public static Attribute[] GetCustomAttributes(Assembly element) => All(element, typeof(Attribute), true);
    public static Attribute[] GetCustomAttributes(Assembly element, bool inherit) => All(element, typeof(Attribute), inherit);
    public static Attribute[] GetCustomAttributes(Assembly element, Type attributeType) => All(element, attributeType, true);
    public static Attribute[] GetCustomAttributes(Assembly element, Type attributeType, bool inherit) =>
        All(element, attributeType, inherit);
    public static Attribute GetCustomAttribute(Assembly element, Type attributeType) => One(element, attributeType, true);
    public static Attribute GetCustomAttribute(Assembly element, Type attributeType, bool inherit) => One(element, attributeType, inherit);
    public static bool IsDefined(Assembly element, Type attributeType) => Any(element, attributeType, true);
    public static bool IsDefined(Assembly element, Type attributeType, bool inherit) => Any(element, attributeType, inherit);

    public virtual bool IsDefaultAttribute() => false;
    public virtual bool Match(object obj) => Equals(obj);

    public override bool Equals(object obj) =>
        obj is Attribute other && Intrinsics.SameClass(this, other) && SameValue(FieldValues(), other.FieldValues());

    public override int GetHashCode() =>
        Array.Find(FieldValues(), value => value is not (null or Array))?.GetHashCode() ?? GetType().GetHashCode();

    internal static bool Any(IAttributed element, Type attributeType, bool inherit) =>
        AttributeSearch.Any(element, Checked(attributeType), inherit);

    internal static Attribute[] All(IAttributed element, Type attributeType, bool inherit) =>
        (Attribute[])AttributeSearch.Create(element, Checked(attributeType), inherit);

    internal static Attribute One(IAttributed element, Type attributeType, bool inherit) => All(element, attributeType, inherit) switch
    {
        [] => null,
        [var only] => only,
        var many => throw new AmbiguousMatchException($"Multiple custom attributes of the same type '{many[0]}' found."),
    };

    private static Type Checked(Type attributeType)
    {
        ArgumentNullException.ThrowIfNull(attributeType);
        if (!typeof(Attribute).IsAssignableFrom(attributeType))
            Fail.Argument("Type passed in must be derived from System.Attribute or System.Attribute itself.");
        return attributeType;
    }

    private static bool SameValue(object a, object b)
    {
        if (a is not Array items || b is not Array others) return Equals(a, b);
        if (!Intrinsics.SameClass(a, b) || items.Length != others.Length) return false;
        for (int i = 0; i < items.Length; i++)
        {
            if (!SameValue(Natives.ArrayGetBoxed(items, i), Natives.ArrayGetBoxed(others, i))) return false;
        }
        return true;
    }

    private object[] FieldValues()
    {
        var values = new object[Natives.FieldCount(this)];
        for (int i = 0; i < values.Length; i++) values[i] = Natives.FieldBoxed(this, i);
        return values;
    }
}
