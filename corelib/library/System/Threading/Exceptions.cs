namespace System.Threading;

public class SynchronizationLockException(string message, Exception innerException)
    : SystemException(message ?? "Object synchronization method was called from an unsynchronized block of code.", innerException)
{
    public SynchronizationLockException() : this(null, null) { }
    public SynchronizationLockException(string message) : this(message, null) { }
}

public class SemaphoreFullException(string message, Exception innerException)
    : SystemException(message ?? "Adding the specified count to the semaphore would cause it to exceed its maximum count.", innerException)
{
    public SemaphoreFullException() : this(null, null) { }
    public SemaphoreFullException(string message) : this(message, null) { }
}

public class LockRecursionException(string message, Exception innerException) : Exception(message, innerException)
{
    public LockRecursionException() : this(null, null) { }
    public LockRecursionException(string message) : this(message, null) { }
}

public class ThreadStateException(string message, Exception innerException)
    : SystemException(message ?? "Thread was in an invalid state for the operation being executed.", innerException)
{
    public ThreadStateException() : this(null, null) { }
    public ThreadStateException(string message) : this(message, null) { }
}

public class ThreadInterruptedException(string message, Exception innerException)
    : SystemException(message ?? "Thread was interrupted from a waiting state.", innerException)
{
    public ThreadInterruptedException() : this(null, null) { }
    public ThreadInterruptedException(string message) : this(message, null) { }
}

public sealed class ThreadAbortException : SystemException
{
    private ThreadAbortException() { }
}
