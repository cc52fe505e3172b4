namespace System.Text;

/// <summary>A built-in encoding has a codec. One that a program defines has none, and overrides the methods that take arrays.</summary>
public abstract class Encoding : ICloneable
{
    private static Encoding utf8, utf8WithoutMark, ascii, latin1, utf16, utf16BigEndian, utf32;
    private static EncodingProvider[] providers;

    internal readonly Codec Codec;
    private readonly byte[] mark = [];
    private readonly int codePage;
    private EncoderFallback encoderFallback;
    private DecoderFallback decoderFallback;

    protected Encoding() : this(0) { }
    protected Encoding(int codePage) =>
        (this.codePage, encoderFallback, decoderFallback) =
            (codePage, EncoderFallback.ReplacementFallback, DecoderFallback.ReplacementFallback);

    private protected Encoding(Codec codec) : this(codec.CodePage) => Codec = codec;

    private protected Encoding(Codec codec, bool marksOrder, bool throws) : this(codec)
    {
        encoderFallback = throws ? EncoderFallback.ExceptionFallback : new EncoderReplacementFallback("\uFFFD");
        decoderFallback = throws ? DecoderFallback.ExceptionFallback : new DecoderReplacementFallback("\uFFFD");
        if (marksOrder) mark = Encode("\uFEFF");
    }

    public static Encoding UTF8 => utf8 ??= new UTF8Encoding(true);
    public static Encoding Default => utf8WithoutMark ??= new UTF8Encoding(false);
    public static Encoding ASCII => ascii ??= new ASCIIEncoding();
    public static Encoding Latin1 => latin1 ??= new Latin1Encoding();
    public static Encoding Unicode => utf16 ??= new UnicodeEncoding(false, true);
    public static Encoding BigEndianUnicode => utf16BigEndian ??= new UnicodeEncoding(true, true);
    public static Encoding UTF32 => utf32 ??= new UTF32Encoding(false, true);

    public virtual int CodePage => codePage;
    public virtual string WebName => BuiltIn.WebName;
    public virtual string BodyName => WebName;
    public virtual string HeaderName => WebName;
    public virtual string EncodingName => BuiltIn.EnglishName;
    public virtual bool IsSingleByte => Codec is SingleByteCodec;
    public virtual ReadOnlySpan<byte> Preamble => GetPreamble();
    public bool IsReadOnly { get; private set; } = true;

    public EncoderFallback EncoderFallback
    {
        get => encoderFallback;
        set => encoderFallback = Changed(value);
    }

    public DecoderFallback DecoderFallback
    {
        get => decoderFallback;
        set => decoderFallback = Changed(value);
    }

    private Codec BuiltIn => Codec ?? throw NoData(codePage);

    public static void RegisterProvider(EncodingProvider provider) =>
        providers = [.. providers ?? [], provider ?? throw new ArgumentNullException(nameof(provider))];

    private static Encoding Provided(Func<EncodingProvider, Encoding> ask)
    {
        foreach (EncodingProvider provider in providers ?? [])
        {
            if (ask(provider) is { } encoding) return encoding;
        }
        return null;
    }

    public static Encoding GetEncoding(int codepage) => Provided(provider => provider.GetEncoding(codepage)) ?? codepage switch
    {
        0 => Default,
        65001 => UTF8,
        20127 => ASCII,
        28591 => Latin1,
        1200 => Unicode,
        1201 => BigEndianUnicode,
        12000 => UTF32,
        12001 => new UTF32Encoding(true, true),
        _ => throw NoData(codepage),
    };

    public static Encoding GetEncoding(string name) => Provided(provider => provider.GetEncoding(name))
        ?? GetEncoding((name ?? throw new ArgumentNullException(nameof(name))).ToLowerInvariant() switch
    {
        "utf-8" or "unicode-1-1-utf-8" => 65001,
        "us-ascii" or "ascii" or "us" => 20127,
        "iso-8859-1" or "iso_8859-1" or "iso8859-1" or "latin1" or "l1" => 28591,
        "utf-16" or "utf-16le" or "unicode" or "ucs-2" => 1200,
        "utf-16be" or "unicodefffe" => 1201,
        "utf-32" or "utf-32le" => 12000,
        "utf-32be" => 12001,
        _ => throw new ArgumentException($"'{name}' is not a supported encoding name. For information on defining a custom encoding, see "
            + "the documentation for the Encoding.RegisterProvider method.", nameof(name)),
    });

