using System.Linq;
using static Interp.CollectionErrors;

namespace System.Collections.Immutable;

public static class ImmutableDictionary
{
    public static ImmutableDictionary<TKey, TValue> Create<TKey, TValue>() => ImmutableDictionary<TKey, TValue>.Empty;

    public static ImmutableDictionary<TKey, TValue> CreateRange<TKey, TValue>(IEnumerable<KeyValuePair<TKey, TValue>> items) =>
        Create<TKey, TValue>().AddRange(items);

    public static ImmutableDictionary<TKey, TValue>.Builder CreateBuilder<TKey, TValue>() => Create<TKey, TValue>().ToBuilder();

    public static ImmutableDictionary<TKey, TValue> ToImmutableDictionary<TKey, TValue>(
        this IEnumerable<KeyValuePair<TKey, TValue>> source) =>
        Create<TKey, TValue>().AddRange(source);

    public static ImmutableDictionary<TKey, TValue> ToImmutableDictionary<TSource, TKey, TValue>(
        this IEnumerable<TSource> source, Func<TSource, TKey> keySelector, Func<TSource, TValue> elementSelector) =>
        Pairs.From(source, keySelector, elementSelector).ToImmutableDictionary();

    public static ImmutableDictionary<TKey, TValue> Create<TKey, TValue>(IEqualityComparer<TKey> keyComparer) =>
        ImmutableDictionary<TKey, TValue>.Empty.WithComparers(keyComparer, null);

    public static ImmutableDictionary<TKey, TValue> CreateRange<TKey, TValue>(
        IEqualityComparer<TKey> keyComparer, IEnumerable<KeyValuePair<TKey, TValue>> items) =>
        Create<TKey, TValue>(keyComparer).AddRange(items);

    public static ImmutableDictionary<TKey, TValue>.Builder CreateBuilder<TKey, TValue>(IEqualityComparer<TKey> keyComparer) =>
        Create<TKey, TValue>(keyComparer).ToBuilder();

    public static ImmutableDictionary<TKey, TValue> ToImmutableDictionary<TKey, TValue>(
        this IEnumerable<KeyValuePair<TKey, TValue>> source, IEqualityComparer<TKey> keyComparer) =>
        Create<TKey, TValue>(keyComparer).AddRange(source);

    public static ImmutableDictionary<TKey, TValue> ToImmutableDictionary<TSource, TKey, TValue>(
        this IEnumerable<TSource> source, Func<TSource, TKey> keySelector, Func<TSource, TValue> elementSelector,
        IEqualityComparer<TKey> keyComparer) =>
        Pairs.From(source, keySelector, elementSelector).ToImmutableDictionary(keyComparer);

    public static ImmutableDictionary<TKey, TValue> Create<TKey, TValue>(
        IEqualityComparer<TKey> keyComparer, IEqualityComparer<TValue> valueComparer) =>
        ImmutableDictionary<TKey, TValue>.Empty.WithComparers(keyComparer, valueComparer);

    public static ImmutableDictionary<TKey, TValue> CreateRange<TKey, TValue>(
        IEqualityComparer<TKey> keyComparer, IEqualityComparer<TValue> valueComparer, IEnumerable<KeyValuePair<TKey, TValue>> items) =>
        Create<TKey, TValue>(keyComparer, valueComparer).AddRange(items);

    public static ImmutableDictionary<TKey, TValue>.Builder CreateBuilder<TKey, TValue>(
        IEqualityComparer<TKey> keyComparer, IEqualityComparer<TValue> valueComparer) =>
        Create<TKey, TValue>(keyComparer, valueComparer).ToBuilder();

    public static ImmutableDictionary<TKey, TValue> ToImmutableDictionary<TKey, TValue>(
        this IEnumerable<KeyValuePair<TKey, TValue>> source, IEqualityComparer<TKey> keyComparer,
        IEqualityComparer<TValue> valueComparer) =>
        Create<TKey, TValue>(keyComparer, valueComparer).AddRange(source);

    public static ImmutableDictionary<TKey, TValue> ToImmutableDictionary<TSource, TKey, TValue>(
        this IEnumerable<TSource> source, Func<TSource, TKey> keySelector, Func<TSource, TValue> elementSelector,
        IEqualityComparer<TKey> keyComparer, IEqualityComparer<TValue> valueComparer) =>
        Pairs.From(source, keySelector, elementSelector).ToImmutableDictionary(keyComparer, valueComparer);

