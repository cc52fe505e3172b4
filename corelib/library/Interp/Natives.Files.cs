using System.IO;

namespace Interp;

// Files and the process's surroundings. A negative result is minus the operating system's error number.
internal static partial class Natives
{
    /// <summary>Returns a number for the open file, which it neither locks nor empties.</summary>
    [MethodImpl(Native)]
    internal static extern long OpenPath(string path, FileMode mode, FileAccess access, UnixFileMode permissions, bool writesThrough);
    [MethodImpl(Native)] internal static extern long LockFile(int file, bool isExclusive);
    /// <summary>With no access, this unlocks.</summary>
    [MethodImpl(Native)] internal static extern long LockFileRange(int file, long position, long length, FileAccess access);
    [MethodImpl(Native)] internal static extern long CopyFile(int source, int destination);
    [MethodImpl(Native)] internal static extern void CloseFile(int file);
    [MethodImpl(Native)] internal static extern long ReadFilePiece(int file, Span<byte> into);
    [MethodImpl(Native)] internal static extern long WriteFilePiece(int file, ReadOnlySpan<byte> bytes);
    [MethodImpl(Native)] internal static extern long SeekFile(int file, long offset, SeekOrigin origin);
    [MethodImpl(Native)] internal static extern long SyncFile(int file);
    [MethodImpl(Native)] internal static extern long ResizeFile(int file, long length);

    /// <summary>Fills a <see cref="PathStatus"/>.</summary>
    [MethodImpl(Native)] internal static extern long DescribePathEntry(string path, bool followsLink, Span<long> status);
    [MethodImpl(Native)] internal static extern long SetPathMode(string path, UnixFileMode mode);
    [MethodImpl(Native)] internal static extern long SetPathTime(string path, bool isOfWrite, long ticksSince1970);
    [MethodImpl(Native)] internal static extern long MakeDirectory(string path, UnixFileMode mode);
    [MethodImpl(Native)] internal static extern long MakeLinkPath(string path, string target);
    [MethodImpl(Native)] internal static extern string ReadLinkPath(string path, out long error);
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
    [MethodImpl(Native)] internal static extern string[] DescribeUser();
    [MethodImpl(Native)] internal static extern void DescribeUsage(Span<long> figures);
}
