using Interp.Reflection;

namespace System.Reflection;

public sealed class CustomAttributeData
{
    private readonly AttributeReader reader;
    private CustomAttributeTypedArgument[] positional;
    private CustomAttributeNamedArgument[] named;

    internal CustomAttributeData(ConstructorInfo constructor, byte[] arguments, Assembly home) =>
        (Constructor, reader) = (constructor, new AttributeReader(arguments, home));

    public ConstructorInfo Constructor { get; }
    public Type AttributeType => Constructor.DeclaringType;
    public IList<CustomAttributeTypedArgument> ConstructorArguments => Array.AsReadOnly(Decoded().positional);
    public IList<CustomAttributeNamedArgument> NamedArguments => Array.AsReadOnly(Decoded().named);

    public static IList<CustomAttributeData> GetCustomAttributes(MemberInfo target) => AttributeSearch.Describe(target);
    public static IList<CustomAttributeData> GetCustomAttributes(ParameterInfo target) => AttributeSearch.Describe(target);
    public static IList<CustomAttributeData> GetCustomAttributes(Assembly target) => AttributeSearch.Describe(target);

    public override string ToString() => $"[{AttributeType.FullName}({string.Join(", ", (object[])[.. Decoded().positional, .. named])})]";

    internal object Instantiate()
    {
        object[] args = Array.ConvertAll(Decoded().positional, argument => argument.Instantiate());
        object attribute = Constructor.Invoke(BindingFlags.DoNotWrapExceptions, null, args, null);
        foreach (CustomAttributeNamedArgument argument in named)
        {
            if (argument.MemberInfo is FieldInfo field) field.SetValue(attribute, argument.TypedValue.Instantiate());
            else ((PropertyInfo)argument.MemberInfo).SetValue(attribute, argument.TypedValue.Instantiate());
        }
        return attribute;
    }

    private CustomAttributeData Decoded()
    {
        if (named is null) (positional, named) = (reader.ReadPositional(Constructor), reader.ReadNamed(AttributeType));
        return this;
    }
}

/// <summary>An enum's value is its integer, and an array's is a list of these.</summary>
public readonly struct CustomAttributeTypedArgument(Type argumentType, object value)
{
    public Type ArgumentType { get; } = argumentType;
    public object Value { get; } = value;

    public override string ToString() => Describe(false);

    internal object Instantiate() => Value switch
    {
        IList<CustomAttributeTypedArgument> items =>
            Coercion.ToArray(ArgumentType.GetElementType(), Map(items, item => item.Instantiate())),
        _ => ArgumentType.IsEnum ? Enum.ToObject(ArgumentType, Value) : Value,
    };

    /// <summary>A number has a cast unless the context tells its type.</summary>
    internal string Describe(bool isTypeKnown)
    {
        if (Value is IList<CustomAttributeTypedArgument> items)
        {
            Type element = ArgumentType.GetElementType();
            string list = string.Join(", ", Map(items, item => item.Describe(element != typeof(object))));
            return $"new {(element.IsEnum ? element.FullName : element.Name)}[{items.Count}] {{ {list} }}";
        }
        return Value switch
        {
            string text => $"\"{text}\"",
            char letter => $"'{letter}'",
            Type type => $"typeof({type.FullName})",
            _ => (isTypeKnown ? "" : $"({(ArgumentType.IsEnum ? ArgumentType.FullName : ArgumentType.Name)})") + (Value ?? "null"),
        };
    }

    private static object[] Map(IList<CustomAttributeTypedArgument> items, Converter<CustomAttributeTypedArgument, object> convert) =>
        Array.ConvertAll([.. items], convert);
}

public readonly struct CustomAttributeNamedArgument(MemberInfo memberInfo, CustomAttributeTypedArgument typedArgument)
{
    public MemberInfo MemberInfo { get; } = memberInfo;
    public CustomAttributeTypedArgument TypedValue { get; } = typedArgument;
    public string MemberName => MemberInfo.Name;
    public bool IsField => MemberInfo is FieldInfo;

    public override string ToString()
    {
        Type declared = MemberInfo is FieldInfo field ? field.FieldType : ((PropertyInfo)MemberInfo).PropertyType;
        return $"{MemberName} = {TypedValue.Describe(declared != typeof(object))}";
    }
}
