using System.Buffers;
using System.Collections;
using System.Globalization;

namespace System.Text;

public readonly struct Rune : IComparable, IComparable<Rune>, IEquatable<Rune>, ISpanFormattable, IUtf8SpanFormattable, IUtf8SpanParsable<Rune>
{
    public Rune(char ch) => Value = IsValid(ch) ? ch : throw new ArgumentOutOfRangeException(nameof(ch));
    public Rune(int value) => Value = IsValid(value) ? value : throw new ArgumentOutOfRangeException(nameof(value));
    public Rune(uint value) : this((int)value) { }
    public Rune(char highSurrogate, char lowSurrogate) => Value = char.ConvertToUtf32(highSurrogate, lowSurrogate);

    public static Rune ReplacementChar => new(0xFFFD);
    public bool IsAscii => Value < 0x80;
    public bool IsBmp => Value < 0x10000;
    public int Plane => Value >> 16;
    public int Utf16SequenceLength => IsBmp ? 1 : 2;
    public int Utf8SequenceLength => IsAscii ? 1 : Value < 0x800 ? 2 : IsBmp ? 3 : 4;
    public int Value { get; }

    public static explicit operator Rune(char ch) => new(ch);
    public static explicit operator Rune(int value) => new(value);
    public static explicit operator Rune(uint value) => new(value);
    public static bool operator ==(Rune left, Rune right) => left.Value == right.Value;
    public static bool operator !=(Rune left, Rune right) => left.Value != right.Value;
    public static bool operator <(Rune left, Rune right) => left.Value < right.Value;
    public static bool operator >(Rune left, Rune right) => left.Value > right.Value;
    public static bool operator <=(Rune left, Rune right) => left.Value <= right.Value;
    public static bool operator >=(Rune left, Rune right) => left.Value >= right.Value;

    public static bool IsValid(int value) => IsValid((uint)value);
    public static bool IsValid(uint value) => value is < 0xD800 or (> 0xDFFF and <= 0x10FFFF);
    public static UnicodeCategory GetUnicodeCategory(Rune value) => Interp.Unicode.CategoryOf(value.Value);
    public static double GetNumericValue(Rune value) => Interp.Unicode.NumericValue(value.Value, onlyDigits: false);
    public static bool IsControl(Rune value) => GetUnicodeCategory(value) == UnicodeCategory.Control;
    public static bool IsDigit(Rune value) => GetUnicodeCategory(value) == UnicodeCategory.DecimalDigitNumber;
    public static bool IsLetter(Rune value) => GetUnicodeCategory(value) <= UnicodeCategory.OtherLetter;
    public static bool IsLetterOrDigit(Rune value) => IsLetter(value) || IsDigit(value);
    public static bool IsLower(Rune value) => GetUnicodeCategory(value) == UnicodeCategory.LowercaseLetter;
    public static bool IsUpper(Rune value) => GetUnicodeCategory(value) == UnicodeCategory.UppercaseLetter;
    public static bool IsNumber(Rune value) => GetUnicodeCategory(value).IsNumber();
    public static bool IsPunctuation(Rune value) => GetUnicodeCategory(value).IsPunctuation();
    public static bool IsSeparator(Rune value) => GetUnicodeCategory(value).IsSeparator();
    public static bool IsSymbol(Rune value) => GetUnicodeCategory(value).IsSymbol();
    public static bool IsWhiteSpace(Rune value) => value.IsBmp && char.IsWhiteSpace((char)value.Value);
    public static Rune ToUpperInvariant(Rune value) => new(Interp.Unicode.ToUpper(value.Value));
    public static Rune ToLowerInvariant(Rune value) => new(Interp.Unicode.ToLower(value.Value));
    public static Rune ToUpper(Rune value, CultureInfo culture) => GetRuneAt(CultureInfo.TextOf(culture).ToUpper(value.ToString()), 0);
    public static Rune ToLower(Rune value, CultureInfo culture) => GetRuneAt(CultureInfo.TextOf(culture).ToLower(value.ToString()), 0);

    public static bool TryCreate(char ch, out Rune result) => TryCreate((int)ch, out result);
    public static bool TryCreate(uint value, out Rune result) => TryCreate((int)value, out result);
    public static bool TryCreate(char highSurrogate, char lowSurrogate, out Rune result) =>
        TryCreate(char.IsSurrogatePair(highSurrogate, lowSurrogate) ? char.ConvertToUtf32(highSurrogate, lowSurrogate) : -1, out result);

    public static bool TryCreate(int value, out Rune result)
    {
        result = IsValid(value) ? new Rune(value) : default;
        return IsValid(value);
    }

    public static bool TryGetRuneAt(string input, int index, out Rune value) =>
        char.IsSurrogatePair(input, index) ? TryCreate(input[index], input[index + 1], out value) : TryCreate(input[index], out value);

    public static Rune GetRuneAt(string input, int index) => TryGetRuneAt(input, index, out Rune value)
        ? value
        : throw new ArgumentException("Cannot extract a Unicode scalar value from the specified index in the input.", nameof(index));

    public static OperationStatus DecodeFromUtf16(ReadOnlySpan<char> source, out Rune result, out int charsConsumed)
    {
        result = default;
        bool valid = !source.IsEmpty && (TryCreate(source[0], out result) || (source.Length > 1
            && TryCreate(source[0], source[1], out result)));
        charsConsumed = source.IsEmpty ? 0 : result.Utf16SequenceLength;
        if (valid) return OperationStatus.Done;
        result = ReplacementChar;
        return source.IsEmpty || (source is [char only]
            && char.IsHighSurrogate(only)) ? OperationStatus.NeedMoreData : OperationStatus.InvalidData;
    }

    public static OperationStatus DecodeFromUtf8(ReadOnlySpan<byte> source, out Rune result, out int bytesConsumed)
    {
        result = ReplacementChar;
        bytesConsumed = source.IsEmpty ? 0 : 1;
        if (source.IsEmpty) return OperationStatus.NeedMoreData;
        int lead = source[0], length = lead < 0x80 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
        if (lead is (>= 0x80 and < 0xC2) or > 0xF4) return OperationStatus.InvalidData;

        // A narrower range for the second byte rules out overlong forms, surrogates and values that are too large.
        (int least, int greatest) = (lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80, lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF);
        int value = length == 1 ? lead : lead & 0x7F >> length;
        for (; bytesConsumed < length; bytesConsumed++, (least, greatest) = (0x80, 0xBF))
        {
            if (bytesConsumed == source.Length) return OperationStatus.NeedMoreData;
            if (source[bytesConsumed] < least || source[bytesConsumed] > greatest) return OperationStatus.InvalidData;
            value = value << 6 | (source[bytesConsumed] & 0x3F);
        }
        result = new Rune(value);
        return OperationStatus.Done;
    }

    public static OperationStatus DecodeLastFromUtf16(ReadOnlySpan<char> source, out Rune result, out int charsConsumed)
    {
        int length = source is [.., var high, var low] && char.IsSurrogatePair(high, low) ? 2 : Math.Min(source.Length, 1);
        return DecodeFromUtf16(source[^length..], out result, out charsConsumed);
    }

    public static OperationStatus DecodeLastFromUtf8(ReadOnlySpan<byte> source, out Rune value, out int bytesConsumed)
    {
        int length = Math.Min(source.Length, 1);
        while (length < Math.Min(source.Length, 4) && (source[^length] & 0xC0) == 0x80) length++;
        OperationStatus status = DecodeFromUtf8(source[^length..], out value, out bytesConsumed);
        return bytesConsumed == length ? status : DecodeFromUtf8(source[^1..], out value, out bytesConsumed);
    }

    public int EncodeToUtf16(Span<char> destination) => TryEncodeToUtf16(destination, out int written) ? written : throw TooShort();
    public int EncodeToUtf8(Span<byte> destination) => TryEncodeToUtf8(destination, out int written) ? written : throw TooShort();

    public bool TryEncodeToUtf16(Span<char> destination, out int charsWritten) =>
        Chars.TryCopy(IsBmp ? [(char)Value] : [HighSurrogate(Value), LowSurrogate(Value)], destination, out charsWritten);

    public bool TryEncodeToUtf8(Span<byte> destination, out int bytesWritten)
    {
        bytesWritten = destination.Length < Utf8SequenceLength ? 0 : Utf8SequenceLength;
        if (bytesWritten == 0) return false;
        int rest = Value;
        for (int i = bytesWritten - 1; i > 0; i--, rest >>= 6) destination[i] = (byte)(0x80 | (rest & 0x3F));
        destination[0] = (byte)(IsAscii ? rest : 0xFF00 >> bytesWritten | rest);
        return true;
    }

    public int CompareTo(Rune other) => Value - other.Value;
    int IComparable.CompareTo(object obj) => obj is Rune other ? CompareTo(other) : Primitives.CompareToForeign(obj, "Rune");
    public bool Equals(Rune other) => this == other;
    public override bool Equals(object obj) => obj is Rune other && this == other;
    public override int GetHashCode() => Value;
    string IFormattable.ToString(string format, IFormatProvider formatProvider) => ToString();
    bool ISpanFormattable.TryFormat(Span<char> destination, out int charsWritten, ReadOnlySpan<char> format, IFormatProvider provider) =>
        TryEncodeToUtf16(destination, out charsWritten);
    bool IUtf8SpanFormattable.TryFormat(Span<byte> destination, out int bytesWritten, ReadOnlySpan<char> format, IFormatProvider provider) =>
        TryEncodeToUtf8(destination, out bytesWritten);
    static Rune IUtf8SpanParsable<Rune>.Parse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider) =>
        TryParse(utf8Text, out Rune result) ? result : throw new FormatException("The input string was not in a correct format.");
    static bool IUtf8SpanParsable<Rune>.TryParse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider, out Rune result) =>
        TryParse(utf8Text, out result);

    public override string ToString()
    {
        string text = Natives.NewString(Utf16SequenceLength);
        EncodeToUtf16(text.Writable);
        return text;
    }

    internal static char HighSurrogate(int codePoint) => (char)(0xD7C0 + (codePoint >> 10));
    internal static char LowSurrogate(int codePoint) => (char)(0xDC00 | (codePoint & 0x3FF));

    private static bool TryParse(ReadOnlySpan<byte> utf8, out Rune result)
    {
        bool isOne = DecodeFromUtf8(utf8, out result, out int length) == OperationStatus.Done && length == utf8.Length;
        if (!isOne) result = ReplacementChar;
        return isOne;
    }

    private static ArgumentException TooShort() => new("Destination is too short.", "destination");
}

public struct StringRuneEnumerator : IEnumerable<Rune>, IEnumerator<Rune>
{
    private readonly string text;
    private int position;

    internal StringRuneEnumerator(string text) => this.text = text;

    public Rune Current { get; private set; }
    object IEnumerator.Current => Current;

    public bool MoveNext()
    {
        Rune.DecodeFromUtf16(text.Readable[position..], out Rune next, out int consumed);
        (Current, position) = (next, position + consumed);
        return consumed > 0;
    }

    public StringRuneEnumerator GetEnumerator() => this;
    IEnumerator<Rune> IEnumerable<Rune>.GetEnumerator() => this;
    IEnumerator IEnumerable.GetEnumerator() => this;
    void IEnumerator.Reset() => position = 0;
    void IDisposable.Dispose() { }
}
