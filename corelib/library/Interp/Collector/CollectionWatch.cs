using System.Threading;

namespace Interp;

/// <summary>Tells that a major collection is near, and that it is over. A collection runs no managed code, so a wait looks from time to time.</summary>
internal sealed class CollectionWatch(int percentLeft)
{
    private const int MillisecondsBetweenLooks = 2;

    private static CollectionWatch current;

    /// <summary>How many major collections there had been when the last was told to be over.</summary>
    private long told = Natives.CollectionCount(isMajor: true);

    private bool HasCollected => Natives.CollectionCount(isMajor: true) > told;
    private bool IsNear => HasCollected || Natives.PercentLeftBeforeMajor() <= percentLeft;

    internal static void Start(int percentLeft) => current = new(percentLeft);
    internal static void Cancel() => current = null;
    internal static GCNotificationStatus AwaitApproach(Deadline deadline) => Await(deadline, static watch => watch.IsNear);
    internal static GCNotificationStatus AwaitEnd(Deadline deadline) => Await(deadline, static watch => watch.TakeEnd());

    private static GCNotificationStatus Await(Deadline deadline, Func<CollectionWatch, bool> hasHappened)
    {
        if (current is null) return GCNotificationStatus.NotApplicable;
        while (current is not null)
        {
            if (hasHappened(current)) return GCNotificationStatus.Succeeded;
            if (deadline.HasPassed) return GCNotificationStatus.Timeout;
            Thread.Sleep(MillisecondsBetweenLooks);
        }
        return GCNotificationStatus.Canceled;
    }

    private bool TakeEnd()
    {
        if (!HasCollected) return false;
        told = Natives.CollectionCount(isMajor: true);
        return true;
    }
}
