using System.IO;
using Interp.Foreign;
using Microsoft.Win32.SafeHandles;

namespace Interp;

/// <summary>An open file, without buffering or checks of arguments.</summary>
internal sealed class OpenFile : Stream
{
    private static bool? locksFiles;

    private readonly string path;
    private readonly FileAccess access;
    private readonly bool seeks, deletesOnClose;
    /// <summary>What lies before this was there when the file was opened for appending.</summary>
    private readonly long appendStart;
    private int number = -1;
    /// <summary>Once there is one, it decides when the file is closed.</summary>
    private SafeFileHandle handle;

    /// <summary>With no <paramref name="share"/>, it neither takes a lock nor heeds one.</summary>
    internal OpenFile(
        string path, FileMode mode, FileAccess access, FileShare? share, FileOptions options = 0,
        UnixFileMode permissions = FileSystem.UsualFile)
    {
        (this.path, this.access) = (path, access);
        bool writesThrough = (options & FileOptions.WriteThrough) != 0;
        long opened = Natives.OpenPath(path, mode, access, permissions, writesThrough);
        if (opened == FileSystem.TooManyOpenFiles)
        {
            // Files that were dropped take little of the heap, so they may not have been collected yet.
            GC.Collect();
            Finalizers.AwaitPendingBriefly();
            opened = Natives.OpenPath(path, mode, access, permissions, writesThrough);
        }
        number = (int)FileSystem.Check(opened == FileSystem.IsDirectory ? FileSystem.Denied : opened, path);

        // A file system that cannot lock is used without, and a device has no length to cut.
        if (share is not null && LocksFiles && !TryLock(share == FileShare.None)) Abandon(FileSystem.WouldBlock);
        bool empties = mode is FileMode.Create or FileMode.Truncate;
        if (empties && Natives.ResizeFile(number, 0) is < 0 and not FileSystem.Invalid and var error) Abandon(error);
        long start = Natives.SeekFile(number, 0, mode == FileMode.Append ? SeekOrigin.End : SeekOrigin.Current);
        (seeks, appendStart) = (start >= 0, mode == FileMode.Append ? start : 0);
        (deletesOnClose, IsAsync) = ((options & FileOptions.DeleteOnClose) != 0, (options & FileOptions.Asynchronous) != 0);
    }

    /// <summary>For a descriptor that was opened elsewhere.</summary>
    internal OpenFile(SafeFileHandle foreign)
    {
        const int GetFlags = 3, AccessMask = 3;
        path = "[Unknown]";
        number = (int)FileSystem.Check(Natives.AdoptFile((int)foreign.DangerousGetHandle()), path);
        handle = foreign;
        access = (FileAccess)((Libc.fcntl(number, GetFlags) & AccessMask) + 1);
        seeks = Natives.SeekFile(number, 0, SeekOrigin.Current) >= 0;
    }

    ~OpenFile()
    {
        try
        {
            (Buffer ?? this).Dispose();
        }
        catch (Exception thrown) when (thrown is IOException or UnauthorizedAccessException)
        {
            // The file is closed all the same, and nobody is left to tell.
        }
    }

    /// <summary>What holds the bytes that are still to be written, if the program drops the file.</summary>
    internal Stream Buffer { get; set; }

    internal int Number => number;
    internal string Name => path;
    internal bool IsAsync { get; }
    internal SafeFileHandle Handle => handle ??= new SafeFileHandle(this);

    public override bool CanRead => number >= 0 && access != FileAccess.Write;
    public override bool CanWrite => number >= 0 && access != FileAccess.Read;
    public override bool CanSeek => number >= 0 && seeks;
    public override long Position { get => Move(0, SeekOrigin.Current); set => Seek(value, SeekOrigin.Begin); }

    public override long Length
    {
        get
        {
            if (!seeks) throw Unseekable();

            // The files under /proc have a position but no end.
            long position = Position, length = Math.Max(Natives.SeekFile(number, 0, SeekOrigin.End), 0);
            Move(position, SeekOrigin.Begin);
            return length;
        }
    }

