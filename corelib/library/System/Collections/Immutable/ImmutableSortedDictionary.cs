using System.Linq;
using static Interp.CollectionErrors;

namespace System.Collections.Immutable;

public static class ImmutableSortedDictionary
{
    public static ImmutableSortedDictionary<TKey, TValue> Create<TKey, TValue>() => ImmutableSortedDictionary<TKey, TValue>.Empty;

    public static ImmutableSortedDictionary<TKey, TValue> CreateRange<TKey, TValue>(IEnumerable<KeyValuePair<TKey, TValue>> items) =>
        Create<TKey, TValue>().AddRange(items);

    public static ImmutableSortedDictionary<TKey, TValue>.Builder CreateBuilder<TKey, TValue>() => Create<TKey, TValue>().ToBuilder();

    public static ImmutableSortedDictionary<TKey, TValue> ToImmutableSortedDictionary<TKey, TValue>(
        this IEnumerable<KeyValuePair<TKey, TValue>> source) =>
        Create<TKey, TValue>().AddRange(source);

    public static ImmutableSortedDictionary<TKey, TValue> ToImmutableSortedDictionary<TSource, TKey, TValue>(
        this IEnumerable<TSource> source, Func<TSource, TKey> keySelector, Func<TSource, TValue> elementSelector) =>
        Pairs.From(source, keySelector, elementSelector).ToImmutableSortedDictionary();

    public static ImmutableSortedDictionary<TKey, TValue> Create<TKey, TValue>(IComparer<TKey> keyComparer) =>
        ImmutableSortedDictionary<TKey, TValue>.Empty.WithComparers(keyComparer, null);

    public static ImmutableSortedDictionary<TKey, TValue> CreateRange<TKey, TValue>(
        IComparer<TKey> keyComparer, IEnumerable<KeyValuePair<TKey, TValue>> items) =>
        Create<TKey, TValue>(keyComparer).AddRange(items);

    public static ImmutableSortedDictionary<TKey, TValue>.Builder CreateBuilder<TKey, TValue>(IComparer<TKey> keyComparer) =>
        Create<TKey, TValue>(keyComparer).ToBuilder();

    public static ImmutableSortedDictionary<TKey, TValue> ToImmutableSortedDictionary<TKey, TValue>(
        this IEnumerable<KeyValuePair<TKey, TValue>> source, IComparer<TKey> keyComparer) =>
        Create<TKey, TValue>(keyComparer).AddRange(source);

    public static ImmutableSortedDictionary<TKey, TValue> ToImmutableSortedDictionary<TSource, TKey, TValue>(
        this IEnumerable<TSource> source, Func<TSource, TKey> keySelector, Func<TSource, TValue> elementSelector,
        IComparer<TKey> keyComparer) =>
        Pairs.From(source, keySelector, elementSelector).ToImmutableSortedDictionary(keyComparer);

    public static ImmutableSortedDictionary<TKey, TValue> Create<TKey, TValue>(
        IComparer<TKey> keyComparer, IEqualityComparer<TValue> valueComparer) =>
        ImmutableSortedDictionary<TKey, TValue>.Empty.WithComparers(keyComparer, valueComparer);

    public static ImmutableSortedDictionary<TKey, TValue> CreateRange<TKey, TValue>(
        IComparer<TKey> keyComparer, IEqualityComparer<TValue> valueComparer, IEnumerable<KeyValuePair<TKey, TValue>> items) =>
        Create<TKey, TValue>(keyComparer, valueComparer).AddRange(items);

    public static ImmutableSortedDictionary<TKey, TValue>.Builder CreateBuilder<TKey, TValue>(
        IComparer<TKey> keyComparer, IEqualityComparer<TValue> valueComparer) =>
        Create<TKey, TValue>(keyComparer, valueComparer).ToBuilder();

    public static ImmutableSortedDictionary<TKey, TValue> ToImmutableSortedDictionary<TKey, TValue>(
        this IEnumerable<KeyValuePair<TKey, TValue>> source, IComparer<TKey> keyComparer, IEqualityComparer<TValue> valueComparer) =>
        Create<TKey, TValue>(keyComparer, valueComparer).AddRange(source);

