using System.Globalization;

namespace System.Numerics;

// To and from other numbers, and text.
public readonly partial struct BigInteger
{
    /// <summary>So that short text cannot take long to parse, an exponent may not ask for more digits than this beyond those written.</summary>
    private const int MostImpliedZeros = 100_000;

    public BigInteger(float value) : this((double)value) { }
    public BigInteger(decimal value) => this = FromSize(value.WholeSize, decimal.IsNegative(value));

    public BigInteger(double value)
    {
        if (double.IsNaN(value)) throw new OverflowException("The value is not a number.");
        if (double.IsInfinity(value)) throw new OverflowException("BigInteger cannot represent infinity.");
        int shift = Math.Abs(value) < 1e18 ? 0 : Math.ILogB(value) - 52;
        this = new BigInteger((long)Math.ScaleB(value, -shift)) << shift;
    }

    public static implicit operator BigInteger(sbyte value) => new(value);
    public static implicit operator BigInteger(byte value) => new(value);
    public static implicit operator BigInteger(short value) => new(value);
    public static implicit operator BigInteger(ushort value) => new(value);
    public static implicit operator BigInteger(char value) => new(value);
    public static implicit operator BigInteger(int value) => new(value);
    public static implicit operator BigInteger(uint value) => new(value);
    public static implicit operator BigInteger(long value) => new(value);
    public static implicit operator BigInteger(ulong value) => new(value);
    public static implicit operator BigInteger(nint value) => new(value);
    public static implicit operator BigInteger(nuint value) => new(value);
    public static implicit operator BigInteger(UInt128 value) => FromSize(value, negative: false);
    public static implicit operator BigInteger(Int128 value) => FromSize(value.Magnitude, Int128.IsNegative(value));
    public static explicit operator BigInteger(float value) => new(value);
    public static explicit operator BigInteger(double value) => new(value);
    public static explicit operator BigInteger(decimal value) => new(value);
    public static explicit operator BigInteger(Half value) => new((double)value);
    public static explicit operator BigInteger(Complex value) => value.Imaginary == 0 ? new(value.Real) : throw new OverflowException();

    public static explicit operator sbyte(BigInteger value) => checked((sbyte)(int)value);
    public static explicit operator byte(BigInteger value) => checked((byte)(int)value);
    public static explicit operator short(BigInteger value) => checked((short)(int)value);
    public static explicit operator ushort(BigInteger value) => checked((ushort)(int)value);
    public static explicit operator char(BigInteger value) => checked((char)(int)value);
    public static explicit operator int(BigInteger value) => value.ToInteger<int>();
    public static explicit operator uint(BigInteger value) => value.ToInteger<uint>();
    public static explicit operator long(BigInteger value) => value.ToInteger<long>();
    public static explicit operator ulong(BigInteger value) => value.ToInteger<ulong>();
    public static explicit operator nint(BigInteger value) => value.ToInteger<nint>();
    public static explicit operator nuint(BigInteger value) => value.ToInteger<nuint>();
    public static explicit operator Int128(BigInteger value) =>
        WideNumbers.TryFit(value, out Int128 result) ? result : throw Int128.TooLarge();
    public static explicit operator UInt128(BigInteger value) =>
        WideNumbers.TryFit(value, out UInt128 result) ? result : throw UInt128.TooLarge();
    public static explicit operator Half(BigInteger value) => (Half)(double)value;
    public static explicit operator float(BigInteger value) => (float)(double)value;
    public static explicit operator decimal(BigInteger value) =>
        decimal.FromWhole(value.SizeIn(out _).Length > 2 ? UInt128.MaxValue : Abs(value).LowBits, value.small < 0);

    /// <summary>Drops the bits that do not fit, without rounding.</summary>
    public static explicit operator double(BigInteger value) =>
        value.IsZero ? 0 : value.Sign * Math.ScaleB((long)(value.LeadingBits(out long shift) >> 11), (int)shift + 11);

    public static BigInteger CreateChecked<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        INumberBase<BigInteger>.Create(value, Narrowing.Checked);
    public static BigInteger CreateSaturating<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        INumberBase<BigInteger>.Create(value, Narrowing.Saturating);
    public static BigInteger CreateTruncating<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        INumberBase<BigInteger>.Create(value, Narrowing.Truncating);

    public override string ToString() => ToString(null, null);
    public string ToString(string format) => ToString(format, null);
    public string ToString(IFormatProvider provider) => ToString(null, provider);
    public string ToString(string format, IFormatProvider provider) => Format(format, provider);
    public bool TryFormat(
        Span<char> destination, out int charsWritten, ReadOnlySpan<char> format = default, IFormatProvider provider = null) =>
        Chars.TryCopy(Format(format, provider), destination, out charsWritten);

    public static BigInteger Parse(string s) => Parse(s, NumberStyles.Integer, null);
    public static BigInteger Parse(string s, NumberStyles style) => Parse(s, style, null);
    public static BigInteger Parse(string s, IFormatProvider provider) => Parse(s, NumberStyles.Integer, provider);
    public static BigInteger Parse(string s, NumberStyles style, IFormatProvider provider) => Parse(Chars.Of(s), style, provider);
    public static BigInteger Parse(ReadOnlySpan<char> s, IFormatProvider provider) => Parse(s, NumberStyles.Integer, provider);
    public static bool TryParse(string s, out BigInteger result) => TryParse(s, NumberStyles.Integer, null, out result);
    public static bool TryParse(ReadOnlySpan<char> s, out BigInteger result) => TryParse(s, NumberStyles.Integer, null, out result);
    public static bool TryParse(string s, IFormatProvider provider, out BigInteger result) => TryParse(s.AsSpan(), provider, out result);
    public static bool TryParse(ReadOnlySpan<char> s, IFormatProvider provider, out BigInteger result) =>
        TryParse(s, NumberStyles.Integer, provider, out result);
    public static bool TryParse(string s, NumberStyles style, IFormatProvider provider, out BigInteger result) =>
        TryParse(s.AsSpan(), style, provider, out result);
    public static BigInteger Parse(ReadOnlySpan<char> value, NumberStyles style = NumberStyles.Integer, IFormatProvider provider = null) =>
        TryParse(value, style, provider, out BigInteger result) ? result : throw new FormatException("The value could not be parsed.");

    public static bool TryParse(ReadOnlySpan<char> value, NumberStyles style, IFormatProvider provider, out BigInteger result)
    {
        // Here alone, the binary style may come with others, which it overrides.
        bool isBinary = (style & NumberScanner.RadixStyles) == NumberStyles.AllowBinarySpecifier;
        NumberScanner.Validate(isBinary ? style & ~NumberStyles.AllowBinarySpecifier : style, isInteger: true);
        if ((style & NumberScanner.RadixStyles) != 0) return TryReadBits(value, style, signed: true, out result);
        return TryRead(value, style, provider, mostDigits: value.Length + MostImpliedZeros, isPlain: false, out result, out _) == true;
    }

    /// <summary>Returns false if the text is not a number, and null if it is one with a fraction or too many digits.</summary>
    internal static bool? TryRead(
        ReadOnlySpan<char> text, NumberStyles style, IFormatProvider provider, int mostDigits, bool isPlain,
        out BigInteger result, out bool negative)
    {
        (result, negative) = (default, false);
        var number = new Digits(text.Length <= 64 ? stackalloc byte[64] : new byte[text.Length], NumberKind.Integer);
        if (!NumberScanner.TryScan(text, style, NumberFormatInfo.GetInstance(provider), ref number, isPlain)) return false;
        negative = number.Negative;
        number.Round(number.Count);
        if (number.Count > number.Point || number.Point > mostDigits) return null;
        result = FromDigits(number, number.Point);
        if (number.Negative) result = -result;
        return true;
    }

    /// <summary>Reads hexadecimal or binary digits. If they are signed, the first bit is the sign.</summary>
    internal static bool TryReadBits(ReadOnlySpan<char> text, NumberStyles style, bool signed, out BigInteger result)
    {
        result = default;
        text = text.TrimEnd('\0');
        if ((style & NumberStyles.AllowLeadingWhite) != 0) text = text.TrimStart(NumberScanner.Spaces);
        if ((style & NumberStyles.AllowTrailingWhite) != 0) text = text.TrimEnd(NumberScanner.Spaces);
        int bitsPerDigit = (style & NumberStyles.AllowHexSpecifier) != 0 ? 4 : 1, width = checked(text.Length * bitsPerDigit);
        var size = new ulong[width / 64 + 1];
        for (int i = 0, bit = 0; i < text.Length; i++, bit += bitsPerDigit)
        {
            int digit = IntegerText.HexValue(text[^(i + 1)]);
            if (digit >> bitsPerDigit != 0) return false;
            size[bit / 64] |= (ulong)(uint)digit << bit;
        }
        result = FromLimbs(size, negative: false);
        if (signed && width > 0 && result.GetBitLength() == width) result -= One << width;
        return width > 0;
    }

    /// <summary>A type of fixed <paramref name="width"/> shows its bits without a sign bit, unless they are all needed.</summary>
    internal string Format(ReadOnlySpan<char> format, IFormatProvider provider, int width = 0)
    {
        char letter = NumberFormatter.Classify(format, out int precision);
        if (letter is 'X' or 'x' or 'B' or 'b')
        {
            long bits = width == 0 ? GetBitLength() + 1 : small < 0 ? width : Math.Max(GetBitLength(), 1);
            return FormatBits(letter, (int)bits, precision, extendsSign: width == 0);
        }
        if (width == 0 && letter is 'G' or 'g' or 'R' or 'r') format = precision > 0 ? $"D{precision}" : default;
        if (format.IsEmpty && limbs is null) return small.ToString(provider);

        string digits = ToDigits();
        var info = NumberFormatInfo.GetInstance(provider);
        if (format.IsEmpty) return small < 0 ? info.NegativeSign + digits : digits;
        var number = new Digits(new byte[digits.Length + 1], NumberKind.Integer);
        number.Set(digits, small < 0);
        return NumberFormatter.Format(ref number, format, info);
    }

    private string FormatBits(char letter, int bits, int leastDigits, bool extendsSign)
    {
        int bitsPerDigit = letter is 'X' or 'x' ? 4 : 1, greatest = (1 << bitsPerDigit) - 1;
        string alphabet = Convert.HexDigits(lowercase: letter == 'x'), text = Natives.NewString((bits + bitsPerDigit - 1) / bitsPerDigit);
        ulong[] words = ToWords(bits / 64 + 1);
        for (int i = text.Length - 1, bit = 0; i >= 0; i--, bit += bitsPerDigit)
            text.Writable[i] = alphabet[(int)(words[bit / 64] >> bit) & greatest];
        return text.PadLeft(Math.Max(leastDigits, 0), alphabet[extendsSign && small < 0 ? greatest : 0]);
    }

    private T ToInteger<T>() where T : struct, IPrimitiveInteger<T>
    {
        if (limbs is null ? small >= Whole<T>.Least && (small < 0 || (ulong)small <= Whole<T>.Greatest) : this >= Whole<T>.Least
            && this <= Whole<T>.Greatest)
            return T.Narrow((long)LowBits.Lower);
        throw Primitives.DoesNotFit<T>();
    }

    private static OverflowException NegativeUnsigned() => new("Negative values do not have an unsigned representation.");
}
