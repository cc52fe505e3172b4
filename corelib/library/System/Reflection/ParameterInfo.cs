using Interp.Reflection;

namespace System.Reflection;

public sealed class ParameterInfo : ICustomAttributeProvider, IAttributed
{
    private readonly ParameterRecord record;

    internal ParameterInfo(MemberInfo member, int position, ParameterRecord record) =>
        (Member, Position, this.record) = (member, position, record);

    public MemberInfo Member { get; }
    public int Position { get; }
    public string Name => record.name;
    public Type ParameterType => record.type;
    public ParameterAttributes Attributes => record.flags;
    public bool IsIn => (Attributes & ParameterAttributes.In) != 0;
    public bool IsOut => (Attributes & ParameterAttributes.Out) != 0;
    public bool IsOptional => (Attributes & ParameterAttributes.Optional) != 0;
    public bool IsRetval => (Attributes & ParameterAttributes.Retval) != 0;
    public bool HasDefaultValue => RawDefaultValue is not (DBNull or Missing);
    public object DefaultValue => ValueType.IsEnum && record.constant is { } number ? Enum.ToObject(ValueType, number) : RawDefaultValue;
    public IEnumerable<CustomAttributeData> CustomAttributes => GetCustomAttributesData();

    public object RawDefaultValue => (Attributes & ParameterAttributes.HasDefault) != 0 ? record.constant
        : this.GetCustomAttribute<DecimalConstantAttribute>(false)?.Value ?? (IsOptional ? Missing.Value : (object)DBNull.Value);

    /// <summary>The type of the value passed, whether or not by reference.</summary>
    internal Type ValueType => ParameterType.IsByRef ? ParameterType.GetElementType() : ParameterType;

    /// <summary>What <see cref="Missing"/> stands for as this argument.</summary>
    internal object OmittedValue => DefaultValue switch
    {
        DBNull => throw new ArgumentException("Missing parameter does not have a default value.", "parameters"),
        { } number when ValueType.NullableOf is { IsEnum: true } enumType => Enum.ToObject(enumType, number),
        var value => value,
    };

    AttributeRecord[] IAttributed.Records => record.attributes;
    IAttributed IAttributed.Parent => Position < 0 ? null : (Member as MethodInfo)?.Overridden?.Parameters[Position];
    Assembly IAttributed.Home => Member.Module.Assembly;

    public object[] GetCustomAttributes(bool inherit) => GetCustomAttributes(typeof(object), inherit);
    public object[] GetCustomAttributes(Type attributeType, bool inherit) => AttributeSearch.Create(this, attributeType, false);
    public bool IsDefined(Type attributeType, bool inherit) => AttributeSearch.Any(this, attributeType, false);
    public IList<CustomAttributeData> GetCustomAttributesData() => AttributeSearch.Describe(this);
    public override string ToString() => Name is null ? ParameterType.SignatureName : $"{ParameterType.SignatureName} {Name}";

    internal static ParameterInfo[] ListFor(MemberInfo member, ReadOnlySpan<ParameterRecord> records)
    {
        var parameters = new ParameterInfo[records.Length];
        for (int i = 0; i < parameters.Length; i++) parameters[i] = new ParameterInfo(member, i, records[i]);
        return parameters;
    }

    /// <summary>The list in a member's <c>ToString</c>.</summary>
    internal static string Describe(ParameterInfo[] parameters) =>
        string.Join(", ", Array.ConvertAll(parameters, p => p.ValueType.SignatureName + (p.ParameterType.IsByRef ? " ByRef" : "")));
}
