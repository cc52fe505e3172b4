namespace System.Collections.Concurrent;

// No thread loses its turn inside the plain collections, so these differ from them only in that they enumerate a snapshot.

public interface IProducerConsumerCollection<T> : IEnumerable<T>, ICollection
{
    void CopyTo(T[] array, int index);
    T[] ToArray();
    bool TryAdd(T item);
    bool TryTake(out T item);
}

public class ConcurrentQueue<T> : IProducerConsumerCollection<T>, IReadOnlyCollection<T>, IUntypedCollection<T>
{
    private readonly Queue<T> queue;

    public ConcurrentQueue() => queue = new();
    public ConcurrentQueue(IEnumerable<T> collection) => queue = new(collection);

    public int Count => queue.Count;
    CopyRules IUntypedCollection<T>.Rules => CopyRules.AsArray;
    object ICollection.SyncRoot => throw CollectionErrors.NoSyncRoot();
    public bool IsEmpty => queue.Count == 0;

    public void Enqueue(T item) => queue.Enqueue(item);
    public bool TryDequeue(out T result) => queue.TryDequeue(out result);
    public bool TryPeek(out T result) => queue.TryPeek(out result);
    public void Clear() => queue.Clear();
    public T[] ToArray() => queue.ToArray();
    public void CopyTo(T[] array, int index) => Untyped.CopyTo(this, Count, array, index);
    public IEnumerator<T> GetEnumerator() => new List<T> { items = ToArray(), size = Count }.GetEnumerator();
    bool IProducerConsumerCollection<T>.TryTake(out T item) => queue.TryDequeue(out item);

    bool IProducerConsumerCollection<T>.TryAdd(T item)
    {
        queue.Enqueue(item);
        return true;
    }
}

public class ConcurrentStack<T> : IProducerConsumerCollection<T>, IReadOnlyCollection<T>, IUntypedCollection<T>
{
    private readonly Stack<T> stack;

    public ConcurrentStack() => stack = new();
    public ConcurrentStack(IEnumerable<T> collection) => stack = new(collection);

    public int Count => stack.Count;
    CopyRules IUntypedCollection<T>.Rules => CopyRules.AsArray;
    object ICollection.SyncRoot => throw CollectionErrors.NoSyncRoot();
    public bool IsEmpty => stack.Count == 0;

    public void Push(T item) => stack.Push(item);
    public void PushRange(T[] items) => PushRange(items, 0, items?.Length ?? 0);
    public bool TryPop(out T result) => stack.TryPop(out result);
    public int TryPopRange(T[] items) => TryPopRange(items, 0, items?.Length ?? 0);
    public bool TryPeek(out T result) => stack.TryPeek(out result);
    public void Clear() => stack.Clear();
    public T[] ToArray() => stack.ToArray();
    public void CopyTo(T[] array, int index) => Untyped.CopyTo(this, Count, array, index);
    public IEnumerator<T> GetEnumerator() => new List<T> { items = ToArray(), size = Count }.GetEnumerator();
    bool IProducerConsumerCollection<T>.TryTake(out T item) => stack.TryPop(out item);

    public void PushRange(T[] items, int startIndex, int count)
    {
        CheckRange(items, startIndex, count);
        foreach (T item in new ReadOnlySpan<T>(items, startIndex, count)) stack.Push(item);
    }

    public int TryPopRange(T[] items, int startIndex, int count)
    {
        CheckRange(items, startIndex, count);
        count = Math.Min(count, stack.Count);
        for (int index = 0; index < count; index++) items[startIndex + index] = stack.Pop();
        return count;
    }

    private static void CheckRange(T[] items, int startIndex, int count)
    {
        ArgumentNullException.ThrowIfNull(items);
        ArgumentOutOfRangeException.ThrowIfGreaterThan(startIndex, items.Length);
        Fail.UnlessInside(items.Length, startIndex, count, nameof(startIndex));
    }

    bool IProducerConsumerCollection<T>.TryAdd(T item)
    {
        stack.Push(item);
        return true;
    }
}

public class ConcurrentBag<T> : IProducerConsumerCollection<T>, IReadOnlyCollection<T>, IUntypedCollection<T>
{
    private readonly ConcurrentStack<T> items;

    public ConcurrentBag() => items = new();
    public ConcurrentBag(IEnumerable<T> collection) => items = new(collection);

    public int Count => items.Count;
    CopyRules IUntypedCollection<T>.Rules => CopyRules.AsArray;
    object ICollection.SyncRoot => throw CollectionErrors.NoSyncRoot();
    public bool IsEmpty => items.IsEmpty;

    public void Add(T item) => items.Push(item);
    public bool TryTake(out T result) => items.TryPop(out result);
    public bool TryPeek(out T result) => items.TryPeek(out result);
    public void Clear() => items.Clear();
    public T[] ToArray() => items.ToArray();
    public void CopyTo(T[] array, int index) => items.CopyTo(array, index);
    public IEnumerator<T> GetEnumerator() => items.GetEnumerator();
    bool IProducerConsumerCollection<T>.TryAdd(T item) => ((IProducerConsumerCollection<T>)items).TryAdd(item);
}