    public static ImmutableDictionary<TKey, TValue> ToImmutableDictionary<TKey, TValue>(
        this ImmutableDictionary<TKey, TValue>.Builder builder) =>
        NotNull(builder).ToImmutable();

    public static ImmutableDictionary<TKey, TSource> ToImmutableDictionary<TSource, TKey>(
        this IEnumerable<TSource> source, Func<TSource, TKey> keySelector) =>
        source.ToImmutableDictionary(keySelector, item => item);

    public static ImmutableDictionary<TKey, TSource> ToImmutableDictionary<TSource, TKey>(
        this IEnumerable<TSource> source, Func<TSource, TKey> keySelector, IEqualityComparer<TKey> keyComparer) =>
        source.ToImmutableDictionary(keySelector, item => item, keyComparer);

    public static ImmutableDictionary<TKey, TValue> CreateRangeWithOverwrite<TKey, TValue>(
        params ReadOnlySpan<KeyValuePair<TKey, TValue>> items) =>
        Create<TKey, TValue>().SetItems(items.ToArray());

    public static ImmutableDictionary<TKey, TValue> CreateRangeWithOverwrite<TKey, TValue>(
        IEqualityComparer<TKey> keyComparer, params ReadOnlySpan<KeyValuePair<TKey, TValue>> items) =>
        Create<TKey, TValue>(keyComparer).SetItems(items.ToArray());

    public static bool Contains<TKey, TValue>(this IImmutableDictionary<TKey, TValue> map, TKey key, TValue value) =>
        NotNull(map).Contains(new(key, value));

    public static TValue GetValueOrDefault<TKey, TValue>(this IImmutableDictionary<TKey, TValue> dictionary, TKey key) =>
        dictionary.GetValueOrDefault(key, default);

    public static TValue GetValueOrDefault<TKey, TValue>(this IImmutableDictionary<TKey, TValue> dictionary, TKey key, TValue defaultValue) =>
        NotNull(dictionary).TryGetValue(key, out TValue value) ? value : defaultValue;
}

