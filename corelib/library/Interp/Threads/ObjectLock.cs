namespace Interp;

/// <summary>An object's monitor. It is in a hash table, by the object's identity, only while it is held or waited for.</summary>
internal sealed class ObjectLock : Exclusion
{
    private const int FirstBuckets = 64;

    private static Bucket[] buckets;
    private static int count;

    /// <summary>Monitors that are out of use, so that locking makes no garbage.</summary>
    private static ObjectLock firstSpare;

    /// <summary>It is nearly always the next to be released, which then needs no hash.</summary>
    private static ObjectLock lastAdded;

    // The only monitor that is held, if it was entered once. It goes into the table when any other use is made of monitors.
    private static object loneTarget;
    private static long loneHolder;

    private object target;
    private int hash;
    private ObjectLock next;

    /// <summary>How many threads wait to enter it, or for a pulse.</summary>
    internal int Visitors;

    internal WaitList AwaitingPulse;

    internal static bool TryEnterAlone(object target)
    {
        if (loneTarget != null || count != 0) return false;
        (loneHolder, loneTarget) = (LockHolder.Current, target);
        return true;
    }

    internal static bool TryExitAlone(object target)
    {
        if (loneTarget != target || loneHolder != LockHolder.Current) return false;
        loneTarget = null;
        return true;
    }

    /// <summary>Null if nobody holds it or waits for it.</summary>
    internal static ObjectLock Find(object target)
    {
        if (loneTarget != null) AddLone();
        return lastAdded?.target == target ? lastAdded : Find(target, Natives.IdentityHash(target));
    }

    /// <summary>The caller must enter or visit it before another thread can run.</summary>
    internal static ObjectLock Open(object target)
    {
        if (loneTarget != null) AddLone();
        int hash = Natives.IdentityHash(target);
        return Find(target, hash) ?? Add(target, hash);
    }

    internal void CloseIfUnused()
    {
        if (Visitors != 0 || !IsFree) return;
        ref ObjectLock link = ref buckets[hash & (buckets.Length - 1)].First;
        while (link != this) link = ref link.next;
        link = next;
        count--;
        target = null;
        next = firstSpare;
        firstSpare = this;
    }

    internal static void Recover() => (buckets, count, firstSpare, lastAdded, loneTarget) = (null, 0, null, null, null);

    private static ObjectLock Find(object target, int hash)
    {
        if (count == 0) return null;
        ObjectLock found = buckets[hash & (buckets.Length - 1)].First;
        while (found != null && found.target != target) found = found.next;
        return found;
    }

    private static void AddLone()
    {
        Add(loneTarget, Natives.IdentityHash(loneTarget)).TryTake(loneHolder);
        loneTarget = null;
    }

    private static ObjectLock Add(object target, int hash)
    {
        if (buckets == null || count == buckets.Length) Grow();
        ObjectLock added = firstSpare ?? new();
        firstSpare = added.next;
        (added.target, added.hash) = (target, hash);
        added.Link(buckets);
        count++;
        return lastAdded = added;
    }

    private void Link(Bucket[] table)
    {
        ref ObjectLock first = ref table[hash & (table.Length - 1)].First;
        next = first;
        first = this;
    }

    private static void Grow()
    {
        LockHolder.RequestRecovery();
        var larger = new Bucket[Math.Max(2 * count, FirstBuckets)];
        foreach (Bucket bucket in buckets ?? [])
        {
            for (ObjectLock moved = bucket.First, rest; moved != null; moved = rest)
            {
                rest = moved.next;
                moved.Link(larger);
            }
        }
        buckets = larger;
    }

    /// <summary>Unlike an element of a class's array, its address needs no type check.</summary>
    private struct Bucket
    {
        internal ObjectLock First;
    }
}
