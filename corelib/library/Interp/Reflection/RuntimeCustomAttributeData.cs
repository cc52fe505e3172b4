using System.Reflection;

namespace Interp.Reflection;

internal sealed class RuntimeCustomAttributeData(RuntimeConstructorInfo constructor, byte[] arguments, RuntimeAssembly home)
    : CustomAttributeData
{
    private CustomAttributeTypedArgument[] positional;
    private CustomAttributeNamedArgument[] named;

    public override ConstructorInfo Constructor => constructor;
    public override IList<CustomAttributeTypedArgument> ConstructorArguments => Array.AsReadOnly(Decoded().positional);

    /// <summary>Fields come before properties, each in the order of their declarations.</summary>
    public override IList<CustomAttributeNamedArgument> NamedArguments
    {
        get
        {
            var sorted = new List<CustomAttributeNamedArgument>();
            if (Decoded().named.Length == 0) return sorted.AsReadOnly();
            foreach (MemberInfo member in (MemberInfo[])[.. AttributeType.GetFields(AttributeReader.Settable), .. AttributeType.GetProperties(AttributeReader.Settable)])
                sorted.AddRange(Array.FindAll(named, argument => argument.MemberInfo == member));
            return sorted.AsReadOnly();
        }
    }

    internal bool NamesMissingClass()
    {
        try
        {
            Decoded();
        }
        catch (AttributeReader.MissingClassException)
        {
            return true;
        }
        catch (CustomAttributeFormatException)
        {
            // This is thrown again when the arguments are asked for.
        }
        return false;
    }

    internal object Instantiate()
    {
        object attribute = constructor.code.Construct(Array.ConvertAll(Decoded().positional, ValueOf), new(BindingFlags.DoNotWrapExceptions));
        foreach (CustomAttributeNamedArgument argument in named)
        {
            try
            {
                if (argument.MemberInfo is FieldInfo field) field.SetValue(attribute, ValueOf(argument.TypedValue));
                else ((PropertyInfo)argument.MemberInfo).SetValue(attribute, ValueOf(argument.TypedValue));
            }
            catch (Exception thrown)
            {
                throw AttributeReader.NotFound(argument.MemberName, argument.IsField, thrown);
            }
        }
        return attribute;
    }

    private static object ValueOf(CustomAttributeTypedArgument argument) => argument.Value switch
    {
        IList<CustomAttributeTypedArgument> items =>
            Coercion.ToArray((RuntimeType)argument.ArgumentType.GetElementType(), Array.ConvertAll<CustomAttributeTypedArgument, object>([.. items], ValueOf)),
        var value => argument.ArgumentType.IsEnum ? Enum.ToObject(argument.ArgumentType, value) : value,
    };

    private RuntimeCustomAttributeData Decoded()
    {
        if (named is not null) return this;
        var reader = new AttributeReader(arguments, home);
        (positional, named) = (reader.ReadPositional(constructor.code), reader.ReadNamed(AttributeType));
        return this;
    }
}
