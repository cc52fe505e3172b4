namespace System.Threading;

public sealed class Mutex : WaitHandle
{
    public Mutex() : base(new WaitableMutex()) { }

    public Mutex(bool initiallyOwned) : this()
    {
        if (initiallyOwned) Target.Take(Thread.CurrentThread);
    }

    public Mutex(bool initiallyOwned, string name) : this(initiallyOwned, name, out _) { }
    public Mutex(string name, NamedWaitHandleOptions options) : this(false, name) { }
    public Mutex(bool initiallyOwned, string name, NamedWaitHandleOptions options) : this(initiallyOwned, name) { }

    public Mutex(bool initiallyOwned, string name, NamedWaitHandleOptions options, out bool createdNew)
        : this(initiallyOwned, name, out createdNew) { }

    public Mutex(bool initiallyOwned, string name, out bool createdNew)
        : this(string.IsNullOrEmpty(name) ? initiallyOwned : throw NoNames()) => createdNew = true;

    public static Mutex OpenExisting(string name, NamedWaitHandleOptions options) => OpenExisting(name);
    public static bool TryOpenExisting(string name, NamedWaitHandleOptions options, out Mutex result) => TryOpenExisting(name, out result);
    public static bool TryOpenExisting(string name, out Mutex result) => (result = OpenExisting(name)) != null;

    public static Mutex OpenExisting(string name)
    {
        ArgumentException.ThrowIfNullOrEmpty(name);
        throw NoNames();
    }

    public void ReleaseMutex() => TargetAs<WaitableMutex>().Signal();

    private static Exception NoNames() => Fail.Lacking("Named mutexes, which processes share, are not supported.");
}
