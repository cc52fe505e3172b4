using System.Threading;
using System.Threading.Tasks;

namespace System.IO;

/// <summary>One block holds either bytes read ahead or bytes not yet written, never both.</summary>
public sealed class BufferedStream : Stream
{
    private byte[] block = [];
    private int readAt, readEnd, unwritten;

    public BufferedStream(Stream stream) : this(stream, 4096) { }

    public BufferedStream(Stream stream, int bufferSize)
    {
        ArgumentNullException.ThrowIfNull(stream);
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(bufferSize);
        (UnderlyingStream, BufferSize) = (stream, bufferSize);
    }

    public Stream UnderlyingStream { get; private set; }
    public int BufferSize { get; }
    public override bool CanRead => UnderlyingStream?.CanRead ?? false;
    public override bool CanWrite => UnderlyingStream?.CanWrite ?? false;
    public override bool CanSeek => UnderlyingStream?.CanSeek ?? false;
    public override long Length => Written().Length;

    public override long Position
    {
        get => Seekable.Position - (readEnd - readAt) + unwritten;
        set
        {
            ArgumentOutOfRangeException.ThrowIfNegative(value);
            Seek(value, SeekOrigin.Begin);
        }
    }

    private Stream Inner => UnderlyingStream ?? throw Closed();
    internal override bool MayBlock => readAt == readEnd && UnderlyingStream is { CanRead: true, MayBlock: true };
    private Stream Seekable => Inner.CanSeek ? Inner : throw Unseekable();
    private byte[] Block => block.Length > 0 ? block : block = new byte[BufferSize];

    public override void Flush() => Settled().Flush();
    public override int Read(byte[] buffer, int offset, int count) => Read(Segment.Of(buffer, offset, count));
    public override int ReadByte() => readAt < readEnd || Fill() ? block[readAt++] : -1;
    public override void Write(byte[] buffer, int offset, int count) => Write(Segment.Of(buffer, offset, count));

    public override void WriteByte(byte value)
    {
        if (unwritten == 0 && !Settled().CanWrite) throw Unwritable();
        if (unwritten >= BufferSize - 1) Written();
        if (readAt < readEnd) Inner.WriteByte(value);
        else Block[unwritten++] = value;
    }

    public override long Seek(long offset, SeekOrigin origin)
    {
        // A move within what was read ahead keeps it.
        if (readAt < readEnd && origin is SeekOrigin.Begin or SeekOrigin.Current)
        {
            long start = Seekable.Position - readEnd, index = origin == SeekOrigin.Begin ? offset - start : offset + readAt;
            if (index >= 0 && index < readEnd) return start + (readAt = (int)index);
        }
        return Settled().CanSeek ? Inner.Seek(offset, origin) : throw Unseekable();
    }

    public override void SetLength(long value)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(value);
        (Settled().CanWrite ? Inner : throw Unwritable()).SetLength(value);
    }

    public override int Read(Span<byte> buffer)
    {
        int count = TakeBuffered(buffer);

        // Asking a pipe for more than is already here could wait for ever.
        if (count > 0 && (count == buffer.Length || !Inner.CanSeek)) return count;
        if (buffer.IsEmpty) return Inner.CanRead ? 0 : throw Unreadable();
        buffer = buffer[count..];
        if (buffer.Length >= BufferSize) return count + Readable().Read(buffer);
        return Fill() ? count + TakeBuffered(buffer) : count;
    }

    public override void Write(ReadOnlySpan<byte> buffer)
    {
        if (unwritten == 0 && !Settled().CanWrite) throw Unwritable();
        if (buffer.Length > BufferSize - unwritten) Written();
        if (buffer.Length >= BufferSize || readAt < readEnd)
        {
            Inner.Write(buffer);
            return;
        }
        buffer.CopyTo(Block.AsSpan(unwritten));
        unwritten += buffer.Length;
    }

    public override void CopyTo(Stream destination, int bufferSize)
    {
        ValidateCopyToArguments(destination, bufferSize);
        Stream source = Readable();
        if (readAt < readEnd) destination.Write(block, readAt, readEnd - readAt);
        readAt = readEnd;
        source.CopyTo(destination, bufferSize);
    }

    public override Task CopyToAsync(Stream destination, int bufferSize, CancellationToken cancellationToken)
    {
        ValidateCopyToArguments(destination, bufferSize);
        Stream source = Readable();
        return cancellationToken.IsCancellationRequested ? Task.FromCanceled(cancellationToken) : Copy();

        async Task Copy()
        {
            if (readAt < readEnd) await destination.WriteAsync(block.AsMemory(readAt..readEnd), cancellationToken).ConfigureAwait(false);
            readAt = readEnd;
            await source.CopyToAsync(destination, bufferSize, cancellationToken).ConfigureAwait(false);
        }
    }

    protected override void Dispose(bool disposing)
    {
        using Stream inner = UnderlyingStream;
        try
        {
            if (unwritten > 0) Flush();
        }
        finally
        {
            (UnderlyingStream, readAt, readEnd, unwritten) = (null, 0, 0, 0);
        }
    }

    private protected override void RequireOpen() => _ = Inner;

    private int TakeBuffered(Span<byte> buffer)
    {
        int count = Math.Min(readEnd - readAt, buffer.Length);
        block.AsSpan(readAt, count).CopyTo(buffer);
        readAt += count;
        return count;
    }

    private bool Fill()
    {
        (readEnd, readAt) = (Readable().Read(Block, 0, BufferSize), 0);
        return readEnd > 0;
    }

    private Stream Readable() => Inner.CanRead ? Written() : throw Unreadable();

    /// <summary>The inner stream, once it has all that was written.</summary>
    private Stream Written()
    {
        if (unwritten > 0) Inner.Write(block, 0, unwritten);
        unwritten = 0;
        return Inner;
    }

    /// <summary>The inner stream, brought to this one's position if it can seek.</summary>
    private Stream Settled()
    {
        if (readAt < readEnd && Inner.CanSeek)
        {
            Inner.Seek(readAt - readEnd, SeekOrigin.Current);
            readAt = readEnd;
        }
        return Written();
    }
}
