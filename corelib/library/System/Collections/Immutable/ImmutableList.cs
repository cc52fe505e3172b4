using System.Linq;
using static Interp.CollectionErrors;

namespace System.Collections.Immutable;

public static class ImmutableList
{
    public static ImmutableList<T> Create<T>() => ImmutableList<T>.Empty;
    public static ImmutableList<T> Create<T>(T item) => Create<T>().Add(item);
    public static ImmutableList<T> Create<T>(params T[] items) => CreateRange(items);
    public static ImmutableList<T> Create<T>(params ReadOnlySpan<T> items) => ImmutableList<T>.Of(PersistentList<T>.From(items));

    public static ImmutableList<T> CreateRange<T>(IEnumerable<T> items) =>
        items as ImmutableList<T> ?? Create(new ReadOnlySpan<T>(items.ToArray()));

    public static ImmutableList<T>.Builder CreateBuilder<T>() => Create<T>().ToBuilder();
    public static ImmutableList<TSource> ToImmutableList<TSource>(this IEnumerable<TSource> source) => CreateRange(source);
    public static ImmutableList<TSource> ToImmutableList<TSource>(this ImmutableList<TSource>.Builder builder) => NotNull(builder).ToImmutable();
    public static int IndexOf<T>(this IImmutableList<T> list, T item) => NotNull(list).IndexOf(item, 0, list.Count, null);

    public static int IndexOf<T>(this IImmutableList<T> list, T item, int startIndex) =>
        NotNull(list).IndexOf(item, startIndex, list.Count - startIndex, null);

    public static int IndexOf<T>(this IImmutableList<T> list, T item, IEqualityComparer<T> equalityComparer) =>
        NotNull(list).IndexOf(item, 0, list.Count, equalityComparer);

    public static int IndexOf<T>(this IImmutableList<T> list, T item, int startIndex, int count) =>
        NotNull(list).IndexOf(item, startIndex, count, null);

    public static int LastIndexOf<T>(this IImmutableList<T> list, T item) => list.LastIndexOf(item, null);

    public static int LastIndexOf<T>(this IImmutableList<T> list, T item, IEqualityComparer<T> equalityComparer) =>
        NotNull(list).Count == 0 ? -1 : list.LastIndexOf(item, list.Count - 1, list.Count, equalityComparer);

    public static int LastIndexOf<T>(this IImmutableList<T> list, T item, int startIndex) =>
        NotNull(list).Count == 0 && startIndex == 0 ? -1 : list.LastIndexOf(item, startIndex, startIndex + 1, null);

    public static int LastIndexOf<T>(this IImmutableList<T> list, T item, int startIndex, int count) =>
        NotNull(list).LastIndexOf(item, startIndex, count, null);

    public static IImmutableList<T> Remove<T>(this IImmutableList<T> list, T value) => NotNull(list).Remove(value, null);
    public static IImmutableList<T> RemoveRange<T>(this IImmutableList<T> list, IEnumerable<T> items) => NotNull(list).RemoveRange(items, null);
    public static IImmutableList<T> Replace<T>(this IImmutableList<T> list, T oldValue, T newValue) => NotNull(list).Replace(oldValue, newValue, null);
}

[CollectionBuilder(typeof(ImmutableList), nameof(ImmutableList.Create))]
public sealed partial class ImmutableList<T> : IImmutableList<T>, IList<T>, IList, IImmutableList<T, ImmutableList<T>>
{
    public static readonly ImmutableList<T> Empty = new(PersistentList<T>.Empty);

    private readonly PersistentList<T> tree;

    private ImmutableList(PersistentList<T> tree) => this.tree = tree;

    internal static ImmutableList<T> Of(PersistentList<T> tree) => tree.Count == 0 ? Empty : new(tree);

    public int Count => tree.Count;
    CopyRules IUntypedCollection<T>.Rules => CopyRules.Immutable;
    public bool IsEmpty => tree.Count == 0;

    public T this[int index] => tree[index];

    public ref readonly T ItemRef(int index) => ref tree[index];
    public ImmutableList<T> Add(T value) => Insert(Count, value);
    public ImmutableList<T> AddRange(IEnumerable<T> items) => InsertRange(Count, items);
    public ImmutableList<T> Insert(int index, T item) => Of(tree.Insert(Checked(index, 0), item));

    public ImmutableList<T> InsertRange(int index, IEnumerable<T> items)
    {
        Checked(index, 0);
        ImmutableList<T> added = items.ToImmutableList();
        return added.IsEmpty ? this : IsEmpty ? added : Of(tree.Take(index).Concat(added.tree).Concat(tree.Skip(index)));
    }

    public ImmutableList<T> SetItem(int index, T value) => Of(tree.Replace(Existing(index), value));
    public ImmutableList<T> RemoveAt(int index) => Of(tree.RemoveAt(Existing(index)));

    public ImmutableList<T> RemoveRange(int index, int count) =>
        Checked(index, count) + count == index ? this : Of(tree.Take(index).Concat(tree.Skip(index + count)));

    public ImmutableList<T> RemoveAll(Predicate<T> match) => Edit(0, Count, list => list.RemoveAll(match));
    public ImmutableList<T> Remove(T value) => Remove(value, null);

    public ImmutableList<T> Remove(T value, IEqualityComparer<T> equalityComparer) =>
        this.IndexOf(value, equalityComparer) is >= 0 and int index ? RemoveAt(index) : this;

    public ImmutableList<T> RemoveRange(IEnumerable<T> items) => RemoveRange(items, null);

    public ImmutableList<T> RemoveRange(IEnumerable<T> items, IEqualityComparer<T> equalityComparer) =>
        items.Aggregate(this, (list, item) => list.Remove(item, equalityComparer));

