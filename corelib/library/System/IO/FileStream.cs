using Microsoft.Win32.SafeHandles;

namespace System.IO;

/// <summary>As on .NET, locks are advisory: <see cref="FileShare.None"/> takes an exclusive one, and all else a shared one.</summary>
public class FileStream : Stream
{
    internal const int UsualBufferSize = 4096;

    private readonly BufferedStream file;
    /// <summary>A stream over a handle may ask for less than the file allows.</summary>
    private readonly FileAccess access = FileAccess.ReadWrite;

    public FileStream(string path, FileMode mode) : this(path, mode, mode == FileMode.Append ? FileAccess.Write : FileAccess.ReadWrite) { }
    public FileStream(string path, FileMode mode, FileAccess access) : this(path, mode, access, FileShare.Read) { }
    public FileStream(string path, FileMode mode, FileAccess access, FileShare share) : this(path, mode, access, share, UsualBufferSize) { }
    public FileStream(string path, FileMode mode, FileAccess access, FileShare share, int bufferSize)
        : this(path, mode, access, share, bufferSize, FileOptions.None) { }
    public FileStream(string path, FileMode mode, FileAccess access, FileShare share, int bufferSize, bool useAsync)
        : this(path, mode, access, share, bufferSize, useAsync ? FileOptions.Asynchronous : FileOptions.None) { }

    public FileStream(string path, FileMode mode, FileAccess access, FileShare share, int bufferSize, FileOptions options)
        : this(path, mode, access, share, bufferSize, options, 0, null) { }
    public FileStream(string path, FileStreamOptions options)
        : this(path, Given(path, options).Mode, options.Access, options.Share, options.BufferSize, options.Options,
            options.PreallocationSize, options.UnixCreateMode) { }

    public FileStream(SafeFileHandle handle, FileAccess access) : this(handle, access, UsualBufferSize) { }
    public FileStream(SafeFileHandle handle, FileAccess access, int bufferSize) : this(handle, access, bufferSize, handle?.IsAsync
        ?? false) { }
    public FileStream(nint handle, FileAccess access) : this(handle, access, ownsHandle: true) { }
    public FileStream(nint handle, FileAccess access, bool ownsHandle) : this(handle, access, ownsHandle, UsualBufferSize) { }
    public FileStream(nint handle, FileAccess access, bool ownsHandle, int bufferSize) : this(handle, access, ownsHandle, bufferSize,
        false) { }
    public FileStream(nint handle, FileAccess access, bool ownsHandle, int bufferSize, bool isAsync)
        : this(new SafeFileHandle(handle, ownsHandle), access, bufferSize, isAsync) { }

    public FileStream(SafeFileHandle handle, FileAccess access, int bufferSize, bool isAsync) : this(SafeFileHandle.FileOf(handle),
        bufferSize)
    {
        FileStreamOptions.Valid(access, nameof(access));
        ArgumentOutOfRangeException.ThrowIfNegative(bufferSize);
        (this.access, IsAsync) = (access, isAsync);
    }

    private FileStream(
        string path, FileMode mode, FileAccess access, FileShare share, int bufferSize, FileOptions options, long preallocationSize,
        UnixFileMode? permissions)
        : this(OpenChecked(path, mode, access, share, bufferSize, options, preallocationSize, permissions), bufferSize) { }

    private FileStream(OpenFile opened, int bufferSize)
    {
        (Name, IsAsync) = (opened.Name, opened.IsAsync);
        opened.Buffer = file = new BufferedStream(opened, Math.Max(bufferSize, 1));
    }

    internal static OpenFile OpenChecked(
        string path, FileMode mode, FileAccess access, FileShare share, int bufferSize, FileOptions options, long preallocationSize,
        UnixFileMode? permissions)
    {
        ArgumentException.ThrowIfNullOrEmpty(path);
        FileStreamOptions.Valid(mode, nameof(mode));
        FileStreamOptions.Valid(access, nameof(access));
        FileStreamOptions.Valid(share, nameof(share));
        FileStreamOptions.Valid(options, nameof(options));
        ArgumentOutOfRangeException.ThrowIfNegative(bufferSize);
        if (access == FileAccess.Read && mode is not (FileMode.Open or FileMode.OpenOrCreate))
            Fail.Argument($"Combining FileMode: {mode} with FileAccess: {access} is invalid.", nameof(access));
        if (mode == FileMode.Append && access != FileAccess.Write)
            Fail.Argument("Append access can be requested only in write-only mode.", nameof(access));
        if (preallocationSize > 0 && access == FileAccess.Read)
            Fail.Argument("Preallocation size can be requested only in write mode.", nameof(access));
        if (preallocationSize > 0 && mode is not (FileMode.Create or FileMode.CreateNew))
            Fail.Argument("Preallocation size can be requested only for new files.", nameof(mode));
        if (permissions is not null && mode is FileMode.Open or FileMode.Truncate)
            Fail.Argument("UnixCreateMode can be requested only for modes that create a new file.", nameof(options));
        return new OpenFile(Path.GetFullPath(path), mode, access, share, options, permissions ?? FileSystem.UsualFile);
    }

