using System.IO;

namespace System.Resources;

public interface IResourceWriter : IDisposable
{
    void AddResource(string name, byte[] value);
    void AddResource(string name, object value);
    void AddResource(string name, string value);
    void Close();
    void Generate();
}

public sealed class ResourceWriter : IResourceWriter
{
    private readonly Stream output;
    private SortedDictionary<string, Func<StoredResource>> resources = new(StringComparer.Ordinal);
    private readonly HashSet<string> names = new(StringComparer.OrdinalIgnoreCase);

    public ResourceWriter(string fileName) : this(File.Create(fileName ?? throw new ArgumentNullException(nameof(fileName)))) { }

    public ResourceWriter(Stream stream)
    {
        output = stream ?? throw new ArgumentNullException(nameof(stream));
        if (!stream.CanWrite) Fail.Argument("Stream was not writable.");
    }

    /// <summary>Only serialized objects would need it, and those are refused.</summary>
    public Func<Type, string> TypeNameConverter { get; set; }

    private SortedDictionary<string, Func<StoredResource>> Pending =>
        resources ?? throw new InvalidOperationException("The resource writer has already been closed and cannot be edited.");

    public void AddResource(string name, string value) => AddResource(name, (object)value);
    public void AddResource(string name, byte[] value) => AddResource(name, (object)value);
    public void AddResource(string name, Stream value) => AddResource(name, value, false);

    public void AddResource(string name, object value)
    {
        if (value is Stream stream) AddResource(name, stream, false);
        else Add(name, () => StoredResource.Of(name, value));
    }

    public void AddResource(string name, Stream value, bool closeAfterWrite = false)
    {
        ArgumentNullException.ThrowIfNull(name);
        if (value is { CanSeek: false }) Fail.Argument("Stream does not support seeking.");
        Add(name, () =>
        {
            StoredResource resource = StoredResource.Of(name, value);
            if (closeAfterWrite) value?.Close();
            return resource;
        });
    }

    public void AddResourceData(string name, string typeName, byte[] serializedData)
    {
        ArgumentNullException.ThrowIfNull(typeName);
        ArgumentNullException.ThrowIfNull(serializedData);
        Add(name, () => StoredResource.OfData(name, typeName, serializedData));
    }

    public void Generate()
    {
        ResourceFile.Write(output, Array.ConvertAll<Func<StoredResource>, StoredResource>([.. Pending.Values], make => make()));
        resources = null;
    }

    public void Dispose() => Close();

    public void Close()
    {
        if (resources is not null) Generate();
        output.Dispose();
    }

    private void Add(string name, Func<StoredResource> make)
    {
        ArgumentNullException.ThrowIfNull(name);
        SortedDictionary<string, Func<StoredResource>> pending = Pending;
        if (!names.Add(name)) Fail.Argument($"An item with the same key has already been added. Key: {name}");
        pending.Add(name, make);
    }
}
