namespace System.Numerics;

/// <summary>A value whose size is below 2^63 is held in place, and never in limbs, so everyday numbers do not allocate.</summary>
[Serializable]
[Preemptible]
public readonly partial struct BigInteger : IWideInteger<BigInteger>, ISignedNumber<BigInteger>
{
    /// <summary>A value's size has fewer than 2^31 bits.</summary>
    private const int MostLimbs = int.MaxValue / 32;

    /// <summary>The value, or just its sign if there are limbs.</summary>
    private readonly long small;

    /// <summary>The size, without leading zeros.</summary>
    private readonly uint[] limbs;

    public BigInteger(int value) => small = value;
    public BigInteger(uint value) => small = value;
    public BigInteger(long value) => (small, limbs) = value == long.MinValue ? (-1, [0, 1u << 31]) : (value, (uint[])null);
    public BigInteger(ulong value) => this = FromSize(value, negative: false);

    private BigInteger(long small, uint[] limbs) => (this.small, this.limbs) = (small, limbs);

    public static BigInteger Zero => default;
    public static BigInteger One => new(1);
    public static BigInteger MinusOne => new(-1);
    static BigInteger ISignedNumber<BigInteger>.NegativeOne => MinusOne;

    public bool IsPowerOfTwo => small > 0 && PopCount(this).IsOne;
    public bool IsZero => small == 0;
    public bool IsOne => small == 1 && limbs is null;
    public bool IsEven => (limbs?[0] ?? small) % 2 == 0;
    public int Sign => Math.Sign(small);

    private ReadOnlySpan<uint> Size => limbs ?? (ulong)Math.Abs(small) switch
    {
        0 => [],
        <= uint.MaxValue and var size => [(uint)size],
        var size => [(uint)size, (uint)(size >> 32)],
    };

    public static BigInteger operator +(BigInteger value) => value;
    public static BigInteger operator -(BigInteger value) => new(-value.small, value.limbs);
    public static BigInteger operator ++(BigInteger value) => value + One;
    public static BigInteger operator --(BigInteger value) => value - One;
    public static BigInteger operator -(BigInteger left, BigInteger right) => left + -right;

    public static BigInteger operator +(BigInteger left, BigInteger right)
    {
        long sum = left.small + right.small;
        return left.limbs is null && right.limbs is null
            && ((left.small ^ sum) & (right.small ^ sum)) >= 0 ? new(sum) : AddLarge(left, right);
    }

    public static BigInteger operator *(BigInteger left, BigInteger right)
    {
        if (left.limbs is not null || right.limbs is not null) return MultiplyLarge(left, right);
        return FromSize(UInt128.Product((ulong)Math.Abs(left.small), (ulong)Math.Abs(right.small)), (left.small ^ right.small) < 0);
    }

    public static BigInteger operator /(BigInteger dividend, BigInteger divisor) =>
        dividend.limbs is null && divisor.limbs is null ? new(dividend.small / divisor.small) : DivRem(dividend, divisor, out _);

    public static BigInteger operator %(BigInteger dividend, BigInteger divisor) =>
        dividend.limbs is null && divisor.limbs is null ? new(dividend.small % divisor.small) : DivRem(dividend, divisor).Remainder;

    public static BigInteger Negate(BigInteger value) => -value;
    public static BigInteger Add(BigInteger left, BigInteger right) => left + right;
    public static BigInteger Subtract(BigInteger left, BigInteger right) => left - right;
    public static BigInteger Multiply(BigInteger left, BigInteger right) => left * right;
    public static BigInteger Divide(BigInteger dividend, BigInteger divisor) => dividend / divisor;
    public static BigInteger Remainder(BigInteger dividend, BigInteger divisor) => dividend % divisor;
    public static (BigInteger Quotient, BigInteger Remainder) DivRem(BigInteger left, BigInteger right) =>
        (DivRem(left, right, out BigInteger rest), rest);

    public static BigInteger DivRem(BigInteger dividend, BigInteger divisor, out BigInteger remainder)
    {
        if (divisor.IsZero) throw new DivideByZeroException();
        ReadOnlySpan<uint> top = dividend.Size, bottom = divisor.Size;
        remainder = dividend;
        if (top.Length < bottom.Length) return Zero;

        uint[] rest = Copy(top, top.Length + 1);
        bool negative = (dividend.small ^ divisor.small) < 0;
        if (bottom.Length == 1)
        {
            remainder = dividend.Sign * (long)Limbs.Divide(rest, bottom[0]);
            return FromLimbs(rest, negative);
        }
        var quotient = new uint[rest.Length - bottom.Length];
        Limbs.Divide(rest, bottom, quotient);
        remainder = FromLimbs(rest, dividend.small < 0);
        return FromLimbs(quotient, negative);
    }

    public static BigInteger Pow(BigInteger value, int exponent)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(exponent);
        CheckLength((Abs(value).GetBitLength() - 1) * exponent / 32);
        BigInteger result = One;
        for (int bit = BitOperations.Log2((uint)exponent); bit >= 0; bit--)
            result = (exponent >> bit & 1) == 0 ? result * result : result * result * value;
        return result;
    }

    public static BigInteger ModPow(BigInteger value, BigInteger exponent, BigInteger modulus)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(exponent.Sign, nameof(exponent));
        BigInteger result = One % modulus;
        value %= modulus;
        ReadOnlySpan<uint> bits = exponent.Size;
        for (int bit = (int)Limbs.BitLength(bits) - 1; bit >= 0; bit--)
        {
            result = result * result % modulus;
            if ((bits[bit / 32] >> bit & 1) != 0) result = result * value % modulus;
        }
        return result;
    }

    public static BigInteger GreatestCommonDivisor(BigInteger left, BigInteger right)
    {
        while (!right.IsZero) (left, right) = (right, left % right);
        return Abs(left);
    }

    public static double Log(BigInteger value) => Log(value, Math.E);
    public static double Log10(BigInteger value) => Log(value, 10);

    public static double Log(BigInteger value, double baseValue)
    {
        if (value.small < 0 || baseValue == 1) return double.NaN;
        if (baseValue is 0 or double.PositiveInfinity) return value.IsOne ? Math.Log(1, baseValue) : double.NaN;
        if (value <= int.MaxValue) return Math.Log(value.small, baseValue);
        return Math.Log(value.LeadingBits(out long shift), baseValue) + shift / Math.Log(baseValue, 2);
    }

    public static BigInteger Abs(BigInteger value) => new(Math.Abs(value.small), value.limbs);
    public static BigInteger CopySign(BigInteger value, BigInteger sign) => sign.small < 0 ? -Abs(value) : Abs(value);
    public static BigInteger Max(BigInteger left, BigInteger right) => left < right ? right : left;
    public static BigInteger Min(BigInteger left, BigInteger right) => left <= right ? left : right;
    public static BigInteger MaxMagnitude(BigInteger x, BigInteger y) => Abs(x) == Abs(y) ? Max(x, y) : Abs(x) > Abs(y) ? x : y;
    public static BigInteger MinMagnitude(BigInteger x, BigInteger y) => Abs(x) == Abs(y) ? Min(x, y) : Abs(x) < Abs(y) ? x : y;
    public static BigInteger Clamp(BigInteger value, BigInteger min, BigInteger max) =>
        min > max ? throw Math.EmptyRange(min, max) : Min(Max(value, min), max);
    public static bool IsNegative(BigInteger value) => value.small < 0;
    public static bool IsPositive(BigInteger value) => value.small >= 0;
    public static bool IsEvenInteger(BigInteger value) => value.IsEven;
    public static bool IsOddInteger(BigInteger value) => !value.IsEven;
    public static bool IsPow2(BigInteger value) => value.IsPowerOfTwo;

    public int CompareTo(BigInteger other)
    {
        if ((limbs is null && other.limbs is null) || Sign != other.Sign) return small.CompareTo(other.small);
        return Sign * Limbs.Compare(limbs, other.limbs);
    }

    public static int Compare(BigInteger left, BigInteger right) => left.CompareTo(right);
    public int CompareTo(long other) => CompareTo(new BigInteger(other));
    public int CompareTo(ulong other) => CompareTo(new BigInteger(other));
    public bool Equals(BigInteger other) => CompareTo(other) == 0;
    public bool Equals(long other) => CompareTo(other) == 0;
    public bool Equals(ulong other) => CompareTo(other) == 0;
    public override bool Equals(object obj) => obj is BigInteger other && Equals(other);
    public int CompareTo(object obj) => obj is BigInteger other ? CompareTo(other) : Primitives.CompareToForeign(obj, "BigInteger");

    public override int GetHashCode()
    {
        int hash = (int)small == small ? (int)small : small.GetHashCode();
        foreach (uint limb in limbs.AsSpan()) hash = hash * 1_000_003 + (int)limb;
        return hash;
    }

    public static bool operator ==(BigInteger left, BigInteger right) => left.CompareTo(right) == 0;
    public static bool operator !=(BigInteger left, BigInteger right) => left.CompareTo(right) != 0;
    public static bool operator <(BigInteger left, BigInteger right) => left.CompareTo(right) < 0;
    public static bool operator <=(BigInteger left, BigInteger right) => left.CompareTo(right) <= 0;
    public static bool operator >(BigInteger left, BigInteger right) => left.CompareTo(right) > 0;
    public static bool operator >=(BigInteger left, BigInteger right) => left.CompareTo(right) >= 0;
    public static bool operator ==(BigInteger left, long right) => left.CompareTo(right) == 0;
    public static bool operator !=(BigInteger left, long right) => left.CompareTo(right) != 0;
    public static bool operator <(BigInteger left, long right) => left.CompareTo(right) < 0;
    public static bool operator <=(BigInteger left, long right) => left.CompareTo(right) <= 0;
    public static bool operator >(BigInteger left, long right) => left.CompareTo(right) > 0;
    public static bool operator >=(BigInteger left, long right) => left.CompareTo(right) >= 0;
    public static bool operator ==(BigInteger left, ulong right) => left.CompareTo(right) == 0;
    public static bool operator !=(BigInteger left, ulong right) => left.CompareTo(right) != 0;
    public static bool operator <(BigInteger left, ulong right) => left.CompareTo(right) < 0;
    public static bool operator <=(BigInteger left, ulong right) => left.CompareTo(right) <= 0;
    public static bool operator >(BigInteger left, ulong right) => left.CompareTo(right) > 0;
    public static bool operator >=(BigInteger left, ulong right) => left.CompareTo(right) >= 0;
    public static bool operator ==(long left, BigInteger right) => 0 == right.CompareTo(left);
    public static bool operator !=(long left, BigInteger right) => 0 != right.CompareTo(left);
    public static bool operator <(long left, BigInteger right) => 0 < right.CompareTo(left);
    public static bool operator <=(long left, BigInteger right) => 0 <= right.CompareTo(left);
    public static bool operator >(long left, BigInteger right) => 0 > right.CompareTo(left);
    public static bool operator >=(long left, BigInteger right) => 0 >= right.CompareTo(left);
    public static bool operator ==(ulong left, BigInteger right) => 0 == right.CompareTo(left);
    public static bool operator !=(ulong left, BigInteger right) => 0 != right.CompareTo(left);
    public static bool operator <(ulong left, BigInteger right) => 0 < right.CompareTo(left);
    public static bool operator <=(ulong left, BigInteger right) => 0 <= right.CompareTo(left);
    public static bool operator >(ulong left, BigInteger right) => 0 > right.CompareTo(left);
    public static bool operator >=(ulong left, BigInteger right) => 0 >= right.CompareTo(left);

    private static BigInteger AddLarge(BigInteger left, BigInteger right)
    {
        ReadOnlySpan<uint> a = left.Size, b = right.Size;
        bool leftLeads = Limbs.Compare(a, b) >= 0;
        uint[] total = Copy(leftLeads ? a : b, Math.Max(a.Length, b.Length) + 1);
        if ((left.small ^ right.small) >= 0) Limbs.Add(total, leftLeads ? b : a);
        else Limbs.Subtract(total, leftLeads ? b : a);
        return FromLimbs(total, (leftLeads ? left : right).small < 0);
    }

    private static BigInteger MultiplyLarge(BigInteger left, BigInteger right)
    {
        ReadOnlySpan<uint> a = left.Size, b = right.Size;
        var product = new uint[CheckLength(a.Length + b.Length)];
        if (a.Length >= b.Length) Limbs.Multiply(a, b, product);
        else Limbs.Multiply(b, a, product);
        return FromLimbs(product, (left.small ^ right.small) < 0);
    }

    private static BigInteger FromSize(UInt128 size, bool negative)
    {
        if (size.Upper == 0 && size.Lower <= long.MaxValue) return new(negative ? -(long)size.Lower : (long)size.Lower, null);
        return FromLimbs([(uint)size.Lower, (uint)(size.Lower >> 32), (uint)size.Upper, (uint)(size.Upper >> 32)], negative);
    }

    /// <summary>Takes over the array, which may have leading zeros.</summary>
    private static BigInteger FromLimbs(uint[] size, bool negative)
    {
        int used = Limbs.Used(size);
        if (used > 2 || (used == 2 && size[1] > int.MaxValue))
            return new(negative ? -1 : 1, used == size.Length ? size : size.AsSpan(0, used).ToArray());
        long value = used == 0 ? 0 : used == 1 ? size[0] : (long)size[1] << 32 | size[0];
        return new(negative ? -value : value, null);
    }

    private static uint[] Copy(ReadOnlySpan<uint> size, int length)
    {
        var copy = new uint[length];
        size.CopyTo(copy);
        return copy;
    }

    private static int CheckLength(long length) => length <= MostLimbs ? (int)length : throw new OverflowException();
}