    public static Encoding GetEncoding(int codepage, EncoderFallback encoderFallback, DecoderFallback decoderFallback) =>
        GetEncoding(codepage).With(encoderFallback, decoderFallback);
    public static Encoding GetEncoding(string name, EncoderFallback encoderFallback, DecoderFallback decoderFallback) =>
        GetEncoding(name).With(encoderFallback, decoderFallback);

    public static byte[] Convert(Encoding srcEncoding, Encoding dstEncoding, byte[] bytes) =>
        dstEncoding.GetBytes(srcEncoding.GetChars(bytes));
    public static byte[] Convert(Encoding srcEncoding, Encoding dstEncoding, byte[] bytes, int index, int count) =>
        dstEncoding.GetBytes(srcEncoding.GetChars(bytes, index, count));

    public virtual byte[] GetPreamble() => mark.AsSpan().ToArray();
    public virtual Encoder GetEncoder() => new ResumingEncoder(this);
    public virtual Decoder GetDecoder() => new ResumingDecoder(this);
    public virtual int GetMaxByteCount(int charCount) => checked((Count(charCount) + 1) * BuiltIn.MostBytesPerChar);
    public virtual int GetMaxCharCount(int byteCount) => BuiltIn.UnitSize switch
    {
        1 => checked(Count(byteCount) + (IsSingleByte ? 0 : 1)),
        2 => Count(byteCount) / 2 + byteCount % 2 + 1,
        _ => Count(byteCount) / 2 + 2,
    };

    public virtual int GetByteCount(string s) => GetByteCount(Chars.Of(s));
    public int GetByteCount(string s, int index, int count) => GetByteCount(Chars.Of(s).Slice(index, count));
    public virtual int GetByteCount(char[] chars) => GetByteCount(Segment.Of(chars));
    public virtual int GetByteCount(char[] chars, int index, int count) =>
        BuiltIn.Encode(Segment.Of(chars, index, count), default, encoderFallback);
    public virtual int GetByteCount(ReadOnlySpan<char> chars) =>
        Codec?.Encode(chars, default, encoderFallback) ?? GetByteCount(chars.ToArray(), 0, chars.Length);

    public virtual byte[] GetBytes(string s) => Encode(Chars.Of(s));
    public byte[] GetBytes(string s, int index, int count) => Encode(Chars.Of(s).Slice(index, count));
    public virtual byte[] GetBytes(char[] chars) => Encode(Segment.Of(chars));
    public virtual byte[] GetBytes(char[] chars, int index, int count) => Encode(Segment.Of(chars, index, count));
    public virtual int GetBytes(string s, int charIndex, int charCount, byte[] bytes, int byteIndex) =>
        GetBytes(Chars.Of(s).Slice(charIndex, charCount), Segment.Of(bytes)[byteIndex..]);
    public virtual int GetBytes(char[] chars, int charIndex, int charCount, byte[] bytes, int byteIndex) =>
        EncodeInto(Segment.Of(chars, charIndex, charCount), Segment.Of(bytes)[byteIndex..]);

    public virtual int GetBytes(ReadOnlySpan<char> chars, Span<byte> bytes)
    {
        if (Codec != null) return EncodeInto(chars, bytes);
        var encoded = new byte[bytes.Length];
        int count = GetBytes(chars.ToArray(), 0, chars.Length, encoded, 0);
        encoded.AsSpan(0, count).CopyTo(bytes);
        return count;
    }

    public virtual bool TryGetBytes(ReadOnlySpan<char> chars, Span<byte> bytes, out int bytesWritten)
    {
        bool fits = GetByteCount(chars) <= bytes.Length;
        bytesWritten = fits ? GetBytes(chars, bytes) : 0;
        return fits;
    }

    public virtual int GetCharCount(byte[] bytes) => GetCharCount(Segment.Of(bytes));
    public virtual int GetCharCount(byte[] bytes, int index, int count) =>
        BuiltIn.Decode(Segment.Of(bytes, index, count), default, decoderFallback, isLast: true, out _);
    public virtual int GetCharCount(ReadOnlySpan<byte> bytes) =>
        Codec?.Decode(bytes, default, decoderFallback, isLast: true, out _) ?? GetCharCount(bytes.ToArray(), 0, bytes.Length);

