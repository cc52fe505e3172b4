using System.Globalization;
using System.Security.Principal;

namespace System.Threading;

public delegate void ThreadStart();
public delegate void ParameterizedThreadStart(object obj);

public enum ApartmentState { STA, MTA, Unknown }
public enum ThreadPriority { Lowest, BelowNormal, Normal, AboveNormal, Highest }

public static class Timeout
{
    public const int Infinite = -1;
    public static readonly TimeSpan InfiniteTimeSpan = new(Infinite * TimeSpan.TicksPerMillisecond);
}

public sealed class Thread
{
    private static int lastId = 1;

    private Thread(int id) => ManagedThreadId = id;
    public Thread(ThreadStart start) : this(++lastId) => ArgumentNullException.ThrowIfNull(start);
    public Thread(ParameterizedThreadStart start) : this(++lastId) => ArgumentNullException.ThrowIfNull(start);
    public Thread(ThreadStart start, int maxStackSize) : this(start) { }
    public Thread(ParameterizedThreadStart start, int maxStackSize) : this(start) { }

    public static Thread CurrentThread => field ??= new Thread(1);
    public static IPrincipal CurrentPrincipal { get => Principal.Value; set => Principal.Value = value; }

    private static AsyncLocal<IPrincipal> Principal => field ??= new();


    public int ManagedThreadId { get; }
    public string Name { get; set; }
    public bool IsBackground { get; set; }
    public ThreadPriority Priority { get; set; } = ThreadPriority.Normal;
    public bool IsAlive => this == CurrentThread;
    public bool IsThreadPoolThread => IsAlive && EventLoop.Depth > 0;
    public CultureInfo CurrentCulture { get => CultureInfo.CurrentCulture; set => CultureInfo.CurrentCulture = value; }
    public CultureInfo CurrentUICulture { get => CultureInfo.CurrentUICulture; set => CultureInfo.CurrentUICulture = value; }

    public void Start() =>
        throw Fail.Lacking("Real threads are not supported. Use tasks, which run on the runtime's one thread.");

    public void Start(object parameter) => Start();
    public void Abort() => ResetAbort();
    public void Abort(object stateInfo) => ResetAbort();
    public static void ResetAbort() => throw new PlatformNotSupportedException("Thread abort is not supported on this platform.");
    public void Join() => Join(Timeout.Infinite);

    public bool Join(int millisecondsTimeout) =>
        IsAlive ? EventLoop.Wait(() => false, millisecondsTimeout) : throw new ThreadStateException("Thread has not been started.");

    public bool Join(TimeSpan timeout) => Join(Timeouts.From(timeout));

    // Apartments are COM's, so as on .NET for Linux there are none.
    public ApartmentState ApartmentState { get => GetApartmentState(); set => TrySetApartmentState(value); }
    public ApartmentState GetApartmentState() => ApartmentState.Unknown;

    public bool TrySetApartmentState(ApartmentState state) =>
        Enum.IsDefined(state) ? state == ApartmentState.Unknown : throw new ArgumentOutOfRangeException(nameof(state));

    public void SetApartmentState(ApartmentState state)
    {
        if (!TrySetApartmentState(state)) throw new PlatformNotSupportedException("A thread has no COM apartment on this system.");
    }

    public static void Sleep(TimeSpan timeout) => Sleep(Timeouts.From(timeout));

    public static void Sleep(int millisecondsTimeout)
    {
        // A job that ran now and wanted a lock held here could never get it, so jobs wait until the locks are free.
        if (LockTable.AnyHeld && millisecondsTimeout >= 0) Natives.SleepNanoseconds(millisecondsTimeout * 1_000_000L);
        else EventLoop.Wait(() => false, millisecondsTimeout);
    }

    public static bool Yield()
    {
        Sleep(0);
        return true;
    }

    public static void SpinWait(int iterations) => Sleep(0);
    public static int GetCurrentProcessorId() => 0;
    public static void MemoryBarrier() { }
    public static AppDomain GetDomain() => AppDomain.CurrentDomain;
    public static int GetDomainID() => AppDomain.CurrentDomain.Id;
}

public struct SpinWait
{
    public int Count { get; private set; }
    public readonly bool NextSpinWillYield => true;

    public void Reset() => Count = 0;

    public void SpinOnce()
    {
        Count++;
        Thread.Sleep(0);
    }

    public void SpinOnce(int sleep1Threshold)
    {
        ArgumentOutOfRangeException.ThrowIfLessThan(sleep1Threshold, -1);
        SpinOnce();
    }

    public static void SpinUntil(Func<bool> condition) => SpinUntil(condition, Timeout.Infinite);
    public static bool SpinUntil(Func<bool> condition, TimeSpan timeout) => SpinUntil(condition, Timeouts.From(timeout));

    public static bool SpinUntil(Func<bool> condition, int millisecondsTimeout)
    {
        ArgumentNullException.ThrowIfNull(condition);
        // The condition may read the clock, so it is polled even when no job is left to run.
        for (long waited = 0; waited != Timeouts.Check(millisecondsTimeout); waited++)
        {
            if (EventLoop.Wait(condition, 1)) return true;
        }
        return condition();
    }
}
