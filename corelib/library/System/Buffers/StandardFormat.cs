namespace System.Buffers;

public readonly struct StandardFormat : IEquatable<StandardFormat>
{
    public const byte NoPrecision = byte.MaxValue;
    public const byte MaxPrecision = 99;

    /// <summary>A symbol and two digits.</summary>
    internal const int LongestText = 3;

    private readonly byte symbol;

    public StandardFormat(char symbol, byte precision = NoPrecision)
    {
        if (precision is > MaxPrecision and not NoPrecision) Fail.OutOfRange(nameof(precision), "Precision cannot be larger than 99.");
        if (symbol > byte.MaxValue) Fail.OutOfRange(nameof(symbol), "Format specifier was invalid.");
        (this.symbol, Precision) = ((byte)symbol, precision);
    }

    public char Symbol => (char)symbol;
    public byte Precision { get; }
    public bool HasPrecision => Precision != NoPrecision;
    public bool IsDefault => symbol == 0 && Precision == 0;

    public static implicit operator StandardFormat(char symbol) => new(symbol);
    public static bool operator ==(StandardFormat left, StandardFormat right) => left.Equals(right);
    public static bool operator !=(StandardFormat left, StandardFormat right) => !left.Equals(right);

    public static StandardFormat Parse(string format) => Parse(format.AsSpan());

    public static StandardFormat Parse(ReadOnlySpan<char> format) =>
        Read(format, out StandardFormat result) is { } problem ? throw new FormatException(problem) : result;

    public static bool TryParse(ReadOnlySpan<char> format, out StandardFormat result) => Read(format, out result) is null;

    public bool Equals(StandardFormat other) => symbol == other.symbol && Precision == other.Precision;
    public override bool Equals(object obj) => obj is StandardFormat other && Equals(other);
    public override int GetHashCode() => symbol ^ Precision;
    public override string ToString() => new(WriteTo(stackalloc char[LongestText]));

    /// <summary>Gives the part of the buffer that holds the format string.</summary>
    internal Span<char> WriteTo(Span<char> buffer)
    {
        if (symbol == 0) return [];
        int digits = HasPrecision ? IntegerText.CountDigits(Precision) : 0;
        buffer[0] = Symbol;
        IntegerText.WriteDigits(Precision, buffer.Slice(1, digits));
        return buffer[..(1 + digits)];
    }

    /// <summary>Gives what is wrong with the text, or null.</summary>
    private static string Read(ReadOnlySpan<char> format, out StandardFormat result)
    {
        result = default;
        if (format.IsEmpty) return null;
        int precision = format.Length == 1 ? NoPrecision : 0;
        foreach (char digit in format[1..])
        {
            if (!char.IsAsciiDigit(digit)) return "Characters following the format symbol must be a number of 99 or less.";
            precision = precision * 10 + (digit - '0');
            if (precision > MaxPrecision) return "Precision cannot be larger than 99.";
        }
        result = new StandardFormat(format[0], (byte)precision);
        return null;
    }
}
