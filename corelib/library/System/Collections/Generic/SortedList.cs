using System.Collections.ObjectModel;
using System.Linq;

namespace System.Collections.Generic;

[Serializable]
public class SortedList<TKey, TValue> : IDictionary<TKey, TValue>, IDictionary, IReadOnlyDictionary<TKey, TValue>, IPairCollection<TKey, TValue>
{
    private readonly List<TKey> keys;
    private readonly List<TValue> values;

    public SortedList() : this(0, null) { }
    public SortedList(int capacity) : this(capacity, null) { }
    public SortedList(IComparer<TKey> comparer) : this(0, comparer) { }

    public SortedList(int capacity, IComparer<TKey> comparer) =>
        (keys, values, Comparer) = (new(capacity), new(capacity), comparer ?? Comparer<TKey>.Default);

    public SortedList(IDictionary<TKey, TValue> dictionary) : this(dictionary, null) { }

    public SortedList(IDictionary<TKey, TValue> dictionary, IComparer<TKey> comparer) : this(dictionary?.Count ?? 0, comparer)
    {
        ArgumentNullException.ThrowIfNull(dictionary);
        foreach (KeyValuePair<TKey, TValue> pair in dictionary.OrderBy(pair => pair.Key, Comparer)) Add(pair.Key, pair.Value);
    }

    public int Count => keys.Count;
    public int Capacity { get => keys.Capacity; set => keys.Capacity = values.Capacity = value; }
    public IComparer<TKey> Comparer { get; }
    public IList<TKey> Keys => field ??= new KeyList(this);
    public IList<TValue> Values => field ??= new ReadOnlyCollection<TValue>(values);
    ICollection<TKey> IDictionary<TKey, TValue>.Keys => Keys;
    ICollection<TValue> IDictionary<TKey, TValue>.Values => Values;

    public TValue this[TKey key]
    {
        get => Search(key) is >= 0 and int index ? values[index] : throw CollectionErrors.MissingKey(key);
        set
        {
            int index = Search(key);
            if (index >= 0) values[index] = value;
            else Insert(~index, key, value);
        }
    }

    private int Search(TKey key) => key == null ? throw CollectionErrors.NullKey() : keys.BinarySearch(key, Comparer);

    private void Insert(int index, TKey key, TValue value)
    {
        keys.Insert(index, key);
        values.Insert(index, value);
    }

    public void Add(TKey key, TValue value) =>
        Insert(Search(key) is < 0 and int gap ? ~gap : throw CollectionErrors.DuplicateKey(key, nameof(key)), key, value);

    public bool ContainsKey(TKey key) => Search(key) >= 0;
    public bool ContainsValue(TValue value) => values.Contains(value);
    public int IndexOfKey(TKey key) => Math.Max(Search(key), -1);
    public int IndexOfValue(TValue value) => values.IndexOf(value);
    public TKey GetKeyAtIndex(int index) => keys[index];
    public TValue GetValueAtIndex(int index) => values[index];
    public void SetValueAtIndex(int index, TValue value) => values[index] = value;

    public bool TryGetValue(TKey key, out TValue value)
    {
        int index = Search(key);
        value = index < 0 ? default : values[index];
        return index >= 0;
    }

    public bool Remove(TKey key)
    {
        int index = Search(key);
        if (index >= 0) RemoveAt(index);
        return index >= 0;
    }

    public void RemoveAt(int index)
    {
        keys.RemoveAt(index);
        values.RemoveAt(index);
    }

    public void Clear()
    {
        keys.Clear();
        values.Clear();
    }

    public void TrimExcess()
    {
        keys.TrimExcess();
        values.TrimExcess();
    }

    public IEnumerator<KeyValuePair<TKey, TValue>> GetEnumerator()
    {
        int index = 0;
        foreach (TValue value in values) yield return new(keys[index++], value);
    }

    private sealed class KeyList(SortedList<TKey, TValue> owner) : IFixedList<TKey>
    {
        public int Count => owner.Count;

        public TKey this[int index] => owner.keys[index];

        public bool Contains(TKey item) => owner.ContainsKey(item);
        public int IndexOf(TKey item) => owner.IndexOfKey(item);
        public void CopyTo(TKey[] array, int arrayIndex) => owner.keys.CopyTo(array, arrayIndex);
        public IEnumerator<TKey> GetEnumerator() => owner.keys.GetEnumerator();
    }
}
