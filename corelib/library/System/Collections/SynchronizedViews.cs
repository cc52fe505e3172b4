namespace System.Collections;

// With one thread, these wrappers need no lock. They only say that they are synchronized.

internal sealed class SynchronizedQueue(Queue inner) : Queue
{
    public override int Count => inner.Count;
    public override bool IsSynchronized => true;
    public override object SyncRoot => inner.SyncRoot;
    public override void Enqueue(object obj) => inner.Enqueue(obj);
    public override object Dequeue() => inner.Dequeue();
    public override object Peek() => inner.Peek();
    public override void Clear() => inner.Clear();
    public override bool Contains(object obj) => inner.Contains(obj);
    public override void TrimToSize() => inner.TrimToSize();
    public override object Clone() => new SynchronizedQueue((Queue)inner.Clone());
    public override object[] ToArray() => inner.ToArray();
    public override void CopyTo(Array array, int index) => inner.CopyTo(array, index);
    public override IEnumerator GetEnumerator() => inner.GetEnumerator();
}

internal sealed class SynchronizedStack(Stack inner) : Stack
{
    public override int Count => inner.Count;
    public override bool IsSynchronized => true;
    public override object SyncRoot => inner.SyncRoot;
    public override void Push(object obj) => inner.Push(obj);
    public override object Pop() => inner.Pop();
    public override object Peek() => inner.Peek();
    public override void Clear() => inner.Clear();
    public override bool Contains(object obj) => inner.Contains(obj);
    public override object Clone() => new SynchronizedStack((Stack)inner.Clone());
    public override object[] ToArray() => inner.ToArray();
    public override void CopyTo(Array array, int index) => inner.CopyTo(array, index);
    public override IEnumerator GetEnumerator() => inner.GetEnumerator();
}

internal sealed class SynchronizedSortedList(SortedList inner) : SortedList
{
    public override int Count => inner.Count;
    public override int Capacity { get => inner.Capacity; set => inner.Capacity = value; }
    public override ICollection Keys => inner.Keys;
    public override ICollection Values => inner.Values;
    public override object SyncRoot => inner.SyncRoot;
    public override bool IsSynchronized => true;
    public override bool IsFixedSize => inner.IsFixedSize;
    public override bool IsReadOnly => inner.IsReadOnly;
    public override object this[object key] { get => inner[key]; set => inner[key] = value; }
    public override void Add(object key, object value) => inner.Add(key, value);
    public override void Remove(object key) => inner.Remove(key);
    public override void RemoveAt(int index) => inner.RemoveAt(index);
    public override void Clear() => inner.Clear();
    public override void TrimToSize() => inner.TrimToSize();
    public override bool Contains(object key) => inner.Contains(key);
    public override bool ContainsKey(object key) => inner.ContainsKey(key);
    public override bool ContainsValue(object value) => inner.ContainsValue(value);
    public override int IndexOfKey(object key) => inner.IndexOfKey(key);
    public override int IndexOfValue(object value) => inner.IndexOfValue(value);
    public override object GetKey(int index) => inner.GetKey(index);
    public override object GetByIndex(int index) => inner.GetByIndex(index);
    public override void SetByIndex(int index, object value) => inner.SetByIndex(index, value);
    public override IList GetKeyList() => inner.GetKeyList();
    public override IList GetValueList() => inner.GetValueList();
    public override object Clone() => new SynchronizedSortedList((SortedList)inner.Clone());
    public override void CopyTo(Array array, int arrayIndex) => inner.CopyTo(array, arrayIndex);
    public override IDictionaryEnumerator GetEnumerator() => inner.GetEnumerator();
}

internal sealed class SynchronizedHashtable(Hashtable inner) : Hashtable
{
    public override int Count => inner.Count;
    public override ICollection Keys => inner.Keys;
    public override ICollection Values => inner.Values;
    public override bool IsFixedSize => inner.IsFixedSize;
    public override bool IsReadOnly => inner.IsReadOnly;
    public override bool IsSynchronized => true;
    public override object SyncRoot => inner.SyncRoot;
    public override object this[object key] { get => inner[key]; set => inner[key] = value; }
    public override void Add(object key, object value) => inner.Add(key, value);
    public override bool Contains(object key) => inner.Contains(key);
    public override bool ContainsKey(object key) => inner.ContainsKey(key);
    public override bool ContainsValue(object value) => inner.ContainsValue(value);
    public override void Remove(object key) => inner.Remove(key);
    public override void Clear() => inner.Clear();
    public override object Clone() => new SynchronizedHashtable((Hashtable)inner.Clone());
    public override void CopyTo(Array array, int arrayIndex) => inner.CopyTo(array, arrayIndex);
    public override IDictionaryEnumerator GetEnumerator() => inner.GetEnumerator();
}
