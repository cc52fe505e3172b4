using System.Numerics;
using System.Runtime.InteropServices;

namespace Interp;

// Greatest common divisors and modular powers.
internal static partial class Limbs
{
    /// <summary>Lehmer's method. Both numbers have a spare limb, and are used up. The first is the greater. Gives the one with the answer.</summary>
    internal static ulong[] CommonDivisor(ulong[] greater, ulong[] lesser)
    {
        for (int length = Used(greater); ; length = Used(greater.AsSpan(0, length)))
        {
            Span<ulong> x = greater.AsSpan(0, length), y = lesser.AsSpan(0, length);
            int used = Used(y);
            if (used == 0) return greater;
            if (used == 1)
            {
                y[0] = CommonDivisor(y[0], Divide(x, new LimbDivisor(y[0]), default));
                return lesser;
            }
            int steps = TakeLeadingSteps(x, y);
            if (steps == 0) Divide(greater.AsSpan(0, length + 1), y[..used], default);
            if (steps == 0 || steps % 2 != 0) (greater, lesser) = (lesser, greater);
        }
    }

    internal static ulong CommonDivisor(ulong a, ulong b)
    {
        while (b != 0) (a, b) = (b, a % b);
        return a;
    }

    /// <summary>The value is less than the modulus, which is not one. The exponent is not zero.</summary>
    internal static ulong ModularPower(ulong value, ReadOnlySpan<ulong> exponent, ulong modulus)
    {
        var divisor = new LimbDivisor(modulus);
        ulong result = value;
        for (int bit = (int)BitLength(exponent) - 2; bit >= 0; bit--)
        {
            result = divisor.ProductRemainder(result, result);
            if ((exponent[bit / 64] >> bit & 1) != 0) result = divisor.ProductRemainder(result, value);
        }
        return result;
    }

    /// <summary>The value is less than the modulus, which has two limbs or more. The exponent is not zero.</summary>
    internal static ulong[] ModularPower(ReadOnlySpan<ulong> value, ReadOnlySpan<ulong> exponent, ReadOnlySpan<ulong> modulus)
    {
        int length = modulus.Length, shift = BitOperations.LeadingZeroCount(modulus[^1]), bits = (int)BitLength(exponent);
        ulong[] shifted = new ulong[length], product = new ulong[2 * length], scratch = new ulong[4 * length + SpareScratchLimbs];
        ShiftLeft(modulus, shift, shifted);

        // A long exponent is taken four bits at a time, with a table of the powers that they can ask for.
        int step = bits > 32 ? 4 : 1, mask = (1 << step) - 1;
        Span<ulong> powers = new ulong[mask * length];
        value.CopyTo(powers);
        for (int at = length; at < powers.Length; at += length)
            MultiplyInto(powers.Slice(at, length), powers.Slice(at - length, length), powers[..length]);

        ulong[] result = null;
        for (int bit = (bits - 1) / step * step; bit >= 0; bit -= step)
        {
            for (int i = 0; i < step && result is not null; i++) MultiplyInto(result, result, result);
            int digit = (int)(exponent[bit / 64] >> bit) & mask;
            if (digit == 0) continue;
            Span<ulong> power = powers.Slice((digit - 1) * length, length);
            if (result is null) result = power.ToArray();
            else MultiplyInto(result, result, power);
        }
        return result;

        void MultiplyInto(Span<ulong> into, ReadOnlySpan<ulong> a, ReadOnlySpan<ulong> b)
        {
            Multiply(a, b, product, scratch);
            ShiftLeft(product, shift, product);
            DivideShifted(product, shifted, default);
            ShiftRight(product.AsSpan(0, length), shift, into);
        }
    }

    /// <summary>
    /// Takes as many steps of Euclid's method as the leading 64 bits decide, in one pass, and says how many.
    /// After an odd number, the second number is the greater.
    /// </summary>
    private static int TakeLeadingSteps(Span<ulong> x, Span<ulong> y)
    {
        int shift = BitOperations.LeadingZeroCount(x[^1]), steps = 0;
        ulong greater = Window(x[^1], x[^2], shift), lesser = Window(y[^1], y[^2], shift);

        // Each of the two is the difference of so many times x and so many times y.
        ulong xInGreater = 1, yInGreater = 0, xInLesser = 0, yInLesser = 1;
        for (; lesser != 0; steps++)
        {
            ulong quotient = greater / lesser, rest = greater - quotient * lesser;
            ulong xInRest = xInGreater + quotient * xInLesser, yInRest = yInGreater + quotient * yInLesser;

            // Beyond this the dropped bits could change a quotient, or a factor would be too large for the pass.
            if (yInRest > int.MaxValue || rest < yInRest || lesser - rest < yInRest + yInLesser) break;
            (greater, xInGreater, yInGreater) = (lesser, xInLesser, yInLesser);
            (lesser, xInLesser, yInLesser) = (rest, xInRest, yInRest);
        }
        if (steps % 2 != 0) Recombine(x, y, (long)xInLesser, (long)yInLesser, (long)xInGreater, (long)yInGreater);
        else if (steps > 0) Recombine(x, y, (long)xInGreater, (long)yInGreater, (long)xInLesser, (long)yInLesser);
        return steps;
    }

    /// <summary>Makes x into ax - by, and y into dy - cx. It goes by half limbs, whose products need no second word.</summary>
    private static void Recombine(Span<ulong> x, Span<ulong> y, long a, long b, long c, long d)
    {
        Span<uint> xHalves = MemoryMarshal.Cast<ulong, uint>(x), yHalves = MemoryMarshal.Cast<ulong, uint>(y);
        long xCarry = 0, yCarry = 0;
        for (int i = 0; i < xHalves.Length; i++, xCarry >>= 32, yCarry >>= 32)
        {
            long xHalf = xHalves[i], yHalf = yHalves[i];
            xHalves[i] = (uint)(xCarry += a * xHalf - b * yHalf);
            yHalves[i] = (uint)(yCarry += d * yHalf - c * xHalf);
        }
    }
}
