namespace System.Threading;

public static class Monitor
{
    public static long LockContentionCount => Exclusion.Contentions;

    public static void Enter(object obj) => Acquire(NotNull(obj), Timeout.Infinite);

    public static void Enter(object obj, ref bool lockTaken)
    {
        if (lockTaken) throw AlreadyTaken();
        lockTaken = Acquire(NotNull(obj), Timeout.Infinite);
    }

    public static void Exit(object obj)
    {
        if (!ObjectLock.TryExitAlone(NotNull(obj))) ExitInTable(obj);
    }

    public static bool IsEntered(object obj) => ObjectLock.Find(NotNull(obj)) is { IsHeldByCaller: true };
    public static bool TryEnter(object obj) => TryEnter(obj, 0);
    public static bool TryEnter(object obj, int millisecondsTimeout) => Acquire(NotNull(obj), Timeouts.Check(millisecondsTimeout));
    public static bool TryEnter(object obj, TimeSpan timeout) => TryEnter(obj, Timeouts.From(timeout));
    public static void TryEnter(object obj, ref bool lockTaken) => TryEnter(obj, 0, ref lockTaken);
    public static void TryEnter(object obj, TimeSpan timeout, ref bool lockTaken) => TryEnter(obj, Timeouts.From(timeout), ref lockTaken);

    public static void TryEnter(object obj, int millisecondsTimeout, ref bool lockTaken) =>
        lockTaken = lockTaken ? throw AlreadyTaken() : TryEnter(obj, millisecondsTimeout);

    public static bool Wait(object obj, int millisecondsTimeout, bool exitContext) => Wait(obj, millisecondsTimeout);
    public static bool Wait(object obj, TimeSpan timeout, bool exitContext) => Wait(obj, timeout);
    public static bool Wait(object obj) => Wait(obj, Timeout.Infinite);
    public static bool Wait(object obj, TimeSpan timeout) => Wait(obj, Timeouts.From(timeout));

    public static bool Wait(object obj, int millisecondsTimeout)
    {
        NotNull(obj);
        Timeouts.Check(millisecondsTimeout);
        ObjectLock monitor = Held(obj);
        monitor.Visitors++;
        try
        {
            return monitor.WaitOn(monitor.AwaitingPulse ??= new(), millisecondsTimeout);
        }
        finally
        {
            monitor.Visitors--;
        }
    }

    public static void Pulse(object obj) => Held(obj).AwaitingPulse?.WakeOne();
    public static void PulseAll(object obj) => Held(obj).AwaitingPulse?.WakeAll();

    private static bool Acquire(object obj, int milliseconds) => ObjectLock.TryEnterAlone(obj) || EnterInTable(obj, milliseconds);

    private static void ExitInTable(object obj)
    {
        ObjectLock monitor = ObjectLock.Find(obj) ?? throw Exclusion.NotHeld();
        monitor.Exit();
        monitor.CloseIfUnused();
    }

    private static bool EnterInTable(object obj, int milliseconds)
    {
        ObjectLock monitor = ObjectLock.Open(obj);
        return monitor.TryEnter() || Contend(monitor, milliseconds);
    }

    private static bool Contend(ObjectLock monitor, int milliseconds)
    {
        monitor.Visitors++;
        try
        {
            return monitor.TryEnter(milliseconds);
        }
        finally
        {
            monitor.Visitors--;
            monitor.CloseIfUnused();
        }
    }

    private static ObjectLock Held(object obj) =>
        ObjectLock.Find(NotNull(obj)) is { IsHeldByCaller: true } monitor ? monitor : throw Exclusion.NotHeld();

    private static object NotNull(object obj) => obj ?? throw new ArgumentNullException(nameof(obj));
    private static Exception AlreadyTaken() => new ArgumentException("Argument must be initialized to false", "lockTaken");
}
