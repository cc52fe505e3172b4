using System.Globalization;
using System.Reflection;
using Interp.Reflection;

namespace Interp;

internal sealed partial class RuntimeType : IRuntimeMember
{
    private DeclaredMembers declared;
    private VisibleMembers visible;

    internal DeclaredMembers Declared => declared ??= new DeclaredMembers(this);
    internal VisibleMembers Visible => visible ??= new VisibleMembers(this);

    AttributeRecord[] IAttributed.Records => PseudoAttributes.Of(this);
    IAttributed IAttributed.Parent => Base;
    RuntimeAssembly IAttributed.Home => Home;
    BindingFlags IRuntimeMember.Binding => IsNestedPublic ? BindingFlags.Public : BindingFlags.NonPublic;
    bool IRuntimeMember.IsInherited => false;
    bool IRuntimeMember.CanHide => false;

    public override FieldInfo[] GetFields(BindingFlags bindingAttr) => Visible.Find<FieldInfo>(MemberTypes.Field, new(bindingAttr));
    public override EventInfo[] GetEvents(BindingFlags bindingAttr) => Visible.Find<EventInfo>(MemberTypes.Event, new(bindingAttr));
    public override MethodInfo[] GetMethods(BindingFlags bindingAttr) => Visible.Find<MethodInfo>(MemberTypes.Method, new(bindingAttr));
    public override Type[] GetNestedTypes(BindingFlags bindingAttr) => Visible.Find<Type>(MemberTypes.NestedType, new(bindingAttr));
    public override PropertyInfo[] GetProperties(BindingFlags bindingAttr) => Visible.Find<PropertyInfo>(MemberTypes.Property, new(bindingAttr));
    public override MemberInfo[] GetMembers(BindingFlags bindingAttr) => Visible.FindAll(MemberTypes.All, new(bindingAttr));
    public override ConstructorInfo[] GetConstructors(BindingFlags bindingAttr) =>
        Visible.Find<ConstructorInfo>(MemberTypes.Constructor, new(bindingAttr));

    public override FieldInfo GetField(string name, BindingFlags bindingAttr) =>
        Overloads.MostDerived(Visible.Find<FieldInfo>(MemberTypes.Field, new(bindingAttr, Required(name))));
    public override EventInfo GetEvent(string name, BindingFlags bindingAttr) =>
        Overloads.Only(Visible.Find<EventInfo>(MemberTypes.Event, new(bindingAttr, Required(name))));
    public override MemberInfo[] GetMember(string name, MemberTypes type, BindingFlags bindingAttr) =>
        Visible.FindAll(type, MemberSearch.ForPattern(bindingAttr, Required(name)));

    public override Type GetNestedType(string fullname, BindingFlags bindingAttr)
    {
        ArgumentNullException.ThrowIfNull(fullname);
        int dot = fullname.LastIndexOf('.');
        if (dot >= 0 && fullname[..dot] != Namespace) return null;
        return Overloads.Only(Visible.Find<Type>(MemberTypes.NestedType, new(bindingAttr, fullname[(dot + 1)..])));
    }

    public override MemberInfo[] GetDefaultMembers() =>
        this.GetCustomAttribute<DefaultMemberAttribute>() is { MemberName: { } member } ? GetMember(member) : [];

    public override InterfaceMapping GetInterfaceMap(Type interfaceType)
    {
        if (IsGenericParameter) Fail.InvalidOperation("Method must be called on a Type for which Type.IsGenericParameter is false.");
        ArgumentNullException.ThrowIfNull(interfaceType);
        if (interfaceType is not RuntimeType contract) throw Unanswered.NotOfTheRuntime("Type", nameof(interfaceType));
        if (!contract.IsInterface) Fail.Argument("Type passed must be an interface.", nameof(interfaceType));
        if (IsInterface) Fail.Argument("'this' type cannot be an interface itself.");
        if (!contract.Accepts(this)) Fail.Argument("Interface not found.");
        if (IsSZArray && contract.IsGenericType) Fail.Argument("Interface maps for generic interfaces on arrays cannot be retrieved.");
        MethodInfo[] methods = Array.FindAll(
            [.. contract.GetMethods(AnyDeclared & ~BindingFlags.Static), .. contract.GetMethods(AnyDeclared & ~BindingFlags.Instance)],
            method => method.IsVirtual);
        MethodInfo[] targets = Array.ConvertAll(methods, method =>
            Callable.Of(Natives.MethodImplementation(handle, ((RuntimeMethodInfo)method).code.Handle)) is not { } target ? null
            : (MethodInfo)(target.Owner.IsInterface ? target.Member : Visible.Method(target)));
        return new InterfaceMapping { InterfaceType = contract, TargetType = this, InterfaceMethods = methods, TargetMethods = targets };
    }

