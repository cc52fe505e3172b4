using System.Threading;

namespace System.Collections.Concurrent;

public partial class BlockingCollection<T> : IReadOnlyCollection<T>, ICollection, IDisposable, IUntypedCollection<T>
{
    private IProducerConsumerCollection<T> store;

    public BlockingCollection() : this(new ConcurrentQueue<T>()) { }
    public BlockingCollection(int boundedCapacity) : this(new ConcurrentQueue<T>(), boundedCapacity) { }

    public BlockingCollection(IProducerConsumerCollection<T> collection) =>
        store = collection ?? throw new ArgumentNullException(nameof(collection));

    public BlockingCollection(IProducerConsumerCollection<T> collection, int boundedCapacity) : this(collection)
    {
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(boundedCapacity);
        if (store.Count > boundedCapacity) Fail.Argument("The collection argument contains more items than are allowed by the boundedCapacity.");
        BoundedCapacity = boundedCapacity;
    }

    public int BoundedCapacity { get; } = -1;
    public int Count => Store.Count;
    CopyRules IUntypedCollection<T>.Rules => CopyRules.LenientWidening;
    object ICollection.SyncRoot => throw CollectionErrors.NoSyncRoot();
    public bool IsAddingCompleted { get; private set; }
    public bool IsCompleted => IsAddingCompleted && Count == 0;
    private bool HasRoom => (uint)Count < (uint)BoundedCapacity;

    private IProducerConsumerCollection<T> Store =>
        store ?? throw new ObjectDisposedException("BlockingCollection", "The collection has been disposed.");

    public void CompleteAdding() => IsAddingCompleted = true;
    public void Add(T item) => TryAdd(item, Timeout.Infinite, default);
    public void Add(T item, CancellationToken cancellationToken) => TryAdd(item, Timeout.Infinite, cancellationToken);
    public bool TryAdd(T item) => TryAdd(item, 0, default);
    public bool TryAdd(T item, int millisecondsTimeout) => TryAdd(item, millisecondsTimeout, default);
    public bool TryAdd(T item, TimeSpan timeout) => TryAdd(item, Timeouts.From(timeout), default);

    public bool TryAdd(T item, int millisecondsTimeout, CancellationToken cancellationToken)
    {
        Timeouts.Check(millisecondsTimeout);
        cancellationToken.ThrowIfCancellationRequested();
        if (!EventLoop.Wait(() => IsAddingCompleted || HasRoom, millisecondsTimeout, cancellationToken))
        {
            return false;
        }
        if (IsAddingCompleted) throw new InvalidOperationException("The collection has been marked as complete with regards to additions.");
        return Store.TryAdd(item) ? true : throw new InvalidOperationException("The underlying collection didn't accept the item.");
    }

    public T Take() => Take(default);

    public T Take(CancellationToken cancellationToken) => TryTake(out T item, Timeout.Infinite, cancellationToken)
        ? item
        : throw new InvalidOperationException("The collection argument is empty and has been marked as complete with regards to additions.");

    public bool TryTake(out T item) => TryTake(out item, 0, default);
    public bool TryTake(out T item, int millisecondsTimeout) => TryTake(out item, millisecondsTimeout, default);
    public bool TryTake(out T item, TimeSpan timeout) => TryTake(out item, Timeouts.From(timeout), default);

    public bool TryTake(out T item, int millisecondsTimeout, CancellationToken cancellationToken)
    {
        Timeouts.Check(millisecondsTimeout);
        cancellationToken.ThrowIfCancellationRequested();
        EventLoop.Wait(() => IsAddingCompleted || Count > 0, millisecondsTimeout, cancellationToken);
        return Store.TryTake(out item);
    }

    public IEnumerable<T> GetConsumingEnumerable() => GetConsumingEnumerable(default);

    public IEnumerable<T> GetConsumingEnumerable(CancellationToken cancellationToken)
    {
        while (TryTake(out T item, Timeout.Infinite, cancellationToken)) yield return item;
    }

    public T[] ToArray() => Store.ToArray();
    public void CopyTo(T[] array, int index) => Store.CopyTo(array, index);
    IEnumerator<T> IEnumerable<T>.GetEnumerator() => Store.GetEnumerator();
    public void Dispose() => Dispose(true);
    protected virtual void Dispose(bool disposing) => store = null;
}
