using System.Linq;

namespace System.Collections.Concurrent;

public class ConcurrentDictionary<TKey, TValue>
    : IDictionary<TKey, TValue>, IDictionary, IReadOnlyDictionary<TKey, TValue>, IPairCollection<TKey, TValue>
{
    private const int UsualCapacity = 31;

    private readonly Dictionary<TKey, TValue> pairs;
    private readonly int firstCapacity;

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

    public TValue this[TKey key] { get => pairs[key]; set => pairs[key] = value; }

    public bool ContainsKey(TKey key) => pairs.ContainsKey(key);
    public bool TryGetValue(TKey key, out TValue value) => pairs.TryGetValue(key, out value);
    public bool TryAdd(TKey key, TValue value) => pairs.TryAdd(key, value);
    public bool TryRemove(TKey key, out TValue value) => pairs.Remove(key, out value);
    public bool TryRemove(KeyValuePair<TKey, TValue> item) => Holds(item.Key, item.Value) && pairs.Remove(item.Key);
    public void Clear() => pairs.Clear();
    bool IDictionary<TKey, TValue>.Remove(TKey key) => pairs.Remove(key);

    void IDictionary<TKey, TValue>.Add(TKey key, TValue value)
    {
        if (!pairs.TryAdd(key, value)) throw new ArgumentException("The key already existed in the dictionary.");
    }

    public bool TryUpdate(TKey key, TValue newValue, TValue comparisonValue)
    {
        int index = pairs.table.Find(key ?? throw CollectionErrors.NullKey());
        if (index < 0 || !DefaultEquality<TValue>.Same(pairs.table.Entries[index].Value, comparisonValue)) return false;
        pairs.table.Entries[index].Value = newValue;
        return true;
    }

    private bool Holds(TKey key, TValue expected) =>
        pairs.TryGetValue(key, out TValue value) && DefaultEquality<TValue>.Same(value, expected);

    public TValue GetOrAdd(TKey key, TValue value) => pairs.TryAdd(key, value) ? value : pairs[key];

    public TValue GetOrAdd(TKey key, Func<TKey, TValue> valueFactory)
    {
        ArgumentNullException.ThrowIfNull(valueFactory);
        return pairs.TryGetValue(key, out TValue value) ? value : GetOrAdd(key, valueFactory(key));
    }

    public TValue GetOrAdd<TArg>(TKey key, Func<TKey, TArg, TValue> valueFactory, TArg factoryArgument) where TArg : allows ref struct
    {
        ArgumentNullException.ThrowIfNull(valueFactory);
        return pairs.TryGetValue(key, out TValue value) ? value : GetOrAdd(key, valueFactory(key, factoryArgument));
    }

    // A factory may itself change the key's value, or wait while a task does. Then its result is stale, and the update starts again.

    public TValue AddOrUpdate(TKey key, TValue addValue, Func<TKey, TValue, TValue> updateValueFactory)
    {
        ArgumentNullException.ThrowIfNull(updateValueFactory);
        while (true)
        {
            bool present = pairs.TryGetValue(key, out TValue old);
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
            bool present = pairs.TryGetValue(key, out TValue old);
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
            bool present = pairs.TryGetValue(key, out TValue old);
            TValue value = present ? updateValueFactory(key, old, factoryArgument) : addValueFactory(key, factoryArgument);
            if (TryCommit(key, present, old, value)) return value;
        }
    }

    private bool TryCommit(TKey key, bool wasPresent, TValue old, TValue value) => wasPresent ? TryUpdate(key, value, old) : TryAdd(key, value);

    /// <summary>No order is promised, but programs print the one that .NET shows: by bucket, and the newest first within one.</summary>
    public KeyValuePair<TKey, TValue>[] ToArray()
    {
        if (!Intrinsics.IsValueType<TKey>()) return pairs.ToArray();
        int buckets = Capacities.ForHashTable(firstCapacity);
        while (buckets <= pairs.table.Used) buckets = Capacities.ForHashTable(checked(buckets * 2));
        return pairs.Reverse().OrderBy(pair => (uint)Comparer.GetHashCode(pair.Key) % (uint)buckets).ToArray();
    }

    public IEnumerator<KeyValuePair<TKey, TValue>> GetEnumerator()
    {
        foreach (KeyValuePair<TKey, TValue> pair in ToArray())
        {
            if (pairs.TryGetValue(pair.Key, out TValue value)) yield return new(pair.Key, value);
        }
    }

    public AlternateLookup<TAlternateKey> GetAlternateLookup<TAlternateKey>() where TAlternateKey : allows ref struct =>
        new(this, pairs.GetAlternateLookup<TAlternateKey>());

    public bool TryGetAlternateLookup<TAlternateKey>(out AlternateLookup<TAlternateKey> lookup) where TAlternateKey : allows ref struct
    {
        lookup = pairs.TryGetAlternateLookup<TAlternateKey>(out var inner) ? new(this, inner) : default;
        return lookup.Dictionary != null;
    }

    public readonly struct AlternateLookup<TAlternateKey> where TAlternateKey : allows ref struct
    {
        private readonly Dictionary<TKey, TValue>.AlternateLookup<TAlternateKey> inner;

        internal AlternateLookup(ConcurrentDictionary<TKey, TValue> owner, Dictionary<TKey, TValue>.AlternateLookup<TAlternateKey> inner) =>
            (Dictionary, this.inner) = (owner, inner);

        public ConcurrentDictionary<TKey, TValue> Dictionary { get; }

        public TValue this[TAlternateKey key]
        {
            get => inner.TryGetValue(key, out TValue value) ? value : throw new KeyNotFoundException();
            set => inner[key] = value;
        }

        public bool ContainsKey(TAlternateKey key) => inner.ContainsKey(key);
        public bool TryAdd(TAlternateKey key, TValue value) => inner.TryAdd(key, value);
        public bool TryGetValue(TAlternateKey key, out TValue value) => inner.TryGetValue(key, out value);
        public bool TryGetValue(TAlternateKey key, out TKey actualKey, out TValue value) => inner.TryGetValue(key, out actualKey, out value);
        public bool TryRemove(TAlternateKey key, out TValue value) => inner.Remove(key, out _, out value);
        public bool TryRemove(TAlternateKey key, out TKey actualKey, out TValue value) => inner.Remove(key, out actualKey, out value);
    }
}
