using System.IO;

namespace Interp;

/// <summary>Outlives a <see cref="FileStream"/> that the program drops, so that its file can still be flushed and unlocked.</summary>
internal sealed class FileOwner
{
    private static List<FileOwner> open;

    private readonly WeakHandle stream;
    private readonly BufferedStream file;
    private readonly string pathToDelete;

    internal FileOwner(FileStream stream, BufferedStream file, string pathToDelete)
    {
        (this.stream, this.file, this.pathToDelete) = (new WeakHandle(stream), file, pathToDelete);
        (open ??= []).Add(this);
    }

    /// <summary>Does a finalizer's work for the streams that the collector has found dead.</summary>
    internal static void CloseDropped()
    {
        for (int i = (open?.Count ?? 0) - 1; i >= 0; i--)
        {
            try
            {
                if (open[i].stream.Target is null) open[i].Close();
            }
            catch (Exception thrown) when (thrown is IOException or UnauthorizedAccessException)
            {
                // The file is closed all the same, and nobody is left to tell.
            }
        }
    }

    internal void Close()
    {
        open.Remove(this);

        // The name goes while the lock is still held, so that nobody locks a file that is about to go.
        if (pathToDelete is not null) FileSystem.Change(PathChange.RemoveFile, pathToDelete);
        file.Dispose();
    }
}
