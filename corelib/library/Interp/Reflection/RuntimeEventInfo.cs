using System.Reflection;

namespace Interp.Reflection;

internal sealed class RuntimeEventInfo(RuntimeType owner, AccessorsRecord record, RuntimeType reflected) : EventInfo, IRuntimeMember
{
    private readonly RuntimeMethodInfo adder = record.Accessor(record.first, reflected), remover = record.Accessor(record.second, reflected);

    public override string Name => record.name;
    public override Type DeclaringType => owner;
    public override Type ReflectedType => reflected;
    public override Module Module => owner.Module;
    public override int MetadataToken => owner.Home.Tokens.OfEvent(owner, Array.IndexOf(owner.Declared.Details.events, record));
    public override EventAttributes Attributes => EventAttributes.None;
    public override Type EventHandlerType => record.type;
    public override bool IsCollectible => false;

    AttributeRecord[] IAttributed.Records => record.attributes;
    RuntimeAssembly IAttributed.Home => owner.Home;
    IAttributed IAttributed.Parent =>
        adder?.code.Overridden is { } overridden ? Array.Find(overridden.Owner.Declared.Events, other => other.adder?.code == overridden) : null;
    BindingFlags IRuntimeMember.Binding => (adder ?? remover).code.Binding;
    bool IRuntimeMember.IsInherited => !(adder ?? remover).IsPrivate;
    bool IRuntimeMember.CanHide => true;

    public override MethodInfo GetAddMethod(bool nonPublic) => Offered(adder, nonPublic);
    public override MethodInfo GetRemoveMethod(bool nonPublic) => Offered(remover, nonPublic);
    // The bytecode keeps only the two accessors that C# has.
    public override MethodInfo GetRaiseMethod(bool nonPublic) => null;
    public override MethodInfo[] GetOtherMethods(bool nonPublic) => [];

    // Only the methods of Attribute look for an event's inherited attributes.
    public override object[] GetCustomAttributes(bool inherit) => AttributeSearch.Create(this, typeof(object), false);
    public override object[] GetCustomAttributes(Type attributeType, bool inherit) => AttributeSearch.Create(this, attributeType, false);
    public override bool IsDefined(Type attributeType, bool inherit) => AttributeSearch.Any(this, attributeType, false);
    public override IList<CustomAttributeData> GetCustomAttributesData() => AttributeSearch.Describe(this);
    public override bool HasSameMetadataDefinitionAs(MemberInfo other) => Tokens.AreSame(this, other);
    public override string ToString() => $"{EventHandlerType.SignatureName} {Name}";

    bool IRuntimeMember.Hides(MemberInfo inherited) => true;
    MemberInfo IRuntimeMember.Through(RuntimeType subclass) => subclass == reflected ? this : new RuntimeEventInfo(owner, record, subclass);

    private static MethodInfo Offered(MethodInfo accessor, bool nonPublic) => nonPublic || accessor is { IsPublic: true } ? accessor : null;
}