public sealed class ImmutableDictionary<TKey, TValue>
    : IImmutableDictionary<TKey, TValue>, IDictionary<TKey, TValue>, IImmutableMap<TKey, TValue, ImmutableDictionary<TKey, TValue>>
{
    public static readonly ImmutableDictionary<TKey, TValue> Empty = new(
        PersistentMap<TKey, TValue>.Hashed(null), EqualityComparer<TValue>.Default);

    private readonly PersistentMap<TKey, TValue> map;

    private ImmutableDictionary(PersistentMap<TKey, TValue> map, IEqualityComparer<TValue> values) =>
        (this.map, ValueComparer) = (map, values);

    public int Count => map.Count;
    public bool IsEmpty => map.Count == 0;
    public IEqualityComparer<TKey> KeyComparer => map.Equality;
    public IEqualityComparer<TValue> ValueComparer { get; }
    public IEnumerable<TKey> Keys => map.Keys();
    public IEnumerable<TValue> Values => this.Select(pair => pair.Value);

    public TValue this[TKey key] => map.TryGetValue(key, out TValue value) ? value : throw CollectionErrors.MissingKey(key);

    private ImmutableDictionary<TKey, TValue> With(PersistentMap<TKey, TValue> changed) =>
        changed == map ? this : new(changed, ValueComparer);

    public ImmutableDictionary<TKey, TValue> Add(TKey key, TValue value) => With(map.Put(key, value, ValueComparer, replace: false));

    public ImmutableDictionary<TKey, TValue> AddRange(IEnumerable<KeyValuePair<TKey, TValue>> pairs) =>
        With(map.PutAll(pairs, ValueComparer, replace: false));

    public ImmutableDictionary<TKey, TValue> SetItem(TKey key, TValue value) => With(map.Put(key, value, ValueComparer, replace: true));

    public ImmutableDictionary<TKey, TValue> SetItems(IEnumerable<KeyValuePair<TKey, TValue>> items) =>
        With(map.PutAll(items, ValueComparer, replace: true));

    public ImmutableDictionary<TKey, TValue> Remove(TKey key) => With(map.Remove(NotNull(key)));
    public ImmutableDictionary<TKey, TValue> RemoveRange(IEnumerable<TKey> keys) => With(map.Except(keys));
    public ImmutableDictionary<TKey, TValue> Clear() => With(map.Clear());
    public ImmutableDictionary<TKey, TValue> WithComparers(IEqualityComparer<TKey> keyComparer) => WithComparers(keyComparer, ValueComparer);

    public ImmutableDictionary<TKey, TValue> WithComparers(IEqualityComparer<TKey> keyComparer, IEqualityComparer<TValue> valueComparer) =>
        new ImmutableDictionary<TKey, TValue>(PersistentMap<TKey, TValue>.Hashed(keyComparer), valueComparer ?? Empty.ValueComparer)
            .AddRange(this);

    public bool ContainsKey(TKey key) => map.TryGetValue(key, out _);
    public bool ContainsValue(TValue value) => Values.Contains(value, ValueComparer);

    public bool Contains(KeyValuePair<TKey, TValue> pair) =>
        pair.Key is not null && TryGetValue(pair.Key, out TValue value) && ValueComparer.Equals(value, pair.Value);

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
        private ImmutableDictionary<TKey, TValue> pairs;

        internal Builder(ImmutableDictionary<TKey, TValue> pairs) => this.pairs = pairs;

        public int Count => pairs.Count;
        object ICollection.SyncRoot => field ??= new object();
        public IEnumerable<TKey> Keys => pairs.Keys;
        public IEnumerable<TValue> Values => pairs.Values;
        ICollection<TKey> IDictionary<TKey, TValue>.Keys => Keys.ToArray();
        ICollection<TValue> IDictionary<TKey, TValue>.Values => Values.ToArray();

        public IEqualityComparer<TKey> KeyComparer { get => pairs.KeyComparer; set => pairs = pairs.WithComparers(NotNull(value)); }

        public IEqualityComparer<TValue> ValueComparer
        {
            get => pairs.ValueComparer;
            set => pairs = pairs.WithComparers(KeyComparer, NotNull(value));
        }

        public TValue this[TKey key] { get => key is null ? throw MissingKey(key) : pairs[key]; set => pairs = pairs.SetItem(key, value); }

        public void Add(TKey key, TValue value) => pairs = pairs.Add(key, value);
        public void Add(KeyValuePair<TKey, TValue> item) => Add(item.Key, item.Value);
        public void AddRange(IEnumerable<KeyValuePair<TKey, TValue>> items) => pairs = pairs.AddRange(items);
        public bool Remove(TKey key) => key is not null && pairs != (pairs = pairs.Remove(key));
        public void RemoveRange(IEnumerable<TKey> keys) => pairs = pairs.RemoveRange(keys);
        public bool Remove(KeyValuePair<TKey, TValue> item) => Contains(item) && Remove(item.Key);
        public bool Contains(KeyValuePair<TKey, TValue> item) => pairs.Contains(item);
        public bool TryGetKey(TKey equalKey, out TKey actualKey) => pairs.map.TryGetKey(equalKey, out actualKey);
        public void Clear() => pairs = pairs.Clear();
        public bool ContainsKey(TKey key) => key is not null && pairs.ContainsKey(key);
        public bool ContainsValue(TValue value) => pairs.ContainsValue(value);
        public TValue GetValueOrDefault(TKey key) => pairs.GetValueOrDefault(key);
        public TValue GetValueOrDefault(TKey key, TValue defaultValue) => pairs.GetValueOrDefault(key, defaultValue);
        public ImmutableDictionary<TKey, TValue> ToImmutable() => pairs;

        public bool TryGetValue(TKey key, out TValue value)
        {
            value = default;
            return key is not null && pairs.TryGetValue(key, out value);
        }

        public Enumerator GetEnumerator()
        {
            (var before, Enumerator items) = (pairs, pairs.GetEnumerator());
            items.cursor.HasChanged = () => pairs != before;
            return items;
        }

        IEnumerator<KeyValuePair<TKey, TValue>> IEnumerable<KeyValuePair<TKey, TValue>>.GetEnumerator() => GetEnumerator();
    }
}
