namespace System.Threading;

public enum LockRecursionPolicy { NoRecursion, SupportsRecursion }

/// <summary>Each depth of the event loop counts as a thread. One that holds the lock cannot release it while a deeper one runs.</summary>
public class ReaderWriterLockSlim(LockRecursionPolicy recursionPolicy) : IDisposable
{
    private enum Mode { Read, Upgradeable, Write }

    private readonly List<(int Depth, Mode Mode)> holds = [];
    private bool disposed;

    public ReaderWriterLockSlim() : this(LockRecursionPolicy.NoRecursion) { }

    public LockRecursionPolicy RecursionPolicy { get; } =
        recursionPolicy == LockRecursionPolicy.SupportsRecursion ? recursionPolicy : LockRecursionPolicy.NoRecursion;

    public int CurrentReadCount => new HashSet<(int, Mode)>(holds.FindAll(hold => hold.Mode == Mode.Read)).Count;
    public int RecursiveReadCount => Held(Mode.Read);
    public int RecursiveUpgradeCount => Held(Mode.Upgradeable);
    public int RecursiveWriteCount => Held(Mode.Write);
    public bool IsReadLockHeld => Held(Mode.Read) > 0;
    public bool IsUpgradeableReadLockHeld => Held(Mode.Upgradeable) > 0;
    public bool IsWriteLockHeld => Held(Mode.Write) > 0;

    // Nothing ever waits for a lock: it is free, or it never will be.
    public int WaitingReadCount => 0;
    public int WaitingUpgradeCount => 0;
    public int WaitingWriteCount => 0;

    public void EnterReadLock() => TryEnterReadLock(Timeout.Infinite);
    public void EnterUpgradeableReadLock() => TryEnterUpgradeableReadLock(Timeout.Infinite);
    public void EnterWriteLock() => TryEnterWriteLock(Timeout.Infinite);
    public bool TryEnterReadLock(TimeSpan timeout) => TryEnterReadLock(Timeouts.From(timeout));
    public bool TryEnterUpgradeableReadLock(TimeSpan timeout) => TryEnterUpgradeableReadLock(Timeouts.From(timeout));
    public bool TryEnterWriteLock(TimeSpan timeout) => TryEnterWriteLock(Timeouts.From(timeout));
    public bool TryEnterReadLock(int millisecondsTimeout) => Enter(Mode.Read, millisecondsTimeout);
    public bool TryEnterUpgradeableReadLock(int millisecondsTimeout) => Enter(Mode.Upgradeable, millisecondsTimeout);
    public bool TryEnterWriteLock(int millisecondsTimeout) => Enter(Mode.Write, millisecondsTimeout);
    public void ExitReadLock() => Exit(Mode.Read, "read");
    public void ExitUpgradeableReadLock() => Exit(Mode.Upgradeable, "upgradeable");
    public void ExitWriteLock() => Exit(Mode.Write, "write");

    public void Dispose()
    {
        if (holds.Exists(hold => hold.Depth == EventLoop.Depth))
        {
            throw new SynchronizationLockException("The lock is being disposed while still being used. "
                + "It either is being held by a thread and/or has active waiters waiting to acquire the lock.");
        }
        disposed = true;
    }

    private int Held(Mode mode)
    {
        int count = 0;
        foreach (var hold in holds)
        {
            if (hold.Depth == EventLoop.Depth && hold.Mode == mode) count++;
        }
        return count;
    }

    private bool Enter(Mode mode, int milliseconds)
    {
        Timeouts.Check(milliseconds);
        ObjectDisposedException.ThrowIf(disposed, this);
        if (holds.Count > 0 && Misuse(mode) is { } message) throw new LockRecursionException(message);
        foreach (var hold in holds)
        {
            bool canShare = (hold.Mode, mode) is (Mode.Read, not Mode.Write) or (Mode.Upgradeable, Mode.Read);
            if (hold.Depth != EventLoop.Depth && !canShare) return milliseconds == Timeout.Infinite ? throw EventLoop.Deadlock() : false;
        }
        holds.Add((EventLoop.Depth, mode));
        LockTable.Unlisted++;
        return true;
    }

    /// <summary>Why the running code may not enter this mode, given those that it holds, if it may not.</summary>
    private string Misuse(Mode mode)
    {
        bool recurses = RecursionPolicy == LockRecursionPolicy.SupportsRecursion;
        if (!recurses && Held(mode) > 0)
        {
            return $"Recursive {mode.ToString().ToLowerInvariant()} lock acquisitions not allowed in this mode.";
        }
        bool onlyReads = IsReadLockHeld && !IsUpgradeableReadLockHeld && !IsWriteLockHeld;
        return mode switch
        {
            Mode.Write when onlyReads => "Write lock may not be acquired with read lock held. This pattern is prone to deadlocks. "
                + "Please ensure that read locks are released before taking a write lock. "
                + "If an upgrade is necessary, use an upgrade lock in place of the read lock.",
            Mode.Upgradeable when onlyReads => "Upgradeable lock may not be acquired with read lock held.",
            Mode.Read when IsWriteLockHeld && !recurses => "A read lock may not be acquired with the write lock held in this mode.",
            Mode.Upgradeable when IsWriteLockHeld && !recurses => "Upgradeable lock may not be acquired with write lock held in this mode.",
            _ => null,
        };
    }

    private void Exit(Mode mode, string name)
    {
        if (!holds.Remove((EventLoop.Depth, mode))) throw new SynchronizationLockException($"The {name} lock is being released without being held.");
        LockTable.Unlisted--;
    }
}
