using Interp.Reflection;

namespace System.Reflection;

public interface ICustomAttributeProvider
{
    object[] GetCustomAttributes(bool inherit);
    object[] GetCustomAttributes(Type attributeType, bool inherit);
    bool IsDefined(Type attributeType, bool inherit);
}

public abstract class MemberInfo : ICustomAttributeProvider
{
    protected MemberInfo() { }

    public abstract string Name { get; }
    public abstract MemberTypes MemberType { get; }
    public abstract Type DeclaringType { get; }
    public abstract Type ReflectedType { get; }
    public virtual Module Module => this is Type type ? type.Module : throw Unanswered.NotImplemented();
    public virtual int MetadataToken => throw new InvalidOperationException();
    public virtual bool IsCollectible => true;
    public virtual IEnumerable<CustomAttributeData> CustomAttributes => GetCustomAttributesData();

    public static bool operator ==(MemberInfo left, MemberInfo right) => (object)left == right || (right is not null && left?.Equals(right) == true);
    public static bool operator !=(MemberInfo left, MemberInfo right) => !(left == right);

    public abstract object[] GetCustomAttributes(bool inherit);
    public abstract object[] GetCustomAttributes(Type attributeType, bool inherit);
    public abstract bool IsDefined(Type attributeType, bool inherit);
    public virtual IList<CustomAttributeData> GetCustomAttributesData() => throw Unanswered.NotImplemented();
    public virtual bool HasSameMetadataDefinitionAs(MemberInfo other) => throw Unanswered.NotImplemented();
    public override bool Equals(object obj) => (object)this == obj;
    public override int GetHashCode() => Natives.IdentityHash(this);
}
