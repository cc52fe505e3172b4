namespace System.Diagnostics;

/// <summary>Like <see cref="Debug"/>, for calls that release builds keep.</summary>
public sealed class Trace
{
    private Trace() { }

    public static event EventHandler Refreshing;

    public static TraceListenerCollection Listeners => Tracing.Listeners;
    public static CorrelationManager CorrelationManager => field ??= new();
    public static bool AutoFlush { get => Tracing.AutoFlush; set => Tracing.AutoFlush = value; }
    public static bool UseGlobalLock { get => !field; set => field = !value; }
    public static int IndentLevel { get => Tracing.IndentLevel; set => Tracing.IndentLevel = value; }
    public static int IndentSize { get => Tracing.IndentSize; set => Tracing.IndentSize = value; }

    [Conditional("TRACE")] public static void Indent() => IndentLevel++;
    [Conditional("TRACE")] public static void Unindent() => IndentLevel--;
    [Conditional("TRACE")] public static void Flush() => Tracing.Visit(listener => listener.Flush());
    [Conditional("TRACE")] public static void Close() => Tracing.Visit(listener => listener.Close());

    [Conditional("TRACE")] public static void Assert(bool condition) => Check(condition, "");
    [Conditional("TRACE")] public static void Assert(bool condition, string message) => Check(condition, message);
    [Conditional("TRACE")] public static void Fail(string message) => Check(false, message);
    [Conditional("TRACE")] public static void Fail(string message, string detailMessage) => Tracing.Fail(message, detailMessage);

    [Conditional("TRACE")]
    public static void Assert(bool condition, string message, string detailMessage)
    {
        if (!condition) Tracing.Fail(message, detailMessage);
    }

    [Conditional("TRACE")] public static void Write(string message) => Tracing.Tell(true, message, (to, it) => to.Write(it));
    [Conditional("TRACE")] public static void Write(object value) => Tracing.Tell(true, value, (to, it) => to.Write(it));
    [Conditional("TRACE")] public static void Write(string message, string category) =>
        Tracing.Tell(true, (message, category), (to, it) => to.Write(it.message, it.category));
    [Conditional("TRACE")] public static void Write(object value, string category) =>
        Tracing.Tell(true, (value, category), (to, it) => to.Write(it.value, it.category));
    [Conditional("TRACE")] public static void WriteIf(bool condition, string message) =>
        Tracing.Tell(condition, message, (to, it) => to.Write(it));
    [Conditional("TRACE")] public static void WriteIf(bool condition, object value) =>
        Tracing.Tell(condition, value, (to, it) => to.Write(it));
    [Conditional("TRACE")] public static void WriteIf(bool condition, string message, string category) =>
        Tracing.Tell(condition, (message, category), (to, it) => to.Write(it.message, it.category));
    [Conditional("TRACE")] public static void WriteIf(bool condition, object value, string category) =>
        Tracing.Tell(condition, (value, category), (to, it) => to.Write(it.value, it.category));

    [Conditional("TRACE")] public static void WriteLine(string message) => Tracing.Tell(true, message, (to, it) => to.WriteLine(it));
    [Conditional("TRACE")] public static void WriteLine(object value) => Tracing.Tell(true, value, (to, it) => to.WriteLine(it));
    [Conditional("TRACE")] public static void WriteLine(string message, string category) =>
        Tracing.Tell(true, (message, category), (to, it) => to.WriteLine(it.message, it.category));
    [Conditional("TRACE")] public static void WriteLine(object value, string category) =>
        Tracing.Tell(true, (value, category), (to, it) => to.WriteLine(it.value, it.category));
    [Conditional("TRACE")] public static void WriteLineIf(bool condition, string message) =>
        Tracing.Tell(condition, message, (to, it) => to.WriteLine(it));
    [Conditional("TRACE")] public static void WriteLineIf(bool condition, object value) =>
        Tracing.Tell(condition, value, (to, it) => to.WriteLine(it));
    [Conditional("TRACE")] public static void WriteLineIf(bool condition, string message, string category) =>
        Tracing.Tell(condition, (message, category), (to, it) => to.WriteLine(it.message, it.category));
    [Conditional("TRACE")] public static void WriteLineIf(bool condition, object value, string category) =>
        Tracing.Tell(condition, (value, category), (to, it) => to.WriteLine(it.value, it.category));

    [Conditional("TRACE")] public static void TraceInformation(string message) => Event(TraceEventType.Information, message, null);
    [Conditional("TRACE")] public static void TraceInformation(string format, params object[] args) =>
        Event(TraceEventType.Information, format, args);
    [Conditional("TRACE")] public static void TraceWarning(string message) => Event(TraceEventType.Warning, message, null);
    [Conditional("TRACE")] public static void TraceWarning(string format, params object[] args) =>
        Event(TraceEventType.Warning, format, args);
    [Conditional("TRACE")] public static void TraceError(string message) => Event(TraceEventType.Error, message, null);
    [Conditional("TRACE")] public static void TraceError(string format, params object[] args) =>
        Event(TraceEventType.Error, format, args);

    public static void Refresh()
    {
        Refreshing?.Invoke(null, EventArgs.Empty);
        Tracing.Reset();
    }

    private static void Check(bool condition, string message)
    {
        if (!condition) Tracing.Fail(message, null, hasDetail: false);
    }

    private static void Event(TraceEventType type, string format, object[] args)
    {
        if (!Tracing.IsStarted) return;
        var cache = new TraceEventCache();
        string source = AppDomain.CurrentDomain.FriendlyName;
        if (args is null) Tracing.Tell(true, format, (to, message) => to.TraceEvent(cache, source, type, 0, message));
        else Tracing.Tell(true, args, (to, values) => to.TraceEvent(cache, source, type, 0, format, values));
    }
}
