namespace Interp;

/// <summary>The pool's queue. One store completes each change, so it is sound wherever the host stops a thread.</summary>
internal sealed class JobQueue
{
    /// <summary>A ring, whose length is a power of two. A slot in use is null only if a change was cut short.</summary>
    private Slot[] slots = new Slot[32];
    private long tail;

    /// <summary>How many jobs have left at the front.</summary>
    internal long Head { get; private set; }

    internal int Count => (int)(tail - Head);
    internal object Newest => Count == 0 ? null : At(slots, tail - 1);

    internal void Add(object job)
    {
        if (Count == slots.Length) Grow();
        At(slots, tail) = job;
        tail++;
    }

    /// <summary>Null if there is none.</summary>
    internal object TakeOldest()
    {
        object job = null;
        for (; job == null && Head != tail; Head++)
        {
            ref object slot = ref At(slots, Head);
            (job, slot) = (slot, null);
        }
        return job;
    }

    internal void DropNewest() => At(slots, --tail) = null;

    private static ref object At(Slot[] ring, long position) => ref ring[(int)position & (ring.Length - 1)].Job;

    private void Grow()
    {
        var larger = new Slot[checked(2 * slots.Length)];
        for (long position = Head; position < tail; position++) At(larger, position) = At(slots, position);
        slots = larger;
    }

    private struct Slot
    {
        internal object Job;
    }
}
