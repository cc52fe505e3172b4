namespace System.Reflection;

public class CustomAttributeData
{
    protected CustomAttributeData() { }

    public virtual ConstructorInfo Constructor => null;
    public virtual Type AttributeType => Constructor.DeclaringType;
    public virtual IList<CustomAttributeTypedArgument> ConstructorArguments => throw new NullReferenceException();
    public virtual IList<CustomAttributeNamedArgument> NamedArguments => null;

    public static IList<CustomAttributeData> GetCustomAttributes(MemberInfo target) => Required(target).GetCustomAttributesData();
    public static IList<CustomAttributeData> GetCustomAttributes(ParameterInfo target) => Required(target).GetCustomAttributesData();
    public static IList<CustomAttributeData> GetCustomAttributes(Assembly target) => Required(target).GetCustomAttributesData();
    public static IList<CustomAttributeData> GetCustomAttributes(Module target) => Required(target).GetCustomAttributesData();

    public override bool Equals(object obj) => this == obj;
    public override int GetHashCode() => base.GetHashCode();

    public override string ToString() =>
        $"[{Constructor.DeclaringType.FullName}({string.Join(", ", (object[])[.. ConstructorArguments, .. NamedArguments])})]";

    private static T Required<T>(T target) where T : class => target ?? throw new ArgumentNullException(nameof(target));
}

/// <summary>An enum's value is its integer, and an array's is a list of these.</summary>
public readonly struct CustomAttributeTypedArgument : IEquatable<CustomAttributeTypedArgument>
{
    public CustomAttributeTypedArgument(object value) : this((value ?? throw new ArgumentNullException(nameof(value))).GetType(), value) { }

    public CustomAttributeTypedArgument(Type argumentType, object value)
    {
        ArgumentType = argumentType ?? throw new ArgumentNullException(nameof(argumentType));
        Value = value is Enum member ? member.Integer : value;
    }

    public Type ArgumentType { get; }
    public object Value { get; }

    public static bool operator ==(CustomAttributeTypedArgument left, CustomAttributeTypedArgument right) => left.Equals(right);
    public static bool operator !=(CustomAttributeTypedArgument left, CustomAttributeTypedArgument right) => !left.Equals(right);

    public bool Equals(CustomAttributeTypedArgument other) => Value == other.Value && ArgumentType == other.ArgumentType;
    public override bool Equals(object obj) => obj is CustomAttributeTypedArgument other && Equals(other);
    public override int GetHashCode() => HashCode.Combine(ArgumentType, Value);
    public override string ToString() => Describe(false);

    /// <summary>A number has a cast unless the context tells its type.</summary>
    internal string Describe(bool isTypeKnown)
    {
        if (ArgumentType is null) return typeof(CustomAttributeTypedArgument).ToString();
        if (Value is IList<CustomAttributeTypedArgument> items && ArgumentType.IsArray)
        {
            Type element = ArgumentType.GetElementType();
            string list = string.Join(", ", Array.ConvertAll([.. items], item => item.Describe(element != typeof(object))));
            return $"new {(element.IsEnum ? element.FullName : element.Name)}[{items.Count}] {{ {list} }}";
        }
        if (Value is not null && ArgumentType == typeof(string)) return $"\"{Value}\"";
        if (Value is not null && ArgumentType == typeof(char)) return $"'{Value}'";
        if (Value is Type type && ArgumentType == typeof(Type)) return $"typeof({type.FullName})";
        return (isTypeKnown ? "" : $"({(ArgumentType.IsEnum ? ArgumentType.FullName : ArgumentType.Name)})") + (Value ?? "null");
    }
}

public readonly struct CustomAttributeNamedArgument : IEquatable<CustomAttributeNamedArgument>
{
    public CustomAttributeNamedArgument(MemberInfo memberInfo, object value)
        : this(memberInfo, new CustomAttributeTypedArgument(TypeOf(memberInfo), value)) { }

    public CustomAttributeNamedArgument(MemberInfo memberInfo, CustomAttributeTypedArgument typedArgument) =>
        (MemberInfo, TypedValue) = (memberInfo ?? throw new ArgumentNullException(nameof(memberInfo)), typedArgument);

    public MemberInfo MemberInfo { get; }
    public CustomAttributeTypedArgument TypedValue { get; }
    public string MemberName => MemberInfo.Name;
    public bool IsField => MemberInfo is FieldInfo;

    public static bool operator ==(CustomAttributeNamedArgument left, CustomAttributeNamedArgument right) => left.Equals(right);
    public static bool operator !=(CustomAttributeNamedArgument left, CustomAttributeNamedArgument right) => !left.Equals(right);

    public bool Equals(CustomAttributeNamedArgument other) => MemberInfo == other.MemberInfo && TypedValue == other.TypedValue;
    public override bool Equals(object obj) => obj is CustomAttributeNamedArgument other && Equals(other);
    public override int GetHashCode() => HashCode.Combine(MemberInfo, TypedValue);

    public override string ToString() => MemberInfo is null ? typeof(CustomAttributeNamedArgument).ToString()
        : $"{MemberName} = {TypedValue.Describe(TypeOf(MemberInfo) != typeof(object))}";

    private static Type TypeOf(MemberInfo memberInfo) => memberInfo switch
    {
        null => throw new ArgumentNullException(nameof(memberInfo)),
        FieldInfo field => field.FieldType,
        PropertyInfo property => property.PropertyType,
        _ => throw new ArgumentException("The member must be either a field or a property."),
    };
}
