using System.Runtime.Serialization;
using Interp.Reflection;

namespace System.Reflection;

public class ParameterInfo : ICustomAttributeProvider, IObjectReference
{
    protected ParameterAttributes AttrsImpl;
    protected Type ClassImpl;
    protected object DefaultValueImpl;
    protected MemberInfo MemberImpl;
    protected string NameImpl;
    protected int PositionImpl;

    protected ParameterInfo() { }

    public virtual MemberInfo Member => MemberImpl;
    public virtual int Position => PositionImpl;
    public virtual string Name => NameImpl;
    public virtual Type ParameterType => ClassImpl;
    public virtual ParameterAttributes Attributes => AttrsImpl;
    public virtual int MetadataToken => Tokens.Param;
    public bool IsIn => (Attributes & ParameterAttributes.In) != 0;
    public bool IsOut => (Attributes & ParameterAttributes.Out) != 0;
    public bool IsLcid => (Attributes & ParameterAttributes.Lcid) != 0;
    public bool IsOptional => (Attributes & ParameterAttributes.Optional) != 0;
    public bool IsRetval => (Attributes & ParameterAttributes.Retval) != 0;
    public virtual bool HasDefaultValue => throw Unanswered.NotImplemented();
    public virtual object DefaultValue => throw Unanswered.NotImplemented();
    public virtual object RawDefaultValue => throw Unanswered.NotImplemented();
    public virtual IEnumerable<CustomAttributeData> CustomAttributes => GetCustomAttributesData();

    /// <summary>The type of the value passed, whether or not by reference.</summary>
    internal Type ValueType => ParameterType is { IsByRef: true } byref ? byref.GetElementType() : ParameterType;

    public virtual object[] GetCustomAttributes(bool inherit) => [];
    public virtual IList<CustomAttributeData> GetCustomAttributesData() => throw Unanswered.NotImplemented();
    public virtual Type GetModifiedParameterType() => throw new NotSupportedException();
    public virtual Type[] GetOptionalCustomModifiers() => [];
    public virtual Type[] GetRequiredCustomModifiers() => [];

    public virtual object[] GetCustomAttributes(Type attributeType, bool inherit)
    {
        ArgumentNullException.ThrowIfNull(attributeType);
        return [];
    }

    public virtual bool IsDefined(Type attributeType, bool inherit)
    {
        ArgumentNullException.ThrowIfNull(attributeType);
        return false;
    }

    public object GetRealObject(StreamingContext context)
    {
        ParameterInfo real = MemberImpl switch
        {
            MethodInfo method when PositionImpl == -1 => method.ReturnParameter,
            MethodBase or PropertyInfo when Overloads.ParametersOf(MemberImpl) is var all && (uint)PositionImpl < all.Length => all[PositionImpl],
            _ => null,
        };
        return real ?? throw new SerializationException("The parameter does not name a member and one of its positions.");
    }

    public override string ToString() => Name is null ? ParameterType.SignatureName : $"{ParameterType.SignatureName} {Name}";
}
