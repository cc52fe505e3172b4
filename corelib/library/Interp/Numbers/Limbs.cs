using System.Numerics;

namespace Interp;

/// <summary>Arithmetic on natural numbers held as 64-bit limbs, least significant first. This part takes one pass over them.</summary>
[Preemptible]
internal static partial class Limbs
{
    internal const int DigitsPerLimb = 19;

    internal static ReadOnlySpan<ulong> PowersOfTen =>
    [
        1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000, 1_000_000_000, 10_000_000_000, 100_000_000_000,
        1_000_000_000_000, 10_000_000_000_000, 100_000_000_000_000, 1_000_000_000_000_000, 10_000_000_000_000_000,
        100_000_000_000_000_000, 1_000_000_000_000_000_000, 10_000_000_000_000_000_000,
    ];

    /// <summary>The number of limbs without the leading zeros.</summary>
    internal static int Used(ReadOnlySpan<ulong> number)
    {
        int length = number.Length;
        while (length > 0 && number[length - 1] == 0) length--;
        return length;
    }

    internal static long BitLength(ReadOnlySpan<ulong> number) =>
        Used(number) is > 0 and var used ? 64L * used - BitOperations.LeadingZeroCount(number[used - 1]) : 0;

    /// <summary>The numbers must be of one length, or have no leading zeros.</summary>
    internal static int Compare(ReadOnlySpan<ulong> a, ReadOnlySpan<ulong> b)
    {
        if (a.Length != b.Length) return a.Length < b.Length ? -1 : 1;
        for (int i = a.Length - 1; i >= 0; i--)
            if (a[i] != b[i]) return a[i] < b[i] ? -1 : 1;
        return 0;
    }

    /// <summary>Gives the carry. The second term is no longer than the first, which may be where the sum goes.</summary>
    internal static ulong Add(ReadOnlySpan<ulong> a, ReadOnlySpan<ulong> b, Span<ulong> sum)
    {
        ulong carry = 0;
        for (int i = 0; i < b.Length; i++)
        {
            ulong term = b[i], plain = a[i] + term, limb = plain + carry;
            sum[i] = limb;
            carry = Carry(plain < term) + Carry(limb < plain);
        }
        for (int i = b.Length; i < a.Length; i++)
        {
            ulong limb = a[i] + carry;
            sum[i] = limb;
            carry = Carry(limb < carry);
        }
        return carry;
    }

    /// <summary>Gives the borrow. The second term is no longer than the first, which may be where the difference goes.</summary>
    internal static ulong Subtract(ReadOnlySpan<ulong> a, ReadOnlySpan<ulong> b, Span<ulong> difference)
    {
        ulong borrow = 0;
        for (int i = 0; i < b.Length; i++)
        {
            ulong limb = a[i], term = b[i], plain = limb - term;
            difference[i] = plain - borrow;
            borrow = Carry(limb < term) + Carry(plain < borrow);
        }
        for (int i = b.Length; i < a.Length; i++)
        {
            ulong limb = a[i];
            difference[i] = limb - borrow;
            borrow = Carry(limb < borrow);
        }
        return borrow;
    }

    /// <summary>Takes the two's complement in place.</summary>
    internal static void Negate(Span<ulong> number)
    {
        ulong borrow = 0;
        foreach (ref ulong limb in number) (limb, borrow) = (0 - limb - borrow, borrow | Carry(limb != 0));
    }

    /// <summary>Multiplies by one limb and adds another, and gives the limb that carries out. The product may replace the number.</summary>
    internal static ulong Scale(ReadOnlySpan<ulong> number, ulong factor, Span<ulong> product, ulong addend = 0)
    {
        for (int i = 0; i < number.Length; i++)
        {
            ulong limb = number[i], low = limb * factor + addend;
            product[i] = low;
            addend = Intrinsics.MultiplyHigh(limb, factor) + Carry(low < addend);
        }
        return addend;
    }

    /// <summary>Shifts by less than a limb, and gives the bits that leave at the top.</summary>
    internal static ulong ShiftLeft(ReadOnlySpan<ulong> number, int shift, Span<ulong> result)
    {
        ulong below = 0;
        for (int i = 0; i < number.Length; i++)
        {
            ulong limb = number[i];
            result[i] = Window(limb, below, shift);
            below = limb;
        }
        return Window(0, below, shift);
    }

    /// <summary>Shifts by less than a limb. The result may replace the number.</summary>
    internal static void ShiftRight(ReadOnlySpan<ulong> number, int shift, Span<ulong> result)
    {
        ulong above = 0;
        for (int i = number.Length - 1; i >= 0; i--)
        {
            ulong limb = number[i];
            result[i] = limb >> shift | above << 1 << ~shift;
            above = limb;
        }
    }

    /// <summary>The upper of two limbs, after both are shifted left by less than a limb.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    internal static ulong Window(ulong upper, ulong lower, int shift) => upper << shift | lower >> 1 >> ~shift;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    internal static ulong Carry(bool carries) => carries ? 1u : 0u;
}
