namespace Interp;

// Multiplication: row by row for short numbers, and by Karatsuba's three half-size products for long ones.
internal static partial class Limbs
{
    private const int LeastLimbsToSplitProduct = 32;

    /// <summary>Each level of splitting takes twice its longer factor and a few limbs more, and there are at most 25 levels.</summary>
    private const int SpareScratchLimbs = 320;

    /// <summary>Overwrites the product, which is as long as both factors together. Neither factor is empty.</summary>
    internal static void Multiply(ReadOnlySpan<ulong> a, ReadOnlySpan<ulong> b, Span<ulong> product)
    {
        int shorter = Math.Min(a.Length, b.Length), longer = Math.Max(a.Length, b.Length);
        Multiply(a, b, product, shorter < LeastLimbsToSplitProduct ? default : new ulong[4 * longer + SpareScratchLimbs]);
    }

    private static void Multiply(ReadOnlySpan<ulong> a, ReadOnlySpan<ulong> b, Span<ulong> product, Span<ulong> scratch)
    {
        if (a.Length < b.Length) Multiply(b, a, product, scratch);
        else if (b.Length < LeastLimbsToSplitProduct) MultiplyByRows(a, b, product);
        else if (2 * b.Length <= a.Length + 1) MultiplySplittingOne(a, b, product, scratch);
        else MultiplySplittingBoth(a, b, product, scratch);
    }

    private static void MultiplyByRows(ReadOnlySpan<ulong> a, ReadOnlySpan<ulong> b, Span<ulong> product)
    {
        product[a.Length] = Scale(a, b[0], product);
        for (int i = 1; i < b.Length; i++) product[a.Length + i] = AddMultiple(product.Slice(i, a.Length), a, b[i]);
    }

    private static void MultiplySplittingOne(ReadOnlySpan<ulong> a, ReadOnlySpan<ulong> b, Span<ulong> product, Span<ulong> scratch)
    {
        int half = a.Length / 2;
        Span<ulong> upper = scratch[..(product.Length - half)];
        Multiply(a[..half], b, product[..(half + b.Length)], scratch);
        Multiply(a[half..], b, upper, scratch[upper.Length..]);
        Add(upper, product.Slice(half, b.Length), product[half..]);
    }

    private static void MultiplySplittingBoth(ReadOnlySpan<ulong> a, ReadOnlySpan<ulong> b, Span<ulong> product, Span<ulong> scratch)
    {
        int half = (a.Length + 1) / 2, sumLength = half + 1;
        Span<ulong> lows = product[..(2 * half)], highs = product[(2 * half)..];
        Multiply(a[..half], b[..half], lows, scratch);
        Multiply(a[half..], b[half..], highs, scratch);

        // The cross terms are what the product of the halves' sums has beyond those two.
        Span<ulong> sumOfA = scratch[..sumLength], sumOfB = scratch.Slice(sumLength, sumLength);
        Span<ulong> cross = scratch.Slice(2 * sumLength, 2 * sumLength);
        sumOfA[half] = Add(a[..half], a[half..], sumOfA);
        sumOfB[half] = Add(b[..half], b[half..], sumOfB);
        Multiply(sumOfA, sumOfB, cross, scratch[(4 * sumLength)..]);
        Subtract(cross, lows, cross);
        Subtract(cross, highs, cross);
        Add(product[half..], cross[..Used(cross)], product[half..]);
    }

    /// <summary>Gives the limb that carries out of the total, which is as long as the number.</summary>
    private static ulong AddMultiple(Span<ulong> total, ReadOnlySpan<ulong> number, ulong factor)
    {
        ulong carry = 0;
        for (int i = 0; i < number.Length; i++)
        {
            // The carry comes in last, since only it waits for the limb before.
            ulong limb = number[i], before = total[i], low = limb * factor + before;
            ulong high = Intrinsics.MultiplyHigh(limb, factor) + Carry(low < before), after = low + carry;
            total[i] = after;
            carry = high + Carry(after < low);
        }
        return carry;
    }

    /// <summary>Gives the limb that is borrowed from above the total, which is as long as the number.</summary>
    private static ulong SubtractMultiple(Span<ulong> total, ReadOnlySpan<ulong> number, ulong factor)
    {
        ulong borrow = 0;
        for (int i = 0; i < number.Length; i++)
        {
            ulong limb = number[i], before = total[i], low = limb * factor, left = before - low;
            ulong high = Intrinsics.MultiplyHigh(limb, factor) + Carry(before < low);
            total[i] = left - borrow;
            borrow = high + Carry(left < borrow);
        }
        return borrow;
    }
}
