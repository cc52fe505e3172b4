using System.Reflection;
using System.Text;

namespace Interp.Reflection;

/// <summary>Decodes a custom attribute's arguments, as ECMA-335 II.23.3 lays them out.</summary>
internal sealed class AttributeReader(byte[] blob, RuntimeAssembly home)
{
    internal const BindingFlags Settable = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance;
    private const byte NullString = 0xFF, FieldTag = 0x53;
    private const int PrologSize = 2, MaxDepth = 32;

    private int position = PrologSize;

    internal static CustomAttributeFormatException NotFound(string name, bool isField, Exception cause = null) =>
        new($"'{name}' {(isField ? "field" : "property")} specified was not found.", cause);

    internal CustomAttributeTypedArgument[] ReadPositional(Callable constructor) =>
        Array.ConvertAll(constructor.Parameters, parameter => ReadValue(parameter.ParameterType, 0));

    /// <summary>These follow the positional arguments.</summary>
    internal CustomAttributeNamedArgument[] ReadNamed(Type attributeType)
    {
        var named = new CustomAttributeNamedArgument[blob.Length == 0 ? 0 : ReadNumber(2)];
        for (int i = 0; i < named.Length; i++)
        {
            (bool isField, Type type, string name) = (ReadNumber(1) == FieldTag, ReadType(), ReadString());
            MemberInfo member = attributeType.GetMember(name, isField ? MemberTypes.Field : MemberTypes.Property, Settable)
                is [var nearest, ..] ? nearest : throw NotFound(name, isField);
            named[i] = new CustomAttributeNamedArgument(member, ReadValue(type, 0));
        }
        return named;
    }

    private ReadOnlySpan<byte> Take(long count)
    {
        if (count > blob.Length - position) throw new CustomAttributeFormatException();
        position += (int)count;
        return blob.AsSpan(position - (int)count, (int)count);
    }

    private ulong ReadNumber(int size)
    {
        ReadOnlySpan<byte> bytes = Take(size);
        ulong bits = 0;
        for (int i = size - 1; i >= 0; i--) bits = bits << 8 | bytes[i];
        return bits;
    }

    private string ReadString()
    {
        // The length is big-endian, and its top bits tell whether it takes one, two or four bytes.
        int first = (int)ReadNumber(1);
        if (first == NullString) return null;
        (int length, int more) = first < 0x80 ? (first, 0) : first < 0xC0 ? (first & 0x3F, 1) : (first & 0x1F, 3);
        foreach (byte next in Take(more)) length = length << 8 | next;
        return Encoding.UTF8.GetString(Take(length));
    }

    private Type ReadTypeName() => ReadString() is not { } name ? null
        : new TypeSearch(home, throwOnError: false, ignoreCase: false).Find(name) ?? throw new MissingClassException();

    private Type ReadType(bool isElement = false) => ReadNumber(1) switch
    {
        0x02 => typeof(bool),
        0x03 => typeof(char),
        0x04 => typeof(sbyte),
        0x05 => typeof(byte),
        0x06 => typeof(short),
        0x07 => typeof(ushort),
        0x08 => typeof(int),
        0x09 => typeof(uint),
        0x0A => typeof(long),
        0x0B => typeof(ulong),
        0x0C => typeof(float),
        0x0D => typeof(double),
        0x0E => typeof(string),
        0x1D when !isElement => ReadType(true).MakeArrayType(),
        0x50 => typeof(Type),
        0x51 => typeof(object),
        0x55 when ReadTypeName() is { IsEnum: true } enumType => enumType,
        _ => throw new CustomAttributeFormatException(),
    };

    private CustomAttributeTypedArgument ReadValue(Type type, int depth)
    {
        if (depth > MaxDepth) throw new CustomAttributeFormatException();
        if (type == typeof(object)) return ReadValue(ReadType(), depth + 1);
        if (type == typeof(string)) return new(type, ReadString());
        if (type == typeof(Type)) return new(type, ReadTypeName());
        if ((type.GetElementType() ?? type) is RuntimeType { IsMissing: true }) throw new MissingClassException();
        if (type.IsSZArray) return new(type, ReadElements(type.GetElementType(), depth + 1));
        var number = (RuntimeType)(type.IsEnum ? type.GetEnumUnderlyingType() : type);
        if (!number.IsPrimitive) throw new CustomAttributeFormatException();
        return new(type, EnumTable.BoxAs(number, ReadNumber(EnumTable.SizeOf(number.Record.primitive))));
    }

    private IList<CustomAttributeTypedArgument> ReadElements(Type element, int depth)
    {
        ulong count = ReadNumber(4);
        if (count == uint.MaxValue) return null;
        var elements = new List<CustomAttributeTypedArgument>();
        for (; count > 0; count--) elements.Add(ReadValue(element, depth));
        return elements.AsReadOnly();
    }

    internal sealed class MissingClassException : TypeLoadException;
}
