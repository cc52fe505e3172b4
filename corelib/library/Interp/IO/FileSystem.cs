using System.IO;

namespace Interp;

internal enum PathChange
{
    CreateDirectories,
    RemoveFile,
    RemoveDirectory,
    RemoveTree,
    Rename,
    Copy,
    Enter,
    CreatePrivateFile,
    CreatePrivateDirectory,
}

/// <summary>What is at a path. Times are in ticks since 1970.</summary>
internal readonly record struct PathStatus(
    long Error, bool IsDirectory, bool IsReadOnly, long Length, long Created, long Written, long Read)
{
    internal bool Exists => Error == 0;
    internal bool IsFile => Exists && !IsDirectory;

    internal static PathStatus Of(string path)
    {
        Span<long> status = stackalloc long[6];
        long error = Natives.DescribePath(path ?? "", status);
        return new(error, status[0] != 0, status[1] != 0, status[2], status[3], status[4], status[5]);
    }

    internal DateTime Time(long ticks) =>
        Exists ? DateTime.Clamped(DateTime.UnixEpochTicks + ticks, DateTimeKind.Utc) : DateTime.FromFileTimeUtc(0);
}

/// <summary>Turns the failures of the file natives into .NET's exceptions.</summary>
internal static class FileSystem
{
    internal const long NotFound = -2, Denied = -13, AlreadyExists = -17;
    private const long NotPermitted = -1, NotDirectory = -20, IsDirectory = -21, NoSpace = -28, ReadOnly = -30, TooLong = -36, NotEmpty =
        -39;

    internal static long Check(long result, string path, bool wantsDirectory = false) =>
        result >= 0 ? result : throw Failure(result, path, wantsDirectory);

    internal static void ChangeDirectory(PathChange change, string path)
    {
        path = Path.GetFullPath(path);
        Check(Natives.ChangePath(change, path, path), path, wantsDirectory: true);
    }

    /// <summary>Makes a new entry in the temporary directory that only this user can open.</summary>
    internal static string CreateTemporary(PathChange change, string prefix, string suffix)
    {
        string path = Path.GetTempPath() + prefix + Path.RandomName(10) + suffix;
        ChangeDirectory(change, path);
        return path;
    }

    internal static Exception Failure(long error, string path, bool wantsDirectory = false) => error switch
    {
        NotFound when !wantsDirectory && Directory.Exists(Path.GetDirectoryName(path)) =>
            new FileNotFoundException($"Could not find file '{path}'.", path),
        NotFound or NotDirectory => new DirectoryNotFoundException($"Could not find a part of the path '{path}'."),
        Denied or NotPermitted or IsDirectory => new UnauthorizedAccessException($"Access to the path '{path}' is denied."),
        TooLong => new PathTooLongException($"The path '{path}' is too long, or a component of the specified path is too long."),
        AlreadyExists => new IOException($"The file '{path}' already exists.", (int)-error),
        _ => new IOException($"{Describe(error)} : '{path}'", (int)-error),
    };

    private static string Describe(long error) => error switch
    {
        NoSpace => "No space left on device",
        ReadOnly => "Read-only file system",
        NotEmpty => "Directory not empty",
        _ => $"System error {-error}",
    };
}
