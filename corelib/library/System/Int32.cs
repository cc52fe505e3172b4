namespace System;

public readonly struct Int32 : IComparable<int>, IEquatable<int>, Numerics.INumberBase<int>
{
    private readonly int value;
    public const int MinValue = -2147483648;
    public const int MaxValue = 2147483647;

    public int CompareTo(int value) => this.value < value ? -1 : this.value > value ? 1 : 0;
    public bool Equals(int obj) => value == obj;
    static bool Numerics.INumberBase<int>.IsZero(int value) => value == 0;
    static bool Numerics.INumberBase<int>.IsNegative(int value) => value < 0;
}
