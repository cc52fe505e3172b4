using System.Collections;
using System.Threading;

namespace System.Diagnostics;

public enum TraceEventType
{
    Critical = 1, Error = 2, Warning = 4, Information = 8, Verbose = 16,
    Start = 0x100, Stop = 0x200, Suspend = 0x400, Resume = 0x800, Transfer = 0x1000,
}

[Flags]
public enum SourceLevels
{
    All = -1, Off = 0, Critical = 1, Error = 3, Warning = 7, Information = 15, Verbose = 31, ActivityTracing = 0xFF00,
}

[Flags]
public enum TraceOptions { None = 0, LogicalOperationStack = 1, DateTime = 2, Timestamp = 4, ProcessId = 8, ThreadId = 16, Callstack = 32 }

/// <summary>Facts about one event, each found when a listener first asks for it.</summary>
public class TraceEventCache
{
    private DateTime? time;
    private long? timestamp;

    public DateTime DateTime => time ??= DateTime.UtcNow;
    public long Timestamp => timestamp ??= Stopwatch.GetTimestamp();
    public int ProcessId => Environment.ProcessId;
    public string ThreadId => Environment.CurrentManagedThreadId.ToString();
    public string Callstack => field ??= Environment.StackTrace;
    public Stack LogicalOperationStack => Trace.CorrelationManager.LogicalOperationStack;
}

public class CorrelationManager
{
    private readonly AsyncLocal<Guid> activity = new();
    /// <summary>Outermost first. An array is never changed, since other flows may share it.</summary>
    private readonly AsyncLocal<object[]> operations = new();

    internal CorrelationManager() { }

    public Guid ActivityId { get => activity.Value; set => activity.Value = value; }
    public Stack LogicalOperationStack => new(operations.Value ?? []);

    public void StartLogicalOperation() => StartLogicalOperation(Guid.NewGuid());
    public void StartLogicalOperation(object operationId) =>
        operations.Value = [.. operations.Value ?? [], operationId ?? throw new ArgumentNullException(nameof(operationId))];
    public void StopLogicalOperation() =>
        operations.Value = operations.Value is [.. var outer, _] ? outer : throw new InvalidOperationException("Stack empty.");
}

public abstract class TraceFilter
{
    public abstract bool ShouldTrace(
        TraceEventCache cache, string source, TraceEventType eventType, int id, string formatOrMessage, object[] args, object data1,
        object[] data);
}

public class EventTypeFilter(SourceLevels level) : TraceFilter
{
    public SourceLevels EventType { get; set; } = level;

    public override bool ShouldTrace(
        TraceEventCache cache, string source, TraceEventType eventType, int id, string formatOrMessage, object[] args, object data1,
        object[] data) => ((int)eventType & (int)EventType) != 0;
}
