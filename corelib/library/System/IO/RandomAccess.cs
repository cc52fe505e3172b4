using System.Threading;
using System.Threading.Tasks;
using Microsoft.Win32.SafeHandles;

namespace System.IO;

/// <summary>None of these moves the file's position. A file that has none, such as a pipe, ignores the offset.</summary>
public static class RandomAccess
{
    public static long GetLength(SafeFileHandle handle) => SafeFileHandle.FileOf(handle).Length;
    public static void FlushToDisk(SafeFileHandle handle) => SafeFileHandle.FileOf(handle).FlushToDisk();
    public static int Read(SafeFileHandle handle, Span<byte> buffer, long fileOffset) =>
        Checked(handle, fileOffset).ReadAt(fileOffset, buffer);
    public static void Write(SafeFileHandle handle, ReadOnlySpan<byte> buffer, long fileOffset) =>
        Checked(handle, fileOffset).WriteAt(fileOffset, buffer);

    public static void SetLength(SafeFileHandle handle, long length)
    {
        OpenFile file = SafeFileHandle.FileOf(handle);
        ArgumentOutOfRangeException.ThrowIfNegative(length);
        file.Resize(length);
    }

    public static long Read(SafeFileHandle handle, IReadOnlyList<Memory<byte>> buffers, long fileOffset)
    {
        (OpenFile file, long total) = (Checked(handle, fileOffset), 0);
        foreach (Memory<byte> buffer in CollectionErrors.NotNull(buffers))
        {
            int count = file.ReadAt(fileOffset + total, buffer.Span);
            total += count;
            if (count < buffer.Length) break;
        }
        return total;
    }

    public static void Write(SafeFileHandle handle, IReadOnlyList<ReadOnlyMemory<byte>> buffers, long fileOffset)
    {
        OpenFile file = Checked(handle, fileOffset);
        foreach (ReadOnlyMemory<byte> buffer in CollectionErrors.NotNull(buffers))
        {
            file.WriteAt(fileOffset, buffer.Span);
            fileOffset += buffer.Length;
        }
    }

    public static ValueTask<int> ReadAsync(SafeFileHandle handle, Memory<byte> buffer, long fileOffset,
        CancellationToken cancellationToken = default) =>
        new(Begin(Checked(handle, fileOffset), () => Read(handle, buffer.Span, fileOffset), cancellationToken));

    public static ValueTask<long> ReadAsync(
        SafeFileHandle handle, IReadOnlyList<Memory<byte>> buffers, long fileOffset, CancellationToken cancellationToken = default) =>
        new(Begin(Checked(handle, fileOffset, buffers), () => Read(handle, buffers, fileOffset), cancellationToken));

    public static ValueTask WriteAsync(SafeFileHandle handle, ReadOnlyMemory<byte> buffer, long fileOffset,
        CancellationToken cancellationToken = default) =>
        WriteAsync(handle, [buffer], fileOffset, cancellationToken);

    public static ValueTask WriteAsync(
        SafeFileHandle handle, IReadOnlyList<ReadOnlyMemory<byte>> buffers, long fileOffset, CancellationToken cancellationToken = default)
    {
        Action write = () => Write(handle, buffers, fileOffset);
        return new(Checked(handle, fileOffset, buffers).CanSeek
            ? AtOnce.Run(write, cancellationToken) : Task.Run(write, cancellationToken));
    }

    private static Task<T> Begin<T>(OpenFile file, Func<T> read, CancellationToken token) =>
        file.CanSeek ? AtOnce.Run(read, token) : Task.Run(read, token);

    private static OpenFile Checked(SafeFileHandle handle, long fileOffset, object buffers)
    {
        OpenFile file = Checked(handle, fileOffset);
        ArgumentNullException.ThrowIfNull(buffers);
        return file;
    }

    private static OpenFile Checked(SafeFileHandle handle, long fileOffset)
    {
        OpenFile file = SafeFileHandle.FileOf(handle);
        ArgumentOutOfRangeException.ThrowIfNegative(fileOffset);
        return file;
    }
}
