using Interp.Reflection;

namespace System;

[Serializable]
public abstract class Enum : ValueType, IComparable, ISpanFormattable, IConvertible
{
    protected Enum() { }

    private EnumTable Table => ((RuntimeType)GetType()).EnumTable;
    private ulong Bits => EnumTable.Read((object)this);
    internal IConvertible Integer => (IConvertible)Table.BoxInteger(Bits);

    public static Type GetUnderlyingType(Type enumType) => Required(enumType).GetEnumUnderlyingType();
    public static string[] GetNames(Type enumType) => Required(enumType).GetEnumNames();
    public static string[] GetNames<TEnum>() where TEnum : struct, Enum => GetNames(typeof(TEnum));
    public static string GetName<TEnum>(TEnum value) where TEnum : struct, Enum =>
        ((RuntimeType)typeof(TEnum)).EnumTable.NameOf(EnumTable.Read(value));
    public static bool IsDefined<TEnum>(TEnum value) where TEnum : struct, Enum => GetName(value) is not null;
    public static Array GetValues(Type enumType) => Required(enumType).GetEnumValues();
    public static Array GetValuesAsUnderlyingType(Type enumType) => Required(enumType).GetEnumValuesAsUnderlyingType();
    public static Array GetValuesAsUnderlyingType<TEnum>() where TEnum : struct, Enum => GetValuesAsUnderlyingType(typeof(TEnum));

    public static TEnum[] GetValues<TEnum>() where TEnum : struct, Enum
    {
        ulong[] bits = ((RuntimeType)typeof(TEnum)).EnumTable.values;
        var values = new TEnum[bits.Length];
        for (int i = 0; i < values.Length; i++) values[i] = EnumTable.As<TEnum>(bits[i]);
        return values;
    }

    public static string GetName(Type enumType, object value) => Required(enumType).GetEnumName(value);
    public static bool IsDefined(Type enumType, object value) => Required(enumType).IsEnumDefined(value);

    internal static string NameOf(RuntimeType enumType, object value)
    {
        ArgumentNullException.ThrowIfNull(value);
        EnumTable table = EnumTable.Of(enumType);
        ulong wide = Widen(value);
        ulong bits = table.Truncate(wide);
        return wide == (table.isSigned ? (ulong)table.Signed(bits) : bits) ? table.NameOf(bits) : null;
    }

    internal static bool Defines(RuntimeType enumType, object value)
    {
        ArgumentNullException.ThrowIfNull(value);
        EnumTable table = EnumTable.Of(enumType);
        if (value is string name) return table.IndexOf(name, false) >= 0;
        if (!IsInteger(value)) Fail.InvalidOperation("Unknown enum type.");
        return table.NameOf(BitsOfSameType(enumType, value)) is not null;
    }

    public static string Format(Type enumType, object value, string format)
    {
        EnumTable table = EnumTable.Of(enumType);
        ArgumentNullException.ThrowIfNull(value);
        ArgumentNullException.ThrowIfNull(format);
        return table.Format(BitsOfSameType(enumType, value), format.Length == 0 ? "?" : format);
    }

    public static bool TryFormat<TEnum>(TEnum value, Span<char> destination, out int charsWritten, ReadOnlySpan<char> format = default)
        where TEnum : struct => TryCopy(EnumTable.Of(typeof(TEnum)).Format(EnumTable.Read(value), format), destination, out charsWritten);

    public static object ToObject(Type enumType, object value) => ToObject(enumType, Widen(value));

    public static object ToObject(Type enumType, sbyte value) => ToObject(enumType, (ulong)value);
    public static object ToObject(Type enumType, byte value) => ToObject(enumType, (ulong)value);
    public static object ToObject(Type enumType, short value) => ToObject(enumType, (ulong)value);
    public static object ToObject(Type enumType, ushort value) => ToObject(enumType, (ulong)value);
    public static object ToObject(Type enumType, int value) => ToObject(enumType, (ulong)value);
    public static object ToObject(Type enumType, uint value) => ToObject(enumType, (ulong)value);
    public static object ToObject(Type enumType, long value) => ToObject(enumType, (ulong)value);
    public static object ToObject(Type enumType, ulong value) => EnumTable.Of(enumType).Box(value);

