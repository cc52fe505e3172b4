using System.Linq;
using static Interp.CollectionErrors;

namespace System.Collections.Immutable;

public static class ImmutableSortedSet
{
    public static ImmutableSortedSet<T> Create<T>() => ImmutableSortedSet<T>.Empty;
    public static ImmutableSortedSet<T> Create<T>(T item) => Create<T>().Add(item);
    public static ImmutableSortedSet<T> Create<T>(params T[] items) => CreateRange(items);
    public static ImmutableSortedSet<T> Create<T>(params ReadOnlySpan<T> items) => CreateRange(items.ToArray());
    public static ImmutableSortedSet<T> Create<T>(IComparer<T> comparer) => Create<T>().WithComparer(comparer);
    public static ImmutableSortedSet<T> Create<T>(IComparer<T> comparer, T item) => Create(comparer).Add(item);
    public static ImmutableSortedSet<T> Create<T>(IComparer<T> comparer, params T[] items) => CreateRange(comparer, items);

    public static ImmutableSortedSet<T> Create<T>(IComparer<T> comparer, params ReadOnlySpan<T> items) =>
        CreateRange(comparer, items.ToArray());

    public static ImmutableSortedSet<T> CreateRange<T>(IEnumerable<T> items) => CreateRange(null, items);

    public static ImmutableSortedSet<T> CreateRange<T>(IComparer<T> comparer, IEnumerable<T> items) =>
        items is ImmutableSortedSet<T> set ? set.WithComparer(comparer) : Create(comparer).Union(items);

    public static ImmutableSortedSet<T>.Builder CreateBuilder<T>() => Create<T>().ToBuilder();
    public static ImmutableSortedSet<T>.Builder CreateBuilder<T>(IComparer<T> comparer) => Create(comparer).ToBuilder();
    public static ImmutableSortedSet<TSource> ToImmutableSortedSet<TSource>(this IEnumerable<TSource> source) => CreateRange(source);

    public static ImmutableSortedSet<TSource> ToImmutableSortedSet<TSource>(this IEnumerable<TSource> source, IComparer<TSource> comparer) =>
        CreateRange(comparer, source);

    public static ImmutableSortedSet<TSource> ToImmutableSortedSet<TSource>(this ImmutableSortedSet<TSource>.Builder builder) =>
        NotNull(builder).ToImmutable();
}

[CollectionBuilder(typeof(ImmutableSortedSet), nameof(ImmutableSortedSet.Create))]
public sealed class ImmutableSortedSet<T> : IImmutableSet<T>, ISet<T>, IReadOnlySet<T>, IImmutableSet<T, ImmutableSortedSet<T>>, IFixedList<T>
{
    public static readonly ImmutableSortedSet<T> Empty = new(PersistentMap<T, NoValue>.Sorted(null));

    private readonly PersistentMap<T, NoValue> map;

    private ImmutableSortedSet(PersistentMap<T, NoValue> map) => this.map = map;

    public int Count => map.Count;
    public bool IsEmpty => map.Count == 0;
    public IComparer<T> KeyComparer => map.Order;
    public T Min => IsEmpty ? default : this[0];
    public T Max => IsEmpty ? default : this[Count - 1];

    public T this[int index] => map.Entries[index].Key;

    public ref readonly T ItemRef(int index) => ref map.Entries[index].Key;
    public int IndexOf(T item) => map.IndexOf(item);
    public IEnumerable<T> Reverse() => Enumerable.Range(1, Count).Select(distance => this[Count - distance]);

    private ImmutableSortedSet<T> With(PersistentMap<T, NoValue> changed) => changed == map ? this : new(changed);

    public ImmutableSortedSet<T> Add(T item) => With(map.Add(item));
    public ImmutableSortedSet<T> Remove(T item) => With(map.Remove(item));
    public ImmutableSortedSet<T> Clear() => With(map.Clear());

    public ImmutableSortedSet<T> Union(IEnumerable<T> other) =>
        other is ImmutableSortedSet<T> set && set.KeyComparer == KeyComparer && set.Count > Count ? set.Union(this) : With(map.Union(other));

    public ImmutableSortedSet<T> Except(IEnumerable<T> other) => With(map.Except(other));
    public ImmutableSortedSet<T> Intersect(IEnumerable<T> other) => With(map.Intersect(other));
    public ImmutableSortedSet<T> SymmetricExcept(IEnumerable<T> other) => With(map.SymmetricExcept(other));

