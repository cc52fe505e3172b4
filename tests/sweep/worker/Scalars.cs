using System.Numerics;
using System.Reflection;

namespace Sweep;

/// <summary>Makes numbers, characters, enums and times.</summary>
static class Scalars
{
    /// <summary>The greatest size for a member that cannot be given a huge one.</summary>
    public const int Modest = 300;

    static readonly string[] MeasureWords =
    [
        "count", "length", "capacity", "size", "width", "index", "offset", "start", "position", "exponent", "shift", "digits", "decimals",
        "level", "iterations", "rank", "dimension", "inclusive", "exclusive", "alignment",
    ];

    static readonly string[] WaitWords = ["timeout", "delay", "duetime", "period"];

    static readonly double[] OddReals =
    [
        double.NaN, double.PositiveInfinity, double.NegativeInfinity, 0, -0.0, 1, -1, double.MaxValue, double.MinValue, double.Epsilon,
        float.MaxValue, float.Epsilon, 2.2250738585072014E-308, 0.5, -0.5, 1.5, 2.5, 0.49999999999999994, 255.5, 65504, 65520, 2147483647.5,
        -2147483648.5, 4294967296, 9007199254740992, 9223372036854775808, 18446744073709551616d, 7.922816251426434E+28, 1e15, 1e21, 1e-5,
        1e-30, 3.402823669209385E+38, Math.PI,
    ];

    public static bool Makes(Type type) => type.IsPrimitive || type == typeof(decimal) || type == typeof(Half) || type == typeof(Int128)
        || type == typeof(UInt128) || type == typeof(BigInteger) || type == typeof(TimeSpan);

    /// <summary>Whether the parameter is a size or a position. It is small, or else so large that it fails at once.</summary>
    public static bool IsMeasure(string name) => Array.Exists(MeasureWords, name.ToLowerInvariant().Contains) || IsWait(name);

    public static object Make(Dice dice, Type type, string member, string name, bool isEdge)
    {
        if (type == typeof(bool)) return dice.OneIn(2);
        if (type == typeof(char)) return dice.Pick((isEdge ? Texts.OddCharacters : "aabbcABCxz019 ,.-").ToCharArray());
        if (type == typeof(double)) return Real(dice, isEdge);
        if (type == typeof(float)) return (float)Real(dice, isEdge);
        if (type == typeof(Half)) return (Half)Real(dice, isEdge);
        if (type == typeof(decimal)) return Decimal(dice, isEdge);
        if (type == typeof(TimeSpan)) return IsWait(name) ? TimeSpan.FromMilliseconds(Wait(dice, isEdge)) : Duration(dice, isEdge);
        if (type == typeof(BigInteger)) return IsMeasure(name) ? dice.Between(-1, 40) : Big(dice, isEdge);
        if (type == typeof(Int128)) return (Int128)Wide(dice, isEdge);
        if (type == typeof(UInt128)) return Wide(dice, isEdge);
        if (type == typeof(byte) && name == "item") return (byte)(dice.OneIn(2) ? dice.Between('a', 'e') : dice.Below(256));
        long value = IsWait(name) ? Wait(dice, isEdge)
            : IsMeasure(name) || member.Contains('*') ? Measure(dice, type, member, isEdge)
            : isEdge ? OddInteger(dice, Bits(type))
            : Integer(dice, name);
        return Truncate(value, type);
    }

    public static object Enumeration(Dice dice, Type type, bool isEdge)
    {
        long[] values = [.. type.GetFields(BindingFlags.Public | BindingFlags.Static)
            .Select(field => field.GetRawConstantValue() is ulong large ? (long)large : Convert.ToInt64(field.GetRawConstantValue()))
            .Distinct().Order().DefaultIfEmpty()];
        if (isEdge) return Enum.ToObject(type, dice.Pick(-1, values[^1] + 1, values[^1] * 2, 1 << 20, int.MaxValue));
        bool combines = type.IsDefined(typeof(FlagsAttribute), false) && dice.OneIn(2);
        return Enum.ToObject(type, combines ? dice.Pick(values) | dice.Pick(values) : dice.Pick(values));
    }

    static bool IsWait(string name) => Array.Exists(WaitWords, name.ToLowerInvariant().Contains);

    /// <summary>No time at all, or an invalid time.</summary>
    static int Wait(Dice dice, bool isEdge) => isEdge ? dice.Pick(-2, int.MinValue) : 0;

