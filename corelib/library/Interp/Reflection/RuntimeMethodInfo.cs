using System.Globalization;
using System.Reflection;

namespace Interp.Reflection;

internal sealed class RuntimeMethodInfo(Callable code, RuntimeType reflected) : MethodInfo, IRuntimeMember
{
    internal readonly Callable code = code;
    private RuntimeParameterInfo[] parameters;

    public override string Name => code.record.name;
    public override Type DeclaringType => code.Owner.UnlessGlobal;
    public override Type ReflectedType => reflected.UnlessGlobal;
    public override Module Module => code.Owner.Module;
    public override int MetadataToken => code.Token;
    public override RuntimeMethodHandle MethodHandle => new(code);
    public override MethodAttributes Attributes => code.record.flags;
    public override CallingConventions CallingConvention => code.Convention;
    public override Type ReturnType => code.Details.result.type;
    public override ParameterInfo ReturnParameter => field ??= new RuntimeParameterInfo(this, code, -1);
    public override ICustomAttributeProvider ReturnTypeCustomAttributes => ReturnParameter;
    public override bool IsGenericMethod => code.record.genericCount > 0;
    public override bool IsGenericMethodDefinition => IsGenericMethod && code.Handle == code.record.definition;
    public override bool ContainsGenericParameters => code.record.isOpen;
    public override bool IsCollectible => false;
    public override bool IsSecurityCritical => true;
    public override bool IsSecuritySafeCritical => false;
    public override bool IsSecurityTransparent => false;

    AttributeRecord[] IAttributed.Records => PseudoAttributes.Of(code);
    IAttributed IAttributed.Parent => (IAttributed)code.Overridden?.Member;
    RuntimeAssembly IAttributed.Home => code.Owner.Home;
    BindingFlags IRuntimeMember.Binding => code.Binding;
    bool IRuntimeMember.IsInherited => !IsPrivate || IsVirtual;
    bool IRuntimeMember.CanHide => (Attributes & (MethodAttributes.Virtual | MethodAttributes.NewSlot)) == MethodAttributes.Virtual;

    public override MethodImplAttributes GetMethodImplementationFlags() => code.record.implementationFlags;
    public override MethodBody GetMethodBody() => code.Body();
    public override Type[] GetGenericArguments() => [.. code.Details.typeArguments];
    public override ParameterInfo[] GetParameters() =>
        [.. parameters ??= (object)code.Member == this ? code.Parameters : RuntimeParameterInfo.ListFor(this, code, code.Parameters.Length)];

    public override MethodInfo GetBaseDefinition() =>
        !IsVirtual || IsStatic || code.Owner.IsInterface ? this : (MethodInfo)Callable.Of(code.Slot).Member;
    public override MethodInfo GetGenericMethodDefinition() =>
        IsGenericMethod ? (MethodInfo)Of(code.record.definition) : throw new InvalidOperationException();

    public override MethodInfo MakeGenericMethod(params Type[] typeArguments)
    {
        ArgumentNullException.ThrowIfNull(typeArguments);
        if (!IsGenericMethodDefinition)
        {
            Fail.InvalidOperation($"{this} is not a GenericMethodDefinition. "
                + "MakeGenericMethod may only be called on a method for which MethodBase.IsGenericMethodDefinition is true.");
        }
        RuntimeType[] arguments = Instantiation.Loaded(typeArguments)
            ?? throw new NotSupportedException("A method's type arguments must be types that the runtime provides.");
        if (arguments.Length != code.record.genericCount)
        {
            Fail.Argument($"The type or method has {code.record.genericCount} generic parameter(s), but {arguments.Length} generic "
                + "argument(s) were provided. A generic argument must be provided for each generic parameter.");
        }
        nint[] handles = new Instantiation(code.Owner.Record.arguments, arguments).Check(this, code.Details.typeArguments, arguments);
        return (MethodInfo)reflected.Visible.Method(Callable.Of(Natives.InstantiateMethod(code.Handle, handles)));
    }

    public override object Invoke(object obj, BindingFlags invokeAttr, Binder binder, object[] parameters, CultureInfo culture) =>
        code.Invoke(obj, parameters, new CallOptions(invokeAttr, binder, culture));
    public override Delegate CreateDelegate(Type delegateType) => Delegate.CreateDelegate(Required(delegateType), this);
    public override Delegate CreateDelegate(Type delegateType, object target) => Delegate.CreateDelegate(Required(delegateType), target, this);

    public override object[] GetCustomAttributes(bool inherit) => AttributeSearch.Create(this, typeof(object), inherit);
    public override object[] GetCustomAttributes(Type attributeType, bool inherit) => AttributeSearch.Create(this, attributeType, inherit);
    public override bool IsDefined(Type attributeType, bool inherit) => AttributeSearch.Any(this, attributeType, inherit);
    public override IList<CustomAttributeData> GetCustomAttributesData() => AttributeSearch.Describe(this);
    public override bool HasSameMetadataDefinitionAs(MemberInfo other) => Tokens.AreSame(this, other);
    public override string ToString() => code.Describe();

    bool IRuntimeMember.Hides(MemberInfo inherited) => inherited is RuntimeMethodInfo { IsVirtual: true } other && code.Slot == other.code.Slot;
    MemberInfo IRuntimeMember.Through(RuntimeType subclass) => subclass.Visible.Method(code);

    private static Type Required(Type delegateType) => delegateType ?? throw new ArgumentNullException(nameof(delegateType));
}