    public ImmutableSortedSet<T> WithComparer(IComparer<T> comparer) =>
        (comparer ?? Empty.KeyComparer) == KeyComparer ? this : new(PersistentMap<T, NoValue>.Sorted(comparer).Union(this));

    public bool Contains(T item) => map.Contains(item);
    public bool TryGetValue(T equalValue, out T actualValue) => map.TryGetKey(equalValue, out actualValue);
    public bool IsSubsetOf(IEnumerable<T> other) => !map.Differences(other).OnlyHere;
    public bool IsSupersetOf(IEnumerable<T> other) => other.All(Contains);
    public bool IsProperSubsetOf(IEnumerable<T> other) => map.Differences(other) is (false, true);
    public bool IsProperSupersetOf(IEnumerable<T> other) => map.Differences(other) is (true, false);
    public bool SetEquals(IEnumerable<T> other) => other == this || map.Differences(other) is (false, false);
    public bool Overlaps(IEnumerable<T> other) => other.Any(Contains);
    public Builder ToBuilder() => new(this);
    public Enumerator GetEnumerator() => new() { cursor = map.Entries.GetEnumerator() };
    IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();

    public struct Enumerator : IEnumerator<T>
    {
        internal PersistentList<PersistentMap<T, NoValue>.Entry>.Cursor cursor;

        public readonly T Current => cursor.Current.Key;
        readonly object IEnumerator.Current => Current;

        public bool MoveNext() => cursor.MoveNext();
        public void Reset() => cursor.Reset();
        public void Dispose() => cursor.Close();
    }

    public sealed class Builder : ISet<T>, IReadOnlyCollection<T>, IUntypedCollection<T>
    {
        private ImmutableSortedSet<T> set;

        internal Builder(ImmutableSortedSet<T> set) => this.set = set;

        public int Count => set.Count;
        CopyRules IUntypedCollection<T>.Rules => CopyRules.Immutable;
        object ICollection.SyncRoot => field ??= new object();
        public IComparer<T> KeyComparer { get => set.KeyComparer; set => set = set.WithComparer(NotNull(value)); }
        public T Min => set.Min;
        public T Max => set.Max;
        bool ICollection<T>.IsReadOnly => false;

        public T this[int index] => set[index];

        public ref readonly T ItemRef(int index) => ref set.ItemRef(index);
        public int IndexOf(T item) => set.IndexOf(item);
        public IEnumerable<T> Reverse() => set.Reverse();
        public bool Add(T item) => set != (set = set.Add(item));
        public bool Remove(T item) => set != (set = set.Remove(item));
        public void Clear() => set = set.Clear();
        public void UnionWith(IEnumerable<T> other) => set = set.Union(other);
        public void ExceptWith(IEnumerable<T> other) => set = set.Except(other);
        public void IntersectWith(IEnumerable<T> other) => set = set.Intersect(other);
        public void SymmetricExceptWith(IEnumerable<T> other) => set = set.SymmetricExcept(other);
        public bool IsSubsetOf(IEnumerable<T> other) => set.IsSubsetOf(other);
        public bool IsSupersetOf(IEnumerable<T> other) => set.IsSupersetOf(other);
        public bool IsProperSubsetOf(IEnumerable<T> other) => set.IsProperSubsetOf(other);
        public bool IsProperSupersetOf(IEnumerable<T> other) => set.IsProperSupersetOf(other);
        public bool SetEquals(IEnumerable<T> other) => set.SetEquals(other);
        public bool Overlaps(IEnumerable<T> other) => set.Overlaps(other);
        public bool Contains(T item) => set.Contains(item);
        public bool TryGetValue(T equalValue, out T actualValue) => set.TryGetValue(equalValue, out actualValue);
        public ImmutableSortedSet<T> ToImmutable() => set;

        public Enumerator GetEnumerator()
        {
            (var before, Enumerator items) = (set, set.GetEnumerator());
            items.cursor.HasChanged = () => set != before;
            return items;
        }

        IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();
        void ICollection<T>.Add(T item) => Add(item);
        void ICollection<T>.CopyTo(T[] array, int arrayIndex) => Untyped.CopyTo(set, Count, array, arrayIndex);
    }
}
