using System.Diagnostics.CodeAnalysis;

namespace System.Numerics;

/// <summary>A value whose size is below 2^63 is held in place, and never in limbs, so everyday numbers do not allocate.</summary>
[Serializable]
[Preemptible]
public readonly partial struct BigInteger : IWideInteger<BigInteger>, ISignedNumber<BigInteger>
{
    /// <summary>A value's size has fewer than 2^31 bits.</summary>
    private const int MostLimbs = int.MaxValue / 64;

    /// <summary>The value, or, if there are limbs, how many are used, with the value's sign.</summary>
    private readonly long small;

    /// <summary>The size. The array may be longer than is used.</summary>
    private readonly ulong[] limbs;

    public BigInteger(int value) => small = value;
    public BigInteger(uint value) => small = value;
    public BigInteger(long value) => (small, limbs) = value == long.MinValue ? (-1, [1UL << 63]) : (value, (ulong[])null);
    public BigInteger(ulong value) => this = FromSize(value, negative: false);

    private BigInteger(long small, ulong[] limbs) => (this.small, this.limbs) = (small, limbs);

    public static BigInteger Zero => default;
    public static BigInteger One => new(1);
    public static BigInteger MinusOne => new(-1);
    static BigInteger ISignedNumber<BigInteger>.NegativeOne => MinusOne;

    public bool IsPowerOfTwo => small > 0 && PopCount(this).IsOne;
    public bool IsZero => small == 0;
    public bool IsOne => small == 1 && limbs is null;
    public bool IsEven => (limbs?[0] ?? (ulong)small) % 2 == 0;
    public int Sign => Math.Sign(small);

    /// <summary>The limbs of the size, without leading zeros. A small value's one limb is put in <paramref name="room"/>.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private ReadOnlySpan<ulong> SizeIn([UnscopedRef] out ulong room)
    {
        room = (ulong)(small < 0 ? -small : small);
        return limbs is not null ? new(limbs, 0, (int)room) : room == 0 ? default : new ReadOnlySpan<ulong>(in room);
    }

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
        dividend.limbs is null && divisor.limbs is null ? new(dividend.small % divisor.small) : RemainderLarge(dividend, divisor);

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
        if (dividend.limbs is null && divisor.limbs is null)
        {
            long whole = dividend.small / divisor.small;
            remainder = new(dividend.small - whole * divisor.small, null);
            return new(whole, null);
        }
        int length = dividend.SizeIn(out _).Length - divisor.SizeIn(out _).Length + 1;
        ulong[] quotient = length > 0 ? new ulong[length] : [];
        remainder = RemainderLarge(dividend, divisor, quotient);
        return FromLimbs(quotient, (dividend.small ^ divisor.small) < 0);
    }

    public static BigInteger Pow(BigInteger value, int exponent)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(exponent);
        CheckLength((Abs(value).GetBitLength() - 1) * exponent / 64);
        BigInteger result = One;
        for (int bit = BitOperations.Log2((uint)exponent); bit >= 0; bit--)
            result = (exponent >> bit & 1) == 0 ? result * result : result * result * value;
        return result;
    }

    public static BigInteger ModPow(BigInteger value, BigInteger exponent, BigInteger modulus)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(exponent.Sign, nameof(exponent));
        if (exponent.IsZero) return One % modulus;
        value %= modulus;
        if (value.IsZero) return Zero;
        ReadOnlySpan<ulong> size = value.SizeIn(out ulong a), bits = exponent.SizeIn(out ulong b), divisor = modulus.SizeIn(out ulong c);
        bool negative = value.small < 0 && !exponent.IsEven;
        return divisor.Length == 1 ? FromSize(Limbs.ModularPower(size[0], bits, divisor[0]), negative)
            : FromLimbs(Limbs.ModularPower(size, bits, divisor), negative);
    }

    public static BigInteger GreatestCommonDivisor(BigInteger left, BigInteger right)
    {
        (left, right) = (Abs(left), Abs(right));
        if (left < right) (left, right) = (right, left);
        if (right.IsZero) return left;
        if (right.limbs is null) return (long)Limbs.CommonDivisor((ulong)right.small, (ulong)(left % right).small);
        int room = (int)left.small + 1;
        return FromLimbs(Limbs.CommonDivisor(left.CopySize(room), right.CopySize(room)), negative: false);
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
        return Sign * Limbs.Compare(SizeIn(out ulong room), other.SizeIn(out ulong otherRoom));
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
        if (limbs is null) return hash;
        foreach (ulong limb in SizeIn(out ulong room)) hash = (hash * 1_000_003 + (int)limb) * 1_000_003 + (int)(limb >> 32);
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
        ReadOnlySpan<ulong> a = left.SizeIn(out ulong leftRoom), b = right.SizeIn(out ulong rightRoom);
        bool adds = (left.small ^ right.small) >= 0, leftLeads = adds ? a.Length >= b.Length : Limbs.Compare(a, b) >= 0;
        ReadOnlySpan<ulong> leader = leftLeads ? a : b, other = leftLeads ? b : a;
        var total = new ulong[leader.Length + 1];
        if (adds) total[^1] = Limbs.Add(leader, other, total);
        else Limbs.Subtract(leader, other, total);
        return FromLimbs(total, (leftLeads ? left : right).small < 0);
    }

    private static BigInteger MultiplyLarge(BigInteger left, BigInteger right)
    {
        if (left.IsZero || right.IsZero) return Zero;
        ReadOnlySpan<ulong> a = left.SizeIn(out ulong leftRoom), b = right.SizeIn(out ulong rightRoom);
        var product = new ulong[CheckLength(a.Length + b.Length)];
        Limbs.Multiply(a, b, product);
        return FromLimbs(product, (left.small ^ right.small) < 0);
    }

    /// <summary>Also gives the quotient's size, if there is a place for it.</summary>
    private static BigInteger RemainderLarge(BigInteger dividend, BigInteger divisor, ulong[] quotient = null)
    {
        if (divisor.IsZero) throw new DivideByZeroException();
        ReadOnlySpan<ulong> top = dividend.SizeIn(out ulong topRoom), bottom = divisor.SizeIn(out ulong bottomRoom);
        if (top.Length < bottom.Length) return dividend;
        if (bottom.Length == 1) return FromSize(Limbs.Divide(top, new LimbDivisor(bottom[0]), quotient), dividend.small < 0);
        ulong[] rest = dividend.CopySize(top.Length + 1);
        Limbs.Divide(rest, bottom, quotient);
        return FromLimbs(rest, dividend.small < 0);
    }

    private static BigInteger FromSize(UInt128 size, bool negative)
    {
        if (size.Upper == 0 && size.Lower <= long.MaxValue) return new(negative ? -(long)size.Lower : (long)size.Lower, null);
        int used = size.Upper == 0 ? 1 : 2;
        return new(negative ? -used : used, [size.Lower, size.Upper]);
    }

    /// <summary>Takes over the array, which may have leading zeros, unless most of it would be wasted.</summary>
    private static BigInteger FromLimbs(ulong[] size, bool negative)
    {
        int used = Limbs.Used(size);
        if (used == 0) return Zero;
        if (used == 1 && size[0] <= long.MaxValue) return new(negative ? -(long)size[0] : (long)size[0], null);
        return new(negative ? -used : used, size.Length <= 2 * used + 2 ? size : size.AsSpan(0, used).ToArray());
    }

    private ulong[] CopySize(int length)
    {
        var copy = new ulong[length];
        SizeIn(out ulong room).CopyTo(copy);
        return copy;
    }

    private static int CheckLength(long length) => length <= MostLimbs ? (int)length : throw new OverflowException();
}
