using System.Collections;
using System.Collections.Immutable;
using System.Linq;

namespace Interp;

/// <summary>Implements IImmutableList from the public methods of <typeparamref name="TSelf"/>, which return their own type.</summary>
internal interface IImmutableList<T, TSelf> : IImmutable, IImmutableList<T>, IFixedList<T> where TSelf : IImmutableList<T>
{
    new TSelf Clear();
    new TSelf Insert(int index, T item);
    new TSelf InsertRange(int index, IEnumerable<T> items);
    new TSelf RemoveAll(Predicate<T> match);
    new TSelf RemoveRange(IEnumerable<T> items, IEqualityComparer<T> equalityComparer);
    new TSelf RemoveRange(int index, int count);
    new TSelf Replace(T oldValue, T newValue, IEqualityComparer<T> equalityComparer);
    new TSelf SetItem(int index, T value);

    private int End => ((IReadOnlyList<T>)this).Count;

    IImmutableList<T> IImmutableList<T>.Add(T value) => Insert(End, value);
    IImmutableList<T> IImmutableList<T>.AddRange(IEnumerable<T> items) => InsertRange(End, items);
    IImmutableList<T> IImmutableList<T>.Clear() => Clear();
    IImmutableList<T> IImmutableList<T>.Insert(int index, T element) => Insert(index, element);
    IImmutableList<T> IImmutableList<T>.InsertRange(int index, IEnumerable<T> items) => InsertRange(index, items);
    IImmutableList<T> IImmutableList<T>.Remove(T value, IEqualityComparer<T> equalityComparer) => RemoveRange([value], equalityComparer);
    IImmutableList<T> IImmutableList<T>.RemoveAll(Predicate<T> match) => RemoveAll(match);
    IImmutableList<T> IImmutableList<T>.RemoveAt(int index) => RemoveRange(index, 1);
    IImmutableList<T> IImmutableList<T>.RemoveRange(IEnumerable<T> items, IEqualityComparer<T> comparer) => RemoveRange(items, comparer);
    IImmutableList<T> IImmutableList<T>.RemoveRange(int index, int count) => RemoveRange(index, count);
    IImmutableList<T> IImmutableList<T>.Replace(T oldValue, T newValue, IEqualityComparer<T> comparer) => Replace(oldValue, newValue, comparer);
    IImmutableList<T> IImmutableList<T>.SetItem(int index, T value) => SetItem(index, value);
}

/// <summary>The same for IImmutableSet.</summary>
internal interface IImmutableSet<T, TSelf> : IImmutable, IImmutableSet<T>, IFixedSet<T> where TSelf : IImmutableSet<T>
{
    new TSelf Add(T item);
    new TSelf Clear();
    new TSelf Except(IEnumerable<T> other);
    new TSelf Intersect(IEnumerable<T> other);
    new TSelf Remove(T item);
    new TSelf SymmetricExcept(IEnumerable<T> other);
    new TSelf Union(IEnumerable<T> other);

    CopyRules IUntypedCollection<T>.Rules => CopyRules.Immutable;

    IImmutableSet<T> IImmutableSet<T>.Add(T value) => Add(value);
    IImmutableSet<T> IImmutableSet<T>.Clear() => Clear();
    IImmutableSet<T> IImmutableSet<T>.Except(IEnumerable<T> other) => Except(other);
    IImmutableSet<T> IImmutableSet<T>.Intersect(IEnumerable<T> other) => Intersect(other);
    IImmutableSet<T> IImmutableSet<T>.Remove(T value) => Remove(value);
    IImmutableSet<T> IImmutableSet<T>.SymmetricExcept(IEnumerable<T> other) => SymmetricExcept(other);
    IImmutableSet<T> IImmutableSet<T>.Union(IEnumerable<T> other) => Union(other);
    void ICollection<T>.CopyTo(T[] array, int index) => Untyped.CopyTo(this, ((ICollection<T>)this).Count, array, index);
}

