namespace System;

public readonly struct Int64 : IComparable<long>, IEquatable<long>, Numerics.INumberBase<long>
{
    private readonly long value;
    public const long MinValue = -9223372036854775808;
    public const long MaxValue = 9223372036854775807;

    public int CompareTo(long value) => this.value < value ? -1 : this.value > value ? 1 : 0;
    public bool Equals(long obj) => value == obj;
    static bool Numerics.INumberBase<long>.IsZero(long value) => value == 0;
    static bool Numerics.INumberBase<long>.IsNegative(long value) => value < 0;
}
