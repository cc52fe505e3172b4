namespace System.Threading;

public enum LockRecursionPolicy { NoRecursion, SupportsRecursion }

/// <summary>Readers exclude each other here too, which only shows if one of them blocks while it holds the lock.</summary>
public class ReaderWriterLockSlim(LockRecursionPolicy recursionPolicy) : IDisposable
{
    private readonly object key = new();
    private int reads, upgradeableReads, writes;

    public ReaderWriterLockSlim() : this(LockRecursionPolicy.NoRecursion) { }

    public LockRecursionPolicy RecursionPolicy { get; } =
        recursionPolicy == LockRecursionPolicy.SupportsRecursion ? recursionPolicy : LockRecursionPolicy.NoRecursion;

    public int CurrentReadCount => Math.Min(reads, 1);
    public bool IsReadLockHeld => reads > 0 && LockTable.IsHeld(key);
    public bool IsUpgradeableReadLockHeld => upgradeableReads > 0 && LockTable.IsHeld(key);
    public bool IsWriteLockHeld => writes > 0 && LockTable.IsHeld(key);
    public int RecursiveReadCount => IsReadLockHeld ? reads : 0;
    public int RecursiveUpgradeCount => IsUpgradeableReadLockHeld ? upgradeableReads : 0;
    public int RecursiveWriteCount => IsWriteLockHeld ? writes : 0;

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
    public bool TryEnterReadLock(int millisecondsTimeout) => Enter(ref reads, millisecondsTimeout, reads + writes);

    public bool TryEnterUpgradeableReadLock(int millisecondsTimeout) =>
        Enter(ref upgradeableReads, millisecondsTimeout, reads + upgradeableReads + writes);

    public bool TryEnterWriteLock(int millisecondsTimeout) => Enter(ref writes, millisecondsTimeout, reads + writes);
    public void ExitReadLock() => Exit(ref reads);
    public void ExitUpgradeableReadLock() => Exit(ref upgradeableReads);
    public void ExitWriteLock() => Exit(ref writes);
    public void Dispose() { }

    private bool Enter(ref int holds, int milliseconds, int conflicting)
    {
        if (conflicting > 0 && RecursionPolicy == LockRecursionPolicy.NoRecursion && LockTable.IsHeld(key))
        {
            throw new LockRecursionException("Recursive lock acquisitions are not allowed in this mode.");
        }
        if (!LockTable.TryEnterWithin(key, milliseconds)) return false;
        holds++;
        return true;
    }

    private void Exit(ref int holds)
    {
        if (holds == 0) throw new SynchronizationLockException("The lock is being released without being held.");
        LockTable.Exit(key);
        holds--;
    }
}
