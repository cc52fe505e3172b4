using System.Numerics;

namespace Interp;

/// <summary>What a conversion does with a value that does not fit.</summary>
internal enum Narrowing
{
    Checked,
    Saturating,
    Truncating,
}

/// <summary>Converts between any two primitive number types. The tests on types fold away in each instantiation.</summary>
internal static class Primitives
{
    /// <summary>Returns false if either type is not primitive.</summary>
    internal static bool TryConvert<TFrom, TTo>(TFrom value, Narrowing mode, out TTo result)
    {
        result = default;
        if (Intrinsics.Is<TFrom, double>()) return TryFromReal(Unsafe.As<TFrom, double>(ref value), mode, ref result);
        if (Intrinsics.Is<TFrom, float>()) return TryFromReal(Unsafe.As<TFrom, float>(ref value), mode, ref result);
        if (!IsInteger<TFrom>()) return false;

        int spare = 64 - Unsafe.SizeOf<TFrom>() * 8;
        long bits = (long)EnumBits.Of(value);
        if (IsSigned<TFrom>()) bits = bits << spare >> spare;
        bool negative = IsSigned<TFrom>() && bits < 0;
        if (Intrinsics.Is<TTo, double>()) Unsafe.As<TTo, double>(ref result) = negative ? (double)bits : (double)(ulong)bits;
        else if (Intrinsics.Is<TTo, float>()) Unsafe.As<TTo, float>(ref result) = negative ? (float)bits : (float)(ulong)bits;
        else if (!IsInteger<TTo>()) return false;
        else if (mode == Narrowing.Truncating || (negative ? bits >= Least<TTo>() : (ulong)bits <= Greatest<TTo>()))
            result = Low<TTo>(bits);
        else result = Limit<TTo>(negative, mode);
        return true;
    }

    /// <summary>As a cast does, this saturates at the limits of an int before it narrows to a smaller type.</summary>
    internal static T Cast<T>(double value) where T : IBinaryInteger<T> =>
        IsInteger<T>() && Unsafe.SizeOf<T>() < sizeof(int) ? Low<T>((int)value) : T.CreateSaturating(value);

    /// <summary>What <c>CompareTo(object)</c> does with anything that is not of the type's own.</summary>
    internal static int CompareToForeign(object value, string typeName) =>
        value is null ? 1 : throw new ArgumentException($"Object must be of type {typeName}.");

    internal static OverflowException DoesNotFit<T>() => new("Value was either too large or too small for " + default(T) switch
    {
        sbyte => "a signed byte.",
        byte => "an unsigned byte.",
        char => "a character.",
        short => "an Int16.",
        ushort => "a UInt16.",
        int => "an Int32.",
        uint => "a UInt32.",
        long or nint => "an Int64.",
        _ => "a UInt64.",
    });

    private static bool TryFromReal<TTo>(double value, Narrowing mode, ref TTo result)
    {
        double whole = Math.Truncate(value);
        if (Intrinsics.Is<TTo, double>()) Unsafe.As<TTo, double>(ref result) = value;
        else if (Intrinsics.Is<TTo, float>()) Unsafe.As<TTo, float>(ref result) = (float)value;
        else if (!IsInteger<TTo>()) return false;
        else if (whole >= Least<TTo>() && whole < Greatest<TTo>() + 1.0) result = Low<TTo>(whole < 0 ? (long)whole : (long)(ulong)whole);
        else if (mode == Narrowing.Checked || !double.IsNaN(value)) result = Limit<TTo>(value < 0, mode);
        return true;
    }

    private static bool IsSigned<T>() =>
        Intrinsics.Is<T, int>() || Intrinsics.Is<T, long>() || Intrinsics.Is<T, short>() || Intrinsics.Is<T, sbyte>()
            || Intrinsics.Is<T, nint>();

    private static bool IsInteger<T>() =>
        IsSigned<T>() || Intrinsics.Is<T, uint>() || Intrinsics.Is<T, ulong>() || Intrinsics.Is<T, ushort>()
        || Intrinsics.Is<T, byte>() || Intrinsics.Is<T, nuint>() || Intrinsics.Is<T, char>();

    private static ulong Greatest<T>() => ulong.MaxValue >> (64 - Unsafe.SizeOf<T>() * 8 + (IsSigned<T>() ? 1 : 0));
    private static long Least<T>() => IsSigned<T>() ? ~(long)Greatest<T>() : 0;
    private static T Low<T>(long bits) => Unsafe.As<long, T>(ref bits);

    private static T Limit<T>(bool negative, Narrowing mode) =>
        mode == Narrowing.Checked ? throw new OverflowException() : Low<T>(negative ? Least<T>() : (long)Greatest<T>());
}
