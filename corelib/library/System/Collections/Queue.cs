namespace System.Collections;

[Serializable]
public class Queue : ICollection, ICloneable
{
    private readonly Queue<object> ring;

    public Queue() => ring = new();
    public Queue(int capacity) => ring = new(capacity);
    public Queue(int capacity, float growFactor) : this(capacity)
    {
        if (growFactor is not (>= 1 and <= 10)) Fail.OutOfRange(nameof(growFactor), "Queue grow factor must be between 1 and 10.");
    }

    public Queue(ICollection col) => ring = new(ArrayList.Boxed(col));

    public virtual int Count => ring.Count;
    public virtual bool IsSynchronized => false;
    public virtual object SyncRoot => this;

    public static Queue Synchronized(Queue queue) =>
        new SynchronizedQueue(queue ?? throw new ArgumentNullException(nameof(queue)));

    public virtual void Enqueue(object obj) => ring.Enqueue(obj);
    public virtual object Dequeue() => ring.Dequeue();
    public virtual object Peek() => ring.Peek();
    public virtual void Clear() => ring.Clear();
    public virtual bool Contains(object obj) => ring.Contains(obj);
    public virtual void TrimToSize() => ring.TrimExcess(ring.Count);
    public virtual object Clone() => new Queue(ring);
    public virtual object[] ToArray() => ring.ToArray();
    public virtual void CopyTo(Array array, int index) => ring.ToArray().CopyTo(array, index);
    public virtual IEnumerator GetEnumerator() => ring.GetEnumerator();
}
