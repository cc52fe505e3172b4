using System.Reflection;

namespace System.Diagnostics.Tracing;

/// <summary>All that is known of an event but its payload's values.</summary>
internal sealed class EventDeclaration
{
    /// <summary>An event that names no task gets this one, less its id.</summary>
    private const int LastTask = 0xFFFE;

    internal int id;
    internal string name, message;
    internal EventLevel level;
    internal EventKeywords keywords;
    internal EventOpcode opcode;
    internal EventTask task;
    internal EventTags tags;
    internal EventChannel channel;
    internal byte version;
    internal string[] payloadNames;
    internal Type[] payloadTypes;

    /// <summary>The events of a source's class, by id. A method with no attribute gets its place among them for an id.</summary>
    internal static Dictionary<int, EventDeclaration> AllOf(Type source)
    {
        const BindingFlags Declared = BindingFlags.DeclaredOnly | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance;
        var events = new Dictionary<int, EventDeclaration>();
        foreach (MethodInfo method in source == typeof(EventSource) ? [] : source.GetMethods(Declared))
        {
            EventAttribute attribute = method.GetCustomAttribute<EventAttribute>();
            bool isImplied = method.ReturnType == typeof(void) && !method.IsVirtual && !method.IsDefined(typeof(NonEventAttribute));
            if (attribute is null && !isImplied) continue;
            EventDeclaration declared = Of(method, attribute ?? new(events.Count + 1));
            if (declared.task == EventTask.None)
            {
                EventDeclaration before = events.GetValueOrDefault(declared.id - 1);
                bool endsActivity = declared.opcode == EventOpcode.Stop && before?.opcode == EventOpcode.Start;
                declared.task = endsActivity ? before.task : (EventTask)(LastTask - declared.id);
            }
            // A stated id wins over an implied one.
            if (!events.TryAdd(declared.id, declared) && attribute is not null) events[declared.id] = declared;
        }
        return events;
    }

    private static EventDeclaration Of(MethodInfo method, EventAttribute attribute)
    {
        ParameterInfo[] parameters = method.GetParameters();
        if (parameters is [var first, ..] && first.ParameterType == typeof(Guid)
            && "relatedActivityId".Equals(first.Name, StringComparison.OrdinalIgnoreCase))
        {
            parameters = parameters[1..];
        }
        return new()
        {
            id = attribute.EventId,
            name = method.Name,
            message = attribute.Message,
            level = attribute.Level,
            keywords = attribute.Keywords,
            opcode = attribute.Opcode != EventOpcode.Info ? attribute.Opcode : OpcodeIn(method.Name),
            task = attribute.Task,
            tags = attribute.Tags,
            channel = attribute.Channel,
            version = attribute.Version,
            payloadNames = Array.ConvertAll(parameters, parameter => parameter.Name),
            payloadTypes = Array.ConvertAll(parameters, parameter => parameter.ParameterType),
        };
    }

    private static EventOpcode OpcodeIn(string name) =>
        name.EndsWith("Start", StringComparison.Ordinal) ? EventOpcode.Start
        : name.EndsWith("Stop", StringComparison.Ordinal) ? EventOpcode.Stop : EventOpcode.Info;
}
