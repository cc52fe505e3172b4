using System.Threading;

namespace Interp;

/// <summary>The threads that wait for one thing, oldest first.</summary>
internal sealed class WaitList
{
    private Place first, last;

    /// <summary>The host stops all threads together, so if the first waiter is gone, they all are.</summary>
    private Place First
    {
        get
        {
            if (first == null || first.Waiter.IsGone) first = last = null;
            return first;
        }
    }

    internal void Add(Waiter waiter)
    {
        var place = new Place(this, waiter) { Earlier = waiter.Places };
        waiter.Places = place;
        if (First == null) first = place;
        else (last.Next, place.Previous) = (place, last);
        last = place;
    }

    /// <summary>Says whether the caller was woken in time.</summary>
    internal bool Wait(Deadline deadline, CancellationToken token = default, bool isInterruptible = true)
    {
        if (deadline.HasPassed) return false;
        var waiter = new Waiter();
        Add(waiter);
        return waiter.Wait(deadline, token, isInterruptible);
    }

    /// <summary>
    /// Waits until an attempt succeeds, which has just failed. Any thread may make the attempt, and it must run none of the program's code.
    /// </summary>
    /// <remarks>
    /// Handing a lock straight to a waiter would cost a switch for each use from then on. So a waiter is at first only woken to try
    /// again, while the thread that woke it keeps its turn. If it loses, the next attempt is made for it, so that it cannot starve.
    /// </remarks>
    internal bool Compete(Func<bool> attempt, Deadline deadline, CancellationToken token = default, bool isInterruptible = true)
    {
        for (bool hasLost = false; !deadline.HasPassed; hasLost = true)
        {
            var waiter = new Waiter(hasLost ? attempt : null);
            Add(waiter);
            if (!waiter.Wait(deadline, token, isInterruptible)) return false;
            if (waiter.IsServed || attempt()) return true;
        }
        return false;
    }

    internal bool WakeOne()
    {
        if (First is not { Waiter: var oldest }) return false;
        oldest.TryServe();
        oldest.Wake();
        return true;
    }

    internal bool WakeNewest()
    {
        if (First == null) return false;
        last.Waiter.Wake();
        return true;
    }

    internal void WakeAll()
    {
        while (WakeOne()) { }
    }

    /// <summary>Wakes only those that can be given what they wait for.</summary>
    internal void ServeAll()
    {
        for (Place place = First; place != null; place = place.Next)
        {
            if (!place.Waiter.IsWoken && place.Waiter.TryServe()) place.Waiter.Wake();
        }
    }

    internal sealed class Place(WaitList list, Waiter waiter)
    {
        internal readonly Waiter Waiter = waiter;
        internal Place Previous, Next;

        /// <summary>The same waiter's place in another list.</summary>
        internal Place Earlier;

        /// <summary>Its own links stay, for a walk that stands on it.</summary>
        internal void Leave()
        {
            if (Previous == null) list.first = Next;
            else Previous.Next = Next;
            if (Next == null) list.last = Previous;
            else Next.Previous = Previous;
        }
    }
}
