using System.Diagnostics;
using System.Diagnostics.CodeAnalysis;

namespace System.Runtime.ExceptionServices;

[StackTraceHidden]
public sealed class ExceptionDispatchInfo
{
    private readonly long[] trace;

    private ExceptionDispatchInfo(Exception source) => (SourceException, trace) = (source, source.trace);

    public Exception SourceException { get; }

    public static ExceptionDispatchInfo Capture(Exception source) => new(source ?? throw new ArgumentNullException(nameof(source)));

    public static Exception SetCurrentStackTrace(Exception source) => SetRemoteStackTrace(source, Environment.StackTrace);

    public static Exception SetRemoteStackTrace(Exception source, string stackTrace)
    {
        ArgumentNullException.ThrowIfNull(source);
        ArgumentNullException.ThrowIfNull(stackTrace);
        if (source.trace != null || source.stackTrace != null) throw new InvalidOperationException();
        source.stackTrace = stackTrace + "\n--- End of stack trace from previous location ---\n";
        return source;
    }

    [DoesNotReturn]
    public static void Throw(Exception source) => Capture(source).Throw();

    [DoesNotReturn]
    public void Throw()
    {
        SourceException.trace = trace is null ? null : [.. trace, Natives.PreviousLocation];
        Natives.Rethrow(SourceException);
    }
}