    static long Measure(Dice dice, Type type, string member, bool isEdge)
    {
        if (!isEdge) return dice.Pick(0, 0, 0, 1, 1, 1, 2, 2, 3, 4, 5, 8);
        // These would work through the whole count, or go that far past a pointer.
        bool mustBeModest = Array.Exists(["BigInteger::", "Parallel::", "SpinWait", "*"], member.Contains);
        long most = mustBeModest ? Modest : Bits(type) == 64 ? long.MaxValue : int.MaxValue;
        return dice.Pick(-1, -1, -2, 7, 16, 29, 33, 64, 100, most, most, -most - 1);
    }

    static long Integer(Dice dice, string name) => name switch
    {
        "year" => dice.Pick(1, 1900, 1999, 2000, 2021, 2024, 9999),
        "month" => dice.Between(1, 12),
        "day" or "week" => dice.Between(1, 31),
        "era" => dice.Between(0, 1),
        "hour" or "minute" or "second" or "millisecond" or "microsecond" => dice.Between(0, 24),
        "fromBase" or "toBase" => dice.Pick(2, 8, 10, 16),
        "codepage" => dice.Pick(0, 1200, 1201, 12000, 20127, 28591, 65001),
        "item" or "key" => dice.Between(0, 6),
        _ => dice.OneIn(3) ? dice.Between(-300, 3000) : dice.Between(-2, 9),
    };

    static long OddInteger(Dice dice, int bits)
    {
        long least = -1L << (bits - 1), power = 1L << dice.Below(bits), random = (long)dice.Next() >> (64 - bits);
        return dice.Pick(0, -1, least, least, least + 1, ~least, ~least, power, power - 1, -power, random, random);
    }

    static int Bits(Type type) => Type.GetTypeCode(type) switch
    {
        TypeCode.Byte or TypeCode.SByte => 8,
        TypeCode.Int16 or TypeCode.UInt16 => 16,
        TypeCode.Int32 or TypeCode.UInt32 => 32,
        _ => 64,
    };

    static object Truncate(long value, Type type) => Type.GetTypeCode(type) switch
    {
        TypeCode.Byte => (byte)value,
        TypeCode.SByte => (sbyte)value,
        TypeCode.Int16 => (short)value,
        TypeCode.UInt16 => (ushort)value,
        TypeCode.Int32 => (int)value,
        TypeCode.UInt32 => (uint)value,
        TypeCode.Int64 => value,
        TypeCode.UInt64 => (ulong)value,
        _ => type == typeof(nint) ? (nint)value : (object)(nuint)value,
    };

    static double Real(Dice dice, bool isEdge)
    {
        if (!isEdge) return dice.Between(-2000, 2000) / dice.Pick(1.0, 4, 7, 100, 200, 1000, 2000);
        if (!dice.OneIn(4)) return dice.Pick(OddReals);
        long exponent = 1023 + (dice.OneIn(4) ? dice.Between(-1023, 1023) : dice.Between(-40, 130));
        return BitConverter.Int64BitsToDouble((long)(dice.Next() & 0x800f_ffff_ffff_ffff) | (exponent << 52));
    }

    static decimal Decimal(Dice dice, bool isEdge)
    {
        if (!isEdge) return new decimal(dice.Below(dice.Pick(10, 1000, 1000000)), 0, 0, dice.OneIn(3), (byte)dice.Below(5));
        int Part() => dice.Pick(0, 0, -1, 1, (int)dice.Next());
        return dice.OneIn(4) ? dice.Pick(decimal.MaxValue, decimal.MinValue, 0m, 0.5m, 2.5m, -1m, 255.5m, 2147483647.5m)
            : new decimal(Part(), Part(), Part(), dice.OneIn(2), (byte)dice.Pick(0, 28, dice.Below(29)));
    }

    static UInt128 Wide(Dice dice, bool isEdge) =>
        isEdge ? new UInt128((ulong)OddInteger(dice, 64), (ulong)OddInteger(dice, 64)) : (UInt128)(Int128)Integer(dice, "");

    static BigInteger Big(Dice dice, bool isEdge)
    {
        if (!isEdge) return dice.OneIn(2) ? Integer(dice, "") : OddInteger(dice, 64);
        BigInteger value = OddInteger(dice, 32);
        for (int i = dice.Pick(0, 1, 2, 3, 4, 9, 40); i > 0; i--) value = (value << 32) + (uint)OddInteger(dice, 32);
        return value;
    }

    static TimeSpan Duration(Dice dice, bool isEdge) => new(isEdge ? OddInteger(dice, 64)
        : dice.Between(-14, 30) * dice.Pick(TimeSpan.TicksPerHour, TimeSpan.TicksPerMinute * 30, TimeSpan.TicksPerDay, 12345678901));
}
