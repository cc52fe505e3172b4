using System.Numerics;

namespace System;

// Each operation finds its exact result as a wider coefficient, and rounds once to make it fit.
public readonly partial struct Decimal
{
    private const int MostBits = 96;

    public static int Compare(decimal d1, decimal d2)
    {
        if (d1.flags == d2.flags && d1.high == d2.high) return d1.Negative ? d2.low.CompareTo(d1.low) : d1.low.CompareTo(d2.low);
        int sign = Sign(d1);
        if (sign == 0 || sign != Sign(d2)) return Math.Sign(sign - Sign(d2));
        if (TryAlignSmall(d1, d2, out ulong x, out ulong y)) return sign * x.CompareTo(y);
        int scale = Math.Max(d1.Scale, d2.Scale);
        return sign * d1.At(scale).CompareTo(d2.At(scale));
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
        Coefficient product = d1.Widened;
        product.Multiply(d2.low);
        if (d2.high != 0)
        {
            Coefficient upper = d1.Widened;
            upper.Multiply(d2.high);
            product.Add(new(0, upper.Low, upper.Middle));
        }
        return Fit(product, negative, scale);
    }

    public static decimal Divide(decimal d1, decimal d2)
    {
        if (d2.IsNought) throw new DivideByZeroException();
        bool negative = d1.Negative != d2.Negative;
        int naturalScale = d1.Scale - d2.Scale;
        if (d1.IsNought) return new(negative, Math.Max(naturalScale, 0), 0, 0);
        if ((d1.high | d2.high) == 0 && naturalScale >= 0 && d1.low % d2.low == 0) return new(negative, naturalScale, 0, d1.low / d2.low);

        // The lengths tell how many more decimals the quotient has room for, or one fewer.
        Coefficient quotient = d1.Widened;
        var divisor = new UInt128(d2.high, d2.low);
        int scale = Math.Min(naturalScale + DigitsIn(MostBits - 1 - quotient.BitLength + d2.Widened.BitLength), MostScale);
        quotient.AppendZeros(scale - naturalScale);
        if (scale < MostScale && quotient.High <= ulong.MaxValue / 10)
        {
            Coefficient longer = quotient;
            longer.Multiply(10);
            bool hasWrapped = longer.High < quotient.High;
            if (!hasWrapped && new UInt128(longer.High >> 32, Limbs.Window(longer.High, longer.Middle, 32)) < divisor)
                (quotient, scale) = (longer, scale + 1);
        }
        Dropped dropped = quotient.Divide(divisor);

        // Only a quotient that needs no rounding keeps trailing zeros, and only those that its operands imply.
        if (!TryFit(quotient, negative, scale, dropped, out decimal result)) throw TooLarge();
        return result.Trimmed(dropped == Dropped.Nothing ? Math.Max(naturalScale, 0) : 0);
    }

    public static decimal Remainder(decimal d1, decimal d2)
    {
        if (d2.IsNought) throw new DivideByZeroException();
        if (Abs(d1) < Abs(d2)) return d1;
        int scale = Math.Max(d1.Scale, d2.Scale);
        if (TryAlignSmall(d1, d2, out ulong x, out ulong y)) return new(d1.Negative, scale, 0, x % y);
        Coefficient top = d1.At(scale), bottom = d2.At(scale);
        Span<ulong> rest = [top.Low, top.Middle, top.High, 0], divisor = [bottom.Low, bottom.Middle, bottom.High];
        int length = Limbs.Used(divisor);
        if (length == 1) return new(d1.Negative, scale, 0, Limbs.Divide(rest, new LimbDivisor(bottom.Low), default));
        Limbs.Divide(rest, divisor[..length], default);
        return Fit(new(rest[0], rest[1], rest[2]), d1.Negative, scale);
    }

    public static decimal Round(decimal d, int decimals, MidpointRounding mode)
    {
        if ((uint)decimals > MostScale)
            Fail.OutOfRange(nameof(decimals), "Decimal can only round to between 0 and 28 digits of precision.");
        if ((uint)mode > (uint)MidpointRounding.ToPositiveInfinity)
            Fail.Argument($"The value '{mode}' is not valid for this usage of the type MidpointRounding.", nameof(mode));
        if (d.Scale <= decimals) return d;

        Coefficient coefficient = d.Widened;
        Dropped dropped = coefficient.Drop(d.Scale - decimals, Dropped.Nothing);
        bool away = mode switch
        {
            MidpointRounding.ToEven => coefficient.RoundsUp(dropped),
            MidpointRounding.AwayFromZero => dropped >= Dropped.Half,
            MidpointRounding.ToZero => false,
            _ => dropped != Dropped.Nothing && d.Negative == (mode == MidpointRounding.ToNegativeInfinity),
        };
        coefficient.Add(new(Limbs.Carry(away), 0, 0));
        return new(d.Negative, decimals, (uint)coefficient.Middle, coefficient.Low);
    }

    private static decimal AddLarge(decimal d1, decimal d2, int scale)
    {
        Coefficient total = d1.At(scale), other = d2.At(scale);
        if (d1.Negative == d2.Negative)
        {
            total.Add(other);
            return Fit(total, d1.Negative, scale);
        }
        bool firstLeads = total.CompareTo(other) >= (KeepsSignInTie(d1, d2) ? 0 : 1);
        if (!firstLeads) (total, other) = (other, total);
        total.Subtract(other);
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
        if (gap is < -9 or > 9 || (gap > 0 ? y : x) > uint.MaxValue) return false;
        if (gap > 0) y *= Limbs.PowersOfTen[gap];
        else x *= Limbs.PowersOfTen[-gap];
        return true;
    }

    private Coefficient Widened => new(low, high, 0);

    /// <summary>The coefficient at a scale that is no less than its own.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private Coefficient At(int scale)
    {
        Coefficient coefficient = Widened;
        coefficient.AppendZeros(scale - Scale);
        return coefficient;
    }

    /// <summary>The greatest power of ten that is at most two to this power, which is less than 200.</summary>
    private static int DigitsIn(int bits) => bits * 1233 >> 12;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static decimal Fit(Coefficient coefficient, bool negative, int scale) =>
        coefficient.Fits && scale <= MostScale ? new(negative, scale, (uint)coefficient.Middle, coefficient.Low)
        : TryFit(coefficient, negative, scale, Dropped.Nothing, out decimal result) ? result : throw TooLarge();

    /// <summary>Drops as few decimals as will make the number fit, and rounds to even. Some may have been dropped already.</summary>
    private static bool TryFit(Coefficient coefficient, bool negative, int scale, Dropped dropped, out decimal result)
    {
        // The length tells how many must go, or one fewer. Rounding up may call for another.
        int count = Math.Max(scale - MostScale, coefficient.Fits ? 0 : DigitsIn(coefficient.BitLength - MostBits - 1) + 1);
        do
        {
            dropped = coefficient.Drop(count, dropped);
            scale -= count;
            count = 1;
            if (coefficient.Fits) coefficient.Add(new(Limbs.Carry(coefficient.RoundsUp(dropped)), 0, 0));
        }
        while (!coefficient.Fits);
        result = scale < 0 ? default : new(negative, scale, (uint)coefficient.Middle, coefficient.Low);
        return scale >= 0;
    }

    /// <summary>The same number without trailing zeros, keeping at least this many decimals.</summary>
    private decimal Trimmed(int leastScale)
    {
        // 2^64 ends in a 6.
        if ((6UL * high + low % 10) % 10 != 0) return this;
        Coefficient coefficient = Widened;
        int scale = Scale;
        for (int step = 16; step > 0; step /= 2)
        {
            // A multiple of a power of ten is a multiple of that power of two, which is quicker to see.
            if (scale - step < leastScale || BitOperations.TrailingZeroCount(coefficient.Low) < step) continue;
            Coefficient shorter = coefficient;
            if (shorter.TakeDigits(step) == 0) (coefficient, scale) = (shorter, scale - step);
        }
        return new(Negative, scale, (uint)coefficient.Middle, coefficient.Low);
    }
}
