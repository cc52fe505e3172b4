using System.Globalization;
using System.Numerics;

namespace System;

[Serializable]
public readonly struct UInt64 : IPrimitiveInteger<ulong>, IUnsignedNumber<ulong>, IConvertiblePrimitive
{
    public const ulong MinValue = 0;
    public const ulong MaxValue = 18446744073709551615;

    private readonly ulong value;

    static bool IPrimitiveInteger<ulong>.IsSigned => false;
    static long IPrimitiveInteger<ulong>.Widen(ulong value) => (long)value;
    static ulong IPrimitiveInteger<ulong>.Narrow(long bits) => (ulong)bits;

    public int CompareTo(ulong value) => this.value < value ? -1 : this.value > value ? 1 : 0;
    public override int GetHashCode() => (int)value ^ (int)(value >> 32);
    public bool Equals(ulong obj) => value == obj;
    public override bool Equals(object obj) => obj is ulong other && Equals(other);
    public int CompareTo(object value) => value is ulong other ? CompareTo(other) : Primitives.CompareToForeign(value, "UInt64");
    public TypeCode GetTypeCode() => TypeCode.UInt64;

    public override string ToString() => IntegerText.Format(value);
    public string ToString(IFormatProvider provider) => ToString(null, provider);
    public string ToString(string format) => ToString(format, null);
    public string ToString(string format, IFormatProvider provider) => IntegerText.Format(value, format, provider);
    public bool TryFormat(
        Span<char> destination, out int charsWritten, ReadOnlySpan<char> format = default, IFormatProvider provider = null) =>
        IntegerText.TryFormat(value, destination, out charsWritten, format, provider);

    public static ulong Parse(string s) => Parse(s, NumberStyles.Integer, null);
    public static ulong Parse(string s, NumberStyles style) => Parse(s, style, null);
    public static ulong Parse(string s, IFormatProvider provider) => Parse(s, NumberStyles.Integer, provider);
    public static ulong Parse(string s, NumberStyles style, IFormatProvider provider) => Parse(Chars.Of(s), style, provider);
    public static ulong Parse(ReadOnlySpan<char> s, IFormatProvider provider) => Parse(s, NumberStyles.Integer, provider);
    public static ulong Parse(ReadOnlySpan<char> s, NumberStyles style = NumberStyles.Integer, IFormatProvider provider = null) =>
        IntegerText.Parse<ulong>(s, style, provider);
    public static bool TryParse(string s, out ulong result) => TryParse(s, NumberStyles.Integer, null, out result);
    public static bool TryParse(ReadOnlySpan<char> s, out ulong result) => TryParse(s, NumberStyles.Integer, null, out result);
    public static bool TryParse(string s, IFormatProvider provider, out ulong result) => TryParse(s.AsSpan(), provider, out result);
    public static bool TryParse(ReadOnlySpan<char> s, IFormatProvider provider, out ulong result) =>
        TryParse(s, NumberStyles.Integer, provider, out result);
    public static bool TryParse(string s, NumberStyles style, IFormatProvider provider, out ulong result) =>
        TryParse(s.AsSpan(), style, provider, out result);
    public static bool TryParse(ReadOnlySpan<char> s, NumberStyles style, IFormatProvider provider, out ulong result) =>
        IntegerText.TryParse(s, style, provider, out result);
    public static ulong Parse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider) => Parse(Utf8Text.Read(utf8Text), provider);
    public static ulong Parse(ReadOnlySpan<byte> utf8Text, NumberStyles style, IFormatProvider provider) =>
        Parse(Utf8Text.Read(utf8Text), style, provider);
    public static bool TryParse(ReadOnlySpan<byte> utf8Text, out ulong result) => TryParse(Utf8Text.Read(utf8Text), out result);
    public static bool TryParse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider, out ulong result) =>
        TryParse(Utf8Text.Read(utf8Text), provider, out result);
    public static bool TryParse(ReadOnlySpan<byte> utf8Text, NumberStyles style, IFormatProvider provider, out ulong result) =>
        TryParse(Utf8Text.Read(utf8Text), style, provider, out result);
    public bool TryFormat(Span<byte> utf8Destination, out int bytesWritten, ReadOnlySpan<char> format, IFormatProvider provider) =>
        Utf8Text.TryFormat(this, utf8Destination, out bytesWritten, format, provider);

    public static ulong CreateChecked<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        INumberBase<ulong>.Create(value, Narrowing.Checked);
    public static ulong CreateSaturating<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        INumberBase<ulong>.Create(value, Narrowing.Saturating);
    public static ulong CreateTruncating<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        INumberBase<ulong>.Create(value, Narrowing.Truncating);

    public static ulong Min(ulong x, ulong y) => x < y ? x : y;
    public static ulong Max(ulong x, ulong y) => x > y ? x : y;
    public static ulong Clamp(ulong value, ulong min, ulong max) => Math.Clamp(value, min, max);
    public static int Sign(ulong value) => value == 0 ? 0 : 1;
    public static (ulong Quotient, ulong Remainder) DivRem(ulong left, ulong right) => Math.DivRem(left, right);
    public static bool IsEvenInteger(ulong value) => (value & 1) == 0;
    public static bool IsOddInteger(ulong value) => (value & 1) != 0;
    public static bool IsPow2(ulong value) => value > 0 && (value & (value - 1)) == 0;
    public static UInt128 BigMul(ulong left, ulong right) => Math.BigMul(left, right);
    public static ulong Log2(ulong value) => Whole<ulong>.Log2(value);
    public static ulong PopCount(ulong value) => Whole<ulong>.PopCount(value);
    public static ulong LeadingZeroCount(ulong value) => Whole<ulong>.LeadingZeroCount(value);
    public static ulong TrailingZeroCount(ulong value) => Whole<ulong>.TrailingZeroCount(value);
    public static ulong RotateLeft(ulong value, int rotateAmount) => Whole<ulong>.RotateLeft(value, rotateAmount);
    public static ulong RotateRight(ulong value, int rotateAmount) => Whole<ulong>.RotateLeft(value, -rotateAmount);
}
