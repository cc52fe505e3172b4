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
}
