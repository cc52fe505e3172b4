namespace System.Runtime.Serialization;

[AttributeUsage(AttributeTargets.Method, Inherited = false)]
public sealed class OnSerializingAttribute : Attribute;

[AttributeUsage(AttributeTargets.Method, Inherited = false)]
public sealed class OnSerializedAttribute : Attribute;

[AttributeUsage(AttributeTargets.Method, Inherited = false)]
public sealed class OnDeserializingAttribute : Attribute;

[AttributeUsage(AttributeTargets.Method, Inherited = false)]
public sealed class OnDeserializedAttribute : Attribute;

[AttributeUsage(AttributeTargets.Field, Inherited = false)]
public sealed class OptionalFieldAttribute : Attribute
{
    public int VersionAdded
    {
        get;
        set => field = value >= 1 ? value : throw new ArgumentException("Version value must be positive.");
    } = 1;
}

[AttributeUsage(AttributeTargets.Class | AttributeTargets.Struct | AttributeTargets.Enum, Inherited = false)]
public sealed class DataContractAttribute : Attribute
{
    public bool IsNameSetExplicitly { get; private set; }
    public bool IsNamespaceSetExplicitly { get; private set; }
    public bool IsReferenceSetExplicitly { get; private set; }

    public string Name
    {
        get;
        set => (field, IsNameSetExplicitly) = (value, true);
    }

    public string Namespace
    {
        get;
        set => (field, IsNamespaceSetExplicitly) = (value, true);
    }

    public bool IsReference
    {
        get;
        set => (field, IsReferenceSetExplicitly) = (value, true);
    }
}

[AttributeUsage(AttributeTargets.Class | AttributeTargets.Struct, Inherited = false)]
public sealed class CollectionDataContractAttribute : Attribute
{
    public bool IsNameSetExplicitly { get; private set; }
    public bool IsNamespaceSetExplicitly { get; private set; }
    public bool IsItemNameSetExplicitly { get; private set; }
    public bool IsKeyNameSetExplicitly { get; private set; }
    public bool IsValueNameSetExplicitly { get; private set; }
    public bool IsReferenceSetExplicitly { get; private set; }

    public string Name
    {
        get;
        set => (field, IsNameSetExplicitly) = (value, true);
    }

    public string Namespace
    {
        get;
        set => (field, IsNamespaceSetExplicitly) = (value, true);
    }

    public string ItemName
    {
        get;
        set => (field, IsItemNameSetExplicitly) = (value, true);
    }

    public string KeyName
    {
        get;
        set => (field, IsKeyNameSetExplicitly) = (value, true);
    }

    public string ValueName
    {
        get;
        set => (field, IsValueNameSetExplicitly) = (value, true);
    }

    public bool IsReference
    {
        get;
        set => (field, IsReferenceSetExplicitly) = (value, true);
    }
}

[AttributeUsage(AttributeTargets.Field | AttributeTargets.Property, Inherited = false)]
public sealed class DataMemberAttribute : Attribute
{
    public bool IsNameSetExplicitly { get; private set; }
    public bool IsRequired { get; set; }
    public bool EmitDefaultValue { get; set; } = true;

    public string Name
    {
        get;
        set => (field, IsNameSetExplicitly) = (value, true);
    }

    public int Order
    {
        get;
        set => field = value >= 0
            ? value
            : throw new InvalidDataContractException("Property 'Order' in DataMemberAttribute attribute cannot be a negative number.");
    } = -1;
}

[AttributeUsage(AttributeTargets.Field | AttributeTargets.Property, Inherited = false)]
public sealed class IgnoreDataMemberAttribute : Attribute;

[AttributeUsage(AttributeTargets.Field, Inherited = false)]
public sealed class EnumMemberAttribute : Attribute
{
    public bool IsValueSetExplicitly { get; private set; }

    public string Value
    {
        get;
        set => (field, IsValueSetExplicitly) = (value, true);
    }
}

[AttributeUsage(AttributeTargets.Class | AttributeTargets.Struct, Inherited = true, AllowMultiple = true)]
public sealed class KnownTypeAttribute : Attribute
{
    public KnownTypeAttribute(Type type) => Type = type;
    public KnownTypeAttribute(string methodName) => MethodName = methodName;

    public Type Type { get; }
    public string MethodName { get; }
}
