using System.Numerics;

namespace Interp;

/// <summary>Arithmetic on natural numbers held as 32-bit limbs, least significant first.</summary>
[Preemptible]
internal static class Limbs
{
    internal const int DigitsPerLimb = 9;

    internal static ReadOnlySpan<uint> PowersOfTen =>
        [1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000, 1_000_000_000];

    /// <summary>The number of limbs without the leading zeros.</summary>
    internal static int Used(ReadOnlySpan<uint> number)
    {
        int length = number.Length;
        while (length > 0 && number[length - 1] == 0) length--;
        return length;
    }

    internal static long BitLength(ReadOnlySpan<uint> number) =>
        Used(number) is > 0 and var used ? 32L * used - BitOperations.LeadingZeroCount(number[used - 1]) : 0;

    /// <summary>The numbers must be of one length, or have no leading zeros.</summary>
    internal static int Compare(ReadOnlySpan<uint> a, ReadOnlySpan<uint> b)
    {
        if (a.Length != b.Length) return a.Length < b.Length ? -1 : 1;
        for (int i = a.Length - 1; i >= 0; i--)
            if (a[i] != b[i]) return a[i] < b[i] ? -1 : 1;
        return 0;
    }

    /// <summary>Adds in place, dropping any carry out of the total.</summary>
    internal static void Add(Span<uint> total, ReadOnlySpan<uint> addend)
    {
        ulong carry = 0;
        int i = 0;
        for (; i < addend.Length; i++, carry >>= 32) total[i] = (uint)(carry += (ulong)total[i] + addend[i]);
        for (; carry != 0 && i < total.Length; i++, carry >>= 32) total[i] = (uint)(carry += total[i]);
    }

    /// <summary>Subtracts in place from a total that is at least as large.</summary>
    internal static void Subtract(Span<uint> total, ReadOnlySpan<uint> subtrahend)
    {
        long borrow = 0;
        int i = 0;
        for (; i < subtrahend.Length; i++, borrow >>= 32) total[i] = (uint)(borrow += (long)total[i] - subtrahend[i]);
        for (; borrow != 0; i++, borrow >>= 32) total[i] = (uint)(borrow += total[i]);
    }

    /// <summary>Takes the two's complement in place.</summary>
    internal static void Negate(Span<uint> number)
    {
        foreach (ref uint limb in number) limb = ~limb;
        Add(number, [1]);
    }

    /// <summary>Multiplies and adds in place, and returns the limb that carries out.</summary>
    internal static uint MultiplyAdd(Span<uint> number, uint factor, uint addend = 0)
    {
        ulong carry = addend;
        for (int i = 0; i < number.Length; i++, carry >>= 32) number[i] = (uint)(carry += (ulong)number[i] * factor);
        return (uint)carry;
    }

    /// <summary>The product must start as zero, and be as long as both factors together.</summary>
    internal static void Multiply(ReadOnlySpan<uint> a, ReadOnlySpan<uint> b, Span<uint> product)
    {
        for (int i = 0; i < b.Length; i++)
        {
            Span<uint> row = product[i..];
            ulong carry = 0, factor = b[i];
            for (int j = 0; j < a.Length; j++, carry >>= 32) row[j] = (uint)(carry += a[j] * factor + row[j]);
            row[a.Length] = (uint)carry;
        }
    }

    /// <summary>Divides in place, and returns the remainder.</summary>
    internal static uint Divide(Span<uint> number, uint divisor)
    {
        ulong rest = 0;
        for (int i = number.Length - 1; i >= 0; i--)
        {
            rest = rest << 32 | number[i];
            ulong quotient = rest / divisor;
            number[i] = (uint)quotient;
            rest -= quotient * divisor;
        }
        return (uint)rest;
    }

    /// <summary>
    /// Long division, which leaves the remainder in place of the dividend. The divisor has no leading zeros; the dividend's top
    /// limb is zero; and the quotient has room for the difference of their lengths, or is empty if it is not wanted.
    /// </summary>
    internal static void Divide(Span<uint> rest, ReadOnlySpan<uint> divisor, Span<uint> quotient)
    {
        int length = divisor.Length, shift = BitOperations.LeadingZeroCount(divisor[^1]);
        ulong lead = Window(divisor, length - 1, shift) >> 32;
        for (int at = rest.Length - length - 1; at >= 0; at--)
        {
            // With the divisor's top bit lined up, the guess is never too small and at most two too large.
            Span<uint> part = rest.Slice(at, length + 1);
            ulong guess = Math.Min(Window(part, length, shift) / lead, uint.MaxValue), owed = 0;
            for (int i = 0; i < length; i++)
            {
                owed += guess * divisor[i];
                uint before = part[i];
                part[i] = before - (uint)owed;
                owed = (owed >> 32) + (before < (uint)owed ? 1u : 0);
            }
            for (part[length] -= (uint)owed; part[length] != 0; guess--) Add(part, divisor);
            if (!quotient.IsEmpty) quotient[at] = (uint)guess;
        }
    }

    /// <summary>The 64 bits from the limb at <paramref name="top"/> downwards, after a left shift by less than a limb.</summary>
    internal static ulong Window(ReadOnlySpan<uint> number, int top, int shift)
    {
        ulong second = top >= 1 ? number[top - 1] : 0, third = top >= 2 ? number[top - 2] : 0;
        return ((ulong)number[top] << 32 | second) << shift | third >> (32 - shift);
    }

    /// <summary>The decimal digits of a number, which is used up.</summary>
    internal static string TakeDigits(Span<uint> number)
    {
        var text = new char[(number.Length * 10 / DigitsPerLimb + 1) * DigitsPerLimb];
        int start = text.Length;
        for (int used = Used(number); used > 0; used = Used(number[..used]))
            IntegerText.WriteDigits(Divide(number[..used], PowersOfTen[DigitsPerLimb]), text.AsSpan(start -= DigitsPerLimb, DigitsPerLimb));
        return text.AsSpan(start).TrimStart('0').ToString();
    }

    /// <summary>Sets a zeroed number, which must be long enough, to the integer of the first <paramref name="count"/> digits.</summary>
    internal static void FromDigits(scoped Span<uint> number, in Digits digits, int count)
    {
        for (int at = 0, used = 0; at < count;)
        {
            int length = Math.Min(DigitsPerLimb, count - at);
            uint group = 0;
            for (int end = at + length; at < end; at++) group = group * 10 + digits[at] - '0';
            if (MultiplyAdd(number[..used], PowersOfTen[length], group) is > 0 and var carry) number[used++] = carry;
        }
    }
}
