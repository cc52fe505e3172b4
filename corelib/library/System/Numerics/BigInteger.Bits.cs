using System.Runtime.InteropServices;

namespace System.Numerics;

// The operations that see a number as two's complement bits.
public readonly partial struct BigInteger
{
    public BigInteger(byte[] value) : this(Segment.Of(value)) { }

    public BigInteger(ReadOnlySpan<byte> value, bool isUnsigned = false, bool isBigEndian = false)
    {
        bool negative = !isUnsigned && !value.IsEmpty && value[isBigEndian ? 0 : value.Length - 1] >= 0x80;
        var words = new ulong[value.Length / 8 + 1];
        if (negative) words[^1] = ulong.MaxValue;
        Span<byte> bytes = MemoryMarshal.AsBytes(words.AsSpan())[..value.Length];
        value.CopyTo(bytes);
        if (isBigEndian) bytes.Reverse();
        this = FromWords(words);
    }

    /// <summary>The last 128 bits.</summary>
    internal UInt128 LowBits
    {
        get
        {
            if (limbs is null) return (UInt128)small;
            var bits = new UInt128(limbs.Length > 1 ? limbs[1] : 0, limbs[0]);
            return small < 0 ? -bits : bits;
        }
    }

    /// <summary>How many 32-bit words hold the number when it is counted or rotated.</summary>
    private int WordCount => Math.Max(1, (int)((GetBitLength() + (small < 0 ? 32 : 31)) / 32));

    public static BigInteger operator ~(BigInteger value) => MinusOne - value;
    public static BigInteger operator &(BigInteger left, BigInteger right) =>
        left.limbs is null && right.limbs is null ? left.small & right.small : Combine(left, right, keepsShared: true, keepsOthers: false);
    public static BigInteger operator |(BigInteger left, BigInteger right) =>
        left.limbs is null && right.limbs is null ? left.small | right.small : Combine(left, right, keepsShared: true, keepsOthers: true);
    public static BigInteger operator ^(BigInteger left, BigInteger right) =>
        left.limbs is null && right.limbs is null ? left.small ^ right.small : Combine(left, right, keepsShared: false, keepsOthers: true);
    public static BigInteger operator <<(BigInteger value, int shift) => value.Shifted(shift);
    public static BigInteger operator >>(BigInteger value, int shift) => value.Shifted(-(long)shift);

    public static BigInteger operator >>>(BigInteger value, int shiftAmount)
    {
        if (value.small >= 0 || shiftAmount <= 0) return value >> shiftAmount;
        return shiftAmount >= 32L * value.WordCount ? MinusOne : value.WithoutSign() >> shiftAmount;
    }

    public long GetBitLength() =>
        small < 0 ? (~this).GetBitLength() : Limbs.BitLength(SizeIn(out ulong room));
    public static BigInteger LeadingZeroCount(BigInteger value) => value.small < 0 ? 0 : 32L * value.WordCount - value.GetBitLength();
    public static BigInteger TrailingZeroCount(BigInteger value) => value.IsZero ? 32 : (value & -value).GetBitLength() - 1;
    public static BigInteger RotateRight(BigInteger value, int rotateAmount) => RotateLeft(value, -(rotateAmount % (32 * value.WordCount)));

    public static BigInteger Log2(BigInteger value)
    {
        if (value.small < 0) Fail.OutOfRange(nameof(value), Fail.NegativeNumber);
        return Math.Max(value.GetBitLength() - 1, 0);
    }

    public static BigInteger PopCount(BigInteger value)
    {
        if (value.small < 0) return 32L * value.WordCount - PopCount(~value);
        long count = 0;
        foreach (ulong word in value.SizeIn(out ulong room)) count += BitOperations.PopCount(word);
        return count;
    }

    public static BigInteger RotateLeft(BigInteger value, int rotateAmount)
    {
        int width = 32 * value.WordCount, amount = (rotateAmount % width + width) % width;
        BigInteger bits = value.WithoutSign(), leaving = bits >> (width - amount), rotated = (bits << amount) - (leaving << width) + leaving;
        return value.small < 0 && rotated.GetBitLength() == width ? rotated - (One << width) : rotated;
    }

    int IBinaryInteger<BigInteger>.GetByteCount() => 4 * WordCount;

    public int GetByteCount(bool isUnsigned = false)
    {
        if (isUnsigned && small < 0) throw NegativeUnsigned();
        return Math.Max(1, (int)((GetBitLength() + (isUnsigned ? 7 : 8)) / 8));
    }

    public byte[] ToByteArray() => ToByteArray(false, false);

    public byte[] ToByteArray(bool isUnsigned = false, bool isBigEndian = false)
    {
        var bytes = new byte[GetByteCount(isUnsigned)];
        TryWriteExactly(bytes.Length, bytes, isBigEndian, out _);
        return bytes;
    }

    public bool TryWriteBytes(Span<byte> destination, out int bytesWritten, bool isUnsigned = false, bool isBigEndian = false) =>
        TryWriteExactly(GetByteCount(isUnsigned), destination, isBigEndian, out bytesWritten);

    internal bool TryWriteExactly(int count, Span<byte> destination, bool isBigEndian, out int written)
    {
        written = count <= destination.Length ? count : 0;
        MemoryMarshal.AsBytes(ToWords(count / 8 + 1).AsSpan())[..written].CopyTo(destination);
        if (isBigEndian) destination[..written].Reverse();
        return written > 0;
    }

    /// <summary>The bits of its <see cref="WordCount"/> words, read as a positive number.</summary>
    private BigInteger WithoutSign() => small < 0 ? this + One.Shifted(32L * WordCount) : this;

    private ulong[] ToWords(int count)
    {
        ulong[] words = CopySize(count);
        if (small < 0) Limbs.Negate(words);
        return words;
    }

    private static BigInteger FromWords(ulong[] words)
    {
        bool negative = words[^1] > long.MaxValue;
        if (negative) Limbs.Negate(words);
        return FromLimbs(words, negative);
    }

    /// <summary>Keeps the bits that both numbers have, those that only one has, or both kinds.</summary>
    private static BigInteger Combine(BigInteger left, BigInteger right, bool keepsShared, bool keepsOthers)
    {
        // A short mask needs only the last limb of the other number.
        if (!keepsOthers && right.limbs is null && right.small >= 0) return (long)left.LowBits.Lower & right.small;
        int count = Math.Max(left.SizeIn(out _).Length, right.SizeIn(out _).Length) + 1;
        ulong[] words = left.ToWords(count);
        ReadOnlySpan<ulong> others = right.small < 0 ? right.ToWords(count) : right.SizeIn(out ulong room);
        ulong shared = keepsShared ? ulong.MaxValue : 0, single = keepsOthers ? ulong.MaxValue : 0;
        for (int i = 0; i < words.Length; i++)
        {
            ulong word = words[i], other = i < others.Length ? others[i] : 0;
            words[i] = (word & other & shared) | ((word ^ other) & single);
        }
        return FromWords(words);
    }

    /// <summary>Multiplies by a power of two, rounding down.</summary>
    private BigInteger Shifted(long distance)
    {
        if (limbs is null && (distance <= 0 || small == 0)) return small >> (int)Math.Clamp(-distance, 0, 63);
        if (limbs is null && distance < 64) return FromSize((UInt128)Math.Abs(small) << (int)distance, small < 0);
        if (distance < 0 && small < 0) return ~(~this).Shifted(distance);

        ReadOnlySpan<ulong> size = SizeIn(out ulong room);
        int whole = (int)(Math.Abs(distance) / 64), part = (int)(Math.Abs(distance) % 64);
        if (distance < 0 && whole >= size.Length) return Zero;
        var result = new ulong[distance < 0 ? size.Length - whole : CheckLength(size.Length + whole + 1)];
        if (distance < 0) Limbs.ShiftRight(size[whole..], part, result);
        else result[^1] = Limbs.ShiftLeft(size, part, result.AsSpan(whole));
        return FromLimbs(result, small < 0);
    }

    /// <summary>The first 64 bits of a size that is not zero, which is about that times 2^<paramref name="shift"/>.</summary>
    private ulong LeadingBits(out long shift)
    {
        ReadOnlySpan<ulong> size = SizeIn(out ulong room);
        shift = Limbs.BitLength(size) - 64;
        return Limbs.Window(size[^1], size.Length > 1 ? size[^2] : 0, BitOperations.LeadingZeroCount(size[^1]));
    }
}
