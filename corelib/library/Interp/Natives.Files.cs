using System.IO;

namespace Interp;

// Files and the process's surroundings. A negative result is minus the operating system's error number.
internal static partial class Natives
{
    /// <summary>Returns a number for the open file.</summary>
    [MethodImpl(Native)] internal static extern long OpenFile(string path, FileMode mode, FileAccess access);
    [MethodImpl(Native)] internal static extern void CloseFile(int file);
    [MethodImpl(Native)] internal static extern long ReadFilePiece(int file, Span<byte> into);
    [MethodImpl(Native)] internal static extern long WriteFilePiece(int file, ReadOnlySpan<byte> bytes);
    [MethodImpl(Native)] internal static extern long SeekFile(int file, long offset, SeekOrigin origin);
    [MethodImpl(Native)] internal static extern long SyncFile(int file);
    [MethodImpl(Native)] internal static extern long ResizeFile(int file, long length);

    /// <summary>Fills a <see cref="PathStatus"/>, following links.</summary>
    [MethodImpl(Native)] internal static extern long DescribePath(string path, Span<long> status);
    [MethodImpl(Native)] internal static extern long ChangePath(PathChange change, string path, string destination);

    /// <summary>The names in a directory, in the file system's order, or null with the error.</summary>
    [MethodImpl(Native)] internal static extern string[] ListDirectory(string path, out long error);

    /// <summary>Null if it no longer exists.</summary>
    [MethodImpl(Native)] internal static extern string CurrentDirectory();

    /// <summary>Names and values in turn.</summary>
    [MethodImpl(Native)] internal static extern string[] EnvironmentVariables();

    /// <summary>A value from the program's runtimeconfig.json, or null.</summary>
    [MethodImpl(Native)] internal static extern string ConfigProperty(string name);

    [MethodImpl(Native)] internal static extern void FillSecureRandomPiece(Span<byte> bytes);
    [MethodImpl(Native)] internal static extern string[] DescribeHost();
}
