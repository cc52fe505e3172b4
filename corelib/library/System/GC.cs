namespace System;

/// <summary>Generation 0 is the young one and 2 the old. To ask for generation 1 is to ask for the old one.</summary>
public static class GC
{
    public static int MaxGeneration => 2;

    public static void Collect() => CollectNow(isMajor: true);
    public static void Collect(int generation) => Collect(generation, GCCollectionMode.Default);
    public static void Collect(int generation, GCCollectionMode mode) => Collect(generation, mode, blocking: true);

    public static void Collect(int generation, GCCollectionMode mode, bool blocking) =>
        Collect(generation, mode, blocking, compacting: mode == GCCollectionMode.Aggressive);

    /// <summary>Every collection blocks, and decides for itself what to compact.</summary>
    public static void Collect(int generation, GCCollectionMode mode, bool blocking, bool compacting)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(generation);
        if (mode is < GCCollectionMode.Default or > GCCollectionMode.Aggressive) Fail.OutOfRange(nameof(mode));
        if (mode == GCCollectionMode.Aggressive)
        {
            if (generation != MaxGeneration) Fail.Argument("An aggressive collection must be of the oldest generation.", nameof(generation));
            if (!blocking) Fail.Argument("An aggressive collection must block.", nameof(blocking));
            if (!compacting) Fail.Argument("An aggressive collection must compact.", nameof(compacting));
        }
        // The collector has already run if it thought that worthwhile.
        if (mode != GCCollectionMode.Optimized) CollectNow(isMajor: generation > 0);
    }

    private static void CollectNow(bool isMajor)
    {
        Natives.ClearUnusedStack();
        Natives.Collect(isMajor);
    }

    public static int CollectionCount(int generation)
    {
        if (generation < 0) Fail.OutOfRange(nameof(generation), Fail.NegativeNumber);
        if (generation > MaxGeneration) return 0;
        return (int)(Natives.CollectionCount(isMajor: true) + (generation == 0 ? Natives.CollectionCount(isMajor: false) : 0));
    }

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
        if (!forceFullCollection) return Natives.HeapBytes();
        Collect();
        if (Natives.HasFinalizable())
        {
            WaitForPendingFinalizers();
            Collect();
        }
        return Natives.HeapBytes();
    }

    public static long GetTotalAllocatedBytes(bool precise = false) => Natives.AllocatedBytes();
    public static long GetAllocatedBytesForCurrentThread() => Natives.AllocatedBytesOfThread();
    public static T[] AllocateArray<T>(int length, bool pinned = false) => pinned ? (T[])Natives.NewPinnedArray(typeof(T), length) : new T[length];
    public static T[] AllocateUninitializedArray<T>(int length, bool pinned = false) => AllocateArray<T>(length, pinned);

    public static GCMemoryInfo GetGCMemoryInfo() => GetGCMemoryInfo(GCKind.Any);

    public static GCMemoryInfo GetGCMemoryInfo(GCKind kind) =>
        kind is >= GCKind.Any and <= GCKind.Background ? new(kind) : throw new ArgumentOutOfRangeException(nameof(kind));

    /// <summary>Those of .NET's settings that mean something here.</summary>
    public static IReadOnlyDictionary<string, object> GetConfigurationVariables()
    {
        Span<long> memory = stackalloc long[(int)MemoryFigure.Count];
        Natives.DescribeMemory(memory);
        return new Dictionary<string, object>
        {
            ["ServerGC"] = false,
            ["ConcurrentGC"] = false,
            ["RetainVM"] = false,
            ["HeapCount"] = 1L,
            ["GCHeapHardLimit"] = memory[(int)MemoryFigure.HeapLimit],
        };
    }

    /// <summary>The heap's limit is its host's to set, and the machine's memory is read anew each time, so nothing is out of date.</summary>
    public static void RefreshMemoryLimit() { }

    /// <remarks>It must not look at the object: a <c>fixed</c> statement passes an address inside one.</remarks>
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void KeepAlive(object obj);

    public static void SuppressFinalize(object obj) => Natives.SuppressFinalizer(obj ?? throw new ArgumentNullException(nameof(obj)));
    public static void ReRegisterForFinalize(object obj) => Natives.RegisterFinalizer(obj ?? throw new ArgumentNullException(nameof(obj)));
    public static void WaitForPendingFinalizers() => Finalizers.AwaitPending();

    public static void AddMemoryPressure(long bytesAllocated)
    {
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(bytesAllocated);
        MemoryPressure.Add(bytesAllocated);
    }

    public static void RemoveMemoryPressure(long bytesAllocated)
    {
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(bytesAllocated);
        MemoryPressure.Remove(bytesAllocated);
    }

    public static bool TryStartNoGCRegion(long totalSize) => TryStartNoGCRegion(totalSize, disallowFullBlockingGC: false);
    public static bool TryStartNoGCRegion(long totalSize, long lohSize) => TryStartNoGCRegion(totalSize, lohSize, disallowFullBlockingGC: false);
    public static bool TryStartNoGCRegion(long totalSize, bool disallowFullBlockingGC) => TryStartNoGCRegion(totalSize, totalSize, disallowFullBlockingGC);

    /// <summary>Large objects and small ones draw on one budget.</summary>
    public static bool TryStartNoGCRegion(long totalSize, long lohSize, bool disallowFullBlockingGC)
    {
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(totalSize);
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(lohSize);
        ArgumentOutOfRangeException.ThrowIfGreaterThan(lohSize, totalSize);
        return NoGCRegion.TryStart(totalSize, mayCollectAll: !disallowFullBlockingGC);
    }

    public static void EndNoGCRegion() => NoGCRegion.End();

    public static void RegisterNoGCRegionCallback(long totalSize, Action callback)
    {
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(totalSize);
        ArgumentNullException.ThrowIfNull(callback);
        NoGCRegion.Register(totalSize, callback);
    }

    public static void RegisterForFullGCNotification(int maxGenerationThreshold, int largeObjectHeapThreshold)
    {
        const string Range = "The threshold must be from 1 to 99.";
        if (maxGenerationThreshold is < 1 or > 99) Fail.OutOfRange(nameof(maxGenerationThreshold), Range);
        if (largeObjectHeapThreshold is < 1 or > 99) Fail.OutOfRange(nameof(largeObjectHeapThreshold), Range);
        CollectionWatch.Start(Math.Max(maxGenerationThreshold, largeObjectHeapThreshold));
    }

    public static void CancelFullGCNotification() => CollectionWatch.Cancel();
    public static GCNotificationStatus WaitForFullGCApproach() => CollectionWatch.AwaitApproach(Deadline.Never);
    public static GCNotificationStatus WaitForFullGCApproach(int millisecondsTimeout) => CollectionWatch.AwaitApproach(After(millisecondsTimeout));
    public static GCNotificationStatus WaitForFullGCApproach(TimeSpan timeout) => CollectionWatch.AwaitApproach(After(timeout));
    public static GCNotificationStatus WaitForFullGCComplete() => CollectionWatch.AwaitEnd(Deadline.Never);
    public static GCNotificationStatus WaitForFullGCComplete(int millisecondsTimeout) => CollectionWatch.AwaitEnd(After(millisecondsTimeout));
    public static GCNotificationStatus WaitForFullGCComplete(TimeSpan timeout) => CollectionWatch.AwaitEnd(After(timeout));

    private static Deadline After(int millisecondsTimeout)
    {
        ArgumentOutOfRangeException.ThrowIfLessThan(millisecondsTimeout, -1);
        return Deadline.After(millisecondsTimeout);
    }

    private static Deadline After(TimeSpan timeout)
    {
        long milliseconds = (long)timeout.TotalMilliseconds;
        ArgumentOutOfRangeException.ThrowIfLessThan(milliseconds, -1, nameof(timeout));
        ArgumentOutOfRangeException.ThrowIfGreaterThan(milliseconds, int.MaxValue, nameof(timeout));
        return Deadline.After(milliseconds);
    }
}

public enum GCNotificationStatus { Succeeded, Failed, Canceled, Timeout, NotApplicable }
