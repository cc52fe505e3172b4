namespace Interp;

/// <summary>Memory outside the heap that objects stand for. Its growth brings a collection, as the heap's own does.</summary>
internal static class MemoryPressure
{
    private const long LeastGrowth = 4 << 20;

    /// <summary>Keeps the sums from overflowing.</summary>
    private const long Most = 1L << 60;

    private static long bytes;

    /// <summary>The fewest bytes that there have been since the last major collection, which is what that left.</summary>
    private static long floor;
    private static long majorCollections;

    internal static void Add(long added)
    {
        if (majorCollections != Natives.CollectionCount(isMajor: true)) NoteCollection();

        // What is being added is in use, so no collection could free it.
        CollectIfDue();
        bytes = Math.Min(bytes + Math.Min(added, Most), Most);
    }

    private static void CollectIfDue()
    {
        long allowedGrowth = Math.Max((floor + Natives.HeapBytes()) / 4 * 3, LeastGrowth);
        if (bytes - floor <= allowedGrowth || Natives.IsCollectionPostponed()) return;
        GC.Collect();
        NoteCollection();
        // It is the finalizers that give the memory back.
        Natives.YieldTurn();
    }

    internal static void Remove(long removed)
    {
        bytes = Math.Max(bytes - removed, 0);
        floor = Math.Min(floor, bytes);
    }

    private static void NoteCollection() => (floor, majorCollections) = (bytes, Natives.CollectionCount(isMajor: true));
}
