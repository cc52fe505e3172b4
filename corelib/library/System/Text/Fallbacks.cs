namespace System.Text;

public abstract class EncoderFallback
{
    private protected EncoderFallback() { }

    public static EncoderFallback ReplacementFallback => field ??= new EncoderReplacementFallback();
    public static EncoderFallback ExceptionFallback => field ??= new EncoderExceptionFallback();

    /// <summary>The text to encode in place of a code point or lone surrogate that has no encoding.</summary>
    internal abstract string Replace(int codePoint, int index);
}

public sealed class EncoderReplacementFallback(string replacement) : EncoderFallback
{
    public EncoderReplacementFallback() : this("?") { }

    public string DefaultString { get; } = replacement ?? throw new ArgumentNullException(nameof(replacement));

    public override bool Equals(object value) => value is EncoderReplacementFallback other && DefaultString == other.DefaultString;
    public override int GetHashCode() => DefaultString.GetHashCode();
    internal override string Replace(int codePoint, int index) => codePoint > char.MaxValue ? DefaultString + DefaultString : DefaultString;
}

public sealed class EncoderExceptionFallback : EncoderFallback
{
    internal override string Replace(int codePoint, int index) =>
        throw new EncoderFallbackException(
            $@"Unable to translate Unicode character \\u{codePoint:X4} at index {index} to specified code page.")
        {
            CharUnknown = codePoint > char.MaxValue ? '\0' : (char)codePoint,
            Index = index,
        };
}

public sealed class EncoderFallbackException : ArgumentException
{
    public EncoderFallbackException() { }
    public EncoderFallbackException(string message) : base(message) { }
    public EncoderFallbackException(string message, Exception innerException) : base(message, innerException) { }

    public char CharUnknown { get; internal set; }
    public int Index { get; internal set; }
}

public abstract class DecoderFallback
{
    private protected DecoderFallback() { }

    public static DecoderFallback ReplacementFallback => field ??= new DecoderReplacementFallback();
    public static DecoderFallback ExceptionFallback => field ??= new DecoderExceptionFallback();

    /// <summary>The text that stands for bytes that encode nothing.</summary>
    internal abstract string Replace(ReadOnlySpan<byte> bytes, int index);
}

public sealed class DecoderReplacementFallback(string replacement) : DecoderFallback
{
    public DecoderReplacementFallback() : this("?") { }

    public string DefaultString { get; } = replacement ?? throw new ArgumentNullException(nameof(replacement));

    public override bool Equals(object value) => value is DecoderReplacementFallback other && DefaultString == other.DefaultString;
    public override int GetHashCode() => DefaultString.GetHashCode();
    internal override string Replace(ReadOnlySpan<byte> bytes, int index) => DefaultString;
}

public sealed class DecoderExceptionFallback : DecoderFallback
{
    internal override string Replace(ReadOnlySpan<byte> bytes, int index)
    {
        string shown = "";
        foreach (byte next in bytes) shown += $"[{next:X2}]";
        throw new DecoderFallbackException(
            $"Unable to translate bytes {shown} at index {index} from specified code page to Unicode.", bytes.ToArray(), index);
    }
}

public sealed class DecoderFallbackException : ArgumentException
{
    public DecoderFallbackException() { }
    public DecoderFallbackException(string message) : base(message) { }
    public DecoderFallbackException(string message, Exception innerException) : base(message, innerException) { }
    public DecoderFallbackException(string message, byte[] bytesUnknown, int index) : base(message) =>
        (BytesUnknown, Index) = (bytesUnknown, index);

    public byte[] BytesUnknown { get; }
    public int Index { get; }
}
