using System.Numerics;
using static Interp.Limbs;

namespace Interp;

/// <summary>
/// A divisor of one limb, shifted until its top bit is set, with its reciprocal. Dividing two limbs by it takes two
/// multiplications, by the method of Möller and Granlund.
/// </summary>
internal readonly struct LimbDivisor
{
    internal readonly int Shift;
    private readonly ulong shifted, reciprocal;

    /// <summary>The value is not zero.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    internal LimbDivisor(ulong value) : this(value, Reciprocal(value << BitOperations.LeadingZeroCount(value))) { }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private LimbDivisor(ulong value, ulong reciprocal)
    {
        Shift = BitOperations.LeadingZeroCount(value);
        (shifted, this.reciprocal) = (value << Shift, reciprocal);
    }

    /// <summary>What <see cref="Reciprocal"/> gives for each of <see cref="PowersOfTen"/>, once that is shifted.</summary>
    private static ReadOnlySpan<ulong> ReciprocalsOfPowers =>
    [
        0xFFFFFFFFFFFFFFFF, 0x9999999999999999, 0x47AE147AE147AE14, 0x0624DD2F1A9FBE76, 0xA36E2EB1C432CA57,
        0x4F8B588E368F0846, 0x0C6F7A0B5ED8D36B, 0xAD7F29ABCAF48578, 0x5798EE2308C39DF9, 0x12E0BE826D694B2E,
        0xB7CDFD9D7BDBAB7D, 0x5FD7FE17964955FD, 0x19799812DEA11197, 0xC25C268497681C26, 0x6849B86A12B9B01E,
        0x203AF9EE756159B2, 0xCD2B297D889BC2B6, 0x70EF54646D496892, 0x2725DD1D243ABA0E, 0xD83C94FB6D2AC34A,
    ];

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    internal static LimbDivisor PowerOfTen(int exponent) => new(PowersOfTen[exponent], ReciprocalsOfPowers[exponent]);

    /// <summary>(2^128 - 1) / value - 2^64, for a value whose top bit is set. Newton's steps take it from 11 bits to 21, 34 and 64.</summary>
    internal static ulong Reciprocal(ulong value)
    {
        ulong lead = (value >> 24) + 1, odd = value & 1;
        ulong rough = ((1u << 19) - 3 * (1u << 8)) / (uint)(value >> 55);
        ulong better = (rough << 11) - (rough * rough * lead >> 40) - 1;
        ulong close = (better << 13) + (better * ((1UL << 60) - better * lead) >> 47);
        ulong error = (close >> 1) * odd - close * ((value >> 1) + odd);
        ulong nearly = (close << 31) + (Intrinsics.MultiplyHigh(close, error) >> 1);
        return nearly - Intrinsics.MultiplyHigh(nearly, value) - Carry(nearly * value + value < value) - value;
    }

    /// <summary>The dividend has been shifted as the divisor has, and so is the remainder. The quotient must fit in a limb.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    internal (ulong Quotient, ulong Remainder) DivideShifted(ulong upper, ulong lower)
    {
        ulong fraction = upper * reciprocal + lower;
        ulong quotient = Intrinsics.MultiplyHigh(upper, reciprocal) + upper + Carry(fraction < lower) + 1, rest = lower - quotient * shifted;

        // The first correction is too common for a branch.
        ulong excess = Carry(rest > fraction);
        quotient -= excess;
        rest += shifted & (0 - excess);
        if (rest >= shifted)
        {
            quotient++;
            rest -= shifted;
        }
        return new(quotient, rest);
    }

    /// <summary>The upper limb is less than the divisor.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    internal (ulong Quotient, ulong Remainder) Divide(ulong upper, ulong lower)
    {
        (ulong quotient, ulong rest) = DivideShifted(Window(upper, lower, Shift), lower << Shift);
        return new(quotient, rest >> Shift);
    }

    /// <summary>Both factors are less than the divisor.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    internal ulong ProductRemainder(ulong a, ulong b) => Divide(Intrinsics.MultiplyHigh(a, b), a * b).Remainder;
}

/// <summary>Like <see cref="LimbDivisor"/>, for dividing three limbs by two.</summary>
internal readonly struct LimbPairDivisor
{
    internal readonly ulong Upper, Lower;
    private readonly ulong reciprocal;

    /// <summary>The top bit is set.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    internal LimbPairDivisor(ulong upper, ulong lower) => (Upper, Lower, reciprocal) = (upper, lower, Reciprocal(upper, lower));

    /// <summary>The dividend's first two limbs are less than the divisor.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    internal (ulong Quotient, UInt128 Remainder) Divide(ulong top, ulong middle, ulong bottom)
    {
        var divisor = new UInt128(Upper, Lower);
        ulong fraction = top * reciprocal + middle, quotient = Intrinsics.MultiplyHigh(top, reciprocal) + top + Carry(fraction < middle);
        UInt128 rest = new UInt128(middle - quotient * Upper, bottom) - UInt128.Product(quotient, Lower) - divisor;
        ulong shortfall = Carry(rest.Upper < fraction);
        quotient += shortfall;
        rest += new UInt128(Upper & (shortfall - 1), Lower & (shortfall - 1));
        if (rest >= divisor)
        {
            quotient++;
            rest -= divisor;
        }
        return new(quotient, rest);
    }

    /// <summary>(2^192 - 1) / divisor - 2^64, found by lowering the upper limb's reciprocal.</summary>
    private static ulong Reciprocal(ulong upper, ulong lower)
    {
        ulong reciprocal = LimbDivisor.Reciprocal(upper), middle = upper * reciprocal + lower;
        if (middle < lower)
        {
            ulong excess = 1 + Carry(middle >= upper);
            reciprocal -= excess;
            middle -= excess * upper;
        }
        UInt128 product = UInt128.Product(reciprocal, lower);
        middle += product.Upper;
        if (middle < product.Upper) reciprocal -= 1 + Carry(new UInt128(middle, product.Lower) >= new UInt128(upper, lower));
        return reciprocal;
    }
}
