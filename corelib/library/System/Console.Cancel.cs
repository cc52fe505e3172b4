using System.Runtime.InteropServices;

namespace System;

public static partial class Console
{
    private static ConsoleCancelEventHandler cancelHandlers;
    private static SignalHandler onInterrupt, onQuit;

    public static event ConsoleCancelEventHandler CancelKeyPress
    {
        add
        {
            if (value is null) return;
            onInterrupt ??= SignalHandlers.Add(PosixSignal.SIGINT, RaiseCancel);
            onQuit ??= SignalHandlers.Add(PosixSignal.SIGQUIT, RaiseCancel);
            cancelHandlers += value;
        }
        remove
        {
            cancelHandlers -= value;
            if (cancelHandlers is not null || onInterrupt is null) return;
            SignalHandlers.Remove(onInterrupt);
            SignalHandlers.Remove(onQuit);
            onInterrupt = onQuit = null;
        }
    }

    private static void RaiseCancel(PosixSignalContext context)
    {
        ConsoleSpecialKey key = context.Signal == PosixSignal.SIGINT ? ConsoleSpecialKey.ControlC : ConsoleSpecialKey.ControlBreak;
        var request = new ConsoleCancelEventArgs(key) { Cancel = context.Cancel };
        cancelHandlers?.Invoke(null, request);
        context.Cancel = request.Cancel;
    }
}

public delegate void ConsoleCancelEventHandler(object sender, ConsoleCancelEventArgs e);

public sealed class ConsoleCancelEventArgs : EventArgs
{
    internal ConsoleCancelEventArgs(ConsoleSpecialKey key) => SpecialKey = key;

    public bool Cancel { get; set; }
    public ConsoleSpecialKey SpecialKey { get; }
}

public enum ConsoleSpecialKey { ControlC, ControlBreak }
