using System.IO;

namespace Interp;

/// <summary>One of the standard streams, by its number.</summary>
internal sealed class ConsoleStream(int number) : Stream
{
    internal const int Input = 0;

    private bool closed;

    public override bool CanRead => !closed && number == Input;
    public override bool CanWrite => !closed && number != Input;
    public override bool CanSeek => false;
    public override long Length => throw Unseekable();
    public override long Position { get => throw Unseekable(); set => throw Unseekable(); }
    internal override bool MayBlock => number == Input;

    public override void Flush() => Natives.FlushConsole();
    public override long Seek(long offset, SeekOrigin origin) => throw Unseekable();
    public override void SetLength(long value) => throw Unseekable();
    public override int Read(byte[] buffer, int offset, int count) => Read(Segment.Of(buffer, offset, count));
    public override int Read(Span<byte> buffer) => CanRead ? Natives.ReadConsole(buffer) : throw Unreadable();
    public override void Write(byte[] buffer, int offset, int count) => Write(Segment.Of(buffer, offset, count));
    public override void Write(ReadOnlySpan<byte> buffer) => Natives.WriteConsoleBytes(CanWrite ? number : throw Unwritable(), buffer);

    protected override void Dispose(bool disposing) => closed = true;
}
