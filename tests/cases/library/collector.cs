// The class GC, in what does not depend on the collector's design. Also signals, with none sent.
using System.Runtime;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Threading;

Show("a full collection counts for all", () => Counted(GC.Collect).All(count => count > 0));
Show("a young one", () => Counted(() => GC.Collect(0))[0] > 0);
Show("generation 1", () => Counted(() => GC.Collect(1))[1] > 0);
Show("unasked", () => { int before = GC.CollectionCount(0); while (GC.CollectionCount(0) == before) Allocate(10_000); return true; });
Show("beyond the oldest", () => GC.CollectionCount(3));
Show("modes", () => Enum.GetValues<GCCollectionMode>().Length);
Try("no such mode", () => GC.Collect(0, (GCCollectionMode)4));
Try("aggressive", () => GC.Collect(2, GCCollectionMode.Aggressive));
Try("aggressive and young", () => GC.Collect(0, GCCollectionMode.Aggressive));
Try("aggressive, not compacting", () => GC.Collect(2, GCCollectionMode.Aggressive, true, false));

GC.Collect();
GCMemoryInfo info = GC.GetGCMemoryInfo(GCKind.FullBlocking);
Show("info", () => (info.Generation, info.Index > 3, info.Concurrent, info.GenerationInfo.Length, info.PauseDurations.Length));
Show("sizes", () => (info.HeapSizeBytes > 0, info.TotalCommittedBytes > 0, info.TotalAvailableMemoryBytes > info.HighMemoryLoadThresholdBytes));
Try("no such kind", () => GC.GetGCMemoryInfo((GCKind)4));
Show("configuration", () => GC.GetConfigurationVariables()["ServerGC"]);

string[] pinned = GC.AllocateArray<string>(2, pinned: true);
pinned[1] = info.Generation.ToString("D3");
long address = Marshal.UnsafeAddrOfPinnedArrayElement(pinned, 0);
GC.Collect(0);
GC.Collect();
Show("pinned", () => (address == Marshal.UnsafeAddrOfPinnedArrayElement(pinned, 0), pinned[1], GC.GetGeneration(pinned)));
Show("pinned and empty", () => GC.AllocateUninitializedArray<int>(0, pinned: true).Length);
Try("pinned and negative", () => GC.AllocateArray<int>(-1, pinned: true));

long mine = GC.GetAllocatedBytesForCurrentThread(), theirs = 0;
var thread = new Thread(() => { Allocate(1_000_000); theirs = GC.GetAllocatedBytesForCurrentThread(); });
thread.Start();
thread.Join();
Show("bytes of each thread", () => (theirs / 500_000, (GC.GetAllocatedBytesForCurrentThread() - mine) / 500_000));

Show("pressure", () =>
{
    int before = GC.CollectionCount(2), added = 0;
    for (; GC.CollectionCount(2) == before && added < 10_000; added++)
    {
        GC.AddMemoryPressure(10 << 20);
        Thread.Sleep(1);
    }
    GC.RemoveMemoryPressure(added * (10L << 20));
    return added < 10_000;
});

Try("no region to end", GC.EndNoGCRegion);
Show("too large a region", () => GC.TryStartNoGCRegion(1L << 50));
Show("region", () => GC.TryStartNoGCRegion(20 << 20));
Show("collections in it", () => Counted(() => { for (int i = 0; i < 1000; i++) Allocate(4000); })[0]);
Show("mode in it", () => GCSettings.LatencyMode);
Try("setting the mode", () => GCSettings.LatencyMode = GCLatencyMode.Batch);
Try("ending it", GC.EndNoGCRegion);
using (var called = new ManualResetEventSlim())
{
    GC.TryStartNoGCRegion(1 << 20);
    GC.RegisterNoGCRegionCallback(1 << 19, called.Set);
    while (GCSettings.LatencyMode == GCLatencyMode.NoGCRegion) Allocate(4000);
    called.Wait();
}
Try("ending one that overflowed", GC.EndNoGCRegion);

Show("not registered", () => GC.WaitForFullGCApproach(0));
Try("threshold", () => GC.RegisterForFullGCNotification(0, 1));
GC.Collect();
GC.RegisterForFullGCNotification(1, 1);
Show("not near", () => GC.WaitForFullGCApproach(0));
GC.CancelFullGCNotification();
Show("cancelled", () => GC.WaitForFullGCComplete());

foreach (int signal in (int[])[-11, -10, -1, 0, 9, 10, 19, 64, 65])
    Try($"signal {signal}", () => PosixSignalRegistration.Create((PosixSignal)signal, _ => { }).Dispose());

[MethodImpl(MethodImplOptions.NoInlining)]
static void Allocate(int size) => GC.KeepAlive(new byte[size]);

static int[] Counted(Action action)
{
    int[] before = [GC.CollectionCount(0), GC.CollectionCount(1), GC.CollectionCount(2)];
    action();
    return [.. before.Select((count, generation) => GC.CollectionCount(generation) - count)];
}

static void Try(string title, Action action) => Show(title, () => { action(); return "done"; });

static void Show(string title, Func<object> query)
{
    try { Console.WriteLine($"{title}: {query()}"); }
    catch (Exception e) { Console.WriteLine($"{title}: {e.GetType().Name} {(e as ArgumentException)?.ParamName}".TrimEnd()); }
}
