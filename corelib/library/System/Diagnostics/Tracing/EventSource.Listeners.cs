using System.Reflection;

namespace System.Diagnostics.Tracing;

// Who listens to a source, and how its events reach them.
public partial class EventSource
{
    private static readonly object gate = new();

    /// <summary>Replaced at each change, so that a listener may make one while it hears an event.</summary>
    private Subscription[] subscriptions = [];

    private Dictionary<int, EventDeclaration> Events => field ??= EventDeclaration.AllOf(GetType());

    public bool IsEnabled() => subscriptions is [_, ..];
    public bool IsEnabled(EventLevel level, EventKeywords keywords, EventChannel channel) => IsEnabled(level, keywords);

    public bool IsEnabled(EventLevel level, EventKeywords keywords)
    {
        foreach (Subscription subscription in subscriptions)
        {
            if (subscription.Wants(level, keywords)) return true;
        }
        return false;
    }

    internal Subscription SubscriptionOf(EventListener listener) => Array.Find(subscriptions, known => known.Listener == listener);
    internal bool Declares(int eventId) => Events.ContainsKey(eventId);

    internal void Subscribe(Subscription added, IDictionary<string, string> arguments)
    {
        lock (gate)
        {
            if (!undisposed.TryGetValue(this, out _)) return;
            subscriptions = [.. Array.FindAll(subscriptions, known => known.Listener != added.Listener), added];
        }
        Execute(new(EventCommand.Enable, arguments, this, added));
    }

    internal void Unsubscribe(EventListener listener)
    {
        Subscription ended = SubscriptionOf(listener) ?? new(listener, EventLevel.LogAlways, EventKeywords.None);
        lock (gate) subscriptions = Array.FindAll(subscriptions, known => known != ended);
        Execute(new(EventCommand.Disable, null, this, ended));
    }

    private void Execute(EventCommandEventArgs command)
    {
        try
        {
            OnEventCommand(command);
            EventCommandExecuted?.Invoke(this, command);
        }
        catch (Exception error)
        {
            Complain($"The source {Name} failed at a command: {error.Message}");
        }
    }

    /// <summary>For the overloads that take a <c>long</c>, to which the compiler may have widened what the event declares.</summary>
    private void SendNarrowed(int eventId, object[] values)
    {
        Type[] types = Events.TryGetValue(eventId, out EventDeclaration declared) ? declared.payloadTypes : [];
        for (int i = 0; i < Math.Min(values.Length, types.Length); i++)
        {
            if (values[i] is not long wide || types[i].IsEnum) continue;
            values[i] = Type.GetTypeCode(types[i]) switch
            {
                TypeCode.SByte => (sbyte)wide,
                TypeCode.Byte => (byte)wide,
                TypeCode.Int16 => (short)wide,
                TypeCode.UInt16 => (ushort)wide,
                TypeCode.Int32 => (int)wide,
                TypeCode.UInt32 => (uint)wide,
                _ => values[i],
            };
        }
        Send(eventId, values);
    }

    private void Send(int eventId, object[] values, Guid relatedActivityId = default)
    {
        if (!Events.TryGetValue(eventId, out EventDeclaration declared))
        {
            Complain($"The source {Name} declares no event {eventId}.");
            return;
        }
        Type[] types = declared.payloadTypes;
        if (values.Length != types.Length) Complain($"Event {eventId} declares {types.Length} values, and was given {values.Length}.");
        var payload = new object[Math.Min(values.Length, types.Length)];
        for (int i = 0; i < payload.Length; i++)
            payload[i] = values[i] ?? (types[i] == typeof(string) ? "" : types[i] == typeof(byte[]) ? Array.Empty<byte>() : null);
        EventListener[] audience = Array.FindAll(EventListener.Undisposed, listener => SubscriptionOf(listener)?.Wants(declared) == true);
        Deliver(new(this, declared, payload, relatedActivityId), audience);
    }

    /// <summary>As on .NET, once any listener wants such an event, all hear it.</summary>
    private void SendDescribed(string eventName, EventSourceOptions options, object data, Guid activityId, Guid relatedActivityId)
    {
        EventLevel level = options.hasLevel ? options.Level : EventLevel.Verbose;
        if (!IsEnabled(level, options.Keywords)) return;
        Dictionary<string, object> values = EventPayload.PropertiesOf(data);
        var declared = new EventDeclaration
        {
            id = -1,
            name = eventName ?? data?.GetType().GetCustomAttribute<EventDataAttribute>()?.Name ?? data?.GetType().Name,
            level = level,
            keywords = options.Keywords,
            opcode = options.Opcode,
            tags = options.Tags,
            payloadNames = [.. values.Keys],
        };
        Deliver(new(this, declared, [.. values.Values], relatedActivityId) { ActivityId = activityId }, EventListener.Undisposed);
    }

    private void Deliver(EventWrittenEventArgs written, EventListener[] audience)
    {
        Exception failure = null;
        foreach (EventListener listener in audience)
        {
            try
            {
                listener.OnEventWritten(written);
            }
            catch (Exception error) when (written.EventId != 0)
            {
                Complain($"A listener failed at event {written.EventName}: {(failure = error).Message}");
            }
            catch (Exception)
            {
                // It failed at a complaint, so another would get no further.
            }
        }
        if (failure is not null && (Settings & EventSourceSettings.ThrowOnEventWriteErrors) != 0) throw new EventSourceException(null, failure);
    }

    /// <summary>A source's own troubles go to its listeners, as the event 0.</summary>
    private void Complain(string message)
    {
        var declared = new EventDeclaration { name = "EventSourceMessage", message = message, payloadNames = ["message"] };
        Deliver(new(this, declared, [message]), Array.ConvertAll(subscriptions, known => known.Listener));
    }
}
