using System.Globalization;
using System.Numerics;

namespace System;

[Serializable]
public readonly struct UInt32 : IPrimitiveInteger<uint>, IUnsignedNumber<uint>, IConvertiblePrimitive
{
    public const uint MinValue = 0;
    public const uint MaxValue = 4294967295;

    private readonly uint value;

    static bool IPrimitiveInteger<uint>.IsSigned => false;
    static long IPrimitiveInteger<uint>.Widen(uint value) => value;
    static uint IPrimitiveInteger<uint>.Narrow(long bits) => (uint)bits;

    public int CompareTo(uint value) => this.value < value ? -1 : this.value > value ? 1 : 0;
    public override int GetHashCode() => (int)value;
    public bool Equals(uint obj) => value == obj;
    public override bool Equals(object obj) => obj is uint other && Equals(other);
    public int CompareTo(object value) => value is uint other ? CompareTo(other) : Primitives.CompareToForeign(value, "UInt32");
    public TypeCode GetTypeCode() => TypeCode.UInt32;

    public override string ToString() => IntegerText.Format(value);
    public string ToString(IFormatProvider provider) => ToString(null, provider);
    public string ToString(string format) => ToString(format, null);
    public string ToString(string format, IFormatProvider provider) => IntegerText.Format(value, format, provider);
    public bool TryFormat(
        Span<char> destination, out int charsWritten, ReadOnlySpan<char> format = default, IFormatProvider provider = null) =>
        IntegerText.TryFormat(value, destination, out charsWritten, format, provider);

    public static uint Parse(string s) => Parse(s, NumberStyles.Integer, null);
    public static uint Parse(string s, NumberStyles style) => Parse(s, style, null);
    public static uint Parse(string s, IFormatProvider provider) => Parse(s, NumberStyles.Integer, provider);
    public static uint Parse(string s, NumberStyles style, IFormatProvider provider) => Parse(Chars.Of(s), style, provider);
    public static uint Parse(ReadOnlySpan<char> s, IFormatProvider provider) => Parse(s, NumberStyles.Integer, provider);
    public static uint Parse(ReadOnlySpan<char> s, NumberStyles style = NumberStyles.Integer, IFormatProvider provider = null) =>
        IntegerText.Parse<uint>(s, style, provider);
    public static bool TryParse(string s, out uint result) => TryParse(s, NumberStyles.Integer, null, out result);
    public static bool TryParse(ReadOnlySpan<char> s, out uint result) => TryParse(s, NumberStyles.Integer, null, out result);
    public static bool TryParse(string s, IFormatProvider provider, out uint result) => TryParse(s.AsSpan(), provider, out result);
    public static bool TryParse(ReadOnlySpan<char> s, IFormatProvider provider, out uint result) =>
        TryParse(s, NumberStyles.Integer, provider, out result);
    public static bool TryParse(string s, NumberStyles style, IFormatProvider provider, out uint result) =>
        TryParse(s.AsSpan(), style, provider, out result);
    public static bool TryParse(ReadOnlySpan<char> s, NumberStyles style, IFormatProvider provider, out uint result) =>
        IntegerText.TryParse(s, style, provider, out result);
    public static uint Parse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider) => Parse(Utf8Text.Read(utf8Text), provider);
    public static uint Parse(ReadOnlySpan<byte> utf8Text, NumberStyles style, IFormatProvider provider) =>
        Parse(Utf8Text.Read(utf8Text), style, provider);
    public static bool TryParse(ReadOnlySpan<byte> utf8Text, out uint result) => TryParse(Utf8Text.Read(utf8Text), out result);
    public static bool TryParse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider, out uint result) =>
        TryParse(Utf8Text.Read(utf8Text), provider, out result);
    public static bool TryParse(ReadOnlySpan<byte> utf8Text, NumberStyles style, IFormatProvider provider, out uint result) =>
        TryParse(Utf8Text.Read(utf8Text), style, provider, out result);
    public bool TryFormat(Span<byte> utf8Destination, out int bytesWritten, ReadOnlySpan<char> format, IFormatProvider provider) =>
        Utf8Text.TryFormat(this, utf8Destination, out bytesWritten, format, provider);

    public static uint CreateChecked<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        INumberBase<uint>.Create(value, Narrowing.Checked);
    public static uint CreateSaturating<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        INumberBase<uint>.Create(value, Narrowing.Saturating);
    public static uint CreateTruncating<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        INumberBase<uint>.Create(value, Narrowing.Truncating);

    public static uint Min(uint x, uint y) => x < y ? x : y;
    public static uint Max(uint x, uint y) => x > y ? x : y;
    public static uint Clamp(uint value, uint min, uint max) => Math.Clamp(value, min, max);
    public static int Sign(uint value) => value == 0 ? 0 : 1;
    public static (uint Quotient, uint Remainder) DivRem(uint left, uint right) => Math.DivRem(left, right);
    public static bool IsEvenInteger(uint value) => (value & 1) == 0;
    public static bool IsOddInteger(uint value) => (value & 1) != 0;
    public static bool IsPow2(uint value) => value > 0 && (value & (value - 1)) == 0;
    public static uint Log2(uint value) => Whole<uint>.Log2(value);
    public static uint PopCount(uint value) => Whole<uint>.PopCount(value);
    public static uint LeadingZeroCount(uint value) => Whole<uint>.LeadingZeroCount(value);
    public static uint TrailingZeroCount(uint value) => Whole<uint>.TrailingZeroCount(value);
    public static uint RotateLeft(uint value, int rotateAmount) => Whole<uint>.RotateLeft(value, rotateAmount);
    public static uint RotateRight(uint value, int rotateAmount) => Whole<uint>.RotateLeft(value, -rotateAmount);
    public static ulong BigMul(uint left, uint right) => (ulong)left * right;
}
