using System.IO;

namespace Interp;

/// <summary>An open file, without buffering or checks of its own.</summary>
internal sealed class OpenFile : Stream
{
    private readonly string path;
    private readonly FileAccess access;
    private readonly bool seeks;
    private int number;

    internal OpenFile(string path, FileMode mode, FileAccess access)
    {
        (this.path, this.access) = (path, access);
        number = (int)FileSystem.Check(Natives.OpenFile(path, mode, access), path);
        seeks = Natives.SeekFile(number, 0, mode == FileMode.Append ? SeekOrigin.End : SeekOrigin.Current) >= 0;
    }

    public override bool CanRead => number >= 0 && access != FileAccess.Write;
    public override bool CanWrite => number >= 0 && access != FileAccess.Read;
    public override bool CanSeek => number >= 0 && seeks;
    public override long Position { get => Seek(0, SeekOrigin.Current); set => Seek(value, SeekOrigin.Begin); }

    public override long Length
    {
        get
        {
            long position = Position, length = Seek(0, SeekOrigin.End);
            Position = position;
            return length;
        }
    }

    public override void Flush() { }
    public override long Seek(long offset, SeekOrigin origin) => FileSystem.Check(Natives.SeekFile(number, offset, origin), path);
    public override int Read(byte[] buffer, int offset, int count) => Read(buffer.AsSpan(offset, count));
    public override int Read(Span<byte> buffer) => (int)FileSystem.Check(Natives.ReadFile(number, buffer), path);
    public override void Write(byte[] buffer, int offset, int count) => Write(buffer.AsSpan(offset, count));
    public override void Write(ReadOnlySpan<byte> buffer) => FileSystem.Check(Natives.WriteFile(number, buffer), path);

    internal void FlushToDisk()
    {
        if (CanWrite && CanSeek) FileSystem.Check(Natives.SyncFile(number), path);
    }

    public override void SetLength(long value)
    {
        FileSystem.Check(Natives.ResizeFile(number, value), path);
        if (Position > value) Position = value;
    }

    protected override void Dispose(bool disposing)
    {
        if (number >= 0) Natives.CloseFile(number);
        number = -1;
    }
}
