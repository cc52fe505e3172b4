using System.Reflection;

namespace Interp.Reflection;

/// <summary>A parameter, or at position -1 a result. An indexer's are those of an accessor.</summary>
internal sealed class RuntimeParameterInfo : ParameterInfo, IAttributed
{
    private readonly Callable code;
    private readonly ParameterRecord record;

    internal RuntimeParameterInfo(MemberInfo member, Callable code, int position)
    {
        (this.code, record) = (code, position < 0 ? code.Details.result : code.Details.parameters[position]);
        (MemberImpl, PositionImpl, NameImpl, ClassImpl, AttrsImpl) = (member, position, record.name, record.type, record.flags);
    }

    public override int MetadataToken => code.Owner.Home.Tokens.OfParameter(code, Position);
    public override bool HasDefaultValue => HasConstant || StatedDefault is not null;
    public override object RawDefaultValue => HasConstant ? record.constant : StatedDefault ?? (IsOptional ? Missing.Value : DBNull.Value);
    public override object DefaultValue =>
        Type.IsEnum && record.constant is { } number ? Enum.ToObject(Type, number) : RawDefaultValue;

    internal RuntimeType Type => record.type;
    /// <summary>The type of the value passed, whether or not by reference.</summary>
    internal RuntimeType Referent => Type.IsByRef ? Type.Record.inner : Type;

    /// <summary>What <see cref="Missing"/> stands for as this argument.</summary>
    internal object OmittedValue => DefaultValue switch
    {
        DBNull => throw new ArgumentException("Missing parameter does not have a default value.", "parameters"),
        not (null or Missing) and var number when (Referent.NullableValue ?? Referent) is { IsEnum: true } type => Enum.ToObject(type, number),
        var value => value,
    };

    AttributeRecord[] IAttributed.Records => PseudoAttributes.Of(record);
    IAttributed IAttributed.Parent => Member is MethodInfo && code.Overridden is { } parent ? new RuntimeParameterInfo(parent.Member, parent, Position) : null;
    RuntimeAssembly IAttributed.Home => code.Owner.Home;

    private bool HasConstant => (Attributes & ParameterAttributes.HasDefault) != 0;

    /// <summary>A default that metadata has no constant for, and that an attribute gives.</summary>
    private object StatedDefault => record.attributes.Length == 0 ? null
        : GetCustomAttributes(typeof(CustomConstantAttribute), false) is [CustomConstantAttribute custom, ..] ? custom.Value
        : GetCustomAttributes(typeof(DecimalConstantAttribute), false) is [DecimalConstantAttribute number, ..] ? number.Value : null;

    public override Type GetModifiedParameterType() => new ModifiedType(record.type, record.modifiers);
    public override Type[] GetOptionalCustomModifiers() => ModifierRecord.Select(record.modifiers, isRequired: false);
    public override Type[] GetRequiredCustomModifiers() => ModifierRecord.Select(record.modifiers, isRequired: true);

    // Only the methods of Attribute look for a parameter's inherited attributes.
    public override object[] GetCustomAttributes(bool inherit) => AttributeSearch.Create(this, typeof(object), false);
    public override object[] GetCustomAttributes(Type attributeType, bool inherit) => AttributeSearch.Create(this, attributeType, false);
    public override bool IsDefined(Type attributeType, bool inherit) => AttributeSearch.Any(this, attributeType, false);
    public override IList<CustomAttributeData> GetCustomAttributesData() => AttributeSearch.Describe(this);

    internal static RuntimeParameterInfo[] ListFor(MemberInfo member, Callable code, int count)
    {
        var parameters = new RuntimeParameterInfo[count];
        for (int i = 0; i < count; i++) parameters[i] = new RuntimeParameterInfo(member, code, i);
        return parameters;
    }

    /// <summary>The list in a member's <c>ToString</c>.</summary>
    internal static string Describe(ParameterInfo[] parameters) =>
        string.Join(", ", Array.ConvertAll(parameters, p => p.ValueType.SignatureName + (p.ParameterType.IsByRef ? " ByRef" : "")));
}
