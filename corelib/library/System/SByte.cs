namespace System;

public readonly struct SByte : IComparable<sbyte>, IEquatable<sbyte>, Numerics.INumberBase<sbyte>
{
    private readonly sbyte value;
    public const sbyte MinValue = -128;
    public const sbyte MaxValue = 127;

    public int CompareTo(sbyte value) => this.value < value ? -1 : this.value > value ? 1 : 0;
    public bool Equals(sbyte obj) => value == obj;
    static bool Numerics.INumberBase<sbyte>.IsZero(sbyte value) => value == 0;
    static bool Numerics.INumberBase<sbyte>.IsNegative(sbyte value) => value < 0;
}
