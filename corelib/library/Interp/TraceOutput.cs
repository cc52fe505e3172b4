using System.Diagnostics;

namespace Interp;

/// <summary>What <see cref="Debug"/> and <see cref="Trace"/> share.</summary>
internal static class TraceOutput
{
    internal const int UsualIndentSize = 4;

    private static TraceListenerCollection listeners;
    private static int? indentSize;

    /// <summary>Until a program asks for the listeners there is only the default one, which writes nowhere.</summary>
    internal static bool IsStarted => listeners is not null;
    internal static TraceListenerCollection Listeners => listeners ??= new() { new DefaultTraceListener() };
    internal static bool AutoFlush { get; set; }

    [field: ThreadStatic]
    internal static int IndentLevel
    {
        get;
        set
        {
            field = Math.Max(value, 0);
            Visit(listener => listener.IndentLevel = IndentLevel);
        }
    }

    internal static int IndentSize
    {
        get => indentSize ?? UsualIndentSize;
        set
        {
            indentSize = Math.Max(value, 0);
            Visit(listener => listener.IndentSize = IndentSize);
        }
    }

    internal static void Reset() => (listeners, indentSize, AutoFlush) = (null, null, false);

    internal static void Visit(Action<TraceListener> action)
    {
        if (!IsStarted) return;
        lock (listeners)
        {
            foreach (TraceListener listener in listeners) action(listener);
        }
    }

    internal static void Tell<T>(bool condition, T what, Action<TraceListener, T> tell)
    {
        if (!condition || !IsStarted) return;
        lock (listeners)
        {
            foreach (TraceListener listener in listeners)
            {
                tell(listener, what);
                if (AutoFlush) listener.Flush();
            }
        }
    }

    internal static void Fail(string message, string detail, bool hasDetail = true)
    {
        foreach (TraceListener listener in Listeners)
        {
            if (hasDetail) listener.Fail(message, detail);
            else listener.Fail(message);
            if (AutoFlush) listener.Flush();
        }
    }
}
