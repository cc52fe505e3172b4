using System.Threading;

namespace System.Collections.Concurrent;

public partial class BlockingCollection<T>
{
    public static int AddToAny(BlockingCollection<T>[] collections, T item) => AddToAny(collections, item, default);

    public static int AddToAny(BlockingCollection<T>[] collections, T item, CancellationToken cancellationToken) =>
        TryAddToAny(collections, item, Timeout.Infinite, cancellationToken);

    public static int TryAddToAny(BlockingCollection<T>[] collections, T item) => TryAddToAny(collections, item, 0, default);

    public static int TryAddToAny(BlockingCollection<T>[] collections, T item, int millisecondsTimeout) =>
        TryAddToAny(collections, item, millisecondsTimeout, default);

    public static int TryAddToAny(BlockingCollection<T>[] collections, T item, TimeSpan timeout) =>
        TryAddToAny(collections, item, Timeouts.From(timeout), default);

    public static int TakeFromAny(BlockingCollection<T>[] collections, out T item) => TakeFromAny(collections, out item, default);

    public static int TakeFromAny(BlockingCollection<T>[] collections, out T item, CancellationToken cancellationToken) =>
        TryTakeFromAny(collections, out item, Timeout.Infinite, cancellationToken) is >= 0 and int index
            ? index
            : throw new ArgumentException("All collections are marked as complete with regards to additions.", nameof(collections));

    public static int TryTakeFromAny(BlockingCollection<T>[] collections, out T item) =>
        TryTakeFromAny(collections, out item, 0, default);

    public static int TryTakeFromAny(BlockingCollection<T>[] collections, out T item, int millisecondsTimeout) =>
        TryTakeFromAny(collections, out item, millisecondsTimeout, default);

    public static int TryTakeFromAny(BlockingCollection<T>[] collections, out T item, TimeSpan timeout) =>
        TryTakeFromAny(collections, out item, Timeouts.From(timeout), default);

    public static int TryAddToAny(BlockingCollection<T>[] collections, T item, int millisecondsTimeout, CancellationToken cancellationToken)
    {
        Check(collections, millisecondsTimeout);
        if (Array.Exists(collections, each => each.IsAddingCompleted)) throw AlreadyComplete();
        int index = Array.FindIndex(collections, each => each.BoundedCapacity < 0);
        if (index < 0)
        {
            cancellationToken.ThrowIfCancellationRequested();
            AwaitAny(collections, () => (index = Array.FindIndex(collections, CanAnswer)) >= 0, millisecondsTimeout, cancellationToken);
        }
        if (index < 0) return index;
        if (collections[index].isAddingCompleted) throw AlreadyComplete();
        collections[index].Add(item);
        return index;

        static bool CanAnswer(BlockingCollection<T> each) => each.HasRoom || each.isAddingCompleted;

        static ArgumentException AlreadyComplete() =>
            new("At least one of the specified collections is marked as complete with regards to additions.", nameof(collections));
    }

    public static int TryTakeFromAny(BlockingCollection<T>[] collections, out T item, int millisecondsTimeout, CancellationToken cancellationToken)
    {
        Check(collections, millisecondsTimeout);
        if (Ready() < 0)
        {
            cancellationToken.ThrowIfCancellationRequested();
            AwaitAny(collections, () => Ready() >= 0 || Array.TrueForAll(collections, each => each.IsCompleted),
                millisecondsTimeout, cancellationToken);
        }
        int index = Ready();
        item = index < 0 ? default : collections[index].Take();
        return index;

        int Ready() => Array.FindIndex(collections, each => each.Count > 0);
    }

    private static void AwaitAny(BlockingCollection<T>[] collections, Func<bool> condition, int milliseconds, CancellationToken token)
    {
        Deadline deadline = Deadline.After(milliseconds);
        while (!condition() && !deadline.HasPassed)
        {
            var waiter = new Waiter();
            foreach (BlockingCollection<T> each in collections) each.watchers.Add(waiter);
            waiter.Wait(deadline, token);
        }
    }

    private static void Check(BlockingCollection<T>[] collections, int millisecondsTimeout)
    {
        Timeouts.Check(millisecondsTimeout);
        ArgumentNullException.ThrowIfNull(collections);
        if (collections.Length == 0) Fail.Argument("The collections argument is a zero-length array.", nameof(collections));
        if (Array.IndexOf(collections, null) >= 0) Fail.Argument("The collections argument contains at least one null element.", nameof(collections));
    }
}
