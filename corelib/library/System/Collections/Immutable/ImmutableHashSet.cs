using System.Linq;
using static Interp.CollectionErrors;

namespace System.Collections.Immutable;

public static class ImmutableHashSet
{
    public static ImmutableHashSet<T> Create<T>() => ImmutableHashSet<T>.Empty;
    public static ImmutableHashSet<T> Create<T>(T item) => Create<T>().Add(item);
    public static ImmutableHashSet<T> Create<T>(params T[] items) => CreateRange(items);
    public static ImmutableHashSet<T> Create<T>(params ReadOnlySpan<T> items) => CreateRange(items.ToArray());
    public static ImmutableHashSet<T> Create<T>(IEqualityComparer<T> equalityComparer) => Create<T>().WithComparer(equalityComparer);
    public static ImmutableHashSet<T> Create<T>(IEqualityComparer<T> equalityComparer, T item) => Create(equalityComparer).Add(item);

    public static ImmutableHashSet<T> Create<T>(IEqualityComparer<T> equalityComparer, params T[] items) =>
        CreateRange(equalityComparer, items);

    public static ImmutableHashSet<T> Create<T>(IEqualityComparer<T> equalityComparer, params ReadOnlySpan<T> items) =>
        CreateRange(equalityComparer, items.ToArray());

    public static ImmutableHashSet<T> CreateRange<T>(IEnumerable<T> items) => CreateRange(null, items);

    public static ImmutableHashSet<T> CreateRange<T>(IEqualityComparer<T> equalityComparer, IEnumerable<T> items) =>
        items is ImmutableHashSet<T> set ? set.WithComparer(equalityComparer) : Create(equalityComparer).Union(items);

    public static ImmutableHashSet<T>.Builder CreateBuilder<T>() => Create<T>().ToBuilder();
    public static ImmutableHashSet<T>.Builder CreateBuilder<T>(IEqualityComparer<T> equalityComparer) => Create(equalityComparer).ToBuilder();
    public static ImmutableHashSet<TSource> ToImmutableHashSet<TSource>(this IEnumerable<TSource> source) => CreateRange(source);

    public static ImmutableHashSet<TSource> ToImmutableHashSet<TSource>(
        this IEnumerable<TSource> source, IEqualityComparer<TSource> equalityComparer) =>
        CreateRange(equalityComparer, source);

    public static ImmutableHashSet<TSource> ToImmutableHashSet<TSource>(this ImmutableHashSet<TSource>.Builder builder) =>
        NotNull(builder).ToImmutable();
}

[CollectionBuilder(typeof(ImmutableHashSet), nameof(ImmutableHashSet.Create))]
public sealed class ImmutableHashSet<T> : IImmutableSet<T>, ISet<T>, IReadOnlySet<T>, IImmutableSet<T, ImmutableHashSet<T>>
{
    public static readonly ImmutableHashSet<T> Empty = new(PersistentMap<T, NoValue>.Hashed(null));

    private readonly PersistentMap<T, NoValue> map;

    private ImmutableHashSet(PersistentMap<T, NoValue> map) => this.map = map;

    public int Count => map.Count;
    public bool IsEmpty => map.Count == 0;
    public IEqualityComparer<T> KeyComparer => map.Equality;

    private ImmutableHashSet<T> With(PersistentMap<T, NoValue> changed) => changed == map ? this : new(changed);

    public ImmutableHashSet<T> Add(T item) => With(map.Add(item));
    public ImmutableHashSet<T> Remove(T item) => With(map.Remove(item));
    public ImmutableHashSet<T> Clear() => With(map.Clear());

    public ImmutableHashSet<T> Union(IEnumerable<T> other) =>
        IsEmpty && other is ImmutableHashSet<T> set && set.KeyComparer == KeyComparer ? set : With(map.Union(other));

    public ImmutableHashSet<T> Except(IEnumerable<T> other) => With(map.Except(other));
    public ImmutableHashSet<T> Intersect(IEnumerable<T> other) => With(map.Intersect(other));
    public ImmutableHashSet<T> SymmetricExcept(IEnumerable<T> other) => With(map.SymmetricExcept(other));

    public ImmutableHashSet<T> WithComparer(IEqualityComparer<T> equalityComparer) =>
        (equalityComparer ?? Empty.KeyComparer) == KeyComparer ? this : new(PersistentMap<T, NoValue>.Hashed(equalityComparer).Union(this));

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

    public sealed class Builder : ISet<T>, IReadOnlyCollection<T>
    {
        private ImmutableHashSet<T> set;

        internal Builder(ImmutableHashSet<T> set) => this.set = set;

        public int Count => set.Count;
        public IEqualityComparer<T> KeyComparer { get => set.KeyComparer; set => set = set.WithComparer(NotNull(value)); }
        bool ICollection<T>.IsReadOnly => false;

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
        public ImmutableHashSet<T> ToImmutable() => set;

        public Enumerator GetEnumerator()
        {
            (var before, Enumerator items) = (set, set.GetEnumerator());
            items.cursor.HasChanged = () => set != before;
            return items;
        }

        IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
        void ICollection<T>.Add(T item) => Add(item);
        void ICollection<T>.CopyTo(T[] array, int arrayIndex) => Untyped.CopyTo(set, Count, array, arrayIndex);
    }
}
