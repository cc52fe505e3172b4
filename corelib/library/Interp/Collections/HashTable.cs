namespace Interp;

/// <summary>The value type of a <see cref="HashTable{TKey, TValue}"/> that is used as a set.</summary>
internal struct NoValue;

internal static class HashBuckets
{
    /// <summary>2^32 over the golden ratio. The top bits of a product with it depend on every bit of the hash code.</summary>
    internal const uint Mix = 0x9E3779B9;

    /// <summary>No chain of strings gets this long by chance.</summary>
    internal const int LongChain = 64;

    /// <summary>Shared by all tables with no entries, so that a lookup needs no null test. Never written.</summary>
    internal static readonly int[] None = new int[2];
}

/// <summary>
/// The chained hash table inside Dictionary, HashSet and LINQ's grouping. Entries lie in insertion order, and the slot freed last is
/// reused first, which gives .NET's enumeration order. A null key is an ordinary key here.
/// Strings start with a fixed hash. Once a chain of them is too long, the table goes over to their keyed hash codes for good.
/// </summary>
internal struct HashTable<TKey, TValue>
{
    internal struct Entry
    {
        internal uint Hash;

        /// <summary>In use: one more than the next index in the chain, or 0. Free: the complement of such a link in the free list.</summary>
        internal int Link;

        internal TKey Key;
        internal TValue Value;
    }

    private int[] buckets;
    internal Entry[] Entries;

    /// <summary>Null for the default comparer, which is then called directly.</summary>
    private IEqualityComparer<TKey> custom;

    private int shift;
    private int freeLink;

    /// <summary>How many entries have ever been handed out, including those now free.</summary>
    internal int Used;

    internal int Count;
    internal int Version;

    internal HashTable(int capacity, IEqualityComparer<TKey> comparer)
    {
        buckets = HashBuckets.None;
        shift = 31;
        if (comparer != null) custom = StandInFor(comparer);
        if (capacity > 0) Resize(Capacities.ForHashTable(capacity));
    }

    internal readonly IEqualityComparer<TKey> Comparer =>
        custom is FixedStringHashing standIn ? (IEqualityComparer<TKey>)standIn.Original : custom ?? EqualityComparer<TKey>.Default;

    internal readonly int Capacity => Entries == null ? 0 : Entries.Length;

    /// <summary>The index of the key's entry, or -1.</summary>
    internal readonly int Find(TKey key)
    {
        if (custom != null) return FindWithComparer(key, HashOf(key));
        uint hash = DefaultHashOf(key);
        int index = buckets[hash >> shift] - 1;
        Entry[] entries = Entries;
        while (index >= 0)
        {
            ref Entry entry = ref entries[index];
            if (entry.Hash == hash && DefaultEquality<TKey>.Same(entry.Key, key)) break;
            index = entry.Link - 1;
        }
        return index;
    }

    internal readonly uint Hash(TKey key) => custom == null ? DefaultHashOf(key) : HashOf(key);

    /// <summary>The same as <see cref="Find(TKey)"/>, for a caller that has the key's <see cref="Hash"/>.</summary>
    internal readonly int FindHashed(TKey key, uint hash)
    {
        if (custom != null) return FindWithComparer(key, hash);
        int index = buckets[hash >> shift] - 1;
        Entry[] entries = Entries;
        while (index >= 0 && !(entries[index].Hash == hash && DefaultEquality<TKey>.Same(entries[index].Key, key))) index = entries[index].Link - 1;
        return index;
    }

    /// <summary>The entries that have this hash. It calls no comparer.</summary>
    internal readonly List<int> IndicesOf(uint hash)
    {
        List<int> indices = [];
        for (int index = buckets[hash >> shift] - 1; index >= 0; index = Entries[index].Link - 1)
        {
            if (Entries[index].Hash == hash) indices.Add(index);
        }
        return indices;
    }

