namespace System.Collections;

public abstract class CollectionBase : IList
{
    protected CollectionBase() => InnerList = new ArrayList();
    protected CollectionBase(int capacity) => InnerList = new ArrayList(capacity);

    public int Count => InnerList.Count;
    public int Capacity { get => InnerList.Capacity; set => InnerList.Capacity = value; }
    protected ArrayList InnerList { get; }
    protected IList List => this;
    bool IList.IsFixedSize => false;
    bool IList.IsReadOnly => false;
    bool ICollection.IsSynchronized => false;
    object ICollection.SyncRoot => InnerList;

    object IList.this[int index]
    {
        get => InnerList[index];
        set
        {
            object old = InnerList[index];
            OnValidate(value);
            OnSet(index, old, value);
            InnerList[index] = value;
            Confirm(() => OnSetComplete(index, old, value), () => InnerList[index] = old);
        }
    }

    int IList.Add(object value)
    {
        List.Insert(Count, value);
        return Count - 1;
    }

    void IList.Insert(int index, object value)
    {
        if ((uint)index > (uint)Count) throw CollectionErrors.Position();
        OnValidate(value);
        OnInsert(index, value);
        InnerList.Insert(index, value);
        Confirm(() => OnInsertComplete(index, value), () => InnerList.RemoveAt(index));
    }

    void IList.Remove(object value)
    {
        OnValidate(value);
        int index = InnerList.IndexOf(value);
        if (index < 0) Fail.Argument("Cannot remove the specified item because it was not found in the specified Collection.");
        Remove(index, value);
    }

    public void RemoveAt(int index)
    {
        object old = InnerList[index];
        OnValidate(old);
        Remove(index, old);
    }

    private void Remove(int index, object old)
    {
        OnRemove(index, old);
        InnerList.RemoveAt(index);
        Confirm(() => OnRemoveComplete(index, old), () => InnerList.Insert(index, old));
    }

    public void Clear()
    {
        OnClear();
        InnerList.Clear();
        OnClearComplete();
    }

    /// <summary>A subclass can still refuse a change after it is made, by throwing.</summary>
    private static void Confirm(Action announce, Action undo)
    {
        try
        {
            announce();
        }
        catch
        {
            undo();
            throw;
        }
    }

    bool IList.Contains(object value) => InnerList.Contains(value);
    int IList.IndexOf(object value) => InnerList.IndexOf(value);
    void ICollection.CopyTo(Array array, int index) => InnerList.CopyTo(array, index);
    public IEnumerator GetEnumerator() => InnerList.GetEnumerator();

    protected virtual void OnValidate(object value) => ArgumentNullException.ThrowIfNull(value);
    protected virtual void OnSet(int index, object oldValue, object newValue) { }
    protected virtual void OnSetComplete(int index, object oldValue, object newValue) { }
    protected virtual void OnInsert(int index, object value) { }
    protected virtual void OnInsertComplete(int index, object value) { }
    protected virtual void OnRemove(int index, object value) { }
    protected virtual void OnRemoveComplete(int index, object value) { }
    protected virtual void OnClear() { }
    protected virtual void OnClearComplete() { }
}
