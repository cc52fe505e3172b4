namespace Interp;

/// <summary>The <c>IConvertible</c> members of a type that converts to nothing but itself and a string.</summary>
internal interface IConvertibleValue : IConvertible
{
    InvalidCastException Impossible(string target) => Convert.Impossible(GetType().Name, target);

    bool IConvertible.ToBoolean(IFormatProvider provider) => throw Impossible("Boolean");
    char IConvertible.ToChar(IFormatProvider provider) => throw Impossible("Char");
    sbyte IConvertible.ToSByte(IFormatProvider provider) => throw Impossible("SByte");
    byte IConvertible.ToByte(IFormatProvider provider) => throw Impossible("Byte");
    short IConvertible.ToInt16(IFormatProvider provider) => throw Impossible("Int16");
    ushort IConvertible.ToUInt16(IFormatProvider provider) => throw Impossible("UInt16");
    int IConvertible.ToInt32(IFormatProvider provider) => throw Impossible("Int32");
    uint IConvertible.ToUInt32(IFormatProvider provider) => throw Impossible("UInt32");
    long IConvertible.ToInt64(IFormatProvider provider) => throw Impossible("Int64");
    ulong IConvertible.ToUInt64(IFormatProvider provider) => throw Impossible("UInt64");
    float IConvertible.ToSingle(IFormatProvider provider) => throw Impossible("Single");
    double IConvertible.ToDouble(IFormatProvider provider) => throw Impossible("Double");
    decimal IConvertible.ToDecimal(IFormatProvider provider) => throw Impossible("Decimal");
    DateTime IConvertible.ToDateTime(IFormatProvider provider) => this is DateTime date ? date : throw Impossible("DateTime");
    object IConvertible.ToType(Type conversionType, IFormatProvider provider) =>
        IConvertiblePrimitive.ChangeType(this, conversionType, provider);
}
