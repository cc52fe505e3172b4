namespace System.Collections.Generic;

// Lookups by another kind of key, such as a span of characters in a table of strings.

[Serializable]
public partial class Dictionary<TKey, TValue>
{
    public AlternateLookup<TAlternateKey> GetAlternateLookup<TAlternateKey>() where TAlternateKey : allows ref struct =>
        TryGetAlternateLookup(out AlternateLookup<TAlternateKey> lookup) ? lookup : throw CollectionErrors.NoAlternateKeys();

    public bool TryGetAlternateLookup<TAlternateKey>(out AlternateLookup<TAlternateKey> lookup) where TAlternateKey : allows ref struct
    {
        lookup = table.Alternate<TAlternateKey>() is { } comparer ? new(this, comparer) : default;
        return lookup.Dictionary != null;
    }

    public readonly struct AlternateLookup<TAlternateKey> where TAlternateKey : allows ref struct
    {
        private readonly IAlternateEqualityComparer<TAlternateKey, TKey> comparer;

        internal AlternateLookup(Dictionary<TKey, TValue> owner, IAlternateEqualityComparer<TAlternateKey, TKey> comparer) =>
            (Dictionary, this.comparer) = (owner, comparer);

        public Dictionary<TKey, TValue> Dictionary { get; }

        public TValue this[TAlternateKey key]
        {
            get => TryGetValue(key, out TValue value) ? value : throw CollectionErrors.MissingKey(comparer.Create(key));
            set => FindOrAdd(key, out _) = value;
        }

        internal ref TValue FindOrAdd(TAlternateKey key, out bool existed)
        {
            int index = Dictionary.table.Find(key, comparer);
            existed = index >= 0;
            return ref existed ? ref Dictionary.table.Entries[index].Value : ref Dictionary.table.FindOrAdd(comparer.Create(key), out _).Value;
        }

        public bool ContainsKey(TAlternateKey key) => Dictionary.table.Find(key, comparer) >= 0;
        public bool TryAdd(TAlternateKey key, TValue value) => !ContainsKey(key) && Dictionary.TryAdd(comparer.Create(key), value);
        public bool Remove(TAlternateKey key) => Remove(key, out _, out _);

        public bool Remove(TAlternateKey key, out TKey actualKey, out TValue value) =>
            TryGetValue(key, out actualKey, out value) && Dictionary.Remove(actualKey);

        public bool TryGetValue(TAlternateKey key, out TValue value) => TryGetValue(key, out _, out value);

        public bool TryGetValue(TAlternateKey key, out TKey actualKey, out TValue value)
        {
            int index = Dictionary.table.Find(key, comparer);
            (actualKey, value) = index < 0 ? default : (Dictionary.table.Entries[index].Key, Dictionary.table.Entries[index].Value);
            return index >= 0;
        }
    }
}

[Serializable]
public partial class HashSet<T>
{
    public AlternateLookup<TAlternate> GetAlternateLookup<TAlternate>() where TAlternate : allows ref struct =>
        new(this, table.Alternate<TAlternate>() ?? throw CollectionErrors.NoAlternateKeys());

    public bool TryGetAlternateLookup<TAlternate>(out AlternateLookup<TAlternate> lookup) where TAlternate : allows ref struct
    {
        lookup = table.Alternate<TAlternate>() is { } comparer ? new(this, comparer) : default;
        return lookup.Set != null;
    }

    public readonly struct AlternateLookup<TAlternate> where TAlternate : allows ref struct
    {
        private readonly IAlternateEqualityComparer<TAlternate, T> comparer;

        internal AlternateLookup(HashSet<T> set, IAlternateEqualityComparer<TAlternate, T> comparer) =>
            (Set, this.comparer) = (set, comparer);

        public HashSet<T> Set { get; }

        public bool Add(TAlternate item) => !Contains(item) && Set.Add(comparer.Create(item));
        public bool Contains(TAlternate item) => Set.table.Find(item, comparer) >= 0;
        public bool Remove(TAlternate item) => TryGetValue(item, out T actual) && Set.Remove(actual);

        public bool TryGetValue(TAlternate equalValue, out T actualValue)
        {
            int index = Set.table.Find(equalValue, comparer);
            actualValue = index < 0 ? default : Set.table.Entries[index].Key;
            return index >= 0;
        }
    }
}
