using System.Linq;

namespace System.Collections;

/// <summary>
/// Open addressing with double hashing, enumerated from the last slot down, which gives .NET's order for keys such as integers.
/// </summary>
[Serializable]
public partial class Hashtable : IDictionary, ICloneable
{
    private const float FullLoad = 0.72f;

    /// <summary>The key of a slot whose entry was removed. A search goes on past it.</summary>
    private static readonly object Removed = new();

    private (object Key, object Value, int Hash)[] slots;
    private float load;
    private int count, removed, version;

    public Hashtable() : this(0, 1f, null) { }
    public Hashtable(int capacity) : this(capacity, 1f, null) { }
    public Hashtable(int capacity, float loadFactor) : this(capacity, loadFactor, null) { }
    public Hashtable(IEqualityComparer equalityComparer) : this(0, 1f, equalityComparer) { }
    public Hashtable(int capacity, IEqualityComparer equalityComparer) : this(capacity, 1f, equalityComparer) { }
    public Hashtable(IDictionary d) : this(d, 1f, null) { }
    public Hashtable(IDictionary d, float loadFactor) : this(d, loadFactor, null) { }
    public Hashtable(IDictionary d, IEqualityComparer equalityComparer) : this(d, 1f, equalityComparer) { }

    public Hashtable(int capacity, float loadFactor, IEqualityComparer equalityComparer)
    {
        if (capacity < 0) throw CollectionErrors.Negative(nameof(capacity));
        if (loadFactor is not (>= 0.1f and <= 1f)) throw CollectionErrors.OutOfRange(nameof(loadFactor));
        (load, EqualityComparer) = (FullLoad * loadFactor, equalityComparer);
        double size = capacity / (double)load;
        if (size > int.MaxValue)
        {
            Fail.Argument("Hashtable's capacity overflowed and went negative. Check load factor, capacity and the current size of the table.",
                nameof(capacity));
        }
        slots = new (object, object, int)[Capacities.ForHashTable((int)(capacity / load))];
    }

    public Hashtable(IDictionary d, float loadFactor, IEqualityComparer equalityComparer) : this(d?.Count ?? 0, loadFactor, equalityComparer)
    {
        ArgumentNullException.ThrowIfNull(d);
        foreach (DictionaryEntry entry in d) Add(entry.Key, entry.Value);
    }

    public virtual int Count => count;
    public virtual ICollection Keys => field ??= new Column(this, pair => pair.Key);
    public virtual ICollection Values => field ??= new Column(this, pair => pair.Value);
    public virtual bool IsFixedSize => false;
    public virtual bool IsReadOnly => false;
    public virtual bool IsSynchronized => false;
    public virtual object SyncRoot => this;
    protected IEqualityComparer EqualityComparer { get; private set; }

    public virtual object this[object key]
    {
        get => Find(key) is >= 0 and int index ? slots[index].Value : null;
        set => Put(key, value, replace: true);
    }

    public static Hashtable Synchronized(Hashtable table) =>
        new SynchronizedHashtable(table ?? throw new ArgumentNullException(nameof(table)));

    protected virtual int GetHash(object key) => EqualityComparer?.GetHashCode(key) ?? key.GetHashCode();
    protected virtual bool KeyEquals(object item, object key) => item == key || (EqualityComparer?.Equals(item, key) ?? item.Equals(key));

    private int HashOf(object key) => GetHash(key ?? throw CollectionErrors.NullKey()) & int.MaxValue;
    private int NextSlot(int index, int hash) => (int)((index + 1L + (uint)hash * 101 % (uint)(slots.Length - 1)) % slots.Length);

    /// <summary>Threads may read while one writes, and that one may get its turn during a comparison.</summary>
    private int Find(object key)
    {
        int hash = HashOf(key);
        while (true)
        {
            int seen = version, index = Probe(key, hash);
            if (seen == version) return index;
        }
    }

    private int Probe(object key, int hash)
    {
        int index = hash % slots.Length;
        for (int tries = 0; tries < slots.Length && slots[index].Key != null; tries++, index = NextSlot(index, hash))
        {
            if (slots[index].Hash == hash && slots[index].Key != Removed && KeyEquals(slots[index].Key, key)) return index;
        }
        return -1;
    }

    private void Put(object key, object value, bool replace)
    {
        int limit = (int)(load * slots.Length);
        if (count >= limit) Rehash(Capacities.ForHashTable(checked(slots.Length * 2)));
        else if (removed > Math.Max(slots.Length - limit, 100)) Rehash(slots.Length);
        int index = Find(key);
        if (index >= 0 && !replace)
        {
            throw new ArgumentException(
                "Item has already been added. Key in dictionary: '" + slots[index].Key + "'  Key being added: '" + key + "'");
        }
        version++;
        if (index >= 0) slots[index].Value = value;
        else Place((key, value, HashOf(key)));
    }

    private void Place((object Key, object Value, int Hash) entry)
    {
        int index = entry.Hash % slots.Length;
        while (InUse(slots[index].Key)) index = NextSlot(index, entry.Hash);
        if (slots[index].Key == Removed) removed--;
        slots[index] = entry;
        count++;
    }

    private void Rehash(int size)
    {
        var old = slots;
        (slots, count, removed) = (new (object, object, int)[size], 0, 0);
        version++;
        foreach (var entry in old)
        {
            if (InUse(entry.Key)) Place(entry);
        }
    }

    private static bool InUse(object key) => key != null && key != Removed;

    public virtual void Add(object key, object value) => Put(key, value, replace: false);
    public virtual bool Contains(object key) => ContainsKey(key);
    public virtual bool ContainsKey(object key) => Find(key) >= 0;
    public virtual bool ContainsValue(object value) => Array.Exists(slots, slot => InUse(slot.Key) && Equals(slot.Value, value));

    public virtual void Remove(object key)
    {
        int index = Find(key);
        if (index < 0) return;
        slots[index] = (Removed, null, 0);
        (count, removed, version) = (count - 1, removed + 1, version + 1);
    }

    public virtual void Clear()
    {
        Array.Clear(slots);
        (count, removed, version) = (0, 0, version + 1);
    }

    public virtual object Clone() => new Hashtable(this, load / FullLoad, EqualityComparer);
    public virtual void CopyTo(Array array, int arrayIndex) => ArrayList.Boxed(this).CopyTo(array, arrayIndex);
    public virtual IDictionaryEnumerator GetEnumerator() => new EntryEnumerator<object, object>(Pairs().GetEnumerator());
    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    private IEnumerable<KeyValuePair<object, object>> Pairs()
    {
        int expected = version;
        for (int index = slots.Length - 1; index >= 0; index--)
        {
            if (InUse(slots[index].Key)) yield return new(slots[index].Key, slots[index].Value);
            if (version != expected) throw CollectionErrors.Modified();
        }
    }

    private sealed class Column(Hashtable owner, Func<KeyValuePair<object, object>, object> part) : ICollection
    {
        public int Count => owner.count;
        public bool IsSynchronized => false;
        public object SyncRoot => owner;

        public void CopyTo(Array array, int index) => owner.Pairs().Select(part).ToArray().CopyTo(array, index);
        public IEnumerator GetEnumerator() => owner.Pairs().Select(part).GetEnumerator();
    }
}
