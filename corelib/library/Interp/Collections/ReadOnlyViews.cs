using System.Collections;

namespace Interp;

// A collection that cannot change lists one of these, whose default methods refuse every change.

internal interface IFixed
{
    Exception Refusal() => CollectionErrors.ReadOnly();
}

/// <summary>The immutable and frozen collections refuse in other words.</summary>
internal interface IImmutable : IFixed
{
    Exception IFixed.Refusal() => new NotSupportedException();
}

internal interface IFrozen : IImmutable;

internal interface IFixedCollection<T> : IFixed, IUntypedCollection<T>, ICollection<T>
{
    bool ICollection<T>.IsReadOnly => true;

    void ICollection<T>.Add(T item) => throw Refusal();
    void ICollection<T>.Clear() => throw Refusal();
    bool ICollection<T>.Remove(T item) => throw Refusal();
}

internal interface IFixedList<T> : IFixedCollection<T>, IUntypedList<T>, IReadOnlyList<T>
{
    T IList<T>.this[int index]
    {
        get => ((IReadOnlyList<T>)this)[index];
        set => throw Refusal();
    }

    void IList<T>.Insert(int index, T item) => throw Refusal();
    void IList<T>.RemoveAt(int index) => throw Refusal();
    int IList.Add(object value) => throw Refusal();
    void IList.Insert(int index, object value) => throw Refusal();
    void IList.Remove(object value) => throw Refusal();

    object IList.this[int index]
    {
        get => ((IReadOnlyList<T>)this)[index];
        set => throw Refusal();
    }
}

internal interface IFixedSet<T> : IFixedCollection<T>, ISet<T>
{
    bool ISet<T>.Add(T item) => throw Refusal();
    void ISet<T>.ExceptWith(IEnumerable<T> other) => throw Refusal();
    void ISet<T>.IntersectWith(IEnumerable<T> other) => throw Refusal();
    void ISet<T>.SymmetricExceptWith(IEnumerable<T> other) => throw Refusal();
    void ISet<T>.UnionWith(IEnumerable<T> other) => throw Refusal();
}

internal interface IFixedDictionary<TKey, TValue> : IFixed, IPairCollection<TKey, TValue>
{
    bool ICollection<KeyValuePair<TKey, TValue>>.IsReadOnly => true;

    TValue IDictionary<TKey, TValue>.this[TKey key]
    {
        get => ((IReadOnlyDictionary<TKey, TValue>)this)[key];
        set => throw Refusal();
    }

    void IDictionary<TKey, TValue>.Add(TKey key, TValue value) => throw Refusal();
    bool IDictionary<TKey, TValue>.Remove(TKey key) => throw Refusal();
    void ICollection<KeyValuePair<TKey, TValue>>.Clear() => throw Refusal();
    bool ICollection<KeyValuePair<TKey, TValue>>.Remove(KeyValuePair<TKey, TValue> item) => throw Refusal();
    void IDictionary.Add(object key, object value) => throw Refusal();
    void IDictionary.Remove(object key) => throw Refusal();

    object IDictionary.this[object key]
    {
        get => ValueOrNull(key);
        set => throw Refusal();
    }
}