    /// <summary>The comparer for lookups by another kind of key, or null if this table's comparer has no such lookups.</summary>
    internal readonly IAlternateEqualityComparer<TAlternate, TKey> Alternate<TAlternate>() where TAlternate : allows ref struct
    {
        object comparer = custom;
        if (Intrinsics.Is<TKey, string>() && custom is null) comparer = StringComparer.Ordinal.WithFixedHashes();
        else if (custom is DefaultEquality<string>) comparer = StringComparer.Ordinal;
        return comparer as IAlternateEqualityComparer<TAlternate, TKey>;
    }

    internal readonly int Find<TAlternate>(TAlternate key, IAlternateEqualityComparer<TAlternate, TKey> comparer)
        where TAlternate : allows ref struct
    {
        // The lookup may be older than the change to keyed hashes.
        if (!HasFixedHashes && comparer is FixedStringHashing) comparer = Alternate<TAlternate>();
        uint hash = (uint)comparer.GetHashCode(key) * HashBuckets.Mix;
        int index = buckets[hash >> shift] - 1;
        while (index >= 0 && (Entries[index].Hash != hash || !comparer.Equals(key, Entries[index].Key))) index = Entries[index].Link - 1;
        return index;
    }

    /// <summary>The key's entry, which is added with a default value if there was none.</summary>
    internal ref Entry FindOrAdd(TKey key, out bool existed)
    {
        uint hash;
        int index;
        if (custom == null)
        {
            hash = DefaultHashOf(key);
            Entry[] entries = Entries;
            for (index = buckets[hash >> shift] - 1; index >= 0; index = entries[index].Link - 1)
            {
                ref Entry entry = ref entries[index];
                if (entry.Hash != hash || !DefaultEquality<TKey>.Same(entry.Key, key)) continue;
                existed = true;
                return ref entry;
            }
        }
        else
        {
            hash = HashOf(key);
            index = FindWithComparer(key, hash);
            existed = index >= 0;
            if (existed) return ref Entries[index];
        }
        existed = false;
        return ref Add(key, hash);
    }

    /// <summary>The key must be absent.</summary>
    internal ref Entry Add(TKey key, uint hash)
    {
        int index = freeLink - 1;
        if (index >= 0)
        {
            freeLink = ~Entries[index].Link;
        }
        else
        {
            if (Entries == null || Used == Entries.Length) Resize(Capacities.ForHashTable(checked(Used * 2)));
            index = Used++;
        }
        ref int bucket = ref buckets[hash >> shift];
        ref Entry entry = ref Entries[index];
        entry.Hash = hash;
        entry.Link = bucket;
        entry.Key = key;
        bucket = index + 1;
        Count++;
        Version++;
        if (Intrinsics.Is<TKey, string>() && entry.Link != 0) CheckChain(entry.Link);
        return ref entry;
    }

    private void CheckChain(int link)
    {
        Entry[] entries = Entries;
        int length = 0;
        for (; link != 0; link = entries[link - 1].Link) length++;
        if (length > HashBuckets.LongChain && HasFixedHashes) SwitchToKeyedHashes();
    }

    /// <summary>Changes to the keyed hashes. Every entry stays where it is, so references to it stay good.</summary>
    private void SwitchToKeyedHashes()
    {
        custom = Comparer;
        new Span<int>(buckets).Clear();
        for (int index = NextInUse(0); index >= 0; index = NextInUse(index + 1))
        {
            ref Entry entry = ref Entries[index];
            entry.Hash = HashOf(entry.Key);
            ref int head = ref buckets[entry.Hash >> shift];
            entry.Link = head;
            head = index + 1;
        }
    }

    internal bool Remove(TKey key, out TValue value)
    {
        int index = Find(key);
        if (index < 0)
        {
            value = default;
            return false;
        }
        value = Entries[index].Value;
        RemoveAt(index);
        return true;
    }

