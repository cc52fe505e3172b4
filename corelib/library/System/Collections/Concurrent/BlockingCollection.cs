using System.Threading;

namespace System.Collections.Concurrent;

public partial class BlockingCollection<T> : IReadOnlyCollection<T>, ICollection, IDisposable, IUntypedCollection<T>
{
    private readonly WaitList adders = new(), takers = new();

    /// <summary>Those who wait for any of several collections. Each change wakes them all, since they may use another.</summary>
    private readonly WaitList watchers = new();
    private IProducerConsumerCollection<T> store;

    // The store may be the program's code, in which a thread can lose its turn. So an item or a place is claimed before it is called.
    private int unclaimed, beingAdded, beingTaken;
    private bool isAddingCompleted;

    public BlockingCollection() : this(new ConcurrentQueue<T>()) { }
    public BlockingCollection(int boundedCapacity) : this(new ConcurrentQueue<T>(), boundedCapacity) { }

    public BlockingCollection(IProducerConsumerCollection<T> collection) =>
        (store, unclaimed) = (CollectionErrors.NotNull(collection), collection.Count);

    public BlockingCollection(IProducerConsumerCollection<T> collection, int boundedCapacity) : this(collection)
    {
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(boundedCapacity);
        if (unclaimed > boundedCapacity) Fail.Argument("The collection argument contains more items than are allowed by the boundedCapacity.");
        BoundedCapacity = boundedCapacity;
    }

    public int BoundedCapacity { get; } = -1;
    public int Count => Open.unclaimed;
    CopyRules IUntypedCollection<T>.Rules => CopyRules.LenientWidening;
    object ICollection.SyncRoot => throw CollectionErrors.NoSyncRoot();
    public bool IsAddingCompleted => Open.isAddingCompleted && beingAdded == 0;
    public bool IsCompleted => IsAddingCompleted && Count == 0;
    private bool HasRoom => (uint)(unclaimed + beingAdded + beingTaken) < (uint)BoundedCapacity;

    private IProducerConsumerCollection<T> Store => Open.store;

    private BlockingCollection<T> Open =>
        store != null ? this : throw new ObjectDisposedException("BlockingCollection", "The collection has been disposed.");

    public void CompleteAdding()
    {
        Open.isAddingCompleted = true;
        adders.WakeAll();
        AnnounceChange();
    }

    public void Add(T item) => TryAdd(item, Timeout.Infinite, default);
    public void Add(T item, CancellationToken cancellationToken) => TryAdd(item, Timeout.Infinite, cancellationToken);
    public bool TryAdd(T item) => TryAdd(item, 0, default);
    public bool TryAdd(T item, int millisecondsTimeout) => TryAdd(item, millisecondsTimeout, default);
    public bool TryAdd(T item, TimeSpan timeout) => TryAdd(item, Timeouts.From(timeout), default);

    public bool TryAdd(T item, int millisecondsTimeout, CancellationToken cancellationToken)
    {
        Timeouts.Check(millisecondsTimeout);
        cancellationToken.ThrowIfCancellationRequested();
        if (!Open.isAddingCompleted && !HasRoom && !AwaitRoom(millisecondsTimeout, cancellationToken)) return false;
        if (isAddingCompleted) Fail.InvalidOperation("The collection has been marked as complete with regards to additions.");
        bool isAdded = false;
        beingAdded++;
        try
        {
            isAdded = Store.TryAdd(item);
        }
        finally
        {
            beingAdded--;
            if (isAdded) unclaimed++;
            (isAdded ? takers : adders).WakeOne();
            AnnounceChange();
        }
        return isAdded ? true : throw new InvalidOperationException("The underlying collection didn't accept the item.");
    }

    private bool AwaitRoom(int milliseconds, CancellationToken token)
    {
        Deadline deadline = Deadline.After(milliseconds);
        while (!isAddingCompleted && !HasRoom)
        {
            if (!adders.Wait(deadline, token)) return false;
        }
        return true;
    }

    private void AnnounceChange()
    {
        if (isAddingCompleted && beingAdded == 0) takers.WakeAll();
        watchers.WakeAll();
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
        item = default;
        if (Count == 0 && !AwaitItem(millisecondsTimeout, cancellationToken)) return false;
        bool isTaken;
        (unclaimed, beingTaken) = (unclaimed - 1, beingTaken + 1);
        try
        {
            isTaken = Store.TryTake(out item);
        }
        finally
        {
            beingTaken--;
            adders.WakeOne();
            AnnounceChange();
        }
        return isTaken ? true : throw new InvalidOperationException("The underlying collection was changed by other means.");
    }

    private bool AwaitItem(int milliseconds, CancellationToken token)
    {
        Deadline deadline = Deadline.After(milliseconds);
        while (unclaimed == 0)
        {
            if (IsAddingCompleted || !takers.Wait(deadline, token)) return false;
        }
        return true;
    }

    public IEnumerable<T> GetConsumingEnumerable() => GetConsumingEnumerable(default);

    public IEnumerable<T> GetConsumingEnumerable(CancellationToken cancellationToken)
    {
        while (!IsCompleted && TryTake(out T item, Timeout.Infinite, cancellationToken)) yield return item;
    }

    public T[] ToArray() => Store.ToArray();
    public void CopyTo(T[] array, int index) => Store.CopyTo(array, index);
    IEnumerator<T> IEnumerable<T>.GetEnumerator() => Store.GetEnumerator();
    public void Dispose() => Dispose(true);
    protected virtual void Dispose(bool disposing) => store = null;
}
