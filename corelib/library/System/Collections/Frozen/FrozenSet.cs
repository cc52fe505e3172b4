using System.Collections.Immutable;

namespace System.Collections.Frozen;

public static class FrozenSet
{
    public static FrozenSet<T> Create<T>(params ReadOnlySpan<T> source) => Create(null, source);

    public static FrozenSet<T> Create<T>(IEqualityComparer<T> equalityComparer, params ReadOnlySpan<T> source) =>
        source.ToArray().ToFrozenSet(equalityComparer);

    public static FrozenSet<T> ToFrozenSet<T>(this IEnumerable<T> source, IEqualityComparer<T> comparer = null) =>
        new Instance<T>(Linq.Enumerable.ToHashSet(source, comparer));

    private sealed class Instance<T>(HashSet<T> members) : FrozenSet<T>(members);
}

public abstract class FrozenSet<T> : ISet<T>, IReadOnlySet<T>, ICollection, IFixedSet<T>, IImmutable
{
    private readonly HashSet<T> members;

    internal FrozenSet(HashSet<T> members) => (this.members, Items) = (members, members.ToImmutableArray());

    public static FrozenSet<T> Empty => field ??= FrozenSet.Create<T>();

    public int Count => members.Count;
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
    public void CopyTo(T[] destination, int destinationIndex) => members.CopyTo(destination, destinationIndex);
    public void CopyTo(Span<T> destination) => Items.CopyTo(destination);
    public Enumerator GetEnumerator() => new() { inner = members.GetEnumerator() };
    IEnumerator<T> IEnumerable<T>.GetEnumerator() => members.GetEnumerator();

    public struct Enumerator : IEnumerator<T>
    {
        internal HashSet<T>.Enumerator inner;

        public readonly T Current => inner.Current;
        readonly object IEnumerator.Current => Current;

        public bool MoveNext() => inner.MoveNext();
        void IEnumerator.Reset() => Enumerators.Reset(ref inner);
        readonly void IDisposable.Dispose() { }
    }
}
