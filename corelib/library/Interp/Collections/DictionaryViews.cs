namespace Interp;

/// <summary>The members that every dictionary type derives in the same way from its public ones.</summary>
internal interface IPairCollection<TKey, TValue> : IUntypedDictionary<TKey, TValue>, IReadOnlyDictionary<TKey, TValue>
{
    private IDictionary<TKey, TValue> Typed => this;

    bool ICollection<KeyValuePair<TKey, TValue>>.IsReadOnly => false;
    IEnumerable<TKey> IReadOnlyDictionary<TKey, TValue>.Keys => Typed.Keys;
    IEnumerable<TValue> IReadOnlyDictionary<TKey, TValue>.Values => Typed.Values;

    void ICollection<KeyValuePair<TKey, TValue>>.Add(KeyValuePair<TKey, TValue> item) => Typed.Add(item.Key, item.Value);

    bool ICollection<KeyValuePair<TKey, TValue>>.Contains(KeyValuePair<TKey, TValue> item) =>
        Typed.TryGetValue(item.Key, out TValue value) && DefaultEquality<TValue>.Same(value, item.Value);

    bool ICollection<KeyValuePair<TKey, TValue>>.Remove(KeyValuePair<TKey, TValue> item) => Typed.Contains(item) && Typed.Remove(item.Key);

    void ICollection<KeyValuePair<TKey, TValue>>.CopyTo(KeyValuePair<TKey, TValue>[] array, int index) =>
        Untyped.CopyTo(Typed, Typed.Count, array, index);
}

/// <summary>The keys of a dictionary, which can be read but not changed.</summary>
internal interface IKeyView<T> : IUntypedCollection<T>, ICollection<T>
{
    bool ICollection<T>.IsReadOnly => true;

    void ICollection<T>.Add(T item) => throw CollectionErrors.KeysReadOnly();
    void ICollection<T>.Clear() => throw CollectionErrors.KeysReadOnly();
    bool ICollection<T>.Remove(T item) => throw CollectionErrors.KeysReadOnly();
}

/// <summary>The values of a dictionary, which can be read but not changed.</summary>
internal interface IValueView<T> : IUntypedCollection<T>, ICollection<T>
{
    bool ICollection<T>.IsReadOnly => true;

    void ICollection<T>.Add(T item) => throw CollectionErrors.ValuesReadOnly();
    void ICollection<T>.Clear() => throw CollectionErrors.ValuesReadOnly();
    bool ICollection<T>.Remove(T item) => throw CollectionErrors.ValuesReadOnly();
}
