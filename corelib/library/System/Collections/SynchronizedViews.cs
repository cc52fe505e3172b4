namespace System.Collections;

// Each takes the lock that a program takes to enumerate it.

internal sealed class SynchronizedQueue(Queue inner) : Queue
{
    public override int Count { get { lock (SyncRoot) return inner.Count; } }
    public override bool IsSynchronized => true;
    public override object SyncRoot => inner.SyncRoot;
    public override void Enqueue(object obj) { lock (SyncRoot) inner.Enqueue(obj); }
    public override object Dequeue() { lock (SyncRoot) return inner.Dequeue(); }
    public override object Peek() { lock (SyncRoot) return inner.Peek(); }
    public override void Clear() { lock (SyncRoot) inner.Clear(); }
    public override bool Contains(object obj) { lock (SyncRoot) return inner.Contains(obj); }
    public override void TrimToSize() { lock (SyncRoot) inner.TrimToSize(); }
    public override object Clone() { lock (SyncRoot) return new SynchronizedQueue((Queue)inner.Clone()); }
    public override object[] ToArray() { lock (SyncRoot) return inner.ToArray(); }
    public override void CopyTo(Array array, int index) { lock (SyncRoot) inner.CopyTo(array, index); }
    public override IEnumerator GetEnumerator() { lock (SyncRoot) return inner.GetEnumerator(); }
}

internal sealed class SynchronizedStack(Stack inner) : Stack
{
    public override int Count { get { lock (SyncRoot) return inner.Count; } }
    public override bool IsSynchronized => true;
    public override object SyncRoot => inner.SyncRoot;
    public override void Push(object obj) { lock (SyncRoot) inner.Push(obj); }
    public override object Pop() { lock (SyncRoot) return inner.Pop(); }
    public override object Peek() { lock (SyncRoot) return inner.Peek(); }
    public override void Clear() { lock (SyncRoot) inner.Clear(); }
    public override bool Contains(object obj) { lock (SyncRoot) return inner.Contains(obj); }
    public override object Clone() { lock (SyncRoot) return new SynchronizedStack((Stack)inner.Clone()); }
    public override object[] ToArray() { lock (SyncRoot) return inner.ToArray(); }
    public override void CopyTo(Array array, int index) { lock (SyncRoot) inner.CopyTo(array, index); }
    public override IEnumerator GetEnumerator() { lock (SyncRoot) return inner.GetEnumerator(); }
}

internal sealed class SynchronizedSortedList(SortedList inner) : SortedList
{
    public override int Count { get { lock (SyncRoot) return inner.Count; } }
    public override int Capacity { get { lock (SyncRoot) return inner.Capacity; } set { lock (SyncRoot) inner.Capacity = value; } }
    public override ICollection Keys { get { lock (SyncRoot) return inner.Keys; } }
    public override ICollection Values { get { lock (SyncRoot) return inner.Values; } }
    public override object SyncRoot => inner.SyncRoot;
    public override bool IsSynchronized => true;
    public override bool IsFixedSize => inner.IsFixedSize;
    public override bool IsReadOnly => inner.IsReadOnly;
    public override object this[object key] { get { lock (SyncRoot) return inner[key]; } set { lock (SyncRoot) inner[key] = value; } }
    public override void Add(object key, object value) { lock (SyncRoot) inner.Add(key, value); }
    public override void Remove(object key) { lock (SyncRoot) inner.Remove(key); }
    public override void RemoveAt(int index) { lock (SyncRoot) inner.RemoveAt(index); }
    public override void Clear() { lock (SyncRoot) inner.Clear(); }
    public override void TrimToSize() { lock (SyncRoot) inner.TrimToSize(); }
    public override bool Contains(object key) { lock (SyncRoot) return inner.Contains(key); }
    public override bool ContainsKey(object key) { lock (SyncRoot) return inner.ContainsKey(key); }
    public override bool ContainsValue(object value) { lock (SyncRoot) return inner.ContainsValue(value); }
    public override int IndexOfKey(object key) { lock (SyncRoot) return inner.IndexOfKey(key); }
    public override int IndexOfValue(object value) { lock (SyncRoot) return inner.IndexOfValue(value); }
    public override object GetKey(int index) { lock (SyncRoot) return inner.GetKey(index); }
    public override object GetByIndex(int index) { lock (SyncRoot) return inner.GetByIndex(index); }
    public override void SetByIndex(int index, object value) { lock (SyncRoot) inner.SetByIndex(index, value); }
    public override IList GetKeyList() { lock (SyncRoot) return inner.GetKeyList(); }
    public override IList GetValueList() { lock (SyncRoot) return inner.GetValueList(); }
    public override object Clone() { lock (SyncRoot) return new SynchronizedSortedList((SortedList)inner.Clone()); }
    public override void CopyTo(Array array, int arrayIndex) { lock (SyncRoot) inner.CopyTo(array, arrayIndex); }
    public override IDictionaryEnumerator GetEnumerator() { lock (SyncRoot) return inner.GetEnumerator(); }
}

