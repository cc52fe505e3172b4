using System.Linq;
using System.Runtime.Serialization;

namespace System.Collections.Generic;

public partial class SortedSet<T> : ISet<T>, IReadOnlySet<T>, ICollection, IUntypedCollection<T>
{
    private SortedTree<T, NoValue> tree;

    /// <summary>Set in a view, which shares its tree with the set it came from.</summary>
    private readonly Bounds bounds;

    private sealed class Bounds(T lower, T upper)
    {
        internal T Lower => lower;
        internal T Upper => upper;

        /// <summary>How many items lay between them, and in which version of the tree.</summary>
        internal int Count, CountedVersion = -1;
    }

    public SortedSet() => tree = new(null);
    public SortedSet(IComparer<T> comparer) => tree = new(comparer);
    public SortedSet(IEnumerable<T> collection) : this(collection, null) { }

    public SortedSet(IEnumerable<T> collection, IComparer<T> comparer) : this(comparer)
    {
        ArgumentNullException.ThrowIfNull(collection);
        if (collection is SortedSet<T> { bounds: null } peer && peer.Comparer == Comparer) tree.CopyFrom(peer.tree);
        else UnionWith(collection);
    }

    private SortedSet(SortedTree<T, NoValue> tree, Bounds bounds) => (this.tree, this.bounds) = (tree, bounds);

    public IComparer<T> Comparer => tree.Comparer;
    public int Count => bounds == null ? tree.Count : CountInBounds();
    CopyRules IUntypedCollection<T>.Rules => CopyRules.Lenient;
    public T Min => End(last: false) is { } node ? node.Key : default;
    public T Max => End(last: true) is { } node ? node.Key : default;
    bool ICollection<T>.IsReadOnly => false;

    private bool InBounds(T item) => bounds == null || (tree.Compare(bounds.Lower, item) <= 0 && tree.Compare(bounds.Upper, item) >= 0);

    private int CountInBounds()
    {
        if (bounds.CountedVersion != tree.Version) (bounds.CountedVersion, bounds.Count) = (tree.Version, (int)this.LongCount());
        return bounds.Count;
    }

    private SortedTree<T, NoValue>.Node End(bool last)
    {
        if (bounds == null) return last ? tree.Last : tree.First;
        SortedTree<T, NoValue>.Node node = tree.Nearest(last ? bounds.Upper : bounds.Lower, above: !last);
        return node != null && InBounds(node.Key) ? node : null;
    }

    public bool Add(T item)
    {
        if (!InBounds(item)) throw CollectionErrors.OutOfRange(nameof(item));
        tree.FindOrAdd(item, out bool existed);
        return !existed;
    }

    void ICollection<T>.Add(T item) => Add(item);
    public bool Remove(T item) => InBounds(item) && tree.Remove(item);
    public virtual bool Contains(T item) => TryGetValue(item, out _);

    public bool TryGetValue(T equalValue, out T actualValue)
    {
        SortedTree<T, NoValue>.Node node = InBounds(equalValue) ? tree.Find(equalValue) : null;
        actualValue = node == null ? default : node.Key;
        return node != null;
    }

    public virtual void Clear()
    {
        if (bounds == null) tree.Clear();
        else RemoveWhere(_ => true);
    }

    public int RemoveWhere(Predicate<T> match)
    {
        ArgumentNullException.ThrowIfNull(match);
        return this.Where(match.Invoke).ToList().Count(Remove);
    }

    public virtual SortedSet<T> GetViewBetween(T lowerValue, T upperValue)
    {
        if (tree.Compare(lowerValue, upperValue) > 0)
        {
            throw new ArgumentException("Must be less than or equal to upperValue.", nameof(lowerValue));
        }
        if (!InBounds(lowerValue)) throw CollectionErrors.OutOfRange(nameof(lowerValue));
        if (!InBounds(upperValue)) throw CollectionErrors.OutOfRange(nameof(upperValue));
        return new SortedSet<T>(tree, new Bounds(lowerValue, upperValue));
    }

