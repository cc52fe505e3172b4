using System.Linq;

namespace Interp;

/// <summary>
/// The store behind the immutable sets and dictionaries: entries in order of key or, given an equality comparer, of hash code.
/// A change that has no effect returns the same map.
/// </summary>
internal sealed class PersistentMap<TKey, TValue>(PersistentList<PersistentMap<TKey, TValue>.Entry> entries, IComparer<TKey> order,
    IEqualityComparer<TKey> equality)
{
    private const int LeastKeysToSort = 64;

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
        Find(key, HashOf(key), out int index);
        return index;
    }

    internal bool Contains(TKey key) => IndexOf(key) >= 0;

    internal bool TryGetValue(TKey key, out TValue value)
    {
        PersistentList<Entry> node = Find(key ?? throw CollectionErrors.NullKey(), HashOf(key), out _);
        value = node is null ? default : node.Element.Value;
        return node is not null;
    }

    internal bool TryGetKey(TKey key, out TKey actual)
    {
        PersistentList<Entry> node = Find(key, HashOf(key), out _);
        actual = node is null ? key : node.Element.Key;
        return node is not null;
    }

    /// <summary>The key's node and its position, or null and the complement of where it would go.</summary>
    private PersistentList<Entry> Find(TKey key, int hash, out int index)
    {
        index = 0;
        PersistentList<Entry> node = entries;
        while (node.Count > 0)
        {
            int side = order?.Compare(key, node.Element.Key) ?? hash.CompareTo(node.Element.Hash);
            if (side == 0) break;
            if (side > 0) index += node.Left.Count + 1;
            node = side < 0 ? node.Left : node.Right;
        }
        if (order is null) node = FindAmongSameHash(node, key, hash, ref index);
        else if (node.Count == 0) node = null;
        else index += node.Left.Count;
        if (node is null) index = ~index;
        return node;
    }

    /// <summary>Adds to <paramref name="passed"/> the entries that come before the key or its place.</summary>
    private PersistentList<Entry> FindAmongSameHash(PersistentList<Entry> node, TKey key, int hash, ref int passed)
    {
        while (node.Count > 0)
        {
            if (node.Element.Hash > hash)
            {
                node = node.Left;
                continue;
            }
            if (node.Element.Hash == hash && equality.Equals(node.Element.Key, key))
            {
                passed += node.Left.Count;
                return node;
            }
            int before = passed;
            if (node.Element.Hash == hash && FindAmongSameHash(node.Left, key, hash, ref passed) is { } found) return found;
            (passed, node) = (before + node.Left.Count + 1, node.Right);
        }
        return null;
    }

    /// <summary>Adds or replaces a pair. Unless <paramref name="replace"/> is set, a different value under the key is an error.</summary>
    internal PersistentMap<TKey, TValue> Put(TKey key, TValue value, IEqualityComparer<TValue> values, bool replace)
    {
        int hash = HashOf(key ?? throw CollectionErrors.NullKey());
        if (Find(key, hash, out int index) is not { } node) return With(entries.Insert(~index, new(hash, key, value)));
        if (values.Equals(node.Element.Value, value)) return this;
        if (!replace) throw new ArgumentException("An element with the same key but a different value already exists. Key: '" + key + "'");
        return With(entries.Replace(index, new(hash, key, value)));
    }

    internal PersistentMap<TKey, TValue> PutAll(
        IEnumerable<KeyValuePair<TKey, TValue>> pairs, IEqualityComparer<TValue> values, bool replace) =>
        pairs.Aggregate(this, (map, pair) => map.Put(pair.Key, pair.Value, values, replace));

    internal PersistentMap<TKey, TValue> Add(TKey key) =>
        IndexOf(key) is < 0 and int gap ? With(entries.Insert(~gap, new(HashOf(key), key, default))) : this;

    internal PersistentMap<TKey, TValue> Remove(TKey key) => IndexOf(key) is >= 0 and int index ? With(entries.RemoveAt(index)) : this;
    internal PersistentMap<TKey, TValue> Clear() => Count == 0 ? this : With(PersistentList<Entry>.Empty);
    internal PersistentMap<TKey, TValue> Except(IEnumerable<TKey> keys) => keys.Aggregate(this, (map, key) => map.Remove(key));
    internal PersistentMap<TKey, TValue> Intersect(IEnumerable<TKey> keys) => Clear().Union(keys.Where(Contains));

    internal PersistentMap<TKey, TValue> Union(IEnumerable<TKey> keys) =>
        Count == 0 && order is not null && keys is ICollection<TKey> { Count: >= LeastKeysToSort }
            ? FromSorted(keys.Order(order)) : keys.Aggregate(this, (map, key) => map.Add(key));

    /// <summary>Builds the tree at once. Of equal keys, the first is kept.</summary>
    private PersistentMap<TKey, TValue> FromSorted(IEnumerable<TKey> keys)
    {
        var distinct = new List<Entry>();
        foreach (TKey key in keys)
        {
            if (distinct.Count == 0 || order.Compare(distinct[^1].Key, key) != 0) distinct.Add(new(0, key, default));
        }
        return With(PersistentList<Entry>.From(distinct.Span));
    }

    internal PersistentMap<TKey, TValue> SymmetricExcept(IEnumerable<TKey> keys) =>
        Clear().Union(keys).Keys().Aggregate(this, (map, key) => Contains(key) ? map.Remove(key) : map.Add(key));

    /// <summary>Whether each side has keys that the other lacks.</summary>
    internal (bool OnlyHere, bool OnlyThere) Differences(IEnumerable<TKey> keys)
    {
        ArgumentNullException.ThrowIfNull(keys);
        var found = new HashSet<int>();
        bool isAnyMissing = false;
        foreach (TKey key in keys)
        {
            if (IndexOf(key) is >= 0 and int index) found.Add(index);
            else isAnyMissing = true;
        }
        return (found.Count < Count, isAnyMissing);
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