    public ImmutableList<T> Replace(T oldValue, T newValue) => Replace(oldValue, newValue, null);

    public ImmutableList<T> Replace(T oldValue, T newValue, IEqualityComparer<T> equalityComparer) =>
        SetItem(ListSearch.Existing(this.IndexOf(oldValue, equalityComparer)), newValue);

    public ImmutableList<T> Clear() => Empty;
    public ImmutableList<T> Reverse() => Reverse(0, Count);
    public ImmutableList<T> Reverse(int index, int count) => Edit(index, count, list => list.Reverse());
    public ImmutableList<T> Sort() => Sort(0, Count, null);
    public ImmutableList<T> Sort(IComparer<T> comparer) => Sort(0, Count, comparer);
    public ImmutableList<T> Sort(Comparison<T> comparison) => Edit(0, Count, list => list.Sort(comparison));
    public ImmutableList<T> Sort(int index, int count, IComparer<T> comparer) => Edit(index, count, list => list.Sort(comparer));
    public ImmutableList<T> GetRange(int index, int count) => Of(tree.Skip(Checked(index, count)).Take(count));
    public ImmutableList<T> FindAll(Predicate<T> match) => this.Where(NotNull(match).Invoke).ToImmutableList();
    public ImmutableList<TOutput> ConvertAll<TOutput>(Func<T, TOutput> converter) => this.Select(converter).ToImmutableList();

    public bool Contains(T value) => IndexOf(value) >= 0;
    public int IndexOf(T value) => IndexOf(value, 0, Count, null);

    public int IndexOf(T item, int index, int count, IEqualityComparer<T> equalityComparer) =>
        tree.FindFirst(Checked(index, count), index + count, Matching(item, equalityComparer ?? EqualityComparer<T>.Default));

    public int LastIndexOf(T item, int index, int count, IEqualityComparer<T> equalityComparer) =>
        ListSearch.IndexOf(this, item, index, count, equalityComparer, step: -1);

    public int BinarySearch(T item) => BinarySearch(item, null);
    public int BinarySearch(T item, IComparer<T> comparer) => BinarySearch(0, Count, item, comparer);

    public int BinarySearch(int index, int count, T item, IComparer<T> comparer)
    {
        int low = Checked(index, count);
        for (int high = index + count - 1; low <= high;)
        {
            int middle = low + (high - low) / 2, order = (comparer ?? Comparer<T>.Default).Compare(item, tree[middle]);
            if (order == 0) return middle;
            (low, high) = order < 0 ? (low, middle - 1) : (middle + 1, high);
        }
        return ~low;
    }

    public bool Exists(Predicate<T> match) => FindIndex(match) >= 0;
    public bool TrueForAll(Predicate<T> match) => this.All(NotNull(match).Invoke);
    public T Find(Predicate<T> match) => FindIndex(match) is >= 0 and int index ? tree[index] : default;
    public T FindLast(Predicate<T> match) => FindLastIndex(match) is >= 0 and int index ? tree[index] : default;
    public int FindIndex(Predicate<T> match) => FindIndex(0, Count, match);
    public int FindIndex(int startIndex, Predicate<T> match) => FindIndex(startIndex, Count - startIndex, match);
    public int FindLastIndex(Predicate<T> match) => FindLastIndex(Count - 1, Count, match);
    public int FindLastIndex(int startIndex, Predicate<T> match) => FindLastIndex(startIndex, startIndex + 1, match);

    public int FindIndex(int startIndex, int count, Predicate<T> match) =>
        tree.FindFirst(Checked(startIndex, count), startIndex + count, NotNull(match));

    public int FindLastIndex(int startIndex, int count, Predicate<T> match)
    {
        ArgumentNullException.ThrowIfNull(match);
        if (IsEmpty ? startIndex != -1 : (uint)startIndex >= (uint)Count) throw OutOfRange(nameof(startIndex));
        if ((uint)count > (uint)(startIndex + 1)) throw OutOfRange(nameof(count));
        return tree.FindLast(startIndex + 1 - count, startIndex + 1, match);
    }

    public void ForEach(Action<T> action) => this.ToList().ForEach(action);
    public void CopyTo(T[] array) => CopyTo(array, 0);
    public void CopyTo(T[] array, int arrayIndex) => CopyTo(0, array, arrayIndex, Count);

    public void CopyTo(int index, T[] array, int arrayIndex, int count)
    {
        ListSearch.Inside(NotNull(array).Length, arrayIndex, count);
        Checked(index, count);
        if (!Elements.IsCovariant(array)) tree.CopyTo(index, array.AsSpan(arrayIndex, count));
        else foreach (T item in GetRange(index, count)) array[arrayIndex++] = item;
    }

    public Builder ToBuilder() => new(this);
    public Enumerator GetEnumerator() => new() { cursor = tree.GetEnumerator() };
    IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();

    private static Predicate<T> Matching(T item, IEqualityComparer<T> comparer) => other => comparer.Equals(item, other);
    private int Existing(int index) => (uint)index < (uint)Count ? index : throw OutOfRange(nameof(index));
    private int Checked(int index, int count) => ListSearch.Inside(Count, index, count);

    private ImmutableList<T> Edit(int index, int count, Action<List<T>> change)
    {
        Checked(index, count);
        var list = new List<T> { items = new T[count], size = count };
        tree.CopyTo(index, list.items);
        change(list);
        return Of(tree.Take(index).Concat(list.Span).Concat(tree.Skip(index + count)));
    }

    public struct Enumerator : IEnumerator<T>
    {
        internal PersistentList<T>.Cursor cursor;

        public readonly T Current => cursor.Current;
        readonly object IEnumerator.Current => Current;

        public bool MoveNext() => cursor.MoveNext();
        public void Reset() => cursor.Reset();
        public void Dispose() => cursor.Close();
    }
}
