namespace System.Collections.ObjectModel;

[Serializable]
public class Collection<T> : IList<T>, IList, IReadOnlyList<T>, IUntypedList<T>
{
    public Collection() => Items = new List<T>();
    public Collection(IList<T> list) => Items = list ?? throw new ArgumentNullException(nameof(list));

    public int Count => Items.Count;
    CopyRules IUntypedCollection<T>.Rules => CopyRules.Lenient;
    protected IList<T> Items { get; }
    bool ICollection<T>.IsReadOnly => Items.IsReadOnly;

    /// <summary>The count, for an operation that is about to change the collection.</summary>
    private int WritableCount => Items.IsReadOnly ? throw CollectionErrors.ReadOnly() : Items.Count;

    public T this[int index]
    {
        get => Items[index];
        set => SetItem((uint)index < (uint)WritableCount ? index : throw CollectionErrors.Index(), value);
    }

    public void Add(T item) => InsertItem(WritableCount, item);
    public void Insert(int index, T item) => InsertItem((uint)index <= (uint)WritableCount ? index : throw CollectionErrors.Position(), item);
    public void RemoveAt(int index) => RemoveItem((uint)index < (uint)WritableCount ? index : throw CollectionErrors.Index());

    public bool Remove(T item)
    {
        int index = WritableCount > 0 ? IndexOf(item) : -1;
        if (index >= 0) RemoveItem(index);
        return index >= 0;
    }

    public void Clear()
    {
        if (Items.IsReadOnly) throw CollectionErrors.ReadOnly();
        ClearItems();
    }

    public bool Contains(T item) => Items.Contains(item);
    public int IndexOf(T item) => Items.IndexOf(item);
    public void CopyTo(T[] array, int index) => Items.CopyTo(array, index);
    public IEnumerator<T> GetEnumerator() => Items.GetEnumerator();

    protected virtual void ClearItems() => Items.Clear();
    protected virtual void InsertItem(int index, T item) => Items.Insert(index, item);
    protected virtual void RemoveItem(int index) => Items.RemoveAt(index);
    protected virtual void SetItem(int index, T item) => Items[index] = item;
}
