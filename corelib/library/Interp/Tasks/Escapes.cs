using System.Reflection;
using System.Runtime.ExceptionServices;

namespace Interp;

/// <summary>Exceptions that have no caller to go to. As on a thread of .NET's pool, they end the program.</summary>
internal static class Escapes
{
    private static Action pending;

    internal static void Guard(Action job)
    {
        try
        {
            job();
        }
        catch (Exception error)
        {
            ThrowLater(error);
        }
    }

    /// <summary>Lets the running code go on until it waits or ends, since on .NET another thread would throw.</summary>
    internal static void ThrowLater(Exception error)
    {
        Action rethrow = ExceptionDispatchInfo.Capture(error).Throw;

        // A host that calls into a library may never wait, and has no exit.
        if (Assembly.GetEntryAssembly() == null) EventLoop.Run(rethrow);
        pending ??= rethrow;
        EventLoop.Post(ThrowPending);
        Natives.AnnounceExitLater();
    }

    internal static void ThrowPending()
    {
        Action rethrow = pending;
        pending = null;
        if (rethrow != null) EventLoop.Run(rethrow);
    }

    /// <summary>Never returns. It is called as a filter, so that the report comes before any finally block runs.</summary>
    internal static bool EndProgram(Exception error)
    {
        string report;
        try
        {
            report = Hooks.DescribeException(error);
        }
        catch (Exception)
        {
            report = error.GetType().ToString();
        }
        Natives.EndUnhandled(report);
        return true;
    }
}
