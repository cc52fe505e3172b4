using System.Buffers;
using System.IO;
using System.Text;

namespace Interp;

/// <summary>Standard output or standard error. The runtime buffers, and with no other encoding writes UTF-8.</summary>
internal sealed class ConsoleWriter(int stream, Encoding encoding) : TextWriter
{
    internal const int Output = 1, Error = 2;

    private readonly Encoder encoder = encoding?.GetEncoder();

    public override Encoding Encoding => encoding ?? Encoding.Default;

    public override void Write(char value) => Write(new ReadOnlySpan<char>(in value));
    public override void Write(string value) => Write(value.AsSpan());
    public override void Write(char[] buffer, int index, int count) => Write(Segment.Indexed(buffer, index, count));
    public override void Flush() => Natives.FlushConsole();

    public override void Write(ReadOnlySpan<char> buffer)
    {
        if (encoder is null) Natives.WriteConsole(stream, buffer);
        else WriteEncoded(buffer);
    }

    private void WriteEncoded(ReadOnlySpan<char> text)
    {
        var bytes = new byte[encoding.GetMaxByteCount(text.Length)];
        Natives.WriteConsoleBytes(stream, bytes.AsSpan(0, encoder.GetBytes(text, bytes, flush: false)));
    }
}

/// <summary>Standard input, decoded as UTF-8.</summary>
internal sealed class ConsoleReader : TextReader
{
    private readonly byte[] bytes = new byte[4096];
    private int start, end;

    /// <summary>Other threads run while one waits for input. They must neither use the buffer nor take a part of its line.</summary>
    private readonly Exclusion reading = new();

    // Characters decoded but not yet read, or -1. The second is the low half of a surrogate pair.
    private int next = -1, afterNext = -1;

    public override int Peek()
    {
        if (next >= 0) return next;
        return start < end && bytes[start] < 0x80 ? next = bytes[start++] : Decode();
    }

    public override string ReadLine()
    {
        using Exclusion.Scope held = reading.Enter();
        return base.ReadLine();
    }

    private int Decode()
    {
        using Exclusion.Scope held = reading.Enter();
        if (next >= 0) return next;
        Rune rune;
        int consumed;
        while (Rune.DecodeFromUtf8(bytes.AsSpan(start..end), out rune, out consumed) == OperationStatus.NeedMoreData && Refill()) { }
        if (consumed == 0) return -1;
        start += consumed;
        string units = rune.ToString();
        afterNext = rune.IsBmp ? -1 : units[1];
        return next = units[0];
    }

    public override int Read()
    {
        int read = Peek();
        (next, afterNext) = (afterNext, -1);
        return read;
    }

    private bool Refill()
    {
        bytes.AsSpan(start..end).CopyTo(bytes);
        (start, end) = (0, end - start);
        int read = Natives.ReadConsole(bytes.AsSpan(end));
        end += read;
        return read > 0;
    }
}
