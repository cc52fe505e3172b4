using System.Globalization;
using System.Security.Principal;

namespace System.Threading;

public delegate void ThreadStart();
public delegate void ParameterizedThreadStart(object obj);

public enum ApartmentState { STA, MTA, Unknown }
public enum ThreadPriority { Lowest, BelowNormal, Normal, AboveNormal, Highest }

[Flags]
public enum ThreadState
{
    Running = 0,
    StopRequested = 1,
    SuspendRequested = 2,
    Background = 4,
    Unstarted = 8,
    Stopped = 16,
    WaitSleepJoin = 32,
    Suspended = 64,
    AbortRequested = 128,
    Aborted = 256,
}

public static class Timeout
{
    public const int Infinite = -1;
    public static readonly TimeSpan InfiniteTimeSpan = new(Infinite * TimeSpan.TicksPerMillisecond);
}

// What a program can ask of a thread.
public sealed partial class Thread
{
    private string name;
    private bool isBackground;
    private ThreadPriority priority = ThreadPriority.Normal;

    /// <summary>Those that were set before the start.</summary>
    private CultureInfo firstCulture, firstUICulture;

    public Thread(ThreadStart start) : this(start, 0) { }
    public Thread(ParameterizedThreadStart start) : this(start, 0) { }
    public Thread(ThreadStart start, int maxStackSize) : this((Delegate)start, maxStackSize) { }
    public Thread(ParameterizedThreadStart start, int maxStackSize) : this((Delegate)start, maxStackSize) { }

    public static IPrincipal CurrentPrincipal { get => Principal.Value; set => Principal.Value = value; }

    private static AsyncLocal<IPrincipal> Principal => field ??= new();

    public int ManagedThreadId { get; }
    public bool IsAlive => isStarted && !HasEnded;
    public bool IsThreadPoolThread => NotEnded().isWorker;
    public ExecutionContext ExecutionContext => ExecutionContext.Capture();

    public ThreadState ThreadState
    {
        get
        {
            if (HasEnded) return ThreadState.Stopped;
            ThreadState activity = !isStarted ? ThreadState.Unstarted : IsWaiting ? ThreadState.WaitSleepJoin : ThreadState.Running;
            return isBackground ? activity | ThreadState.Background : activity;
        }
    }

    public string Name
    {
        get => name;
        set
        {
            (name, isCustomized) = (value, true);
            if (this == current) Natives.NameThread(ManagedThreadId, value);
        }
    }

    public bool IsBackground
    {
        get => NotEnded().isBackground;
        set
        {
            if (NotEnded().isBackground == value) return;
            (isBackground, isCustomized) = (value, true);
            if (isStarted && !IsHost) CountForeground(value ? -1 : 1);
        }
    }

    /// <summary>It is only kept: all threads get equal turns.</summary>
    public ThreadPriority Priority
    {
        get => NotEnded().priority;
        set
        {
            if (value is < ThreadPriority.Lowest or > ThreadPriority.Highest) Fail.OutOfRange(nameof(value));
            (NotEnded().priority, isCustomized) = (value, true);
        }
    }

    public CultureInfo CurrentCulture
    {
        get => this == CurrentThread ? CultureInfo.CurrentCulture : throw NotCurrent();
        set
        {
            if (this == CurrentThread) CultureInfo.CurrentCulture = value;
            else firstCulture = BeforeStart(value);
        }
    }

    public CultureInfo CurrentUICulture
    {
        get => this == CurrentThread ? CultureInfo.CurrentUICulture : throw NotCurrent();
        set
        {
            if (this == CurrentThread) CultureInfo.CurrentUICulture = value;
            else firstUICulture = BeforeStart(value);
        }
    }

    public void Start() => Launch(null, Ambient.Current);
    public void Start(object parameter) => TakingParameter().Launch(parameter, Ambient.Current);
    public void UnsafeStart() => Launch(null, null);
    public void UnsafeStart(object parameter) => TakingParameter().Launch(parameter, null);
    public void Join() => Join(Timeout.Infinite);
    public bool Join(TimeSpan timeout) => Join(Timeouts.From(timeout));

    public bool Join(int millisecondsTimeout)
    {
        Timeouts.Check(millisecondsTimeout);
        if (!isStarted) throw new ThreadStateException("Thread has not been started.");
        return HasEnded || (joiners ??= new()).Wait(Deadline.After(millisecondsTimeout));
    }

    public void Interrupt()
    {
        IsInterruptPending = true;
        if (IsAlive) waiter?.Nudge();
    }

    public static void Sleep(TimeSpan timeout) => Sleep(Timeouts.From(timeout));

    public static void Sleep(int millisecondsTimeout)
    {
        if (Timeouts.Check(millisecondsTimeout) == 0)
        {
            CurrentThread.ThrowIfInterrupted();
            Natives.YieldTurn();
            return;
        }
        Natives.FlushConsole();
        new Waiter().Wait(Deadline.After(millisecondsTimeout));
    }

    public static bool Yield() => Natives.YieldTurn();

    /// <summary>What a spinning thread waits for can happen only in another's turn.</summary>
    public static void SpinWait(int iterations)
    {
        if (iterations > 0) Natives.YieldTurn();
    }

    public override int GetHashCode() => ManagedThreadId;
    public static int GetCurrentProcessorId() => 0;
    public static void MemoryBarrier() { }
    public static AppDomain GetDomain() => AppDomain.CurrentDomain;
    public static int GetDomainID() => AppDomain.CurrentDomain.Id;

    private Thread NotEnded() => HasEnded ? throw new ThreadStateException("The thread has ended, so this is no longer known of it.") : this;

    private Thread TakingParameter() =>
        body is ThreadStart ? throw new InvalidOperationException("A thread that was made with a ThreadStart takes no parameter.") : this;

    private CultureInfo BeforeStart(CultureInfo value)
    {
        ArgumentNullException.ThrowIfNull(value);
        return isStarted ? throw NotCurrent() : value;
    }

    private static InvalidOperationException NotCurrent() => new("Only the thread itself may do this.");
}
