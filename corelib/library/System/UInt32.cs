namespace System;

public readonly struct UInt32 : IComparable<uint>, IEquatable<uint>, Numerics.INumberBase<uint>
{
    private readonly uint value;
    public const uint MinValue = 0;
    public const uint MaxValue = 4294967295;

    public int CompareTo(uint value) => this.value < value ? -1 : this.value > value ? 1 : 0;
    public bool Equals(uint obj) => value == obj;
    static bool Numerics.INumberBase<uint>.IsZero(uint value) => value == 0;
    static bool Numerics.INumberBase<uint>.IsNegative(uint value) => value < 0;
}
