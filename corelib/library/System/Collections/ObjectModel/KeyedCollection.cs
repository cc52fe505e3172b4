namespace System.Collections.ObjectModel;

[Serializable]
public abstract class KeyedCollection<TKey, TItem> : Collection<TItem>
{
    private readonly Dictionary<TKey, TItem> byKey;
    private readonly int threshold;

    protected KeyedCollection() : this(null, 0) { }
    protected KeyedCollection(IEqualityComparer<TKey> comparer) : this(comparer, 0) { }

    protected KeyedCollection(IEqualityComparer<TKey> comparer, int dictionaryCreationThreshold)
    {
        ArgumentOutOfRangeException.ThrowIfLessThan(dictionaryCreationThreshold, -1);
        (byKey, threshold) = (new(comparer), dictionaryCreationThreshold);
    }

    public IEqualityComparer<TKey> Comparer => byKey.Comparer;
    protected IDictionary<TKey, TItem> Dictionary => field ??= threshold >= 0 && Count > threshold ? byKey : null;

    public TItem this[TKey key] => byKey[key];

    public bool Contains(TKey key) => byKey.ContainsKey(key);
    public bool TryGetValue(TKey key, out TItem item) => byKey.TryGetValue(key, out item);
    public bool Remove(TKey key) => byKey.TryGetValue(key, out TItem item) && Remove(item);

    protected abstract TKey GetKeyForItem(TItem item);

    protected void ChangeItemKey(TItem item, TKey newKey)
    {
        if (!Items.Contains(item)) throw new ArgumentException("The specified item does not exist in this KeyedCollection.", nameof(item));
        Rekey(GetKeyForItem(item), newKey, item);
    }

    private void Rekey(TKey oldKey, TKey newKey, TItem item)
    {
        if (oldKey != null && Comparer.Equals(oldKey, newKey))
        {
            byKey[newKey] = item;
            return;
        }
        if (newKey != null) byKey.Add(newKey, item);
        if (oldKey != null) byKey.Remove(oldKey);
    }

    protected override void InsertItem(int index, TItem item)
    {
        if (GetKeyForItem(item) is { } key) byKey.Add(key, item);
        base.InsertItem(index, item);
    }

    protected override void SetItem(int index, TItem item)
    {
        Rekey(GetKeyForItem(Items[index]), GetKeyForItem(item), item);
        base.SetItem(index, item);
    }

    protected override void RemoveItem(int index)
    {
        if (GetKeyForItem(Items[index]) is { } key) byKey.Remove(key);
        base.RemoveItem(index);
    }

    protected override void ClearItems()
    {
        byKey.Clear();
        base.ClearItems();
    }
}