    public static object Parse(Type enumType, string value) => Parse(enumType, value, false);
    public static object Parse(Type enumType, string value, bool ignoreCase) => Parse(enumType, Required(value), ignoreCase);
    public static object Parse(Type enumType, ReadOnlySpan<char> value) => Parse(enumType, value, false);
    public static object Parse(Type enumType, ReadOnlySpan<char> value, bool ignoreCase) =>
        ToObject(enumType, EnumTable.Of(enumType).Parse(value, ignoreCase));

    public static TEnum Parse<TEnum>(string value) where TEnum : struct => Parse<TEnum>(Required(value), false);
    public static TEnum Parse<TEnum>(string value, bool ignoreCase) where TEnum : struct => Parse<TEnum>(Required(value), ignoreCase);
    public static TEnum Parse<TEnum>(ReadOnlySpan<char> value) where TEnum : struct => Parse<TEnum>(value, false);
    public static TEnum Parse<TEnum>(ReadOnlySpan<char> value, bool ignoreCase) where TEnum : struct =>
        EnumTable.As<TEnum>(EnumTable.Of(typeof(TEnum)).Parse(value, ignoreCase));

    public static bool TryParse(Type enumType, string value, out object result) => TryParse(enumType, value, false, out result);
    public static bool TryParse(Type enumType, ReadOnlySpan<char> value, out object result) => TryParse(enumType, value, false, out result);

    public static bool TryParse(Type enumType, string value, bool ignoreCase, out object result)
    {
        result = null;
        return value is not null && TryParse(enumType, value.AsSpan(), ignoreCase, out result);
    }

    public static bool TryParse(Type enumType, ReadOnlySpan<char> value, bool ignoreCase, out object result)
    {
        result = EnumTable.Of(enumType).TryParse(value, ignoreCase, out ulong bits) ? ToObject(enumType, bits) : null;
        return result is not null;
    }

    public static bool TryParse<TEnum>(string value, out TEnum result) where TEnum : struct => TryParse(value.AsSpan(), false, out result);
    public static bool TryParse<TEnum>(string value, bool ignoreCase, out TEnum result) where TEnum : struct =>
        TryParse(value.AsSpan(), ignoreCase, out result);
    public static bool TryParse<TEnum>(ReadOnlySpan<char> value, out TEnum result) where TEnum : struct =>
        TryParse(value, false, out result);

    public static bool TryParse<TEnum>(ReadOnlySpan<char> value, bool ignoreCase, out TEnum result) where TEnum : struct
    {
        bool parsed = EnumTable.Of(typeof(TEnum)).TryParse(value, ignoreCase, out ulong bits);
        result = EnumTable.As<TEnum>(bits);
        return parsed;
    }

    public bool HasFlag(Enum flag)
    {
        ArgumentNullException.ThrowIfNull(flag);
        if (!Intrinsics.SameClass(this, flag))
            Fail.Argument($"The argument type, '{flag.GetType()}', is not the same as the enum type '{GetType()}'.");
        return (flag.Bits & ~Bits) == 0;
    }

    public int CompareTo(object target)
    {
        if (target is null) return 1;
        if (!Intrinsics.SameClass(this, target)) throw OtherEnum(target, GetType());
        (EnumTable table, ulong other) = (Table, ((Enum)target).Bits);
        return table.isSigned ? table.Signed(Bits).CompareTo(table.Signed(other)) : Bits.CompareTo(other);
    }

    public override bool Equals(object obj) => obj is not null && Intrinsics.SameClass(this, obj) && Bits == ((Enum)obj).Bits;
    public override int GetHashCode() => Integer.GetHashCode();
    public override string ToString() => Table.Format(Bits, default);
    public string ToString(string format) => Table.Format(Bits, format);
    public string ToString(IFormatProvider provider) => ToString();
    public string ToString(string format, IFormatProvider provider) => ToString(format);
    public TypeCode GetTypeCode() => Integer.GetTypeCode();

