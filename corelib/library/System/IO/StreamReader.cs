using System.Text;

namespace System.IO;

public class StreamReader : TextReader
{
    public static new readonly StreamReader Null = new(Stream.Null, leaveOpen: true);

    private readonly Stream stream;
    private readonly bool detectsEncoding, leavesOpen;
    private readonly byte[] bytes;
    private Encoding encoding;
    private Decoder decoder;
    private char[] chars = [];
    private int at, end;
    private bool closed;

    public StreamReader(Stream stream) : this(stream, null, true, -1, false) { }
    public StreamReader(
        Stream stream, bool detectEncodingFromByteOrderMarks) : this(stream, null, detectEncodingFromByteOrderMarks, -1, false) { }
    public StreamReader(Stream stream, Encoding encoding) : this(stream, encoding, true, -1, false) { }
    public StreamReader(Stream stream, Encoding encoding, bool detectEncodingFromByteOrderMarks)
        : this(stream, encoding, detectEncodingFromByteOrderMarks, -1, false) { }
    public StreamReader(Stream stream, Encoding encoding, bool detectEncodingFromByteOrderMarks, int bufferSize)
        : this(stream, encoding, detectEncodingFromByteOrderMarks, bufferSize, false) { }
    public StreamReader(string path) : this(File.OpenRead(path)) { }
    public StreamReader(
        string path, bool detectEncodingFromByteOrderMarks) : this(File.OpenRead(path), detectEncodingFromByteOrderMarks) { }
    public StreamReader(string path, Encoding encoding) : this(File.OpenRead(path), encoding) { }
    public StreamReader(string path, Encoding encoding, bool detectEncodingFromByteOrderMarks)
        : this(File.OpenRead(path), encoding, detectEncodingFromByteOrderMarks) { }
    public StreamReader(string path, Encoding encoding, bool detectEncodingFromByteOrderMarks, int bufferSize)
        : this(File.OpenRead(path), encoding, detectEncodingFromByteOrderMarks, bufferSize) { }

    public StreamReader(
        Stream stream, Encoding encoding = null, bool detectEncodingFromByteOrderMarks = true, int bufferSize = -1, bool leaveOpen = false)
    {
        ArgumentNullException.ThrowIfNull(stream);
        if (!stream.CanRead) Fail.Argument("Stream was not readable.");
        if (bufferSize != -1) ArgumentOutOfRangeException.ThrowIfNegativeOrZero(bufferSize);
        (this.stream, this.encoding, detectsEncoding, leavesOpen) =
            (stream, encoding ?? Encoding.UTF8, detectEncodingFromByteOrderMarks, leaveOpen);
        bytes = new byte[bufferSize == -1 ? 1024 : Math.Max(bufferSize, 128)];
    }

    public virtual Stream BaseStream => stream;
    public virtual Encoding CurrentEncoding => encoding;
    public bool EndOfStream => Ready().IsEmpty;

    public void DiscardBufferedData()
    {
        at = end;
        decoder?.Reset();
    }

    public override int Peek() => at < end || !EndOfStream ? chars[at] : -1;
    public override int Read() => at < end || !EndOfStream ? chars[at++] : -1;
    public override int Read(char[] buffer, int index, int count) => Take(Segment.Of(buffer, index, count));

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
                if (ready[length] == '\r' && Peek() == '\n') at++;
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
        if (this == Null || closed) return;
        (closed, at) = (true, end);
        if (disposing && !leavesOpen) stream.Close();
    }

    private int Take(Span<char> buffer)
    {
        int filled = 0;
        while (filled < buffer.Length && (filled == 0 || stream.CanSeek) && !EndOfStream)
        {
            int count = Math.Min(end - at, buffer.Length - filled);
            chars.AsSpan(at, count).CopyTo(buffer[filled..]);
            (at, filled) = (at + count, filled + count);
        }
        return filled;
    }

    /// <summary>The decoded text that has not been read, which is empty only at the end of the stream.</summary>
    private ReadOnlySpan<char> Ready()
    {
        if (closed) throw new ObjectDisposedException(null, "Cannot read from a closed TextReader.");
        for (int count = 1; at == end && count > 0;)
        {
            count = stream.Read(bytes, 0, bytes.Length);
            if (count == 0 && decoder is null) break;
            int skipped = decoder is null ? Start(ref count) : 0;
            (end, at) = (decoder.GetChars(bytes, skipped, count - skipped, chars, 0, flush: count == 0), 0);
        }
        return chars.AsSpan(at, end - at);
    }

    /// <summary>Chooses the encoding from the first bytes, and returns the length of its byte order mark if they hold one.</summary>
    private int Start(ref int count)
    {
        if (count < 4 && bytes[0] is 0 or >= 0xEF) count += stream.ReadAtLeast(bytes.AsSpan(count), 4 - count, throwOnEndOfStream: false);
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
}
