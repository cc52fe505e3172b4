namespace System.Text;

/// <summary>A built-in encoding has a codec. One that a program defines has none, and overrides the methods that take arrays.</summary>
public abstract partial class Encoding : ICloneable
{
    internal readonly Codec Codec;
    private readonly byte[] mark = [];
    private readonly int codePage;
    private EncoderFallback encoderFallback;
    private DecoderFallback decoderFallback;

    protected Encoding() : this(0) { }
    protected Encoding(int codePage) : this(codePage, null, null) { }

    protected Encoding(int codePage, EncoderFallback encoderFallback, DecoderFallback decoderFallback)
    {
        if (codePage < 0) Fail.OutOfRange(nameof(codePage));
        this.codePage = codePage;
        this.encoderFallback = encoderFallback ?? EncoderFallback.ReplacementFallback;
        this.decoderFallback = decoderFallback ?? DecoderFallback.ReplacementFallback;
    }

    private protected Encoding(Codec codec, EncoderFallback fallback = null) : this(codec.CodePage, fallback, null) => Codec = codec;

    private protected Encoding(Codec codec, bool marksOrder, bool throws) : this(codec)
    {
        encoderFallback = throws ? EncoderFallback.ExceptionFallback : new EncoderReplacementFallback("\uFFFD");
        decoderFallback = throws ? DecoderFallback.ExceptionFallback : new DecoderReplacementFallback("\uFFFD");
        if (marksOrder) mark = Encode("\uFEFF");
    }

    public virtual int CodePage => codePage;
    public virtual string WebName => Page.Name;
    public virtual string BodyName => Page.Name;
    public virtual string HeaderName => Page.Name;
    public virtual string EncodingName => Page.EnglishName;
    public virtual int WindowsCodePage => Page.WindowsNumber;
    public virtual bool IsBrowserDisplay => Page.ForBrowsers;
    public virtual bool IsBrowserSave => Page.ForBrowsers || codePage == 1200;
    public virtual bool IsMailNewsDisplay => Page.ForMail;
    public virtual bool IsMailNewsSave => Page.ForMail;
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

    private Codec BuiltIn => Codec ?? throw CodePageInfo.NoData(codePage);
    private CodePageInfo Page => CodePageInfo.Of(codePage);

    public bool IsAlwaysNormalized() => IsAlwaysNormalized(NormalizationForm.FormC);
    public virtual bool IsAlwaysNormalized(NormalizationForm form) => this is Latin1Encoding && form == NormalizationForm.FormC;
    public virtual byte[] GetPreamble() => mark.AsSpan().ToArray();
    public virtual Encoder GetEncoder() => Codec is null ? new PlainEncoder(this) : new ResumingEncoder(this);
    public virtual Decoder GetDecoder() => Codec is null ? new PlainDecoder(this) : new ResumingDecoder(this);

    public virtual int GetMaxByteCount(int charCount) =>
        Bounded(charCount, (charCount + 1L) * Math.Max(encoderFallback.MaxCharCount, 1) * BuiltIn.MostBytesPerChar);

    public virtual int GetMaxCharCount(int byteCount)
    {
        long longest = Math.Max(decoderFallback.MaxCharCount, 1);
        return Bounded(byteCount, BuiltIn.UnitSize switch
        {
            1 => this is Latin1Encoding ? byteCount : (byteCount + (IsSingleByte ? 0L : 1L)) * longest,
            2 => (byteCount / 2 + byteCount % 2 + 1) * longest,
            _ => (byteCount / 2 + 2) * Math.Max(longest, 2) / 2,
        });
    }

    public virtual int GetByteCount(string s) => GetByteCount(Chars.Of(s));
    public int GetByteCount(string s, int index, int count) => GetByteCount(Chars.Of(s).Slice(index, count));
    public virtual int GetByteCount(char[] chars) => GetByteCount(Segment.Of(chars));
    public virtual int GetByteCount(char[] chars, int index, int count) =>
        BuiltIn.Encode(Segment.Of(chars, index, count), default, encoderFallback, Coding.OnlyCounts, out _);
    public virtual int GetByteCount(ReadOnlySpan<char> chars) =>
        Codec?.Encode(chars, default, encoderFallback, Coding.OnlyCounts, out _) ?? GetByteCount(chars.ToArray(), 0, chars.Length);

