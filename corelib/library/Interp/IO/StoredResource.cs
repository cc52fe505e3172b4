using System.IO;

namespace Interp;

internal enum ResourceTypeCode
{
    Null, String, Boolean, Char, Byte, SByte, Int16, UInt16, Int32, UInt32, Int64, UInt64, Single, Double, Decimal, DateTime, TimeSpan,
    ByteArray = 0x20, Stream, StartOfUserTypes = 0x40,
}

/// <summary>One value of a .resources file, as its bytes.</summary>
internal sealed class StoredResource(string name, ResourceTypeCode code, ArraySegment<byte> data, string customType = null)
{
    private const string CodePrefix = "ResourceTypeCode.";

    /// <summary>By code, as <c>ResourceReader.GetResourceData</c> gives them.</summary>
    private static readonly string[] CodeNames =
    [
        "Null", "String", "Boolean", "Char", "Byte", "SByte", "Int16", "UInt16", "Int32", "UInt32", "Int64", "UInt64", "Single", "Double",
        "Decimal", "DateTime", "TimeSpan", .. new string[ResourceTypeCode.ByteArray - ResourceTypeCode.TimeSpan - 1], "ByteArray", "Stream",
    ];

    internal readonly string name = name, customType = customType;
    internal readonly ResourceTypeCode code = code;
    internal readonly ArraySegment<byte> data = data;
    private object unchanging;

    internal string TypeName => customType ?? CodePrefix + ((int)code < CodeNames.Length ? CodeNames[(int)code] : null);

    internal static StoredResource OfData(string name, string typeName, byte[] data) => typeName.StartsWith(CodePrefix, StringComparison.Ordinal)
        ? new(name, CodeNamed(typeName[CodePrefix.Length..]), data) : new(name, ResourceTypeCode.StartOfUserTypes, data, typeName);

    internal static StoredResource Of(string name, object value)
    {
        var bytes = new MemoryStream();
        Write(new BinaryWriter(bytes), value);
        ResourceTypeCode code = value switch
        {
            null => ResourceTypeCode.Null,
            byte[] => ResourceTypeCode.ByteArray,
            Stream => ResourceTypeCode.Stream,
            _ => CodeNamed(value.GetType().Name),
        };
        return new(name, code, bytes.ToArray());
    }

    /// <summary>What can be changed is made anew for each reader.</summary>
    internal object Open()
    {
        try
        {
            return code < ResourceTypeCode.ByteArray ? unchanging ??= Read() : Read();
        }
        catch (EndOfStreamException error)
        {
            throw new BadImageFormatException("The resource file is corrupt: a length reaches past its end.", error);
        }
    }

    private static ResourceTypeCode CodeNamed(string name) => Array.IndexOf(CodeNames, name) is >= 0 and var code ? (ResourceTypeCode)code
        : throw new ArgumentException($"'{name}' is not the name of a type of resource.");

    private static void Write(BinaryWriter writer, object value)
    {
        switch (value)
        {
            case null: break;
            case string text: writer.Write(text); break;
            case char letter: writer.Write((ushort)letter); break;
            case decimal number: writer.Write(number); break;
            case DateTime moment: writer.Write(moment.ToBinary()); break;
            case TimeSpan span: writer.Write(span.Ticks); break;
            case byte[] bytes:
                writer.Write(bytes.Length);
                writer.Write(bytes);
                break;
            case Stream stream:
                writer.Write(checked((int)stream.Length));
                stream.Position = 0;
                stream.CopyTo(writer.BaseStream);
                break;
            case IConvertible when value.GetType().IsPrimitive:
                writer.Write(new ReadOnlySpan<byte>(ref Natives.ObjectData(value), RuntimeHelpers.SizeOf(value.GetType().TypeHandle)));
                break;
            default: throw new PlatformNotSupportedException("This platform does not support binary serialized resources.");
        }
    }

    private static byte[] Counted(BinaryReader reader) =>
        reader.ReadInt32() is var count && count >= 0 && count <= reader.BaseStream.Length - reader.BaseStream.Position
            ? reader.ReadBytes(count) : throw new EndOfStreamException();

    private object Read()
    {
        var reader = new BinaryReader(new MemoryStream(data.Array, data.Offset, data.Count));
        return code switch
        {
            ResourceTypeCode.Null => null,
            ResourceTypeCode.String => reader.ReadString(),
            ResourceTypeCode.Boolean => reader.ReadBoolean(),
            ResourceTypeCode.Char => (char)reader.ReadUInt16(),
            ResourceTypeCode.Byte => reader.ReadByte(),
            ResourceTypeCode.SByte => reader.ReadSByte(),
            ResourceTypeCode.Int16 => reader.ReadInt16(),
            ResourceTypeCode.UInt16 => reader.ReadUInt16(),
            ResourceTypeCode.Int32 => reader.ReadInt32(),
            ResourceTypeCode.UInt32 => reader.ReadUInt32(),
            ResourceTypeCode.Int64 => reader.ReadInt64(),
            ResourceTypeCode.UInt64 => reader.ReadUInt64(),
            ResourceTypeCode.Single => reader.ReadSingle(),
            ResourceTypeCode.Double => reader.ReadDouble(),
            ResourceTypeCode.Decimal => reader.ReadDecimal(),
            ResourceTypeCode.DateTime => DateTime.FromBinary(reader.ReadInt64()),
            ResourceTypeCode.TimeSpan => new TimeSpan(reader.ReadInt64()),
            ResourceTypeCode.ByteArray => Counted(reader),
            ResourceTypeCode.Stream => new MemoryStream(Counted(reader), writable: false),
            _ => throw Fail.Lacking($"The resource '{name}' is a serialized object, which is not supported."),
        };
    }
}
