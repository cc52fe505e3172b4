using System.Globalization;
using System.Numerics;

namespace System;

public static partial class Convert
{
    public static readonly object DBNull = System.DBNull.Value;

    public static bool IsDBNull(object value) => value is System.DBNull;
    public static TypeCode GetTypeCode(object value) =>
        value is null ? TypeCode.Empty : (value as IConvertible)?.GetTypeCode() ?? TypeCode.Object;

    public static object ChangeType(object value, Type conversionType) => ChangeType(value, conversionType, null);
    public static object ChangeType(object value, TypeCode typeCode) => ChangeType(value, typeCode, null);

    public static object ChangeType(object value, Type conversionType, IFormatProvider provider)
    {
        ArgumentNullException.ThrowIfNull(conversionType);
        if (value is null)
            return conversionType.IsValueType ? throw new InvalidCastException("Null object cannot be converted to a value type.") : null;
        if (value is not IConvertible convertible) return value.GetType() == conversionType ? value : throw NotConvertible();
        if (conversionType == typeof(object)) return value;
        for (TypeCode code = TypeCode.Boolean; code <= TypeCode.String; code++)
            if (TypeOf(code) == conversionType) return ChangeType(value, code, provider);
        return convertible.ToType(conversionType, provider);
    }

    public static object ChangeType(object value, TypeCode typeCode, IFormatProvider provider)
    {
        if (value is null && typeCode is TypeCode.Empty or TypeCode.String or TypeCode.Object) return null;
        if (value is not IConvertible convertible) throw NotConvertible();
        return typeCode switch
        {
            TypeCode.Object => value,
            TypeCode.Empty or TypeCode.DBNull => throw new InvalidCastException($"Object cannot be cast to {typeCode}."),
            _ =>
                IConvertiblePrimitive.ChangeType(convertible, TypeOf(typeCode) ?? throw new ArgumentException("Unknown TypeCode value."),
                    provider),
        };
    }

    public static string ToString(byte value, int toBase) => InBase(value, toBase);
    public static string ToString(short value, int toBase) => InBase(value, toBase);
    public static string ToString(int value, int toBase) => InBase(value, toBase);
    public static string ToString(long value, int toBase) => InBase(value, toBase);

    internal static InvalidCastException Impossible(string source, string target) => new($"Invalid cast from '{source}' to '{target}'.");

    private static InvalidCastException NotConvertible() => new("Object must implement IConvertible.");

    private static Type TypeOf(TypeCode code) => code switch
    {
        TypeCode.Boolean => typeof(bool),
        TypeCode.Char => typeof(char),
        TypeCode.SByte => typeof(sbyte),
        TypeCode.Byte => typeof(byte),
        TypeCode.Int16 => typeof(short),
        TypeCode.UInt16 => typeof(ushort),
        TypeCode.Int32 => typeof(int),
        TypeCode.UInt32 => typeof(uint),
        TypeCode.Int64 => typeof(long),
        TypeCode.UInt64 => typeof(ulong),
        TypeCode.Single => typeof(float),
        TypeCode.Double => typeof(double),
        TypeCode.Decimal => typeof(decimal),
        TypeCode.DateTime => typeof(DateTime),
        TypeCode.String => typeof(string),
        _ => null,
    };

    private static T Fit<T>(long value) where T : struct, IPrimitiveInteger<T> =>
        T.Widen(T.Narrow(value)) == value && (T.IsSigned || value >= 0) ? T.Narrow(value) : throw Primitives.DoesNotFit<T>();

    private static T Fit<T>(ulong value) where T : struct, IPrimitiveInteger<T> =>
        value <= Whole<T>.Greatest ? T.Narrow((long)value) : throw Primitives.DoesNotFit<T>();

    /// <summary>Rounds to the nearest integer of a type with at most 32 bits.</summary>
    private static T Fit<T>(double value) where T : struct, IPrimitiveInteger<T> =>
        Math.Round(value) is >= int.MinValue and <= uint.MaxValue and var whole ? Fit<T>((long)whole) : throw Primitives.DoesNotFit<T>();

    private static int CheckBase(int radix) => radix is 2 or 8 or 10 or 16 ? radix : throw new ArgumentException("Invalid Base.");

    private static string InBase<T>(T value, int radix) where T : struct, IPrimitiveInteger<T>
    {
        if (CheckBase(radix) == 10) return value.ToString(null, NumberFormatInfo.InvariantInfo);
        ulong bits = Whole<T>.Bits(value);
        int bitsPerDigit = BitOperations.Log2((uint)radix);
        string text = Natives.NewString(BitOperations.Log2(bits) / bitsPerDigit + 1);
        for (int i = text.Length - 1; i >= 0; i--, bits >>= bitsPerDigit)
            text.Writable[i] = HexDigits(lowercase: true)[(int)bits & (radix - 1)];
        return text;
    }

    /// <summary>In base ten the text is a signed number; in the others it is the bits of the result.</summary>
    private static T FromBase<T>(string text, int radix) where T : struct, IPrimitiveInteger<T>
    {
        CheckBase(radix);
        if (text is null) return default;
        if (text.Length == 0) Fail.OutOfRange();
        bool negative = text[0] == '-';
        if (negative && radix != 10) Fail.Argument("String cannot contain a minus sign if the base is not 10.");
        if (negative && !T.IsSigned)
            throw new OverflowException("The string was being parsed as an unsigned number and could not have a minus sign.");
        ReadOnlySpan<char> digits = text.AsSpan(text[0] is '-' or '+' ? 1 : 0);
        if (radix == 16 && digits is ['0', 'x' or 'X', ..]) digits = digits[2..];

        // A small type is read as an int, so a bad digit is noticed before a value that is too large only for that type.
        ulong size = 0, limit = radix != 10 ? Whole<T>.Mask : Whole<T>.Greatest + (negative ? 1u : 0);
        ulong limitWhileReading = Math.Max(limit, radix != 10 || !T.IsSigned ? uint.MaxValue : int.MaxValue + (negative ? 1u : 0));
        int count = 0;
        for (; count < digits.Length && IntegerText.HexValue(digits[count]) is var digit && digit < radix; count++)
        {
            if (size > (limitWhileReading - (uint)digit) / (uint)radix) throw Primitives.DoesNotFit<T>();
            size = size * (uint)radix + (uint)digit;
        }
        if (count == 0) throw new FormatException("Could not find any recognizable digits.");
        if (count < digits.Length) throw new FormatException("Additional non-parsable characters are at the end of the string.");
        if (size > limit) throw Primitives.DoesNotFit<T>();
        return T.Narrow(negative ? -(long)size : (long)size);
    }
}
