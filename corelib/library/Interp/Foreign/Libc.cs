using System.Runtime.InteropServices;

namespace Interp.Foreign;

/// <summary>What the base library itself needs of Linux's C library, for a program that may use native code.</summary>
internal static unsafe class Libc
{
    internal const int Interrupted = 4;

    private const string Name = "libc";
    private const short Readable = 1;
    /// <summary>How often a thread that waits comes back, to learn whether it must stop.</summary>
    private const int CheckMilliseconds = 200;

    internal static void AwaitReadable(int descriptor)
    {
        var request = new PollRequest { descriptor = descriptor, events = Readable };
        while (poll(&request, 1, CheckMilliseconds) is var count
            && (count == 0 || (count < 0 && Marshal.GetLastSystemError() == Interrupted))) { }
    }

    [DllImport(Name)] internal static extern int close(int descriptor);
    [DllImport(Name)] internal static extern int pipe2(int* ends, int flags);
    [DllImport(Name)] internal static extern int fcntl(int descriptor, int command);
    [DllImport(Name)] internal static extern nint syscall(nint number, nint first, nint second);
    [DllImport(Name)] internal static extern int waitid(int kind, int id, void* information, int options);
    [DllImport(Name)] internal static extern int pthread_sigmask(int how, void* signals, void* old);
    [DllImport(Name)] internal static extern int posix_spawn(int* id, nint path, void* actions, void* attributes, nint arguments,
        nint variables);
    [DllImport(Name)] internal static extern int posix_spawn_file_actions_adddup2(void* actions, int from, int to);
    [DllImport(Name)] internal static extern int posix_spawn_file_actions_addchdir_np(void* actions, nint path);
    [DllImport(Name)] internal static extern int posix_spawn_file_actions_init(void* actions);
    [DllImport(Name)] internal static extern int posix_spawn_file_actions_destroy(void* actions);
    [DllImport(Name)] internal static extern int posix_spawnattr_init(void* attributes);
    [DllImport(Name)] internal static extern int posix_spawnattr_setflags(void* attributes, short flags);
    [DllImport(Name)] internal static extern int posix_spawnattr_setsigmask(void* attributes, void* signals);
    [DllImport(Name)] internal static extern int posix_spawnattr_setsigdefault(void* attributes, void* signals);
    [DllImport(Name)] private static extern int poll(PollRequest* requests, nuint count, int milliseconds);

    private struct PollRequest
    {
        internal int descriptor;
        internal short events, happened;
    }
}
