using System.Linq;

namespace System.Collections.Generic;

[Serializable]
public class SortedDictionary<TKey, TValue>
    : IDictionary<TKey, TValue>, IDictionary, IReadOnlyDictionary<TKey, TValue>, IPairCollection<TKey, TValue>
{
    private readonly SortedTree<TKey, TValue> tree;

    public SortedDictionary() => tree = new(null);
    public SortedDictionary(IComparer<TKey> comparer) => tree = new(comparer);
    public SortedDictionary(IDictionary<TKey, TValue> dictionary) : this(dictionary, null) { }

    public SortedDictionary(IDictionary<TKey, TValue> dictionary, IComparer<TKey> comparer) : this(comparer)
    {
        ArgumentNullException.ThrowIfNull(dictionary);
        if (dictionary is SortedDictionary<TKey, TValue> peer && peer.Comparer == Comparer) tree.CopyFrom(peer.tree);
        else foreach ((TKey key, TValue value) in dictionary) Add(key, value);
    }

    public int Count => tree.Count;
    CopyRules IUntypedCollection<KeyValuePair<TKey, TValue>>.Rules => CopyRules.Lenient;
    public IComparer<TKey> Comparer => tree.Comparer;
    public KeyCollection Keys => field ??= new KeyCollection(this);
    public ValueCollection Values => field ??= new ValueCollection(this);
    ICollection<TKey> IDictionary<TKey, TValue>.Keys => Keys;
    ICollection<TValue> IDictionary<TKey, TValue>.Values => Values;

    public TValue this[TKey key]
    {
        get => (tree.Find(NotNull(key)) ?? throw CollectionErrors.MissingKey(key)).Value;
        set => tree.FindOrAdd(NotNull(key), out _).Value = value;
    }

    public void Add(TKey key, TValue value)
    {
        SortedTree<TKey, TValue>.Node node = tree.FindOrAdd(NotNull(key), out bool existed);
        node.Value = existed ? throw CollectionErrors.DuplicateKey(new KeyValuePair<TKey, TValue>(key, value)) : value;
    }

    public bool TryGetValue(TKey key, out TValue value)
    {
        SortedTree<TKey, TValue>.Node node = tree.Find(NotNull(key));
        value = node == null ? default : node.Value;
        return node != null;
    }

    public bool ContainsKey(TKey key) => tree.Find(NotNull(key)) != null;
    public bool ContainsValue(TValue value) => Values.Contains(value, null);
    public bool Remove(TKey key) => tree.Remove(NotNull(key));
    public void Clear() => tree.Clear();
    public void CopyTo(KeyValuePair<TKey, TValue>[] array, int index) => Untyped.CopyTo(this, Count, array, index);
    public Enumerator GetEnumerator() => new(tree);
    IEnumerator<KeyValuePair<TKey, TValue>> IEnumerable<KeyValuePair<TKey, TValue>>.GetEnumerator() => GetEnumerator();

    bool ICollection<KeyValuePair<TKey, TValue>>.Contains(KeyValuePair<TKey, TValue> item) =>
        item.Key is not null && TryGetValue(item.Key, out TValue value) && DefaultEquality<TValue>.Same(value, item.Value);

    private static TKey NotNull(TKey key) => key == null ? throw CollectionErrors.NullKey() : key;

    public struct Enumerator : IEnumerator<KeyValuePair<TKey, TValue>>, IDictionaryEnumerator
    {
        private TreeCursor<TKey, TValue> cursor;

        internal Enumerator(SortedTree<TKey, TValue> tree) => cursor = new(tree);

        public readonly KeyValuePair<TKey, TValue> Current => new(cursor.Key, cursor.Value);
        readonly object IEnumerator.Current => cursor.Checked(Current);
        readonly DictionaryEntry IDictionaryEnumerator.Entry => cursor.Checked(new DictionaryEntry(cursor.Key, cursor.Value));
        readonly object IDictionaryEnumerator.Key => cursor.Checked(cursor.Key);
        readonly object IDictionaryEnumerator.Value => cursor.Checked(cursor.Value);

        public bool MoveNext() => cursor.Advance();
        void IEnumerator.Reset() => cursor.Reset();
        public readonly void Dispose() { }
    }

    public sealed class KeyCollection : ICollection<TKey>, ICollection, IReadOnlyCollection<TKey>, IKeyView<TKey>
    {
        private readonly SortedDictionary<TKey, TValue> owner;
        private readonly SortedTree<TKey, TValue> tree;

        public KeyCollection(SortedDictionary<TKey, TValue> dictionary) =>
            (owner, tree) = (CollectionErrors.NotNull(dictionary), dictionary.tree);

        public int Count => tree.Count;
        CopyRules IUntypedCollection<TKey>.Rules => CopyRules.Lenient;
        object ICollection.SyncRoot => owner;

        public bool Contains(TKey item) => tree.Find(NotNull(item)) != null;
        public void CopyTo(TKey[] array, int index) => Untyped.CopyTo(this, Count, array, index);
        public Enumerator GetEnumerator() => new(tree);
        IEnumerator<TKey> IEnumerable<TKey>.GetEnumerator() => GetEnumerator();

        public struct Enumerator : IEnumerator<TKey>
        {
            private TreeCursor<TKey, TValue> keys;

            internal Enumerator(SortedTree<TKey, TValue> tree) => keys = new(tree);

            public readonly TKey Current => keys.Key;
            readonly object IEnumerator.Current => keys.Checked(Current);

            public bool MoveNext() => keys.Advance();
            void IEnumerator.Reset() => keys.Reset();
            public readonly void Dispose() { }
        }
    }

    public sealed class ValueCollection : ICollection<TValue>, ICollection, IReadOnlyCollection<TValue>, IValueView<TValue>
    {
        private readonly SortedDictionary<TKey, TValue> owner;

        public ValueCollection(SortedDictionary<TKey, TValue> dictionary) =>
            owner = dictionary ?? throw new ArgumentNullException(nameof(dictionary));

        public int Count => owner.Count;
        CopyRules IUntypedCollection<TValue>.Rules => CopyRules.Lenient;
        object ICollection.SyncRoot => owner;

        bool ICollection<TValue>.Contains(TValue item) => owner.ContainsValue(item);
        public void CopyTo(TValue[] array, int index) => Untyped.CopyTo(this, Count, array, index);
        public Enumerator GetEnumerator() => new(owner.tree);
        IEnumerator<TValue> IEnumerable<TValue>.GetEnumerator() => GetEnumerator();

        public struct Enumerator : IEnumerator<TValue>
        {
            private TreeCursor<TKey, TValue> values;

            internal Enumerator(SortedTree<TKey, TValue> tree) => values = new(tree);

            public readonly TValue Current => values.Value;
            readonly object IEnumerator.Current => values.Checked(Current);

            public bool MoveNext() => values.Advance();
            void IEnumerator.Reset() => values.Reset();
            public readonly void Dispose() { }
        }
    }
}
