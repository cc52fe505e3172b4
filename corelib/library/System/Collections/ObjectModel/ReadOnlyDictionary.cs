namespace System.Collections.ObjectModel;

[Serializable]
public class ReadOnlyDictionary<TKey, TValue>
    : IDictionary<TKey, TValue>, IDictionary, IReadOnlyDictionary<TKey, TValue>, IFixedDictionary<TKey, TValue>
{
    public ReadOnlyDictionary(IDictionary<TKey, TValue> dictionary) =>
        Dictionary = dictionary ?? throw new ArgumentNullException(nameof(dictionary));

    public static ReadOnlyDictionary<TKey, TValue> Empty => field ??= new(new Dictionary<TKey, TValue>());

    public int Count => Dictionary.Count;
    public KeyCollection Keys => field ??= new KeyCollection(Dictionary.Keys);
    public ValueCollection Values => field ??= new ValueCollection(Dictionary.Values);
    protected IDictionary<TKey, TValue> Dictionary { get; }
    ICollection<TKey> IDictionary<TKey, TValue>.Keys => Keys;
    ICollection<TValue> IDictionary<TKey, TValue>.Values => Values;

    public TValue this[TKey key] => Dictionary[key];

    public bool ContainsKey(TKey key) => Dictionary.ContainsKey(key);
    public bool TryGetValue(TKey key, out TValue value) => Dictionary.TryGetValue(key, out value);
    public IEnumerator<KeyValuePair<TKey, TValue>> GetEnumerator() => Dictionary.GetEnumerator();

    public sealed class KeyCollection : ICollection<TKey>, ICollection, IReadOnlyCollection<TKey>, IFixedCollection<TKey>
    {
        private readonly ICollection<TKey> keys;

        internal KeyCollection(ICollection<TKey> keys) => this.keys = keys;

        public int Count => keys.Count;
        object ICollection.SyncRoot => (keys as ICollection)?.SyncRoot ?? this;

        public bool Contains(TKey item) => keys.Contains(item);
        public void CopyTo(TKey[] array, int arrayIndex) => keys.CopyTo(array, arrayIndex);
        public IEnumerator<TKey> GetEnumerator() => keys.GetEnumerator();
    }

    public sealed class ValueCollection : ICollection<TValue>, ICollection, IReadOnlyCollection<TValue>, IFixedCollection<TValue>
    {
        private readonly ICollection<TValue> values;

        internal ValueCollection(ICollection<TValue> values) => this.values = values;

        public int Count => values.Count;
        object ICollection.SyncRoot => (values as ICollection)?.SyncRoot ?? this;

        bool ICollection<TValue>.Contains(TValue item) => values.Contains(item);
        public void CopyTo(TValue[] array, int arrayIndex) => values.CopyTo(array, arrayIndex);
        public IEnumerator<TValue> GetEnumerator() => values.GetEnumerator();
    }
}