    public override object InvokeMember(string name, BindingFlags invokeAttr, Binder binder, object target, object[] args,
        ParameterModifier[] modifiers, CultureInfo culture, string[] namedParameters) =>
        new LateCall(this, invokeAttr, binder ?? DefaultBinder, culture, modifiers, namedParameters).Invoke(name, target, args);

    public override object[] GetCustomAttributes(bool inherit) => AttributeSearch.Create(this, typeof(object), inherit);
    public override object[] GetCustomAttributes(Type attributeType, bool inherit) => AttributeSearch.Create(this, attributeType, inherit);
    public override bool IsDefined(Type attributeType, bool inherit) => AttributeSearch.Any(this, attributeType, inherit);
    public override IList<CustomAttributeData> GetCustomAttributesData() => AttributeSearch.Describe(this);
    public override bool HasSameMetadataDefinitionAs(MemberInfo other) => Tokens.AreSame(this, other);

    bool IRuntimeMember.Hides(MemberInfo inherited) => false;
    MemberInfo IRuntimeMember.Through(RuntimeType reflected) => this;

    /// <summary>What a handle means with this type: the member as this instantiation of its class has it.</summary>
    internal MemberInfo OwnCopyOf(MemberInfo member)
    {
        RuntimeType owner = this, definition = ((RuntimeType)member.DeclaringType).Record.inner;
        while (owner is not null && owner.Record.inner != definition) owner = owner.Base;
        if (owner is null) Fail.Argument($"Type handle '{this}' and the handle of '{member}' are incompatible.");
        if (owner == member.DeclaringType) return ((IRuntimeMember)member).Through(this);
        MemberInfo copy = ((IRuntimeMember)owner.GetMemberWithSameMetadataDefinitionAs(member)).Through(this);
        return member is MethodInfo { IsConstructedGenericMethod: true } generic
            ? ((MethodInfo)copy).MakeGenericMethod(generic.GetGenericArguments()) : copy;
    }

    protected override ConstructorInfo GetConstructorImpl(BindingFlags bindingAttr, Binder binder, CallingConventions callConvention,
        Type[] types, ParameterModifier[] modifiers) =>
        Overloads.ForTypes(GetConstructors(bindingAttr), bindingAttr, binder, callConvention, types, modifiers);

    protected override MethodInfo GetMethodImpl(string name, BindingFlags bindingAttr, Binder binder, CallingConventions callConvention,
        Type[] types, ParameterModifier[] modifiers) =>
        Overloads.ForTypes(Methods(name, bindingAttr), bindingAttr, binder, callConvention, types, modifiers);

    protected override MethodInfo GetMethodImpl(string name, int genericParameterCount, BindingFlags bindingAttr, Binder binder,
        CallingConventions callConvention, Type[] types, ParameterModifier[] modifiers)
    {
        MethodInfo[] named = Array.FindAll(Methods(name, bindingAttr),
            method => ((RuntimeMethodInfo)method).code.record.genericCount == genericParameterCount);
        return Overloads.ForTypes(named, bindingAttr, binder, callConvention, types, modifiers);
    }

    protected override PropertyInfo GetPropertyImpl(string name, BindingFlags bindingAttr, Binder binder, Type returnType, Type[] types,
        ParameterModifier[] modifiers) =>
        Overloads.ForTypes(Visible.Find<PropertyInfo>(MemberTypes.Property, new(bindingAttr, name)), bindingAttr, binder, returnType, types, modifiers);

    internal MethodInfo[] Methods(string name, BindingFlags flags) => Visible.Find<MethodInfo>(MemberTypes.Method, new(flags, name));
}