/// <summary>As on .NET, a search takes no lock.</summary>
internal sealed class SynchronizedHashtable(Hashtable inner) : Hashtable
{
    public override int Count => inner.Count;
    public override ICollection Keys { get { lock (SyncRoot) return inner.Keys; } }
    public override ICollection Values { get { lock (SyncRoot) return inner.Values; } }
    public override bool IsFixedSize => inner.IsFixedSize;
    public override bool IsReadOnly => inner.IsReadOnly;
    public override bool IsSynchronized => true;
    public override object SyncRoot => inner.SyncRoot;
    public override object this[object key] { get => inner[key]; set { lock (SyncRoot) inner[key] = value; } }
    public override void Add(object key, object value) { lock (SyncRoot) inner.Add(key, value); }
    public override bool Contains(object key) => inner.Contains(key);
    public override bool ContainsKey(object key) => inner.ContainsKey(key);
    public override bool ContainsValue(object value) { lock (SyncRoot) return inner.ContainsValue(value); }
    public override void Remove(object key) { lock (SyncRoot) inner.Remove(key); }
    public override void Clear() { lock (SyncRoot) inner.Clear(); }
    public override object Clone() { lock (SyncRoot) return new SynchronizedHashtable((Hashtable)inner.Clone()); }
    public override void CopyTo(Array array, int arrayIndex) { lock (SyncRoot) inner.CopyTo(array, arrayIndex); }
    public override IDictionaryEnumerator GetEnumerator() { lock (SyncRoot) return inner.GetEnumerator(); }
}

internal sealed class SynchronizedArrayList(ArrayList inner) : ArrayList
{
    public override int Count { get { lock (SyncRoot) return inner.Count; } }
    public override int Capacity { get { lock (SyncRoot) return inner.Capacity; } set { lock (SyncRoot) inner.Capacity = value; } }
    public override bool IsReadOnly => inner.IsReadOnly;
    public override bool IsFixedSize => inner.IsFixedSize;
    public override bool IsSynchronized => true;
    public override object SyncRoot => inner.SyncRoot;
    internal override int Version => inner.Version;
    public override object this[int index] { get { lock (SyncRoot) return inner[index]; } set { lock (SyncRoot) inner[index] = value; } }
    public override int Add(object value) { lock (SyncRoot) return inner.Add(value); }
    public override void Insert(int index, object value) { lock (SyncRoot) inner.Insert(index, value); }
    public override void Remove(object obj) { lock (SyncRoot) inner.Remove(obj); }
    public override void RemoveAt(int index) { lock (SyncRoot) inner.RemoveAt(index); }
    public override void Clear() { lock (SyncRoot) inner.Clear(); }
    public override void TrimToSize() { lock (SyncRoot) inner.TrimToSize(); }
    public override void InsertRange(int index, ICollection c) { lock (SyncRoot) inner.InsertRange(index, c); }
    public override void RemoveRange(int index, int count) { lock (SyncRoot) inner.RemoveRange(index, count); }
    public override void SetRange(int index, ICollection c) { lock (SyncRoot) inner.SetRange(index, c); }
    public override void Reverse(int index, int count) { lock (SyncRoot) inner.Reverse(index, count); }
    public override void Sort(int index, int count, IComparer comparer) { lock (SyncRoot) inner.Sort(index, count, comparer); }
    public override bool Contains(object item) { lock (SyncRoot) return inner.Contains(item); }
    public override int IndexOf(object value) { lock (SyncRoot) return inner.IndexOf(value); }
    public override int IndexOf(object value, int startIndex) { lock (SyncRoot) return inner.IndexOf(value, startIndex); }
    public override int IndexOf(object value, int startIndex, int count) { lock (SyncRoot) return inner.IndexOf(value, startIndex, count); }
    public override int LastIndexOf(object value) { lock (SyncRoot) return inner.LastIndexOf(value); }
    public override int LastIndexOf(object value, int startIndex) { lock (SyncRoot) return inner.LastIndexOf(value, startIndex); }

    public override int LastIndexOf(object value, int startIndex, int count)
    {
        lock (SyncRoot) return inner.LastIndexOf(value, startIndex, count);
    }

    public override int BinarySearch(int index, int count, object value, IComparer comparer)
    {
        lock (SyncRoot) return inner.BinarySearch(index, count, value, comparer);
    }

    public override void CopyTo(int index, Array array, int arrayIndex, int count)
    {
        lock (SyncRoot) inner.CopyTo(index, array, arrayIndex, count);
    }

    public override object[] ToArray() { lock (SyncRoot) return inner.ToArray(); }
    public override IEnumerator GetEnumerator() { lock (SyncRoot) return inner.GetEnumerator(); }
    public override IEnumerator GetEnumerator(int index, int count) { lock (SyncRoot) return inner.GetEnumerator(index, count); }
    public override object Clone() { lock (SyncRoot) return new SynchronizedArrayList((ArrayList)inner.Clone()); }
}
