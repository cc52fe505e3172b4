using Interp.Reflection;

namespace System.Reflection;

public interface ICustomAttributeProvider
{
    object[] GetCustomAttributes(bool inherit);
    object[] GetCustomAttributes(Type attributeType, bool inherit);
    bool IsDefined(Type attributeType, bool inherit);
}

/// <summary>Each member has one object, whichever type it was found through, so members compare by reference.</summary>
public abstract class MemberInfo : ICustomAttributeProvider, IAttributed
{
    private protected MemberInfo() { }

    public abstract string Name { get; }
    public abstract MemberTypes MemberType { get; }
    public abstract Type DeclaringType { get; }
    public Type ReflectedType => DeclaringType;
    public virtual Module Module => DeclaringType.Module;
    public virtual int MetadataToken => throw new NotSupportedException($"A {MemberType} has no metadata token.");
    public IEnumerable<CustomAttributeData> CustomAttributes => GetCustomAttributesData();

    /// <summary>One of <c>Public</c> and <c>NonPublic</c>, with one of <c>Static</c> and <c>Instance</c>.</summary>
    internal abstract BindingFlags Binding { get; }
    /// <summary>Whether subclasses show the member, as they do unless it is private.</summary>
    internal virtual bool IsInherited => false;
    private protected abstract AttributeRecord[] AttributeRecords { get; }
    /// <summary>The base class, or the member that this one overrides.</summary>
    private protected virtual MemberInfo Parent => null;

    AttributeRecord[] IAttributed.Records => AttributeRecords;
    IAttributed IAttributed.Parent => Parent;
    Assembly IAttributed.Home => Module.Assembly;

    /// <summary>Only the methods of <see cref="Attribute"/> look for a property's or event's inherited attributes.</summary>
    private bool InheritsAttributes => this is not (PropertyInfo or EventInfo);

    public static bool operator ==(MemberInfo left, MemberInfo right) => (object)left == right;
    public static bool operator !=(MemberInfo left, MemberInfo right) => (object)left != right;

    public object[] GetCustomAttributes(bool inherit) => GetCustomAttributes(typeof(object), inherit);
    public object[] GetCustomAttributes(Type attributeType, bool inherit) =>
        AttributeSearch.Create(this, attributeType, inherit && InheritsAttributes);
    public bool IsDefined(Type attributeType, bool inherit) => AttributeSearch.Any(this, attributeType, inherit && InheritsAttributes);
    public IList<CustomAttributeData> GetCustomAttributesData() => AttributeSearch.Describe(this);
    public override bool Equals(object obj) => (object)this == obj;
    public override int GetHashCode() => Natives.IdentityHash(this);

    /// <summary>Whether this member keeps one of a base class, with the same name, out of lists of members.</summary>
    internal virtual bool Hides(MemberInfo inherited) => false;

    private protected static BindingFlags BindingOf(bool isPublic, bool isStatic) =>
        (isPublic ? BindingFlags.Public : BindingFlags.NonPublic) | (isStatic ? BindingFlags.Static : BindingFlags.Instance);
}
