namespace System.Diagnostics;

/// <summary>Like <see cref="Debug"/>, for calls that release builds keep.</summary>
public sealed class Trace
{
    private Trace() { }

    public static event EventHandler Refreshing;

    public static TraceListenerCollection Listeners => TraceOutput.Listeners;
    public static CorrelationManager CorrelationManager => field ??= new();
    public static bool AutoFlush { get => TraceOutput.AutoFlush; set => TraceOutput.AutoFlush = value; }
    public static bool UseGlobalLock { get => !field; set => field = !value; }
    public static int IndentLevel { get => TraceOutput.IndentLevel; set => TraceOutput.IndentLevel = value; }
    public static int IndentSize { get => TraceOutput.IndentSize; set => TraceOutput.IndentSize = value; }

    [Conditional("TRACE")] public static void Indent() => IndentLevel++;
    [Conditional("TRACE")] public static void Unindent() => IndentLevel--;
    [Conditional("TRACE")] public static void Flush() => TraceOutput.Visit(listener => listener.Flush());
    [Conditional("TRACE")] public static void Close() => TraceOutput.Visit(listener => listener.Close());

    [Conditional("TRACE")] public static void Assert(bool condition) => Check(condition, "");
    [Conditional("TRACE")] public static void Assert(bool condition, string message) => Check(condition, message);
    [Conditional("TRACE")] public static void Fail(string message) => Check(false, message);
    [Conditional("TRACE")] public static void Fail(string message, string detailMessage) => TraceOutput.Fail(message, detailMessage);

    [Conditional("TRACE")]
    public static void Assert(bool condition, string message, string detailMessage)
    {
        if (!condition) TraceOutput.Fail(message, detailMessage);
    }

    [Conditional("TRACE")] public static void Write(string message) => TraceOutput.Tell(true, message, (to, it) => to.Write(it));
    [Conditional("TRACE")] public static void Write(object value) => TraceOutput.Tell(true, value, (to, it) => to.Write(it));
    [Conditional("TRACE")] public static void Write(string message, string category) =>
        TraceOutput.Tell(true, (message, category), (to, it) => to.Write(it.message, it.category));
    [Conditional("TRACE")] public static void Write(object value, string category) =>
        TraceOutput.Tell(true, (value, category), (to, it) => to.Write(it.value, it.category));
    [Conditional("TRACE")] public static void WriteIf(bool condition, string message) =>
        TraceOutput.Tell(condition, message, (to, it) => to.Write(it));
    [Conditional("TRACE")] public static void WriteIf(bool condition, object value) =>
        TraceOutput.Tell(condition, value, (to, it) => to.Write(it));
    [Conditional("TRACE")] public static void WriteIf(bool condition, string message, string category) =>
        TraceOutput.Tell(condition, (message, category), (to, it) => to.Write(it.message, it.category));
    [Conditional("TRACE")] public static void WriteIf(bool condition, object value, string category) =>
        TraceOutput.Tell(condition, (value, category), (to, it) => to.Write(it.value, it.category));

    [Conditional("TRACE")] public static void WriteLine(string message) => TraceOutput.Tell(true, message, (to, it) => to.WriteLine(it));
    [Conditional("TRACE")] public static void WriteLine(object value) => TraceOutput.Tell(true, value, (to, it) => to.WriteLine(it));
    [Conditional("TRACE")] public static void WriteLine(string message, string category) =>
        TraceOutput.Tell(true, (message, category), (to, it) => to.WriteLine(it.message, it.category));
    [Conditional("TRACE")] public static void WriteLine(object value, string category) =>
        TraceOutput.Tell(true, (value, category), (to, it) => to.WriteLine(it.value, it.category));
    [Conditional("TRACE")] public static void WriteLineIf(bool condition, string message) =>
        TraceOutput.Tell(condition, message, (to, it) => to.WriteLine(it));
    [Conditional("TRACE")] public static void WriteLineIf(bool condition, object value) =>
        TraceOutput.Tell(condition, value, (to, it) => to.WriteLine(it));
    [Conditional("TRACE")] public static void WriteLineIf(bool condition, string message, string category) =>
        TraceOutput.Tell(condition, (message, category), (to, it) => to.WriteLine(it.message, it.category));
    [Conditional("TRACE")] public static void WriteLineIf(bool condition, object value, string category) =>
        TraceOutput.Tell(condition, (value, category), (to, it) => to.WriteLine(it.value, it.category));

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
        TraceOutput.Reset();
    }

    private static void Check(bool condition, string message)
    {
        if (!condition) TraceOutput.Fail(message, null, hasDetail: false);
    }

    private static void Event(TraceEventType type, string format, object[] args)
    {
        if (!TraceOutput.IsStarted) return;
        var cache = new TraceEventCache();
        string source = AppDomain.CurrentDomain.FriendlyName;
        if (args is null) TraceOutput.Tell(true, format, (to, message) => to.TraceEvent(cache, source, type, 0, message));
        else TraceOutput.Tell(true, args, (to, values) => to.TraceEvent(cache, source, type, 0, format, values));
    }
}
