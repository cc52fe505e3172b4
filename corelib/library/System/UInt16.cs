namespace System;

public readonly struct UInt16 : IComparable<ushort>, IEquatable<ushort>, Numerics.INumberBase<ushort>
{
    private readonly ushort value;
    public const ushort MinValue = 0;
    public const ushort MaxValue = 65535;

    public int CompareTo(ushort value) => this.value < value ? -1 : this.value > value ? 1 : 0;
    public bool Equals(ushort obj) => value == obj;
    static bool Numerics.INumberBase<ushort>.IsZero(ushort value) => value == 0;
    static bool Numerics.INumberBase<ushort>.IsNegative(ushort value) => value < 0;
}
