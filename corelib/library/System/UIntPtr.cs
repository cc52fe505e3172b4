using System.Globalization;
using System.Numerics;
using System.Runtime.Serialization;

namespace System;

[Serializable]
public readonly unsafe struct UIntPtr : IPrimitiveInteger<nuint>, IUnsignedNumber<nuint>, ISerializable
{
    public static readonly nuint Zero;

    private readonly nuint value;

    public UIntPtr(uint value) => this.value = value;
    public UIntPtr(ulong value) => this.value = (nuint)value;
    public UIntPtr(void* value) => this.value = (nuint)value;

    public static int Size => 8;
    public static nuint MinValue => 0;
    public static nuint MaxValue => ~MinValue;

    static bool IPrimitiveInteger<nuint>.IsSigned => false;
    static long IPrimitiveInteger<nuint>.Widen(nuint value) => (long)value;
    static nuint IPrimitiveInteger<nuint>.Narrow(long bits) => (nuint)bits;

    public static explicit operator nuint(uint value) => (nuint)value;
    public static explicit operator uint(nuint value) => checked((uint)value);
    public static explicit operator nuint(ulong value) => (nuint)value;
    public static explicit operator ulong(nuint value) => (ulong)value;
    public static explicit operator nuint(void* value) => (nuint)value;
    public static explicit operator void*(nuint value) => (void*)value;
    public static bool operator ==(nuint value1, nuint value2) => value1 == value2;
    public static bool operator !=(nuint value1, nuint value2) => value1 != value2;
    public static nuint operator +(nuint pointer, int offset) => Add(pointer, offset);
    public static nuint Add(nuint pointer, int offset) => pointer + (nuint)offset;
    public static nuint operator -(nuint pointer, int offset) => Subtract(pointer, offset);
    public static nuint Subtract(nuint pointer, int offset) => pointer - (nuint)offset;
    public uint ToUInt32() => checked((uint)value);
    public ulong ToUInt64() => value;
    public void* ToPointer() => (void*)value;
    void ISerializable.GetObjectData(SerializationInfo info, StreamingContext context) =>
        (info ?? throw new ArgumentNullException(nameof(info))).AddValue("value", (ulong)value);

    public int CompareTo(nuint value) => this.value < value ? -1 : this.value > value ? 1 : 0;
    public override int GetHashCode() => (int)value ^ (int)(value >> 32);
    public bool Equals(nuint obj) => value == obj;
    public override bool Equals(object obj) => obj is nuint other && Equals(other);
    public int CompareTo(object value) => value is nuint other ? CompareTo(other) : Primitives.CompareToForeign(value, "UIntPtr");

    public override string ToString() => IntegerText.Format(value);
    public string ToString(IFormatProvider provider) => ToString(null, provider);
    public string ToString(string format) => ToString(format, null);
    public string ToString(string format, IFormatProvider provider) => IntegerText.Format(value, format, provider);
    public bool TryFormat(
        Span<char> destination, out int charsWritten, ReadOnlySpan<char> format = default, IFormatProvider provider = null) =>
        Chars.TryCopy(IntegerText.Format(value, format, provider), destination, out charsWritten);

    public static nuint Parse(string s) => Parse(s, NumberStyles.Integer, null);
    public static nuint Parse(string s, NumberStyles style) => Parse(s, style, null);
    public static nuint Parse(string s, IFormatProvider provider) => Parse(s, NumberStyles.Integer, provider);
    public static nuint Parse(string s, NumberStyles style, IFormatProvider provider) => Parse(Chars.Of(s), style, provider);
    public static nuint Parse(ReadOnlySpan<char> s, IFormatProvider provider) => Parse(s, NumberStyles.Integer, provider);
    public static nuint Parse(ReadOnlySpan<char> s, NumberStyles style = NumberStyles.Integer, IFormatProvider provider = null) =>
        IntegerText.Parse<nuint>(s, style, provider);
    public static bool TryParse(string s, out nuint result) => TryParse(s, NumberStyles.Integer, null, out result);
    public static bool TryParse(ReadOnlySpan<char> s, out nuint result) => TryParse(s, NumberStyles.Integer, null, out result);
    public static bool TryParse(string s, IFormatProvider provider, out nuint result) => TryParse(s.AsSpan(), provider, out result);
    public static bool TryParse(ReadOnlySpan<char> s, IFormatProvider provider, out nuint result) =>
        TryParse(s, NumberStyles.Integer, provider, out result);
    public static bool TryParse(string s, NumberStyles style, IFormatProvider provider, out nuint result) =>
        TryParse(s.AsSpan(), style, provider, out result);
    public static bool TryParse(ReadOnlySpan<char> s, NumberStyles style, IFormatProvider provider, out nuint result) =>
        IntegerText.TryParse(s, style, provider, out result);
    public static nuint Parse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider) => Parse(Utf8Text.Read(utf8Text), provider);
    public static nuint Parse(ReadOnlySpan<byte> utf8Text, NumberStyles style, IFormatProvider provider) =>
        Parse(Utf8Text.Read(utf8Text), style, provider);
    public static bool TryParse(ReadOnlySpan<byte> utf8Text, out nuint result) => TryParse(Utf8Text.Read(utf8Text), out result);
    public static bool TryParse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider, out nuint result) =>
        TryParse(Utf8Text.Read(utf8Text), provider, out result);
    public static bool TryParse(ReadOnlySpan<byte> utf8Text, NumberStyles style, IFormatProvider provider, out nuint result) =>
        TryParse(Utf8Text.Read(utf8Text), style, provider, out result);
    public bool TryFormat(Span<byte> utf8Destination, out int bytesWritten, ReadOnlySpan<char> format, IFormatProvider provider) =>
        Utf8Text.TryFormat(this, utf8Destination, out bytesWritten, format, provider);

    public static nuint CreateChecked<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        INumberBase<nuint>.Create(value, Narrowing.Checked);
    public static nuint CreateSaturating<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        INumberBase<nuint>.Create(value, Narrowing.Saturating);
    public static nuint CreateTruncating<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        INumberBase<nuint>.Create(value, Narrowing.Truncating);

    public static nuint Min(nuint x, nuint y) => x < y ? x : y;
    public static nuint Max(nuint x, nuint y) => x > y ? x : y;
    public static nuint Clamp(nuint value, nuint min, nuint max) => Math.Clamp(value, min, max);
    public static int Sign(nuint value) => value == 0 ? 0 : 1;
    public static (nuint Quotient, nuint Remainder) DivRem(nuint left, nuint right) => Math.DivRem(left, right);
    public static bool IsEvenInteger(nuint value) => (value & 1) == 0;
    public static bool IsOddInteger(nuint value) => (value & 1) != 0;
    public static bool IsPow2(nuint value) => value > 0 && (value & (value - 1)) == 0;
    public static nuint Log2(nuint value) => Whole<nuint>.Log2(value);
    public static nuint PopCount(nuint value) => Whole<nuint>.PopCount(value);
    public static nuint LeadingZeroCount(nuint value) => Whole<nuint>.LeadingZeroCount(value);
    public static nuint TrailingZeroCount(nuint value) => Whole<nuint>.TrailingZeroCount(value);
    public static nuint RotateLeft(nuint value, int rotateAmount) => Whole<nuint>.RotateLeft(value, rotateAmount);
    public static nuint RotateRight(nuint value, int rotateAmount) => Whole<nuint>.RotateLeft(value, -rotateAmount);

    public static nuint BigMul(nuint left, nuint right, out nuint lower)
    {
        lower = left * right;
        return (nuint)Math.BigMul(left, right, out ulong _);
    }
}
