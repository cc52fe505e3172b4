using System.Reflection;
using System.Runtime.Serialization;
using System.Text;
using Interp.Reflection;

namespace System.Diagnostics.Tracing;

/// <summary>Only the program's own listeners can enable a source. Nothing reaches the system's tracing.</summary>
public partial class EventSource : IDisposable
{
    private const EventSourceSettings Formats = EventSourceSettings.EtwManifestEventFormat | EventSourceSettings.EtwSelfDescribingEventFormat;

    private static readonly ConditionalWeakTable<EventSource, object> undisposed = new();
    private static int sourceCount;

    internal readonly int index;
    /// <summary>Null if the source is named by its class.</summary>
    private readonly string givenName;
    private readonly string[] traits;

    protected EventSource() : this(EventSourceSettings.EtwManifestEventFormat) { }
    protected EventSource(EventSourceSettings settings) : this(settings, null) { }
    public EventSource(string eventSourceName) : this(eventSourceName, EventSourceSettings.EtwSelfDescribingEventFormat) { }
    public EventSource(string eventSourceName, EventSourceSettings config) : this(eventSourceName, config, null) { }

    protected EventSource(bool throwOnEventWriteErrors)
        : this(EventSourceSettings.EtwManifestEventFormat | (throwOnEventWriteErrors ? EventSourceSettings.ThrowOnEventWriteErrors : 0)) { }

    protected EventSource(EventSourceSettings settings, params string[] traits) : this(settings, traits, givenName: null) { }

    public EventSource(string eventSourceName, EventSourceSettings config, params string[] traits)
        : this(config, traits, eventSourceName ?? throw new ArgumentNullException(nameof(eventSourceName))) { }

    private EventSource(EventSourceSettings settings, string[] traits, string givenName)
    {
        this.givenName = givenName;
        if ((settings & Formats) == Formats) Fail.Argument("A source can have only one event format.", nameof(settings));
        Settings = (settings & Formats) == 0 ? settings | EventSourceSettings.EtwSelfDescribingEventFormat : settings;
        this.traits = traits ?? [];
        if (this.traits.Length % 2 != 0) ConstructionException = new ArgumentException("Each trait needs a key and a value.", nameof(traits));
        lock (gate) index = sourceCount++;
        undisposed.Add(this, null);
        foreach (EventListener listener in ConstructionException is null ? EventListener.Undisposed : []) listener.OnEventSourceCreated(this);
    }

    ~EventSource() => Dispose(false);

    public event EventHandler<EventCommandEventArgs> EventCommandExecuted;

    [field: ThreadStatic]
    public static Guid CurrentThreadActivityId { get; private set; }

    // As on .NET, a source whose construction failed has no identity.
    public string Name => ConstructionException != null ? null : field ??= givenName ?? GetName(GetType());
    public Guid Guid => ConstructionException != null ? Guid.Empty : givenName is null ? GetGuid(GetType()) : GuidFromName(givenName);
    public EventSourceSettings Settings { get; }
    public Exception ConstructionException { get; }

    public static string GetName(Type eventSourceType) => AttributeOf(eventSourceType)?.Name ?? eventSourceType.Name;

    public static Guid GetGuid(Type eventSourceType) =>
        Guid.TryParse(AttributeOf(eventSourceType)?.Guid, out Guid declared) ? declared : GuidFromName(GetName(eventSourceType));

    public static IEnumerable<EventSource> GetSources()
    {
        var sources = new List<EventSource>();
        foreach (KeyValuePair<EventSource, object> entry in undisposed) sources.Add(entry.Key);
        return sources;
    }

    public static string GenerateManifest(Type eventSourceType, string assemblyPathToIncludeInManifest) =>
        GenerateManifest(eventSourceType, assemblyPathToIncludeInManifest, EventManifestOptions.None);

    public static string GenerateManifest(Type eventSourceType, string assemblyPathToIncludeInManifest, EventManifestOptions flags)
    {
        ArgumentNullException.ThrowIfNull(eventSourceType);
        throw Fail.Lacking("Manifests of event sources are not supported.");
    }

