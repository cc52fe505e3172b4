namespace System.Collections.Generic;

public partial class Dictionary<TKey, TValue>
    : IDictionary<TKey, TValue>, IDictionary, IReadOnlyDictionary<TKey, TValue>, IPairCollection<TKey, TValue>
{
    internal HashTable<TKey, TValue> table;
    private KeyCollection keys;
    private ValueCollection values;

    public Dictionary() => table = new(0, null);
    public Dictionary(int capacity) : this(capacity, null) { }
    public Dictionary(IEqualityComparer<TKey> comparer) => table = new(0, comparer);

    public Dictionary(int capacity, IEqualityComparer<TKey> comparer)
    {
        if (capacity < 0) throw CollectionErrors.OutOfRange(nameof(capacity));
        table = new(capacity, comparer);
    }

    public Dictionary(IDictionary<TKey, TValue> dictionary) : this(dictionary, null) { }

    public Dictionary(IDictionary<TKey, TValue> dictionary, IEqualityComparer<TKey> comparer)
        : this((IEnumerable<KeyValuePair<TKey, TValue>>)dictionary ?? throw new ArgumentNullException(nameof(dictionary)), comparer) { }

    public Dictionary(IEnumerable<KeyValuePair<TKey, TValue>> collection) : this(collection, null) { }

    public Dictionary(IEnumerable<KeyValuePair<TKey, TValue>> collection, IEqualityComparer<TKey> comparer)
    {
        ArgumentNullException.ThrowIfNull(collection);
        table = new(collection is ICollection<KeyValuePair<TKey, TValue>> counted ? counted.Count : 0, comparer);
        foreach (KeyValuePair<TKey, TValue> pair in collection) Add(pair.Key, pair.Value);
    }

    public int Count => table.Count;
    public int Capacity => table.Capacity;
    public IEqualityComparer<TKey> Comparer => table.Comparer;
    public KeyCollection Keys => keys ??= new KeyCollection(this);
    public ValueCollection Values => values ??= new ValueCollection(this);
    ICollection<TKey> IDictionary<TKey, TValue>.Keys => Keys;
    ICollection<TValue> IDictionary<TKey, TValue>.Values => Values;

    public TValue this[TKey key]
    {
        get
        {
            if (key == null) throw CollectionErrors.NullKey();
            int index = table.Find(key);
            if (index < 0) throw CollectionErrors.MissingKey(key);
            return table.Entries[index].Value;
        }
        set
        {
            if (key == null) throw CollectionErrors.NullKey();
            table.FindOrAdd(key, out _).Value = value;
        }
    }

    public bool TryGetValue(TKey key, out TValue value)
    {
        if (key == null) throw CollectionErrors.NullKey();
        int index = table.Find(key);
        if (index < 0)
        {
            value = default;
            return false;
        }
        value = table.Entries[index].Value;
        return true;
    }

    public bool ContainsKey(TKey key) => key == null ? throw CollectionErrors.NullKey() : table.Find(key) >= 0;

    public bool ContainsValue(TValue value)
    {
        foreach (KeyValuePair<TKey, TValue> pair in this)
        {
            if (DefaultEquality<TValue>.Same(pair.Value, value)) return true;
        }
        return false;
    }

    public void Add(TKey key, TValue value)
    {
        if (!TryAdd(key, value)) throw CollectionErrors.DuplicateKey(key);
    }

    public bool TryAdd(TKey key, TValue value)
    {
        if (key == null) throw CollectionErrors.NullKey();
        ref HashTable<TKey, TValue>.Entry entry = ref table.FindOrAdd(key, out bool existed);
        if (existed) return false;
        entry.Value = value;
        return true;
    }

    public bool Remove(TKey key) => key == null ? throw CollectionErrors.NullKey() : table.Remove(key, out _);
    public bool Remove(TKey key, out TValue value) => key == null ? throw CollectionErrors.NullKey() : table.Remove(key, out value);
    public void Clear() => table.Clear();
    public int EnsureCapacity(int capacity) => table.EnsureCapacity(capacity);
    public void TrimExcess() => table.Trim(table.Count);
    public void TrimExcess(int capacity) => table.Trim(capacity);

    public Enumerator GetEnumerator() => new(this);
    IEnumerator<KeyValuePair<TKey, TValue>> IEnumerable<KeyValuePair<TKey, TValue>>.GetEnumerator() => new Enumerator(this);

    public struct Enumerator : IEnumerator<KeyValuePair<TKey, TValue>>, IDictionaryEnumerator
    {
        private readonly Dictionary<TKey, TValue> owner;
        private HashCursor cursor;
        private KeyValuePair<TKey, TValue> current;

        internal Enumerator(Dictionary<TKey, TValue> owner)
        {
            this.owner = owner;
            cursor.Version = owner.table.Version;
        }

        public readonly KeyValuePair<TKey, TValue> Current => current;
        readonly object IEnumerator.Current => cursor.Checked(current);
        readonly DictionaryEntry IDictionaryEnumerator.Entry => cursor.Checked(new DictionaryEntry(current.Key, current.Value));
        readonly object IDictionaryEnumerator.Key => cursor.Checked(current.Key);
        readonly object IDictionaryEnumerator.Value => cursor.Checked(current.Value);

        public bool MoveNext()
        {
            if (!cursor.Advance(ref owner.table))
            {
                current = default;
                return false;
            }
            ref HashTable<TKey, TValue>.Entry entry = ref owner.table.Entries[cursor.Next - 1];
            current = new KeyValuePair<TKey, TValue>(entry.Key, entry.Value);
            return true;
        }

        void IEnumerator.Reset()
        {
            cursor.Reset(owner.table.Version);
            current = default;
        }

        public readonly void Dispose() { }
    }
}
