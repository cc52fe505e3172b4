using System.IO;
using System.Text;
using System.Threading;
using System.Threading.Tasks;

namespace Interp;

/// <summary>Shows a stream of text in one encoding as a stream in another.</summary>
internal sealed class TranscodingStream(Stream inner, Encoding innerEncoding, Encoding outerEncoding, bool leaveOpen) : Stream
{
    private const int BlockSize = 4096;

    private Transcoder reading, writing;
    private ReadOnlyMemory<byte> ready;
    private bool isClosed;

    public override bool CanRead => !isClosed && inner.CanRead;
    public override bool CanWrite => !isClosed && inner.CanWrite;
    public override bool CanSeek => false;
    public override long Length => throw CannotSeek();
    public override long Position { get => throw CannotSeek(); set => throw CannotSeek(); }

    private Stream Open => isClosed ? throw new ObjectDisposedException(nameof(TranscodingStream), "Cannot access a closed Stream.") : inner;
    private Transcoder Reading => Open.CanRead ? reading ??= new(innerEncoding, outerEncoding)
        : throw new NotSupportedException("Stream does not support reading.");
    private Transcoder Writing => Open.CanWrite ? writing ??= new(outerEncoding, innerEncoding)
        : throw new NotSupportedException("Stream does not support writing.");

    public override long Seek(long offset, SeekOrigin origin) => throw CannotSeek();
    public override void SetLength(long value) => throw CannotSeek();
    public override void Flush() => Open.Flush();
    public override Task FlushAsync(CancellationToken cancellationToken) => Open.FlushAsync(cancellationToken);
    public override int Read(byte[] buffer, int offset, int count) => Read(Segment.Of(buffer, offset, count));
    public override void Write(byte[] buffer, int offset, int count) => Write(Segment.Of(buffer, offset, count));
    public override void Write(ReadOnlySpan<byte> buffer) => inner.Write(Writing.Convert(buffer, flush: false));
    public override Task<int> ReadAsync(byte[] buffer, int offset, int count, CancellationToken cancellationToken) =>
        ReadAsync(buffer.AsMemory(offset, Segment.Of(buffer, offset, count).Length), cancellationToken).AsTask();
    public override Task WriteAsync(byte[] buffer, int offset, int count, CancellationToken cancellationToken) =>
        WriteAsync(buffer.AsMemory(offset, Segment.Of(buffer, offset, count).Length), cancellationToken).AsTask();
    public override ValueTask WriteAsync(ReadOnlyMemory<byte> buffer, CancellationToken cancellationToken = default) =>
        inner.WriteAsync(Writing.Convert(buffer.Span, flush: false), cancellationToken);

    public override int Read(Span<byte> buffer)
    {
        Transcoder transcoder = Reading;
        for (int read = -1; ready.IsEmpty && read != 0;)
        {
            var block = new byte[BlockSize];
            read = inner.Read(block, 0, block.Length);
            ready = transcoder.Convert(block.AsSpan(0, read), flush: read == 0);
        }
        return HandOver(buffer);
    }

    public override async ValueTask<int> ReadAsync(Memory<byte> buffer, CancellationToken cancellationToken = default)
    {
        Transcoder transcoder = Reading;
        for (int read = -1; ready.IsEmpty && read != 0;)
        {
            var block = new byte[BlockSize];
            read = await inner.ReadAsync(block, cancellationToken).ConfigureAwait(false);
            ready = transcoder.Convert(block.AsSpan(0, read), flush: read == 0);
        }
        return HandOver(buffer.Span);
    }

    public override async ValueTask DisposeAsync()
    {
        if (isClosed) return;
        if (Finish() is [_, ..] rest) await inner.WriteAsync(rest).ConfigureAwait(false);
        if (!leaveOpen) await inner.DisposeAsync().ConfigureAwait(false);
    }

    protected override void Dispose(bool disposing)
    {
        if (isClosed) return;
        if (Finish() is [_, ..] rest) inner.Write(rest);
        if (!leaveOpen) inner.Dispose();
    }

    private static NotSupportedException CannotSeek() => new("Stream does not support seeking.");

    private byte[] Finish()
    {
        isClosed = true;
        return writing?.Convert([], flush: true);
    }

    private int HandOver(Span<byte> buffer)
    {
        int count = Math.Min(ready.Length, buffer.Length);
        ready.Span[..count].CopyTo(buffer);
        ready = ready[count..];
        return count;
    }

    private sealed class Transcoder(Encoding from, Encoding to)
    {
        private readonly Decoder decoder = from.GetDecoder();
        private readonly Encoder encoder = to.GetEncoder();

        internal byte[] Convert(ReadOnlySpan<byte> bytes, bool flush)
        {
            var chars = new char[decoder.GetCharCount(bytes, flush)];
            decoder.GetChars(bytes, chars, flush);
            var converted = new byte[encoder.GetByteCount(chars, flush)];
            encoder.GetBytes(chars, converted, flush);
            return converted;
        }
    }
}
