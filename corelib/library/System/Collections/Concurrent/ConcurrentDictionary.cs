using System.Linq;

namespace System.Collections.Concurrent;

/// <summary>
/// It needs no lock. A thread can lose its turn only in the program's code, which is called only to search, and a search starts again
/// if the table has changed meanwhile. What follows the search is undivided.
/// </summary>
public class ConcurrentDictionary<TKey, TValue>
    : IDictionary<TKey, TValue>, IDictionary, IReadOnlyDictionary<TKey, TValue>, IPairCollection<TKey, TValue>
{
    private const int UsualCapacity = 31;

    private readonly Dictionary<TKey, TValue> pairs;
    private readonly int firstCapacity;

    /// <summary>Each counts its kind of change, to any entry.</summary>
    private int keyChanges, valueChanges;
    private List<KeyWatch> watches;

    public ConcurrentDictionary() : this(-1, UsualCapacity, null) { }
    public ConcurrentDictionary(IEqualityComparer<TKey> comparer) : this(-1, UsualCapacity, comparer) { }
    public ConcurrentDictionary(int concurrencyLevel, int capacity) : this(concurrencyLevel, capacity, null) { }
    public ConcurrentDictionary(IEnumerable<KeyValuePair<TKey, TValue>> collection) : this(-1, collection, null) { }

    public ConcurrentDictionary(IEnumerable<KeyValuePair<TKey, TValue>> collection, IEqualityComparer<TKey> comparer)
        : this(-1, collection, comparer) { }

    public ConcurrentDictionary(int concurrencyLevel, int capacity, IEqualityComparer<TKey> comparer)
    {
        if (concurrencyLevel is 0 or < -1)
        {
            Fail.OutOfRange(nameof(concurrencyLevel), "The concurrencyLevel argument must be positive, or -1 to indicate a default level.");
        }
        ArgumentOutOfRangeException.ThrowIfNegative(capacity);
        (pairs, firstCapacity) = (new(comparer), Math.Max(capacity, concurrencyLevel));
    }

    public ConcurrentDictionary(int concurrencyLevel, IEnumerable<KeyValuePair<TKey, TValue>> collection, IEqualityComparer<TKey> comparer)
        : this(concurrencyLevel, collection != null && collection.TryGetNonEnumeratedCount(out int count)
            ? Math.Max(count, UsualCapacity)
            : UsualCapacity, comparer)
    {
        ArgumentNullException.ThrowIfNull(collection);
        foreach ((TKey key, TValue value) in collection)
        {
            if (!pairs.TryAdd(key, value)) Fail.Argument("The source argument contains duplicate keys.");
        }
    }

    public int Count => pairs.Count;
    CopyRules IUntypedCollection<KeyValuePair<TKey, TValue>>.Rules => CopyRules.Lenient;
    ArgumentException IUntypedDictionary<TKey, TValue>.NullValue() => new("The value was of an incorrect type for this dictionary.");
    object ICollection.SyncRoot => throw CollectionErrors.NoSyncRoot();
    public bool IsEmpty => pairs.Count == 0;
    public IEqualityComparer<TKey> Comparer => pairs.Comparer;
    public ICollection<TKey> Keys => Array.ConvertAll(ToArray(), pair => pair.Key).AsReadOnly();
    public ICollection<TValue> Values => Array.ConvertAll(ToArray(), pair => pair.Value).AsReadOnly();

    public TValue this[TKey key]
    {
        get => TryGetValue(key, out TValue value) ? value : throw CollectionErrors.MissingKey(key);
        set
        {
            int index = Find(key, out uint hash);
            if (index < 0) Insert(key, hash, value);
            else Replace(index, value);
        }
    }

    public bool ContainsKey(TKey key) => Find(key, out _) >= 0;
    public bool TryGetValue(TKey key, out TValue value) => TryRead(Find(key, out _), out _, out value);
    public bool TryRemove(TKey key, out TValue value) => TryRemoveAt(Find(key, out _), out _, out value);
    public bool TryRemove(KeyValuePair<TKey, TValue> item) => TryRemoveAt(FindPair(item.Key, item.Value), out _, out _);
    bool IDictionary<TKey, TValue>.Remove(TKey key) => TryRemove(key, out _);

    public void Clear()
    {
        keyChanges++;
        watches?.ForEach(watch => watch.SawKeyChange = true);
        pairs.Clear();
    }

    public bool TryAdd(TKey key, TValue value)
    {
        if (Find(key, out uint hash) >= 0) return false;
        Insert(key, hash, value);
        return true;
    }

    void IDictionary<TKey, TValue>.Add(TKey key, TValue value)
    {
        if (!TryAdd(key, value)) throw new ArgumentException("The key already existed in the dictionary.");
    }

    public bool TryUpdate(TKey key, TValue newValue, TValue comparisonValue)
    {
        int index = FindPair(key, comparisonValue);
        if (index >= 0) Replace(index, newValue);
        return index >= 0;
    }

    private int Find(TKey key, out uint hash)
    {
        if (key == null) throw CollectionErrors.NullKey();
        hash = pairs.table.Hash(key);
        int seen = keyChanges, index = pairs.table.FindHashed(key, hash);
        return seen == keyChanges ? index : FindAmidChanges(key, hash);
    }

    private int FindAmidChanges(TKey key, uint hash)
    {
        while (true)
        {
            using var watch = new KeyWatch(watches ??= [], hash);
            int found = -1;
            foreach (int index in pairs.table.IndicesOf(hash))
            {
                if (found < 0 && !watch.SawKeyChange && Comparer.Equals(pairs.table.Entries[index].Key, key)) found = index;
            }
            if (!watch.SawKeyChange) return found;
        }
    }

    private int FindPair(TKey key, TValue expected)
    {
        int index = Find(key, out uint hash);
        (int, int) seen = (keyChanges, valueChanges);
        if (!Holds(index, expected)) return -1;
        return seen == (keyChanges, valueChanges) ? index : FindPairAmidChanges(key, hash, expected);
    }

    private int FindPairAmidChanges(TKey key, uint hash, TValue expected)
    {
        while (true)
        {
            int index = FindAmidChanges(key, hash);
            using var watch = new KeyWatch(watches, hash);
            if (!Holds(index, expected)) return -1;
            if (!watch.SawKeyChange && !watch.SawValueChange) return index;
        }
    }

    private bool Holds(int index, TValue expected) => index >= 0 && DefaultEquality<TValue>.Same(pairs.table.Entries[index].Value, expected);

    private void NoteChange(uint hash, bool isOfKey)
    {
        if (isOfKey) keyChanges++;
        else valueChanges++;
        for (int i = 0; i < watches?.Count; i++)
        {
            if (watches[i].Hash != hash) continue;
            if (isOfKey) watches[i].SawKeyChange = true;
            else watches[i].SawValueChange = true;
        }
    }

    private void Insert(TKey key, uint hash, TValue value)
    {
        NoteChange(hash, isOfKey: true);
        pairs.table.Add(key, hash).Value = value;
    }

    private void Replace(int index, TValue value)
    {
        NoteChange(pairs.table.Entries[index].Hash, isOfKey: false);
        pairs.table.Entries[index].Value = value;
    }

    private bool TryRead(int index, out TKey key, out TValue value)
    {
        (key, value) = index < 0 ? default : (pairs.table.Entries[index].Key, pairs.table.Entries[index].Value);
        return index >= 0;
    }

    private bool TryRemoveAt(int index, out TKey key, out TValue value)
    {
        if (!TryRead(index, out key, out value)) return false;
        NoteChange(pairs.table.Entries[index].Hash, isOfKey: true);
        pairs.table.RemoveAt(index);
        return true;
    }

    public TValue GetOrAdd(TKey key, TValue value)
    {
        if (TryRead(Find(key, out uint hash), out _, out TValue present)) return present;
        Insert(key, hash, value);
        return value;
    }

    public TValue GetOrAdd(TKey key, Func<TKey, TValue> valueFactory)
    {
        ArgumentNullException.ThrowIfNull(valueFactory);
        return TryGetValue(key, out TValue value) ? value : GetOrAdd(key, valueFactory(key));
    }

    public TValue GetOrAdd<TArg>(TKey key, Func<TKey, TArg, TValue> valueFactory, TArg factoryArgument) where TArg : allows ref struct
    {
        ArgumentNullException.ThrowIfNull(valueFactory);
        return TryGetValue(key, out TValue value) ? value : GetOrAdd(key, valueFactory(key, factoryArgument));
    }

    // A factory may itself change the key's value, or another thread may meanwhile. Then its result is stale, and the update starts again.

    public TValue AddOrUpdate(TKey key, TValue addValue, Func<TKey, TValue, TValue> updateValueFactory)
    {
        ArgumentNullException.ThrowIfNull(updateValueFactory);
        while (true)
        {
            bool present = TryGetValue(key, out TValue old);
            TValue value = present ? updateValueFactory(key, old) : addValue;
            if (TryCommit(key, present, old, value)) return value;
        }
    }

    public TValue AddOrUpdate(TKey key, Func<TKey, TValue> addValueFactory, Func<TKey, TValue, TValue> updateValueFactory)
    {
        ArgumentNullException.ThrowIfNull(addValueFactory);
        ArgumentNullException.ThrowIfNull(updateValueFactory);
        while (true)
        {
            bool present = TryGetValue(key, out TValue old);
            TValue value = present ? updateValueFactory(key, old) : addValueFactory(key);
            if (TryCommit(key, present, old, value)) return value;
        }
    }

    public TValue AddOrUpdate<TArg>(
        TKey key, Func<TKey, TArg, TValue> addValueFactory, Func<TKey, TValue, TArg, TValue> updateValueFactory, TArg factoryArgument)
        where TArg : allows ref struct
    {
        ArgumentNullException.ThrowIfNull(addValueFactory);
        ArgumentNullException.ThrowIfNull(updateValueFactory);
        while (true)
        {
            bool present = TryGetValue(key, out TValue old);
            TValue value = present ? updateValueFactory(key, old, factoryArgument) : addValueFactory(key, factoryArgument);
            if (TryCommit(key, present, old, value)) return value;
        }
    }

    private bool TryCommit(TKey key, bool wasPresent, TValue old, TValue value) => wasPresent ? TryUpdate(key, value, old) : TryAdd(key, value);

    /// <summary>No order is promised, but programs print the one that .NET shows: by bucket, and the newest first within one.</summary>
    public KeyValuePair<TKey, TValue>[] ToArray()
    {
        var snapshot = new KeyValuePair<TKey, TValue>[Count];
        int copied = 0;
        foreach (KeyValuePair<TKey, TValue> pair in pairs) snapshot[copied++] = pair;
        if (!Intrinsics.IsValueType<TKey>()) return snapshot;
        int buckets = Capacities.ForHashTable(firstCapacity);
        while (buckets <= pairs.table.Used) buckets = Capacities.ForHashTable(checked(buckets * 2));
        return InBucketOrder(snapshot, buckets);
    }

    private KeyValuePair<TKey, TValue>[] InBucketOrder(KeyValuePair<TKey, TValue>[] snapshot, int buckets)
    {
        // Each bucket is a chain of places in the snapshot, counted from one.
        int[] newest = new int[buckets], older = new int[snapshot.Length];
        for (int i = 0; i < snapshot.Length; i++)
        {
            ref int head = ref newest[(uint)Comparer.GetHashCode(snapshot[i].Key) % (uint)buckets];
            (older[i], head) = (head, i + 1);
        }
        var ordered = new KeyValuePair<TKey, TValue>[snapshot.Length];
        int copied = 0;
        foreach (int head in newest)
        {
            for (int place = head; place != 0; place = older[place - 1]) ordered[copied++] = snapshot[place - 1];
        }
        return ordered;
    }

    public IEnumerator<KeyValuePair<TKey, TValue>> GetEnumerator()
    {
        int keysBefore = keyChanges, valuesBefore = valueChanges;
        foreach (KeyValuePair<TKey, TValue> pair in ToArray())
        {
            if (keyChanges == keysBefore && valueChanges == valuesBefore) yield return pair;
            else if (TryGetValue(pair.Key, out TValue value)) yield return new(pair.Key, value);
        }
    }

    public AlternateLookup<TAlternateKey> GetAlternateLookup<TAlternateKey>() where TAlternateKey : allows ref struct =>
        TryGetAlternateLookup(out AlternateLookup<TAlternateKey> lookup) ? lookup : throw CollectionErrors.NoAlternateKeys();

    public bool TryGetAlternateLookup<TAlternateKey>(out AlternateLookup<TAlternateKey> lookup) where TAlternateKey : allows ref struct
    {
        lookup = pairs.table.Alternate<TAlternateKey>() is { } comparer ? new(this, comparer) : default;
        return lookup.Dictionary != null;
    }

    public readonly struct AlternateLookup<TAlternateKey> where TAlternateKey : allows ref struct
    {
        private readonly IAlternateEqualityComparer<TAlternateKey, TKey> comparer;

        internal AlternateLookup(ConcurrentDictionary<TKey, TValue> owner, IAlternateEqualityComparer<TAlternateKey, TKey> comparer) =>
            (Dictionary, this.comparer) = (owner, comparer);

        public ConcurrentDictionary<TKey, TValue> Dictionary { get; }

        public TValue this[TAlternateKey key]
        {
            get => TryGetValue(key, out TValue value) ? value : throw new KeyNotFoundException();
            set
            {
                int index = Find(key);
                if (index < 0) Dictionary[comparer.Create(key)] = value;
                else Dictionary.Replace(index, value);
            }
        }

        public bool ContainsKey(TAlternateKey key) => Find(key) >= 0;
        public bool TryAdd(TAlternateKey key, TValue value) => !ContainsKey(key) && Dictionary.TryAdd(comparer.Create(key), value);
        public bool TryGetValue(TAlternateKey key, out TValue value) => TryGetValue(key, out _, out value);
        public bool TryGetValue(TAlternateKey key, out TKey actualKey, out TValue value) => Dictionary.TryRead(Find(key), out actualKey, out value);
        public bool TryRemove(TAlternateKey key, out TValue value) => TryRemove(key, out _, out value);
        public bool TryRemove(TAlternateKey key, out TKey actualKey, out TValue value) => Dictionary.TryRemoveAt(Find(key), out actualKey, out value);

        private int Find(TAlternateKey key)
        {
            while (true)
            {
                int seen = Dictionary.keyChanges, index = Dictionary.pairs.table.Find(key, comparer);
                if (seen == Dictionary.keyChanges) return index;
            }
        }
    }
}