    public virtual nint Handle => SafeFileHandle.DangerousGetHandle();

    public virtual SafeFileHandle SafeFileHandle
    {
        get
        {
            Open.Flush();
            return ((OpenFile)file.UnderlyingStream).Handle;
        }
    }

    public virtual string Name { get; }
    public virtual bool IsAsync { get; }
    public override bool CanRead => file.CanRead && access != FileAccess.Write;
    public override bool CanWrite => file.CanWrite && access != FileAccess.Read;
    public override bool CanSeek => file.CanSeek;
    public override long Length => Open.Length;

    public override long Position
    {
        get => Open.Position;
        set
        {
            ArgumentOutOfRangeException.ThrowIfNegative(value);
            Open.Position = value;
        }
    }

    private BufferedStream Open => file.UnderlyingStream is null ? throw Closed() : file;
    private BufferedStream Readable =>
        access != FileAccess.Write ? Open : throw new NotSupportedException("Stream does not support reading.");
    private BufferedStream Writable =>
        access != FileAccess.Read ? Open : throw new NotSupportedException("Stream does not support writing.");

    /// <summary>A subclass may have overridden only the methods that take arrays, so spans must go through those.</summary>
    internal override bool MayBlock => !CanSeek && CanRead;
    private bool IsSubclass => GetType() != typeof(FileStream);

    public override void Flush() => Flush(false);
    public virtual void Lock(long position, long length) => SetLock(position, length, isLocked: true);
    public virtual void Unlock(long position, long length) => SetLock(position, length, isLocked: false);
    public override int Read(byte[] buffer, int offset, int count) => Take(Segment.Of(buffer, offset, count));
    public override int Read(Span<byte> buffer) => IsSubclass ? base.Read(buffer) : Readable.Read(buffer);
    public override int ReadByte() => Readable.ReadByte();
    public override void Write(byte[] buffer, int offset, int count) => Put(Segment.Of(buffer, offset, count));
    public override void WriteByte(byte value) => Put([value]);

    public override void Write(ReadOnlySpan<byte> buffer)
    {
        if (IsSubclass) base.Write(buffer);
        else Writable.Write(buffer);
    }

    public override long Seek(long offset, SeekOrigin origin)
    {
        if (origin is < SeekOrigin.Begin or > SeekOrigin.End) Fail.Argument("Invalid seek origin.", nameof(origin));
        return Open.Seek(offset, origin);
    }

    public override void SetLength(long value)
    {
        if (value < 0) Fail.OutOfRange(nameof(value), Fail.NegativeNumber);
        Writable.SetLength(value);
    }

    public virtual void Flush(bool flushToDisk)
    {
        Open.Flush();
        if (flushToDisk) ((OpenFile)file.UnderlyingStream).FlushToDisk();
    }

    protected override void Dispose(bool disposing)
    {
        if (disposing) file?.Dispose();
    }

    private protected override void RequireOpen() => _ = Open;
    private protected override Exception Closed() => new ObjectDisposedException(null, "Cannot access a closed file.");
    private int Take(Span<byte> buffer) => Readable.Read(buffer);
    private void Put(ReadOnlySpan<byte> buffer) => Writable.Write(buffer);

    /// <summary>Opens the file of a reader or writer, once their arguments are known to be good.</summary>
    internal static FileStream ForText(string path, FileMode mode, int bufferSize)
    {
        ArgumentException.ThrowIfNullOrEmpty(path);
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(bufferSize);
        return new(path, mode, mode == FileMode.Open ? FileAccess.Read : FileAccess.Write);
    }

    internal static FileStream ForText(string path, FileStreamOptions options, FileAccess needed)
    {
        if ((Given(path, options).Access & needed) == 0)
            Fail.Argument(needed == FileAccess.Read ? "Stream was not readable." : "Stream was not writable.", nameof(options));
        return new(path, options);
    }

    private static FileStreamOptions Given(string path, FileStreamOptions options)
    {
        ArgumentException.ThrowIfNullOrEmpty(path);
        return options ?? throw new ArgumentNullException(nameof(options));
    }

    private void SetLock(long position, long length, bool isLocked)
    {
        if (position < 0 || length < 0) Fail.OutOfRange(position < 0 ? nameof(position) : nameof(length), Fail.NegativeNumber);
        ((OpenFile)Open.UnderlyingStream).SetLock(position, length, isLocked);
    }
}
