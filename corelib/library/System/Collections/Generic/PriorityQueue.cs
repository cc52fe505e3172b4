namespace System.Collections.Generic;

/// <summary>A min-heap with four children to a node. The shape decides the order of ties, which programs can see.</summary>
public class PriorityQueue<TElement, TPriority>
{
    private const int Arity = 4;
    private const int LeastGrowth = 4;

    private readonly List<(TElement Element, TPriority Priority)> heap;
    private readonly IComparer<TPriority> custom;

    public PriorityQueue() : this(0, null) { }
    public PriorityQueue(int initialCapacity) : this(initialCapacity, null) { }
    public PriorityQueue(IComparer<TPriority> comparer) : this(0, comparer) { }
    public PriorityQueue(IEnumerable<(TElement Element, TPriority Priority)> items) : this(items, null) { }

    public PriorityQueue(IEnumerable<(TElement Element, TPriority Priority)> items, IComparer<TPriority> comparer)
        : this(items is ICollection<(TElement, TPriority)> counted ? counted.Count : 0, comparer) =>
        EnqueueRange(items);

    public PriorityQueue(int initialCapacity, IComparer<TPriority> comparer)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(initialCapacity);
        heap = new(initialCapacity);
        custom = comparer is DefaultOrder<TPriority> ? null : comparer;
    }

    public int Count => heap.size;
    public int Capacity => heap.Capacity;
    public IComparer<TPriority> Comparer => custom ?? Comparer<TPriority>.Default;
    public UnorderedItemsCollection UnorderedItems => field ??= new UnorderedItemsCollection(heap);

    public void Enqueue(TElement element, TPriority priority)
    {
        if (heap.size == heap.items.Length) Grow(heap.size + 1);
        heap.Add(default);
        Rise(heap.size - 1, (element, priority));
    }

    public void EnqueueRange(IEnumerable<(TElement Element, TPriority Priority)> items)
    {
        ArgumentNullException.ThrowIfNull(items);
        if (items is ICollection<(TElement, TPriority)> counted) EnsureCapacity(checked(Count + counted.Count));
        if (Count > 0)
        {
            foreach ((TElement element, TPriority priority) in items) Enqueue(element, priority);
            return;
        }
        heap.AddRange(items);
        for (int parent = (Count + Arity - 2) / Arity - 1; parent >= 0; parent--) Sink(parent, heap.items[parent]);
    }

    public void EnqueueRange(IEnumerable<TElement> elements, TPriority priority)
    {
        ArgumentNullException.ThrowIfNull(elements);
        if (elements is ICollection<TElement> counted) EnsureCapacity(checked(Count + counted.Count));
        EnqueueRange(Linq.Enumerable.Select(elements, element => (element, priority)));
    }

    public TElement Peek() => heap.size > 0 ? heap.items[0].Element : throw new InvalidOperationException("Queue empty.");

    public bool TryPeek(out TElement element, out TPriority priority)
    {
        (element, priority) = heap.size > 0 ? heap.items[0] : default;
        return heap.size > 0;
    }

    public TElement Dequeue()
    {
        TElement element = Peek();
        RemoveAt(0);
        return element;
    }

    public bool TryDequeue(out TElement element, out TPriority priority)
    {
        if (!TryPeek(out element, out priority)) return false;
        RemoveAt(0);
        return true;
    }

    public TElement DequeueEnqueue(TElement element, TPriority priority)
    {
        TElement least = Peek();
        heap.version++;
        Sink(0, (element, priority));
        return least;
    }

    public TElement EnqueueDequeue(TElement element, TPriority priority) =>
        Count > 0 && Compare(priority, heap.items[0].Priority) > 0 ? DequeueEnqueue(element, priority) : element;

    public bool Remove(
        TElement element, out TElement removedElement, out TPriority priority, IEqualityComparer<TElement> equalityComparer = null)
    {
        equalityComparer ??= EqualityComparer<TElement>.Default;
        int index = heap.FindIndex(node => equalityComparer.Equals(element, node.Element));
        (removedElement, priority) = index < 0 ? default : heap.items[index];
        if (index >= 0) RemoveAt(index);
        return index >= 0;
    }

    public void Clear() => heap.Clear();
    public int EnsureCapacity(int capacity)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(capacity);
        if (capacity > Capacity) Grow(capacity);
        return Capacity;
    }

    private void Grow(int needed) => heap.Capacity = Capacities.Doubled(Capacity, Math.Max(needed, Capacity + LeastGrowth));

    public void TrimExcess() => heap.TrimExcess();

    private int Compare(TPriority left, TPriority right) =>
        custom == null ? DefaultOrder<TPriority>.Of(left, right) : custom.Compare(left, right);

    private void RemoveAt(int index)
    {
        int lastIndex = heap.size - 1;
        var last = heap.items[lastIndex];
        heap.RemoveAt(lastIndex);
        if (index == lastIndex) return;
        if (index > 0 && Compare(last.Priority, heap.items[index].Priority) < 0) Rise(index, last);
        else Sink(index, last);
    }

    private void Rise(int hole, (TElement Element, TPriority Priority) node)
    {
        var nodes = heap.items;
        while (hole > 0)
        {
            int parent = (int)((uint)(hole - 1) / Arity);
            if (Compare(node.Priority, nodes[parent].Priority) >= 0) break;
            nodes[hole] = nodes[parent];
            hole = parent;
        }
        nodes[hole] = node;
    }

    private void Sink(int hole, (TElement Element, TPriority Priority) node)
    {
        var nodes = heap.items;
        int size = heap.size;
        for (int least = hole * Arity + 1; least < size; least = hole * Arity + 1)
        {
            for (int child = least + 1, end = Math.Min(least + Arity, size); child < end; child++)
            {
                if (Compare(nodes[child].Priority, nodes[least].Priority) < 0) least = child;
            }
            if (Compare(node.Priority, nodes[least].Priority) <= 0) break;
            nodes[hole] = nodes[least];
            hole = least;
        }
        nodes[hole] = node;
    }

    public sealed class UnorderedItemsCollection
        : IReadOnlyCollection<(TElement Element, TPriority Priority)>, ICollection, IUntypedCollection<(TElement Element, TPriority Priority)>
    {
        private readonly List<(TElement, TPriority)> heap;

        internal UnorderedItemsCollection(List<(TElement, TPriority)> heap) => this.heap = heap;

        public int Count => heap.Count;

        public Enumerator GetEnumerator() => new() { nodes = heap.GetEnumerator() };

        IEnumerator<(TElement Element, TPriority Priority)> IEnumerable<(TElement Element, TPriority Priority)>.GetEnumerator() =>
            GetEnumerator();

        public struct Enumerator : IEnumerator<(TElement Element, TPriority Priority)>
        {
            internal List<(TElement, TPriority)>.Enumerator nodes;

            public readonly (TElement Element, TPriority Priority) Current => nodes.Current;
            readonly object IEnumerator.Current => Current;

            public bool MoveNext() => nodes.MoveNext();
            void IEnumerator.Reset() => Enumerators.Reset(ref nodes);
            public readonly void Dispose() { }
        }
    }
}
