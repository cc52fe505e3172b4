using Mode = Interp.SharedLock.Mode;

namespace System.Threading;

public enum LockRecursionPolicy { NoRecursion, SupportsRecursion }

public class ReaderWriterLockSlim(LockRecursionPolicy recursionPolicy) : IDisposable
{
    private readonly SharedLock shared = new();
    private bool disposed;

    public ReaderWriterLockSlim() : this(LockRecursionPolicy.NoRecursion) { }

    public LockRecursionPolicy RecursionPolicy { get; } =
        recursionPolicy == LockRecursionPolicy.SupportsRecursion ? recursionPolicy : LockRecursionPolicy.NoRecursion;

    public int CurrentReadCount => shared.Readers;
    public int RecursiveReadCount => Held(Mode.Read);
    public int RecursiveUpgradeCount => Held(Mode.Upgradeable);
    public int RecursiveWriteCount => Held(Mode.Write);
    public bool IsReadLockHeld => Held(Mode.Read) > 0;
    public bool IsUpgradeableReadLockHeld => Held(Mode.Upgradeable) > 0;
    public bool IsWriteLockHeld => Held(Mode.Write) > 0;
    public int WaitingReadCount => shared.Waiting(Mode.Read);
    public int WaitingUpgradeCount => shared.Waiting(Mode.Upgradeable);
    public int WaitingWriteCount => shared.Waiting(Mode.Write);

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
        if (shared.IsHeldByCaller || WaitingReadCount + WaitingUpgradeCount + WaitingWriteCount > 0)
        {
            throw new SynchronizationLockException("The lock is being disposed while still being used. "
                + "It either is being held by a thread and/or has active waiters waiting to acquire the lock.");
        }
        disposed = true;
    }

    private int Held(Mode mode) => shared.Held(mode);

    private bool Enter(Mode mode, int milliseconds)
    {
        Timeouts.Check(milliseconds);
        ObjectDisposedException.ThrowIf(disposed, this);
        if (shared.IsHeldByCaller && Misuse(mode) is { } message) throw new LockRecursionException(message);
        return shared.TryEnter(mode, milliseconds);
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
        if (Held(mode) == 0) throw new SynchronizationLockException($"The {name} lock is being released without being held.");
        shared.Exit(mode);
    }
}
