using System.Collections;

namespace System.Runtime.Serialization;

public sealed class SerializationInfo
{
    private readonly OrderedDictionary<string, SerializationEntry> entries = new();
    private readonly IFormatterConverter converter;
    private string fullTypeName;
    private string assemblyName;

    public SerializationInfo(Type type, IFormatterConverter converter)
    {
        SetType(type);
        this.converter = converter ?? throw new ArgumentNullException(nameof(converter));
    }

    public SerializationInfo(Type type, IFormatterConverter converter, bool requireSameTokenInPartialTrust) : this(type, converter) { }

    public static DeserializationToken StartDeserialization() => default;

    public Type ObjectType { get; private set; }
    public int MemberCount => entries.Count;
    public bool IsFullTypeNameSetExplicit => fullTypeName != null;
    public bool IsAssemblyNameSetExplicit => assemblyName != null;

    public string FullTypeName
    {
        get => fullTypeName ?? ObjectType.FullName;
        set => fullTypeName = value ?? throw new ArgumentNullException(nameof(value));
    }

    public string AssemblyName
    {
        get => assemblyName ?? ObjectType.Assembly.FullName;
        set => assemblyName = value ?? throw new ArgumentNullException(nameof(value));
    }

    public void SetType(Type type)
    {
        ArgumentNullException.ThrowIfNull(type);
        if (type != ObjectType) (ObjectType, fullTypeName, assemblyName) = (type, null, null);
    }

    public SerializationInfoEnumerator GetEnumerator() => new([.. entries.Values]);

    public void AddValue(string name, object value, Type type)
    {
        ArgumentNullException.ThrowIfNull(name);
        ArgumentNullException.ThrowIfNull(type);
        if (!entries.TryAdd(name, new SerializationEntry(name, value, type)))
            throw new SerializationException("Cannot add the same member twice to a SerializationInfo object.");
    }

    public void AddValue(string name, object value) => AddValue(name, value, value?.GetType() ?? typeof(object));
    public void AddValue(string name, bool value) => AddValue(name, value, typeof(bool));
    public void AddValue(string name, char value) => AddValue(name, value, typeof(char));
    public void AddValue(string name, sbyte value) => AddValue(name, value, typeof(sbyte));
    public void AddValue(string name, byte value) => AddValue(name, value, typeof(byte));
    public void AddValue(string name, short value) => AddValue(name, value, typeof(short));
    public void AddValue(string name, ushort value) => AddValue(name, value, typeof(ushort));
    public void AddValue(string name, int value) => AddValue(name, value, typeof(int));
    public void AddValue(string name, uint value) => AddValue(name, value, typeof(uint));
    public void AddValue(string name, long value) => AddValue(name, value, typeof(long));
    public void AddValue(string name, ulong value) => AddValue(name, value, typeof(ulong));
    public void AddValue(string name, float value) => AddValue(name, value, typeof(float));
    public void AddValue(string name, double value) => AddValue(name, value, typeof(double));
    public void AddValue(string name, decimal value) => AddValue(name, value, typeof(decimal));
    public void AddValue(string name, DateTime value) => AddValue(name, value, typeof(DateTime));

    public object GetValue(string name, Type type)
    {
        ArgumentNullException.ThrowIfNull(type);
        SerializationEntry entry = EntryOf(name);
        return entry.Value is null || type.IsAssignableFrom(entry.ObjectType) ? entry.Value : converter.Convert(entry.Value, type);
    }

    public bool GetBoolean(string name) => Get(name, converter.ToBoolean);
    public char GetChar(string name) => Get(name, converter.ToChar);
    public sbyte GetSByte(string name) => Get(name, converter.ToSByte);
    public byte GetByte(string name) => Get(name, converter.ToByte);
    public short GetInt16(string name) => Get(name, converter.ToInt16);
    public ushort GetUInt16(string name) => Get(name, converter.ToUInt16);
    public int GetInt32(string name) => Get(name, converter.ToInt32);
    public uint GetUInt32(string name) => Get(name, converter.ToUInt32);
    public long GetInt64(string name) => Get(name, converter.ToInt64);
    public ulong GetUInt64(string name) => Get(name, converter.ToUInt64);
    public float GetSingle(string name) => Get(name, converter.ToSingle);
    public double GetDouble(string name) => Get(name, converter.ToDouble);
    public decimal GetDecimal(string name) => Get(name, converter.ToDecimal);
    public DateTime GetDateTime(string name) => Get(name, converter.ToDateTime);
    public string GetString(string name) => EntryOf(name).Value is null ? null : Get(name, converter.ToString);

    /// <summary>The value of a member that may be absent.</summary>
    internal T Find<T>(string name) => entries.ContainsKey(name) ? (T)GetValue(name, typeof(T)) : default;

    private T Get<T>(string name, Func<object, T> convert)
    {
        SerializationEntry entry = EntryOf(name);
        return entry.ObjectType == typeof(T) ? (T)entry.Value : convert(entry.Value);
    }

    private SerializationEntry EntryOf(string name)
    {
        ArgumentNullException.ThrowIfNull(name);
        return entries.TryGetValue(name, out SerializationEntry entry) ? entry : throw new SerializationException($"Member '{name}' was not found.");
    }
}

public readonly struct SerializationEntry
{
    internal SerializationEntry(string name, object value, Type type) => (Name, Value, ObjectType) = (name, value, type);

    public string Name { get; }
    public object Value { get; }
    public Type ObjectType { get; }
}

public sealed class SerializationInfoEnumerator : IEnumerator
{
    private readonly SerializationEntry[] entries;
    private int index = -1;

    internal SerializationInfoEnumerator(SerializationEntry[] entries) => this.entries = entries;

    public SerializationEntry Current => (uint)index < (uint)entries.Length ? entries[index] : throw CollectionErrors.NoCurrent();
    public string Name => Current.Name;
    public object Value => Current.Value;
    public Type ObjectType => Current.ObjectType;
    object IEnumerator.Current => Current;

    public bool MoveNext() => index < entries.Length && ++index < entries.Length;
    public void Reset() => index = -1;
}

/// <summary>On .NET this marks a time when starting a process or writing a file is refused. Here nothing is.</summary>
public readonly struct DeserializationToken : IDisposable
{
    public void Dispose() { }
}
