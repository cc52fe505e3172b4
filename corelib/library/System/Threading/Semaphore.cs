namespace System.Threading;

public sealed class Semaphore : WaitHandle
{
    public Semaphore(int initialCount, int maximumCount) : base(new WaitableSemaphore(initialCount, maximumCount))
    {
        ArgumentOutOfRangeException.ThrowIfNegative(initialCount);
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(maximumCount);
        if (initialCount > maximumCount) Fail.Argument("The initial count must not be above the maximum.");
    }

    public Semaphore(int initialCount, int maximumCount, string name) : this(initialCount, maximumCount) => RefuseName(name);
    public Semaphore(int initialCount, int maximumCount, string name, NamedWaitHandleOptions options) : this(initialCount, maximumCount, name) { }

    public Semaphore(int initialCount, int maximumCount, string name, out bool createdNew)
        : this(initialCount, maximumCount, name) => createdNew = true;

    public Semaphore(int initialCount, int maximumCount, string name, NamedWaitHandleOptions options, out bool createdNew)
        : this(initialCount, maximumCount, name, out createdNew) { }

    public static Semaphore OpenExisting(string name) => throw NoNamedHandles();
    public static Semaphore OpenExisting(string name, NamedWaitHandleOptions options) => throw NoNamedHandles();
    public static bool TryOpenExisting(string name, out Semaphore result) => throw NoNamedHandles();
    public static bool TryOpenExisting(string name, NamedWaitHandleOptions options, out Semaphore result) => throw NoNamedHandles();

    public int Release() => Release(1);

    public int Release(int releaseCount)
    {
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(releaseCount);
        return TargetAs<WaitableSemaphore>().Release(releaseCount);
    }
}