    public static void SendCommand(EventSource eventSource, EventCommand command, IDictionary<string, string> commandArguments)
    {
        ArgumentNullException.ThrowIfNull(eventSource);
        if (command is <= EventCommand.Update and not EventCommand.SendManifest) Fail.Argument("Only a listener may send that.", nameof(command));
        eventSource.Execute(new(command, commandArguments, eventSource, null));
    }

    public static void SetCurrentThreadActivityId(Guid activityId) => CurrentThreadActivityId = activityId;

    public static void SetCurrentThreadActivityId(Guid activityId, out Guid oldActivityThatWillContinue) =>
        (oldActivityThatWillContinue, CurrentThreadActivityId) = (CurrentThreadActivityId, activityId);

    public string GetTrait(string key)
    {
        for (int i = 0; i + 1 < traits.Length; i += 2)
        {
            if (traits[i] == key) return traits[i + 1];
        }
        return null;
    }

    public override string ToString() => $"EventSource({Name}, {Guid})";
    public void Dispose() => Dispose(true);

    protected virtual void Dispose(bool disposing)
    {
        undisposed.Remove(this);
        subscriptions = [];
    }

    protected virtual void OnEventCommand(EventCommandEventArgs command) { }

    private static EventSourceAttribute AttributeOf(Type eventSourceType)
    {
        ArgumentNullException.ThrowIfNull(eventSourceType);
        return eventSourceType.GetCustomAttribute<EventSourceAttribute>(inherit: false);
    }

    /// <summary>The hash that Event Tracing for Windows documents for the names of its providers.</summary>
    private static Guid GuidFromName(string name)
    {
        const int VersionByte = 7, Version = 0x50;
        byte[] providers = Convert.FromHexString("482C2DB2C39047C887F81A15BFC130FB");
        byte[] hash = Sha1.Of([.. providers, .. Encoding.BigEndianUnicode.GetBytes(name.ToUpperInvariant())]);
        hash[VersionByte] = (byte)(hash[VersionByte] & 0x0F | Version);
        return new Guid(hash.AsSpan(0, 16));
    }
}

public struct EventSourceOptions
{
    internal bool hasLevel;

    public EventLevel Level { get; set => (field, hasLevel) = ((EventLevel)checked((byte)value), true); }
    public EventOpcode Opcode { get; set => field = (EventOpcode)checked((byte)value); }
    public EventKeywords Keywords { get; set; }
    public EventTags Tags { get; set; }
    public EventActivityOptions ActivityOptions { get; set; }
}

public class EventCommandEventArgs : EventArgs
{
    private readonly EventSource source;
    /// <summary>Null if no listener sent the command.</summary>
    private readonly Subscription sender;

    internal EventCommandEventArgs(EventCommand command, IDictionary<string, string> arguments, EventSource source, Subscription sender) =>
        (Command, Arguments, this.source, this.sender) = (command, arguments ?? new Dictionary<string, string>(), source, sender);

    public EventCommand Command { get; }
    public IDictionary<string, string> Arguments { get; }

    public bool EnableEvent(int eventId) => Switch(eventId, isOn: true);
    public bool DisableEvent(int eventId) => Switch(eventId, isOn: false);

    private bool Switch(int eventId, bool isOn)
    {
        if (sender is null) Fail.InvalidOperation("Only a listener's command can switch an event.");
        sender.switched[eventId] = isOn;
        return source.Declares(eventId);
    }
}

[Serializable]
public class EventSourceException : Exception
{
    public EventSourceException() : this(null, null) { }
    public EventSourceException(string message) : this(message, null) { }
    public EventSourceException(string message, Exception innerException)
        : base(message ?? "An error occurred when writing to a listener.", innerException) { }
    protected EventSourceException(SerializationInfo info, StreamingContext context) : base(info, context) { }
}
