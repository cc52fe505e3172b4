namespace System;

[Serializable]
public readonly struct Boolean : IComparable, IComparable<bool>, IEquatable<bool>, ISpanParsable<bool>, IConvertiblePrimitive
{
    public static readonly string TrueString = "True";
    public static readonly string FalseString = "False";

    private readonly bool value;

    public int CompareTo(bool value) => this.value == value ? 0 : value ? -1 : 1;
    public int CompareTo(object obj) => obj is bool other ? CompareTo(other) : Primitives.CompareToForeign(obj, "Boolean");
    public bool Equals(bool obj) => value == obj;
    public override bool Equals(object obj) => obj is bool other && value == other;
    public override int GetHashCode() => value ? 1 : 0;
    public TypeCode GetTypeCode() => TypeCode.Boolean;

    public override string ToString() => value ? "True" : "False";
    public string ToString(IFormatProvider provider) => ToString();
    public bool TryFormat(Span<char> destination, out int charsWritten) => Chars.TryCopy(ToString(), destination, out charsWritten);

    public static bool Parse(string value) => Parse(Chars.Of(value));
    public static bool Parse(ReadOnlySpan<char> value) =>
        TryParse(value, out bool result) ? result : throw new FormatException($"String '{value}' was not recognized as a valid Boolean.");
    public static bool TryParse(string value, out bool result) => TryParse(value.AsSpan(), out result);

    public static bool TryParse(ReadOnlySpan<char> value, out bool result)
    {
        while (value is [var first, ..] && (first == '\0' || char.IsWhiteSpace(first))) value = value[1..];
        while (value is [.., var last] && (last == '\0' || char.IsWhiteSpace(last))) value = value[..^1];
        result = value.Equals("True", StringComparison.OrdinalIgnoreCase);
        return result || value.Equals("False", StringComparison.OrdinalIgnoreCase);
    }

    static bool IParsable<bool>.Parse(string s, IFormatProvider provider) => Parse(s);
    static bool IParsable<bool>.TryParse(string s, IFormatProvider provider, out bool result) => TryParse(s, out result);
    static bool ISpanParsable<bool>.Parse(ReadOnlySpan<char> s, IFormatProvider provider) => Parse(s);
    static bool ISpanParsable<bool>.TryParse(ReadOnlySpan<char> s, IFormatProvider provider, out bool result) => TryParse(s, out result);
}
