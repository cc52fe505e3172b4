using System.Globalization;

namespace System.ComponentModel;

[AttributeUsage(AttributeTargets.All)]
public class DescriptionAttribute(string description) : Attribute
{
    public static readonly DescriptionAttribute Default = new();

    public DescriptionAttribute() : this("") { }

    public virtual string Description => DescriptionValue;
    protected string DescriptionValue { get; set; } = description;

    public override bool Equals(object obj) => obj is DescriptionAttribute other && other.Description == Description;
    public override int GetHashCode() => Description?.GetHashCode() ?? 0;
    public override bool IsDefaultAttribute() => Equals(Default);
}

[AttributeUsage(AttributeTargets.Class | AttributeTargets.Method | AttributeTargets.Property | AttributeTargets.Event)]
public class DisplayNameAttribute(string displayName) : Attribute
{
    public static readonly DisplayNameAttribute Default = new();

    public DisplayNameAttribute() : this("") { }

    public virtual string DisplayName => DisplayNameValue;
    protected string DisplayNameValue { get; set; } = displayName;

    public override bool Equals(object obj) => obj is DisplayNameAttribute other && other.DisplayName == DisplayName;
    public override int GetHashCode() => DisplayName?.GetHashCode() ?? 0;
    public override bool IsDefaultAttribute() => Equals(Default);
}

[AttributeUsage(AttributeTargets.All)]
public class DefaultValueAttribute(object value) : Attribute
{
    private object stored = value;

    public DefaultValueAttribute(bool value) : this((object)value) { }
    public DefaultValueAttribute(char value) : this((object)value) { }
    public DefaultValueAttribute(sbyte value) : this((object)value) { }
    public DefaultValueAttribute(byte value) : this((object)value) { }
    public DefaultValueAttribute(short value) : this((object)value) { }
    public DefaultValueAttribute(ushort value) : this((object)value) { }
    public DefaultValueAttribute(int value) : this((object)value) { }
    public DefaultValueAttribute(uint value) : this((object)value) { }
    public DefaultValueAttribute(long value) : this((object)value) { }
    public DefaultValueAttribute(ulong value) : this((object)value) { }
    public DefaultValueAttribute(float value) : this((object)value) { }
    public DefaultValueAttribute(double value) : this((object)value) { }
    public DefaultValueAttribute(string value) : this((object)value) { }
    public DefaultValueAttribute(Type type, string value) : this(Parse(type, value)) { }

    public virtual object Value => stored;

    protected void SetValue(object value) => stored = value;
    public override bool Equals(object obj) => obj is DefaultValueAttribute other && Equals(Value, other.Value);
    public override int GetHashCode() => Value?.GetHashCode() ?? 0;

    /// <summary>Null if the text is not a value of the type.</summary>
    private static object Parse(Type type, string text)
    {
        if (type == null || text == null) return type == typeof(string) ? "" : null;
        type = Nullable.GetUnderlyingType(type) ?? type;
        try
        {
            if (type.IsEnum) return Enum.Parse(type, text, ignoreCase: true);
            if (type == typeof(TimeSpan)) return TimeSpan.Parse(text, CultureInfo.InvariantCulture);
            if (type == typeof(Guid)) return Guid.Parse(text);
            if (type == typeof(Version)) return Version.Parse(text);
            if (type == typeof(DateTimeOffset)) return DateTimeOffset.Parse(text, CultureInfo.InvariantCulture);
            if (type == typeof(DateOnly)) return DateOnly.Parse(text, CultureInfo.InvariantCulture);
            if (type == typeof(TimeOnly)) return TimeOnly.Parse(text, CultureInfo.InvariantCulture);
            return Convert.ChangeType(text, type, CultureInfo.InvariantCulture);
        }
        catch (Exception error) when (error is FormatException or OverflowException or InvalidCastException or ArgumentException)
        {
            return null;
        }
    }
}

[AttributeUsage(AttributeTargets.Class | AttributeTargets.Struct | AttributeTargets.Enum | AttributeTargets.Constructor
    | AttributeTargets.Method | AttributeTargets.Property | AttributeTargets.Field | AttributeTargets.Event | AttributeTargets.Interface
    | AttributeTargets.Delegate)]
public sealed class EditorBrowsableAttribute(EditorBrowsableState state) : Attribute
{
    public EditorBrowsableAttribute() : this(EditorBrowsableState.Always) { }

    public EditorBrowsableState State => state;

    public override bool Equals(object obj) => obj is EditorBrowsableAttribute other && other.State == State;
    public override int GetHashCode() => (int)State;
}

public enum EditorBrowsableState
{
    Always,
    Never,
    Advanced,
}