/// <summary>The same for IImmutableDictionary.</summary>
internal interface IImmutableMap<TKey, TValue, TSelf> : IImmutable, IImmutableDictionary<TKey, TValue>, IFixedDictionary<TKey, TValue>
    where TSelf : IImmutableDictionary<TKey, TValue>
{
    new TSelf AddRange(IEnumerable<KeyValuePair<TKey, TValue>> pairs);
    new TSelf Clear();
    new TSelf RemoveRange(IEnumerable<TKey> keys);
    new TSelf SetItems(IEnumerable<KeyValuePair<TKey, TValue>> items);

    CopyRules IUntypedCollection<KeyValuePair<TKey, TValue>>.Rules => CopyRules.Immutable;
    bool IDictionary.Contains(object key) => ((IDictionary<TKey, TValue>)this).ContainsKey((TKey)key);

    object IDictionary.this[object key]
    {
        get => ((IDictionary<TKey, TValue>)this)[(TKey)key];
        set => throw Refusal();
    }

    ICollection<TKey> IDictionary<TKey, TValue>.Keys => this.Select(pair => pair.Key).ToArray();
    ICollection<TValue> IDictionary<TKey, TValue>.Values => this.Select(pair => pair.Value).ToArray();

    IImmutableDictionary<TKey, TValue> IImmutableDictionary<TKey, TValue>.Add(TKey key, TValue value) => AddRange([new(key, value)]);
    IImmutableDictionary<TKey, TValue> IImmutableDictionary<TKey, TValue>.AddRange(IEnumerable<KeyValuePair<TKey, TValue>> pairs) =>
        AddRange(pairs);
    IImmutableDictionary<TKey, TValue> IImmutableDictionary<TKey, TValue>.Clear() => Clear();
    IImmutableDictionary<TKey, TValue> IImmutableDictionary<TKey, TValue>.Remove(TKey key) => RemoveRange([CollectionErrors.NotNull(key)]);
    IImmutableDictionary<TKey, TValue> IImmutableDictionary<TKey, TValue>.RemoveRange(IEnumerable<TKey> keys) => RemoveRange(keys);
    IImmutableDictionary<TKey, TValue> IImmutableDictionary<TKey, TValue>.SetItem(TKey key, TValue value) => SetItems([new(key, value)]);
    IImmutableDictionary<TKey, TValue> IImmutableDictionary<TKey, TValue>.SetItems(IEnumerable<KeyValuePair<TKey, TValue>> items) =>
        SetItems(items);
}

/// <summary>The builders of the immutable dictionaries cast what they are given through the non-generic interface.</summary>
internal interface IMapBuilder<TKey, TValue> : IPairCollection<TKey, TValue>
{
    private IDictionary<TKey, TValue> Typed => this;

    CopyRules IUntypedCollection<KeyValuePair<TKey, TValue>>.Rules => CopyRules.Immutable;

    object IDictionary.this[object key] { get => Typed[(TKey)key]; set => Typed[(TKey)key] = (TValue)value; }

    void IDictionary.Add(object key, object value) => Typed.Add((TKey)key, (TValue)value);
    bool IDictionary.Contains(object key) => Typed.ContainsKey((TKey)key);
    void IDictionary.Remove(object key) => Typed.Remove((TKey)key);
}

/// <summary>Searches that the immutable lists and their builders share.</summary>
internal static class ListSearch
{
    internal static int IndexOf<T>(IReadOnlyList<T> list, T item, int index, int count, IEqualityComparer<T> comparer, int step = 1)
    {
        if (count == 0 && (index == 0 || (index == list.Count && list is not T[] and not ImmutableArray<T>.Builder))) return -1;
        if ((uint)index >= (uint)list.Count) throw CollectionErrors.OutOfRange(nameof(index));
        if (step < 0 && count > index + 1 && count <= list.Count && list is ImmutableList<T> or ImmutableList<T>.Builder)
            throw CollectionErrors.PastTheEnd();
        if (count < 0 || count > (step > 0 ? list.Count - index : index + 1)) throw CollectionErrors.OutOfRange(nameof(count));
        comparer ??= EqualityComparer<T>.Default;
        for (; count-- > 0; index += step)
        {
            if (comparer.Equals(item, list[index])) return index;
        }
        return -1;
    }

    internal static int Existing(int index) => index >= 0 ? index : throw new ArgumentException("Cannot find the old value", "oldValue");

    /// <summary>The index, if the range from it lies inside a list of the given size.</summary>
    internal static int Inside(int size, int index, int count)
    {
        if ((uint)index > (uint)size) throw CollectionErrors.OutOfRange(nameof(index));
        return (uint)count <= (uint)(size - index) ? index : throw CollectionErrors.OutOfRange(nameof(count));
    }
}