    private static bool LocksFiles => locksFiles ??= Environment.GetEnvironmentVariable("DOTNET_SYSTEM_IO_DISABLEFILELOCKING") switch
    {
        "1" => false,
        "0" => true,
        var text when bool.TryParse(text, out bool isDisabled) => !isDisabled,
        _ => !(AppContext.TryGetSwitch("System.IO.DisableFileLocking", out bool isDisabled) && isDisabled),
    };

    public override void Flush() { }
    public override int Read(byte[] buffer, int offset, int count) => Read(buffer.AsSpan(offset, count));
    public override int Read(Span<byte> buffer) => (int)FileSystem.Check(Natives.ReadFile(number, buffer), path);
    public override void Write(byte[] buffer, int offset, int count) => Write(buffer.AsSpan(offset, count));
    public override void Write(ReadOnlySpan<byte> buffer) => FileSystem.Check(Natives.WriteFile(number, buffer), path);

    public override long Seek(long offset, SeekOrigin origin)
    {
        if (appendStart <= 0) return Move(offset, origin);
        long before = Position, after = Move(offset, origin);
        if (after >= appendStart) return after;
        Move(before, SeekOrigin.Begin);
        throw new IOException("Unable seek backward to overwrite data that previously existed in a file opened in Append mode.");
    }

    public override void SetLength(long value)
    {
        if (value < appendStart) throw new IOException("Unable to truncate data that previously existed in a file opened in Append mode.");
        Resize(value);
        if (Position > value) Position = value;
    }

    internal void Resize(long length) => FileSystem.Check(Natives.ResizeFile(number, length), path);

    internal int ReadAt(long offset, Span<byte> buffer)
    {
        long before = Visit(offset, FileAccess.Read), count = Natives.ReadFile(number, buffer);
        if (seeks) Move(before, SeekOrigin.Begin);
        return (int)FileSystem.Check(count, path);
    }

    internal void WriteAt(long offset, ReadOnlySpan<byte> buffer)
    {
        long before = Visit(offset, FileAccess.Write), outcome = Natives.WriteFile(number, buffer);
        if (seeks) Move(before, SeekOrigin.Begin);
        FileSystem.Check(outcome, path);
    }

    internal void FlushToDisk()
    {
        if (CanWrite && Natives.SyncFile(number) is < 0 and not FileSystem.Invalid and var error) throw FileSystem.Failure(error, path);
    }

    internal void CopyFrom(OpenFile source) => FileSystem.Check(Natives.CopyFile(source.number, number), path);

    internal void SetLock(long position, long length, bool isLocked) =>
        FileSystem.Check(Natives.LockFileRange(number, position, length, isLocked ? access : 0), path);

    protected override void Dispose(bool disposing)
    {
        if (handle is null) Release();
        else handle.Dispose();
    }

    internal void Release()
    {
        if (number < 0) return;

        // The name goes while the lock is still held, so that nobody locks a file that is about to go.
        if (deletesOnClose) FileSystem.Change(PathChange.RemoveFile, path);
        Natives.CloseFile(number);
        number = -1;
    }

    private long Move(long offset, SeekOrigin origin) => FileSystem.Check(Natives.SeekFile(number, offset, origin), path);

    /// <summary>Gives the position to go back to.</summary>
    private long Visit(long offset, FileAccess needed)
    {
        if ((access & needed) == 0) throw FileSystem.Failure(FileSystem.Denied, path);
        if (!seeks) return 0;
        long before = Position;
        Move(offset, SeekOrigin.Begin);
        return before;
    }

    private bool TryLock(bool isExclusive)
    {
        if (Natives.LockFile(number, isExclusive) != FileSystem.WouldBlock) return true;
        Finalizers.AwaitPendingBriefly();
        return Natives.LockFile(number, isExclusive) != FileSystem.WouldBlock;
    }

    private void Abandon(long error)
    {
        Dispose();
        throw FileSystem.Failure(error, path);
    }
}
