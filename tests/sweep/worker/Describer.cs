using System.Collections;
using System.Globalization;
using System.Numerics;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text;
using System.Threading.Tasks;

namespace Sweep;

/// <summary>Turns a value into one line of text that leaves out what may differ between runtimes, such as private types.</summary>
sealed class Describer(Plan plan)
{
    const int MostItems = 80, LongestText = 600, Deepest = 4;

    /// <summary>These enumerate in the order of hash codes, which .NET does not keep from run to run.</summary>
    static readonly string[] Unordered =
        ["Hashtable", "StringDictionary", "ImmutableHashSet", "ImmutableDictionary", "ConcurrentDictionary", "Frozen"];

    /// <summary>Leaves the value as it is.</summary>
    public string State(object value) => Describe(value, 0);

    public string Brief(object value) => Describe(value, Deepest - 2);

    /// <summary>May use the value up: waits for a task, and runs an enumerator to its end.</summary>
    public string Result(object value)
    {
        if (value is ValueTask || value?.GetType().Name == "ValueTask`1") value = value.GetType().GetMethod("AsTask").Invoke(value, null);
        if (value is Task task) Background.Await(task);
        if (value is IEnumerator items and not IEnumerable) return Sequence(() => items, value.GetType(), 0);
        return AsyncSequences.Blocking(value) is { } sequence ? Describe(sequence, 0) : Describe(value, 0);
    }

    public string Thrown(Exception thrown) => $"throws {Names.Short(PublicType(thrown.GetType()))}";

    public static string Escape(string text)
    {
        var escaped = new StringBuilder();
        foreach (char c in text.Length > LongestText ? text[..LongestText] : text)
        {
            if (c is >= ' ' and <= '~') escaped.Append(c);
            else escaped.Append("\\u").Append(((int)c).ToString("x4"));
        }
        return text.Length > LongestText ? $"{escaped}...{text.Length}" : escaped.ToString();
    }

    static string Simple(object value) => value switch
    {
        null => "null",
        string text => $"\"{Escape(text)}\"",
        char c => $"'{Escape(c.ToString())}'",
        bool flag => flag ? "true" : "false",
        int number => number.ToString(CultureInfo.InvariantCulture),
        Enum => $"({value.GetType().Name}){Convert.ChangeType(value, Enum.GetUnderlyingType(value.GetType()))}",
        decimal number => (decimal.IsNegative(number) && number == 0 ? "-" : "") + number.ToString(CultureInfo.InvariantCulture) + "m",
        BigInteger number => number.GetBitLength() > 4000 ? $"{number.GetBitLength()} bits" : $"{number}:BigInteger",
        IFormattable number when value.GetType().IsPrimitive || value is Half or Int128 or UInt128 =>
            $"{number.ToString(null, CultureInfo.InvariantCulture)}:{value.GetType().Name}",
        DateTime time => $"{time.Ticks}:{time.Kind}({time:yyyy-MM-dd HH:mm})",
        DateTimeOffset time => $"{time.Ticks}+{time.Offset.TotalMinutes}min({time:yyyy-MM-dd HH:mm})",
        TimeSpan span => $"{span.Ticks} ticks",
        DateOnly or TimeOnly => ((IFormattable)value).ToString("O", CultureInfo.InvariantCulture),
        Guid or Version or Index or Range or Callback => value.ToString(),
        Complex number => $"<{Simple(number.Real)}, {Simple(number.Imaginary)}>",
        Vector2 vector => $"<{Simple(vector.X)}, {Simple(vector.Y)}>",
        Vector3 vector => $"<{Simple(vector.X)}, {Simple(vector.Y)}, {Simple(vector.Z)}>",
        Vector4 vector => $"<{Simple(vector.X)}, {Simple(vector.Y)}, {Simple(vector.Z)}, {Simple(vector.W)}>",
        Matrix3x2 matrix => $"<{Simple(matrix.X)}, {Simple(matrix.Y)}, {Simple(matrix.Z)}>",
        Matrix4x4 matrix => $"<{Simple(matrix.X)}, {Simple(matrix.Y)}, {Simple(matrix.Z)}, {Simple(matrix.W)}>",
        Rune rune => $"U+{rune.Value:X4}",
        char[] text => $"chars \"{Escape(new string(text, 0, Math.Min(text.Length, LongestText + 1)))}\"",
        byte[] bytes => $"bytes[{bytes.Length}] {Convert.ToHexString(bytes, 0, Math.Min(bytes.Length, LongestText / 2))}",
        StringBuilder text => $"builder \"{Escape(text.ToString(0, Math.Min(text.Length, LongestText + 1)))}\"",
        Type type => $"typeof({Names.Short(type)})",
        MemberInfo member => $"{member.DeclaringType?.Name}::{Names.Signature(member)}",
        ParameterInfo parameter => $"parameter {parameter.Position}",
        Assembly or Module => "an assembly or module",
        Delegate code => code.Target is Callback callback ? callback.ToString() : "a delegate",
        CultureInfo culture => $"culture \"{culture.Name}\"",
        TimeZoneInfo zone => $"zone {zone.Id}",
        FileSystemInfo entry => $"entry \"{Escape(entry.FullName)}\"",
        _ => null,
    };

