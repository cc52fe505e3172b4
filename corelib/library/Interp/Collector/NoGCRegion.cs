using System.Threading;

namespace Interp;

/// <summary>A stretch with no collection. It ends when the program says so, allocates more than it asked for, or collects.</summary>
internal sealed class NoGCRegion(long budget)
{
    /// <summary>For what the library itself allocates meanwhile, which the program cannot allow for.</summary>
    private const long Slack = 64 << 10;

    private static NoGCRegion last;

    private readonly long start = Natives.AllocatedBytes();
    private bool hasCallback;

    /// <summary>What had been allocated in it when the program ended it.</summary>
    private long? finalBytes;

    internal static bool IsActive => Natives.IsCollectionPostponed();

    private long Budget => budget;
    private long Bytes => finalBytes ?? Natives.AllocatedBytes() - start;

    internal static bool TryStart(long bytes, bool mayCollectAll)
    {
        if (IsActive)
        {
            // As on .NET, the mistake ends the region.
            End();
            Fail.InvalidOperation("A region with no collections has already been started.");
        }
        if (!Postpone(bytes))
        {
            if (!mayCollectAll) return false;
            GC.Collect();
            if (!Postpone(bytes)) return false;
        }
        last = new(bytes);
        return true;
    }

    internal static void End()
    {
        NoGCRegion region = RequireActive();
        region.finalBytes = region.Bytes;
        Natives.ResumeCollection();
    }

    /// <summary>A threshold beyond the budget raises it.</summary>
    internal static void Register(long threshold, Action callback)
    {
        NoGCRegion region = RequireActive();
        if (region.hasCallback) Fail.InvalidOperation("The region already has a callback.");
        if (threshold > region.Budget && !Postpone(Math.Max(threshold - region.Bytes, 0))) Fail.InvalidOperation("The heap has no room for so many bytes.");
        if (!Thread.TryStartBackground(() => region.Watch(threshold, callback), name: null)) throw Thread.TooMany();
        region.hasCallback = true;
    }

    private static bool Postpone(long bytes) => bytes <= long.MaxValue - Slack && Natives.PostponeCollection(bytes + Slack);

    private static NoGCRegion RequireActive() =>
        IsActive ? last : throw new InvalidOperationException("No region without collections is in progress.");

    /// <summary>Allocation runs no managed code, so this has to look from time to time.</summary>
    private void Watch(long threshold, Action callback)
    {
        while (Bytes < threshold && IsActive && last == this) Thread.Sleep(1);
        if (Bytes >= threshold) callback();
    }
}
