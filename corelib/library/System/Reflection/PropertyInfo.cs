using System.Globalization;
using Interp.Reflection;

namespace System.Reflection;

public sealed class PropertyInfo : MemberInfo
{
    private readonly AccessorsRecord record;

    internal PropertyInfo(Type owner, AccessorsRecord record)
    {
        (DeclaringType, this.record) = (owner, record);
        (GetMethod, SetMethod) = (MethodBase.Of(record.first) as MethodInfo, MethodBase.Of(record.second) as MethodInfo);
    }

    public override string Name => record.name;
    public override Type DeclaringType { get; }
    public override MemberTypes MemberType => MemberTypes.Property;
    public override int MetadataToken => Accessor.MetadataToken + (0x17000000 - 0x06000000);
    public MethodInfo GetMethod { get; }
    public MethodInfo SetMethod { get; }
    public Type PropertyType => GetMethod?.ReturnType ?? SetMethod.Parameters[^1].ParameterType;
    public bool CanRead => GetMethod != null;
    public bool CanWrite => SetMethod != null;
    public bool IsSpecialName => false;

    internal override BindingFlags Binding =>
        BindingOf(GetMethod is { IsPublic: true } || SetMethod is { IsPublic: true }, Accessor.IsStatic);
    internal override bool IsInherited => GetMethod is { IsPrivate: false } || SetMethod is { IsPrivate: false };
    private protected override AttributeRecord[] AttributeRecords => record.attributes;
    private MethodInfo Accessor => GetMethod ?? SetMethod;

    private protected override MemberInfo Parent => Accessor.Overridden is { } overridden
        ? Array.Find(overridden.DeclaringType.Declared.Properties, other => other.GetMethod == overridden || other.SetMethod == overridden)
        : null;

    public static bool operator ==(PropertyInfo left, PropertyInfo right) => (object)left == right;
    public static bool operator !=(PropertyInfo left, PropertyInfo right) => (object)left != right;

    public MethodInfo GetGetMethod() => GetGetMethod(false);
    public MethodInfo GetGetMethod(bool nonPublic) => nonPublic || GetMethod is { IsPublic: true } ? GetMethod : null;
    public MethodInfo GetSetMethod() => GetSetMethod(false);
    public MethodInfo GetSetMethod(bool nonPublic) => nonPublic || SetMethod is { IsPublic: true } ? SetMethod : null;
    public MethodInfo[] GetAccessors() => GetAccessors(false);
    public MethodInfo[] GetAccessors(bool nonPublic) =>
        Array.FindAll([GetGetMethod(nonPublic), GetSetMethod(nonPublic)], method => method != null);
    public ParameterInfo[] GetIndexParameters() => ParameterInfo.ListFor(this, Accessor.Details.parameters.AsSpan(..^(CanRead ? 0 : 1)));

    public object GetValue(object obj) => GetValue(obj, null);
    public object GetValue(object obj, object[] index) => GetValue(obj, BindingFlags.Default, null, index, null);
    public object GetValue(object obj, BindingFlags invokeAttr, Binder binder, object[] index, CultureInfo culture) =>
        (GetMethod ?? throw new ArgumentException("Property Get method was not found.")).Invoke(obj, invokeAttr, binder, index, culture);

    public void SetValue(object obj, object value) => SetValue(obj, value, null);
    public void SetValue(object obj, object value, object[] index) => SetValue(obj, value, BindingFlags.Default, null, index, null);

    public void SetValue(object obj, object value, BindingFlags invokeAttr, Binder binder, object[] index, CultureInfo culture)
    {
        if (!CanWrite) Fail.Argument("Property set method not found.");
        SetMethod.Invoke(obj, invokeAttr, binder, index is null ? [value] : [.. index, value], culture);
    }

    public override bool Equals(object obj) => base.Equals(obj);
    public override int GetHashCode() => base.GetHashCode();

    public override string ToString() =>
        $"{PropertyType.SignatureName} {Name}" + (GetIndexParameters() is [_, ..] index ? $" [{ParameterInfo.Describe(index)}]" : "");

    internal override bool Hides(MemberInfo inherited) => inherited is PropertyInfo other
        && ((Accessor.IsVirtual && (Accessor.Hides(other.GetMethod) || Accessor.Hides(other.SetMethod)))
            || (PropertyType == other.PropertyType
                && Overloads.SameTypes(Overloads.ParameterTypes(this), Overloads.ParameterTypes(other))));
}