    string Describe(object value, int depth)
    {
        try
        {
            return Simple(value) ?? (depth > Deepest ? "..." : Composite(value, depth + 1));
        }
        catch (Exception thrown)
        {
            return Thrown(thrown);
        }
    }

    string Composite(object value, int depth) => value switch
    {
        IItems items => Describe(items.Untyped, depth - 1),
        Task task => Outcome(task, depth),
        Exception thrown when depth > 1 => Names.Short(PublicType(thrown.GetType())),
        ITuple tuple => $"({string.Join(", ", Enumerable.Range(0, tuple.Length).Select(i => Describe(tuple[i], depth)))})",
        MemoryStream stream => $"stream {Describe(stream.ToArray(), depth)} at {(stream.CanSeek ? stream.Position : -1)}",
        StringWriter writer => $"writer {Describe(writer.ToString(), depth)}",
        Array { Rank: > 1 } array => $"{array.GetLength(0)} rows {Sequence(array.GetEnumerator, array.GetType(), depth)}",
        IEnumerable items => Key(value, depth) + Sequence(items.GetEnumerator, value.GetType(), depth),
        _ when value.GetType().Name is "Memory`1" or "ReadOnlyMemory`1" =>
            Describe(value.GetType().GetMethod("ToArray").Invoke(value, null), depth - 1),
        _ when value.GetType().Name is "ValueTask`1" or "Lazy`1" or "ThreadLocal`1" => Names.Short(value.GetType()),
        _ => Properties(value, depth),
    };

    string Key(object value, int depth) =>
        value.GetType().GetInterface("IGrouping`2") is { } group ? Describe(group.GetProperty("Key").GetValue(value), depth) + ":" : "";

    string Outcome(Task task, int depth)
    {
        if (!task.IsCompleted) return "pending task";
        if (task.IsCanceled) return "canceled task";
        if (task.IsFaulted) return $"task that {string.Join(" and ", task.Exception.InnerExceptions.Select(Thrown))}";
        PropertyInfo result = task.GetType().GetProperty("Result");
        return result is { PropertyType.IsVisible: true } ? $"task of {Describe(result.GetValue(task), depth)}" : "finished task";
    }

    string Sequence(Func<IEnumerator> start, Type type, int depth)
    {
        List<string> items = [];
        try
        {
            IEnumerator enumerator = start();
            while (items.Count < MostItems && enumerator.MoveNext()) items.Add(Describe(enumerator.Current, depth));
        }
        catch (Exception thrown)
        {
            items.Add(Thrown(thrown));
        }
        string name = Names.Definition(type);
        // What an enumerator's class is called is no part of either library's behaviour.
        if (Array.Exists(Unordered, name.Contains) && !typeof(IEnumerator).IsAssignableFrom(type)) items.Sort(StringComparer.Ordinal);
        return $"[{string.Join(", ", items)}]";
    }

    string Properties(object value, int depth)
    {
        Type type = PublicType(value.GetType());
        if (type.Assembly == typeof(Describer).Assembly) return value.ToString();
        // What .NET hands out behind an interface or an abstract class may be of any type.
        if (type == typeof(object) || type == typeof(ValueType)) return "an object";
        if (depth > 2 && !type.IsValueType) return "...";
        var described = plan.ShownOf(type).Select(name => $"{name}={Member(value, type, name, depth)}");
        return $"{Names.Short(type)}{{{string.Join(", ", described)}}}";
    }

    string Member(object value, Type type, string name, int depth)
    {
        const BindingFlags Declared = BindingFlags.Public | BindingFlags.Instance | BindingFlags.DeclaredOnly;
        try
        {
            if (type.GetField(name) is { } field) return Describe(field.GetValue(value), depth);
            while (type.GetMethod("get_" + name, Declared, null, [], null) is null) type = type.BaseType;
            MethodInfo getter = type.GetMethod("get_" + name, Declared, null, [], null);
            if (getter.ReturnType == value.GetType() && type.IsValueType) return "...";
            return Describe(getter.Invoke(value, BindingFlags.DoNotWrapExceptions, null, null, null), depth);
        }
        catch (Exception thrown)
        {
            return Thrown(thrown);
        }
    }

    Type PublicType(Type type)
    {
        while (type.Assembly != typeof(Describer).Assembly && plan.ShownOf(type) is null) type = type.BaseType;
        return type;
    }
}
