using System.IO;

namespace Interp;

/// <summary>Its lock is the inner stream, which other wrappers of that stream so share.</summary>
internal sealed class SynchronizedStream(Stream inner) : Stream
{
    public override bool CanRead => inner.CanRead;
    public override bool CanWrite => inner.CanWrite;
    public override bool CanSeek => inner.CanSeek;
    public override bool CanTimeout => inner.CanTimeout;
    public override int ReadTimeout { get => inner.ReadTimeout; set => inner.ReadTimeout = value; }
    public override int WriteTimeout { get => inner.WriteTimeout; set => inner.WriteTimeout = value; }
    public override long Length { get { lock (inner) return inner.Length; } }
    public override long Position { get { lock (inner) return inner.Position; } set { lock (inner) inner.Position = value; } }

    internal override bool MayBlock => inner.MayBlock;

    public override void Flush() { lock (inner) inner.Flush(); }
    public override long Seek(long offset, SeekOrigin origin) { lock (inner) return inner.Seek(offset, origin); }
    public override void SetLength(long value) { lock (inner) inner.SetLength(value); }
    public override int Read(byte[] buffer, int offset, int count) { lock (inner) return inner.Read(buffer, offset, count); }
    public override void Write(byte[] buffer, int offset, int count) { lock (inner) inner.Write(buffer, offset, count); }
    public override void Close() { lock (inner) inner.Close(); }
    public override void Write(ReadOnlySpan<byte> buffer) { lock (inner) inner.Write(buffer); }
    public override void WriteByte(byte value) { lock (inner) inner.WriteByte(value); }
    public override int Read(Span<byte> buffer) { lock (inner) return inner.Read(buffer); }
    public override int ReadByte() { lock (inner) return inner.ReadByte(); }
}
