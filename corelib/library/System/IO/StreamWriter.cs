using System.Text;

namespace System.IO;

public class StreamWriter : TextWriter
{
    public static new readonly StreamWriter Null = new(Stream.Null, leaveOpen: true);

    private readonly Stream stream;
    private readonly Encoding encoding;
    private readonly Encoder encoder;
    private readonly bool leavesOpen;
    private readonly char[] chars;
    private readonly byte[] bytes;
    private int count;
    private bool owesMark, flushesAlways, closed;

    public StreamWriter(Stream stream) : this(stream, null, -1, false) { }
    public StreamWriter(Stream stream, Encoding encoding) : this(stream, encoding, -1, false) { }
    public StreamWriter(Stream stream, Encoding encoding, int bufferSize) : this(stream, encoding, bufferSize, false) { }
    public StreamWriter(string path) : this(path, false, null, -1) { }
    public StreamWriter(string path, bool append) : this(path, append, null, -1) { }
    public StreamWriter(string path, bool append, Encoding encoding) : this(path, append, encoding, -1) { }
    public StreamWriter(string path, bool append, Encoding encoding, int bufferSize)
        : this(new FileStream(path, append ? FileMode.Append : FileMode.Create, FileAccess.Write), encoding, bufferSize) { }

    public StreamWriter(Stream stream, Encoding encoding = null, int bufferSize = -1, bool leaveOpen = false)
    {
        ArgumentNullException.ThrowIfNull(stream);
        if (!stream.CanWrite) Fail.Argument("Stream was not writable.");
        if (bufferSize != -1) ArgumentOutOfRangeException.ThrowIfNegativeOrZero(bufferSize);
        (this.stream, this.encoding, leavesOpen) = (stream, encoding ??= new UTF8Encoding(false, throwOnInvalidBytes: true), leaveOpen);
        chars = new char[bufferSize == -1 ? 1024 : Math.Max(bufferSize, 128)];
        (encoder, bytes) = (encoding.GetEncoder(), new byte[encoding.GetMaxByteCount(chars.Length)]);
        owesMark = !stream.CanSeek || stream.Position == 0;
    }

    public virtual Stream BaseStream => stream;
    public override Encoding Encoding => encoding;

    public virtual bool AutoFlush
    {
        get => flushesAlways;
        set
        {
            flushesAlways = value;
            if (value) Send(flushStream: true, isLast: false);
        }
    }

    public override void Flush() => Send(flushStream: true, isLast: true);
    public override void Write(char value) => Put([value]);
    public override void Write(string value) => Put(value);
    public override void Write(char[] buffer) => Put(buffer);
    public override void Write(char[] buffer, int index, int count) => Put(Segment.Of(buffer, index, count));

    protected override void Dispose(bool disposing)
    {
        if (this == Null || closed || !disposing) return;
        using Stream owned = leavesOpen ? null : stream;
        try
        {
            Send(flushStream: true, isLast: true);
        }
        finally
        {
            closed = true;
        }
    }

    private void Put(ReadOnlySpan<char> text)
    {
        if (closed) throw Closed();
        foreach (char next in text)
        {
            if (count == chars.Length) Send(flushStream: false, isLast: false);
            chars[count++] = next;
        }
        if (flushesAlways) Send(flushStream: true, isLast: false);
    }

    private void Send(bool flushStream, bool isLast)
    {
        if (closed) throw Closed();
        if (owesMark && !encoding.Preamble.IsEmpty) stream.Write(encoding.Preamble);
        int size = encoder.GetBytes(chars, 0, count, bytes, 0, isLast);
        (owesMark, count) = (false, 0);
        if (size > 0) stream.Write(bytes, 0, size);
        if (flushStream) stream.Flush();
    }

    private static ObjectDisposedException Closed() => new(nameof(StreamWriter), "Cannot write to a closed TextWriter.");
}
