namespace System.Numerics;

// The operations that see a number as two's complement bits.
public readonly partial struct BigInteger
{
    public BigInteger(byte[] value) : this(Segment.Of(value)) { }

    public BigInteger(ReadOnlySpan<byte> value, bool isUnsigned = false, bool isBigEndian = false)
    {
        bool negative = !isUnsigned && !value.IsEmpty && value[isBigEndian ? 0 : value.Length - 1] >= 0x80;
        var words = new uint[value.Length / 4 + 1];
        for (int i = 0; i < words.Length * 4; i++)
            words[i / 4] |= (i < value.Length ? value[isBigEndian ? value.Length - 1 - i : i] : negative ? 0xFFu : 0) << 8 * i;
        this = FromWords(words);
    }

    /// <summary>The last 128 bits.</summary>
    internal UInt128 LowBits
    {
        get
        {
            if (limbs is null) return (UInt128)small;
            UInt128 bits = 0u;
            for (int i = Math.Min(limbs.Length, 4) - 1; i >= 0; i--) bits = bits << 32 | limbs[i];
            return small < 0 ? -bits : bits;
        }
    }

    /// <summary>How many 32-bit words hold the number when it is counted or rotated.</summary>
    private int WordCount => Math.Max(1, (int)((GetBitLength() + (small < 0 ? 32 : 31)) / 32));

    public static BigInteger operator ~(BigInteger value) => MinusOne - value;
    public static BigInteger operator &(BigInteger left, BigInteger right) => Combine(left, right, static (a, b) => a & b);
    public static BigInteger operator |(BigInteger left, BigInteger right) => Combine(left, right, static (a, b) => a | b);
    public static BigInteger operator ^(BigInteger left, BigInteger right) => Combine(left, right, static (a, b) => a ^ b);
    public static BigInteger operator <<(BigInteger value, int shift) => value.Shifted(shift);
    public static BigInteger operator >>(BigInteger value, int shift) => value.Shifted(-(long)shift);

    public static BigInteger operator >>>(BigInteger value, int shiftAmount)
    {
        if (value.small >= 0 || shiftAmount <= 0) return value >> shiftAmount;
        return shiftAmount >= 32L * value.WordCount ? MinusOne : FromLimbs(value.ToWords(value.WordCount), negative: false) >> shiftAmount;
    }

    public long GetBitLength() =>
        small < 0 ? (~this).GetBitLength() : limbs is null ? 64 - BitOperations.LeadingZeroCount((ulong)small) : Limbs.BitLength(limbs);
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
        long count = 0;
        foreach (uint word in value.ToWords(value.WordCount)) count += BitOperations.PopCount(word);
        return count;
    }

    public static BigInteger RotateLeft(BigInteger value, int rotateAmount)
    {
        int count = value.WordCount, width = 32 * count, amount = (rotateAmount % width + width) % width;
        BigInteger bits = FromLimbs(value.ToWords(count), negative: false);
        uint[] words = (bits << amount | bits >> (width - amount)).ToWords(2 * count).AsSpan(0, count).ToArray();
        return value.small < 0 ? FromWords(words) : FromLimbs(words, negative: false);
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
        uint[] words = ToWords(count / 4 + 1);
        for (int i = 0; i < written; i++) destination[isBigEndian ? count - 1 - i : i] = (byte)(words[i / 4] >> 8 * i);
        return written > 0;
    }

    private uint[] ToWords(int count)
    {
        uint[] words = Copy(Size, count);
        if (small < 0) Limbs.Negate(words);
        return words;
    }

    private static BigInteger FromWords(uint[] words)
    {
        bool negative = words[^1] > int.MaxValue;
        if (negative) Limbs.Negate(words);
        return FromLimbs(words, negative);
    }

    private static BigInteger Combine(BigInteger left, BigInteger right, Func<long, long, long> operation)
    {
        if (left.limbs is null && right.limbs is null) return operation(left.small, right.small);
        int count = Math.Max(left.limbs?.Length ?? 0, right.limbs?.Length ?? 0) + 1;
        uint[] words = left.ToWords(count), others = right.ToWords(count);
        for (int i = 0; i < count; i++) words[i] = (uint)operation(words[i], others[i]);
        return FromWords(words);
    }

    /// <summary>Multiplies by a power of two, rounding down.</summary>
    private BigInteger Shifted(long distance)
    {
        if (limbs is null && (distance <= 0 || small == 0)) return small >> (int)Math.Clamp(-distance, 0, 63);
        if (limbs is null && distance < 64) return FromSize((UInt128)Math.Abs(small) << (int)distance, small < 0);
        if (distance < 0 && small < 0) return ~(~this).Shifted(distance);

        ReadOnlySpan<uint> size = Size;
        int whole = (int)(distance >> 5), part = (int)distance & 31;
        var result = new uint[CheckLength(Math.Max(0, size.Length + whole + 1))];
        for (int to = Math.Max(whole, 0); to < result.Length; to++)
        {
            int from = to - whole;
            ulong pair = (from < size.Length ? (ulong)size[from] << 32 : 0) | (from > 0 ? size[from - 1] : 0);
            result[to] = (uint)(pair >> (32 - part));
        }
        return FromLimbs(result, small < 0);
    }

    /// <summary>The first 64 bits of a size that is not zero, which is about that times 2^<paramref name="shift"/>.</summary>
    private ulong LeadingBits(out long shift)
    {
        ReadOnlySpan<uint> size = Size;
        shift = Limbs.BitLength(size) - 64;
        return Limbs.Window(size, size.Length - 1, BitOperations.LeadingZeroCount(size[^1]));
    }
}
