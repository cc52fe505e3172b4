namespace System;

public readonly struct Byte : IComparable<byte>, IEquatable<byte>, Numerics.INumberBase<byte>
{
    private readonly byte value;
    public const byte MinValue = 0;
    public const byte MaxValue = 255;

    public int CompareTo(byte value) => this.value < value ? -1 : this.value > value ? 1 : 0;
    public bool Equals(byte obj) => value == obj;
    static bool Numerics.INumberBase<byte>.IsZero(byte value) => value == 0;
    static bool Numerics.INumberBase<byte>.IsNegative(byte value) => value < 0;
}
