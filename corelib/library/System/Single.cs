namespace System;

public readonly struct Single : IComparable<float>, IEquatable<float>, Numerics.INumberBase<float>
{
    private readonly float value;
    public const float MinValue = -3.40282347E+38f;
    public const float MaxValue = 3.40282347E+38f;
    public const float NaN = (float)0 / 0;
    public static bool IsNaN(float d) => !(d <= 0 || d > 0);

    public int CompareTo(float value) => this.value < value ? -1 : this.value > value ? 1 : 0;
    public bool Equals(float obj) => value == obj;
    static bool Numerics.INumberBase<float>.IsZero(float value) => value == 0;
    static bool Numerics.INumberBase<float>.IsNegative(float value) => value < 0;
}
