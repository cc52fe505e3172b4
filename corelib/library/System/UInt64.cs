namespace System;

public readonly struct UInt64 : IComparable<ulong>, IEquatable<ulong>, Numerics.INumberBase<ulong>
{
    private readonly ulong value;
    public const ulong MinValue = 0;
    public const ulong MaxValue = 18446744073709551615;

    public int CompareTo(ulong value) => this.value < value ? -1 : this.value > value ? 1 : 0;
    public bool Equals(ulong obj) => value == obj;
    static bool Numerics.INumberBase<ulong>.IsZero(ulong value) => value == 0;
    static bool Numerics.INumberBase<ulong>.IsNegative(ulong value) => value < 0;
}
