namespace Interp.Foreign;

/// <summary>The functions of .NET's <c>libSystem.Native</c> that are not called as they are, since a process may have many runtimes.</summary>
internal static unsafe class Substitutes
{
    private const int Succeeded = 1;

    /// <summary>Null for any other function.</summary>
    internal static Substitute For(string library, string name) => library != "libSystem.Native" ? null : name switch
    {
        // These would install handlers of signals, and change the terminal behind our back.
        "SystemNative_InitializeTerminalAndSignalHandling" => _ => Succeeded,
        "SystemNative_SetDelayedSigChildConsoleConfigurationHandler" => _ => 0,
        "SystemNative_ConfigureTerminalForChildProcess" => RestoreTerminal,
        "SystemNative_RegisterForSigChld" => Children.Register,
        "SystemNative_ForkAndExecProcess" => Children.Start,
        "SystemNative_WaitIdAnyExitedNoHangNoWait" => Children.FindExited,
        "SystemNative_WaitForSocketEvents" => WaitForSocketEvents,
        _ => null,
    };

    private static nint RestoreTerminal(Registers* call)
    {
        Natives.RestoreTerminal();
        return 0;
    }

    /// <summary>Its thread would stay in native code for ever, and so keep the runtime from being freed.</summary>
    private static nint WaitForSocketEvents(Registers* call)
    {
        Libc.AwaitReadable((int)call->Argument(0));
        Natives.CallForeign(call, expectsBrief: true);
        return (nint)call->words[0];
    }
}
