using System.Reflection;

namespace System.Diagnostics.Tracing;

/// <summary>Turns what a source writes into the values that a listener gets.</summary>
internal static class EventPayload
{
    private const int MaxDepth = 64;

    /// <summary>A byte array takes two items: its length, and then its content.</summary>
    internal static unsafe object[] Decode(Type[] types, ReadOnlySpan<EventSource.EventData> items)
    {
        var values = new List<object>();
        for (int next = 0; next < items.Length && values.Count < types.Length; next++)
        {
            Type type = types[values.Count];
            if (type == typeof(byte[]) && next + 1 < items.Length) next++;
            var bytes = new Span<byte>((void*)items[next].DataPointer, items[next].DataPointer == 0 ? 0 : items[next].Size);
            values.Add(Decode(type.IsEnum ? Enum.GetUnderlyingType(type) : type, bytes));
        }
        return [.. values];
    }

    private static object Decode(Type type, Span<byte> bytes)
    {
        if (type == typeof(byte[])) return bytes.ToArray();
        if (type == typeof(string)) return bytes.IsEmpty ? null : Text.Encoding.Unicode.GetString(bytes[..^sizeof(char)]);
        if (type == typeof(bool)) return bytes.ContainsAnyExcept((byte)0);
        if (type == typeof(DateTime)) return DateTime.FromFileTimeUtc(BitConverter.ToInt64(bytes));
        bool isPlain = type.IsPrimitive || type == typeof(Guid) || type == typeof(decimal);
        return isPlain && bytes.Length >= RuntimeHelpers.SizeOf(type.TypeHandle) ? RuntimeHelpers.Box(ref bytes[0], type.TypeHandle) : null;
    }

    /// <summary>The public properties of an object that describes itself.</summary>
    internal static Dictionary<string, object> PropertiesOf(object data, int depth = 0)
    {
        if (depth > MaxDepth) throw new NotSupportedException("An event's data cannot contain itself.");
        var values = new Dictionary<string, object>();
        foreach (PropertyInfo property in data?.GetType().GetProperties(BindingFlags.Public | BindingFlags.Instance) ?? [])
        {
            if (property.GetMethod is { IsPublic: true } && property.GetIndexParameters() is [] && !property.IsDefined(typeof(EventIgnoreAttribute)))
                values[property.Name] = Describe(property.GetValue(data), depth + 1) ?? (property.PropertyType == typeof(string) ? "" : null);
        }
        return values;
    }

    private static object Describe(object value, int depth)
    {
        if (value is null or string or IConvertible or nint or nuint or Guid or TimeSpan or DateTimeOffset) return value;
        if (value is Array array && array.GetType().GetElementType().IsPrimitive) return value;
        if (value is not Collections.IEnumerable sequence || depth > MaxDepth) return PropertiesOf(value, depth);
        var items = new List<object>();
        foreach (object item in sequence) items.Add(Describe(item, depth + 1));
        return items.ToArray();
    }
}
