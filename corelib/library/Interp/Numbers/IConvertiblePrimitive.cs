using System.Numerics;

namespace Interp;

/// <summary>The <c>IConvertible</c> members of the primitives and <c>string</c>.</summary>
internal interface IConvertiblePrimitive : IConvertible
{
    sbyte IConvertible.ToSByte(IFormatProvider provider) => ToInteger<sbyte>(provider);
    byte IConvertible.ToByte(IFormatProvider provider) => ToInteger<byte>(provider);
    short IConvertible.ToInt16(IFormatProvider provider) => ToInteger<short>(provider);
    ushort IConvertible.ToUInt16(IFormatProvider provider) => ToInteger<ushort>(provider);
    int IConvertible.ToInt32(IFormatProvider provider) => ToInteger<int>(provider);
    uint IConvertible.ToUInt32(IFormatProvider provider) => ToInteger<uint>(provider);
    long IConvertible.ToInt64(IFormatProvider provider) => ToInteger<long>(provider);
    ulong IConvertible.ToUInt64(IFormatProvider provider) => ToInteger<ulong>(provider);

    char IConvertible.ToChar(IFormatProvider provider) => this switch
    {
        string text => char.Parse(text),
        bool or float or double => throw Impossible("Char"),
        _ => ToInteger<char>(provider),
    };

    bool IConvertible.ToBoolean(IFormatProvider provider) => this is string text ? bool.Parse(text) : ToReal("Boolean") != 0;
    double IConvertible.ToDouble(IFormatProvider provider) => this is string text ? double.Parse(text, provider) : ToReal("Double");
    float IConvertible.ToSingle(IFormatProvider provider) => this is string text ? float.Parse(text, provider) : (float)ToReal("Single");

    decimal IConvertible.ToDecimal(IFormatProvider provider) => this switch
    {
        string text => decimal.Parse(text, provider),
        char => throw Impossible("Decimal"),
        double number => new decimal(number),
        float number => new decimal(number),
        ulong number => new decimal(number),
        _ => new decimal(ToInt64(provider)),
    };

    DateTime IConvertible.ToDateTime(IFormatProvider provider) =>
        this is string text ? DateTime.Parse(text, provider) : throw Impossible("DateTime");

    object IConvertible.ToType(Type conversionType, IFormatProvider provider) => ChangeType(this, conversionType, provider);

    /// <summary>What <c>ToType</c> does for every built-in type: calls the conversion that the target type names.</summary>
    internal static object ChangeType(IConvertible value, Type targetType, IFormatProvider provider)
    {
        ArgumentNullException.ThrowIfNull(targetType);
        if (targetType == value.GetType() || targetType == typeof(object)) return value;
        if (targetType == typeof(sbyte)) return value.ToSByte(provider);
        if (targetType == typeof(byte)) return value.ToByte(provider);
        if (targetType == typeof(short)) return value.ToInt16(provider);
        if (targetType == typeof(ushort)) return value.ToUInt16(provider);
        if (targetType == typeof(int)) return value.ToInt32(provider);
        if (targetType == typeof(uint)) return value.ToUInt32(provider);
        if (targetType == typeof(long)) return value.ToInt64(provider);
        if (targetType == typeof(ulong)) return value.ToUInt64(provider);
        if (targetType == typeof(char)) return value.ToChar(provider);
        if (targetType == typeof(bool)) return value.ToBoolean(provider);
        if (targetType == typeof(float)) return value.ToSingle(provider);
        if (targetType == typeof(double)) return value.ToDouble(provider);
        if (targetType == typeof(decimal)) return value.ToDecimal(provider);
        if (targetType == typeof(DateTime)) return value.ToDateTime(provider);
        if (targetType == typeof(string)) return value.ToString(provider);
        throw new InvalidCastException($"Invalid cast from '{value.GetType()}' to '{targetType}'.");
    }

    private T ToInteger<T>(IFormatProvider provider) where T : struct, IPrimitiveInteger<T>
    {
        if (this is string text) return T.Parse(text, provider);
        try
        {
            return this switch
            {
                bool flag => flag ? T.One : T.Zero,
                char letter => T.CreateChecked(letter),
                long number => T.CreateChecked(number),
                ulong number => T.CreateChecked(number),
                _ => T.CreateChecked(Math.Round(ToReal(null))),
            };
        }
        catch (OverflowException) when (this is not (float or double) || Whole<T>.Width < 64)
        {
            throw Primitives.DoesNotFit<T>();
        }
    }

    private double ToReal(string target) => this switch
    {
        bool flag => flag ? 1 : 0,
        sbyte number => number,
        byte number => number,
        short number => number,
        ushort number => number,
        int number => number,
        uint number => number,
        long number => number,
        ulong number => number,
        float number => number,
        double number => number,
        _ => throw Impossible(target),
    };

    private InvalidCastException Impossible(string target) => new($"Invalid cast from '{GetType().Name}' to '{target}'.");
}
