using System.Reflection;
using Interp.Reflection;

namespace System;

[AttributeUsage(AttributeTargets.All)]
[Serializable]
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

    public static Attribute[] GetCustomAttributes(Module element) => All(element, typeof(Attribute), true);
    public static Attribute[] GetCustomAttributes(Module element, bool inherit) => All(element, typeof(Attribute), inherit);
    public static Attribute[] GetCustomAttributes(Module element, Type attributeType) => All(element, attributeType, true);
    public static Attribute[] GetCustomAttributes(Module element, Type attributeType, bool inherit) =>
        All(element, attributeType, inherit);
    public static Attribute GetCustomAttribute(Module element, Type attributeType) => One(element, attributeType, true);
    public static Attribute GetCustomAttribute(Module element, Type attributeType, bool inherit) => One(element, attributeType, inherit);
    public static bool IsDefined(Module element, Type attributeType) => Any(element, attributeType, true);
    public static bool IsDefined(Module element, Type attributeType, bool inherit) => Any(element, attributeType, inherit);

    public virtual bool IsDefaultAttribute() => false;
    public virtual bool Match(object obj) => Equals(obj);

    public override bool Equals(object obj) =>
        obj is Attribute other && Intrinsics.SameClass(this, other) && SameValue(FieldValues(), other.FieldValues());

    public override int GetHashCode() =>
        Array.Find(FieldValues(), value => value is not (null or Array))?.GetHashCode() ?? GetType().GetHashCode();

    // The runtime's own elements are searched directly, since properties, events and parameters inherit only here.
    internal static bool Any(ICustomAttributeProvider element, Type attributeType, bool inherit) =>
        Checked(element, attributeType) is IAttributed own ? AttributeSearch.Any(own, attributeType, inherit)
            : element.IsDefined(attributeType, inherit);

    internal static Attribute[] All(ICustomAttributeProvider element, Type attributeType, bool inherit)
    {
        object[] found = Checked(element, attributeType) is IAttributed own ? AttributeSearch.Create(own, attributeType, inherit)
            : element.GetCustomAttributes(attributeType, inherit);
        return found is [] and not Attribute[] ? [] : (Attribute[])found;
    }

    internal static Attribute One(ICustomAttributeProvider element, Type attributeType, bool inherit) => All(element, attributeType, inherit) switch
    {
        null or [] => null,
        [var only] => only,
        var many => throw new AmbiguousMatchException($"Multiple custom attributes of the same type '{many[0]}' found."),
    };

    private static ICustomAttributeProvider Checked(ICustomAttributeProvider element, Type attributeType)
    {
        ArgumentNullException.ThrowIfNull(element);
        ArgumentNullException.ThrowIfNull(attributeType);
        if (!typeof(Attribute).IsAssignableFrom(attributeType))
            Fail.Argument("Type passed in must be derived from System.Attribute or System.Attribute itself.");
        return element;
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
