namespace System.Text;

public abstract class DecoderFallback
{
    protected DecoderFallback() { }

    public static DecoderFallback ReplacementFallback => field ??= new DecoderReplacementFallback();
    public static DecoderFallback ExceptionFallback => field ??= new DecoderExceptionFallback();

    public abstract int MaxCharCount { get; }

    public abstract DecoderFallbackBuffer CreateFallbackBuffer();

    /// <summary>The text that stands for bytes that encode nothing. The buffer is made when it is first needed.</summary>
    internal virtual string Replace(ReadOnlySpan<byte> bytes, int index, ref DecoderFallbackBuffer buffer)
    {
        buffer ??= CreateFallbackBuffer();
        if (!buffer.Fallback(bytes.ToArray(), index)) return "";
        var text = new StringBuilder();
        while (buffer.GetNextChar() is not '\0' and var next) text.Append(next);
        return Replay.Checked(text.ToString());
    }
}

public abstract class DecoderFallbackBuffer
{
    protected DecoderFallbackBuffer() { }

    public abstract int Remaining { get; }

    public abstract bool Fallback(byte[] bytesUnknown, int index);
    public abstract char GetNextChar();
    public abstract bool MovePrevious();

    public virtual void Reset()
    {
        while (GetNextChar() != '\0') { }
    }
}

public sealed class DecoderReplacementFallback(string replacement) : DecoderFallback
{
    public DecoderReplacementFallback() : this("?") { }

    public string DefaultString { get; } = Replay.Checked(replacement);
    public override int MaxCharCount => DefaultString.Length;

    public override DecoderFallbackBuffer CreateFallbackBuffer() => new DecoderReplacementFallbackBuffer(this);
    public override bool Equals(object value) => value is DecoderReplacementFallback other && DefaultString == other.DefaultString;
    public override int GetHashCode() => DefaultString.GetHashCode();

    internal override string Replace(ReadOnlySpan<byte> bytes, int index, ref DecoderFallbackBuffer buffer) => DefaultString;
}

public sealed class DecoderReplacementFallbackBuffer(DecoderReplacementFallback fallback) : DecoderFallbackBuffer
{
    private readonly string replacement = fallback.DefaultString;
    private Replay replay;

    public override int Remaining => replay.Remaining;

    public override bool Fallback(byte[] bytesUnknown, int index) => replay.Start(replacement);
    public override char GetNextChar() => replay.Next();
    public override bool MovePrevious() => replay.StepBack();
    public override void Reset() => replay = default;
}

public sealed class DecoderExceptionFallback : DecoderFallback
{
    public override int MaxCharCount => 0;

    public override DecoderFallbackBuffer CreateFallbackBuffer() => new DecoderExceptionFallbackBuffer();
    public override bool Equals(object value) => value is DecoderExceptionFallback;
    public override int GetHashCode() => MaxCharCount;
}

public sealed class DecoderExceptionFallbackBuffer : DecoderFallbackBuffer
{
    public override int Remaining => 0;

    public override bool Fallback(byte[] bytesUnknown, int index)
    {
        string shown = "";
        foreach (byte next in bytesUnknown ??= []) shown += $"[{next:X2}]";
        throw new DecoderFallbackException(
            $"Unable to translate bytes {shown} at index {index} from specified code page to Unicode.", bytesUnknown, index);
    }

    public override char GetNextChar() => '\0';
    public override bool MovePrevious() => false;
}

[Serializable]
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
