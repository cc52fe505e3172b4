using System.IO;
using System.Text;

namespace Interp;

/// <summary>
/// Reads and writes the binary .resources files that the SDK makes of .resx files. After a header come the names of custom types,
/// a hash and a position for each resource's name, the names with their values' positions, and the values.
/// </summary>
internal static class ResourceFile
{
    internal const uint Magic = 0xBEEFCACE;
    private const int FormatVersion = 2, Alignment = 8;
    private const string ReaderName = "System.Resources.ResourceReader, mscorlib, Version=4.0.0.0, Culture=neutral, PublicKeyToken=b77a5c561934e089";

    /// <summary>In the order of their hashes, which is the one that .NET lists them in.</summary>
    internal static StoredResource[] Read(byte[] file)
    {
        try
        {
            return Read(new BinaryReader(new MemoryStream(file)), file);
        }
        catch (Exception error) when (error is IOException or ArgumentOutOfRangeException or OverflowException or FormatException)
        {
            throw new BadImageFormatException("The resource file is corrupt: a length or a position reaches past its end.", error);
        }
    }

    internal static void Write(Stream output, StoredResource[] resources)
    {
        BinaryWriter file = new(new MemoryStream()), names = new(new MemoryStream()), values = new(new MemoryStream());
        var types = new List<string>();
        (int[] hashes, int[] positions) = (Array.ConvertAll(resources, resource => Hash(resource.name)), new int[resources.Length]);
        for (int i = 0; i < resources.Length; i++)
        {
            StoredResource resource = resources[i];
            positions[i] = (int)names.BaseStream.Position;
            names.Write7BitEncodedInt(2 * resource.name.Length);
            names.Write(Encoding.Unicode.GetBytes(resource.name));
            names.Write((int)values.BaseStream.Position);
            if (resource.customType is not null && !types.Contains(resource.customType)) types.Add(resource.customType);
            values.Write7BitEncodedInt((int)resource.code + Math.Max(0, types.IndexOf(resource.customType)));
            values.Write(resource.data);
        }
        WriteHeader(file, resources.Length, types);
        Array.Sort(hashes, positions);
        foreach (int number in (int[])[.. hashes, .. positions]) file.Write(number);
        file.Write((int)(file.BaseStream.Position + sizeof(int) + names.BaseStream.Length));
        foreach (BinaryWriter part in (BinaryWriter[])[file, names, values]) ((MemoryStream)part.BaseStream).WriteTo(output);
        output.Flush();
    }

    private static int Hash(string name)
    {
        int hash = 5381;
        foreach (char letter in name) hash = hash * 33 ^ letter;
        return hash;
    }

    private static void WriteHeader(BinaryWriter file, int count, List<string> types)
    {
        const string SetName = "System.Resources.RuntimeResourceSet";
        file.Write(Magic);
        file.Write(1);
        file.Write(1 + ReaderName.Length + 1 + SetName.Length);
        file.Write(ReaderName);
        file.Write(SetName);
        foreach (int number in (int[])[FormatVersion, count, types.Count]) file.Write(number);
        types.ForEach(file.Write);
        for (int i = 0; file.BaseStream.Position % Alignment != 0; i++) file.Write((byte)"PAD"[i % 3]);
    }

    private static StoredResource[] Read(BinaryReader reader, byte[] file)
    {
        Stream stream = reader.BaseStream;
        if (reader.ReadUInt32() != Magic) Fail.Argument("Stream is not a valid resource file.");
        reader.ReadInt32();
        stream.Seek(reader.ReadUInt32(), SeekOrigin.Current);
        if (reader.ReadInt32() != FormatVersion) Fail.Argument($"Only version {FormatVersion} of resource files is supported.");
        (uint count, uint typeCount) = (reader.ReadUInt32(), reader.ReadUInt32());
        if (count > file.Length) throw new EndOfStreamException();
        var types = new List<string>();
        while (types.Count < typeCount) types.Add(reader.ReadString());

        stream.Position = ((stream.Position + Alignment - 1) & -Alignment) + 4L * count;
        (int[] starts, string[] names) = (new int[count], new string[count]);
        for (int i = 0; i < count; i++) starts[i] = reader.ReadInt32();
        (int valuesStart, long namesStart) = (reader.ReadInt32(), stream.Position);
        for (int i = 0; i < count; i++)
        {
            stream.Position = namesStart + starts[i];
            int size = reader.Read7BitEncodedInt();
            names[i] = Encoding.Unicode.GetString(file.AsSpan((int)stream.Position, size));
            stream.Position += size;
            starts[i] = valuesStart + reader.ReadInt32();
        }

        // A value ends where the next one starts.
        int[] bounds = [.. starts, file.Length];
        Array.Sort(bounds);
        var resources = new StoredResource[count];
        for (int i = 0; i < count; i++)
        {
            stream.Position = starts[i];
            var code = (ResourceTypeCode)reader.Read7BitEncodedInt();
            int start = (int)stream.Position, next = Array.BinarySearch(bounds, start);
            var data = new ArraySegment<byte>(file, start, bounds[next < 0 ? ~next : next] - start);
            resources[i] = code < ResourceTypeCode.StartOfUserTypes ? new(names[i], code, data)
                : new(names[i], ResourceTypeCode.StartOfUserTypes, data, types[code - ResourceTypeCode.StartOfUserTypes]);
        }
        return resources;
    }
}
