using System.IO;
using System.Text;

namespace Interp;

/// <summary>Reads the binary .resources files that the SDK makes of .resx files.</summary>
internal static class ResourceFile
{
    private const uint Magic = 0xBEEFCACE;
    private const int FormatVersion = 2;

    /// <summary>The values by name. Each goes through <see cref="Open"/> before the program gets it.</summary>
    internal static Dictionary<string, object> Read(Stream stream)
    {
        var reader = new BinaryReader(stream);
        if (reader.ReadUInt32() != Magic) Fail.Argument("Stream is not a valid resource file.");
        reader.ReadInt32();
        stream.Seek(reader.ReadUInt32(), SeekOrigin.Current);
        if (reader.ReadInt32() != FormatVersion) Fail.Argument($"Only version {FormatVersion} of resource files is supported.");
        (uint count, uint typeCount) = (reader.ReadUInt32(), reader.ReadUInt32());
        for (uint i = 0; i < typeCount; i++) reader.ReadString();

        // Skips padding and the index, which has a hash and a position for each name. The names follow one another anyway.
        stream.Position = ((stream.Position + 7) & ~7) + 8L * count;
        long valuesStart = reader.ReadUInt32();
        var values = new Dictionary<string, object>();
        for (uint i = 0; i < count; i++)
        {
            string name = Encoding.Unicode.GetString(Bytes(reader, reader.Read7BitEncodedInt()));
            (long offset, long nextName) = (reader.ReadUInt32(), stream.Position);
            stream.Position = valuesStart + offset;
            values[name] = Value(reader, name);
            stream.Position = nextName;
        }
        return values;
    }

    /// <summary>What can be changed is made anew for each reader.</summary>
    internal static object Open(object value) => value is Func<object> make ? make() : value;

    private static object Value(BinaryReader reader, string name) => reader.Read7BitEncodedInt() switch
    {
        0 => null,
        1 => reader.ReadString(),
        2 => reader.ReadBoolean(),
        3 => (char)reader.ReadUInt16(),
        4 => reader.ReadByte(),
        5 => reader.ReadSByte(),
        6 => reader.ReadInt16(),
        7 => reader.ReadUInt16(),
        8 => reader.ReadInt32(),
        9 => reader.ReadUInt32(),
        10 => reader.ReadInt64(),
        11 => reader.ReadUInt64(),
        12 => reader.ReadSingle(),
        13 => reader.ReadDouble(),
        14 => reader.ReadDecimal(),
        15 => DateTime.FromBinary(reader.ReadInt64()),
        16 => new TimeSpan(reader.ReadInt64()),
        32 => new Func<object>(Bytes(reader, reader.ReadInt32()).Clone),
        33 => StreamOver(Bytes(reader, reader.ReadInt32())),
        _ => new Func<object>(() => throw new NotSupportedException($"The resource '{name}' is a serialized object, which is not supported.")),
    };

    private static Func<object> StreamOver(byte[] bytes) => () => new MemoryStream(bytes, writable: false);

    private static byte[] Bytes(BinaryReader reader, int count) => count >= 0 && count <= reader.BaseStream.Length - reader.BaseStream.Position
        ? reader.ReadBytes(count)
        : throw new BadImageFormatException("The resource file is corrupt: a length reaches past its end.");
}
