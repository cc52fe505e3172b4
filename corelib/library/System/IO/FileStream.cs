namespace System.IO;

/// <summary>Files are never locked, whatever the <see cref="FileShare"/>.</summary>
public class FileStream : Stream
{
    private const int UsualBufferSize = 4096;

    private readonly BufferedStream file;
    private readonly bool deletesOnClose;

    public FileStream(string path, FileMode mode) : this(path, mode, mode == FileMode.Append ? FileAccess.Write : FileAccess.ReadWrite) { }
    public FileStream(string path, FileMode mode, FileAccess access) : this(path, mode, access, FileShare.Read) { }
    public FileStream(string path, FileMode mode, FileAccess access, FileShare share) : this(path, mode, access, share, UsualBufferSize) { }
    public FileStream(string path, FileMode mode, FileAccess access, FileShare share, int bufferSize)
        : this(path, mode, access, share, bufferSize, FileOptions.None) { }
    public FileStream(string path, FileMode mode, FileAccess access, FileShare share, int bufferSize, bool useAsync)
        : this(path, mode, access, share, bufferSize, useAsync ? FileOptions.Asynchronous : FileOptions.None) { }

    public FileStream(string path, FileMode mode, FileAccess access, FileShare share, int bufferSize, FileOptions options)
    {
        const string BadEnum = "Enum value was out of legal range.";
        Name = Path.GetFullPath(path);
        if (mode is < FileMode.CreateNew or > FileMode.Append) Fail.OutOfRange(nameof(mode), BadEnum);
        if (access is < FileAccess.Read or > FileAccess.ReadWrite) Fail.OutOfRange(nameof(access), BadEnum);
        ArgumentOutOfRangeException.ThrowIfNegative(bufferSize);
        if (access == FileAccess.Read && mode is not (FileMode.Open or FileMode.OpenOrCreate))
            Fail.Argument($"Combining FileMode: {mode} with FileAccess: {access} is invalid.", nameof(access));
        if (mode == FileMode.Append && access != FileAccess.Write)
            Fail.Argument("Append access can be requested only in write-only mode.", nameof(access));
        (IsAsync, deletesOnClose) = ((options & FileOptions.Asynchronous) != 0, (options & FileOptions.DeleteOnClose) != 0);
        file = new BufferedStream(new OpenFile(Name, mode, access), Math.Max(bufferSize, 1));
    }

    public virtual string Name { get; }
    public virtual bool IsAsync { get; }
    public override bool CanRead => file.CanRead;
    public override bool CanWrite => file.CanWrite;
    public override bool CanSeek => file.CanSeek;
    public override long Length => Open.Length;
    public override long Position { get => Open.Position; set => Open.Position = value; }

    private BufferedStream Open =>
        file.UnderlyingStream is null ? throw new ObjectDisposedException(null, "Cannot access a closed file.") : file;

    public override void Flush() => Flush(false);
    public override long Seek(long offset, SeekOrigin origin) => Open.Seek(offset, origin);
    public override void SetLength(long value) => Open.SetLength(value);
    public override int Read(byte[] buffer, int offset, int count) => Open.Read(buffer, offset, count);
    public override int Read(Span<byte> buffer) => Open.Read(buffer);
    public override int ReadByte() => Open.ReadByte();
    public override void Write(byte[] buffer, int offset, int count) => Open.Write(buffer, offset, count);
    public override void Write(ReadOnlySpan<byte> buffer) => Open.Write(buffer);
    public override void WriteByte(byte value) => Open.WriteByte(value);

    public virtual void Flush(bool flushToDisk)
    {
        Open.Flush();
        if (flushToDisk) ((OpenFile)file.UnderlyingStream).FlushToDisk();
    }

    protected override void Dispose(bool disposing)
    {
        if (file.UnderlyingStream is null) return;
        file.Dispose();
        if (deletesOnClose) File.Delete(Name);
    }
}
