using System.Runtime.Serialization;
using Interp.Reflection;

namespace System.Reflection;

public abstract class Module : ICustomAttributeProvider, ISerializable
{
    private const BindingFlags AnyPublic = BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static;

    public static readonly TypeFilter FilterTypeName = MemberFilters.HasName;
    public static readonly TypeFilter FilterTypeNameIgnoreCase = MemberFilters.HasNameInAnyCase;

    protected Module() { }

    public virtual Assembly Assembly => throw Unanswered.NotImplemented();
    public virtual string Name => throw Unanswered.NotImplemented();
    public virtual string ScopeName => throw Unanswered.NotImplemented();
    public virtual string FullyQualifiedName => throw Unanswered.NotImplemented();
    public virtual Guid ModuleVersionId => throw Unanswered.NotImplemented();
    public virtual int MDStreamVersion => throw Unanswered.NotImplemented();
    public virtual int MetadataToken => throw Unanswered.NotImplemented();
    public ModuleHandle ModuleHandle => new(this as RuntimeModule);
    public virtual IEnumerable<CustomAttributeData> CustomAttributes => GetCustomAttributesData();

    public static bool operator ==(Module left, Module right) => (object)left == right || (right is not null && left?.Equals(right) == true);
    public static bool operator !=(Module left, Module right) => !(left == right);

    public virtual bool IsResource() => throw Unanswered.NotImplemented();
    public virtual void GetPEKind(out PortableExecutableKinds peKind, out ImageFileMachine machine) => throw Unanswered.NotImplemented();

    public virtual Type[] GetTypes() => throw Unanswered.NotImplemented();
    public virtual Type GetType(string className) => GetType(className, false, false);
    public virtual Type GetType(string className, bool ignoreCase) => GetType(className, false, ignoreCase);
    public virtual Type GetType(string className, bool throwOnError, bool ignoreCase) => throw Unanswered.NotImplemented();
    public virtual Type[] FindTypes(TypeFilter filter, object filterCriteria) =>
        Array.FindAll(GetTypes(), type => filter is null || filter(type, filterCriteria));

    public FieldInfo GetField(string name) => GetField(name, AnyPublic);
    public virtual FieldInfo GetField(string name, BindingFlags bindingAttr) => throw Unanswered.NotImplemented();
    public FieldInfo[] GetFields() => GetFields(AnyPublic);
    public virtual FieldInfo[] GetFields(BindingFlags bindingFlags) => throw Unanswered.NotImplemented();
    public MethodInfo[] GetMethods() => GetMethods(AnyPublic);
    public virtual MethodInfo[] GetMethods(BindingFlags bindingFlags) => throw Unanswered.NotImplemented();
    public MethodInfo GetMethod(string name) =>
        GetMethodImpl(name ?? throw new ArgumentNullException(nameof(name)), AnyPublic, null, CallingConventions.Any, null, null);
    public MethodInfo GetMethod(string name, Type[] types) => GetMethod(name, AnyPublic, null, CallingConventions.Any, types, null);

    public MethodInfo GetMethod(string name, BindingFlags bindingAttr, Binder binder, CallingConventions callConvention, Type[] types,
        ParameterModifier[] modifiers)
    {
        ArgumentNullException.ThrowIfNull(name);
        if (types is null || Array.Exists(types, type => type is null)) Fail.Null(nameof(types));
        return GetMethodImpl(name, bindingAttr, binder, callConvention, types, modifiers);
    }

    public Type ResolveType(int metadataToken) => ResolveType(metadataToken, null, null);
    public FieldInfo ResolveField(int metadataToken) => ResolveField(metadataToken, null, null);
    public MethodBase ResolveMethod(int metadataToken) => ResolveMethod(metadataToken, null, null);
    public MemberInfo ResolveMember(int metadataToken) => ResolveMember(metadataToken, null, null);
    public virtual byte[] ResolveSignature(int metadataToken) => throw Unanswered.NotImplemented();
    public virtual string ResolveString(int metadataToken) => throw Unanswered.NotImplemented();
    public virtual Type ResolveType(int metadataToken, Type[] genericTypeArguments, Type[] genericMethodArguments) =>
        throw Unanswered.NotImplemented();
    public virtual FieldInfo ResolveField(int metadataToken, Type[] genericTypeArguments, Type[] genericMethodArguments) =>
        throw Unanswered.NotImplemented();
    public virtual MethodBase ResolveMethod(int metadataToken, Type[] genericTypeArguments, Type[] genericMethodArguments) =>
        throw Unanswered.NotImplemented();
    public virtual MemberInfo ResolveMember(int metadataToken, Type[] genericTypeArguments, Type[] genericMethodArguments) =>
        throw Unanswered.NotImplemented();

    public virtual object[] GetCustomAttributes(bool inherit) => throw Unanswered.NotImplemented();
    public virtual object[] GetCustomAttributes(Type attributeType, bool inherit) => throw Unanswered.NotImplemented();
    public virtual bool IsDefined(Type attributeType, bool inherit) => throw Unanswered.NotImplemented();
    public virtual IList<CustomAttributeData> GetCustomAttributesData() => throw Unanswered.NotImplemented();
    public virtual void GetObjectData(SerializationInfo info, StreamingContext context) => throw Unanswered.NotImplemented();
    public override bool Equals(object o) => (object)this == o;
    public override int GetHashCode() => Natives.IdentityHash(this);
    public override string ToString() => ScopeName;

    protected virtual MethodInfo GetMethodImpl(string name, BindingFlags bindingAttr, Binder binder, CallingConventions callConvention,
        Type[] types, ParameterModifier[] modifiers) => throw Unanswered.NotImplemented();
}