    public static ImmutableSortedDictionary<TKey, TValue> ToImmutableSortedDictionary<TSource, TKey, TValue>(
        this IEnumerable<TSource> source, Func<TSource, TKey> keySelector, Func<TSource, TValue> elementSelector,
        IComparer<TKey> keyComparer, IEqualityComparer<TValue> valueComparer) =>
        Pairs.From(source, keySelector, elementSelector).ToImmutableSortedDictionary(keyComparer, valueComparer);

    public static ImmutableSortedDictionary<TKey, TValue> ToImmutableSortedDictionary<TKey, TValue>(
        this ImmutableSortedDictionary<TKey, TValue>.Builder builder) =>
        NotNull(builder).ToImmutable();
}

public sealed class ImmutableSortedDictionary<TKey, TValue>
    : IImmutableDictionary<TKey, TValue>, IDictionary<TKey, TValue>, IImmutableMap<TKey, TValue, ImmutableSortedDictionary<TKey, TValue>>
{
    public static readonly ImmutableSortedDictionary<TKey, TValue> Empty = new(
        PersistentMap<TKey, TValue>.Sorted(null), EqualityComparer<TValue>.Default);

    private readonly PersistentMap<TKey, TValue> map;

    private ImmutableSortedDictionary(PersistentMap<TKey, TValue> map, IEqualityComparer<TValue> values) =>
        (this.map, ValueComparer) = (map, values);

    public int Count => map.Count;
    public bool IsEmpty => map.Count == 0;
    public IComparer<TKey> KeyComparer => map.Order;
    public IEqualityComparer<TValue> ValueComparer { get; }
    public IEnumerable<TKey> Keys => map.Keys();
    public IEnumerable<TValue> Values => this.Select(pair => pair.Value);

    public TValue this[TKey key] => map.TryGetValue(key, out TValue value) ? value : throw CollectionErrors.MissingKey(key);

    private ImmutableSortedDictionary<TKey, TValue> With(PersistentMap<TKey, TValue> changed) =>
        changed == map ? this : new(changed, ValueComparer);

    public ImmutableSortedDictionary<TKey, TValue> Add(TKey key, TValue value) => With(map.Put(key, value, ValueComparer, replace: false));

    public ImmutableSortedDictionary<TKey, TValue> AddRange(IEnumerable<KeyValuePair<TKey, TValue>> pairs) =>
        With(map.PutAll(pairs, ValueComparer, replace: false));

    public ImmutableSortedDictionary<TKey, TValue> SetItem(TKey key, TValue value) => With(map.Put(key, value, ValueComparer, replace: true));

    public ImmutableSortedDictionary<TKey, TValue> SetItems(IEnumerable<KeyValuePair<TKey, TValue>> items) =>
        With(map.PutAll(items, ValueComparer, replace: true));

    public ImmutableSortedDictionary<TKey, TValue> Remove(TKey key) => With(map.Remove(NotNull(key)));
    public ImmutableSortedDictionary<TKey, TValue> RemoveRange(IEnumerable<TKey> keys) => With(map.Except(keys.Select(key => NotNull(key))));
    public ImmutableSortedDictionary<TKey, TValue> Clear() => With(map.Clear());
    public ImmutableSortedDictionary<TKey, TValue> WithComparers(IComparer<TKey> keyComparer) => WithComparers(keyComparer, ValueComparer);

    public ImmutableSortedDictionary<TKey, TValue> WithComparers(IComparer<TKey> keyComparer, IEqualityComparer<TValue> valueComparer) =>
        new ImmutableSortedDictionary<TKey, TValue>(PersistentMap<TKey, TValue>.Sorted(keyComparer), valueComparer ?? Empty.ValueComparer)
            .AddRange(this);

    public ref readonly TValue ValueRef(TKey key)
    {
        int index = map.IndexOf(NotNull(key));
        if (index < 0) throw CollectionErrors.MissingKey(key);
        return ref map.Entries[index].Value;
    }

    public bool ContainsKey(TKey key) => map.TryGetValue(key, out _);
    public bool ContainsValue(TValue value) => Values.Contains(value, ValueComparer);

    public bool Contains(KeyValuePair<TKey, TValue> pair) =>
        TryGetValue(pair.Key, out TValue value) && ValueComparer.Equals(value, pair.Value);

    public bool TryGetValue(TKey key, out TValue value) => map.TryGetValue(key, out value);
    public bool TryGetKey(TKey equalKey, out TKey actualKey) => map.TryGetKey(NotNull(equalKey), out actualKey);
    public Builder ToBuilder() => new(this);
    public Enumerator GetEnumerator() => new() { cursor = map.Entries.GetEnumerator() };
    IEnumerator<KeyValuePair<TKey, TValue>> IEnumerable<KeyValuePair<TKey, TValue>>.GetEnumerator() => GetEnumerator();

    public struct Enumerator : IEnumerator<KeyValuePair<TKey, TValue>>
    {
        internal PersistentList<PersistentMap<TKey, TValue>.Entry>.Cursor cursor;

        public readonly KeyValuePair<TKey, TValue> Current => cursor.Current.Pair;
        readonly object IEnumerator.Current => Current;

        public bool MoveNext() => cursor.MoveNext();
        public void Reset() => cursor.Reset();
        public void Dispose() => cursor.Close();
    }

    public sealed class Builder : IDictionary<TKey, TValue>, IReadOnlyDictionary<TKey, TValue>, IMapBuilder<TKey, TValue>
    {
        private ImmutableSortedDictionary<TKey, TValue> pairs;

        internal Builder(ImmutableSortedDictionary<TKey, TValue> pairs) => this.pairs = pairs;

        public int Count => pairs.Count;
        object ICollection.SyncRoot => field ??= new object();
        public IEnumerable<TKey> Keys => pairs.Keys;
        public IEnumerable<TValue> Values => pairs.Values;
        ICollection<TKey> IDictionary<TKey, TValue>.Keys => Keys.ToArray();
        ICollection<TValue> IDictionary<TKey, TValue>.Values => Values.ToArray();

        public IComparer<TKey> KeyComparer { get => pairs.KeyComparer; set => pairs = pairs.WithComparers(NotNull(value)); }

        public IEqualityComparer<TValue> ValueComparer
        {
            get => pairs.ValueComparer;
            set => pairs = pairs.WithComparers(KeyComparer, NotNull(value));
        }

        public TValue this[TKey key] { get => pairs[key]; set => pairs = pairs.SetItem(key, value); }

        public void Add(TKey key, TValue value) => pairs = pairs.Add(key, value);
        public void Add(KeyValuePair<TKey, TValue> item) => Add(item.Key, item.Value);
        public void AddRange(IEnumerable<KeyValuePair<TKey, TValue>> items) => pairs = pairs.AddRange(items);
        public bool Remove(TKey key) => pairs != (pairs = pairs.Remove(key));
        public void RemoveRange(IEnumerable<TKey> keys) => pairs = pairs.RemoveRange(keys);
        public bool Remove(KeyValuePair<TKey, TValue> item) => Contains(item) && Remove(item.Key);
        public bool Contains(KeyValuePair<TKey, TValue> item) => pairs.Contains(item);
        public bool TryGetKey(TKey equalKey, out TKey actualKey) => pairs.TryGetKey(equalKey, out actualKey);
        public ref readonly TValue ValueRef(TKey key) => ref pairs.ValueRef(key);
        public void Clear() => pairs = pairs.Clear();
        public bool ContainsKey(TKey key) => pairs.ContainsKey(key);
        public bool ContainsValue(TValue value) => pairs.ContainsValue(value);
        public bool TryGetValue(TKey key, out TValue value) => pairs.TryGetValue(key, out value);
        public TValue GetValueOrDefault(TKey key) => pairs.GetValueOrDefault(key);
        public TValue GetValueOrDefault(TKey key, TValue defaultValue) => pairs.GetValueOrDefault(key, defaultValue);
        public ImmutableSortedDictionary<TKey, TValue> ToImmutable() => pairs;

        public Enumerator GetEnumerator()
        {
            (var before, Enumerator items) = (pairs, pairs.GetEnumerator());
            items.cursor.HasChanged = () => pairs != before;
            return items;
        }

        IEnumerator<KeyValuePair<TKey, TValue>> IEnumerable<KeyValuePair<TKey, TValue>>.GetEnumerator() => GetEnumerator();
    }
}
