namespace System;

public sealed class DBNull : IConvertibleValue
{
    public static readonly DBNull Value = new();

    private DBNull() { }

    public TypeCode GetTypeCode() => TypeCode.DBNull;
    public override string ToString() => "";
    public string ToString(IFormatProvider provider) => "";

    InvalidCastException IConvertibleValue.Impossible(string target) => new("Object cannot be cast from DBNull to other types.");
}
