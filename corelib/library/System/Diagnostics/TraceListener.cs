using System.Collections.Specialized;
using System.Globalization;

namespace System.Diagnostics;

public abstract class TraceListener : MarshalByRefObject, IDisposable
{
    private const TraceOptions AllOptions = (TraceOptions)63;

    private string name;

    protected TraceListener() { }
    protected TraceListener(string name) => this.name = name;

    public StringDictionary Attributes => field ??= new();
    public virtual string Name { get => name ?? ""; set => name = value; }
    public virtual bool IsThreadSafe => false;
    public TraceFilter Filter { get; set; }
    public int IndentLevel { get; set => field = Math.Max(value, 0); }
    public TraceOptions TraceOutputOptions
    {
        get;
        set => field = (value & ~AllOptions) == 0 ? value : throw new ArgumentOutOfRangeException(nameof(value));
    }

    public int IndentSize
    {
        get;
        set => field = value >= 0
            ? value
            : throw new ArgumentOutOfRangeException(nameof(IndentSize), value, "The IndentSize property must be non-negative.");
    } = TraceOutput.UsualIndentSize;

    protected bool NeedIndent { get; set; } = true;

    public abstract void Write(string message);
    public abstract void WriteLine(string message);

    public void Dispose() => Dispose(true);
    public virtual void Close() { }
    public virtual void Flush() { }
    public virtual void Fail(string message) => Fail(message, null);
    public virtual void Fail(string message, string detailMessage) =>
        WriteLine(detailMessage is null ? $"Fail: {message}" : $"Fail: {message} {detailMessage}");

    public virtual void Write(object o)
    {
        if (Admits(null, o) && o is not null) Write(o.ToString());
    }

    public virtual void Write(string message, string category)
    {
        if (Admits(message, null)) Write(category is null ? message : $"{category}: {message}");
    }

    public virtual void Write(object o, string category)
    {
        if (!Admits(category, o)) return;
        if (category is null) Write(o);
        else Write(o?.ToString() ?? "", category);
    }

    public virtual void WriteLine(object o)
    {
        if (Admits(null, o)) WriteLine(o?.ToString() ?? "");
    }

    public virtual void WriteLine(string message, string category)
    {
        if (Admits(message, null)) WriteLine(category is null ? message : $"{category}: {message}");
    }

    public virtual void WriteLine(object o, string category)
    {
        if (Admits(category, o)) WriteLine(o?.ToString() ?? "", category);
    }

    public virtual void TraceEvent(TraceEventCache eventCache, string source, TraceEventType eventType, int id) =>
        TraceEvent(eventCache, source, eventType, id, "");
    public virtual void TraceTransfer(TraceEventCache eventCache, string source, int id, string message, Guid relatedActivityId) =>
        TraceEvent(eventCache, source, TraceEventType.Transfer, id, $"{message}, relatedActivityId={relatedActivityId}");

    public virtual void TraceEvent(TraceEventCache eventCache, string source, TraceEventType eventType, int id, string message)
    {
        if (Filter?.ShouldTrace(eventCache, source, eventType, id, message, null, null, null) == false) return;
        WriteEvent(eventCache, source, eventType, id, message);
    }

    public virtual void TraceEvent(
        TraceEventCache eventCache, string source, TraceEventType eventType, int id, string format, params object[] args)
    {
        if (Filter?.ShouldTrace(eventCache, source, eventType, id, format, args, null, null) == false) return;
        WriteEvent(eventCache, source, eventType, id,
            args is null or [] ? format : string.Format(CultureInfo.InvariantCulture, format, args));
    }

    public virtual void TraceData(TraceEventCache eventCache, string source, TraceEventType eventType, int id, object data)
    {
        if (Filter?.ShouldTrace(eventCache, source, eventType, id, null, null, data, null) == false) return;
        WriteEvent(eventCache, source, eventType, id, data?.ToString() ?? "");
    }

    public virtual void TraceData(TraceEventCache eventCache, string source, TraceEventType eventType, int id, params object[] data)
    {
        if (Filter?.ShouldTrace(eventCache, source, eventType, id, null, null, null, data) == false) return;
        WriteEvent(eventCache, source, eventType, id, string.Join(", ", data ?? []));
    }

    protected virtual void Dispose(bool disposing) { }
    protected virtual string[] GetSupportedAttributes() => null;

    protected virtual void WriteIndent()
    {
        NeedIndent = false;
        for (int level = 0; level < IndentLevel; level++) Write(new string(' ', IndentSize));
    }

    private bool Admits(string message, object data) =>
        Filter?.ShouldTrace(null, "", TraceEventType.Verbose, 0, message, null, data, null) ?? true;

    private void WriteEvent(TraceEventCache cache, string source, TraceEventType type, int id, string message)
    {
        Write($"{source} {type}: {id} : ");
        WriteLine(message);
        if (cache is null) return;
        TraceOptions options = TraceOutputOptions;
        IndentLevel++;
        if (options.HasFlag(TraceOptions.ProcessId)) WriteLine($"ProcessId={cache.ProcessId}");
        if (options.HasFlag(TraceOptions.LogicalOperationStack))
            WriteLine("LogicalOperationStack=" + string.Join(", ", cache.LogicalOperationStack.ToArray()));
        if (options.HasFlag(TraceOptions.ThreadId)) WriteLine($"ThreadId={cache.ThreadId}");
        if (options.HasFlag(TraceOptions.DateTime)) WriteLine($"DateTime={cache.DateTime:o}");
        if (options.HasFlag(TraceOptions.Timestamp)) WriteLine($"Timestamp={cache.Timestamp}");
        if (options.HasFlag(TraceOptions.Callstack)) WriteLine($"Callstack={cache.Callstack}");
        IndentLevel--;
    }
}
