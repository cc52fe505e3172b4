using System.Collections;
using System.IO;

namespace System.Resources;

public class ResourceSet : IDisposable, IEnumerable
{
    private IResourceReader reader;
    private Dictionary<object, object> values = [];

    protected ResourceSet() { }
    public ResourceSet(Stream stream) : this(new ResourceReader(stream)) { }
    public ResourceSet(string fileName) : this(new ResourceReader(fileName)) { }

    public ResourceSet(IResourceReader reader)
    {
        this.reader = reader ?? throw new ArgumentNullException(nameof(reader));
        ReadResources();
    }

    private protected ResourceSet(ResourceReader file, IEnumerable<StoredResource> unopened)
    {
        reader = file;
        foreach (StoredResource resource in unopened) values[resource.name] = resource;
    }

    private Dictionary<object, object> Values => values ?? throw new ObjectDisposedException(null, "Cannot access a closed resource set.");

    public virtual Type GetDefaultReader() => typeof(ResourceReader);
    public virtual Type GetDefaultWriter() => typeof(ResourceWriter);
    public virtual object GetObject(string name) => Find(name, false);
    public virtual object GetObject(string name, bool ignoreCase) => Find(name, ignoreCase);
    public virtual string GetString(string name) => AsString(Find(name, false));
    public virtual string GetString(string name, bool ignoreCase) => AsString(Find(name, ignoreCase));

    public virtual IDictionaryEnumerator GetEnumerator()
    {
        IDictionary all = Values;
        return this is RuntimeResourceSet ? reader.GetEnumerator() : all.GetEnumerator();
    }

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    public virtual void Close() => Dispose(true);
    public void Dispose() => Dispose(true);

    protected virtual void Dispose(bool disposing)
    {
        if (disposing) reader?.Close();
        (reader, values) = (null, null);
    }

    protected virtual void ReadResources()
    {
        for (IDictionaryEnumerator entries = reader.GetEnumerator(); entries.MoveNext();) values.Add(entries.Key, entries.Value);
    }

    private static string AsString(object value) => value is null or string ? (string)value
        : throw new InvalidOperationException($"Resource was of type '{value.GetType().Name}' instead of String - call GetObject instead.");

    private object Find(string name, bool ignoreCase)
    {
        ArgumentNullException.ThrowIfNull(name);
        if (Values.TryGetValue(name, out object value) || !ignoreCase) return value is StoredResource stored ? stored.Open() : value;
        foreach (object key in Values.Keys)
        {
            if (name.Equals(key as string, StringComparison.OrdinalIgnoreCase)) return Find((string)key, false);
        }
        return null;
    }
}
