using System.Linq;

namespace System.Collections;

[Serializable]
public class ArrayList : IList, ICloneable
{
    private const int SmallestCapacity = 4;

    private readonly List<object> items;

    public ArrayList() => items = [];
    public ArrayList(int capacity) => items = new(capacity);
    public ArrayList(ICollection c) => items = new(Boxed(c));

    public virtual int Count => items.Count;
    public virtual bool IsFixedSize => false;
    public virtual bool IsReadOnly => false;
    public virtual bool IsSynchronized => false;
    public virtual object SyncRoot => this;

    public virtual int Capacity
    {
        get => items.Capacity;
        set => items.Capacity = value == 0 && items.Count == 0 ? SmallestCapacity : value;
    }

    public virtual object this[int index] { get => items[index]; set => items[index] = value; }

    internal static object[] Boxed(ICollection c, [CallerArgumentExpression(nameof(c))] string name = null) =>
        (c ?? throw new ArgumentNullException(name)).Cast<object>().ToArray();

    public static ArrayList Repeat(object value, int count) => new(Enumerable.Repeat(value, count).ToArray());
    public static ArrayList Adapter(IList list) => new ArrayListView(list, ArrayListView.Limits.None);
    public static ArrayList FixedSize(ArrayList list) => new ArrayListView(list, ArrayListView.Limits.FixedSize);
    public static ArrayList ReadOnly(ArrayList list) => new ArrayListView(list, ArrayListView.Limits.ReadOnly);
    public static ArrayList Synchronized(ArrayList list) => new SynchronizedArrayList(new ArrayListView(list, ArrayListView.Limits.Synchronized));
    public static IList FixedSize(IList list) => new ArrayListView(list, ArrayListView.Limits.FixedSize);
    public static IList ReadOnly(IList list) => new ArrayListView(list, ArrayListView.Limits.ReadOnly);
    public static IList Synchronized(IList list) => new SynchronizedArrayList(new ArrayListView(list, ArrayListView.Limits.Synchronized));

    /// <summary>Changes whenever the list does.</summary>
    internal virtual int Version => items.version;

    public virtual ArrayList GetRange(int index, int count)
    {
        Fail.UnlessInside(Count, index, count);
        return new ArrayListView(new ArrayListRange(this, index, count), ArrayListView.Limits.None);
    }

    public virtual int Add(object value)
    {
        items.Add(value);
        return items.Count - 1;
    }

    public virtual void AddRange(ICollection c) => InsertRange(Count, c);

    public virtual void Insert(int index, object value) =>
        items.Insert((uint)index <= (uint)items.Count ? index : throw CollectionErrors.Position(), value);

    public virtual void InsertRange(int index, ICollection c) => items.InsertRange(index, Boxed(c));
    public virtual void Remove(object obj) => items.Remove(obj);
    public virtual void RemoveAt(int index) => items.RemoveAt(index);
    public virtual void RemoveRange(int index, int count) => items.RemoveRange(index, count);
    public virtual void Clear() => items.Clear();
    public virtual void TrimToSize() => Capacity = items.Count;

    public virtual void SetRange(int index, ICollection c)
    {
        object[] values = Boxed(c);
        if (index < 0 || index > items.Count - values.Length) throw CollectionErrors.Position();
        foreach (object value in values) items[index++] = value;
    }

    public virtual bool Contains(object item) => items.Contains(item);
    public virtual int IndexOf(object value) => items.IndexOf(value);
    public virtual int IndexOf(object value, int startIndex) => items.IndexOf(value, startIndex);
    public virtual int IndexOf(object value, int startIndex, int count) => items.IndexOf(value, startIndex, count);
    public virtual int LastIndexOf(object value) => items.LastIndexOf(value);
    public virtual int LastIndexOf(object value, int startIndex) => items.LastIndexOf(value, startIndex);
    public virtual int LastIndexOf(object value, int startIndex, int count) => items.LastIndexOf(value, startIndex, count);
    public virtual int BinarySearch(object value) => BinarySearch(0, Count, value, null);
    public virtual int BinarySearch(object value, IComparer comparer) => BinarySearch(0, Count, value, comparer);

    public virtual int BinarySearch(int index, int count, object value, IComparer comparer) =>
        items.BinarySearch(index, count, value, Comparer.Typed(comparer));

    public virtual void Reverse() => Reverse(0, Count);
    public virtual void Reverse(int index, int count) => items.Reverse(index, count);
    public virtual void Sort() => Sort(0, Count, null);
    public virtual void Sort(IComparer comparer) => Sort(0, Count, comparer);
    public virtual void Sort(int index, int count, IComparer comparer) => items.Sort(index, count, Comparer.Typed(comparer));

    public virtual object Clone() => new ArrayList(items);
    public virtual void CopyTo(Array array) => CopyTo(array, 0);
    public virtual void CopyTo(Array array, int arrayIndex) => CopyTo(0, array, arrayIndex, Count);

    public virtual void CopyTo(int index, Array array, int arrayIndex, int count)
    {
        if (items.Count - index < count) throw CollectionErrors.PastTheEnd();
        Copying.CheckRank(array);
        Array.Copy(items.items, index, array, arrayIndex, count);
    }

    public virtual object[] ToArray() => items.ToArray();

    public virtual Array ToArray(Type type)
    {
        Array array = Array.CreateInstance(type ?? throw new ArgumentNullException(nameof(type)), Count);
        CopyTo(array);
        return array;
    }

    public virtual IEnumerator GetEnumerator() => items.GetEnumerator();
    public virtual IEnumerator GetEnumerator(int index, int count) => items.GetRange(index, count).GetEnumerator();
}
