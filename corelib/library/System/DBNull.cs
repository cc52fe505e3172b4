using System.Runtime.Serialization;

namespace System;

[Serializable]
public sealed class DBNull : IConvertibleValue, ISerializable
{
    public static readonly DBNull Value = new();

    private DBNull() { }

    public void GetObjectData(SerializationInfo info, StreamingContext context) => throw new PlatformNotSupportedException();
    public TypeCode GetTypeCode() => TypeCode.DBNull;
    public override string ToString() => "";
    public string ToString(IFormatProvider provider) => "";

    InvalidCastException IConvertibleValue.Impossible(string target) => new("Object cannot be cast from DBNull to other types.");
}
