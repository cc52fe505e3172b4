namespace System;

public readonly struct IntPtr : IComparable<nint>, IEquatable<nint>, Numerics.INumberBase<nint>
{
    private readonly nint value;

    public int CompareTo(nint value) => this.value < value ? -1 : this.value > value ? 1 : 0;
    public bool Equals(nint obj) => value == obj;
    static bool Numerics.INumberBase<nint>.IsZero(nint value) => value == 0;
    static bool Numerics.INumberBase<nint>.IsNegative(nint value) => value < 0;
}