    public IEnumerable<T> Reverse()
    {
        var cursor = new TreeCursor<T, NoValue>(tree, End(last: true), End(last: false));
        while (cursor.Advance(forward: false)) yield return cursor.Key;
    }

    public void CopyTo(T[] array) => CopyTo(array, 0, Count);
    public void CopyTo(T[] array, int index) => CopyTo(array, index, Count);

    public void CopyTo(T[] array, int index, int count)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(count);
        Copying.Check(CopyRules.Lenient, array, index, count);
        foreach (T item in this.Take(count)) array[index++] = item;
    }

    public void UnionWith(IEnumerable<T> other)
    {
        ArgumentNullException.ThrowIfNull(other);
        foreach (T item in other.ToArray()) Add(item);
    }

    public void ExceptWith(IEnumerable<T> other)
    {
        ArgumentNullException.ThrowIfNull(other);
        if (End(last: false) is null) return;
        if (other is SortedSet<T> { bounds: null } peer && peer.Comparer == Comparer) other = new SortedSet<T>(peer.tree, new Bounds(Min, Max));
        foreach (T item in other.ToArray()) Remove(item);
    }

    public virtual void IntersectWith(IEnumerable<T> other)
    {
        SortedSet<T> peer = ToPeer(other);
        RemoveWhere(item => !peer.Contains(item));
    }

    public void SymmetricExceptWith(IEnumerable<T> other)
    {
        foreach (T item in ToPeer(other).ToArray())
        {
            if (!Remove(item)) Add(item);
        }
    }

    public bool IsSubsetOf(IEnumerable<T> other) => ToPeer(other).IsSupersetOf(this);
    public bool IsProperSubsetOf(IEnumerable<T> other) => ToPeer(other).IsProperSupersetOf(this);
    public bool IsSupersetOf(IEnumerable<T> other) => NotNull(other).All(Contains);
    public bool IsProperSupersetOf(IEnumerable<T> other) => ToPeer(other) is var peer && peer.Count < Count && peer.All(Contains);
    public bool SetEquals(IEnumerable<T> other) => ToPeer(other) is var peer && peer.Count == Count && peer.All(Contains);
    public bool Overlaps(IEnumerable<T> other) => NotNull(other).Any(Contains);

    private static IEnumerable<T> NotNull(IEnumerable<T> other) => other ?? throw new ArgumentNullException(nameof(other));

    private SortedSet<T> ToPeer(IEnumerable<T> other) =>
        other is SortedSet<T> set && set.Comparer.Equals(Comparer) ? set : new SortedSet<T>(NotNull(other), Comparer);

    public static IEqualityComparer<SortedSet<T>> CreateSetComparer() => CreateSetComparer(null);

    public static IEqualityComparer<SortedSet<T>> CreateSetComparer(IEqualityComparer<T> memberEqualityComparer) =>
        new SetComparer<T, SortedSet<T>>(memberEqualityComparer);

    public Enumerator GetEnumerator() => new(new TreeCursor<T, NoValue>(tree, End(last: false), End(last: true)));
    IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();

    public struct Enumerator : IEnumerator<T>, ISerializable, IDeserializationCallback
    {
        private TreeCursor<T, NoValue> cursor;

        internal Enumerator(TreeCursor<T, NoValue> cursor) => this.cursor = cursor;

        public readonly T Current => cursor.Key;
        readonly object IEnumerator.Current => cursor.Checked(Current);

        public bool MoveNext() => cursor.Advance();
        void IEnumerator.Reset() => cursor.Reset();
        public readonly void Dispose() { }
        readonly void ISerializable.GetObjectData(SerializationInfo info, StreamingContext context) => throw new PlatformNotSupportedException();
        readonly void IDeserializationCallback.OnDeserialization(object sender) => throw new PlatformNotSupportedException();
    }
}
