namespace System.Collections.Generic;

[Serializable]
public class Stack<T> : IReadOnlyCollection<T>, ICollection, IUntypedCollection<T>
{
    private T[] items;
    private int size;
    private int version;

    public Stack() => items = Array.Empty<T>();

    public Stack(int capacity)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(capacity);
        items = new T[capacity];
    }

    public Stack(IEnumerable<T> collection)
    {
        var list = new List<T>(collection);
        items = list.items;
        size = list.size;
    }

    public int Count => size;
    CopyRules IUntypedCollection<T>.Rules => CopyRules.Widening;
    public int Capacity => items.Length;

    public void Push(T item)
    {
        int top = size;
        if ((uint)top >= (uint)items.Length) EnsureCapacity(top + 1);
        items[top] = item;
        size = top + 1;
        version++;
    }

    public T Pop()
    {
        int top = size - 1;
        if (top < 0) throw Empty();
        T item = items[top];
        if (RuntimeHelpers.IsReferenceOrContainsReferences<T>()) items[top] = default;
        size = top;
        version++;
        return item;
    }

    public T Peek() => size > 0 ? items[size - 1] : throw Empty();

    public bool TryPop(out T result)
    {
        bool any = size > 0;
        result = any ? Pop() : default;
        return any;
    }

    public bool TryPeek(out T result)
    {
        result = size > 0 ? items[size - 1] : default;
        return size > 0;
    }

    private static Exception Empty() => new InvalidOperationException("Stack empty.");

    public bool Contains(T item) => size > 0 && Array.LastIndexOf(items, item, size - 1) >= 0;

    public void Clear()
    {
        if (RuntimeHelpers.IsReferenceOrContainsReferences<T>()) new Span<T>(items, 0, size).Clear();
        size = 0;
        version++;
    }

    public int EnsureCapacity(int capacity)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(capacity);
        if (capacity > items.Length) Array.Resize(ref items, Capacities.Doubled(items.Length, capacity));
        return items.Length;
    }

    public void TrimExcess()
    {
        if (Capacities.IsSparse(size, items.Length)) TrimExcess(size);
    }

    public void TrimExcess(int capacity)
    {
        ArgumentOutOfRangeException.ThrowIfLessThan(capacity, size);
        Array.Resize(ref items, capacity);
    }

    public void CopyTo(T[] array, int arrayIndex)
    {
        CollectionErrors.CheckDestination(array, arrayIndex, size);
        for (int index = size - 1; index >= 0; index--) array[arrayIndex++] = items[index];
    }

    public T[] ToArray()
    {
        var array = new T[size];
        CopyTo(array, 0);
        return array;
    }

    public Enumerator GetEnumerator() => new(this);
    IEnumerator<T> IEnumerable<T>.GetEnumerator() => new Enumerator(this);

    public struct Enumerator : IEnumerator<T>
    {
        private readonly Stack<T> stack;
        private readonly int version;
        private int index;
        private T current;

        internal Enumerator(Stack<T> stack)
        {
            this.stack = stack;
            version = stack.version;
            index = stack.size;
        }

        public readonly T Current => current;
        readonly object IEnumerator.Current => current;

        public bool MoveNext()
        {
            if (version != stack.version) throw CollectionErrors.ModifiedSinceStart();
            bool found = index > 0;
            current = found ? stack.items[--index] : default;
            return found;
        }

        void IEnumerator.Reset() => this = version == stack.version ? new Enumerator(stack) : throw CollectionErrors.ModifiedSinceStart();

        public void Dispose() => index = 0;
    }
}
