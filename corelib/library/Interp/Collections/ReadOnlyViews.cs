namespace Interp;

// A collection that cannot change lists one of these, whose default methods refuse every change.

internal interface IFixedCollection<T> : IUntypedCollection<T>, ICollection<T>
{
    bool ICollection<T>.IsReadOnly => true;

    void ICollection<T>.Add(T item) => throw CollectionErrors.ReadOnly();
    void ICollection<T>.Clear() => throw CollectionErrors.ReadOnly();
    bool ICollection<T>.Remove(T item) => throw CollectionErrors.ReadOnly();
}

internal interface IFixedList<T> : IFixedCollection<T>, IUntypedList<T>, IReadOnlyList<T>
{
    T IList<T>.this[int index]
    {
        get => ((IReadOnlyList<T>)this)[index];
        set => throw CollectionErrors.ReadOnly();
    }

    void IList<T>.Insert(int index, T item) => throw CollectionErrors.ReadOnly();
    void IList<T>.RemoveAt(int index) => throw CollectionErrors.ReadOnly();
}

internal interface IFixedSet<T> : IFixedCollection<T>, ISet<T>
{
    bool ISet<T>.Add(T item) => throw CollectionErrors.ReadOnly();
    void ISet<T>.ExceptWith(IEnumerable<T> other) => throw CollectionErrors.ReadOnly();
    void ISet<T>.IntersectWith(IEnumerable<T> other) => throw CollectionErrors.ReadOnly();
    void ISet<T>.SymmetricExceptWith(IEnumerable<T> other) => throw CollectionErrors.ReadOnly();
    void ISet<T>.UnionWith(IEnumerable<T> other) => throw CollectionErrors.ReadOnly();
}

internal interface IFixedDictionary<TKey, TValue> : IPairCollection<TKey, TValue>
{
    bool ICollection<KeyValuePair<TKey, TValue>>.IsReadOnly => true;

    TValue IDictionary<TKey, TValue>.this[TKey key]
    {
        get => ((IReadOnlyDictionary<TKey, TValue>)this)[key];
        set => throw CollectionErrors.ReadOnly();
    }

    void IDictionary<TKey, TValue>.Add(TKey key, TValue value) => throw CollectionErrors.ReadOnly();
    bool IDictionary<TKey, TValue>.Remove(TKey key) => throw CollectionErrors.ReadOnly();
    void ICollection<KeyValuePair<TKey, TValue>>.Clear() => throw CollectionErrors.ReadOnly();
}
