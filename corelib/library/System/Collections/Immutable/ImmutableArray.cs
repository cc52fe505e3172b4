using System.Linq;
using static Interp.CollectionErrors;

namespace System.Collections.Immutable;

public static class ImmutableArray
{
    public static ImmutableArray<T> Create<T>() => ImmutableArray<T>.Empty;
    public static ImmutableArray<T> Create<T>(T item) => new([item]);
    public static ImmutableArray<T> Create<T>(T item1, T item2) => new([item1, item2]);
    public static ImmutableArray<T> Create<T>(T item1, T item2, T item3) => new([item1, item2, item3]);
    public static ImmutableArray<T> Create<T>(T item1, T item2, T item3, T item4) => new([item1, item2, item3, item4]);
    public static ImmutableArray<T> Create<T>(params T[] items) => Create(new ReadOnlySpan<T>(items));
    public static ImmutableArray<T> Create<T>(params ReadOnlySpan<T> items) => new(items.ToArray());
    public static ImmutableArray<T> Create<T>(Span<T> items) => new(items.ToArray());
    public static ImmutableArray<T> Create<T>(T[] items, int start, int length) =>
        Create(new ReadOnlySpan<T>(NotNull(items), start, length));
    public static ImmutableArray<T> Create<T>(ImmutableArray<T> items, int start, int length) => items.Slice(start, length);
    public static ImmutableArray<T> CreateRange<T>(IEnumerable<T> items) => items is ImmutableArray<T> same ? same : new(items.ToArray());

    public static ImmutableArray<TResult> CreateRange<TSource, TResult>(ImmutableArray<TSource> items, Func<TSource, TResult> selector) =>
        CreateRange(items.Select(selector));

    public static ImmutableArray<T>.Builder CreateBuilder<T>() => new(8);
    public static ImmutableArray<T>.Builder CreateBuilder<T>(int initialCapacity) => new(initialCapacity);
    public static ImmutableArray<TSource> ToImmutableArray<TSource>(this IEnumerable<TSource> items) => CreateRange(items);
    public static ImmutableArray<TSource> ToImmutableArray<TSource>(this ImmutableArray<TSource>.Builder builder) => NotNull(builder).ToImmutable();
    public static ImmutableArray<T> ToImmutableArray<T>(this ReadOnlySpan<T> items) => Create(items);
    public static ImmutableArray<T> ToImmutableArray<T>(this Span<T> items) => Create(items);
    public static int BinarySearch<T>(this ImmutableArray<T> array, T value) => Array.BinarySearch(array.array, value);

    public static int BinarySearch<T>(this ImmutableArray<T> array, T value, IComparer<T> comparer) =>
        Array.BinarySearch(array.array, value, comparer);

    public static int BinarySearch<T>(this ImmutableArray<T> array, int index, int length, T value) =>
        Array.BinarySearch(array.array, index, length, value);

    public static int BinarySearch<T>(this ImmutableArray<T> array, int index, int length, T value, IComparer<T> comparer) =>
        Array.BinarySearch(array.array, index, length, value, comparer);

    public static ImmutableArray<TResult> CreateRange<TSource, TResult>(
        ImmutableArray<TSource> items, int start, int length, Func<TSource, TResult> selector) =>
        selector == null ? throw new ArgumentNullException(nameof(selector)) : CreateRange(items.Slice(start, length), selector);

    public static ImmutableArray<TResult> CreateRange<TSource, TArg, TResult>(
        ImmutableArray<TSource> items, int start, int length, Func<TSource, TArg, TResult> selector,
        TArg arg) where TArg : allows ref struct =>
        selector == null ? throw new ArgumentNullException(nameof(selector)) : CreateRange(items.Slice(start, length), selector, arg);

    public static ImmutableArray<TResult> CreateRange<TSource, TArg, TResult>(
        ImmutableArray<TSource> items, Func<TSource, TArg, TResult> selector, TArg arg) where TArg : allows ref struct
    {
        ArgumentNullException.ThrowIfNull(selector);
        var results = new TResult[items.Length];
        for (int index = 0; index < results.Length; index++) results[index] = selector(items[index], arg);
        return new(results);
    }
}

