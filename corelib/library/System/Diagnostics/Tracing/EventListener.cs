using System.Collections.ObjectModel;

namespace System.Diagnostics.Tracing;

public abstract class EventListener : IDisposable
{
    private static readonly object gate = new();

    private EventHandler<EventSourceCreatedEventArgs> sourceCreated;

    protected EventListener()
    {
        lock (gate) Undisposed = [this, .. Undisposed];
        foreach (EventSource source in EventSource.GetSources()) OnEventSourceCreated(source);
    }

    /// <summary>A new handler first hears of the sources that there are.</summary>
    public event EventHandler<EventSourceCreatedEventArgs> EventSourceCreated
    {
        add
        {
            foreach (EventSource source in EventSource.GetSources()) value?.Invoke(this, new(source));
            lock (gate) sourceCreated += value;
        }
        remove
        {
            lock (gate) sourceCreated -= value;
        }
    }

    public event EventHandler<EventWrittenEventArgs> EventWritten;

    /// <summary>The newest comes first, which is the order in which they hear an event.</summary>
    internal static EventListener[] Undisposed { get; private set; } = [];

    public void EnableEvents(EventSource eventSource, EventLevel level) => EnableEvents(eventSource, level, EventKeywords.None);

    public void EnableEvents(EventSource eventSource, EventLevel level, EventKeywords matchAnyKeyword) =>
        EnableEvents(eventSource, level, matchAnyKeyword, null);

    public void EnableEvents(EventSource eventSource, EventLevel level, EventKeywords matchAnyKeyword, IDictionary<string, string> arguments)
    {
        ArgumentNullException.ThrowIfNull(eventSource);
        if (arguments?.ContainsKey("EventCounterIntervalSec") == true) Natives.AnnounceMissing("Event counters are never reported.");
        eventSource.Subscribe(new Subscription(this, level, matchAnyKeyword), arguments);
    }

    public void DisableEvents(EventSource eventSource)
    {
        ArgumentNullException.ThrowIfNull(eventSource);
        eventSource.Unsubscribe(this);
    }

    public virtual void Dispose()
    {
        lock (gate) Undisposed = Array.FindAll(Undisposed, other => other != this);
        foreach (EventSource source in EventSource.GetSources())
        {
            if (source.SubscriptionOf(this) is not null) source.Unsubscribe(this);
        }
    }

    protected internal static int EventSourceIndex(EventSource eventSource) => eventSource.index;
    protected internal virtual void OnEventSourceCreated(EventSource eventSource) => sourceCreated?.Invoke(this, new(eventSource));
    protected internal virtual void OnEventWritten(EventWrittenEventArgs eventData) => EventWritten?.Invoke(this, eventData);
}

/// <summary>What one listener wants of one source.</summary>
internal sealed class Subscription(EventListener listener, EventLevel level, EventKeywords keywords)
{
    /// <summary>By id, the events that the source has switched on or off for this listener.</summary>
    internal readonly Dictionary<int, bool> switched = [];

    internal EventListener Listener => listener;

    internal bool Wants(EventLevel eventLevel, EventKeywords eventKeywords) =>
        (level == EventLevel.LogAlways || eventLevel <= level) && (keywords == 0 || eventKeywords == 0 || (keywords & eventKeywords) != 0);

    internal bool Wants(EventDeclaration declared) =>
        switched.TryGetValue(declared.id, out bool isOn) ? isOn : Wants(declared.level, declared.keywords);
}

public class EventSourceCreatedEventArgs : EventArgs
{
    public EventSourceCreatedEventArgs() { }
    internal EventSourceCreatedEventArgs(EventSource source) => EventSource = source;

    public EventSource EventSource { get; }
}

public class EventWrittenEventArgs : EventArgs
{
    /// <summary>.NET reports these bits, one for each tracing session, with every event that a method declares.</summary>
    private const EventKeywords AllSessions = (EventKeywords)0xF000_0000_0000;

    private readonly EventDeclaration declared;

    internal EventWrittenEventArgs(EventSource source, EventDeclaration declared, object[] payload, Guid relatedActivityId = default)
    {
        (EventSource, this.declared, RelatedActivityId) = (source, declared, relatedActivityId);
        Payload = new(payload);
    }

    public string EventName => declared.name;
    public int EventId => declared.id;
    public Guid ActivityId { get; internal init; } = EventSource.CurrentThreadActivityId;
    public Guid RelatedActivityId { get; }
    public ReadOnlyCollection<object> Payload { get; }
    public ReadOnlyCollection<string> PayloadNames => field ??= new(declared.payloadNames);
    public EventSource EventSource { get; }
    public EventKeywords Keywords => declared.id > 0 ? declared.keywords | AllSessions : declared.keywords;
    public EventOpcode Opcode => declared.opcode;
    public EventTask Task => declared.task;
    public EventTags Tags => declared.tags;
    public string Message => declared.message;
    public EventChannel Channel => declared.channel;
    public byte Version => declared.version;
    public EventLevel Level => declared.level;
    public long OSThreadId { get; } = Environment.CurrentManagedThreadId;
    public DateTime TimeStamp { get; } = DateTime.UtcNow;
}
