namespace System.Collections;

/// <summary>An ArrayList that shows another list. Whatever IList cannot do is done on a copy.</summary>
internal sealed class ArrayListView(IList list, ArrayListView.Limits limits) : ArrayList
{
    internal enum Limits { None, Synchronized, FixedSize, ReadOnly }

    private readonly IList list = list ?? throw new ArgumentNullException(nameof(list));

    public override int Count => list.Count;
    public override bool IsReadOnly => limits == Limits.ReadOnly || list.IsReadOnly;
    public override bool IsFixedSize => limits >= Limits.FixedSize || list.IsFixedSize;
    public override bool IsSynchronized => limits == Limits.Synchronized || list.IsSynchronized;
    public override object SyncRoot => list.SyncRoot;
    internal override int Version => (list as ArrayList ?? (list as ArrayListRange)?.Whole)?.Version ?? 0;

    private IList Writable => limits == Limits.ReadOnly ? throw CollectionErrors.ReadOnly() : list;
    private IList Resizable => limits == Limits.FixedSize ? throw new NotSupportedException("Collection was of a fixed size.") : Writable;
    private ArrayList Copy => new(list);

    public override int Capacity
    {
        get => limits != Limits.None && list is ArrayList inner ? inner.Capacity : Count;
        set
        {
            if (Resizable is ArrayList inner && limits != Limits.None) inner.Capacity = value;
            else if (value < Count) throw CollectionErrors.SmallCapacity();
        }
    }

    public override object this[int index] { get => list[index]; set => Writable[index] = value; }

    public override int Add(object value) => Resizable.Add(value);
    public override void Insert(int index, object value) => Resizable.Insert(index, value);
    public override void Remove(object obj) => Resizable.Remove(obj);
    public override void RemoveAt(int index) => Resizable.RemoveAt(index);
    public override void Clear() => Resizable.Clear();
    public override void TrimToSize() => Capacity = Count;

    public override void InsertRange(int index, ICollection c)
    {
        IList target = Resizable;
        object[] added = Boxed(c);
        if ((uint)index > (uint)Count) throw CollectionErrors.Position();
        foreach (object item in added) target.Insert(index++, item);
    }

    public override void RemoveRange(int index, int count)
    {
        IList target = Resizable;
        Fail.UnlessInside(Count, index, count);
        while (count-- > 0) target.RemoveAt(index + count);
    }

    public override void SetRange(int index, ICollection c) => Rearrange(copy => copy.SetRange(index, c));
    public override void Reverse(int index, int count) => Rearrange(copy => copy.Reverse(index, count));
    public override void Sort(int index, int count, IComparer comparer) => Rearrange(copy => copy.Sort(index, count, comparer));

    private void Rearrange(Action<ArrayList> change)
    {
        (IList target, ArrayList copy) = (Writable, Copy);
        change(copy);
        for (int index = 0; index < copy.Count; index++) target[index] = copy[index];
    }

    public override bool Contains(object item) => list.Contains(item);
    public override int IndexOf(object value) => list.IndexOf(value);
    public override int IndexOf(object value, int startIndex) => Copy.IndexOf(value, startIndex);
    public override int IndexOf(object value, int startIndex, int count) => Copy.IndexOf(value, startIndex, count);
    public override int LastIndexOf(object value) => Copy.LastIndexOf(value);
    public override int LastIndexOf(object value, int startIndex) => Copy.LastIndexOf(value, startIndex);
    public override int LastIndexOf(object value, int startIndex, int count) => Copy.LastIndexOf(value, startIndex, count);
    public override int BinarySearch(int index, int count, object value, IComparer comparer) => Copy.BinarySearch(index, count, value, comparer);
    public override void CopyTo(int index, Array array, int arrayIndex, int count) => Copy.CopyTo(index, array, arrayIndex, count);
    public override object[] ToArray() => Boxed(list);
    public override IEnumerator GetEnumerator() => list.GetEnumerator();
    public override IEnumerator GetEnumerator(int index, int count) => Copy.GetEnumerator(index, count);
    public override object Clone() => new ArrayListView(limits == Limits.None && list is not ArrayListRange ? list : Copy, limits);
}

/// <summary>Part of an ArrayList, which is good until the list is changed in some other way.</summary>
internal sealed class ArrayListRange(ArrayList whole, int start, int count) : IList
{
    private int version = whole.Version;

    internal ArrayList Whole => whole;

    public int Count => version == whole.Version ? count : throw new InvalidOperationException(
        "This range in the underlying list is invalid. A possible cause is that elements were removed.");

    public bool IsReadOnly => whole.IsReadOnly;
    public bool IsFixedSize => whole.IsFixedSize;
    public bool IsSynchronized => whole.IsSynchronized;
    public object SyncRoot => whole.SyncRoot;

    public object this[int index]
    {
        get => whole[Place(index)];
        set
        {
            whole[Place(index)] = value;
            version = whole.Version;
        }
    }

    private int Place(int index) => (uint)index < (uint)Count ? start + index : throw CollectionErrors.Index();

    public void Insert(int index, object value)
    {
        whole.Insert((uint)index <= (uint)Count ? start + index : throw CollectionErrors.Position(), value);
        (count, version) = (count + 1, whole.Version);
    }

    public void RemoveAt(int index)
    {
        whole.RemoveAt(Place(index));
        (count, version) = (count - 1, whole.Version);
    }

    public int Add(object value)
    {
        Insert(Count, value);
        return count - 1;
    }

    public void Remove(object value)
    {
        if (IndexOf(value) is >= 0 and int index) RemoveAt(index);
    }

    public void Clear()
    {
        whole.RemoveRange(start, Count);
        (count, version) = (0, whole.Version);
    }

    public bool Contains(object value) => IndexOf(value) >= 0;
    public int IndexOf(object value) => whole.IndexOf(value, start, Count) is >= 0 and int index ? index - start : -1;
    public void CopyTo(Array array, int index) => whole.CopyTo(start, array, index, Count);
    public IEnumerator GetEnumerator() => whole.GetEnumerator(start, Count);
}