    bool ISpanFormattable.TryFormat(Span<char> destination, out int charsWritten, ReadOnlySpan<char> format, IFormatProvider provider) =>
        TryCopy(Table.Format(Bits, format), destination, out charsWritten);

    bool IConvertible.ToBoolean(IFormatProvider provider) => Integer.ToBoolean(provider);
    char IConvertible.ToChar(IFormatProvider provider) => Integer.ToChar(provider);
    sbyte IConvertible.ToSByte(IFormatProvider provider) => Integer.ToSByte(provider);
    byte IConvertible.ToByte(IFormatProvider provider) => Integer.ToByte(provider);
    short IConvertible.ToInt16(IFormatProvider provider) => Integer.ToInt16(provider);
    ushort IConvertible.ToUInt16(IFormatProvider provider) => Integer.ToUInt16(provider);
    int IConvertible.ToInt32(IFormatProvider provider) => Integer.ToInt32(provider);
    uint IConvertible.ToUInt32(IFormatProvider provider) => Integer.ToUInt32(provider);
    long IConvertible.ToInt64(IFormatProvider provider) => Integer.ToInt64(provider);
    ulong IConvertible.ToUInt64(IFormatProvider provider) => Integer.ToUInt64(provider);
    float IConvertible.ToSingle(IFormatProvider provider) => Integer.ToSingle(provider);
    double IConvertible.ToDouble(IFormatProvider provider) => Integer.ToDouble(provider);
    decimal IConvertible.ToDecimal(IFormatProvider provider) => Integer.ToDecimal(provider);
    DateTime IConvertible.ToDateTime(IFormatProvider provider) => throw new InvalidCastException("Invalid cast from 'Enum' to 'DateTime'.");
    object IConvertible.ToType(Type type, IFormatProvider provider) =>
        type == typeof(Enum) ? this : IConvertiblePrimitive.ChangeType(this, type, provider);

    // The runtime calls these in place of HasFlag where it sees both values being boxed.
    private static bool HasIntFlag(int value, int flag) => (value & flag) == flag;
    private static bool HasLongFlag(long value, long flag) => (value & flag) == flag;

    private static ReadOnlySpan<char> Required(string value) => value ?? throw new ArgumentNullException(nameof(value));

    private static Type Required(Type enumType) => enumType ?? throw new ArgumentNullException(nameof(enumType));

    internal static bool IsInteger(object value) => EnumTable.PrimitiveOf(value) is >= PrimitiveKind.Bool and <= PrimitiveKind.U64;

    private static bool TryCopy(string text, Span<char> destination, out int charsWritten)
    {
        bool fits = text.TryCopyTo(destination);
        charsWritten = fits ? text.Length : 0;
        return fits;
    }

    /// <summary>Any enum or integer, extended to 64 bits as its sign demands.</summary>
    internal static ulong Widen(object value)
    {
        ArgumentNullException.ThrowIfNull(value);
        if (!IsInteger(value))
            Fail.Argument("The value passed in must be an enum base or an underlying type for an enum, such as an Int32.", nameof(value));
        bool isSigned = EnumTable.PrimitiveOf(value) is PrimitiveKind.I8 or PrimitiveKind.I16 or PrimitiveKind.I32;
        return isSigned ? (ulong)((IConvertible)value).ToInt64(null) : EnumTable.Read(value);
    }

    private static ulong BitsOfSameType(Type enumType, object value)
    {
        if (value is Enum && value.GetType() != enumType) throw OtherEnum(value, enumType);
        Type underlying = enumType.GetEnumUnderlyingType();
        if (value is not Enum && value.GetType() != underlying)
        {
            Fail.Argument("Enum underlying type and the object must be same type or object must be a String. "
                + $"Type passed in was '{value.GetType()}'; the enum underlying type was '{underlying}'.");
        }
        return EnumTable.Read(value);
    }

    private static ArgumentException OtherEnum(object value, Type enumType) =>
        new($"Object must be the same type as the enum. The type passed in was '{value.GetType()}'; the enum type was '{enumType}'.");
}
