using System.Globalization;
using System.Reflection;

namespace Interp.Reflection;

/// <summary>A type that only describes a place in a signature. It has no members and no relatives.</summary>
internal abstract class ShapeOnlyType : Type
{
    public override Type BaseType => throw NoAnswer();
    public override Type DeclaringType => throw NoAnswer();
    public override Type ReflectedType => throw NoAnswer();
    public override MethodBase DeclaringMethod => throw NoAnswer();
    public override int MetadataToken => throw NoAnswer();

    public override ConstructorInfo[] GetConstructors(BindingFlags bindingAttr) => throw NoAnswer();
    public override EventInfo GetEvent(string name, BindingFlags bindingAttr) => throw NoAnswer();
    public override EventInfo[] GetEvents(BindingFlags bindingAttr) => throw NoAnswer();
    public override FieldInfo GetField(string name, BindingFlags bindingAttr) => throw NoAnswer();
    public override FieldInfo[] GetFields(BindingFlags bindingAttr) => throw NoAnswer();
    public override Type GetInterface(string name, bool ignoreCase) => throw NoAnswer();
    public override Type[] GetInterfaces() => throw NoAnswer();
    public override MemberInfo[] GetMembers(BindingFlags bindingAttr) => throw NoAnswer();
    public override MemberInfo[] GetDefaultMembers() => throw NoAnswer();
    public override MethodInfo[] GetMethods(BindingFlags bindingAttr) => throw NoAnswer();
    public override Type GetNestedType(string name, BindingFlags bindingAttr) => throw NoAnswer();
    public override Type[] GetNestedTypes(BindingFlags bindingAttr) => throw NoAnswer();
    public override PropertyInfo[] GetProperties(BindingFlags bindingAttr) => throw NoAnswer();
    public override object[] GetCustomAttributes(bool inherit) => throw NoAnswer();
    public override object[] GetCustomAttributes(Type attributeType, bool inherit) => throw NoAnswer();
    public override IList<CustomAttributeData> GetCustomAttributesData() => throw NoAnswer();
    public override bool IsDefined(Type attributeType, bool inherit) => throw NoAnswer();
    public override bool IsAssignableFrom(Type c) => throw NoAnswer();
    public override bool IsSubclassOf(Type c) => throw NoAnswer();
    public override object InvokeMember(string name, BindingFlags invokeAttr, Binder binder, object target, object[] args,
        ParameterModifier[] modifiers, CultureInfo culture, string[] namedParameters) => throw NoAnswer();

    protected override ConstructorInfo GetConstructorImpl(BindingFlags bindingAttr, Binder binder, CallingConventions callConvention,
        Type[] types, ParameterModifier[] modifiers) => throw NoAnswer();
    protected override MethodInfo GetMethodImpl(string name, BindingFlags bindingAttr, Binder binder, CallingConventions callConvention,
        Type[] types, ParameterModifier[] modifiers) => throw NoAnswer();
    protected override PropertyInfo GetPropertyImpl(string name, BindingFlags bindingAttr, Binder binder, Type returnType, Type[] types,
        ParameterModifier[] modifiers) => throw NoAnswer();

    private protected static NotSupportedException NoAnswer() => new("This is not supported on a signature type or a modified type.");
}
