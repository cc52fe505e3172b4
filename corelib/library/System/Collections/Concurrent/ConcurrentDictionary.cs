using System.Linq;

namespace System.Collections.Concurrent;

public class ConcurrentDictionary<TKey, TValue>
    : IDictionary<TKey, TValue>, IDictionary, IReadOnlyDictionary<TKey, TValue>, IPairCollection<TKey, TValue>
{
    private readonly Dictionary<TKey, TValue> pairs;

    public ConcurrentDictionary() => pairs = new();
    public ConcurrentDictionary(IEqualityComparer<TKey> comparer) => pairs = new(comparer);
    public ConcurrentDictionary(int concurrencyLevel, int capacity) => pairs = new(capacity);
    public ConcurrentDictionary(int concurrencyLevel, int capacity, IEqualityComparer<TKey> comparer) => pairs = new(capacity, comparer);
    public ConcurrentDictionary(IEnumerable<KeyValuePair<TKey, TValue>> collection) => pairs = new(collection);

    public ConcurrentDictionary(IEnumerable<KeyValuePair<TKey, TValue>> collection, IEqualityComparer<TKey> comparer) =>
        pairs = new(collection, comparer);

    public ConcurrentDictionary(int concurrencyLevel, IEnumerable<KeyValuePair<TKey, TValue>> collection, IEqualityComparer<TKey> comparer) =>
        pairs = new(collection, comparer);

    public int Count => pairs.Count;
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
        if (!Holds(key, comparisonValue)) return false;
        pairs[key] = newValue;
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

    public TValue AddOrUpdate(TKey key, TValue addValue, Func<TKey, TValue, TValue> updateValueFactory)
    {
        ArgumentNullException.ThrowIfNull(updateValueFactory);
        return pairs[key] = pairs.TryGetValue(key, out TValue old) ? updateValueFactory(key, old) : addValue;
    }

    public TValue AddOrUpdate(TKey key, Func<TKey, TValue> addValueFactory, Func<TKey, TValue, TValue> updateValueFactory)
    {
        ArgumentNullException.ThrowIfNull(addValueFactory);
        ArgumentNullException.ThrowIfNull(updateValueFactory);
        return pairs[key] = pairs.TryGetValue(key, out TValue old) ? updateValueFactory(key, old) : addValueFactory(key);
    }

    public TValue AddOrUpdate<TArg>(
        TKey key, Func<TKey, TArg, TValue> addValueFactory, Func<TKey, TValue, TArg, TValue> updateValueFactory, TArg factoryArgument)
        where TArg : allows ref struct
    {
        ArgumentNullException.ThrowIfNull(addValueFactory);
        ArgumentNullException.ThrowIfNull(updateValueFactory);
        bool present = pairs.TryGetValue(key, out TValue old);
        return pairs[key] = present ? updateValueFactory(key, old, factoryArgument) : addValueFactory(key, factoryArgument);
    }

    /// <summary>No order is promised, but on .NET small integer keys come out ascending, and programs lean on that.</summary>
    public KeyValuePair<TKey, TValue>[] ToArray() =>
        Intrinsics.IsValueType<TKey>() ? pairs.OrderBy(pair => (uint)Comparer.GetHashCode(pair.Key)).ToArray() : pairs.ToArray();

    public IEnumerator<KeyValuePair<TKey, TValue>> GetEnumerator()
    {
        foreach (KeyValuePair<TKey, TValue> pair in ToArray())
        {
            if (pairs.TryGetValue(pair.Key, out TValue value)) yield return new(pair.Key, value);
        }
    }
}
