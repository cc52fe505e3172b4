namespace System.Diagnostics;

/// <summary>How .NET's own <see cref="Trace"/> hears from <see cref="Debug"/>. There is never a debugger, so text goes nowhere.</summary>
public class DebugProvider
{
    internal const string AssertionFailed = "Assertion failed.";

    public virtual void Write(string message) => WriteCore(message);
    public virtual void WriteLine(string message) => Write(message + "\n");
    public virtual void OnIndentLevelChanged(int indentLevel) { }
    public virtual void OnIndentSizeChanged(int indentSize) { }

    [StackTraceHidden]
    public virtual void Fail(string message, string detailMessage) =>
        FailCore(new StackTrace(fNeedFileInfo: true).ToString(), message, detailMessage, AssertionFailed);

    public static void WriteCore(string message) => Debugger.Log(0, null, message);

    [StackTraceHidden]
    public static void FailCore(string stackTrace, string message, string detailMessage, string errorSource) =>
        Environment.FailFast($"{errorSource}\n{$"{message}\n{detailMessage}".Trim()}\n{stackTrace}".TrimEnd());
}
