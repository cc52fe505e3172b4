namespace System;

public readonly struct Char : IComparable<char>, IEquatable<char>, Numerics.INumberBase<char>
{
    private readonly char value;
    public const char MinValue = '\0';
    public const char MaxValue = '\uffff';

    public int CompareTo(char value) => this.value < value ? -1 : this.value > value ? 1 : 0;
    public bool Equals(char obj) => value == obj;
    static bool Numerics.INumberBase<char>.IsZero(char value) => value == 0;
    static bool Numerics.INumberBase<char>.IsNegative(char value) => value < 0;
}
