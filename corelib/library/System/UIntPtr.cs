namespace System;

public readonly struct UIntPtr : IComparable<nuint>, IEquatable<nuint>, Numerics.INumberBase<nuint>
{
    private readonly nuint value;

    public int CompareTo(nuint value) => this.value < value ? -1 : this.value > value ? 1 : 0;
    public bool Equals(nuint obj) => value == obj;
    static bool Numerics.INumberBase<nuint>.IsZero(nuint value) => value == 0;
    static bool Numerics.INumberBase<nuint>.IsNegative(nuint value) => value < 0;
}
