using System.Text;

namespace System.IO;

public partial class StreamWriter : TextWriter
{
    private const int UsualBufferSize = 1024;

    public static new readonly StreamWriter Null = new NullStreamWriter();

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
    public StreamWriter(string path) : this(path, false, null, UsualBufferSize) { }
    public StreamWriter(string path, bool append) : this(path, append, null, UsualBufferSize) { }
    public StreamWriter(string path, bool append, Encoding encoding) : this(path, append, encoding, UsualBufferSize) { }
    public StreamWriter(string path, bool append, Encoding encoding, int bufferSize)
        : this(FileStream.ForText(path, append ? FileMode.Append : FileMode.Create, bufferSize), encoding, bufferSize) { }
    public StreamWriter(string path, FileStreamOptions options) : this(path, null, options) { }
    public StreamWriter(string path, Encoding encoding, FileStreamOptions options)
        : this(FileStream.ForText(path, options, FileAccess.Write), encoding) { }

    public StreamWriter(Stream stream, Encoding encoding = null, int bufferSize = -1, bool leaveOpen = false)
    {
        ArgumentNullException.ThrowIfNull(stream);
        if (!stream.CanWrite) Fail.Argument("Stream was not writable.");
        if (bufferSize != -1) ArgumentOutOfRangeException.ThrowIfNegativeOrZero(bufferSize);
        (this.stream, this.encoding, leavesOpen) = (stream, encoding ??= new UTF8Encoding(false, throwOnInvalidBytes: true), leaveOpen);
        chars = new char[bufferSize == -1 ? UsualBufferSize : Math.Max(bufferSize, 128)];
        (encoder, bytes) = (encoding.GetEncoder(), new byte[encoding.GetMaxByteCount(chars.Length)]);
        owesMark = !stream.CanSeek || stream.Position == 0;
    }

    public virtual Stream BaseStream => stream;
    public override Encoding Encoding => encoding;

    /// <summary>A subclass may have overridden only the simplest methods, so the others must go through those.</summary>
    private bool IsSubclass => GetType() != typeof(StreamWriter);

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
    public override void Write(char[] buffer, int index, int count) => Put(Segment.Indexed(buffer, index, count));

    public override void Write(ReadOnlySpan<char> buffer)
    {
        if (IsSubclass) base.Write(buffer);
        else Put(buffer);
    }

    public override void WriteLine(string value)
    {
        Buffer(value);
        Put(CoreNewLine);
    }

    public override void WriteLine(ReadOnlySpan<char> buffer)
    {
        if (IsSubclass)
        {
            base.WriteLine(buffer);
            return;
        }
        Buffer(buffer);
        Put(CoreNewLine);
    }

    protected override void Dispose(bool disposing)
    {
        if (closed || !disposing) return;
        using Stream owned = leavesOpen ? null : stream;
        try
        {
            Send(flushStream: true, isLast: true);
        }
        finally
        {
            // As on .NET, a writer that leaves its stream open can still be used.
            closed = !leavesOpen;
        }
    }

    private protected override void RequireOpen()
    {
        if (closed) throw Closed();
    }

    private void Put(ReadOnlySpan<char> text)
    {
        Buffer(text);
        if (flushesAlways) Send(flushStream: true, isLast: false);
    }

    private void Buffer(ReadOnlySpan<char> text)
    {
        if (closed && !text.IsEmpty) throw Closed();
        while (!text.IsEmpty)
        {
            if (count == chars.Length) Send(flushStream: false, isLast: false);
            int taken = Math.Min(text.Length, chars.Length - count);
            if (taken == 1) chars[count] = text[0];
            else text[..taken].CopyTo(chars.AsSpan(count));
            count += taken;
            text = text[taken..];
        }
    }

    private void Send(bool flushStream, bool isLast)
    {
        if (closed) throw Closed();
        if (owesMark && !encoding.Preamble.IsEmpty) stream.Write(encoding.Preamble);
        int size = Encode(isLast);
        if (size > 0) stream.Write(bytes, 0, size);
        if (flushStream) stream.Flush();
    }

    private int Encode(bool isLast)
    {
        owesMark = false;
        int size = encoder.GetBytes(chars, 0, count, bytes, 0, isLast);
        count = 0;
        return size;
    }

    private static ObjectDisposedException Closed() => new(nameof(StreamWriter), "Cannot write to a closed TextWriter.");

    private sealed class NullStreamWriter() : StreamWriter(Stream.Null)
    {
        public override bool AutoFlush { get => false; set { } }
        public override string NewLine { get => "\n"; set { } }
        public override IFormatProvider FormatProvider => Globalization.CultureInfo.InvariantCulture;
        private protected override bool Discards => true;

        public override void Write(char[] buffer, int index, int count) { }
        public override void Write(char value) { }
        public override void Write(char[] buffer) { }
        public override void Write(string value) { }
        public override void WriteLine(string value) { }

        protected override void Dispose(bool disposing) { }
    }
}
