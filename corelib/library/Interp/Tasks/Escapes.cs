using System.Reflection;
using System.Runtime.ExceptionServices;

namespace Interp;

/// <summary>Exceptions that have no caller to go to. They end the program.</summary>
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

    /// <summary>Has the pool throw it, or else the end of the program if that comes first.</summary>
    internal static void ThrowLater(Exception error)
    {
        Action rethrow = ExceptionDispatchInfo.Capture(error).Throw;

        // A host that calls into a library may return before the pool has a turn, and has no exit.
        if (Assembly.GetEntryAssembly() == null) Throw(rethrow);
        pending ??= rethrow;
        Pool.Post(ThrowPending);
        Natives.AnnounceExitLater();
    }

    internal static void ThrowPending()
    {
        Action rethrow = pending;
        pending = null;
        if (rethrow != null) Throw(rethrow);
    }

    private static void Throw(Action rethrow)
    {
        try
        {
            rethrow();
        }
        catch (Exception error) when (EndProgram(error)) { }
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
