using System.Linq;

namespace Interp;

/// <summary>
/// The store behind the immutable sets and dictionaries: entries in order of key or, given an equality comparer, of hash code.
/// A change that has no effect returns the same map.
/// </summary>
internal sealed class PersistentMap<TKey, TValue>(PersistentList<PersistentMap<TKey, TValue>.Entry> entries, IComparer<TKey> order,
    IEqualityComparer<TKey> equality)
{
    internal readonly struct Entry(int hash, TKey key, TValue value)
    {
        internal readonly int Hash = hash;
        internal readonly TKey Key = key;
        internal readonly TValue Value = value;
        internal KeyValuePair<TKey, TValue> Pair => new(Key, Value);
    }

    internal static PersistentMap<TKey, TValue> Sorted(IComparer<TKey> order) =>
        new(PersistentList<Entry>.Empty, order ?? Comparer<TKey>.Default, null);

    internal static PersistentMap<TKey, TValue> Hashed(IEqualityComparer<TKey> equality) =>
        new(PersistentList<Entry>.Empty, null, equality ?? EqualityComparer<TKey>.Default);

    internal PersistentList<Entry> Entries => entries;
    internal IComparer<TKey> Order => order;
    internal IEqualityComparer<TKey> Equality => equality;
    internal int Count => entries.Count;

    private PersistentMap<TKey, TValue> With(PersistentList<Entry> changed) => new(changed, order, equality);
    private int HashOf(TKey key) => equality == null || key == null ? 0 : equality.GetHashCode(key);

    /// <summary>The key's position, or the complement of where it would go.</summary>
    internal int IndexOf(TKey key)
    {
        int hash = HashOf(key), before = 0;
        for (PersistentList<Entry> node = entries; node.Count > 0;)
        {
            int side = order?.Compare(key, node.Element.Key) ?? (hash <= node.Element.Hash ? -1 : 1);
            if (side == 0) return before + node.Left.Count;
            if (side > 0) before += node.Left.Count + 1;
            node = side < 0 ? node.Left : node.Right;
        }
        for (; equality != null && before < Count && entries[before].Hash == hash; before++)
        {
            if (equality.Equals(entries[before].Key, key)) return before;
        }
        return ~before;
    }

    internal bool Contains(TKey key) => IndexOf(key) >= 0;

    internal bool TryGetValue(TKey key, out TValue value)
    {
        int index = IndexOf(key ?? throw CollectionErrors.NullKey());
        value = index < 0 ? default : entries[index].Value;
        return index >= 0;
    }

    internal bool TryGetKey(TKey key, out TKey actual)
    {
        int index = IndexOf(key);
        actual = index < 0 ? key : entries[index].Key;
        return index >= 0;
    }

    /// <summary>Adds or replaces a pair. Unless <paramref name="replace"/> is set, a different value under the key is an error.</summary>
    internal PersistentMap<TKey, TValue> Put(TKey key, TValue value, IEqualityComparer<TValue> values, bool replace)
    {
        int index = IndexOf(key ?? throw CollectionErrors.NullKey());
        if (index < 0) return With(entries.Insert(~index, new(HashOf(key), key, value)));
        if (values.Equals(entries[index].Value, value)) return this;
        if (!replace) throw new ArgumentException("An element with the same key but a different value already exists. Key: '" + key + "'");
        return With(entries.Replace(index, new(HashOf(key), key, value)));
    }

    internal PersistentMap<TKey, TValue> PutAll(
        IEnumerable<KeyValuePair<TKey, TValue>> pairs, IEqualityComparer<TValue> values, bool replace) =>
        pairs.Aggregate(this, (map, pair) => map.Put(pair.Key, pair.Value, values, replace));

    internal PersistentMap<TKey, TValue> Add(TKey key) =>
        IndexOf(key) is < 0 and int gap ? With(entries.Insert(~gap, new(HashOf(key), key, default))) : this;

    internal PersistentMap<TKey, TValue> Remove(TKey key) => IndexOf(key) is >= 0 and int index ? With(entries.RemoveAt(index)) : this;
    internal PersistentMap<TKey, TValue> Clear() => Count == 0 ? this : With(PersistentList<Entry>.Empty);
    internal PersistentMap<TKey, TValue> Union(IEnumerable<TKey> keys) => keys.Aggregate(this, (map, key) => map.Add(key));
    internal PersistentMap<TKey, TValue> Except(IEnumerable<TKey> keys) => keys.Aggregate(this, (map, key) => map.Remove(key));
    internal PersistentMap<TKey, TValue> Intersect(IEnumerable<TKey> keys) => Clear().Union(keys.Where(Contains));

    internal PersistentMap<TKey, TValue> SymmetricExcept(IEnumerable<TKey> keys) =>
        Clear().Union(keys).Keys().Aggregate(this, (map, key) => Contains(key) ? map.Remove(key) : map.Add(key));

    /// <summary>Whether each side has keys that the other lacks.</summary>
    internal (bool OnlyHere, bool OnlyThere) Differences(IEnumerable<TKey> keys)
    {
        PersistentMap<TKey, TValue> other = Clear().Union(keys);
        int shared = other.Keys().Count(Contains);
        return (shared < Count, shared < other.Count);
    }

    internal IEnumerable<TKey> Keys()
    {
        foreach (Entry entry in entries) yield return entry.Key;
    }
}

internal static class Pairs
{
    internal static IEnumerable<KeyValuePair<TKey, TValue>> From<TSource, TKey, TValue>(
        IEnumerable<TSource> source, Func<TSource, TKey> keySelector, Func<TSource, TValue> elementSelector)
    {
        ArgumentNullException.ThrowIfNull(source);
        ArgumentNullException.ThrowIfNull(keySelector);
        ArgumentNullException.ThrowIfNull(elementSelector);
        return source.Select(item => KeyValuePair.Create(keySelector(item), elementSelector(item)));
    }
}
