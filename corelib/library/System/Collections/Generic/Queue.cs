namespace System.Collections.Generic;

/// <summary>A ring buffer.</summary>
[Serializable]
public class Queue<T> : IReadOnlyCollection<T>, ICollection, IUntypedCollection<T>
{
    private T[] ring;
    private int head;
    private int size;
    private int version;

    public Queue() => ring = Array.Empty<T>();

    public Queue(int capacity)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(capacity);
        ring = new T[capacity];
    }

    public Queue(IEnumerable<T> collection)
    {
        var list = new List<T>(collection);
        ring = list.items;
        size = list.size;
    }

    public int Count => size;
    CopyRules IUntypedCollection<T>.Rules => CopyRules.Widening;
    public int Capacity => ring.Length;

    public void Enqueue(T item)
    {
        if (size == ring.Length) EnsureCapacity(size + 1);
        T[] array = ring;
        int tail = head + size;
        if ((uint)tail >= (uint)array.Length) tail -= array.Length;
        array[tail] = item;
        size++;
        version++;
    }

    public T Dequeue()
    {
        if (size == 0) throw Empty();
        T[] array = ring;
        int index = head;
        T item = array[index];
        if (RuntimeHelpers.IsReferenceOrContainsReferences<T>()) array[index] = default;
        head = index + 1 == array.Length ? 0 : index + 1;
        size--;
        version++;
        return item;
    }

    public T Peek() => size > 0 ? ring[head] : throw Empty();

    public bool TryDequeue(out T result)
    {
        bool any = size > 0;
        result = any ? Dequeue() : default;
        return any;
    }

    public bool TryPeek(out T result)
    {
        result = size > 0 ? ring[head] : default;
        return size > 0;
    }

    private static Exception Empty() => new InvalidOperationException("Queue empty.");

    /// <summary>How many items lie between the head and the end of the array; the rest have wrapped round to its start.</summary>
    private int FrontLength => Math.Min(size, ring.Length - head);

    public bool Contains(T item) => Array.IndexOf(ring, item, head, FrontLength) >= 0 || Array.IndexOf(ring, item, 0, size - FrontLength) >= 0;

    public void Clear()
    {
        if (RuntimeHelpers.IsReferenceOrContainsReferences<T>())
        {
            Array.Clear(ring, head, FrontLength);
            Array.Clear(ring, 0, size - FrontLength);
        }
        head = size = 0;
        version++;
    }

    public int EnsureCapacity(int capacity)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(capacity);
        if (capacity > ring.Length) Reallocate(Capacities.Doubled(ring.Length, Math.Max(capacity, ring.Length + 4)));
        return ring.Length;
    }

    public void TrimExcess()
    {
        if (Capacities.IsSparse(size, ring.Length)) Reallocate(size);
    }

    public void TrimExcess(int capacity)
    {
        ArgumentOutOfRangeException.ThrowIfLessThan(capacity, size);
        if (capacity != ring.Length) Reallocate(capacity);
    }

    private void Reallocate(int capacity)
    {
        ring = CopyInto(new T[capacity], 0);
        head = 0;
        version++;
    }

    public void CopyTo(T[] array, int arrayIndex)
    {
        CollectionErrors.CheckDestination(array, arrayIndex, size);
        CopyInto(array, arrayIndex);
    }

    public T[] ToArray() => CopyInto(new T[size], 0);

    private T[] CopyInto(T[] array, int index)
    {
        int front = FrontLength;
        if (front > 0) Array.Copy(ring, head, array, index, front);
        if (front < size) Array.Copy(ring, 0, array, index + front, size - front);
        return array;
    }

    public Enumerator GetEnumerator() => new(this);
    IEnumerator<T> IEnumerable<T>.GetEnumerator() => new Enumerator(this);

    public struct Enumerator : IEnumerator<T>
    {
        private readonly Queue<T> queue;
        private readonly int version;
        private int taken;
        private T current;

        internal Enumerator(Queue<T> queue)
        {
            this.queue = queue;
            version = queue.version;
        }

        public readonly T Current => current;
        readonly object IEnumerator.Current => current;

        public bool MoveNext()
        {
            if (version != queue.version) throw CollectionErrors.Modified();
            if (taken >= queue.size)
            {
                current = default;
                return false;
            }
            int index = queue.head + taken++;
            current = queue.ring[(uint)index < (uint)queue.ring.Length ? index : index - queue.ring.Length];
            return true;
        }

        void IEnumerator.Reset() => this = version == queue.version ? new Enumerator(queue) : throw CollectionErrors.Modified();

        public void Dispose() => (taken, current) = (int.MaxValue, default);
    }
}
