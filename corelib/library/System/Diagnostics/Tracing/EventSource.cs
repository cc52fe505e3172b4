using System.Reflection;
using System.Runtime.Serialization;
using System.Text;
using Interp.Reflection;

namespace System.Diagnostics.Tracing;

/// <summary>A source that nothing listens to. It is never enabled, and gets only the commands that the program sends.</summary>
public partial class EventSource : IDisposable
{
    private const EventSourceSettings Formats = EventSourceSettings.EtwManifestEventFormat | EventSourceSettings.EtwSelfDescribingEventFormat;

    private static readonly ConditionalWeakTable<EventSource, object> undisposed = new();

    /// <summary>Null if the source is named by its class.</summary>
    private readonly string givenName;
    private readonly string[] traits;

    protected EventSource() : this(EventSourceSettings.EtwManifestEventFormat) { }
    protected EventSource(EventSourceSettings settings) : this(settings, null) { }
    public EventSource(string eventSourceName) : this(eventSourceName, EventSourceSettings.EtwSelfDescribingEventFormat) { }
    public EventSource(string eventSourceName, EventSourceSettings config) : this(eventSourceName, config, null) { }

    protected EventSource(bool throwOnEventWriteErrors)
        : this(EventSourceSettings.EtwManifestEventFormat | (throwOnEventWriteErrors ? EventSourceSettings.ThrowOnEventWriteErrors : 0)) { }

    public EventSource(string eventSourceName, EventSourceSettings config, params string[] traits)
        : this(eventSourceName is null ? throw new ArgumentNullException(nameof(eventSourceName)) : config, traits) =>
        givenName = eventSourceName;

    protected EventSource(EventSourceSettings settings, params string[] traits)
    {
        if ((settings & Formats) == Formats) Fail.Argument("A source can have only one event format.", nameof(settings));
        Settings = (settings & Formats) == 0 ? settings | EventSourceSettings.EtwSelfDescribingEventFormat : settings;
        this.traits = traits ?? [];
        if (this.traits.Length % 2 != 0) ConstructionException = new ArgumentException("Each trait needs a key and a value.", nameof(traits));
        undisposed.Add(this, null);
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
        var arguments = new EventCommandEventArgs(command, commandArguments ?? new Dictionary<string, string>());
        try
        {
            eventSource.OnEventCommand(arguments);
            eventSource.EventCommandExecuted?.Invoke(eventSource, arguments);
        }
        catch (Exception)
        {
            // As on .NET, only listeners would hear of a handler's failure.
        }
    }

    public static void SetCurrentThreadActivityId(Guid activityId) => CurrentThreadActivityId = activityId;

    public static void SetCurrentThreadActivityId(Guid activityId, out Guid oldActivityThatWillContinue) =>
        (oldActivityThatWillContinue, CurrentThreadActivityId) = (CurrentThreadActivityId, activityId);

    public bool IsEnabled() => false;
    public bool IsEnabled(EventLevel level, EventKeywords keywords) => false;
    public bool IsEnabled(EventLevel level, EventKeywords keywords, EventChannel channel) => false;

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

    protected virtual void Dispose(bool disposing) => undisposed.Remove(this);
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
    public EventLevel Level { get; set => field = (EventLevel)checked((byte)value); }
    public EventOpcode Opcode { get; set => field = (EventOpcode)checked((byte)value); }
    public EventKeywords Keywords { get; set; }
    public EventTags Tags { get; set; }
    public EventActivityOptions ActivityOptions { get; set; }
}

public class EventCommandEventArgs : EventArgs
{
    internal EventCommandEventArgs(EventCommand command, IDictionary<string, string> arguments) => (Command, Arguments) = (command, arguments);

    public EventCommand Command { get; }
    public IDictionary<string, string> Arguments { get; }

    public bool EnableEvent(int eventId) => throw NotFromListener();
    public bool DisableEvent(int eventId) => throw NotFromListener();

    private static Exception NotFromListener() => new InvalidOperationException("Only a listener's command can switch an event.");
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
