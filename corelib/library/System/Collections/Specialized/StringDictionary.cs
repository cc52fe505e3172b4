namespace System.Collections.Specialized;

/// <summary>Keys are kept in lower case.</summary>
[Serializable]
public class StringDictionary : IEnumerable
{
    private readonly Hashtable table = new();

    public virtual int Count => table.Count;
    public virtual bool IsSynchronized => false;
    public virtual object SyncRoot => table.SyncRoot;
    public virtual ICollection Keys => table.Keys;
    public virtual ICollection Values => table.Values;
    public virtual string this[string key] { get => (string)table[Lowered(key)]; set => table[Lowered(key)] = value; }

    public virtual void Add(string key, string value) => table.Add(Lowered(key), value);
    public virtual void Clear() => table.Clear();
    public virtual bool ContainsKey(string key) => table.ContainsKey(Lowered(key));
    public virtual bool ContainsValue(string value) => table.ContainsValue(value);
    public virtual void CopyTo(Array array, int index) => table.CopyTo(array, index);
    public virtual IEnumerator GetEnumerator() => table.GetEnumerator();
    public virtual void Remove(string key) => table.Remove(Lowered(key));

    private static string Lowered(string key) => (key ?? throw new ArgumentNullException(nameof(key))).ToLowerInvariant();
}
