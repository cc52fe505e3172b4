namespace System.Diagnostics;

/// <summary>A failed assertion ends the process. Messages are for an attached debugger, and there is never one.</summary>
public static class Debug
{
    [Conditional("DEBUG")] public static void Assert(bool condition) => Check(condition, null, null);
    [Conditional("DEBUG")] public static void Assert(bool condition, string message) => Check(condition, message, null);
    [Conditional("DEBUG")] public static void Assert(bool condition, string message, string detailMessage) =>
        Check(condition, message, detailMessage);
    [Conditional("DEBUG")] public static void Fail(string message) => Check(false, message, null);
    [Conditional("DEBUG")] public static void Fail(string message, string detailMessage) => Check(false, message, detailMessage);

    [Conditional("DEBUG")]
    public static void Assert(
        bool condition, [InterpolatedStringHandlerArgument(nameof(condition))] ref AssertInterpolatedStringHandler message) =>
        Check(condition, message.Message, null);

    [Conditional("DEBUG")] public static void Write(string message) { }
    [Conditional("DEBUG")] public static void Write(object value) { }
    [Conditional("DEBUG")] public static void WriteLine(string message) { }
    [Conditional("DEBUG")] public static void WriteLine(object value) { }
    [Conditional("DEBUG")] public static void WriteLine(string message, string category) { }
    [Conditional("DEBUG")] public static void WriteLineIf(bool condition, string message) { }
    [Conditional("DEBUG")] public static void WriteLineIf(bool condition, object value) { }
    [Conditional("DEBUG")] public static void WriteIf(bool condition, string message) { }
    [Conditional("DEBUG")] public static void Write(string message, string category) { }
    [Conditional("DEBUG")] public static void WriteLine(object value, string category) { }
    [Conditional("DEBUG")] public static void Indent() { }
    [Conditional("DEBUG")] public static void Unindent() { }
    [Conditional("DEBUG")] public static void Flush() { }
    [Conditional("DEBUG")] public static void WriteLine(string format, params object[] args) { }
    [Conditional("DEBUG")] public static void Print(string message) { }
    [Conditional("DEBUG")] public static void Print(string format, params object[] args) { }

    internal static void Check(bool condition, string message, string detail)
    {
        if (!condition) Environment.FailFast($"Assertion failed.\n{message}\n{detail}".TrimEnd());
    }

    [InterpolatedStringHandler]
    public struct AssertInterpolatedStringHandler
    {
        private readonly Text.StringBuilder text;

        public AssertInterpolatedStringHandler(int literalLength, int formattedCount, bool condition, out bool shouldAppend) =>
            (text, shouldAppend) = condition ? (null, false) : (new Text.StringBuilder(), true);

        public void AppendLiteral(string value) => text.Append(value);
        public void AppendFormatted<T>(T value) => text.AppendItem(value, null, null);
        public void AppendFormatted<T>(T value, string format) => text.AppendItem(value, format, null);
        public void AppendFormatted<T>(T value, int alignment) => text.AppendAligned(value, alignment, null, null);
        public void AppendFormatted<T>(T value, int alignment, string format) => text.AppendAligned(value, alignment, format, null);
        public void AppendFormatted(string value) => text.AppendItem(value, null, null);
        public void AppendFormatted(string value, int alignment = 0, string format = null) =>
            AppendFormatted<string>(value, alignment, format);
        public void AppendFormatted(object value, int alignment = 0, string format = null) =>
            AppendFormatted<object>(value, alignment, format);
        public void AppendFormatted(scoped ReadOnlySpan<char> value) => text.Append(value);
        public void AppendFormatted(scoped ReadOnlySpan<char> value, int alignment = 0, string format = null) =>
            text.AppendAligned(value.ToString(), alignment, null, null);

        internal string Message => text?.ToString();
    }
}

/// <summary>Like <see cref="Debug"/>, for calls that release builds keep.</summary>
public sealed class Trace
{
    private Trace() { }

    [Conditional("TRACE")] public static void Assert(bool condition) => Debug.Check(condition, null, null);
    [Conditional("TRACE")] public static void Assert(bool condition, string message) => Debug.Check(condition, message, null);
    [Conditional("TRACE")] public static void Assert(bool condition, string message, string detailMessage) =>
        Debug.Check(condition, message, detailMessage);
    [Conditional("TRACE")] public static void Fail(string message) => Debug.Check(false, message, null);

    [Conditional("TRACE")] public static void Write(string message) { }
    [Conditional("TRACE")] public static void Write(object value) { }
    [Conditional("TRACE")] public static void WriteLine(string message) { }
    [Conditional("TRACE")] public static void WriteLine(object value) { }
    [Conditional("TRACE")] public static void WriteLine(string message, string category) { }
    [Conditional("TRACE")] public static void WriteLineIf(bool condition, string message) { }
    [Conditional("TRACE")] public static void WriteLineIf(bool condition, object value) { }
    [Conditional("TRACE")] public static void WriteIf(bool condition, string message) { }
    [Conditional("TRACE")] public static void Write(string message, string category) { }
    [Conditional("TRACE")] public static void WriteLine(object value, string category) { }
    [Conditional("TRACE")] public static void Indent() { }
    [Conditional("TRACE")] public static void Unindent() { }
    [Conditional("TRACE")] public static void Flush() { }
    [Conditional("TRACE")] public static void TraceInformation(string message) { }
    [Conditional("TRACE")] public static void TraceInformation(string format, params object[] args) { }
    [Conditional("TRACE")] public static void TraceWarning(string message) { }
    [Conditional("TRACE")] public static void TraceWarning(string format, params object[] args) { }
    [Conditional("TRACE")] public static void TraceError(string message) { }
    [Conditional("TRACE")] public static void TraceError(string format, params object[] args) { }
}

public static class Debugger
{
    public static bool IsAttached => false;

    public static void Break() { }
}
