using System.Runtime.InteropServices;
using System.Threading;

namespace Interp.Foreign;

/// <summary>Starts this runtime's child processes, and tells .NET's <c>Process</c> when each ends, with no handler of signals.</summary>
internal static unsafe class Children
{
    // The positions of the arguments that a child is started with. The last four are addresses for the results.
    private const int Path = 0, Arguments = 1, Variables = 2, Folder = 3, FirstRedirection = 4, SetsUser = 7, Id = 12, FirstPipe = 13;
    private const int StreamCount = 3;

    // Linux's.
    private const int CloseOnExecute = 0x80000, SetsDefaultSignals = 4, SetsMask = 8, ReplaceMask = 2, BrokenPipeSignal = 13;
    private const int OpenProcessCall = 434, ById = 1, AtOnce = 1, Exited = 4, LeavesWaitable = 0x1000000, IdInInformation = 4;
    /// <summary>Enough for any of the C library's structs that are used here.</summary>
    private const int StructWords = 64;

    /// <summary>Those whose end has not been announced yet.</summary>
    private static readonly List<int> watched = [];
    private static nint announceExit;

    internal static nint Register(Registers* call) => announceExit = call->Argument(0);

    /// <summary>Gives 0 if none has exited. The children of other runtimes, and of the host, are never looked at.</summary>
    internal static nint FindExited(Registers* call) => Array.Find(watched.ToArray(), id => HasExited(id, AtOnce));

    internal static nint Start(Registers* call)
    {
        if (((int)call->Argument(SetsUser) == 0 ? Spawn(call) : StartAsOtherUser(call)) != 0) return -1;
        int id = *(int*)call->Argument(Id);
        watched.Add(id);
        return Thread.TryStartBackground(() => Watch(id), "Child watcher") ? 0 : throw Thread.TooMany();
    }

    private static int Spawn(Registers* call)
    {
        long* actions = stackalloc long[StructWords], attributes = stackalloc long[StructWords];
        Libc.posix_spawn_file_actions_init(actions);
        SetSignals(attributes);
        Span<int> childEnds = [-1, -1, -1];
        int error = 0;
        for (int stream = 0; stream < StreamCount; stream++)
        {
            *PipeOf(call, stream) = -1;
            if (error == 0 && (int)call->Argument(FirstRedirection + stream) != 0)
                error = Redirect(stream, actions, PipeOf(call, stream), ref childEnds[stream]);
        }
        if (error == 0 && call->Argument(Folder) != 0) error = Libc.posix_spawn_file_actions_addchdir_np(actions, call->Argument(Folder));
        if (error == 0)
            error = Libc.posix_spawn((int*)call->Argument(Id), call->Argument(Path), actions, attributes, call->Argument(Arguments),
                call->Argument(Variables));
        Libc.posix_spawn_file_actions_destroy(actions);
        for (int stream = 0; stream < StreamCount; stream++)
        {
            Close(ref childEnds[stream]);
            if (error != 0) Close(ref *PipeOf(call, stream));
        }
        if (error != 0) *(int*)call->Argument(Id) = -1;
        return call->error = error;
    }

    /// <summary>The child inherits neither the signals that this thread blocks, nor that the process ignores broken pipes.</summary>
    private static void SetSignals(long* attributes)
    {
        long* signals = stackalloc long[StructWords];
        Libc.posix_spawnattr_init(attributes);
        Libc.posix_spawnattr_setflags(attributes, SetsDefaultSignals | SetsMask);
        Libc.posix_spawnattr_setsigmask(attributes, signals);
        signals[0] = 1L << BrokenPipeSignal - 1;
        Libc.posix_spawnattr_setsigdefault(attributes, signals);
    }

    private static int Redirect(int stream, long* actions, int* ownEnd, ref int childEnd)
    {
        int* ends = stackalloc int[2];
        if (Libc.pipe2(ends, CloseOnExecute) != 0) return Marshal.GetLastSystemError();
        (childEnd, *ownEnd) = stream == 0 ? (ends[0], ends[1]) : (ends[1], ends[0]);
        return Libc.posix_spawn_file_actions_adddup2(actions, childEnd, stream);
    }

    /// <summary>Only .NET's own function can do that. It hands on this thread's mask, so that is cleared meanwhile.</summary>
    private static int StartAsOtherUser(Registers* call)
    {
        long* none = stackalloc long[StructWords], blocked = stackalloc long[StructWords];
        Libc.pthread_sigmask(ReplaceMask, none, blocked);
        var copy = *call;
        Natives.CallForeign(&copy, expectsBrief: false);
        Libc.pthread_sigmask(ReplaceMask, blocked, null);
        call->error = copy.error;
        return (int)copy.words[0];
    }

    private static int* PipeOf(Registers* call, int stream) => (int*)call->Argument(FirstPipe + stream);

    private static void Close(ref int descriptor)
    {
        if (descriptor >= 0) Libc.close(descriptor);
        descriptor = -1;
    }

    private static void Watch(int id)
    {
        // Waiting on a descriptor lets the thread be stopped. An old kernel has none for a process.
        int descriptor = (int)Libc.syscall(OpenProcessCall, id, 0);
        if (descriptor >= 0) Libc.AwaitReadable(descriptor);
        Close(ref descriptor);
        while (!HasExited(id, 0) && Marshal.GetLastSystemError() == Libc.Interrupted) { }
        ((delegate* unmanaged<int, int, int>)announceExit)(0, 0);
        watched.Remove(id);
    }

    private static bool HasExited(int id, int options)
    {
        int* information = stackalloc int[2 * StructWords];
        return Libc.waitid(ById, id, information, Exited | LeavesWaitable | options) == 0 && information[IdInInformation] == id;
    }
}
