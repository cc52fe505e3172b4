using System.Runtime.ConstrainedExecution;
using Mode = Interp.SharedLock.Mode;

namespace System.Threading;

public sealed class ReaderWriterLock : CriticalFinalizerObject
{
    private const int TimedOutResult = unchecked((int)0x800705B4), NotOwnerResult = 0x120;

    private readonly SharedLock shared = new(alternates: true);

    public bool IsReaderLockHeld => shared.Held(Mode.Read) > 0;
    public bool IsWriterLockHeld => shared.Held(Mode.Write) > 0;
    public int WriterSeqNum { get; private set; } = 1;

    public bool AnyWritersSince(int seqNum) => (uint)WriterSeqNum > (uint)(IsWriterLockHeld ? seqNum + 1 : seqNum);
    public void AcquireReaderLock(TimeSpan timeout) => AcquireReaderLock(Timeouts.From(timeout));
    public void AcquireWriterLock(TimeSpan timeout) => AcquireWriterLock(Timeouts.From(timeout));
    public LockCookie UpgradeToWriterLock(TimeSpan timeout) => UpgradeToWriterLock(Timeouts.From(timeout));

    // For the writer, a reader's lock is one more writer's lock.
    public void AcquireReaderLock(int millisecondsTimeout) => Acquire(IsWriterLockHeld ? Mode.Write : Mode.Read, millisecondsTimeout);
    public void ReleaseReaderLock() => Release(IsWriterLockHeld ? Mode.Write : Mode.Read);
    public void AcquireWriterLock(int millisecondsTimeout) => Acquire(Mode.Write, millisecondsTimeout);
    public void ReleaseWriterLock() => Release(Mode.Write);

    public LockCookie UpgradeToWriterLock(int millisecondsTimeout)
    {
        Timeouts.Check(millisecondsTimeout);
        LockCookie cookie = Describe(isOfUpgrade: true);
        shared.Exit(Mode.Read, cookie.Reads);
        bool isUpgraded = false;
        try
        {
            Acquire(Mode.Write, millisecondsTimeout);
            isUpgraded = true;
        }
        finally
        {
            if (!isUpgraded) Regain(Mode.Read, cookie.Reads);
        }
        return cookie;
    }

    public void DowngradeFromWriterLock(ref LockCookie lockCookie)
    {
        int writes = shared.Held(Mode.Write);
        if (writes == 0) throw NotOwner();
        if (!lockCookie.IsFor(isOfUpgrade: true) || writes <= lockCookie.Writes) throw BadCookie();
        Regain(Mode.Read, lockCookie.Reads);
        shared.Exit(Mode.Write, writes - lockCookie.Writes);
        lockCookie = default;
    }

    public LockCookie ReleaseLock()
    {
        LockCookie cookie = Describe(isOfUpgrade: false);
        shared.Exit(Mode.Read, cookie.Reads);
        shared.Exit(Mode.Write, cookie.Writes);
        return cookie;
    }

    public void RestoreLock(ref LockCookie lockCookie)
    {
        if (!lockCookie.IsFor(isOfUpgrade: false)) throw BadCookie();
        if (IsReaderLockHeld || IsWriterLockHeld) throw new SynchronizationLockException("The thread must hold no lock when it restores one.");
        Regain(Mode.Read, lockCookie.Reads);
        Regain(Mode.Write, lockCookie.Writes);
        lockCookie = default;
    }

    private LockCookie Describe(bool isOfUpgrade) => new(shared.Held(Mode.Read), shared.Held(Mode.Write), isOfUpgrade);

    private void Acquire(Mode mode, int millisecondsTimeout)
    {
        Timeouts.Check(millisecondsTimeout);

        // A reader that asks to write waits for itself.
        bool isSelfBlocked = mode == Mode.Write && IsReaderLockHeld;
        if (isSelfBlocked) Thread.Sleep(millisecondsTimeout);
        if (isSelfBlocked || !shared.TryEnter(mode, millisecondsTimeout))
        {
            throw new ApplicationException("The operation has timed out.") { HResult = TimedOutResult };
        }
        if (mode == Mode.Write && shared.Held(mode) == 1) WriterSeqNum++;
    }

    private void Regain(Mode mode, int times)
    {
        if (times == 0) return;
        shared.TryEnter(mode, Timeout.Infinite, times, isInterruptible: false);
        if (mode == Mode.Write) WriterSeqNum++;
    }

    private void Release(Mode mode) => shared.Exit(shared.Held(mode) > 0 ? mode : throw NotOwner());

    private static ApplicationException NotOwner() => new("The calling thread does not hold this lock.") { HResult = NotOwnerResult };
    private static ApplicationException BadCookie() => new("The cookie is not valid for this call on this thread.");
}

public struct LockCookie : IEquatable<LockCookie>
{
    internal readonly int Reads, Writes;

    private readonly int threadId;
    private readonly bool isOfUpgrade;

    internal LockCookie(int reads, int writes, bool isOfUpgrade) =>
        (Reads, Writes, threadId, this.isOfUpgrade) = (reads, writes, Environment.CurrentManagedThreadId, isOfUpgrade);

    internal readonly bool IsFor(bool isOfUpgrade) => threadId == Environment.CurrentManagedThreadId && this.isOfUpgrade == isOfUpgrade;

    public readonly bool Equals(LockCookie obj) =>
        Reads == obj.Reads && Writes == obj.Writes && threadId == obj.threadId && isOfUpgrade == obj.isOfUpgrade;

    public override readonly bool Equals(object obj) => obj is LockCookie other && Equals(other);
    public override readonly int GetHashCode() => Reads + Writes + threadId;
    public static bool operator ==(LockCookie a, LockCookie b) => a.Equals(b);
    public static bool operator !=(LockCookie a, LockCookie b) => !a.Equals(b);
}