    /// <summary>Frees an entry in use. The version stays, because removing during enumeration is allowed.</summary>
    internal void RemoveAt(int index)
    {
        Entry[] entries = Entries;
        ref Entry entry = ref entries[index];
        ref int link = ref buckets[entry.Hash >> shift];
        while (link != index + 1) link = ref entries[link - 1].Link;
        link = entry.Link;
        entry.Link = ~freeLink;
        entry.Value = default;
        if (RuntimeHelpers.IsReferenceOrContainsReferences<TKey>()) entry.Key = default;
        freeLink = index + 1;
        Count--;
    }

    internal void Clear()
    {
        if (Used == 0) return;
        new Span<int>(buckets).Clear();
        Array.Clear(Entries, 0, Used);
        Used = Count = freeLink = 0;
    }

    /// <summary>The index of the first entry in use from <paramref name="index"/> on, or -1.</summary>
    internal readonly int NextInUse(int index)
    {
        for (; (uint)index < (uint)Used; index++)
        {
            if (Entries[index].Link >= 0) return index;
        }
        return -1;
    }

    internal int EnsureCapacity(int capacity)
    {
        if (capacity < 0) throw CollectionErrors.OutOfRange(nameof(capacity));
        if (capacity > Capacity)
        {
            Version++;
            Resize(Capacities.ForHashTable(capacity));
        }
        return Capacity;
    }

    internal void Trim(int capacity)
    {
        if (capacity < Count) throw CollectionErrors.OutOfRange(nameof(capacity));
        int size = Capacities.ForHashTable(capacity);
        if (size >= Capacity) return;
        Version++;
        int kept = 0;
        for (int index = NextInUse(0); index >= 0; index = NextInUse(index + 1)) Entries[kept++] = Entries[index];
        Used = kept;
        freeLink = 0;
        Resize(size);
    }

    /// <summary>A table with the same entries in the same slots.</summary>
    internal readonly HashTable<TKey, TValue> Clone()
    {
        HashTable<TKey, TValue> copy = this;
        copy.buckets = (int[])buckets.Clone();
        copy.Entries = (Entry[])Entries?.Clone();
        return copy;
    }

    private void Resize(int capacity)
    {
        int bits = 2;
        while (bits < 30 && 1 << bits < capacity) bits++;
        var entries = new Entry[capacity];
        var heads = new int[1 << bits];
        int used = Used, newShift = 32 - bits;
        if (used > 0) Array.Copy(Entries, 0, entries, 0, used);
        for (int index = 0; index < used; index++)
        {
            ref Entry entry = ref entries[index];
            if (entry.Link < 0) continue;
            ref int head = ref heads[entry.Hash >> newShift];
            entry.Link = head;
            head = index + 1;
        }
        Entries = entries;
        buckets = heads;
        shift = newShift;
    }

    private readonly bool HasFixedHashes => Intrinsics.Is<TKey, string>() && custom is null or FixedStringHashing;

    private static IEqualityComparer<TKey> StandInFor(IEqualityComparer<TKey> comparer)
    {
        if (comparer is DefaultEquality<TKey>) return null;
        if (!Intrinsics.Is<TKey, string>()) return comparer;
        return (IEqualityComparer<TKey>)(object)(comparer as StringComparer)?.WithFixedHashes() ?? comparer;
    }

    private static uint DefaultHashOf(TKey key)
    {
        if (!Intrinsics.Is<TKey, string>()) return (uint)DefaultEquality<TKey>.Hash(key) * HashBuckets.Mix;
        return key is null ? 0 : (uint)Chars.Hash(Unsafe.As<string>(key).Readable) * HashBuckets.Mix;
    }

    private readonly uint HashOf(TKey key) => key == null ? 0 : (uint)custom.GetHashCode(key) * HashBuckets.Mix;

    private readonly int FindWithComparer(TKey key, uint hash)
    {
        int index = buckets[hash >> shift] - 1;
        Entry[] entries = Entries;
        while (index >= 0 && !(entries[index].Hash == hash && custom.Equals(entries[index].Key, key))) index = entries[index].Link - 1;
        return index < 0 ? -1 : index;
    }
}
