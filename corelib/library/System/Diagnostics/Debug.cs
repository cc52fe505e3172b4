namespace System.Diagnostics;

/// <summary>Messages go to the listeners of <see cref="Trace"/>, once the program has asked for those, and else nowhere.</summary>
public static partial class Debug
{
    /// <summary>Set by .NET's own <see cref="Trace"/>, when that takes the place of ours.</summary>
    private static DebugProvider replacement;

    public static bool AutoFlush { get => true; set { } }

    public static int IndentLevel
    {
        get => TraceOutput.IndentLevel;
        set
        {
            TraceOutput.IndentLevel = value;
            replacement?.OnIndentLevelChanged(IndentLevel);
        }
    }

    public static int IndentSize
    {
        get => TraceOutput.IndentSize;
        set
        {
            TraceOutput.IndentSize = value;
            replacement?.OnIndentSizeChanged(IndentSize);
        }
    }

    public static DebugProvider SetProvider(DebugProvider provider)
    {
        ArgumentNullException.ThrowIfNull(provider);
        DebugProvider previous = replacement ?? new DebugProvider();
        replacement = provider;
        return previous;
    }

    [Conditional("DEBUG")] public static void Indent() => IndentLevel++;
    [Conditional("DEBUG")] public static void Unindent() => IndentLevel--;
    [Conditional("DEBUG")] public static void Flush() { }
    [Conditional("DEBUG")] public static void Close() { }

    [Conditional("DEBUG")] public static void Assert(bool condition) => Check(condition, "", "");
    [Conditional("DEBUG")] public static void Assert(bool condition, string message) => Check(condition, message, "");
    [Conditional("DEBUG")] public static void Assert(bool condition, string message, string detailMessage) =>
        Check(condition, message, detailMessage);
    [Conditional("DEBUG")] public static void Assert(bool condition, string message, string detailMessageFormat, params object[] args) =>
        Check(condition, message, string.Format(detailMessageFormat, args));
    [Conditional("DEBUG")] public static void Fail(string message) => Check(false, message, "");
    [Conditional("DEBUG")] public static void Fail(string message, string detailMessage) => Check(false, message, detailMessage);

    [Conditional("DEBUG")] public static void Print(string message) => PutLine(true, message);
    [Conditional("DEBUG")] public static void Print(string format, params object[] args) => PutLine(true, string.Format(format, args));
    [Conditional("DEBUG")] public static void WriteLine(string format, params object[] args) => PutLine(true, string.Format(format, args));

    [Conditional("DEBUG")] public static void Write(string message) => Put(true, message);
    [Conditional("DEBUG")] public static void Write(object value) => Put(true, value?.ToString());
    [Conditional("DEBUG")] public static void Write(string message, string category) => Put(true, message, category);
    [Conditional("DEBUG")] public static void Write(object value, string category) => Put(true, value?.ToString(), category);
    [Conditional("DEBUG")] public static void WriteIf(bool condition, string message) => Put(condition, message);
    [Conditional("DEBUG")] public static void WriteIf(bool condition, object value) =>
        Put(condition, condition ? value?.ToString() : null);
    [Conditional("DEBUG")] public static void WriteIf(bool condition, string message, string category) =>
        Put(condition, message, category);
    [Conditional("DEBUG")] public static void WriteIf(bool condition, object value, string category) =>
        Put(condition, condition ? value?.ToString() : null, category);

    [Conditional("DEBUG")] public static void WriteLine(string message) => PutLine(true, message);
    [Conditional("DEBUG")] public static void WriteLine(object value) => PutLine(true, value?.ToString());
    [Conditional("DEBUG")] public static void WriteLine(string message, string category) => PutLine(true, message, category);
    [Conditional("DEBUG")] public static void WriteLine(object value, string category) => PutLine(true, value?.ToString(), category);
    [Conditional("DEBUG")] public static void WriteLineIf(bool condition, string message) => PutLine(condition, message);
    [Conditional("DEBUG")] public static void WriteLineIf(bool condition, object value) =>
        PutLine(condition, condition ? value?.ToString() : null);
    [Conditional("DEBUG")] public static void WriteLineIf(bool condition, string message, string category) =>
        PutLine(condition, message, category);
    [Conditional("DEBUG")] public static void WriteLineIf(bool condition, object value, string category) =>
        PutLine(condition, condition ? value?.ToString() : null, category);

    [Conditional("DEBUG")]
    public static void Assert(
        bool condition, [InterpolatedStringHandlerArgument(nameof(condition))] ref AssertInterpolatedStringHandler message) =>
        Check(condition, message.Message, "");

    [Conditional("DEBUG")]
    public static void Assert(
        bool condition, [InterpolatedStringHandlerArgument(nameof(condition))] ref AssertInterpolatedStringHandler message,
        [InterpolatedStringHandlerArgument(nameof(condition))] ref AssertInterpolatedStringHandler detailMessage) =>
        Check(condition, message.Message, detailMessage.Message);

    [Conditional("DEBUG")]
    public static void WriteIf(
        bool condition, [InterpolatedStringHandlerArgument(nameof(condition))] ref WriteIfInterpolatedStringHandler message) =>
        Put(condition, message.Message);

    [Conditional("DEBUG")]
    public static void WriteIf(
        bool condition, [InterpolatedStringHandlerArgument(nameof(condition))] ref WriteIfInterpolatedStringHandler message,
        string category) =>
        Put(condition, message.Message, category);

    [Conditional("DEBUG")]
    public static void WriteLineIf(
        bool condition, [InterpolatedStringHandlerArgument(nameof(condition))] ref WriteIfInterpolatedStringHandler message) =>
        PutLine(condition, message.Message);

    [Conditional("DEBUG")]
    public static void WriteLineIf(
        bool condition, [InterpolatedStringHandlerArgument(nameof(condition))] ref WriteIfInterpolatedStringHandler message,
        string category) =>
        PutLine(condition, message.Message, category);

    internal static void Check(bool condition, string message, string detail)
    {
        if (condition) return;
        if (replacement is not null) replacement.Fail(message, detail);
        else TraceOutput.Fail(message, detail);
    }

    private static void Put(bool condition, string message, string category = null)
    {
        if (!condition) return;
        if (replacement is not null) replacement.Write(Categorized(message, category));
        else if (TraceOutput.IsStarted) TraceOutput.Tell(true, Categorized(message, category), (listener, text) => listener.Write(text));
    }

    private static void PutLine(bool condition, string message, string category = null)
    {
        if (!condition) return;
        if (replacement is not null) replacement.WriteLine(Categorized(message, category));
        else if (TraceOutput.IsStarted)
            TraceOutput.Tell(true, Categorized(message, category), (listener, text) => listener.WriteLine(text));
    }

    private static string Categorized(string message, string category) => category is null ? message : $"{category}: {message}";
}

public static class Debugger
{
    public static readonly string DefaultCategory = null;

    public static bool IsAttached => false;

    public static bool IsLogging() => false;
    public static bool Launch() => false;
    public static void Break() { }
    public static void BreakForUserUnhandledException(Exception exception) { }
    public static void Log(int level, string category, string message) { }
    public static void NotifyOfCrossThreadDependency() { }
}
