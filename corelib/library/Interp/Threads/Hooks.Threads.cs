using System.Threading;
using System.Threading.Tasks;

namespace Interp;

internal static partial class Hooks
{
    /// <summary>The body of a new thread.</summary>
    internal static void RunThread(object state)
    {
        try
        {
            ((Thread)state).Run();
        }
        catch (Exception error) when (Escapes.EndProgram(error)) { }
    }

    /// <summary>Called after Main has returned, if any thread was started.</summary>
    internal static void AwaitForegroundThreads() => Thread.AwaitForeground();

    /// <summary>Called on the host's thread after the host has stopped the program, which has ended all other threads where they stood.</summary>
    internal static void Recover()
    {
        LockHolder.Recover();
        ObjectLock.Recover();
        Thread.Recover();
        Task.running = null;
        AlarmClock.Recover();
        Pool.Recover();
        Finalizers.Recover();
    }
}