[CollectionBuilder(typeof(ImmutableArray), nameof(ImmutableArray.Create))]
public readonly partial struct ImmutableArray<T>
    : IList<T>, IList, IEquatable<ImmutableArray<T>>, IStructuralEquatable, IStructuralComparable, IImmutableList<T, ImmutableArray<T>>
{
    public static readonly ImmutableArray<T> Empty = new([]);

    internal readonly T[] array;

    internal ImmutableArray(T[] array) => this.array = array;

    public int Length => array.Length;
    CopyRules IUntypedCollection<T>.Rules => CopyRules.AsArray;
    object ICollection.SyncRoot => throw new NotSupportedException();
    public bool IsEmpty => array.Length == 0;
    public bool IsDefault => array == null;
    public bool IsDefaultOrEmpty => array == null || array.Length == 0;
    int ICollection.Count => Initialized.Length;
    int ICollection<T>.Count => Initialized.Length;
    int IReadOnlyCollection<T>.Count => Initialized.Length;

    /// <summary>The members of the struct itself fail on a default instance as a null array would.</summary>
    internal T[] Items => array ?? throw new NullReferenceException();

    private T[] Initialized => array ?? throw new InvalidOperationException(
        "This operation cannot be performed on a default instance of ImmutableArray<T>.  Consider initializing the array, or checking the "
        + "ImmutableArray<T>.IsDefault property.");

    public T this[int index] => array[index];

    public ref readonly T ItemRef(int index) => ref array[index];
    public ReadOnlySpan<T> AsSpan() => array;
    public ReadOnlySpan<T> AsSpan(int start, int length) => new(array, start, length);
    public ReadOnlySpan<T> AsSpan(Range range) => new ReadOnlySpan<T>(Items)[range];
    public ReadOnlyMemory<T> AsMemory() => array;
    public ImmutableArray<TOther> As<TOther>() where TOther : class => new(array as TOther[]);
    public ImmutableArray<TOther> CastArray<TOther>() where TOther : class => new((TOther[])(object)array);

    public static ImmutableArray<T> CastUp<TDerived>(ImmutableArray<TDerived> items) where TDerived : class, T =>
        new((T[])(object)items.array);

    public ImmutableArray<T> Slice(int start, int length) => new(AsSpan(ListSearch.Inside(Length, start, length), length).ToArray());
    public void CopyTo(Span<T> destination) => AsSpan().CopyTo(destination[..Length]);
    public void CopyTo(T[] destination) => CopyTo(destination, 0);
    public void CopyTo(T[] destination, int destinationIndex) => CopyTo(0, destination, destinationIndex, Length);

    public void CopyTo(int sourceIndex, T[] destination, int destinationIndex, int length) =>
        Array.Copy(array, sourceIndex, destination, destinationIndex, length);

    public bool Contains(T item) => IndexOf(item) >= 0;
    public bool Contains(T item, IEqualityComparer<T> equalityComparer) => array.Contains(item, equalityComparer);
    public int IndexOf(T item) => Array.IndexOf(array, item, 0, Length);
    public int IndexOf(T item, int startIndex) => IndexOf(item, startIndex, null);
    public int IndexOf(T item, int startIndex, int count) => IndexOf(item, startIndex, count, null);
    public int IndexOf(T item, int startIndex, IEqualityComparer<T> equalityComparer) => IndexOf(item, startIndex, Length - startIndex, equalityComparer);

    public int IndexOf(T item, int startIndex, int count, IEqualityComparer<T> equalityComparer) =>
        ListSearch.IndexOf(array, item, startIndex, count, equalityComparer);

    public int LastIndexOf(T item) => IsEmpty ? -1 : LastIndexOf(item, Length - 1);
    public int LastIndexOf(T item, int startIndex) => IsEmpty && startIndex == 0 ? -1 : LastIndexOf(item, startIndex, startIndex + 1);
    public int LastIndexOf(T item, int startIndex, int count) => LastIndexOf(item, startIndex, count, null);

    public int LastIndexOf(T item, int startIndex, int count, IEqualityComparer<T> equalityComparer) =>
        ListSearch.IndexOf(array, item, startIndex, count, equalityComparer, step: -1);

    public ImmutableArray<T> Add(T item) => Insert(Length, item);
    public ImmutableArray<T> AddRange(IEnumerable<T> items) => InsertRange(Length, items);
    public ImmutableArray<T> AddRange(ImmutableArray<T> items) => InsertRange(Length, items);
    public ImmutableArray<T> AddRange(params ReadOnlySpan<T> items) => Splice(Length, 0, items);
    public ImmutableArray<T> AddRange(params T[] items) => Splice(Length, 0, NotNull(items));
    public ImmutableArray<T> AddRange<TDerived>(TDerived[] items) where TDerived : T => AddRange(items.Cast<T>());
    public ImmutableArray<T> AddRange<TDerived>(ImmutableArray<TDerived> items) where TDerived : T => AddRange(items.array ?? []);
    public ImmutableArray<T> AddRange(ImmutableArray<T> items, int length) =>
        items.IsDefault && length >= 0 ? this : AddRange(items.array ?? [], length);
    public ImmutableArray<T> AddRange(T[] items, int length) =>
        Splice(Length, 0, (items ?? throw new ArgumentNullException(nameof(items))).AsSpan(0, length));
    public ImmutableArray<T> Insert(int index, T item) => Splice(index, 0, new ReadOnlySpan<T>(in item));
    public ImmutableArray<T> InsertRange(int index, IEnumerable<T> items) =>
        Splice(ListSearch.Inside(Length, index, 0), 0, NotNull(items).ToArray());
    public ImmutableArray<T> InsertRange(int index, ImmutableArray<T> items) => Splice(index, 0, items.AsSpan(0, items.Length));
    public ImmutableArray<T> InsertRange(int index, T[] items) => Splice(ListSearch.Inside(Length, index, 0), 0, NotNull(items));
    public ImmutableArray<T> InsertRange(int index, params ReadOnlySpan<T> items) => Splice(index, 0, items);
    public ImmutableArray<T> SetItem(int index, T item) => Splice(index, 1, new ReadOnlySpan<T>(in item));
    public ImmutableArray<T> Replace(T oldValue, T newValue) => Replace(oldValue, newValue, null);

    public ImmutableArray<T> Replace(T oldValue, T newValue, IEqualityComparer<T> equalityComparer) =>
        SetItem(ListSearch.Existing(IndexOf(oldValue, 0, Length, equalityComparer)), newValue);

    public ImmutableArray<T> Remove(T item) => Remove(item, null);

    public ImmutableArray<T> Remove(T item, IEqualityComparer<T> equalityComparer) =>
        IndexOf(item, 0, Length, equalityComparer) is >= 0 and int index ? RemoveAt(index) : this;

    public ImmutableArray<T> RemoveAt(int index) => Splice(index, 1, default);
    public ImmutableArray<T> RemoveRange(int index, int length) => Splice(index, length, default);
    public ImmutableArray<T> RemoveRange(IEnumerable<T> items) => RemoveRange(items, null);
    public ImmutableArray<T> RemoveRange(ImmutableArray<T> items) => RemoveRange(items, null);

    public ImmutableArray<T> RemoveRange(IEnumerable<T> items, IEqualityComparer<T> equalityComparer) =>
        items.Aggregate(this, (rest, item) => rest.Remove(item, equalityComparer));

    public ImmutableArray<T> RemoveRange(ImmutableArray<T> items, IEqualityComparer<T> equalityComparer) =>
        RemoveRange(items.array, equalityComparer);

    public ImmutableArray<T> RemoveRange(ReadOnlySpan<T> items, IEqualityComparer<T> equalityComparer = null) =>
        RemoveRange(items.ToArray(), equalityComparer);

    public ImmutableArray<T> RemoveRange(T[] items, IEqualityComparer<T> equalityComparer = null) =>
        RemoveRange((IEnumerable<T>)items, equalityComparer);

    public ImmutableArray<T> RemoveAll(Predicate<T> match) => Edit(list => list.RemoveAll(match));
    public ImmutableArray<T> Clear() => Empty;
    public ImmutableArray<T> Sort() => Edit(list => list.Sort());
    public ImmutableArray<T> Sort(IComparer<T> comparer) => Edit(list => list.Sort(comparer));
    public ImmutableArray<T> Sort(Comparison<T> comparison) => Edit(list => list.Sort(comparison));
    public ImmutableArray<T> Sort(int index, int count, IComparer<T> comparer) =>
        Edit(list => list.Sort(ListSearch.Inside(list.Count, index, count), count, comparer));
    public IEnumerable<TResult> OfType<TResult>() => (array ?? []).OfType<TResult>();

    /// <summary>A copy in which <paramref name="removed"/> items from the index on give way to others.</summary>
    private ImmutableArray<T> Splice(int index, int removed, ReadOnlySpan<T> added)
    {
        if ((uint)index > (uint)Length || (uint)removed > (uint)(Length - index)) throw CollectionErrors.OutOfRange(nameof(index));
        if (removed == 0 && added.IsEmpty) return this;
        var copy = new T[Length - removed + added.Length];
        Array.Copy(array, copy, index);
        added.CopyTo(new Span<T>(copy, index, added.Length));
        Array.Copy(array, index + removed, copy, index + added.Length, Length - index - removed);
        return new(copy);
    }

    private ImmutableArray<T> Edit(Action<List<T>> change)
    {
        var list = new List<T>(Length);
        list.AddRange(array);
        change(list);
        return new(list.ToArray());
    }

    public Builder ToBuilder()
    {
        var builder = IsEmpty ? ImmutableArray.CreateBuilder<T>() : new Builder(Length);
        builder.AddRange(this);
        return builder;
    }

    public bool Equals(ImmutableArray<T> other) => array == other.array;
    public override bool Equals(object obj) => obj is ImmutableArray<T> other && Equals(other);
    public override int GetHashCode() => array?.GetHashCode() ?? 0;
    public static bool operator ==(ImmutableArray<T> left, ImmutableArray<T> right) => left.Equals(right);
    public static bool operator !=(ImmutableArray<T> left, ImmutableArray<T> right) => !left.Equals(right);
    public static bool operator ==(ImmutableArray<T>? left, ImmutableArray<T>? right) => left?.array == right?.array;
    public static bool operator !=(ImmutableArray<T>? left, ImmutableArray<T>? right) => left?.array != right?.array;

    bool IStructuralEquatable.Equals(object other, IEqualityComparer comparer) =>
        IsDefault ? other is ImmutableArray<T> { IsDefault: true } : ((IStructuralEquatable)array).Equals(Unwrap(other), comparer);

    int IStructuralEquatable.GetHashCode(IEqualityComparer comparer) => ((IStructuralEquatable)array)?.GetHashCode(comparer) ?? 0;

    int IStructuralComparable.CompareTo(object other, IComparer comparer)
    {
        if (IsDefault && other is ImmutableArray<T> { IsDefault: true }) return 0;
        if (!IsDefault && Unwrap(other) is Array others) return ((IStructuralComparable)array).CompareTo(others, comparer);
        throw new ArgumentException("Object is not a array with the same number of elements as the array to compare it to.", nameof(other));
    }

    private static object Unwrap(object other) => other is ImmutableArray<T> wrapped ? wrapped.array : other;

    public Enumerator GetEnumerator() => new() { array = Items, index = -1 };
    IEnumerator<T> IEnumerable<T>.GetEnumerator() => Initialized.AsEnumerable().GetEnumerator();

    public struct Enumerator
    {
        internal T[] array;
        internal int index;

        public readonly T Current => array[index];

        public bool MoveNext() => ++index < array.Length;
    }
}
