namespace System;

/// <summary>Every requested collection is a full one.</summary>
public static class GC
{
    private static int requestedCollections;

    public static int MaxGeneration => 2;

    public static void Collect()
    {
        requestedCollections++;
        Natives.ClearUnusedStack();
        Natives.Collect();
    }

    public static void Collect(int generation)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(generation);
        Collect();
    }

    public static void Collect(int generation, GCCollectionMode mode) => Collect(generation);
    public static void Collect(int generation, GCCollectionMode mode, bool blocking) => Collect(generation);
    public static void Collect(int generation, GCCollectionMode mode, bool blocking, bool compacting) => Collect(generation);

    /// <summary>Counts only the collections that the program asked for.</summary>
    public static int CollectionCount(int generation) =>
        generation >= 0 ? requestedCollections : throw new ArgumentOutOfRangeException(nameof(generation), Fail.NegativeNumber);

    /// <summary>The heap has two generations, so no object is in generation 1.</summary>
    public static int GetGeneration(object obj)
    {
        ArgumentNullException.ThrowIfNull(obj);
        return Natives.IsYoung(obj) ? 0 : MaxGeneration;
    }

    public static int GetGeneration(WeakReference wo) => GetGeneration(wo?.Target ?? throw new ArgumentNullException(nameof(wo)));
    public static TimeSpan GetTotalPauseDuration() => new(Natives.PausedNanoseconds() / TimeSpan.NanosecondsPerTick);

    public static long GetTotalMemory(bool forceFullCollection)
    {
        if (forceFullCollection) Collect();
        return Natives.HeapBytes();
    }

    public static long GetTotalAllocatedBytes(bool precise = false) => Natives.AllocatedBytes();
    public static long GetAllocatedBytesForCurrentThread() => Natives.AllocatedBytes();
    public static T[] AllocateArray<T>(int length, bool pinned = false) =>
        pinned ? throw Fail.Lacking("Pinned arrays are not supported.") : new T[length];
    public static T[] AllocateUninitializedArray<T>(int length, bool pinned = false) => AllocateArray<T>(length, pinned);

    /// <summary>A call into the runtime is a use that the compiler cannot remove.</summary>
    /// <remarks>It must not look at the object: a <c>fixed</c> statement passes an address inside one.</remarks>
    public static void KeepAlive(object obj)
    {
        if (obj != null) Natives.ObjectData(obj);
    }

    public static void SuppressFinalize(object obj) => Natives.SuppressFinalizer(obj ?? throw new ArgumentNullException(nameof(obj)));
    public static void ReRegisterForFinalize(object obj) => Natives.RegisterFinalizer(obj ?? throw new ArgumentNullException(nameof(obj)));
    public static void WaitForPendingFinalizers() => Finalizers.AwaitPending();
    public static void AddMemoryPressure(long bytesAllocated) => ArgumentOutOfRangeException.ThrowIfNegativeOrZero(bytesAllocated);
    public static void RemoveMemoryPressure(long bytesAllocated) => ArgumentOutOfRangeException.ThrowIfNegativeOrZero(bytesAllocated);
}
