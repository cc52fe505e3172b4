namespace System;

public readonly struct Index : IEquatable<Index>
{
    // An index from the end is stored complemented.
    private readonly int encoded;

    public Index(int value, bool fromEnd = false)
    {
        if (value < 0) Fail.OutOfRange(nameof(value), Fail.NegativeNumber);
        encoded = fromEnd ? ~value : value;
    }

    public static Index Start => default;
    public static Index End => new(0, true);
    public int Value => encoded < 0 ? ~encoded : encoded;
    public bool IsFromEnd => encoded < 0;

    public static Index FromStart(int value) => new(value);
    public static Index FromEnd(int value) => new(value, true);
    public static implicit operator Index(int value) => new(value);

    public int GetOffset(int length) => encoded < 0 ? length - ~encoded : encoded;
    public bool Equals(Index other) => encoded == other.encoded;
    public override bool Equals(object value) => value is Index other && Equals(other);
    public override int GetHashCode() => encoded;
    public override string ToString() => IsFromEnd ? "^" + Value.ToString() : Value.ToString();
}
