using System.Collections.Immutable;
using System.Linq;

namespace System.Collections.Frozen;

public static class FrozenDictionary
{
    public static FrozenDictionary<TKey, TValue> Create<TKey, TValue>(params ReadOnlySpan<KeyValuePair<TKey, TValue>> source) =>
        Create(null, source);

    public static FrozenDictionary<TKey, TValue> Create<TKey, TValue>(
        IEqualityComparer<TKey> comparer, params ReadOnlySpan<KeyValuePair<TKey, TValue>> source) =>
        source.ToArray().ToFrozenDictionary(comparer);

    public static FrozenDictionary<TKey, TValue> ToFrozenDictionary<TKey, TValue>(
        this IEnumerable<KeyValuePair<TKey, TValue>> source, IEqualityComparer<TKey> comparer = null)
    {
        ArgumentNullException.ThrowIfNull(source);
        comparer ??= EqualityComparer<TKey>.Default;
        if (source is FrozenDictionary<TKey, TValue> frozen && frozen.Comparer.Equals(comparer)) return frozen;
        var pairs = new Dictionary<TKey, TValue>(comparer);
        foreach ((TKey key, TValue value) in source) pairs[key] = value;
        return Freeze(pairs);
    }

    public static FrozenDictionary<TKey, TSource> ToFrozenDictionary<TSource, TKey>(
        this IEnumerable<TSource> source, Func<TSource, TKey> keySelector, IEqualityComparer<TKey> comparer = null) =>
        Freeze(source.ToDictionary(keySelector, comparer));

    public static FrozenDictionary<TKey, TElement> ToFrozenDictionary<TSource, TKey, TElement>(
        this IEnumerable<TSource> source, Func<TSource, TKey> keySelector, Func<TSource, TElement> elementSelector,
        IEqualityComparer<TKey> comparer = null) =>
        Freeze(source.ToDictionary(keySelector, elementSelector, comparer));

    private static FrozenDictionary<TKey, TValue> Freeze<TKey, TValue>(Dictionary<TKey, TValue> pairs)
    {
        if (pairs.Count == 0 && pairs.Comparer is DefaultEquality<TKey>) return FrozenDictionary<TKey, TValue>.Empty;
        var ordered = new Dictionary<TKey, TValue>(pairs.Count, pairs.Comparer);
        foreach (TKey key in FrozenOrder.Of([.. pairs.Keys], pairs.Comparer, isDictionary: true)) ordered.Add(key, pairs[key]);
        return new Instance<TKey, TValue>(ordered);
    }

    internal sealed class Instance<TKey, TValue>(Dictionary<TKey, TValue> pairs) : FrozenDictionary<TKey, TValue>(pairs);
}

public abstract class FrozenDictionary<TKey, TValue>
    : IDictionary<TKey, TValue>, IDictionary, IReadOnlyDictionary<TKey, TValue>, IFixedDictionary<TKey, TValue>, IFrozen
{
    private readonly Dictionary<TKey, TValue> pairs;

    internal FrozenDictionary(Dictionary<TKey, TValue> pairs) =>
        (this.pairs, Keys, Values) = (pairs, pairs.Keys.ToImmutableArray(), pairs.Values.ToImmutableArray());

    public static FrozenDictionary<TKey, TValue> Empty => field ??= new FrozenDictionary.Instance<TKey, TValue>([]);

    public int Count => pairs.Count;
    public IEqualityComparer<TKey> Comparer => pairs.Comparer;
    public ImmutableArray<TKey> Keys { get; }
    public ImmutableArray<TValue> Values { get; }
    ICollection<TKey> IDictionary<TKey, TValue>.Keys => pairs.Keys;
    ICollection<TValue> IDictionary<TKey, TValue>.Values => pairs.Values;

    public ref readonly TValue this[TKey key]
    {
        get
        {
            ref readonly TValue value = ref GetValueRefOrNullRef(key);
            if (Unsafe.IsNullRef(in value)) throw CollectionErrors.MissingKey(key);
            return ref value;
        }
    }

    TValue IReadOnlyDictionary<TKey, TValue>.this[TKey key] => pairs[key];

    public ref readonly TValue GetValueRefOrNullRef(TKey key) =>
        ref Runtime.InteropServices.CollectionsMarshal.GetValueRefOrNullRef(pairs, key);

    public bool ContainsKey(TKey key) => pairs.ContainsKey(key);
    public bool TryGetValue(TKey key, out TValue value) => pairs.TryGetValue(key, out value);

    public void CopyTo(KeyValuePair<TKey, TValue>[] destination, int destinationIndex) =>
        Untyped.CopyTo(pairs, Count, destination, destinationIndex);

    public void CopyTo(Span<KeyValuePair<TKey, TValue>> destination) => pairs.ToList().CopyTo(destination);
    public Enumerator GetEnumerator() => new() { inner = pairs.GetEnumerator() };
    IEnumerator<KeyValuePair<TKey, TValue>> IEnumerable<KeyValuePair<TKey, TValue>>.GetEnumerator() => pairs.GetEnumerator();

    public struct Enumerator : IEnumerator<KeyValuePair<TKey, TValue>>
    {
        internal Dictionary<TKey, TValue>.Enumerator inner;
        private bool isOnItem;

        public readonly KeyValuePair<TKey, TValue> Current => isOnItem ? inner.Current : throw new InvalidOperationException();
        readonly object IEnumerator.Current => Current;

        public bool MoveNext() => isOnItem = inner.MoveNext();
        readonly void IDisposable.Dispose() { }

        void IEnumerator.Reset()
        {
            Enumerators.Reset(ref inner);
            isOnItem = false;
        }
    }

    public AlternateLookup<TAlternateKey> GetAlternateLookup<TAlternateKey>() where TAlternateKey : allows ref struct =>
        new(this, pairs.GetAlternateLookup<TAlternateKey>());

    public bool TryGetAlternateLookup<TAlternateKey>(out AlternateLookup<TAlternateKey> lookup) where TAlternateKey : allows ref struct
    {
        lookup = pairs.TryGetAlternateLookup<TAlternateKey>(out var inner) ? new(this, inner) : default;
        return lookup.Dictionary != null;
    }

    public readonly struct AlternateLookup<TAlternateKey> where TAlternateKey : allows ref struct
    {
        private readonly Dictionary<TKey, TValue>.AlternateLookup<TAlternateKey> inner;

        internal AlternateLookup(FrozenDictionary<TKey, TValue> owner, Dictionary<TKey, TValue>.AlternateLookup<TAlternateKey> inner) =>
            (Dictionary, this.inner) = (owner, inner);

        public FrozenDictionary<TKey, TValue> Dictionary { get; }

        public TValue this[TAlternateKey key] => inner.TryGetValue(key, out TValue value) ? value : throw new KeyNotFoundException();

        public bool ContainsKey(TAlternateKey key) => inner.ContainsKey(key);
        public bool TryGetValue(TAlternateKey key, out TValue value) => inner.TryGetValue(key, out value);
    }
}
