using System.Globalization;
using System.Reflection;

namespace Interp.Reflection;

internal sealed class RuntimePropertyInfo(RuntimeType owner, AccessorsRecord record, RuntimeType reflected) : PropertyInfo, IRuntimeMember
{
    private readonly RuntimeMethodInfo getter = record.Accessor(record.first, reflected), setter = record.Accessor(record.second, reflected);
    private RuntimeParameterInfo[] index;

    public override string Name => record.name;
    public override Type DeclaringType => owner;
    public override Type ReflectedType => reflected;
    public override Module Module => owner.Module;
    public override int MetadataToken => owner.Home.Tokens.OfProperty(owner, Array.IndexOf(owner.Declared.Details.properties, record));
    public override PropertyAttributes Attributes => PropertyAttributes.None;
    public override Type PropertyType => Value.type;
    public override bool CanRead => getter is not null;
    public override bool CanWrite => setter is not null;
    public override bool IsCollectible => false;

    AttributeRecord[] IAttributed.Records => record.attributes;
    RuntimeAssembly IAttributed.Home => owner.Home;
    IAttributed IAttributed.Parent => Code.Overridden is { } overridden
        ? Array.Find(overridden.Owner.Declared.Properties, other => other.getter?.code == overridden || other.setter?.code == overridden) : null;
    BindingFlags IRuntimeMember.Binding => VisibleMembers.BindingOf(getter is { IsPublic: true } || setter is { IsPublic: true }, Code.IsStatic);
    bool IRuntimeMember.IsInherited => getter is { IsPrivate: false } || setter is { IsPrivate: false };
    bool IRuntimeMember.CanHide => true;

    private Callable Code => (getter ?? setter).code;
    /// <summary>Its type and its indices', with no type arguments filled in.</summary>
    private Type[] AsWritten => [Definition.PropertyType, .. Overloads.ParameterTypes(Definition)];
    private PropertyInfo Definition => Array.Find(owner.Record.inner.Declared.Properties, own => own.Code.Token == Code.Token);
    private ParameterRecord Value => CanRead ? Code.Details.result : Code.Details.parameters[^1];

    public override MethodInfo GetGetMethod(bool nonPublic) => nonPublic || getter is { IsPublic: true } ? getter : null;
    public override MethodInfo GetSetMethod(bool nonPublic) => nonPublic || setter is { IsPublic: true } ? setter : null;
    public override MethodInfo[] GetAccessors(bool nonPublic) =>
        Array.FindAll([GetGetMethod(nonPublic), GetSetMethod(nonPublic)], method => method is not null);
    public override ParameterInfo[] GetIndexParameters() =>
        [.. index ??= RuntimeParameterInfo.ListFor(this, Code, Code.Parameters.Length - (CanRead ? 0 : 1))];

    public override object GetValue(object obj, BindingFlags invokeAttr, Binder binder, object[] index, CultureInfo culture)
    {
        if (getter is null) Fail.Argument("Property Get method was not found.");
        return getter.code.Invoke(obj, index, new CallOptions(invokeAttr, binder, culture));
    }

    public override void SetValue(object obj, object value, BindingFlags invokeAttr, Binder binder, object[] index, CultureInfo culture)
    {
        if (setter is null) Fail.Argument("Property set method not found.");
        setter.code.Invoke(obj, index is null ? [value] : [.. index, value], new CallOptions(invokeAttr, binder, culture));
    }

    public override object GetRawConstantValue() => throw new InvalidOperationException("Literal value was not found.");
    public override object GetConstantValue() => GetRawConstantValue();
    public override Type GetModifiedPropertyType() => new ModifiedType(Value.type, Value.modifiers);
    public override Type[] GetOptionalCustomModifiers() => ModifierRecord.Select(Value.modifiers, isRequired: false);
    public override Type[] GetRequiredCustomModifiers() => ModifierRecord.Select(Value.modifiers, isRequired: true);

    // Only the methods of Attribute look for a property's inherited attributes.
    public override object[] GetCustomAttributes(bool inherit) => AttributeSearch.Create(this, typeof(object), false);
    public override object[] GetCustomAttributes(Type attributeType, bool inherit) => AttributeSearch.Create(this, attributeType, false);
    public override bool IsDefined(Type attributeType, bool inherit) => AttributeSearch.Any(this, attributeType, false);
    public override IList<CustomAttributeData> GetCustomAttributesData() => AttributeSearch.Describe(this);
    public override bool HasSameMetadataDefinitionAs(MemberInfo other) => Tokens.AreSame(this, other);

    public override string ToString() => $"{PropertyType.SignatureName} {Name}"
        + (GetIndexParameters() is [_, ..] parameters ? $" [{RuntimeParameterInfo.Describe(parameters)}]" : "");

    bool IRuntimeMember.Hides(MemberInfo inherited) => inherited is RuntimePropertyInfo other
        && (Overrides(getter, other.getter) || Overrides(setter, other.setter)
            || (Code.IsStatic == other.Code.IsStatic && AreWrittenAlike(AsWritten, other.AsWritten)));
    MemberInfo IRuntimeMember.Through(RuntimeType subclass) => subclass == reflected ? this : new RuntimePropertyInfo(owner, record, subclass);

    private static bool AreWrittenAlike(Type[] a, Type[] b)
    {
        for (int i = 0; i < a.Length && a.Length == b.Length; i++)
        {
            if (!SignatureType.Matches(a[i], b[i], byPosition: true)) return false;
        }
        return a.Length == b.Length;
    }

    private static bool Overrides(RuntimeMethodInfo method, RuntimeMethodInfo inherited) =>
        method is { IsVirtual: true } && inherited is { IsVirtual: true } && method.code.Slot == inherited.code.Slot;
}
