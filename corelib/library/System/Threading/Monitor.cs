namespace System.Threading;

public static class Monitor
{
    /// <summary>The objects being waited on, oldest wait first. A pulse removes the node.</summary>
    private static LinkedList<object> waiters;

    public static void Enter(object obj) => LockTable.Enter(NotNull(obj));

    public static void Enter(object obj, ref bool lockTaken)
    {
        if (lockTaken) throw AlreadyTaken();
        LockTable.Enter(NotNull(obj));
        lockTaken = true;
    }

    public static void Exit(object obj) => LockTable.Exit(NotNull(obj));
    public static bool IsEntered(object obj) => LockTable.IsHeld(NotNull(obj));
    public static bool TryEnter(object obj) => TryEnter(obj, 0);
    public static bool TryEnter(object obj, int millisecondsTimeout) => LockTable.TryEnterWithin(NotNull(obj), millisecondsTimeout);
    public static bool TryEnter(object obj, TimeSpan timeout) => TryEnter(obj, Timeouts.From(timeout));
    public static void TryEnter(object obj, ref bool lockTaken) => TryEnter(obj, 0, ref lockTaken);
    public static void TryEnter(object obj, TimeSpan timeout, ref bool lockTaken) => TryEnter(obj, Timeouts.From(timeout), ref lockTaken);

    public static void TryEnter(object obj, int millisecondsTimeout, ref bool lockTaken) =>
        lockTaken = lockTaken ? throw AlreadyTaken() : TryEnter(obj, millisecondsTimeout);

    /// <summary>Nothing ever waits for a lock: it is free, or it never will be.</summary>
    public static long LockContentionCount => 0;

    public static bool Wait(object obj, int millisecondsTimeout, bool exitContext) => Wait(obj, millisecondsTimeout);
    public static bool Wait(object obj, TimeSpan timeout, bool exitContext) => Wait(obj, timeout);
    public static bool Wait(object obj) => Wait(obj, Timeout.Infinite);
    public static bool Wait(object obj, TimeSpan timeout) => Wait(obj, Timeouts.From(timeout));

    public static bool Wait(object obj, int millisecondsTimeout)
    {
        int entries = LockTable.ExitAll(NotNull(obj));
        LinkedListNode<object> waiter = (waiters ??= new()).AddLast(obj);
        try
        {
            return EventLoop.Wait(() => waiter.List == null, millisecondsTimeout);
        }
        finally
        {
            waiter.List?.Remove(waiter);
            LockTable.Enter(obj, entries);
        }
    }

    public static void Pulse(object obj) => WakeOne(obj);

    public static void PulseAll(object obj)
    {
        while (WakeOne(obj)) { }
    }

    private static bool WakeOne(object obj)
    {
        LockTable.Owned(NotNull(obj));
        LinkedListNode<object> waiter = waiters?.First;
        while (waiter != null && waiter.Value != obj) waiter = waiter.Next;
        if (waiter != null) waiters.Remove(waiter);
        return waiter != null;
    }

    private static object NotNull(object obj) => obj ?? throw new ArgumentNullException(nameof(obj));
    private static Exception AlreadyTaken() => new ArgumentException("Argument must be initialized to false", "lockTaken");
}