    public virtual char[] GetChars(byte[] bytes) => GetString(bytes).ToCharArray();
    public virtual char[] GetChars(byte[] bytes, int index, int count) => GetString(bytes, index, count).ToCharArray();
    public virtual int GetChars(byte[] bytes, int byteIndex, int byteCount, char[] chars, int charIndex) =>
        DecodeInto(Segment.Of(bytes, byteIndex, byteCount), Segment.Of(chars)[charIndex..], isLast: true, out _);

    public virtual int GetChars(ReadOnlySpan<byte> bytes, Span<char> chars)
    {
        if (Codec != null) return DecodeInto(bytes, chars, isLast: true, out _);
        var decoded = new char[chars.Length];
        int count = GetChars(bytes.ToArray(), 0, bytes.Length, decoded, 0);
        decoded.AsSpan(0, count).CopyTo(chars);
        return count;
    }

    public virtual bool TryGetChars(ReadOnlySpan<byte> bytes, Span<char> chars, out int charsWritten)
    {
        bool fits = GetCharCount(bytes) <= chars.Length;
        charsWritten = fits ? GetChars(bytes, chars) : 0;
        return fits;
    }

    public virtual unsafe int GetByteCount(char* chars, int count) => GetByteCount(new ReadOnlySpan<char>(chars, count));
    public virtual unsafe int GetCharCount(byte* bytes, int count) => GetCharCount(new ReadOnlySpan<byte>(bytes, count));
    public virtual unsafe int GetBytes(char* chars, int charCount, byte* bytes, int byteCount) =>
        GetBytes(new ReadOnlySpan<char>(chars, charCount), new Span<byte>(bytes, byteCount));
    public virtual unsafe int GetChars(byte* bytes, int byteCount, char* chars, int charCount) =>
        GetChars(new ReadOnlySpan<byte>(bytes, byteCount), new Span<char>(chars, charCount));
    public unsafe string GetString(byte* bytes, int byteCount) => GetString(new ReadOnlySpan<byte>(bytes, byteCount));

    public virtual string GetString(byte[] bytes) => GetString(Segment.Of(bytes));
    public virtual string GetString(byte[] bytes, int index, int count) => GetString(Segment.Of(bytes, index, count));

    public string GetString(ReadOnlySpan<byte> bytes)
    {
        string text = Natives.NewString(GetCharCount(bytes));
        GetChars(bytes, text.Writable);
        return text;
    }

    public virtual object Clone()
    {
        var copy = (Encoding)MemberwiseClone();
        copy.IsReadOnly = false;
        return copy;
    }

    public override int GetHashCode() => codePage;
    public override bool Equals(object value) => value is Encoding other && codePage == other.codePage && mark.Length == other.mark.Length
        && encoderFallback.Equals(other.encoderFallback) && decoderFallback.Equals(other.decoderFallback);

    internal int DecodeInto(ReadOnlySpan<byte> bytes, Span<char> chars, bool isLast, out int leftOver)
    {
        int size = BuiltIn.Decode(bytes, chars, decoderFallback, isLast, out leftOver);
        return size <= chars.Length ? size : throw TooSmall("char", "decoded characters", decoderFallback, nameof(chars));
    }

    private int EncodeInto(ReadOnlySpan<char> chars, Span<byte> bytes)
    {
        int size = BuiltIn.Encode(chars, bytes, encoderFallback);
        return size <= bytes.Length ? size : throw TooSmall("byte", "encoded data", encoderFallback, nameof(bytes));
    }

    private byte[] Encode(ReadOnlySpan<char> chars)
    {
        var bytes = new byte[GetByteCount(chars)];
        GetBytes(chars, bytes);
        return bytes;
    }

    internal Encoding With(EncoderFallback forEncoding, DecoderFallback forDecoding)
    {
        var copy = (Encoding)Clone();
        (copy.EncoderFallback, copy.DecoderFallback) = (forEncoding, forDecoding);
        return copy;
    }

    private T Changed<T>(T value) where T : class =>
        IsReadOnly ? throw new InvalidOperationException(
            "Instance is read-only.") : value ?? throw new ArgumentNullException(nameof(value));

    private static int Count(int count, [CallerArgumentExpression(nameof(count))] string name = null)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(count, name);
        return count;
    }

    private ArgumentException TooSmall(string unit, string content, object fallback, string name) => new(
        $"The output {unit} buffer is too small to contain the {content}, "
        + $"encoding codepage '{codePage}' and fallback '{fallback.GetType()}'.", name);

    private static NotSupportedException NoData(int codePage) => new($"No data is available for encoding {codePage}. For information on "
        + "defining a custom encoding, see the documentation for the Encoding.RegisterProvider method.");
}
