namespace System;

public readonly struct Int16 : IComparable<short>, IEquatable<short>, Numerics.INumberBase<short>
{
    private readonly short value;
    public const short MinValue = -32768;
    public const short MaxValue = 32767;

    public int CompareTo(short value) => this.value < value ? -1 : this.value > value ? 1 : 0;
    public bool Equals(short obj) => value == obj;
    static bool Numerics.INumberBase<short>.IsZero(short value) => value == 0;
    static bool Numerics.INumberBase<short>.IsNegative(short value) => value < 0;
}
