using System.Globalization;
using System.Reflection;

namespace Interp.Reflection;

internal sealed class RuntimeConstructorInfo(Callable code) : ConstructorInfo, IRuntimeMember
{
    internal readonly Callable code = code;

    public override string Name => code.record.name;
    public override Type DeclaringType => code.Owner.UnlessGlobal;
    public override Type ReflectedType => DeclaringType;
    public override Module Module => code.Owner.Module;
    public override int MetadataToken => code.Token;
    public override RuntimeMethodHandle MethodHandle => new(code);
    public override MethodAttributes Attributes => code.record.flags;
    public override CallingConventions CallingConvention => code.Convention;
    public override bool ContainsGenericParameters => code.record.isOpen;
    public override bool IsCollectible => false;
    public override bool IsSecurityCritical => true;
    public override bool IsSecuritySafeCritical => false;
    public override bool IsSecurityTransparent => false;

    AttributeRecord[] IAttributed.Records => code.Details.attributes;
    IAttributed IAttributed.Parent => null;
    RuntimeAssembly IAttributed.Home => code.Owner.Home;
    BindingFlags IRuntimeMember.Binding => code.Binding;
    bool IRuntimeMember.IsInherited => false;
    bool IRuntimeMember.CanHide => false;

    public override MethodImplAttributes GetMethodImplementationFlags() => code.record.implementationFlags;
    public override MethodBody GetMethodBody() => code.Body();
    public override ParameterInfo[] GetParameters() => [.. code.Parameters];

    public override object Invoke(BindingFlags invokeAttr, Binder binder, object[] parameters, CultureInfo culture) =>
        code.Construct(parameters, new CallOptions(invokeAttr, binder, culture));

    public override object Invoke(object obj, BindingFlags invokeAttr, Binder binder, object[] parameters, CultureInfo culture)
    {
        if (!IsStatic || ContainsGenericParameters) return code.Invoke(obj, parameters, new CallOptions(invokeAttr, binder, culture));
        // A static constructor runs once, however often it is invoked.
        Natives.RunClassConstructor(code.Owner.handle);
        return null;
    }

    public override object[] GetCustomAttributes(bool inherit) => AttributeSearch.Create(this, typeof(object), false);
    public override object[] GetCustomAttributes(Type attributeType, bool inherit) => AttributeSearch.Create(this, attributeType, false);
    public override bool IsDefined(Type attributeType, bool inherit) => AttributeSearch.Any(this, attributeType, false);
    public override IList<CustomAttributeData> GetCustomAttributesData() => AttributeSearch.Describe(this);
    public override bool HasSameMetadataDefinitionAs(MemberInfo other) => Tokens.AreSame(this, other);
    public override string ToString() => code.Describe();

    bool IRuntimeMember.Hides(MemberInfo inherited) => false;
    MemberInfo IRuntimeMember.Through(RuntimeType subclass) => this;
}
