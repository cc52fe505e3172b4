using System.Collections;
using System.Numerics;

namespace System.Runtime.CompilerServices;

/// <summary>
/// A hash table of ephemerons, in order of insertion. An entry whose key has died or been removed stays until the array is full.
/// </summary>
public sealed class ConditionalWeakTable<TKey, TValue> : IEnumerable<KeyValuePair<TKey, TValue>> where TKey : class where TValue : class
{
    private const int LeastCapacity = 8;

    /// <summary>Each is the index of a chain's first entry, plus one.</summary>
    private int[] buckets = new int[1];
    private Entry[] entries = [];
    private int used;

    public delegate TValue CreateValueCallback(TKey key);

    public bool TryGetValue(TKey key, out TValue value)
    {
        Ephemeron pair = Find(key);
        value = (TValue)pair?.Value;
        GC.KeepAlive(key);
        return pair != null;
    }

    public void Add(TKey key, TValue value)
    {
        if (!TryAdd(key, value)) Fail.Argument("An item with the same key has already been added.");
    }

    public bool TryAdd(TKey key, TValue value)
    {
        if (Find(key) != null) return false;
        if (used == entries.Length) Rebuild();
        Append(RuntimeHelpers.GetHashCode(key), new Ephemeron(key, value));
        return true;
    }

    public void AddOrUpdate(TKey key, TValue value)
    {
        if (Find(key) is { } pair) pair.Set(key, value);
        else Add(key, value);
    }

    public TValue GetOrAdd(TKey key, TValue value)
    {
        if (TryGetValue(key, out TValue present)) return present;
        Add(key, value);
        return value;
    }

    // A factory may itself add the key, and then that value wins.
    public TValue GetOrAdd(TKey key, Func<TKey, TValue> valueFactory)
    {
        ArgumentNullException.ThrowIfNull(valueFactory);
        return TryGetValue(key, out TValue present) ? present : GetOrAdd(key, valueFactory(key));
    }

    public TValue GetOrAdd<TArg>(TKey key, Func<TKey, TArg, TValue> valueFactory, TArg factoryArgument) where TArg : allows ref struct
    {
        ArgumentNullException.ThrowIfNull(valueFactory);
        return TryGetValue(key, out TValue present) ? present : GetOrAdd(key, valueFactory(key, factoryArgument));
    }

    public TValue GetValue(TKey key, CreateValueCallback createValueCallback)
    {
        ArgumentNullException.ThrowIfNull(createValueCallback);
        return TryGetValue(key, out TValue present) ? present : GetOrAdd(key, createValueCallback(key));
    }

    public TValue GetOrCreateValue(TKey key) => GetValue(key, static _ => Activator.CreateInstance<TValue>());
    public bool Remove(TKey key) => Remove(key, out _);

    public bool Remove(TKey key, out TValue value)
    {
        if (!TryGetValue(key, out value)) return false;
        Unlink(key).Clear();
        return true;
    }

    public void Clear()
    {
        // An enumerator may still hold the old array.
        for (int i = 0; i < used; i++) entries[i].Pair.Clear();
        (buckets, entries, used) = (new int[1], [], 0);
    }

    IEnumerator<KeyValuePair<TKey, TValue>> IEnumerable<KeyValuePair<TKey, TValue>>.GetEnumerator() => new Enumerator(entries, used);
    IEnumerator IEnumerable.GetEnumerator() => new Enumerator(entries, used);

    private Ephemeron Find(TKey key) => LinkTo(key) is > 0 and int link ? entries[link - 1].Pair : null;

    /// <summary>Takes a key that is present out of its chain, which would otherwise grow each time that the key came back.</summary>
    private Ephemeron Unlink(TKey key)
    {
        ref int link = ref LinkTo(key);
        Entry entry = entries[link - 1];
        link = entry.Next;
        return entry.Pair;
    }

    /// <summary>The link that leads to the key's entry, or else the zero that ends its chain.</summary>
    private ref int LinkTo(TKey key)
    {
        ArgumentNullException.ThrowIfNull(key);
        int hash = RuntimeHelpers.GetHashCode(key);
        ref int link = ref buckets[hash & (buckets.Length - 1)];
        while (link != 0)
        {
            ref Entry entry = ref entries[link - 1];
            if (entry.Hash == hash && entry.Pair.Key == key) break;
            link = ref entry.Next;
        }
        return ref link;
    }

    private void Append(int hash, Ephemeron pair)
    {
        ref int bucket = ref buckets[hash & (buckets.Length - 1)];
        entries[used] = new Entry { Pair = pair, Hash = hash, Next = bucket };
        bucket = ++used;
    }

    /// <summary>Moves the live entries to a new array that is at most half full.</summary>
    private void Rebuild()
    {
        Entry[] live = Array.FindAll(entries, static entry => entry.Pair.Key != null);
        int capacity = (int)BitOperations.RoundUpToPowerOf2((uint)Math.Max(2 * live.Length, LeastCapacity));
        (buckets, entries, used) = (new int[capacity], new Entry[capacity], 0);
        foreach (Entry entry in live) Append(entry.Hash, entry.Pair);
    }

    private struct Entry
    {
        internal Ephemeron Pair;
        internal int Hash;
        internal int Next;
    }

    /// <summary>Gives what was in the table when it was made, and still is.</summary>
    private sealed class Enumerator(Entry[] entries, int count) : IEnumerator<KeyValuePair<TKey, TValue>>
    {
        private KeyValuePair<TKey, TValue> current;
        private int next;

        public KeyValuePair<TKey, TValue> Current =>
            current.Key != null ? current : throw new InvalidOperationException("The enumerator is not at an entry.");

        object IEnumerator.Current => Current;

        public bool MoveNext()
        {
            while (next < count)
            {
                Ephemeron pair = entries[next++].Pair;
                if (pair.Key is not TKey key) continue;
                current = new(key, (TValue)pair.Value);
                return true;
            }
            return false;
        }

        public void Reset() { }
        public void Dispose() => (entries, count, current) = (null, 0, default);
    }
}
