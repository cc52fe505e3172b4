namespace System.Diagnostics.Tracing;

/// <summary>No counter is polled or reported, even to a listener that asks.</summary>
public abstract class DiagnosticCounter : IDisposable
{
    private Dictionary<string, string> metadata;

    internal DiagnosticCounter(string name, EventSource eventSource)
    {
        Name = name ?? throw new ArgumentNullException(nameof(Name));
        EventSource = eventSource ?? throw new ArgumentNullException(nameof(EventSource));
    }

    public string Name { get; }
    public EventSource EventSource { get; }
    public string DisplayName { get; set; } = "";
    public string DisplayUnits { get; set; } = "";

    public void AddMetadata(string key, string value) => (metadata ??= []).Add(key, value);
    public void Dispose() { }
}

public class EventCounter(string name, EventSource eventSource) : DiagnosticCounter(name, eventSource)
{
    public void WriteMetric(float value) { }
    public void WriteMetric(double value) { }
    public override string ToString() => $"EventCounter '{Name}' Count 0";
}

public class IncrementingEventCounter(string name, EventSource eventSource) : DiagnosticCounter(name, eventSource)
{
    private double total;

    public TimeSpan DisplayRateTimeScale { get; set; }

    public void Increment(double increment = 1) => total += increment;
    public override string ToString() => $"IncrementingEventCounter '{Name}' Increment {total}";
}

public class PollingCounter : DiagnosticCounter
{
    public PollingCounter(string name, EventSource eventSource, Func<double> metricProvider) : base(name, eventSource) =>
        ArgumentNullException.ThrowIfNull(metricProvider);

    public override string ToString() => $"PollingCounter '{Name}' Count 1 Mean {0.0:n3}";
}

public class IncrementingPollingCounter : DiagnosticCounter
{
    public IncrementingPollingCounter(string name, EventSource eventSource, Func<double> totalValueProvider) : base(name, eventSource) =>
        ArgumentNullException.ThrowIfNull(totalValueProvider);

    public TimeSpan DisplayRateTimeScale { get; set; }

    public override string ToString() => $"IncrementingPollingCounter '{Name}' Increment 0";
}
