using System.Numerics;
using static Interp.Limbs;

namespace Interp;

/// <summary>How the digits that were dropped from a number compare with half of its last place.</summary>
internal enum Dropped
{
    Nothing,
    BelowHalf,
    Half,
    AboveHalf,
}

/// <summary>A decimal's coefficient during a calculation. Its 192 bits hold any product, and any sum at the larger scale.</summary>
internal struct Coefficient(ulong low, ulong middle, ulong high)
{
    internal ulong Low = low, Middle = middle, High = high;

    /// <summary>Whether it has no more than a decimal's 96 bits.</summary>
    internal readonly bool Fits => (High | Middle >> 32) == 0;

    internal readonly int BitLength => High != 0 ? 192 - BitOperations.LeadingZeroCount(High)
        : Middle != 0 ? 128 - BitOperations.LeadingZeroCount(Middle) : 64 - BitOperations.LeadingZeroCount(Low);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    internal readonly int CompareTo(Coefficient other) =>
        High != other.High ? High.CompareTo(other.High) : Middle != other.Middle ? Middle.CompareTo(other.Middle) : Low.CompareTo(other.Low);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    internal void Add(Coefficient other)
    {
        ulong low = Low + other.Low, plain = Middle + other.Middle, middle = plain + Carry(low < Low);
        (Low, Middle, High) = (low, middle, High + other.High + Carry(plain < Middle) + Carry(middle < plain));
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    internal void Subtract(Coefficient other)
    {
        ulong borrow = Carry(Low < other.Low), plain = Middle - other.Middle;
        (Low, Middle, High) = (Low - other.Low, plain - borrow, High - other.High - Carry(Middle < other.Middle) - Carry(plain < borrow));
    }

    /// <summary>The product must fit.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    internal void Multiply(ulong factor)
    {
        ulong carry = Intrinsics.MultiplyHigh(Low, factor), middle = Middle * factor + carry;
        (Low, Middle, High) = (Low * factor, middle, High * factor + Intrinsics.MultiplyHigh(Middle, factor) + Carry(middle < carry));
    }

    /// <summary>The result must fit.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    internal void AppendZeros(int count)
    {
        for (; count > 0; count -= DigitsPerLimb) Multiply(PowersOfTen[Math.Min(count, DigitsPerLimb)]);
    }

    /// <summary>Takes off at most <see cref="DigitsPerLimb"/> digits, and gives their value.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    internal ulong TakeDigits(int count)
    {
        ulong power = PowersOfTen[count], rest = High;
        if ((High | Middle) == 0)
        {
            ulong quotient = Low / power;
            (Low, rest) = (quotient, Low - quotient * power);
            return rest;
        }
        var divisor = LimbDivisor.PowerOfTen(count);
        if (rest >= power) (High, rest) = divisor.Divide(0, rest);
        else High = 0;
        (Middle, rest) = divisor.Divide(rest, Middle);
        (Low, rest) = divisor.Divide(rest, Low);
        return rest;
    }

    /// <summary>Takes off any number of digits. What was dropped before lies to the right of them.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    internal Dropped Drop(int count, Dropped before)
    {
        for (; count > 0; count -= DigitsPerLimb)
        {
            int digits = Math.Min(count, DigitsPerLimb);
            ulong rest = TakeDigits(digits), half = PowersOfTen[digits] / 2;
            before = (Dropped)(2 * Carry(rest >= half) + Carry(before != Dropped.Nothing | (rest != 0 & rest != half)));
        }
        return before;
    }

    /// <summary>The divisor has at most 96 bits, and so must the quotient.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    internal Dropped Divide(UInt128 divisor)
    {
        UInt128 rest;
        if (divisor.Upper == 0)
        {
            var narrow = new LimbDivisor(divisor.Lower);
            (Middle, ulong left) = narrow.Divide(High, Middle);
            (Low, left) = narrow.Divide(left, Low);
            rest = left;
        }
        else
        {
            int shift = BitOperations.LeadingZeroCount(divisor.Upper);
            divisor = new(Window(divisor.Upper, divisor.Lower, shift), divisor.Lower << shift);
            var wide = new LimbPairDivisor(divisor.Upper, divisor.Lower);
            (Middle, rest) = wide.Divide(Window(0, High, shift), Window(High, Middle, shift), Window(Middle, Low, shift));
            (Low, rest) = wide.Divide(rest.Upper, rest.Lower, Low << shift);
        }
        High = 0;
        UInt128 lacking = divisor - rest;
        return (rest.Upper | rest.Lower) == 0 ? Dropped.Nothing : rest == lacking ? Dropped.Half : (Dropped)(1 + 2 * Carry(rest > lacking));
    }

    /// <summary>Whether rounding to the nearest, and a tie to even, adds one.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    internal readonly bool RoundsUp(Dropped dropped) => (int)dropped + (int)(Low & 1) > (int)Dropped.Half;
}
