using System.Buffers.Binary;

namespace System;

[Serializable]
public readonly struct Guid : IComparable, IComparable<Guid>, IEquatable<Guid>, ISpanFormattable, ISpanParsable<Guid>,
    IUtf8SpanFormattable, IUtf8SpanParsable<Guid>
{
    public static readonly Guid Empty;

    // These lie in memory as .NET's do.
    private readonly uint first;
    private readonly ushort second, third;
    private readonly uint earlierBytes, laterBytes;

    public Guid(string g) => this = Parse(Chars.Of(g));
    public Guid(byte[] b) : this(Segment.Of(b), false) { }
    public Guid(ReadOnlySpan<byte> b) : this(b, false) { }

    public Guid(ReadOnlySpan<byte> b, bool bigEndian)
    {
        if (b.Length != 16) Fail.Argument("Byte array for Guid must be exactly 16 bytes long.", nameof(b));
        this = Unsafe.ReadUnaligned<Guid>(in b[0]);
        if (bigEndian) this = Swapped;
    }

    public Guid(int a, short b, short c, byte[] d)
    {
        if (Segment.Of(d).Length != 8) Fail.Argument("Byte array for Guid must be exactly 8 bytes long.", nameof(d));
        this = new Guid(new UInt128((ulong)a << 32 | (ulong)(ushort)b << 16 | (ushort)c, BinaryPrimitives.ReadUInt64BigEndian(d)));
    }

    public Guid(
        int a, short b, short c, byte d, byte e, byte f, byte g, byte h, byte i, byte j, byte k)
            : this(a, b, c, [d, e, f, g, h, i, j, k]) { }
    public Guid(uint a, ushort b, ushort c, byte d, byte e, byte f, byte g, byte h, byte i, byte j, byte k)
        : this((int)a, (short)b, (short)c, [d, e, f, g, h, i, j, k]) { }

    internal Guid(UInt128 bits)
    {
        (first, second, third) = ((uint)(bits.Upper >> 32), (ushort)(bits.Upper >> 16), (ushort)bits.Upper);
        ulong bytes = BinaryPrimitives.ReverseEndianness(bits.Lower);
        (earlierBytes, laterBytes) = ((uint)bytes, (uint)(bytes >> 32));
    }

    /// <summary>The digits of the text form, as one number.</summary>
    private UInt128 Bits =>
        new((ulong)first << 32 | (uint)second << 16 | third, BinaryPrimitives.ReverseEndianness((ulong)laterBytes << 32 | earlierBytes));

    public static Guid AllBitsSet => new(UInt128.MaxValue);

    public int Variant => (byte)earlierBytes >> 4;
    public int Version => third >> 12;

    public static Guid NewGuid() => Stamped((ulong)Natives.RandomSeed() >> 16, version: 4);
    public static Guid CreateVersion7() => CreateVersion7(DateTimeOffset.UtcNow);

    public static Guid CreateVersion7(DateTimeOffset timestamp)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(timestamp.ToUnixTimeMilliseconds(), nameof(timestamp));
        return Stamped((ulong)timestamp.ToUnixTimeMilliseconds(), version: 7);
    }

    public byte[] ToByteArray() => ToByteArray(false);
    public bool TryWriteBytes(Span<byte> destination) => TryWriteBytes(destination, false, out _);

    public byte[] ToByteArray(bool bigEndian)
    {
        var bytes = new byte[16];
        TryWriteBytes(bytes, bigEndian, out _);
        return bytes;
    }

    public bool TryWriteBytes(Span<byte> destination, bool bigEndian, out int bytesWritten)
    {
        bytesWritten = destination.Length < 16 ? 0 : 16;
        if (bytesWritten == 0) return false;
        Unsafe.WriteUnaligned(ref destination[0], bigEndian ? Swapped : this);
        return true;
    }

    public static bool operator ==(Guid left, Guid right) => left.Equals(right);
    public static bool operator !=(Guid left, Guid right) => !left.Equals(right);
    public static bool operator <(Guid left, Guid right) => left.Bits < right.Bits;
    public static bool operator <=(Guid left, Guid right) => left.Bits <= right.Bits;
    public static bool operator >(Guid left, Guid right) => left.Bits > right.Bits;
    public static bool operator >=(Guid left, Guid right) => left.Bits >= right.Bits;
    public int CompareTo(Guid value) => Bits.CompareTo(value.Bits);
    public bool Equals(Guid g) =>
        first == g.first && second == g.second && third == g.third && earlierBytes == g.earlierBytes && laterBytes == g.laterBytes;
    public override bool Equals(object obj) => obj is Guid other && Equals(other);
    public int CompareTo(object obj) => obj is Guid other ? CompareTo(other) : Primitives.CompareToForeign(obj, "Guid");
    public override int GetHashCode() => (int)(first ^ ((uint)third << 16 | second) ^ earlierBytes ^ laterBytes);

    public override string ToString() => Format(null);
    public string ToString(string format) => Format(format);
    public string ToString(string format, IFormatProvider provider) => Format(format);
    public bool TryFormat(Span<char> destination, out int charsWritten, ReadOnlySpan<char> format = default) =>
        Chars.TryCopy(Format(format), destination, out charsWritten);
    bool ISpanFormattable.TryFormat(Span<char> destination, out int charsWritten, ReadOnlySpan<char> format, IFormatProvider provider) =>
        TryFormat(destination, out charsWritten, format);
    public bool TryFormat(Span<byte> utf8Destination, out int bytesWritten, ReadOnlySpan<char> format = default) =>
        Utf8Text.TryCopy(Format(format), utf8Destination, out bytesWritten);
    bool IUtf8SpanFormattable.TryFormat(
        Span<byte> utf8Destination, out int bytesWritten, ReadOnlySpan<char> format, IFormatProvider provider) =>
        TryFormat(utf8Destination, out bytesWritten, format);

    public static Guid Parse(string input) => Parse(Chars.Of(input));
    public static Guid Parse(ReadOnlySpan<char> input) => TryParse(input, out Guid result) ? result : throw Unrecognized();
    public static Guid Parse(string s, IFormatProvider provider) => Parse(s);
    public static Guid Parse(ReadOnlySpan<char> s, IFormatProvider provider) => Parse(s);
    public static Guid ParseExact(string input, string format) => ParseExact(Chars.Of(input), Chars.Of(format));
    public static Guid ParseExact(ReadOnlySpan<char> input, ReadOnlySpan<char> format) =>
        TryParseExact(input, format, out Guid result) ? result : throw Unrecognized();
    public static bool TryParse(string input, out Guid result) => TryParse(input.AsSpan(), out result);
    public static bool TryParse(string s, IFormatProvider provider, out Guid result) => TryParse(s, out result);
    public static bool TryParse(ReadOnlySpan<char> s, IFormatProvider provider, out Guid result) => TryParse(s, out result);
    public static bool TryParseExact(string input, string format, out Guid result) =>
        TryParseExact(input.AsSpan(), format.AsSpan(), out result);
    public static Guid Parse(ReadOnlySpan<byte> utf8Text) => Parse(Utf8Text.Read(utf8Text));
    public static Guid Parse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider) => Parse(utf8Text);
    public static bool TryParse(ReadOnlySpan<byte> utf8Text, out Guid result) => TryParse(Utf8Text.Read(utf8Text), out result);
    public static bool TryParse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider, out Guid result) => TryParse(utf8Text, out result);

    public static bool TryParse(ReadOnlySpan<char> input, out Guid result)
    {
        result = default;
        foreach (char format in "DNBPX")
            if (TryParseExact(input, [format], out result)) return true;
        return false;
    }

    public static bool TryParseExact(ReadOnlySpan<char> input, ReadOnlySpan<char> format, out Guid result)
    {
        result = default;
        input = input.Trim();
        if (format.IsEmpty || Layout(format) is not { } layout) return false;
        UInt128 bits;
        if (!(format is "X" or "x" ? GuidText.TryReadFree(input, layout, out bits) : GuidText.TryReadFixed(input, layout, out bits)))
            return false;
        result = new Guid(bits);
        return true;
    }

    /// <summary>With the bytes of each of the first three groups in the other order.</summary>
    private Guid Swapped => new(new UInt128((ulong)BinaryPrimitives.ReverseEndianness(first) << 32
        | (uint)BinaryPrimitives.ReverseEndianness(second) << 16 | BinaryPrimitives.ReverseEndianness(third), Bits.Lower));

    private static Guid Stamped(ulong first48Bits, ulong version) =>
        new(new UInt128(first48Bits << 16 | version << 12 | (ulong)Natives.RandomSeed() >> 52,
            1ul << 63 | (ulong)Natives.RandomSeed() >> 2));

    internal static string Layout(ReadOnlySpan<char> format) => format switch
    {
        "" or "D" or "d" => "########-####-####-####-############",
        "N" or "n" => "################################",
        "B" or "b" => "{########-####-####-####-############}",
        "P" or "p" => "(########-####-####-####-############)",
        "X" or "x" => "{0x########,0x####,0x####,{0x##,0x##,0x##,0x##,0x##,0x##,0x##,0x##}}",
        _ => null,
    };

    private string Format(ReadOnlySpan<char> format)
    {
        string layout = Layout(format)
            ?? throw new FormatException("""Format string can be only "D", "d", "N", "n", "P", "p", "B", "b", "X" or "x".""");
        return GuidText.Write(Bits, layout);
    }

    private static FormatException Unrecognized() => new("Unrecognized Guid format.");
}
