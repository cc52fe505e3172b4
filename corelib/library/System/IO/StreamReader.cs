using System.Text;
using System.Threading.Tasks;

namespace System.IO;

public partial class StreamReader : TextReader
{
    private const int UsualBufferSize = 1024, LongestMark = 4;

    public static new readonly StreamReader Null = new NullStreamReader();

    private readonly Stream stream;
    private readonly bool detectsEncoding, leavesOpen;
    private readonly byte[] bytes;
    private Encoding encoding;
    private Decoder decoder;
    private char[] chars = [];
    private int at, end;
    private bool closed, wasShort;

    public StreamReader(Stream stream) : this(stream, null, true, -1, false) { }
    public StreamReader(
        Stream stream, bool detectEncodingFromByteOrderMarks) : this(stream, null, detectEncodingFromByteOrderMarks, -1, false) { }
    public StreamReader(Stream stream, Encoding encoding) : this(stream, encoding, true, -1, false) { }
    public StreamReader(Stream stream, Encoding encoding, bool detectEncodingFromByteOrderMarks)
        : this(stream, encoding, detectEncodingFromByteOrderMarks, -1, false) { }
    public StreamReader(Stream stream, Encoding encoding, bool detectEncodingFromByteOrderMarks, int bufferSize)
        : this(stream, encoding, detectEncodingFromByteOrderMarks, bufferSize, false) { }
    public StreamReader(string path) : this(path, null, true, UsualBufferSize) { }
    public StreamReader(string path, bool detectEncodingFromByteOrderMarks)
        : this(path, null, detectEncodingFromByteOrderMarks, UsualBufferSize) { }
    public StreamReader(string path, Encoding encoding) : this(path, encoding, true, UsualBufferSize) { }
    public StreamReader(string path, FileStreamOptions options) : this(path, null, true, options) { }
    public StreamReader(string path, Encoding encoding, bool detectEncodingFromByteOrderMarks, FileStreamOptions options)
        : this(FileStream.ForText(path, options, FileAccess.Read), encoding, detectEncodingFromByteOrderMarks) { }
    public StreamReader(string path, Encoding encoding, bool detectEncodingFromByteOrderMarks)
        : this(path, encoding, detectEncodingFromByteOrderMarks, UsualBufferSize) { }
    public StreamReader(string path, Encoding encoding, bool detectEncodingFromByteOrderMarks, int bufferSize)
        : this(FileStream.ForText(path, FileMode.Open, bufferSize), encoding, detectEncodingFromByteOrderMarks, bufferSize) { }

    public StreamReader(
        Stream stream, Encoding encoding = null, bool detectEncodingFromByteOrderMarks = true, int bufferSize = -1, bool leaveOpen = false)
    {
        ArgumentNullException.ThrowIfNull(stream);
        if (!stream.CanRead) Fail.Argument("Stream was not readable.");
        if (bufferSize != -1) ArgumentOutOfRangeException.ThrowIfNegativeOrZero(bufferSize);
        (this.stream, this.encoding, detectsEncoding, leavesOpen) =
            (stream, encoding ?? Encoding.UTF8, detectEncodingFromByteOrderMarks, leaveOpen);
        bytes = new byte[bufferSize == -1 ? UsualBufferSize : Math.Max(bufferSize, 128)];
    }

    public virtual Stream BaseStream => stream;
    public virtual Encoding CurrentEncoding => encoding;
    public bool EndOfStream => Ready().IsEmpty;

    /// <summary>A subclass may have overridden only the simplest methods, so the others must go through those.</summary>
    private bool IsSubclass => GetType() != typeof(StreamReader);

    public void DiscardBufferedData()
    {
        at = end;
        decoder?.Reset();
    }

    public override int Peek() => at < end || !EndOfStream ? chars[at] : -1;
    public override int Read() => at < end || !EndOfStream ? chars[at++] : -1;
    public override int Read(char[] buffer, int index, int count) => Take(Segment.Indexed(buffer, index, count));
    public override int Read(Span<char> buffer) => IsSubclass ? base.Read(buffer) : Take(buffer);

