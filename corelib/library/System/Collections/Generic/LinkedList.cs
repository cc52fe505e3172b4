using System.Runtime.Serialization;

namespace System.Collections.Generic;

public sealed class LinkedListNode<T>(T value)
{
    private T item = value;

    public LinkedList<T> List { get; internal set; }
    public LinkedListNode<T> Next { get; internal set; }
    public LinkedListNode<T> Previous { get; internal set; }
    public T Value { get => item; set => item = value; }
    public ref T ValueRef => ref item;
}

[Serializable]
public partial class LinkedList<T> : ICollection<T>, IReadOnlyCollection<T>, ICollection, IUntypedCollection<T>
{
    private int version;

    public LinkedList() { }

    public LinkedList(IEnumerable<T> collection)
    {
        ArgumentNullException.ThrowIfNull(collection);
        foreach (T item in collection) AddLast(item);
    }

    public int Count { get; private set; }
    public LinkedListNode<T> First { get; private set; }
    public LinkedListNode<T> Last { get; private set; }
    bool ICollection<T>.IsReadOnly => false;

    public LinkedListNode<T> AddFirst(T value) => Link(null, new(value), First);
    public LinkedListNode<T> AddLast(T value) => Link(Last, new(value), null);
    public LinkedListNode<T> AddAfter(LinkedListNode<T> node, T value) => Link(Member(node), new(value), node.Next);
    public LinkedListNode<T> AddBefore(LinkedListNode<T> node, T value) => Link(Member(node).Previous, new(value), node);
    public void AddFirst(LinkedListNode<T> node) => Link(null, Loose(node), First);
    public void AddLast(LinkedListNode<T> node) => Link(Last, Loose(node), null);
    public void AddAfter(LinkedListNode<T> node, LinkedListNode<T> newNode) => Link(Member(node), Loose(newNode), node.Next);
    public void AddBefore(LinkedListNode<T> node, LinkedListNode<T> newNode) => Link(Member(node).Previous, Loose(newNode), node);
    void ICollection<T>.Add(T value) => AddLast(value);

    private LinkedListNode<T> Link(LinkedListNode<T> previous, LinkedListNode<T> node, LinkedListNode<T> next)
    {
        node.List = this;
        Join(previous, node);
        Join(node, next);
        Count++;
        version++;
        return node;
    }

    private void Join(LinkedListNode<T> left, LinkedListNode<T> right)
    {
        if (left == null) First = right;
        else left.Next = right;
        if (right == null) Last = left;
        else right.Previous = left;
    }

    public void Remove(LinkedListNode<T> node)
    {
        Join(Member(node).Previous, node.Next);
        node.List = null;
        node.Previous = node.Next = null;
        Count--;
        version++;
    }

    public bool Remove(T value)
    {
        LinkedListNode<T> node = Find(value);
        if (node != null) Remove(node);
        return node != null;
    }

    public void RemoveFirst() => Remove(First ?? throw Empty());
    public void RemoveLast() => Remove(Last ?? throw Empty());

    public void Clear()
    {
        while (First != null) Remove(First);
        version++;
    }

    public bool Contains(T value) => Find(value) != null;

    public LinkedListNode<T> Find(T value)
    {
        LinkedListNode<T> node = First;
        while (node != null && !DefaultEquality<T>.Same(node.Value, value)) node = node.Next;
        return node;
    }

    public LinkedListNode<T> FindLast(T value)
    {
        LinkedListNode<T> node = Last;
        while (node != null && !DefaultEquality<T>.Same(node.Value, value)) node = node.Previous;
        return node;
    }

    public void CopyTo(T[] array, int index) => Untyped.CopyTo(this, Count, array, index);
    void ICollection.CopyTo(Array array, int index) => Copying.ToAnyArray(this, CopyRules.Lenient, Count, array, index);

    private static Exception Empty() => new InvalidOperationException("The LinkedList is empty.");

    private LinkedListNode<T> Member(LinkedListNode<T> node)
    {
        ArgumentNullException.ThrowIfNull(node);
        if (node.List != this) Fail.InvalidOperation("The LinkedList node does not belong to current LinkedList.");
        return node;
    }

    private static LinkedListNode<T> Loose(LinkedListNode<T> node)
    {
        ArgumentNullException.ThrowIfNull(node);
        if (node.List != null) Fail.InvalidOperation("The LinkedList node already belongs to a LinkedList.");
        return node;
    }

    public Enumerator GetEnumerator() => new(this);
    IEnumerator<T> IEnumerable<T>.GetEnumerator() => new Enumerator(this);

    public struct Enumerator : IEnumerator<T>, ISerializable, IDeserializationCallback
    {
        private readonly LinkedList<T> list;
        private readonly int version;
        private LinkedListNode<T> next;
        private bool isOnItem;

        internal Enumerator(LinkedList<T> list) => (this.list, version, next) = (list, list.version, list.First);

        public T Current { get; private set; }
        readonly object IEnumerator.Current => isOnItem ? Current : throw CollectionErrors.NoCurrent();

        public bool MoveNext()
        {
            if (version != list.version) throw CollectionErrors.ModifiedSinceStart();
            isOnItem = next != null;
            if (!isOnItem) return false;
            (Current, next) = (next.Value, next.Next);
            return true;
        }

        void IEnumerator.Reset() => this = version == list.version ? new Enumerator(list) : throw CollectionErrors.ModifiedSinceStart();
        public readonly void Dispose() { }
        readonly void ISerializable.GetObjectData(SerializationInfo info, StreamingContext context) => throw new PlatformNotSupportedException();
        readonly void IDeserializationCallback.OnDeserialization(object sender) => throw new PlatformNotSupportedException();
    }
}
