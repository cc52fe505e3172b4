namespace System.Collections.Generic;

public partial class HashSet<T> : ISet<T>, IReadOnlySet<T>
{
    internal HashTable<T, NoValue> table;

    public HashSet() => table = new(0, null);
    public HashSet(IEqualityComparer<T> comparer) => table = new(0, comparer);
    public HashSet(int capacity) : this(capacity, null) { }

    public HashSet(int capacity, IEqualityComparer<T> comparer)
    {
        if (capacity < 0) throw CollectionErrors.OutOfRange(nameof(capacity));
        table = new(capacity, comparer);
    }

    public HashSet(IEnumerable<T> collection) : this(collection, null) { }

    public HashSet(IEnumerable<T> collection, IEqualityComparer<T> comparer) : this(comparer)
    {
        ArgumentNullException.ThrowIfNull(collection);
        if (AsPeer(collection) is { Count: > 0 } peer && peer.Capacity <= Capacities.ForHashTable(2 * peer.Count + 2))
        {
            table = peer.table.Clone();
            return;
        }
        if (collection is ICollection<T> counted) table.EnsureCapacity(counted.Count);
        UnionWith(collection);
        if (Count > 0 && Capacity / Count > 3) TrimExcess();
    }

    public int Count => table.Count;
    public int Capacity => table.Capacity;
    public IEqualityComparer<T> Comparer => table.Comparer;
    bool ICollection<T>.IsReadOnly => false;

    public bool Add(T item)
    {
        table.FindOrAdd(item, out bool existed);
        return !existed;
    }

    void ICollection<T>.Add(T item) => Add(item);
    public bool Contains(T item) => table.Find(item) >= 0;
    public bool Remove(T item) => table.Remove(item, out _);
    public void Clear() => table.Clear();
    public int EnsureCapacity(int capacity) => table.EnsureCapacity(capacity);
    public void TrimExcess() => table.Trim(table.Count);
    public void TrimExcess(int capacity) => table.Trim(capacity);

    public bool TryGetValue(T equalValue, out T actualValue)
    {
        int index = table.Find(equalValue);
        actualValue = index < 0 ? default : table.Entries[index].Key;
        return index >= 0;
    }

    public int RemoveWhere(Predicate<T> match)
    {
        ArgumentNullException.ThrowIfNull(match);
        int removed = 0;
        for (int index = table.NextInUse(0); index >= 0; index = table.NextInUse(index + 1))
        {
            T item = table.Entries[index].Key;
            if (match(item) && Remove(item)) removed++;
        }
        return removed;
    }

    public void CopyTo(T[] array) => CopyTo(array, 0, Count);
    public void CopyTo(T[] array, int arrayIndex) => CopyTo(array, arrayIndex, Count);

    public void CopyTo(T[] array, int arrayIndex, int count)
    {
        ArgumentNullException.ThrowIfNull(array);
        ArgumentOutOfRangeException.ThrowIfNegative(arrayIndex);
        ArgumentOutOfRangeException.ThrowIfNegative(count);
        Copying.Check(CopyRules.Lenient, array, arrayIndex, count);
        for (int index = table.NextInUse(0); index >= 0 && count-- > 0; index = table.NextInUse(index + 1))
        {
            array[arrayIndex++] = table.Entries[index].Key;
        }
    }

    public void UnionWith(IEnumerable<T> other)
    {
        ArgumentNullException.ThrowIfNull(other);
        foreach (T item in other) Add(item);
    }

    public void ExceptWith(IEnumerable<T> other)
    {
        ArgumentNullException.ThrowIfNull(other);
        if (other == this) Clear();
        if (Count == 0) return;
        foreach (T item in other) Remove(item);
    }

    public void IntersectWith(IEnumerable<T> other)
    {
        ArgumentNullException.ThrowIfNull(other);
        if (Count == 0) return;
        if (other is ICollection<T> { Count: 0 }) Clear();
        else RemoveWhere(ToPeer(other).Lacks);
    }

    public void SymmetricExceptWith(IEnumerable<T> other)
    {
        ArgumentNullException.ThrowIfNull(other);
        if (other == this)
        {
            Clear();
        }
        else if (AsPeer(other) is { } peer)
        {
            foreach (T item in peer)
            {
                if (!Remove(item)) Add(item);
            }
        }
        else
        {
            // Additions come before removals, which decides the slots they take and so the order of enumeration.
            var shared = new HashSet<T>(Comparer);
            foreach (T item in ToPeer(other))
            {
                if (!Add(item)) shared.Add(item);
            }
            RemoveWhere(shared.Contains);
        }
    }

    public bool IsSubsetOf(IEnumerable<T> other) => (Count == 0 && other is not null) || ToPeer(other).IsSupersetOf(this);
    public bool IsProperSubsetOf(IEnumerable<T> other) => ToPeer(other).IsProperSupersetOf(this);
    public bool IsSupersetOf(IEnumerable<T> other) => other == this || !HasAny(other, contained: false);
    public bool IsProperSupersetOf(IEnumerable<T> other) => ToPeer(other) is var peer && peer.Count < Count && IsSupersetOf(peer);
    public bool SetEquals(IEnumerable<T> other) => ToPeer(other) is var peer && peer.Count == Count && IsSupersetOf(peer);
    public bool Overlaps(IEnumerable<T> other) => HasAny(other, contained: true);

    private bool Lacks(T item) => !Contains(item);

    private bool HasAny(IEnumerable<T> other, bool contained)
    {
        ArgumentNullException.ThrowIfNull(other);
        if (contained && Count == 0) return false;
        foreach (T item in other)
        {
            if (Contains(item) == contained) return true;
        }
        return false;
    }

    /// <summary>The sequence itself if it is a set with the same idea of equality, or else null.</summary>
    private HashSet<T> AsPeer(IEnumerable<T> other) => other is HashSet<T> set && set.Comparer.Equals(Comparer) ? set : null;

    private HashSet<T> ToPeer(IEnumerable<T> other) =>
        AsPeer(other) ?? new HashSet<T>(other ?? throw new ArgumentNullException(nameof(other)), Comparer);

    public static IEqualityComparer<HashSet<T>> CreateSetComparer() => new SetComparer<T, HashSet<T>>(null);

    public Enumerator GetEnumerator() => new(this);
    IEnumerator<T> IEnumerable<T>.GetEnumerator() => new Enumerator(this);
    IEnumerator IEnumerable.GetEnumerator() => new Enumerator(this);

    public struct Enumerator : IEnumerator<T>
    {
        private readonly HashSet<T> set;
        private HashCursor cursor;
        private T current;

        internal Enumerator(HashSet<T> set)
        {
            this.set = set;
            cursor.Version = set.table.Version;
        }

        public readonly T Current => current;
        readonly object IEnumerator.Current => cursor.Checked(current);

        public bool MoveNext()
        {
            bool found = cursor.Advance(ref set.table);
            current = found ? set.table.Entries[cursor.Next - 1].Key : default;
            return found;
        }

        void IEnumerator.Reset()
        {
            cursor.Reset(set.table.Version);
            current = default;
        }

        public readonly void Dispose() { }
    }
}
