using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Interp.Reflection;

/// <summary>Puts before a member's attributes those that the compiler turned into flags.</summary>
internal static class PseudoAttributes
{
    internal static AttributeRecord[] Of(RuntimeType type)
    {
        AttributeRecord[] records = type.Declared.Details.attributes;
        if (!type.IsNamed) return records;
        // The base library keeps only the flag. Serializers that also run on older runtimes ask for the attribute.
        if (type.IsByRefLike && type.Home.IsLibrary) records = With(typeof(IsByRefLikeAttribute), records);
        if (type.IsImport) records = With(typeof(ComImportAttribute), records);
        return (type.Attributes & TypeAttributes.Serializable) != 0 ? With(typeof(SerializableAttribute), records) : records;
    }

    internal static AttributeRecord[] Of(Callable method) => (method.record.implementationFlags & MethodImplAttributes.PreserveSig) != 0
        ? With(typeof(PreserveSigAttribute), method.Details.attributes) : method.Details.attributes;

    internal static AttributeRecord[] Of(FieldRecord field)
    {
        AttributeRecord[] records = field.attributes;
        if ((field.flags & FieldAttributes.NotSerialized) != 0) records = With(typeof(NonSerializedAttribute), records);
        return field.offset < 0 ? records : With(typeof(FieldOffsetAttribute), records, BitConverter.GetBytes(field.offset));
    }

    internal static AttributeRecord[] Of(ParameterRecord parameter)
    {
        AttributeRecord[] records = parameter.attributes;
        if ((parameter.flags & ParameterAttributes.Optional) != 0) records = With(typeof(OptionalAttribute), records);
        if ((parameter.flags & ParameterAttributes.Out) != 0) records = With(typeof(OutAttribute), records);
        return (parameter.flags & ParameterAttributes.In) != 0 ? With(typeof(InAttribute), records) : records;
    }

    /// <summary>The arguments lie between a prolog and a count of no named ones.</summary>
    private static AttributeRecord[] With(Type attribute, AttributeRecord[] rest, byte[] argument = null) =>
    [
        new Record { constructor = ((RuntimeType)attribute).Declared.Constructors[0].code.Handle, arguments = [1, 0, .. argument ?? [], 0, 0] },
        .. rest,
    ];

    internal sealed class Record : AttributeRecord;
}
