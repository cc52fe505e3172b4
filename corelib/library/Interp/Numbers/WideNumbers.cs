using System.Numerics;

namespace Interp;

/// <summary>
/// Converts between any two built-in number types, by way of a double, a decimal or a <see cref="BigInteger"/>: whichever holds
/// the source exactly. The tests on types fold away in each instantiation.
/// </summary>
internal static class WideNumbers
{
    internal static bool TryConvert<TFrom, TTo>(TFrom value, Narrowing mode, out TTo result)
    {
        result = default;
        return value switch
        {
            double real => FromReal(real, mode, ref result),
            float real when result is decimal && Math.Abs(real) < (float)decimal.MaxValue => Set(ref result, (decimal)real),
            float real => FromReal(real, mode, ref result),
            Half real => TryConvert((float)real, mode, out result),
            Complex { Imaginary: not 0 } when mode == Narrowing.Checked =>
                result is double or float or Half ? FromReal(double.NaN, mode, ref result) : throw new OverflowException(),
            Complex { Real: double.NaN } when result is decimal => throw new OverflowException(),
            Complex complex when result is BigInteger => Set(ref result, (BigInteger)complex.Real),
            Complex complex => FromReal(complex.Real, mode, ref result),
            decimal number when IsReal<TTo>() => FromReal((double)number, mode, ref result),
            decimal number => FromInteger((BigInteger)number, Clamping(mode), ref result),
            BigInteger integer => FromInteger(integer, mode, ref result),
            Int128 integer when IsReal<TTo>() => FromReal((double)integer, mode, ref result),
            UInt128 integer when IsReal<TTo>() => FromReal((double)integer, mode, ref result),
            Int128 integer => FromInteger(integer, mode, ref result),
            UInt128 integer => FromInteger(integer, mode, ref result),
            _ when IsReal<TTo>() => Primitives.TryConvert(value, mode, out double widened) && FromReal(widened, mode, ref result),
            _ => Primitives.TryConvert(value, Narrowing.Saturating, out long signed)
                && Primitives.TryConvert(value, Narrowing.Saturating, out ulong unsigned)
                && FromInteger(signed < 0 ? signed : (BigInteger)unsigned, mode, ref result),
        };
    }

    /// <summary>Converts to an integer type, if the value is in its range.</summary>
    internal static bool TryFit<T>(BigInteger value, out T result) where T : INumberBase<T>
    {
        result = T.CreateTruncating(value);
        if (BigInteger.CreateTruncating(result) == value) return true;
        result = default;
        return false;
    }

    /// <summary>Only integers wrap around; other numbers truncate by saturating.</summary>
    private static Narrowing Clamping(Narrowing mode) => mode == Narrowing.Checked ? mode : Narrowing.Saturating;

    private static bool IsReal<T>() => default(T) is double or float or Half or Complex;

    private static bool Set<TTo, TValue>(ref TTo result, TValue value)
    {
        result = Unsafe.As<TValue, TTo>(ref value);
        return true;
    }

    private static bool FromReal<TTo>(double value, Narrowing mode, ref TTo result)
    {
        if (result is Half) return Set(ref result, (Half)value);
        if (result is Complex) return Set(ref result, new Complex(value, 0));
        if (result is not (decimal or BigInteger or Int128 or UInt128)) return Primitives.TryConvert(value, mode, out result);
        if (mode != Narrowing.Checked && double.IsNaN(value)) return result is not decimal || Set(ref result, 0.0m);
        if (result is UInt128 && mode == Narrowing.Checked && value < 0) Fail.Overflow();
        if (result is decimal && (mode == Narrowing.Checked || Math.Abs(value) < (double)decimal.MaxValue))
            return Set(ref result, (decimal)value);
        if (result is not BigInteger) value = double.IsNaN(value) ? double.MaxValue : Math.Clamp(value, double.MinValue, double.MaxValue);
        return FromInteger((BigInteger)value, Clamping(mode), ref result);
    }

    private static bool FromInteger<TTo>(BigInteger value, Narrowing mode, ref TTo result)
    {
        if (result is BigInteger) return Set(ref result, value);
        if (IsReal<TTo>()) return FromReal((double)value, mode, ref result);
        if (result is decimal)
        {
            if (mode == Narrowing.Checked || BigInteger.Abs(value).GetBitLength() <= 96) return Set(ref result, (decimal)value);
            return Set(ref result, value.Sign < 0 ? decimal.MinValue : decimal.MaxValue);
        }

        bool signed = result is sbyte or short or int or long or nint or Int128;
        if (!signed && result is not (byte or ushort or char or uint or ulong or nuint or UInt128)) return false;
        int width = Unsafe.SizeOf<TTo>() * 8 - (signed ? 1 : 0);
        if (mode == Narrowing.Truncating || (value.GetBitLength() <= width && (signed || value.Sign >= 0)))
            return Set(ref result, value.LowBits);
        if (mode == Narrowing.Checked) Fail.Overflow();
        UInt128 greatest = UInt128.MaxValue >> (128 - width);
        return Set(ref result, value.Sign < 0 ? ~greatest : greatest);
    }
}
