using System.Collections.Generic;

namespace System.Numerics;

// To and from decimal digits. A long number is cut in two at a power of ten, so that either way costs a few multiplications.
public readonly partial struct BigInteger
{
    /// <summary>Cuts are made at this many digits, doubled any number of times. Up to twice as many are converted directly.</summary>
    private const int LeastCut = 16 * Limbs.DigitsPerLimb;

    /// <summary>The digits of the size. Zero has none.</summary>
    private string ToDigits()
    {
        // A limb has fewer than 19.3 digits.
        int room = (int)(SizeIn(out _).Length * 193L / 10 + 1);
        Span<char> text = (room <= 80 ? stackalloc char[80] : new char[room])[..room];
        Abs(this).WriteDigits(text, PowersToCut(room));
        return text.TrimStart('0').ToString();
    }

    /// <summary>The integer of the first <paramref name="count"/> digits.</summary>
    private static BigInteger FromDigits(in Digits digits, int count) => ReadDigits(digits, 0, count, PowersToCut(count));

    /// <summary>Fills the span, with leading zeros.</summary>
    private void WriteDigits(Span<char> into, List<BigInteger> powers)
    {
        if (into.Length > 2 * LeastCut)
        {
            int level = LevelToCut(into.Length), cut = LeastCut << level;
            DivRem(this, powers[level], out BigInteger rest).WriteDigits(into[..^cut], powers);
            rest.WriteDigits(into[^cut..], powers);
            return;
        }
        ReadOnlySpan<ulong> size = SizeIn(out ulong only);
        Span<ulong> left = (size.Length <= 4 ? stackalloc ulong[4] : new ulong[size.Length])[..size.Length];
        size.CopyTo(left);
        for (; left.Length > 1; left = left[..Limbs.Used(left)], into = into[..^Limbs.DigitsPerLimb])
            IntegerText.WriteDigits(Limbs.Divide(left, LimbDivisor.PowerOfTen(Limbs.DigitsPerLimb), left), into[^Limbs.DigitsPerLimb..]);
        IntegerText.WriteDigits(left.IsEmpty ? 0 : left[0], into);
    }

    private static BigInteger ReadDigits(in Digits digits, int start, int end, List<BigInteger> powers)
    {
        if (start >= digits.Count) return Zero;
        if (end - start <= Limbs.DigitsPerLimb) return digits.Read(start, end - start);
        if (end - start > 2 * LeastCut)
        {
            int level = LevelToCut(end - start), middle = end - (LeastCut << level);
            return ReadDigits(digits, start, middle, powers) * powers[level] + ReadDigits(digits, middle, end, powers);
        }
        var size = new ulong[(end - start) / Limbs.DigitsPerLimb + 1];
        for (int used = 0; start < end; used++, start += Limbs.DigitsPerLimb)
        {
            int count = Math.Min(Limbs.DigitsPerLimb, end - start);
            size[used] = Limbs.Scale(size.AsSpan(0, used), Limbs.PowersOfTen[count], size, digits.Read(start, count));
        }
        return FromLimbs(size, negative: false);
    }

    /// <summary>How often the least cut is doubled, to take between a third and two thirds of the digits.</summary>
    private static int LevelToCut(int digits) => BitOperations.Log2((uint)(digits / 3 * 2 / LeastCut));

    /// <summary>The power of ten for each level of cut. Null if none is needed.</summary>
    private static List<BigInteger> PowersToCut(int digits) => digits <= 2 * LeastCut ? null : Squares(Pow(10, LeastCut), LevelToCut(digits));

    private static List<BigInteger> Squares(BigInteger first, int count)
    {
        List<BigInteger> squares = [first];
        for (int i = 0; i < count; i++) squares.Add(squares[i] * squares[i]);
        return squares;
    }
}