    public virtual byte[] GetBytes(string s) => Encode(Chars.Of(s));
    public byte[] GetBytes(string s, int index, int count) => Encode(Chars.Of(s).Slice(index, count));
    public virtual byte[] GetBytes(char[] chars) => Encode(Segment.Of(chars));
    public virtual byte[] GetBytes(char[] chars, int index, int count) => Encode(Segment.Of(chars, index, count));
    public virtual int GetBytes(string s, int charIndex, int charCount, byte[] bytes, int byteIndex) =>
        GetBytes(Both(s, bytes).AsSpan(charIndex, charCount), bytes.AsSpan(byteIndex));
    public virtual int GetBytes(char[] chars, int charIndex, int charCount, byte[] bytes, int byteIndex) =>
        EncodeInto(Segment.Of(Both(chars, bytes), charIndex, charCount), bytes.AsSpan(byteIndex));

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
        if (Codec is { UnitSize: 1 })
        {
            int size = Codec.Encode(chars, bytes, encoderFallback, Coding.Whole, out int used);
            bytesWritten = used == chars.Length ? size : 0;
            return used == chars.Length;
        }
        bool fits = GetByteCount(chars) <= bytes.Length;
        bytesWritten = fits ? GetBytes(chars, bytes) : 0;
        return fits;
    }

    public virtual int GetCharCount(byte[] bytes) => GetCharCount(Segment.Of(bytes));
    public virtual int GetCharCount(byte[] bytes, int index, int count) =>
        BuiltIn.Decode(Segment.Of(bytes, index, count), default, decoderFallback, Coding.OnlyCounts, out _);
    public virtual int GetCharCount(ReadOnlySpan<byte> bytes) =>
        Codec?.Decode(bytes, default, decoderFallback, Coding.OnlyCounts, out _) ?? GetCharCount(bytes.ToArray(), 0, bytes.Length);

    public virtual char[] GetChars(byte[] bytes) => GetString(bytes).ToCharArray();
    public virtual char[] GetChars(byte[] bytes, int index, int count) => GetString(bytes, index, count).ToCharArray();
    public virtual int GetChars(byte[] bytes, int byteIndex, int byteCount, char[] chars, int charIndex) =>
        DecodeInto(Segment.Of(Both(bytes, chars), byteIndex, byteCount), chars.AsSpan(charIndex));

    public virtual int GetChars(ReadOnlySpan<byte> bytes, Span<char> chars)
    {
        if (Codec != null) return DecodeInto(bytes, chars);
        var decoded = new char[chars.Length];
        int count = GetChars(bytes.ToArray(), 0, bytes.Length, decoded, 0);
        decoded.AsSpan(0, count).CopyTo(chars);
        return count;
    }

    public virtual bool TryGetChars(ReadOnlySpan<byte> bytes, Span<char> chars, out int charsWritten)
    {
        if (Codec is { UnitSize: 1 })
        {
            int size = Codec.Decode(bytes, chars, decoderFallback, Coding.Whole, out int used);
            charsWritten = used == bytes.Length ? size : 0;
            return used == bytes.Length;
        }
        bool fits = GetCharCount(bytes) <= chars.Length;
        charsWritten = fits ? GetChars(bytes, chars) : 0;
        return fits;
    }

    public virtual unsafe int GetByteCount(char* chars, int count) => GetByteCount(Segment.Of(chars, count));
    public virtual unsafe int GetCharCount(byte* bytes, int count) => GetCharCount(Segment.Of(bytes, count));
    public virtual unsafe int GetBytes(char* chars, int charCount, byte* bytes, int byteCount) =>
        GetBytes(Segment.Of(chars, charCount, bytes), Segment.Of(bytes, byteCount));
    public virtual unsafe int GetChars(byte* bytes, int byteCount, char* chars, int charCount) =>
        GetChars(Segment.Of(bytes, byteCount, chars), Segment.Of(chars, charCount));
    public unsafe string GetString(byte* bytes, int byteCount) => GetString(Segment.Of(bytes, byteCount));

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

    /// <summary>Returns the source, once neither it nor the destination is null.</summary>
    internal static T Both<T>(
        T source, object destination, [CallerArgumentExpression(nameof(source))] string sourceName = null,
        [CallerArgumentExpression(nameof(destination))] string destinationName = null) where T : class
    {
        if (source is null || destination is null) Fail.Null(source is null ? sourceName : destinationName);
        return source;
    }

    internal static int Bounded(int count, long most, [CallerArgumentExpression(nameof(count))] string name = null)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(count, name);
        if (most > int.MaxValue) Fail.OutOfRange(name, "The result would be larger than what can be returned as an int.");
        return (int)most;
    }

    internal ArgumentException TooFewChars() => TooSmall("char", "decoded characters", decoderFallback, "chars");
    internal ArgumentException TooFewBytes() => TooSmall("byte", "encoded data", encoderFallback, "bytes");

    private int DecodeInto(ReadOnlySpan<byte> bytes, Span<char> chars)
    {
        int size = BuiltIn.Decode(bytes, chars, decoderFallback, Coding.Whole, out int used);
        return used == bytes.Length ? size : throw TooFewChars();
    }

    private int EncodeInto(ReadOnlySpan<char> chars, Span<byte> bytes)
    {
        int size = BuiltIn.Encode(chars, bytes, encoderFallback, Coding.Whole, out int used);
        return used == chars.Length ? size : throw TooFewBytes();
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

    private ArgumentException TooSmall(string unit, string content, object fallback, string name) => new(
        $"The output {unit} buffer is too small to contain the {content}, "
        + $"encoding codepage '{codePage}' and fallback '{fallback.GetType()}'.", name);
}
