using System.Globalization;
using System.Numerics;
using System.Runtime.Serialization;

namespace System;

/// <summary>A sign, a 96-bit coefficient and a scale: the number of the coefficient's digits that come after the point.</summary>
[Serializable]
public readonly partial struct Decimal : IExactNumber<decimal>, IFloatParts<decimal>, IMinMaxValue<decimal>, IConvertible,
    ISerializable, IDeserializationCallback
{
    public const decimal Zero = 0m;
    public const decimal One = 1m;
    public const decimal MinusOne = -1m;
    public const decimal MaxValue = 79228162514264337593543950335m;
    public const decimal MinValue = -79228162514264337593543950335m;

    private const int MostScale = 28, ScaleShift = 16;

    // The sign is the top bit of the flags, and the scale their third byte.
    private readonly int flags;
    private readonly uint high;
    private readonly ulong low;

    public Decimal(int value) : this((long)value) { }
    public Decimal(uint value) => low = value;
    public Decimal(long value) : this(value < 0, 0, 0, (ulong)(value < 0 ? -value : value)) { }
    public Decimal(ulong value) => low = value;
    public Decimal(float value) => this = FromReal(value, 7);
    public Decimal(double value) => this = FromReal(value, 15);
    public Decimal(int[] bits) : this(Segment.Of(bits)) { }

    public Decimal(ReadOnlySpan<int> bits)
    {
        if (bits.Length != 4 || !AreValid(bits[3]))
            Fail.Argument("Decimal constructor requires an array or span of four valid decimal bytes.");
        (flags, high, low) = (bits[3], (uint)bits[2], (ulong)bits[1] << 32 | (uint)bits[0]);
    }

    public Decimal(int lo, int mid, int hi, bool isNegative, byte scale)
    {
        if (scale > MostScale) ArgumentOutOfRangeException.ThrowIfGreaterThan(scale, MostScale);
        (flags, high, low) = ((isNegative ? int.MinValue : 0) | scale << ScaleShift, (uint)hi, (ulong)mid << 32 | (uint)lo);
    }

    private Decimal(bool negative, int scale, uint high, ulong low) =>
        (flags, this.high, this.low) = ((negative ? int.MinValue : 0) | scale << ScaleShift, high, low);

    public byte Scale => (byte)(flags >> ScaleShift);
    private bool Negative => flags < 0;
    private bool IsNought => (low | high) == 0;

    static decimal INumberBase<decimal>.One => One;
    static decimal ISignedNumber<decimal>.NegativeOne => MinusOne;
    static decimal IMinMaxValue<decimal>.MinValue => MinValue;
    static decimal IMinMaxValue<decimal>.MaxValue => MaxValue;
    static decimal IFloatingPointConstants<decimal>.E => 2.7182818284590452353602874714m;
    static decimal IFloatingPointConstants<decimal>.Pi => 3.1415926535897932384626433833m;
    static decimal IFloatingPointConstants<decimal>.Tau => 6.2831853071795864769252867666m;
    static int IFloatParts<decimal>.SignificandBits => 96;
    static (int, UInt128) IFloatParts<decimal>.Split(decimal value) => (95 - value.Scale, new UInt128(value.high, value.low));

    public static int[] GetBits(decimal d) => [(int)d.low, (int)(d.low >> 32), (int)d.high, d.flags];

    public static int GetBits(decimal d, Span<int> destination)
    {
        GetBits(d).AsSpan().CopyTo(destination);
        return 4;
    }

    public static bool TryGetBits(decimal d, Span<int> destination, out int valuesWritten) =>
        (valuesWritten = destination.Length < 4 ? 0 : GetBits(d, destination)) > 0;

    public static decimal operator +(decimal d) => d;
    public static decimal operator -(decimal d) => new(!d.Negative, d.Scale, d.high, d.low);
    public static decimal operator ++(decimal d) => d + One;
    public static decimal operator --(decimal d) => d - One;
    public static decimal operator +(decimal d1, decimal d2) => Add(d1, d2);
    public static decimal operator -(decimal d1, decimal d2) => Add(d1, -d2);
    public static decimal operator *(decimal d1, decimal d2) => Multiply(d1, d2);
    public static decimal operator /(decimal d1, decimal d2) => Divide(d1, d2);
    public static decimal operator %(decimal d1, decimal d2) => Remainder(d1, d2);
    public static bool operator ==(decimal left, decimal right) => Compare(left, right) == 0;
    public static bool operator !=(decimal left, decimal right) => Compare(left, right) != 0;
    public static bool operator <(decimal left, decimal right) => Compare(left, right) < 0;
    public static bool operator <=(decimal left, decimal right) => Compare(left, right) <= 0;
    public static bool operator >(decimal left, decimal right) => Compare(left, right) > 0;
    public static bool operator >=(decimal left, decimal right) => Compare(left, right) >= 0;

    public static decimal Negate(decimal d) => -d;
    public static decimal Subtract(decimal d1, decimal d2) => d1 - d2;
    public static decimal Abs(decimal value) => value.Negative ? -value : value;
    public static decimal CopySign(decimal value, decimal sign) => value.Negative == sign.Negative ? value : -value;
    public static int Sign(decimal d) => d.IsNought ? 0 : d.Negative ? -1 : 1;
    public static decimal Max(decimal x, decimal y) => x >= y ? x : y;
    public static decimal Min(decimal x, decimal y) => x < y ? x : y;
    public static decimal MaxMagnitude(decimal x, decimal y) => Abs(x) > Abs(y) || (Abs(x) == Abs(y) && !x.Negative) ? x : y;
    public static decimal MinMagnitude(decimal x, decimal y) => Abs(x) < Abs(y) || (Abs(x) == Abs(y) && x.Negative) ? x : y;
    public static decimal Clamp(decimal value, decimal min, decimal max) =>
        min > max ? throw Math.EmptyRange(min, max) : value < min ? min : value > max ? max : value;
    public static decimal Ceiling(decimal d) => Round(d, 0, MidpointRounding.ToPositiveInfinity);
    public static decimal Floor(decimal d) => Round(d, 0, MidpointRounding.ToNegativeInfinity);
    public static decimal Truncate(decimal d) => Round(d, 0, MidpointRounding.ToZero);
    public static decimal Round(decimal d) => Round(d, 0, MidpointRounding.ToEven);
    public static decimal Round(decimal d, int decimals) => Round(d, decimals, MidpointRounding.ToEven);
    public static decimal Round(decimal d, MidpointRounding mode) => Round(d, 0, mode);
    public static bool IsNegative(decimal value) => value.Negative;
    public static bool IsPositive(decimal value) => !value.Negative;
    public static bool IsCanonical(decimal value) => value.Trimmed(0).Scale == value.Scale;
    public static bool IsInteger(decimal value) => value.Trimmed(0).Scale == 0;
    public static bool IsEvenInteger(decimal value) => IsInteger(value) && Truncate(value).low % 2 == 0;
    public static bool IsOddInteger(decimal value) => IsInteger(value) && Truncate(value).low % 2 != 0;

    public static bool Equals(decimal d1, decimal d2) => Compare(d1, d2) == 0;
    public bool Equals(decimal value) => Compare(this, value) == 0;
    public int CompareTo(decimal value) => Compare(this, value);
    public override bool Equals(object obj) => obj is decimal other && Equals(other);
    public int CompareTo(object obj) => obj is decimal other ? CompareTo(other) : Primitives.CompareToForeign(obj, "Decimal");

    public override int GetHashCode()
    {
        decimal shortest = Trimmed(0);
        return IsNought ? 0 : shortest.flags ^ (int)shortest.high ^ shortest.low.GetHashCode();
    }

    public override string ToString() => ToString(null, null);
    public string ToString(string format) => ToString(format, null);
    public string ToString(IFormatProvider provider) => ToString(null, provider);
    public string ToString(string format, IFormatProvider provider) => Format(format, provider);
    public bool TryFormat(
        Span<char> destination, out int charsWritten, ReadOnlySpan<char> format = default, IFormatProvider provider = null) =>
        Chars.TryCopy(Format(format, provider), destination, out charsWritten);

    public static decimal Parse(string s) => Parse(s, NumberStyles.Number, null);
    public static decimal Parse(string s, NumberStyles style) => Parse(s, style, null);
    public static decimal Parse(string s, IFormatProvider provider) => Parse(s, NumberStyles.Number, provider);
    public static decimal Parse(string s, NumberStyles style, IFormatProvider provider) => Parse(Chars.Of(s), style, provider);
    public static decimal Parse(ReadOnlySpan<char> s, IFormatProvider provider) => Parse(s, NumberStyles.Number, provider);
    public static bool TryParse(string s, out decimal result) => TryParse(s, NumberStyles.Number, null, out result);
    public static bool TryParse(ReadOnlySpan<char> s, out decimal result) => TryParse(s, NumberStyles.Number, null, out result);
    public static bool TryParse(string s, IFormatProvider provider, out decimal result) => TryParse(s.AsSpan(), provider, out result);
    public static bool TryParse(ReadOnlySpan<char> s, IFormatProvider provider, out decimal result) =>
        TryParse(s, NumberStyles.Number, provider, out result);
    public static bool TryParse(string s, NumberStyles style, IFormatProvider provider, out decimal result) =>
        TryParse(s.AsSpan(), style, provider, out result);
    public static decimal Parse(ReadOnlySpan<char> s, NumberStyles style = NumberStyles.Number, IFormatProvider provider = null) =>
        Read(s, style, provider, out decimal result, out bool isNumber) ? result
            : throw (isNumber ? TooLarge() : NumberScanner.NotANumber(s));
    public static bool TryParse(ReadOnlySpan<char> s, NumberStyles style, IFormatProvider provider, out decimal result) =>
        Read(s, style, provider, out result, out _);
    public static decimal Parse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider) => Parse(Utf8Text.Read(utf8Text), provider);
    public static decimal Parse(ReadOnlySpan<byte> utf8Text, NumberStyles style, IFormatProvider provider) =>
        Parse(Utf8Text.Read(utf8Text), NumberScanner.WithoutRadix(style), provider);
    public static bool TryParse(ReadOnlySpan<byte> utf8Text, out decimal result) => TryParse(Utf8Text.Read(utf8Text), out result);
    public static bool TryParse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider, out decimal result) =>
        TryParse(Utf8Text.Read(utf8Text), provider, out result);
    public static bool TryParse(ReadOnlySpan<byte> utf8Text, NumberStyles style, IFormatProvider provider, out decimal result) =>
        TryParse(Utf8Text.Read(utf8Text), NumberScanner.WithoutRadix(style), provider, out result);
    public bool TryFormat(Span<byte> utf8Destination, out int bytesWritten, ReadOnlySpan<char> format, IFormatProvider provider) =>
        Utf8Text.TryFormat(this, utf8Destination, out bytesWritten, format, provider);

    void ISerializable.GetObjectData(SerializationInfo info, StreamingContext context)
    {
        ArgumentNullException.ThrowIfNull(info);
        info.AddValue("flags", flags);
        info.AddValue("hi", (int)high);
        info.AddValue("lo", (int)low);
        info.AddValue("mid", (int)(low >> 32));
    }

    void IDeserializationCallback.OnDeserialization(object sender)
    {
        if (!AreValid(flags)) throw new SerializationException("Value was either too large or too small for a Decimal.");
    }

    private static bool AreValid(int flags) => (uint)(flags & int.MaxValue) <= MostScale << ScaleShift && (ushort)flags == 0;

    private string Format(ReadOnlySpan<char> format, IFormatProvider provider)
    {
        if (format.IsEmpty && !Negative) return FormatPlain(NumberFormatInfo.GetInstance(provider).NumberDecimalSeparator);
        var number = new Digits(stackalloc byte[MostScale + 2], NumberKind.Decimal);
        Span<char> digits = stackalloc char[MostScale + 1];
        number.Set(digits[..WriteCoefficient(digits)], Negative, Scale);
        return NumberFormatter.Format(ref number, format, NumberFormatInfo.GetInstance(provider));
    }

    /// <summary>The general format of a number that needs no sign.</summary>
    private string FormatPlain(string separator)
    {
        Span<char> digits = stackalloc char[MostScale + 1];
        int count = WriteCoefficient(digits, leastDigits: Scale + 1), whole = count - Scale;
        return Scale == 0 ? string.From(digits[..count]) : string.Concat(digits[..whole], separator, digits[whole..count]);
    }

    /// <summary>Gives the number of digits.</summary>
    private int WriteCoefficient(Span<char> into, int leastDigits = 1)
    {
        Coefficient leading = Widened;
        int later = high == 0 ? 0 : Limbs.DigitsPerLimb;
        ulong rest = high == 0 ? 0 : leading.TakeDigits(later);
        int count = Math.Max(IntegerText.CountDigits(leading.Low) + later, leastDigits);
        IntegerText.WriteDigits(leading.Low, into[..(count - later)]);
        IntegerText.WriteDigits(rest, into.Slice(count - later, later));
        return count;
    }

    private static bool Read(ReadOnlySpan<char> text, NumberStyles style, IFormatProvider provider, out decimal result, out bool isNumber)
    {
        result = default;
        NumberScanner.Validate(style, isInteger: false);
        var number = new Digits(text.Length <= 32 ? stackalloc byte[32] : new byte[text.Length], NumberKind.Decimal);
        isNumber = NumberScanner.TryScan(text, style, NumberFormatInfo.GetInstance(provider), ref number);
        return isNumber && TryFromDigits(number, tiesAway: false, out result);
    }

    /// <summary>Returns false if the number is too large. A tie rounds to even, unless <paramref name="tiesAway"/>.</summary>
    internal static bool TryFromDigits(Digits number, bool tiesAway, out decimal result)
    {
        result = default;
        if (number.Count == 0) number.Point = Math.Min(number.Point, 0);
        if (number.Point > MostScale + 1) return false;

        // One decimal past the last that could be kept decides the rounding, and any later ones only break a tie.
        int scale = Math.Clamp(number.Count - number.Point, 0, Math.Min(MostScale + 1, MostScale + 2 - number.Point));
        int kept = Math.Max(number.Point + scale, 0), later = Math.Min(kept, Limbs.DigitsPerLimb);
        bool inexact = tiesAway;
        for (int i = kept; i < number.Count; i++) inexact |= number[i] != '0';
        var coefficient = new Coefficient(number.Read(0, kept - later), 0, 0);
        coefficient.AppendZeros(later);
        coefficient.Add(new(number.Read(kept - later, later), 0, 0));
        return TryFit(coefficient, number.Negative, scale, inexact ? Dropped.BelowHalf : Dropped.Nothing, out result);
    }

    private static OverflowException TooLarge() => new("Value was either too large or too small for a Decimal.");
}
