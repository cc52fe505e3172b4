using System.Globalization;
using System.Numerics;

namespace System;

[Serializable]
public readonly struct UInt16 : IPrimitiveInteger<ushort>, IUnsignedNumber<ushort>, IConvertiblePrimitive
{
    public const ushort MinValue = 0;
    public const ushort MaxValue = 65535;

    private readonly ushort value;

    static bool IPrimitiveInteger<ushort>.IsSigned => false;
    static long IPrimitiveInteger<ushort>.Widen(ushort value) => value;
    static ushort IPrimitiveInteger<ushort>.Narrow(long bits) => (ushort)bits;

    public int CompareTo(ushort value) => this.value - value;
    public override int GetHashCode() => value;
    public bool Equals(ushort obj) => value == obj;
    public override bool Equals(object obj) => obj is ushort other && Equals(other);
    public int CompareTo(object value) => value is ushort other ? CompareTo(other) : Primitives.CompareToForeign(value, "UInt16");
    public TypeCode GetTypeCode() => TypeCode.UInt16;

    public override string ToString() => IntegerText.Format(value);
    public string ToString(IFormatProvider provider) => ToString(null, provider);
    public string ToString(string format) => ToString(format, null);
    public string ToString(string format, IFormatProvider provider) => IntegerText.Format(value, format, provider);
    public bool TryFormat(
        Span<char> destination, out int charsWritten, ReadOnlySpan<char> format = default, IFormatProvider provider = null) =>
        IntegerText.TryFormat(value, destination, out charsWritten, format, provider);

    public static ushort Parse(string s) => Parse(s, NumberStyles.Integer, null);
    public static ushort Parse(string s, NumberStyles style) => Parse(s, style, null);
    public static ushort Parse(string s, IFormatProvider provider) => Parse(s, NumberStyles.Integer, provider);
    public static ushort Parse(string s, NumberStyles style, IFormatProvider provider) => Parse(Chars.Of(s), style, provider);
    public static ushort Parse(ReadOnlySpan<char> s, IFormatProvider provider) => Parse(s, NumberStyles.Integer, provider);
    public static ushort Parse(ReadOnlySpan<char> s, NumberStyles style = NumberStyles.Integer, IFormatProvider provider = null) =>
        IntegerText.Parse<ushort>(s, style, provider);
    public static bool TryParse(string s, out ushort result) => TryParse(s, NumberStyles.Integer, null, out result);
    public static bool TryParse(ReadOnlySpan<char> s, out ushort result) => TryParse(s, NumberStyles.Integer, null, out result);
    public static bool TryParse(string s, IFormatProvider provider, out ushort result) => TryParse(s.AsSpan(), provider, out result);
    public static bool TryParse(ReadOnlySpan<char> s, IFormatProvider provider, out ushort result) =>
        TryParse(s, NumberStyles.Integer, provider, out result);
    public static bool TryParse(string s, NumberStyles style, IFormatProvider provider, out ushort result) =>
        TryParse(s.AsSpan(), style, provider, out result);
    public static bool TryParse(ReadOnlySpan<char> s, NumberStyles style, IFormatProvider provider, out ushort result) =>
        IntegerText.TryParse(s, style, provider, out result);
    public static ushort Parse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider) => Parse(Utf8Text.Read(utf8Text), provider);
    public static ushort Parse(ReadOnlySpan<byte> utf8Text, NumberStyles style, IFormatProvider provider) =>
        Parse(Utf8Text.Read(utf8Text), style, provider);
    public static bool TryParse(ReadOnlySpan<byte> utf8Text, out ushort result) => TryParse(Utf8Text.Read(utf8Text), out result);
    public static bool TryParse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider, out ushort result) =>
        TryParse(Utf8Text.Read(utf8Text), provider, out result);
    public static bool TryParse(ReadOnlySpan<byte> utf8Text, NumberStyles style, IFormatProvider provider, out ushort result) =>
        TryParse(Utf8Text.Read(utf8Text), style, provider, out result);
    public bool TryFormat(Span<byte> utf8Destination, out int bytesWritten, ReadOnlySpan<char> format, IFormatProvider provider) =>
        Utf8Text.TryFormat(this, utf8Destination, out bytesWritten, format, provider);

    public static ushort CreateChecked<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        INumberBase<ushort>.Create(value, Narrowing.Checked);
    public static ushort CreateSaturating<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        INumberBase<ushort>.Create(value, Narrowing.Saturating);
    public static ushort CreateTruncating<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        INumberBase<ushort>.Create(value, Narrowing.Truncating);

    public static ushort Min(ushort x, ushort y) => x < y ? x : y;
    public static ushort Max(ushort x, ushort y) => x > y ? x : y;
    public static ushort Clamp(ushort value, ushort min, ushort max) => Math.Clamp(value, min, max);
    public static int Sign(ushort value) => value == 0 ? 0 : 1;
    public static (ushort Quotient, ushort Remainder) DivRem(ushort left, ushort right) => Math.DivRem(left, right);
    public static bool IsEvenInteger(ushort value) => (value & 1) == 0;
    public static bool IsOddInteger(ushort value) => (value & 1) != 0;
    public static bool IsPow2(ushort value) => value > 0 && (value & (value - 1)) == 0;
    public static ushort Log2(ushort value) => Whole<ushort>.Log2(value);
    public static ushort PopCount(ushort value) => Whole<ushort>.PopCount(value);
    public static ushort LeadingZeroCount(ushort value) => Whole<ushort>.LeadingZeroCount(value);
    public static ushort TrailingZeroCount(ushort value) => Whole<ushort>.TrailingZeroCount(value);
    public static ushort RotateLeft(ushort value, int rotateAmount) => Whole<ushort>.RotateLeft(value, rotateAmount);
    public static ushort RotateRight(ushort value, int rotateAmount) => Whole<ushort>.RotateLeft(value, -rotateAmount);
}
