namespace System;

public readonly struct Double : IComparable<double>, IEquatable<double>, Numerics.INumberBase<double>
{
    private readonly double value;
    public const double MinValue = -1.7976931348623157E+308;
    public const double MaxValue = 1.7976931348623157E+308;
    public const double NaN = (double)0 / 0;
    public static bool IsNaN(double d) => !(d <= 0 || d > 0);

    public int CompareTo(double value) => this.value < value ? -1 : this.value > value ? 1 : 0;
    public bool Equals(double obj) => value == obj;
    static bool Numerics.INumberBase<double>.IsZero(double value) => value == 0;
    static bool Numerics.INumberBase<double>.IsNegative(double value) => value < 0;
}
