using System.Globalization;

namespace System.Collections;

[Serializable]
public class SortedList : IDictionary, ICloneable
{
    private SortedList<object, object> pairs;

    public SortedList() : this(comparer: null, 0) { }
    public SortedList(int initialCapacity) : this(comparer: null, initialCapacity) { }
    public SortedList(IComparer comparer) : this(comparer, 0) { }
    public SortedList(IDictionary d) : this(d, null) { }

    /// <summary>With no comparer, it keeps the order of the culture that it was made in.</summary>
    public SortedList(IComparer comparer, int capacity) =>
        pairs = new(capacity, Comparer.Typed(comparer ?? new Comparer(CultureInfo.CurrentCulture)));

    public SortedList(IDictionary d, IComparer comparer) : this(comparer, d?.Count ?? 0)
    {
        ArgumentNullException.ThrowIfNull(d);
        foreach (DictionaryEntry entry in d) pairs.Add(entry.Key, entry.Value);
    }

    public virtual int Count => pairs.Count;
    public virtual int Capacity { get => pairs.Capacity; set => pairs.Capacity = value; }
    public virtual ICollection Keys => GetKeyList();
    public virtual ICollection Values => GetValueList();
    public virtual object SyncRoot => this;
    public virtual bool IsSynchronized => false;
    public virtual bool IsFixedSize => false;
    public virtual bool IsReadOnly => false;

    public virtual object this[object key] { get => pairs.GetValueOrDefault(key); set => pairs[key] = value; }

    public static SortedList Synchronized(SortedList list) =>
        new SynchronizedSortedList(list ?? throw new ArgumentNullException(nameof(list)));

    public virtual void Add(object key, object value) => pairs.Add(key, value);
    public virtual void Remove(object key) => pairs.Remove(key);
    public virtual void RemoveAt(int index) => pairs.RemoveAt(index);
    public virtual void Clear() => pairs.Clear();
    public virtual void TrimToSize() => pairs.Capacity = pairs.Count;
    public virtual bool Contains(object key) => pairs.ContainsKey(key);
    public virtual bool ContainsKey(object key) => pairs.ContainsKey(key);
    public virtual bool ContainsValue(object value) => pairs.ContainsValue(value);
    public virtual int IndexOfKey(object key) => pairs.IndexOfKey(key);
    public virtual int IndexOfValue(object value) => pairs.IndexOfValue(value);
    public virtual object GetKey(int index) => pairs.GetKeyAtIndex(index);
    public virtual object GetByIndex(int index) => pairs.GetValueAtIndex(index);
    public virtual void SetByIndex(int index, object value) => pairs.SetValueAtIndex(index, value);
    public virtual IList GetKeyList() => (IList)pairs.Keys;
    public virtual IList GetValueList() => (IList)pairs.Values;
    public virtual object Clone() => new SortedList { pairs = new(pairs, pairs.Comparer) };
    public virtual void CopyTo(Array array, int arrayIndex) => ArrayList.Boxed(this).CopyTo(array, arrayIndex);
    public virtual IDictionaryEnumerator GetEnumerator() => new EntryEnumerator<object, object>(pairs.GetEnumerator());
    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
}
