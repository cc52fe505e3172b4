using System.Numerics;

namespace Interp;

// Division: limb by limb for short numbers, and half a quotient at a time for long ones, which makes it a few multiplications.
internal static partial class Limbs
{
    private const int LeastLimbsToSplitQuotient = 48;

    /// <summary>Gives the remainder. The quotient may replace the number, and is empty if it is not wanted.</summary>
    internal static ulong Divide(ReadOnlySpan<ulong> number, LimbDivisor divisor, Span<ulong> quotient)
    {
        int shift = divisor.Shift;
        ulong limb = number[^1], rest = Window(0, limb, shift);
        for (int i = number.Length - 1; i >= 0; i--)
        {
            ulong below = i > 0 ? number[i - 1] : 0;
            (ulong digit, rest) = divisor.DivideShifted(rest, Window(limb, below, shift));
            if (!quotient.IsEmpty) quotient[i] = digit;
            limb = below;
        }
        return rest >> shift;
    }

    /// <summary>
    /// Leaves the remainder in place of the dividend, whose top limb is zero. The divisor has two limbs or more, and no leading zeros.
    /// The quotient's length is the difference of theirs, or it is empty if it is not wanted.
    /// </summary>
    internal static void Divide(Span<ulong> rest, ReadOnlySpan<ulong> divisor, Span<ulong> quotient)
    {
        int shift = BitOperations.LeadingZeroCount(divisor[^1]);
        Span<ulong> shifted = (divisor.Length <= 8 ? stackalloc ulong[8] : new ulong[divisor.Length])[..divisor.Length];
        ShiftLeft(divisor, shift, shifted);
        ShiftLeft(rest, shift, rest);
        DivideShifted(rest, shifted, quotient);
        ShiftRight(rest[..divisor.Length], shift, rest);
    }

    /// <summary>The divisor's top bit is set, and it is greater than as many limbs from the top of the dividend.</summary>
    private static void DivideShifted(Span<ulong> rest, ReadOnlySpan<ulong> divisor, Span<ulong> quotient)
    {
        int length = rest.Length - divisor.Length;
        if (Math.Min(length, divisor.Length) < LeastLimbsToSplitQuotient)
        {
            DivideByRows(rest, divisor, quotient);
            return;
        }
        if (quotient.IsEmpty) quotient = new ulong[length];
        if (length < divisor.Length)
        {
            DivideByLeadingLimbs(rest, divisor, quotient);
            return;
        }
        int half = length / 2;
        DivideShifted(rest[half..], divisor, quotient[half..]);
        DivideShifted(rest[..(divisor.Length + half)], divisor, quotient[..half]);
    }

    /// <summary>Dividing by as many of the divisor's limbs as the quotient has gives a guess that is at most two too large.</summary>
    private static void DivideByLeadingLimbs(Span<ulong> rest, ReadOnlySpan<ulong> divisor, Span<ulong> quotient)
    {
        int ignored = divisor.Length - quotient.Length;
        ReadOnlySpan<ulong> lead = divisor[ignored..];
        Span<ulong> top = rest[ignored..];
        if (Compare(top[lead.Length..], lead) < 0)
        {
            DivideShifted(top, lead, quotient);
        }
        else
        {
            // They are equal, so the guess is the greatest that fits.
            quotient.Fill(ulong.MaxValue);
            top[lead.Length..].Clear();
            Add(top, lead, top);
        }
        var owed = new ulong[divisor.Length];
        Multiply(quotient, divisor[..ignored], owed);
        for (ulong debt = Subtract(rest, owed, rest); debt != 0; debt -= Add(rest, divisor, rest)) Subtract(quotient, [1], quotient);
    }

    private static void DivideByRows(Span<ulong> rest, ReadOnlySpan<ulong> divisor, Span<ulong> quotient)
    {
        int length = divisor.Length;
        var lead = new LimbPairDivisor(divisor[^1], divisor[^2]);
        for (int at = rest.Length - length - 1; at >= 0; at--)
        {
            // The guess is never too small, and seldom one too large.
            Span<ulong> part = rest.Slice(at, length + 1);
            ulong top = part[length], second = part[length - 1];
            ulong guess = top == lead.Upper && second == lead.Lower ? ulong.MaxValue : lead.Divide(top, second, part[length - 2]).Quotient;
            for (part[length] -= SubtractMultiple(part, divisor, guess); part[length] != 0; guess--) Add(part, divisor, part);
            if (!quotient.IsEmpty) quotient[at] = guess;
        }
    }
}
