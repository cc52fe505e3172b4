using Microsoft.Win32.SafeHandles;

namespace System.IO;

public static partial class File
{
    public static SafeFileHandle OpenHandle(
        string path, FileMode mode = FileMode.Open, FileAccess access = FileAccess.Read, FileShare share = FileShare.Read,
        FileOptions options = FileOptions.None, long preallocationSize = 0)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(preallocationSize);
        return FileStream.OpenChecked(path, mode, access, share, 0, options, preallocationSize, null).Handle;
    }

    public static FileAttributes GetAttributes(SafeFileHandle fileHandle) => GetAttributes(PathOf(fileHandle));
    public static void SetAttributes(SafeFileHandle fileHandle, FileAttributes fileAttributes) =>
        SetAttributes(PathOf(fileHandle), fileAttributes);
    public static UnixFileMode GetUnixFileMode(SafeFileHandle fileHandle) => GetUnixFileMode(PathOf(fileHandle));
    public static void SetUnixFileMode(SafeFileHandle fileHandle, UnixFileMode mode) => SetUnixFileMode(PathOf(fileHandle), mode);
    public static DateTime GetCreationTime(SafeFileHandle fileHandle) => GetCreationTime(PathOf(fileHandle));
    public static void SetCreationTime(SafeFileHandle fileHandle, DateTime creationTime) =>
        SetCreationTime(PathOf(fileHandle), creationTime);
    public static DateTime GetCreationTimeUtc(SafeFileHandle fileHandle) => GetCreationTimeUtc(PathOf(fileHandle));
    public static void SetCreationTimeUtc(SafeFileHandle fileHandle, DateTime creationTimeUtc) =>
        SetCreationTimeUtc(PathOf(fileHandle), creationTimeUtc);
    public static DateTime GetLastAccessTime(SafeFileHandle fileHandle) => GetLastAccessTime(PathOf(fileHandle));
    public static void SetLastAccessTime(SafeFileHandle fileHandle, DateTime lastAccessTime) =>
        SetLastAccessTime(PathOf(fileHandle), lastAccessTime);
    public static DateTime GetLastAccessTimeUtc(SafeFileHandle fileHandle) => GetLastAccessTimeUtc(PathOf(fileHandle));
    public static void SetLastAccessTimeUtc(SafeFileHandle fileHandle, DateTime lastAccessTimeUtc) =>
        SetLastAccessTimeUtc(PathOf(fileHandle), lastAccessTimeUtc);
    public static DateTime GetLastWriteTime(SafeFileHandle fileHandle) => GetLastWriteTime(PathOf(fileHandle));
    public static void SetLastWriteTime(SafeFileHandle fileHandle, DateTime lastWriteTime) =>
        SetLastWriteTime(PathOf(fileHandle), lastWriteTime);
    public static DateTime GetLastWriteTimeUtc(SafeFileHandle fileHandle) => GetLastWriteTimeUtc(PathOf(fileHandle));
    public static void SetLastWriteTimeUtc(SafeFileHandle fileHandle, DateTime lastWriteTimeUtc) =>
        SetLastWriteTimeUtc(PathOf(fileHandle), lastWriteTimeUtc);

    /// <summary>Where the file is now. One that has no name any more is reached through the system's link to it.</summary>
    private static string PathOf(SafeFileHandle fileHandle)
    {
        string link = $"/proc/self/fd/{SafeFileHandle.FileOf(fileHandle).Number}";
        return Natives.ReadLinkPath(link, out _) is { } path && PathStatus.Of(path).IsSameAs(PathStatus.OfTarget(link)) ? path : link;
    }
}
