namespace System.ComponentModel;

[AttributeUsage(AttributeTargets.All)]
public class DescriptionAttribute(string description) : Attribute
{
    public DescriptionAttribute() : this("") { }

    public virtual string Description => description;
}

[AttributeUsage(AttributeTargets.All)]
public class DisplayNameAttribute(string displayName) : Attribute
{
    public DisplayNameAttribute() : this("") { }

    public virtual string DisplayName => displayName;
}

[AttributeUsage(AttributeTargets.All)]
public class DefaultValueAttribute(object value) : Attribute
{
    public DefaultValueAttribute(bool value) : this((object)value) { }
    public DefaultValueAttribute(char value) : this((object)value) { }
    public DefaultValueAttribute(int value) : this((object)value) { }
    public DefaultValueAttribute(long value) : this((object)value) { }
    public DefaultValueAttribute(float value) : this((object)value) { }
    public DefaultValueAttribute(double value) : this((object)value) { }
    public DefaultValueAttribute(string value) : this((object)value) { }

    public virtual object Value => value;
}

[AttributeUsage(AttributeTargets.All)]
public sealed class EditorBrowsableAttribute(EditorBrowsableState state) : Attribute
{
    public EditorBrowsableState State => state;
}

public enum EditorBrowsableState
{
    Always,
    Never,
    Advanced,
}
