using System.Globalization;

namespace System.Runtime.Serialization;

public interface IFormatterConverter
{
    object Convert(object value, Type type);
    object Convert(object value, TypeCode typeCode);
    bool ToBoolean(object value);
    char ToChar(object value);
    sbyte ToSByte(object value);
    byte ToByte(object value);
    short ToInt16(object value);
    ushort ToUInt16(object value);
    int ToInt32(object value);
    uint ToUInt32(object value);
    long ToInt64(object value);
    ulong ToUInt64(object value);
    float ToSingle(object value);
    double ToDouble(object value);
    decimal ToDecimal(object value);
    DateTime ToDateTime(object value);
    string ToString(object value);
}

public class FormatterConverter : IFormatterConverter
{
    public object Convert(object value, Type type) => System.Convert.ChangeType(NotNull(value), type, CultureInfo.InvariantCulture);
    public object Convert(object value, TypeCode typeCode) => System.Convert.ChangeType(NotNull(value), typeCode, CultureInfo.InvariantCulture);
    public bool ToBoolean(object value) => System.Convert.ToBoolean(NotNull(value), CultureInfo.InvariantCulture);
    public char ToChar(object value) => System.Convert.ToChar(NotNull(value), CultureInfo.InvariantCulture);
    public sbyte ToSByte(object value) => System.Convert.ToSByte(NotNull(value), CultureInfo.InvariantCulture);
    public byte ToByte(object value) => System.Convert.ToByte(NotNull(value), CultureInfo.InvariantCulture);
    public short ToInt16(object value) => System.Convert.ToInt16(NotNull(value), CultureInfo.InvariantCulture);
    public ushort ToUInt16(object value) => System.Convert.ToUInt16(NotNull(value), CultureInfo.InvariantCulture);
    public int ToInt32(object value) => System.Convert.ToInt32(NotNull(value), CultureInfo.InvariantCulture);
    public uint ToUInt32(object value) => System.Convert.ToUInt32(NotNull(value), CultureInfo.InvariantCulture);
    public long ToInt64(object value) => System.Convert.ToInt64(NotNull(value), CultureInfo.InvariantCulture);
    public ulong ToUInt64(object value) => System.Convert.ToUInt64(NotNull(value), CultureInfo.InvariantCulture);
    public float ToSingle(object value) => System.Convert.ToSingle(NotNull(value), CultureInfo.InvariantCulture);
    public double ToDouble(object value) => System.Convert.ToDouble(NotNull(value), CultureInfo.InvariantCulture);
    public decimal ToDecimal(object value) => System.Convert.ToDecimal(NotNull(value), CultureInfo.InvariantCulture);
    public DateTime ToDateTime(object value) => System.Convert.ToDateTime(NotNull(value), CultureInfo.InvariantCulture);
    public string ToString(object value) => System.Convert.ToString(NotNull(value), CultureInfo.InvariantCulture);

    private static object NotNull(object value) => value ?? throw new ArgumentNullException(nameof(value));
}
