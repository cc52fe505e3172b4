namespace System;

// Each operation finds its exact result in a buffer of limbs, and rounds once to make it fit.
public readonly partial struct Decimal
{
    /// <summary>Room for a product, or for a coefficient brought to any other scale, and one spare limb.</summary>
    private const int AlignedLimbs = 8;

    /// <summary>Room for a dividend with as many extra decimals as any quotient needs, and one spare limb.</summary>
    private const int DividendLimbs = 10;

    public static int Compare(decimal d1, decimal d2)
    {
        int sign = Sign(d1);
        if (sign == 0 || sign != Sign(d2)) return Math.Sign(sign - Sign(d2));
        if (TryAlignSmall(d1, d2, out ulong x, out ulong y)) return sign * x.CompareTo(y);
        int scale = Math.Max(d1.Scale, d2.Scale);
        return sign * Limbs.Compare(d1.Load(stackalloc uint[AlignedLimbs], scale), d2.Load(stackalloc uint[AlignedLimbs], scale));
    }

    public static decimal Add(decimal d1, decimal d2)
    {
        int scale = Math.Max(d1.Scale, d2.Scale);
        if (!TryAlignSmall(d1, d2, out ulong x, out ulong y)) return AddLarge(d1, d2, scale);
        if (d1.Negative == d2.Negative) return new(d1.Negative, scale, x + y < x ? 1u : 0, x + y);
        return x > y || (x == y && KeepsSignInTie(d1, d2)) ? new(d1.Negative, scale, 0, x - y) : new(d2.Negative, scale, 0, y - x);
    }

    public static decimal Multiply(decimal d1, decimal d2)
    {
        bool negative = d1.Negative != d2.Negative;
        int scale = d1.Scale + d2.Scale;
        bool isShort = (d1.high | d2.high) == 0 && (d1.low | d2.low) <= uint.MaxValue;
        if (isShort && scale <= MostScale) return new(negative, scale, 0, d1.low * d2.low);

        // In these cases .NET gives a plain zero, whatever the scales.
        if (isShort ? scale > MostScale + 19 : d1.IsNought || d2.IsNought) return Zero;
        Span<uint> product = stackalloc uint[6];
        Limbs.Multiply(d1.Load(stackalloc uint[3]), d2.Load(stackalloc uint[3]), product);
        return Fit(product, negative, scale);
    }

    public static decimal Divide(decimal d1, decimal d2)
    {
        if (d2.IsNought) throw new DivideByZeroException();
        bool negative = d1.Negative != d2.Negative;
        int naturalScale = d1.Scale - d2.Scale;
        if ((d1.high | d2.high) == 0)
        {
            // Most quotients that come out even do so within a few more digits.
            ulong dividend = d1.low;
            for (int scale = naturalScale; scale <= Math.Min(naturalScale + 4, MostScale); scale++, dividend *= 10)
            {
                if (scale >= 0 && dividend % d2.low == 0) return new(negative, scale, 0, dividend / d2.low);
                if (dividend > ulong.MaxValue / 10) break;
            }
        }

        Span<uint> rest = d1.Load(stackalloc uint[DividendLimbs], d2.Scale + MostScale + 1), divisor = d2.Load(stackalloc uint[3]);
        Span<uint> quotient = stackalloc uint[DividendLimbs];
        Limbs.Divide(rest[..(Limbs.Used(rest) + 1)], divisor[..Limbs.Used(divisor)], quotient);

        // Only a quotient that needs no rounding keeps trailing zeros, and only those that its operands imply.
        bool inexact = Limbs.Used(rest) > 0;
        quotient.CopyTo(rest);
        int leastScale = inexact || Limbs.Divide(rest, 10) != 0 ? 0 : Math.Max(naturalScale, 0);
        return Fit(quotient, negative, MostScale + 1, inexact).Trimmed(leastScale);
    }

    public static decimal Remainder(decimal d1, decimal d2)
    {
        if (d2.IsNought) throw new DivideByZeroException();
        if (Abs(d1) < Abs(d2)) return d1;
        int scale = Math.Max(d1.Scale, d2.Scale);
        if (TryAlignSmall(d1, d2, out ulong x, out ulong y)) return new(d1.Negative, scale, 0, x % y);
        Span<uint> rest = d1.Load(stackalloc uint[AlignedLimbs], scale), divisor = d2.Load(stackalloc uint[AlignedLimbs], scale);
        Limbs.Divide(rest, divisor[..Limbs.Used(divisor)], default);
        return Fit(rest, d1.Negative, scale);
    }

    public static decimal Round(decimal d, int decimals, MidpointRounding mode)
    {
        if ((uint)decimals > MostScale)
            Fail.OutOfRange(nameof(decimals), "Decimal can only round to between 0 and 28 digits of precision.");
        if ((uint)mode > (uint)MidpointRounding.ToPositiveInfinity)
            Fail.Argument($"The value '{mode}' is not valid for this usage of the type MidpointRounding.", nameof(mode));
        if (d.Scale <= decimals) return d;

        Span<uint> coefficient = d.Load(stackalloc uint[3]);
        bool inexact = false;
        uint digit = DropDigits(coefficient, d.Scale - decimals, ref inexact);
        bool away = mode switch
        {
            MidpointRounding.ToEven => RoundsUp(coefficient, digit, inexact),
            MidpointRounding.AwayFromZero => digit >= 5,
            MidpointRounding.ToZero => false,
            _ => (digit > 0 || inexact) && d.Negative == (mode == MidpointRounding.ToNegativeInfinity),
        };
        if (away) Limbs.Add(coefficient, [1]);
        return Store(coefficient, d.Negative, decimals);
    }

    private static decimal AddLarge(decimal d1, decimal d2, int scale)
    {
        Span<uint> x = d1.Load(stackalloc uint[AlignedLimbs], scale), y = d2.Load(stackalloc uint[AlignedLimbs], scale);
        bool firstLeads = Limbs.Compare(x, y) >= (KeepsSignInTie(d1, d2) ? 0 : 1);
        Span<uint> total = firstLeads ? x : y, other = firstLeads ? y : x;
        if (d1.Negative == d2.Negative) Limbs.Add(total, other);
        else Limbs.Subtract(total, other);
        return Fit(total, firstLeads ? d1.Negative : d2.Negative, scale);
    }

    /// <summary>A sum of zero has the sign of the term with fewer decimals, or with more if both terms are zero.</summary>
    private static bool KeepsSignInTie(decimal term, decimal other) =>
        term.IsNought ? term.Scale >= other.Scale : term.Scale <= other.Scale;

    /// <summary>Gives both coefficients at the larger scale, if that is easily done in 64 bits.</summary>
    private static bool TryAlignSmall(decimal d1, decimal d2, out ulong x, out ulong y)
    {
        (x, y) = (d1.low, d2.low);
        int gap = d1.Scale - d2.Scale;
        if ((d1.high | d2.high) != 0) return false;
        if (gap == 0) return true;
        if (Math.Abs(gap) > Limbs.DigitsPerLimb || (gap > 0 ? y : x) > uint.MaxValue) return false;
        if (gap > 0) y *= Limbs.PowersOfTen[gap];
        else x *= Limbs.PowersOfTen[-gap];
        return true;
    }

    /// <summary>Copies the coefficient into a zeroed buffer, with more decimals if the scale asks for them.</summary>
    private Span<uint> Load(Span<uint> buffer, int scale = 0)
    {
        (buffer[0], buffer[1], buffer[2]) = ((uint)low, (uint)(low >> 32), high);
        for (int missing = scale - Scale; missing > 0; missing -= Limbs.DigitsPerLimb)
            Limbs.MultiplyAdd(buffer, Limbs.PowersOfTen[Math.Min(missing, Limbs.DigitsPerLimb)]);
        return buffer;
    }

    private static decimal Store(ReadOnlySpan<uint> coefficient, bool negative, int scale) =>
        new(negative, scale, coefficient[2], (ulong)coefficient[1] << 32 | coefficient[0]);

    private static decimal Fit(Span<uint> coefficient, bool negative, int scale, bool inexact = false) =>
        TryFit(coefficient, negative, scale, inexact, out decimal result) ? result : throw TooLarge();

    /// <summary>Drops as few decimals as will make the number fit, rounding to even. It is inexact if some were dropped already.</summary>
    private static bool TryFit(Span<uint> coefficient, bool negative, int scale, bool inexact, out decimal result)
    {
        // Each excess bit is worth a little over 0.3 digits, so this never drops too many.
        int count = Math.Max(scale - MostScale, (int)(Limbs.BitLength(coefficient) - 97) * 3 / 10);
        for (uint digit = 0; count > 0 || Limbs.Used(coefficient) > 3; count = 0)
        {
            count = Math.Max(count, 1);
            scale -= count;
            inexact |= digit > 0;
            digit = DropDigits(coefficient, count, ref inexact);
            if (Limbs.Used(coefficient) <= 3 && RoundsUp(coefficient, digit, inexact)) Limbs.Add(coefficient, [1]);
        }
        result = scale < 0 ? default : Store(coefficient, negative, scale);
        return scale >= 0;
    }

    /// <summary>Returns the most significant of the dropped digits, and notes whether any other was not zero.</summary>
    private static uint DropDigits(Span<uint> coefficient, int count, ref bool inexact)
    {
        coefficient = coefficient[..Limbs.Used(coefficient)];
        for (int left = count - 1; left > 0; left -= Limbs.DigitsPerLimb)
            inexact |= Limbs.Divide(coefficient, Limbs.PowersOfTen[Math.Min(left, Limbs.DigitsPerLimb)]) != 0;
        return Limbs.Divide(coefficient, 10);
    }

    private static bool RoundsUp(ReadOnlySpan<uint> kept, uint digit, bool inexact) =>
        digit > 5 || (digit == 5 && (inexact || kept[0] % 2 != 0));

    /// <summary>The same number without trailing zeros, keeping at least this many decimals.</summary>
    private decimal Trimmed(int leastScale)
    {
        // 2^64 ends in a 6.
        if ((6UL * high + low % 10) % 10 != 0) return this;
        Span<uint> coefficient = stackalloc uint[3];
        decimal result = this;
        for (int step = 8; step > 0; step /= 2)
        {
            while (result.Scale - step >= leastScale && Limbs.Divide(result.Load(coefficient), Limbs.PowersOfTen[step]) == 0)
                result = Store(coefficient, Negative, result.Scale - step);
        }
        return result;
    }
}