    public override string ReadLine()
    {
        StringBuilder start = null;
        for (ReadOnlySpan<char> ready; !(ready = Ready()).IsEmpty; at = end)
        {
            int length = 0;
            while (length < ready.Length && ready[length] is not ('\n' or '\r')) length++;
            if (length < ready.Length)
            {
                string line = start?.Append(ready[..length]).ToString() ?? new string(ready[..length]);
                at += length + 1;
                if (ready[length] == '\r' && Ready() is ['\n', ..]) at++;
                return line;
            }
            (start ??= new StringBuilder()).Append(ready);
        }
        return start?.ToString();
    }

    public override string ReadToEnd()
    {
        var text = new StringBuilder();
        for (; !EndOfStream; at = end) text.Append(Ready());
        return text.ToString();
    }

    protected override void Dispose(bool disposing)
    {
        if (closed) return;
        (closed, at) = (true, end);
        if (disposing && !leavesOpen) stream.Close();
    }

    private protected override void RequireOpen()
    {
        if (closed) throw new ObjectDisposedException(GetType().Name, "Cannot read from a closed TextReader.");
    }

    /// <summary>A stream that gave less than was asked may be a pipe, which is not asked again while there is something to return.</summary>
    private int Take(Span<char> buffer)
    {
        RequireOpen();
        int filled = 0;
        while (filled < buffer.Length && (filled == 0 || !wasShort) && !EndOfStream) filled += TakeDecoded(buffer[filled..]);
        return filled;
    }

    private int TakeDecoded(Span<char> buffer)
    {
        int count = Math.Min(end - at, buffer.Length);
        chars.AsSpan(at, count).CopyTo(buffer);
        at += count;
        return count;
    }

    /// <summary>The decoded text that has not been read, which is empty only at the end of the stream.</summary>
    private ReadOnlySpan<char> Ready()
    {
        RequireOpen();
        for (int count = 1; at == end && count > 0;)
        {
            count = stream.Read(bytes, 0, bytes.Length);
            if (MayBePartOfMark(count)) count += stream.ReadAtLeast(bytes.AsSpan(count), LongestMark - count, throwOnEndOfStream: false);
            Decode(count);
        }
        return chars.AsSpan(at, end - at);
    }

    private bool MayBePartOfMark(int count) => decoder is null && count is > 0 and < LongestMark && bytes[0] is 0 or >= 0xEF;

    private void Decode(int count)
    {
        if (count == 0 && decoder is null) return;
        int skipped = decoder is null ? Start(count) : 0;
        (end, at, wasShort) = (decoder.GetChars(bytes, skipped, count - skipped, chars, 0, flush: count == 0), 0, count < bytes.Length);
    }

    /// <summary>Chooses the encoding from the first bytes, and returns the length of its byte order mark if they hold one.</summary>
    private int Start(int count)
    {
        ReadOnlySpan<byte> first = bytes.AsSpan(0, count);
        if (detectsEncoding && (encoding.Preamble.IsEmpty || !first.StartsWith(encoding.Preamble)))
        {
            encoding = first switch
            {
                [0xEF, 0xBB, 0xBF, ..] => Encoding.UTF8,
                [0xFF, 0xFE, 0, 0, ..] => Encoding.UTF32,
                [0xFF, 0xFE, ..] => Encoding.Unicode,
                [0xFE, 0xFF, ..] => Encoding.BigEndianUnicode,
                [0, 0, 0xFE, 0xFF, ..] => new UTF32Encoding(bigEndian: true, byteOrderMark: true),
                _ => encoding,
            };
        }
        (decoder, chars) = (encoding.GetDecoder(), new char[encoding.GetMaxCharCount(bytes.Length + 4)]);
        return first.StartsWith(encoding.Preamble) ? encoding.Preamble.Length : 0;
    }

    private sealed class NullStreamReader() : StreamReader(Stream.Null, Encoding.Unicode)
    {
        public override int Read(char[] buffer, int index, int count) => 0;
        public override Task<int> ReadAsync(char[] buffer, int index, int count) => Task.FromResult(0);
        public override Task<int> ReadBlockAsync(char[] buffer, int index, int count) => Task.FromResult(0);

        protected override void Dispose(bool disposing) { }
    }
}
