namespace System.Runtime.InteropServices;

public enum PosixSignal
{
    SIGTSTP = -10, SIGTTOU, SIGTTIN, SIGWINCH, SIGCONT, SIGCHLD, SIGTERM, SIGQUIT, SIGINT, SIGHUP,
}

public sealed class PosixSignalContext(PosixSignal signal)
{
    public PosixSignal Signal { get; internal set; } = signal;
    public bool Cancel { get; set; }
}

/// <summary>Its handler is removed when it is disposed or collected.</summary>
public sealed class PosixSignalRegistration : IDisposable
{
    private readonly SignalHandler handler;

    private PosixSignalRegistration(SignalHandler handler) => this.handler = handler;

    ~PosixSignalRegistration() => SignalHandlers.Remove(handler);

    public static PosixSignalRegistration Create(PosixSignal signal, Action<PosixSignalContext> handler)
    {
        ArgumentNullException.ThrowIfNull(handler);
        return new(SignalHandlers.Add(signal, handler));
    }

    public void Dispose()
    {
        SignalHandlers.Remove(handler);
        GC.SuppressFinalize(this);
    }
}
