namespace System.Collections;

public abstract class ReadOnlyCollectionBase : ICollection
{
    protected ArrayList InnerList { get; } = [];
    public virtual int Count => InnerList.Count;
    bool ICollection.IsSynchronized => false;
    object ICollection.SyncRoot => InnerList;

    void ICollection.CopyTo(Array array, int index) => InnerList.CopyTo(array, index);
    public virtual IEnumerator GetEnumerator() => InnerList.GetEnumerator();
}
