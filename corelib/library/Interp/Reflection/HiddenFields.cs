using System.Globalization;
using System.Reflection;

namespace Interp.Reflection;

/// <summary>Stands for all of a class's hidden fields in a data contract, which then fails where it would have lost them.</summary>
internal sealed class HiddenFields(Type owner) : FieldInfo
{
    public override string Name => "hiddenFields";
    public override Type DeclaringType => owner;
    public override Type ReflectedType => owner;
    public override Type FieldType => typeof(object);
    public override FieldAttributes Attributes => FieldAttributes.Private;
    public override RuntimeFieldHandle FieldHandle => throw Refusal();

    public override object GetValue(object obj) => throw Refusal();
    public override void SetValue(object obj, object value, BindingFlags invokeAttr, Binder binder, CultureInfo culture) => throw Refusal();
    public override object[] GetCustomAttributes(bool inherit) => [];
    public override object[] GetCustomAttributes(Type attributeType, bool inherit) => (object[])Array.CreateInstance(attributeType, 0);
    public override bool IsDefined(Type attributeType, bool inherit) => false;

    private NotSupportedException Refusal() => Fail.Lacking($"A data contract cannot hold '{owner}', whose private fields are not .NET's.");
}
