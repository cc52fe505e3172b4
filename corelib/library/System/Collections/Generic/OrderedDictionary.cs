using System.Linq;

namespace System.Collections.Generic;

public class OrderedDictionary<TKey, TValue>
    : IDictionary<TKey, TValue>, IDictionary, IReadOnlyDictionary<TKey, TValue>, IList<KeyValuePair<TKey, TValue>>,
        IReadOnlyList<KeyValuePair<TKey, TValue>>, IList, IPairCollection<TKey, TValue>, IUntypedList<KeyValuePair<TKey, TValue>>
{
    private readonly List<KeyValuePair<TKey, TValue>> pairs;
    private readonly Dictionary<TKey, int> positions;

    public OrderedDictionary() : this(0, null) { }
    public OrderedDictionary(int capacity) : this(capacity, null) { }
    public OrderedDictionary(IEqualityComparer<TKey> comparer) : this(0, comparer) { }
    public OrderedDictionary(int capacity, IEqualityComparer<TKey> comparer) => (positions, pairs) = (new(capacity, comparer), new(capacity));
    public OrderedDictionary(IDictionary<TKey, TValue> dictionary) : this(dictionary, null) { }
    public OrderedDictionary(IEnumerable<KeyValuePair<TKey, TValue>> collection) : this(collection, null) { }

    public OrderedDictionary(IDictionary<TKey, TValue> dictionary, IEqualityComparer<TKey> comparer)
        : this(dictionary.AsEnumerable() ?? throw new ArgumentNullException(nameof(dictionary)), comparer) { }

    public OrderedDictionary(IEnumerable<KeyValuePair<TKey, TValue>> collection, IEqualityComparer<TKey> comparer) : this(0, comparer)
    {
        ArgumentNullException.ThrowIfNull(collection);
        foreach ((TKey key, TValue value) in collection) Add(key, value);
    }

    public int Count => pairs.Count;
    CopyRules IUntypedCollection<KeyValuePair<TKey, TValue>>.Rules => CopyRules.Lenient;
    public int Capacity => positions.Capacity;
    public IEqualityComparer<TKey> Comparer => positions.Comparer;
    public KeyCollection Keys => field ??= new KeyCollection(this);
    public ValueCollection Values => field ??= new ValueCollection(this);
    ICollection<TKey> IDictionary<TKey, TValue>.Keys => Keys;
    ICollection<TValue> IDictionary<TKey, TValue>.Values => Values;

    public TValue this[TKey key]
    {
        get => pairs[positions[key]].Value;
        set
        {
            if (!TryAdd(key, value, out int index)) SetAt(index, value);
        }
    }

    KeyValuePair<TKey, TValue> IReadOnlyList<KeyValuePair<TKey, TValue>>.this[int index] => GetAt(index);

    KeyValuePair<TKey, TValue> IList<KeyValuePair<TKey, TValue>>.this[int index]
    {
        get => GetAt(index);
        set => SetAt(index, value.Key, value.Value);
    }

    public int IndexOf(TKey key) => positions.TryGetValue(key, out int index) ? index : -1;
    public bool ContainsKey(TKey key) => positions.ContainsKey(key);
    public bool ContainsValue(TValue value) => Values.Contains(value, null);
    public bool TryGetValue(TKey key, out TValue value) => TryGetValue(key, out value, out _);

    public bool TryGetValue(TKey key, out TValue value, out int index)
    {
        index = IndexOf(key);
        value = index < 0 ? default : pairs[index].Value;
        return index >= 0;
    }

    public KeyValuePair<TKey, TValue> GetAt(int index) => pairs[index];

    /// <summary>Leaves the list's version alone, since replacing a value during enumeration is allowed.</summary>
    public void SetAt(int index, TValue value) => pairs.items[index] = new(pairs[index].Key, value);

    public void SetAt(int index, TKey key, TValue value)
    {
        TKey old = pairs[index].Key;
        if (IndexOf(key) is >= 0 and int other && other != index) throw CollectionErrors.DuplicateKey(key, nameof(key));
        positions.Remove(old);
        positions.Add(key, index);
        pairs[index] = new(key, value);
    }

    public void Add(TKey key, TValue value) => Insert(Count, key, value);
    public bool TryAdd(TKey key, TValue value) => TryAdd(key, value, out _);

    public bool TryAdd(TKey key, TValue value, out int index)
    {
        if (positions.TryGetValue(key, out index)) return false;
        Insert(index = Count, key, value);
        return true;
    }

    public void Insert(int index, TKey key, TValue value)
    {
        if ((uint)index > (uint)Count) throw CollectionErrors.Position();
        if (!positions.TryAdd(key, index)) throw CollectionErrors.DuplicateKey(key, nameof(key));
        pairs.Insert(index, new(key, value));
        Renumber(index + 1);
    }

    public bool Remove(TKey key) => Remove(key, out _);

    public bool Remove(TKey key, out TValue value)
    {
        if (!TryGetValue(key, out value, out int index)) return false;
        RemoveAt(index);
        return true;
    }

    public void RemoveAt(int index)
    {
        positions.Remove(pairs[index].Key);
        pairs.RemoveAt(index);
        Renumber(index);
    }

    private void Renumber(int from)
    {
        for (int index = from; index < pairs.Count; index++) positions[pairs[index].Key] = index;
    }

    public void Clear()
    {
        positions.Clear();
        pairs.Clear();
    }

    public int EnsureCapacity(int capacity) => positions.EnsureCapacity(capacity);
    public void TrimExcess() => TrimExcess(Count);

    public void TrimExcess(int capacity)
    {
        positions.TrimExcess(capacity);
        pairs.TrimExcess();
    }

    void IList<KeyValuePair<TKey, TValue>>.Insert(int index, KeyValuePair<TKey, TValue> item) => Insert(index, item.Key, item.Value);

    void IList.Insert(int index, object value)
    {
        KeyValuePair<TKey, TValue> pair = Untyped.Cast<KeyValuePair<TKey, TValue>>(value ?? "null", nameof(value));
        Insert(index, pair.Key, pair.Value);
    }

    int IList.Add(object value)
    {
        ((IList)this).Insert(Count, value);
        return Count - 1;
    }

    int IList<KeyValuePair<TKey, TValue>>.IndexOf(KeyValuePair<TKey, TValue> item) =>
        TryGetValue(item.Key, out TValue value, out int index) && DefaultEquality<TValue>.Same(value, item.Value) ? index : -1;

    public Enumerator GetEnumerator() => new(this);
    IEnumerator<KeyValuePair<TKey, TValue>> IEnumerable<KeyValuePair<TKey, TValue>>.GetEnumerator() => GetEnumerator();

    public struct Enumerator : IEnumerator<KeyValuePair<TKey, TValue>>, IDictionaryEnumerator
    {
        private List<KeyValuePair<TKey, TValue>>.Enumerator pairs;

        internal Enumerator(OrderedDictionary<TKey, TValue> owner) => pairs = owner.pairs.GetEnumerator();

        public readonly KeyValuePair<TKey, TValue> Current => pairs.Current;
        readonly object IEnumerator.Current => Current;
        readonly DictionaryEntry IDictionaryEnumerator.Entry => new(Current.Key, Current.Value);
        readonly object IDictionaryEnumerator.Key => Current.Key;
        readonly object IDictionaryEnumerator.Value => Current.Value;

        public bool MoveNext() => pairs.MoveNext();
        void IEnumerator.Reset() => Enumerators.Reset(ref pairs);
        readonly void IDisposable.Dispose() { }
    }

    public sealed class KeyCollection : IList<TKey>, IReadOnlyList<TKey>, IList, IFixedList<TKey>
    {
        private readonly OrderedDictionary<TKey, TValue> owner;

        internal KeyCollection(OrderedDictionary<TKey, TValue> owner) => this.owner = owner;

        public int Count => owner.Count;
        CopyRules IUntypedCollection<TKey>.Rules => CopyRules.Lenient;
        object ICollection.SyncRoot => owner;
        bool IList.IsFixedSize => false;

        TKey IReadOnlyList<TKey>.this[int index] => owner.pairs[index].Key;

        public bool Contains(TKey key) => owner.ContainsKey(key);
        int IList<TKey>.IndexOf(TKey item) => owner.IndexOf(item);
        bool IList.Contains(object value) => value is TKey key && Contains(key);
        int IList.IndexOf(object value) => value is TKey key ? owner.IndexOf(key) : -1;
        public void CopyTo(TKey[] array, int arrayIndex) => Untyped.CopyTo(this, Count, array, arrayIndex);
        public Enumerator GetEnumerator() => new() { keys = owner.GetEnumerator() };
        IEnumerator<TKey> IEnumerable<TKey>.GetEnumerator() => GetEnumerator();

        public struct Enumerator : IEnumerator<TKey>
        {
            internal OrderedDictionary<TKey, TValue>.Enumerator keys;

            public readonly TKey Current => keys.Current.Key;
            readonly object IEnumerator.Current => Current;

            public bool MoveNext() => keys.MoveNext();
            void IEnumerator.Reset() => Enumerators.Reset(ref keys);
            readonly void IDisposable.Dispose() { }
        }
    }

    public sealed class ValueCollection : IList<TValue>, IReadOnlyList<TValue>, IList, IFixedList<TValue>
    {
        private readonly List<KeyValuePair<TKey, TValue>> pairs;
        private readonly OrderedDictionary<TKey, TValue> owner;

        internal ValueCollection(OrderedDictionary<TKey, TValue> owner) => (this.owner, pairs) = (owner, owner.pairs);

        public int Count => pairs.Count;
        CopyRules IUntypedCollection<TValue>.Rules => CopyRules.Lenient;
        object ICollection.SyncRoot => owner;
        bool IList.IsFixedSize => false;

        TValue IReadOnlyList<TValue>.this[int index] => pairs[index].Value;

        bool ICollection<TValue>.Contains(TValue item) => owner.ContainsValue(item);
        int IList<TValue>.IndexOf(TValue item) => pairs.FindIndex(pair => DefaultEquality<TValue>.Same(pair.Value, item));
        public void CopyTo(TValue[] array, int arrayIndex) => Untyped.CopyTo(this, Count, array, arrayIndex);
        public Enumerator GetEnumerator() => new() { values = owner.GetEnumerator() };
        IEnumerator<TValue> IEnumerable<TValue>.GetEnumerator() => GetEnumerator();

        public struct Enumerator : IEnumerator<TValue>
        {
            internal OrderedDictionary<TKey, TValue>.Enumerator values;

            public readonly TValue Current => values.Current.Value;
            readonly object IEnumerator.Current => Current;

            public bool MoveNext() => values.MoveNext();
            void IEnumerator.Reset() => Enumerators.Reset(ref values);
            readonly void IDisposable.Dispose() { }
        }
    }
}
