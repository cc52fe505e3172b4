namespace System.Text;

public abstract class EncoderFallback
{
    protected EncoderFallback() { }

    public static EncoderFallback ReplacementFallback => field ??= new EncoderReplacementFallback();
    public static EncoderFallback ExceptionFallback => field ??= new EncoderExceptionFallback();

    public abstract int MaxCharCount { get; }

    public abstract EncoderFallbackBuffer CreateFallbackBuffer();

    /// <summary>The text to encode in place of a code point or lone surrogate. The buffer is made when it is first needed.</summary>
    internal virtual string Replace(int codePoint, int index, ref EncoderFallbackBuffer buffer)
    {
        buffer ??= CreateFallbackBuffer();
        if (codePoint <= char.MaxValue) buffer.Fallback((char)codePoint, index);
        else buffer.Fallback(Rune.HighSurrogate(codePoint), Rune.LowSurrogate(codePoint), index);
        var text = new StringBuilder();
        while (buffer.GetNextChar() is not '\0' and var next) text.Append(next);
        return text.ToString();
    }
}

public abstract class EncoderFallbackBuffer
{
    protected EncoderFallbackBuffer() { }

    public abstract int Remaining { get; }

    public abstract bool Fallback(char charUnknown, int index);
    public abstract bool Fallback(char charUnknownHigh, char charUnknownLow, int index);
    public abstract char GetNextChar();
    public abstract bool MovePrevious();

    public virtual void Reset()
    {
        while (GetNextChar() != '\0') { }
    }
}

public sealed class EncoderReplacementFallback(string replacement) : EncoderFallback
{
    public EncoderReplacementFallback() : this("?") { }

    public string DefaultString { get; } = Replay.Checked(replacement);
    public override int MaxCharCount => DefaultString.Length;

    public override EncoderFallbackBuffer CreateFallbackBuffer() => new EncoderReplacementFallbackBuffer(this);
    public override bool Equals(object value) => value is EncoderReplacementFallback other && DefaultString == other.DefaultString;
    public override int GetHashCode() => DefaultString.GetHashCode();

    internal override string Replace(int codePoint, int index, ref EncoderFallbackBuffer buffer) =>
        codePoint > char.MaxValue ? DefaultString + DefaultString : DefaultString;
}

public sealed class EncoderReplacementFallbackBuffer(EncoderReplacementFallback fallback) : EncoderFallbackBuffer
{
    private readonly string replacement = fallback.DefaultString;
    private Replay replay;

    public override int Remaining => replay.Remaining;

    public override bool Fallback(char charUnknown, int index) => replay.Start(replacement);
    public override bool Fallback(char charUnknownHigh, char charUnknownLow, int index) =>
        char.ConvertToUtf32(charUnknownHigh, charUnknownLow) > 0 && replay.Start(replacement + replacement);
    public override char GetNextChar() => replay.Next();
    public override bool MovePrevious() => replay.StepBack();
    public override void Reset() => replay = default;
}

public sealed class EncoderExceptionFallback : EncoderFallback
{
    public override int MaxCharCount => 0;

    public override EncoderFallbackBuffer CreateFallbackBuffer() => new EncoderExceptionFallbackBuffer();
    public override bool Equals(object value) => value is EncoderExceptionFallback;
    public override int GetHashCode() => MaxCharCount;
}

public sealed class EncoderExceptionFallbackBuffer : EncoderFallbackBuffer
{
    public override int Remaining => 0;

    public override bool Fallback(char charUnknown, int index) =>
        throw new EncoderFallbackException(Message(charUnknown, index)) { CharUnknown = charUnknown, Index = index };

    public override bool Fallback(char charUnknownHigh, char charUnknownLow, int index) =>
        throw new EncoderFallbackException(Message(char.ConvertToUtf32(charUnknownHigh, charUnknownLow), index))
        {
            CharUnknownHigh = charUnknownHigh,
            CharUnknownLow = charUnknownLow,
            Index = index,
        };

    public override char GetNextChar() => '\0';
    public override bool MovePrevious() => false;

    private static string Message(int codePoint, int index) =>
        $@"Unable to translate Unicode character \\u{codePoint:X4} at index {index} to specified code page.";
}

[Serializable]
public sealed class EncoderFallbackException : ArgumentException
{
    public EncoderFallbackException() { }
    public EncoderFallbackException(string message) : base(message) { }
    public EncoderFallbackException(string message, Exception innerException) : base(message, innerException) { }

    public char CharUnknown { get; internal set; }
    public char CharUnknownHigh { get; internal set; }
    public char CharUnknownLow { get; internal set; }
    public int Index { get; internal set; }

    public bool IsUnknownSurrogate() => CharUnknownHigh != '\0';
}
