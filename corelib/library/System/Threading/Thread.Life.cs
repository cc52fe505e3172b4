namespace System.Threading;

// How a thread starts, waits and ends.
public sealed partial class Thread
{
    private const string WorkerName = ".NET TP Worker";

    [ThreadStatic] private static Thread current;

    private static int threadsMade;
    private static int foregroundThreads;
    private static WaitList awaitingForeground;

    private readonly int stackSize;
    private Delegate body;
    private object argument;
    private ExecutionContext firstContext;
    private bool isStarted, hasReturned, isWorker;

    /// <summary>Whether its name, priority or background flag has been set.</summary>
    private bool isCustomized;

    /// <summary>Only tells whether the host has stopped the program since the start.</summary>
    private long starter;
    private Waiter waiter;
    private WaitList joiners;
    private List<WaitableMutex> mutexes;

    private Thread(int id) => ManagedThreadId = id;

    private Thread(Delegate start, int maxStackSize)
    {
        ArgumentNullException.ThrowIfNull(start);
        ArgumentOutOfRangeException.ThrowIfNegative(maxStackSize);
        (body, stackSize, ManagedThreadId) = (start, maxStackSize, ThreadIds.Host + ++threadsMade);
    }

    public static Thread CurrentThread => current ??= new Thread(ThreadIds.Host) { isStarted = true };

    /// <summary>Owns the mutexes that the pool's registered waits take.</summary>
    internal static Thread Nobody => field ??= new Thread(0);

    internal bool IsInterruptPending { get; private set; }
    internal bool IsWaiting => waiter != null;
    internal List<WaitableMutex> Mutexes => mutexes ??= [];
    internal static bool IsInPool => current is { isWorker: true };

    private bool IsHost => ManagedThreadId == ThreadIds.Host;
    private bool HasEnded => hasReturned || (isStarted && !IsHost && LockHolder.IsGone(starter));

    /// <summary>Starts a thread for the library's own work. False if there can be no more threads.</summary>
    internal static bool TryStartBackground(ThreadStart start, string name, ThreadNeed need = ThreadNeed.Usual) =>
        new Thread(start) { name = name, isBackground = true }.TryLaunch(need);

    internal static bool TryStartWorker(ThreadStart start, bool isFirst) =>
        new Thread(start) { name = WorkerName, isBackground = true, isWorker = true }.TryLaunch(isFirst ? ThreadNeed.Essential : ThreadNeed.Optional);

    internal static OutOfMemoryException TooMany() => new("No more threads can be started.");

    private void Launch(object parameter, ExecutionContext context)
    {
        if (isStarted) throw new ThreadStateException("Thread is running or terminated; it cannot restart.");
        (argument, firstContext) = (parameter, context);
        if (!TryLaunch(ThreadNeed.Usual)) throw TooMany();
    }

    private bool TryLaunch(ThreadNeed need)
    {
        starter = LockHolder.Current;
        if (!Natives.StartThread(this, stackSize, need)) return false;
        isStarted = true;
        if (!isBackground) CountForeground(1);
        return true;
    }

    /// <summary>A thread that native code has made is a new background thread for the length of each callback.</summary>
    internal static void RunVisitor(ThreadStart callback) =>
        new Thread(callback) { isBackground = true, isStarted = true, starter = LockHolder.Current }.Run();

    internal void Run()
    {
        (current, ThreadIds.CurrentAfterHost) = (this, ManagedThreadId - ThreadIds.Host);
        Natives.NameThread(ManagedThreadId, name);
        (Delegate start, object parameter, ExecutionContext context) = (body, argument, firstContext);
        (body, argument, firstContext) = (null, null, null);
        if (context is { IsSuppressed: false }) Ambient.SwitchTo(context);
        if (firstCulture != null) CurrentCulture = firstCulture;
        if (firstUICulture != null) CurrentUICulture = firstUICulture;
        if (start is ThreadStart plain) plain();
        else ((ParameterizedThreadStart)start)(parameter);
        if (Ambient.Current != null) Ambient.SwitchTo(null);
        while (mutexes is [.., var newest]) newest.Abandon();
        hasReturned = true;
        joiners?.WakeAll();
        if (!isBackground) CountForeground(-1);
    }

    private static void CountForeground(int change)
    {
        foregroundThreads += change;
        if (foregroundThreads == 0) awaitingForeground?.WakeAll();
    }

    internal static void AwaitForeground()
    {
        while (foregroundThreads > 0) (awaitingForeground ??= new()).Wait(Deadline.Never, isInterruptible: false);
    }

    internal void BeginWait(Waiter begun)
    {
        waiter = begun;
        if (isWorker) Pool.WorkerBlocks();
    }

    internal void EndWait()
    {
        waiter = null;
        if (isWorker) Pool.WorkerResumes();
    }

    internal void ThrowIfInterrupted()
    {
        if (!IsInterruptPending) return;
        IsInterruptPending = false;
        throw new ThreadInterruptedException();
    }

    /// <summary>Undoes what a job has set.</summary>
    internal void ResetWorker()
    {
        if (!isCustomized) return;
        (Name, IsBackground, Priority) = (WorkerName, true, ThreadPriority.Normal);
        isCustomized = false;
    }

    internal static void Recover()
    {
        foregroundThreads = 0;
        if (current is { } host) (host.waiter, host.mutexes, host.IsInterruptPending) = (null, null, false);
    }
}
