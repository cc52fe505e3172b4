using System.Globalization;
using System.Numerics;
using System.Runtime.Serialization;

namespace System;

[Serializable]
public readonly unsafe struct IntPtr : IPrimitiveInteger<nint>, ISignedNumber<nint>, ISerializable
{
    public static readonly nint Zero;

    private readonly nint value;

    public IntPtr(int value) => this.value = value;
    public IntPtr(long value) => this.value = (nint)value;
    public IntPtr(void* value) => this.value = (nint)value;

    public static int Size => 8;
    public static nint MinValue => (nint)1 << 63;
    public static nint MaxValue => ~MinValue;

    static bool IPrimitiveInteger<nint>.IsSigned => true;
    static nint ISignedNumber<nint>.NegativeOne => -1;
    static long IPrimitiveInteger<nint>.Widen(nint value) => value;
    static nint IPrimitiveInteger<nint>.Narrow(long bits) => (nint)bits;

    public static explicit operator nint(int value) => (nint)value;
    public static explicit operator int(nint value) => checked((int)value);
    public static explicit operator nint(long value) => (nint)value;
    public static explicit operator long(nint value) => (long)value;
    public static explicit operator nint(void* value) => (nint)value;
    public static explicit operator void*(nint value) => (void*)value;
    public static bool operator ==(nint value1, nint value2) => value1 == value2;
    public static bool operator !=(nint value1, nint value2) => value1 != value2;
    public static nint operator +(nint pointer, int offset) => Add(pointer, offset);
    public static nint Add(nint pointer, int offset) => pointer + (nint)offset;
    public static nint operator -(nint pointer, int offset) => Subtract(pointer, offset);
    public static nint Subtract(nint pointer, int offset) => pointer - (nint)offset;
    public int ToInt32() => checked((int)value);
    public long ToInt64() => value;
    public void* ToPointer() => (void*)value;
    void ISerializable.GetObjectData(SerializationInfo info, StreamingContext context) =>
        (info ?? throw new ArgumentNullException(nameof(info))).AddValue("value", (long)value);

    public int CompareTo(nint value) => this.value < value ? -1 : this.value > value ? 1 : 0;
    public override int GetHashCode() => (int)value ^ (int)(value >> 32);
    public bool Equals(nint obj) => value == obj;
    public override bool Equals(object obj) => obj is nint other && Equals(other);
    public int CompareTo(object value) => value is nint other ? CompareTo(other) : Primitives.CompareToForeign(value, "IntPtr");

    public override string ToString() => IntegerText.Format(value);
    public string ToString(IFormatProvider provider) => ToString(null, provider);
    public string ToString(string format) => ToString(format, null);
    public string ToString(string format, IFormatProvider provider) => IntegerText.Format(value, format, provider);
    public bool TryFormat(
        Span<char> destination, out int charsWritten, ReadOnlySpan<char> format = default, IFormatProvider provider = null) =>
        Chars.TryCopy(IntegerText.Format(value, format, provider), destination, out charsWritten);

    public static nint Parse(string s) => Parse(s, NumberStyles.Integer, null);
    public static nint Parse(string s, NumberStyles style) => Parse(s, style, null);
    public static nint Parse(string s, IFormatProvider provider) => Parse(s, NumberStyles.Integer, provider);
    public static nint Parse(string s, NumberStyles style, IFormatProvider provider) => Parse(Chars.Of(s), style, provider);
    public static nint Parse(ReadOnlySpan<char> s, IFormatProvider provider) => Parse(s, NumberStyles.Integer, provider);
    public static nint Parse(ReadOnlySpan<char> s, NumberStyles style = NumberStyles.Integer, IFormatProvider provider = null) =>
        IntegerText.Parse<nint>(s, style, provider);
    public static bool TryParse(string s, out nint result) => TryParse(s, NumberStyles.Integer, null, out result);
    public static bool TryParse(ReadOnlySpan<char> s, out nint result) => TryParse(s, NumberStyles.Integer, null, out result);
    public static bool TryParse(string s, IFormatProvider provider, out nint result) => TryParse(s.AsSpan(), provider, out result);
    public static bool TryParse(ReadOnlySpan<char> s, IFormatProvider provider, out nint result) =>
        TryParse(s, NumberStyles.Integer, provider, out result);
    public static bool TryParse(string s, NumberStyles style, IFormatProvider provider, out nint result) =>
        TryParse(s.AsSpan(), style, provider, out result);
    public static bool TryParse(ReadOnlySpan<char> s, NumberStyles style, IFormatProvider provider, out nint result) =>
        IntegerText.TryParse(s, style, provider, out result);
    public static nint Parse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider) => Parse(Utf8Text.Read(utf8Text), provider);
    public static nint Parse(ReadOnlySpan<byte> utf8Text, NumberStyles style, IFormatProvider provider) =>
        Parse(Utf8Text.Read(utf8Text), style, provider);
    public static bool TryParse(ReadOnlySpan<byte> utf8Text, out nint result) => TryParse(Utf8Text.Read(utf8Text), out result);
    public static bool TryParse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider, out nint result) =>
        TryParse(Utf8Text.Read(utf8Text), provider, out result);
    public static bool TryParse(ReadOnlySpan<byte> utf8Text, NumberStyles style, IFormatProvider provider, out nint result) =>
        TryParse(Utf8Text.Read(utf8Text), style, provider, out result);
    public bool TryFormat(Span<byte> utf8Destination, out int bytesWritten, ReadOnlySpan<char> format, IFormatProvider provider) =>
        Utf8Text.TryFormat(this, utf8Destination, out bytesWritten, format, provider);

    public static nint CreateChecked<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        INumberBase<nint>.Create(value, Narrowing.Checked);
    public static nint CreateSaturating<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        INumberBase<nint>.Create(value, Narrowing.Saturating);
    public static nint CreateTruncating<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        INumberBase<nint>.Create(value, Narrowing.Truncating);

    public static nint Min(nint x, nint y) => x < y ? x : y;
    public static nint Max(nint x, nint y) => x > y ? x : y;
    public static nint Clamp(nint value, nint min, nint max) => Math.Clamp(value, min, max);
    public static int Sign(nint value) => Math.Sign(value);
    public static (nint Quotient, nint Remainder) DivRem(nint left, nint right) => Math.DivRem(left, right);
    public static bool IsEvenInteger(nint value) => (value & 1) == 0;
    public static bool IsOddInteger(nint value) => (value & 1) != 0;
    public static bool IsPow2(nint value) => value > 0 && (value & (value - 1)) == 0;
    public static nint Log2(nint value) => Whole<nint>.Log2(value);
    public static nint PopCount(nint value) => Whole<nint>.PopCount(value);
    public static nint LeadingZeroCount(nint value) => Whole<nint>.LeadingZeroCount(value);
    public static nint TrailingZeroCount(nint value) => Whole<nint>.TrailingZeroCount(value);
    public static nint RotateLeft(nint value, int rotateAmount) => Whole<nint>.RotateLeft(value, rotateAmount);
    public static nint RotateRight(nint value, int rotateAmount) => Whole<nint>.RotateLeft(value, -rotateAmount);
    public static nint Abs(nint value) => Math.Abs(value);
    public static bool IsNegative(nint value) => value < 0;
    public static bool IsPositive(nint value) => value >= 0;
    public static nint CopySign(nint value, nint sign) => value < 0 == sign < 0 ? value : value < 0 ? Abs(value) : -value;
    public static nint MaxMagnitude(nint x, nint y) => Whole<nint>.HasLargerMagnitude(x, y) ? x : y;
    public static nint MinMagnitude(nint x, nint y) => Whole<nint>.HasLargerMagnitude(x, y) ? y : x;

    public static nint BigMul(nint left, nint right, out nint lower)
    {
        lower = left * right;
        return (nint)Math.BigMul(left, right, out long _);
    }
}
