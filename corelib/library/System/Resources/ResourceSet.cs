using System.Collections;
using System.IO;

namespace System.Resources;

public class ResourceSet : IDisposable, IEnumerable
{
    private Dictionary<string, object> values;

    public ResourceSet(Stream stream) => values = ResourceFile.Read(stream ?? throw new ArgumentNullException(nameof(stream)));
    public ResourceSet(string fileName) : this(new MemoryStream(File.ReadAllBytes(fileName))) { }

    private Dictionary<string, object> Values => values ?? throw new ObjectDisposedException(null, "Cannot access a closed resource set.");

    public virtual object GetObject(string name) => GetObject(name, false);
    public virtual string GetString(string name) => GetString(name, false);

    public virtual object GetObject(string name, bool ignoreCase)
    {
        ArgumentNullException.ThrowIfNull(name);
        if (Values.TryGetValue(name, out object value) || !ignoreCase) return ResourceFile.Open(value);
        foreach (string key in Values.Keys)
        {
            if (key.Equals(name, StringComparison.OrdinalIgnoreCase)) return GetObject(key, false);
        }
        return null;
    }

    public virtual string GetString(string name, bool ignoreCase) => GetObject(name, ignoreCase) switch
    {
        null => null,
        string text => text,
        var other => throw new InvalidOperationException(
            $"Resource was of type '{other.GetType().Name}' instead of String - call GetObject instead."),
    };

    public virtual IDictionaryEnumerator GetEnumerator()
    {
        var opened = new Dictionary<string, object>();
        foreach ((string name, object value) in Values) opened[name] = ResourceFile.Open(value);
        return ((IDictionary)opened).GetEnumerator();
    }

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    public virtual void Close() => Dispose(true);
    public void Dispose() => Dispose(true);
    protected virtual void Dispose(bool disposing) => values = null;
}
