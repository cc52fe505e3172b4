using System.Collections;
using System.IO;

namespace System.Resources;

public interface IResourceReader : IEnumerable, IDisposable
{
    void Close();
    new IDictionaryEnumerator GetEnumerator();
}

public sealed class ResourceReader : IResourceReader
{
    private readonly Stream stream;
    private StoredResource[] resources;

    public ResourceReader(string fileName) : this(new MemoryStream(File.ReadAllBytes(fileName))) { }

    public ResourceReader(Stream stream)
    {
        this.stream = stream ?? throw new ArgumentNullException(nameof(stream));
        if (!stream.CanRead) Fail.Argument("Stream was not readable.");
        var whole = new MemoryStream();
        stream.CopyTo(whole);
        resources = ResourceFile.Read(whole.ToArray());
    }

    internal StoredResource[] Resources => resources ?? throw new InvalidOperationException("ResourceReader is closed.");

    public void GetResourceData(string resourceName, out string resourceType, out byte[] resourceData)
    {
        ArgumentNullException.ThrowIfNull(resourceName);
        StoredResource found = Array.Find(Resources, resource => resource.name == resourceName)
            ?? throw new ArgumentException($"The specified resource name \"{resourceName}\" does not exist in the resource file.");
        (resourceType, resourceData) = (found.TypeName, found.data.ToArray());
    }

    public IDictionaryEnumerator GetEnumerator() => new Enumerator(this, Resources.Length);
    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    public void Dispose() => Close();

    public void Close()
    {
        resources = null;
        stream.Close();
    }

    private sealed class Enumerator(ResourceReader reader, int count) : IDictionaryEnumerator
    {
        private int index = -1;

        public object Key => Resource.name;
        public object Value => Resource.Open();
        public DictionaryEntry Entry => new(Key, Value);
        public object Current => Entry;

        private StoredResource Resource => (uint)index < count ? reader.Resources[index]
            : throw new InvalidOperationException("Enumeration has either not started or has already finished.");

        public bool MoveNext() => index < count && ++index < count;
        public void Reset() => index = -1;
    }
}
