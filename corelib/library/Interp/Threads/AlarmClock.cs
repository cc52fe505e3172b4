using System.Threading;

namespace Interp;

/// <summary>The thread that rings alarms, and its binary heap of them.</summary>
internal static class AlarmClock
{
    private static Alarm[] heap;
    private static int count;
    private static bool hasThread;

    /// <summary>The thread's wait, and when that ends by itself.</summary>
    private static Waiter sleeper;
    private static long wakingTime;

    /// <summary>False if the thread cannot be started.</summary>
    internal static bool TryAdd(Alarm alarm)
    {
        if (!TryStart()) return false;
        Add(alarm);
        return true;
    }

    /// <summary>Starts no thread, so the host must ring it.</summary>
    internal static void Add(Alarm alarm)
    {
        Insert(alarm);
        if (sleeper is { IsWoken: false } && alarm.Due < wakingTime) sleeper.Wake();
    }

    /// <summary>A host's thread that is about to block rings nothing, and may be waiting for an alarm.</summary>
    internal static void StandInForHost()
    {
        if (count > 0) TryStart();
    }

    /// <summary>Rings those that are due.</summary>
    internal static void RingDue()
    {
        long now = Natives.MonotonicNanoseconds();
        while (count > 0 && heap[0].Due <= now)
        {
            Alarm due = heap[0];
            if (due.Ring(now)) Settle(due.Position);
            else if (due.Position >= 0) Remove(due);
        }
    }

    internal static void Remove(Alarm alarm)
    {
        int position = alarm.Position;
        Swap(position, count - 1);
        heap[--count] = null;
        alarm.Position = -1;
        if (position < count) Settle(position);
    }

    /// <summary>The heap may have been left in the middle of a change, so it is built again from the alarms that are in it.</summary>
    internal static void Recover()
    {
        HostContext.Recover();
        Alarm[] pending = heap ?? [];
        bool hadThread = hasThread;
        (heap, count, hasThread, sleeper) = (null, 0, false, null);
        foreach (Alarm alarm in pending) alarm?.Position = -1;
        foreach (Alarm alarm in pending)
        {
            if (alarm is { Position: < 0 }) Insert(alarm);
        }
        if (count > 0 && (hadThread || !HostContext.IsCurrent)) TryStart();
    }

    private static bool TryStart() => hasThread || (hasThread = Thread.TryStartBackground(Run, ".NET Timer", ThreadNeed.Essential));

    private static void Run()
    {
        while (true)
        {
            RingDue();
            wakingTime = count > 0 ? heap[0].Due : long.MaxValue;
            sleeper = new Waiter();
            sleeper.Rest(count > 0 ? new Deadline(wakingTime) : Deadline.Never);
            sleeper = null;
        }
    }

    private static void Insert(Alarm alarm)
    {
        if (heap == null || count == heap.Length) Array.Resize(ref heap, Math.Max(2 * count, 8));
        (heap[count], alarm.Position) = (alarm, count);
        Settle(count++);
    }

    /// <summary>Moves an alarm up or down to where it belongs.</summary>
    private static void Settle(int position)
    {
        while (position > 0 && heap[position].IsBefore(heap[(position - 1) / 2]))
        {
            Swap(position, (position - 1) / 2);
            position = (position - 1) / 2;
        }
        for (int child = 2 * position + 1; child < count; child = 2 * position + 1)
        {
            if (child + 1 < count && heap[child + 1].IsBefore(heap[child])) child++;
            if (!heap[child].IsBefore(heap[position])) return;
            Swap(position, child);
            position = child;
        }
    }

    private static void Swap(int left, int right)
    {
        (heap[left], heap[right]) = (heap[right], heap[left]);
        (heap[left].Position, heap[right].Position) = (left, right);
    }
}
