using System.Collections.Immutable;

namespace System.Collections.Frozen;

public static class FrozenSet
{
    public static FrozenSet<T> Create<T>(params ReadOnlySpan<T> source) => Create(null, source);

    public static FrozenSet<T> Create<T>(IEqualityComparer<T> equalityComparer, params ReadOnlySpan<T> source) =>
        source.ToArray().ToFrozenSet(equalityComparer);

    public static FrozenSet<T> ToFrozenSet<T>(this IEnumerable<T> source, IEqualityComparer<T> comparer = null)
    {
        comparer ??= EqualityComparer<T>.Default;
        if (source is FrozenSet<T> frozen && frozen.Comparer.Equals(comparer)) return frozen;
        T[] members = [.. Linq.Enumerable.ToHashSet(source, comparer)];
        if (members.Length == 0 && comparer is DefaultEquality<T>) return FrozenSet<T>.Empty;
        return new Instance<T>(new HashSet<T>(FrozenOrder.Of(members, comparer, isDictionary: false), comparer));
    }

    internal sealed class Instance<T>(HashSet<T> members) : FrozenSet<T>(members);
}

public abstract class FrozenSet<T> : ISet<T>, IReadOnlySet<T>, ICollection, IFixedSet<T>, IFrozen
{
    private readonly HashSet<T> members;

    internal FrozenSet(HashSet<T> members) => (this.members, Items) = (members, members.ToImmutableArray());

    public static FrozenSet<T> Empty => field ??= new FrozenSet.Instance<T>([]);

    public int Count => members.Count;
    CopyRules IUntypedCollection<T>.Rules => CopyRules.AsArray;
    public IEqualityComparer<T> Comparer => members.Comparer;
    public ImmutableArray<T> Items { get; }

    public bool Contains(T item) => members.Contains(item);
    public bool TryGetValue(T equalValue, out T actualValue) => members.TryGetValue(equalValue, out actualValue);
    public bool SetEquals(IEnumerable<T> other) => members.SetEquals(other);
    public bool Overlaps(IEnumerable<T> other) => members.Overlaps(other);
    public bool IsSubsetOf(IEnumerable<T> other) => members.IsSubsetOf(other);
    public bool IsSupersetOf(IEnumerable<T> other) => members.IsSupersetOf(other);
    public bool IsProperSubsetOf(IEnumerable<T> other) => members.IsProperSubsetOf(other);
    public bool IsProperSupersetOf(IEnumerable<T> other) => members.IsProperSupersetOf(other);
    public void CopyTo(T[] destination, int destinationIndex) =>
        CopyTo(CollectionErrors.NotNull(destination).AsSpan(destinationIndex));
    public void CopyTo(Span<T> destination) => Items.AsSpan().CopyTo(destination);
    public Enumerator GetEnumerator() => new() { inner = members.GetEnumerator() };
    IEnumerator<T> IEnumerable<T>.GetEnumerator() => members.GetEnumerator();

    public struct Enumerator : IEnumerator<T>
    {
        internal HashSet<T>.Enumerator inner;
        private bool isOnItem;

        public readonly T Current => isOnItem ? inner.Current : throw new InvalidOperationException();
        readonly object IEnumerator.Current => Current;

        public bool MoveNext() => isOnItem = inner.MoveNext();
        readonly void IDisposable.Dispose() { }

        void IEnumerator.Reset()
        {
            Enumerators.Reset(ref inner);
            isOnItem = false;
        }
    }

    public AlternateLookup<TAlternate> GetAlternateLookup<TAlternate>() where TAlternate : allows ref struct =>
        new(this, members.GetAlternateLookup<TAlternate>());

    public bool TryGetAlternateLookup<TAlternate>(out AlternateLookup<TAlternate> lookup) where TAlternate : allows ref struct
    {
        lookup = members.TryGetAlternateLookup<TAlternate>(out var inner) ? new(this, inner) : default;
        return lookup.Set != null;
    }

    public readonly struct AlternateLookup<TAlternate> where TAlternate : allows ref struct
    {
        private readonly HashSet<T>.AlternateLookup<TAlternate> inner;

        internal AlternateLookup(FrozenSet<T> owner, HashSet<T>.AlternateLookup<TAlternate> inner) =>
            (Set, this.inner) = (owner, inner);

        public FrozenSet<T> Set { get; }

        public bool Contains(TAlternate item) => inner.Contains(item);
        public bool TryGetValue(TAlternate equalValue, out T actualValue) => inner.TryGetValue(equalValue, out actualValue);
    }
}
