using System.IO;
using System.Runtime.InteropServices;
using System.Threading;

namespace Interp;

internal sealed class SignalHandler(PosixSignal signal, int number, Action<PosixSignalContext> action)
{
    internal PosixSignal Signal => signal;

    /// <summary>The system's.</summary>
    internal int Number => number;

    internal Action<PosixSignalContext> Action => action;
}

/// <summary>The program's handlers of signals, and the thread that listens for them. It starts with the first handler.</summary>
internal static class SignalHandlers
{
    private const int Interrupt = 2, Quit = 3, Kill = 9, Terminate = 15, Stop = 19, Highest = 64;

    /// <summary>The C library keeps these two for its threads.</summary>
    private const int FirstReserved = 32, SecondReserved = 33;
    private const int InvalidArgument = 22;
    private const long Forever = -1;

    private static readonly List<SignalHandler> handlers = [];
    private static bool isListening;

    internal static SignalHandler Add(PosixSignal signal, Action<PosixSignalContext> action)
    {
        int number = NumberOf(signal);
        if (number is Kill or Stop or FirstReserved or SecondReserved) throw new IOException($"Signal {number} cannot be handled.", InvalidArgument);
        if (!isListening && Natives.HasSignals())
        {
            if (!Thread.TryStartBackground(Listen, ".NET SigHandler")) throw Thread.TooMany();
            isListening = true;
        }
        var handler = new SignalHandler(signal, number, action);
        handlers.Add(handler);
        Natives.WantSignal(number, true);
        return handler;
    }

    internal static void Remove(SignalHandler handler)
    {
        if (handlers.Remove(handler) && HandlersOf(handler.Number).Count == 0) Natives.WantSignal(handler.Number, false);
    }

    private static int NumberOf(PosixSignal signal) => signal switch
    {
        PosixSignal.SIGHUP => 1,
        PosixSignal.SIGINT => Interrupt,
        PosixSignal.SIGQUIT => Quit,
        PosixSignal.SIGTERM => Terminate,
        PosixSignal.SIGCHLD => 17,
        PosixSignal.SIGCONT => 18,
        PosixSignal.SIGTSTP => 20,
        PosixSignal.SIGTTIN => 21,
        PosixSignal.SIGTTOU => 22,
        PosixSignal.SIGWINCH => 28,
        > 0 and <= (PosixSignal)Highest => (int)signal,
        _ => throw new PlatformNotSupportedException(),
    };

    private static List<SignalHandler> HandlersOf(int number) => handlers.FindAll(handler => handler.Number == number);

    private static void Listen()
    {
        while (true)
        {
            int number = Natives.TakeSignal();
            if (number == 0) Natives.Park(Forever);
            else Dispatch(number);
        }
    }

    /// <summary>A handler that blocks must not hold up the next signal, nor a busy pool a request to end.</summary>
    private static void Dispatch(int number)
    {
        if (number is not (Interrupt or Quit or Terminate)) ThreadPool.UnsafeQueueUserWorkItem(_ => Raise(number), null);
        else if (!Thread.TryStartBackground(() => Raise(number), ".NET Signal Handler")) Raise(number);
    }

    /// <summary>The newest handler comes first. All share one context, so the last has the final word.</summary>
    private static void Raise(int number)
    {
        List<SignalHandler> raised = HandlersOf(number);
        var context = new PosixSignalContext(0);
        for (int i = raised.Count - 1; i >= 0; i--)
        {
            context.Signal = raised[i].Signal;
            raised[i].Action(context);
        }
        if (!context.Cancel) Natives.LetSignalThrough(number);
    }
}
