using System.IO;

namespace Interp;

internal enum PathChange
{
    RemoveFile = 1,
    RemoveDirectory = 2,
    RemoveTree = 3,
    Rename = 4,
    Enter = 6,
}

/// <summary>Checks paths, and turns the failures of the file natives into .NET's exceptions.</summary>
internal static class FileSystem
{
    internal const long NotPermitted = -1, NotFound = -2, WouldBlock = -11, Denied = -13, AlreadyExists = -17, OtherDevice = -18,
        NotDirectory = -20, IsDirectory = -21, Invalid = -22, TooManyOpenFiles = -24, TooLarge = -27, TooLong = -36;
    internal const UnixFileMode PrivateFile = UnixFileMode.UserRead | UnixFileMode.UserWrite;
    internal const UnixFileMode PrivateDirectory = PrivateFile | UnixFileMode.UserExecute;
    /// <summary>What new entries get, before the process's mask.</summary>
    internal const UnixFileMode UsualFile = (UnixFileMode)0b110_110_110, UsualDirectory = (UnixFileMode)0b111_111_111;

    /// <summary>The full path, with an error that blames the caller's own parameter.</summary>
    internal static string Full(string path, [CallerArgumentExpression(nameof(path))] string name = null)
    {
        ArgumentException.ThrowIfNullOrEmpty(path, name);
        return Path.GetFullPath(path);
    }

    internal static UnixFileMode Valid(UnixFileMode mode, string name) =>
        (uint)mode <= 0xFFF ? mode : throw new ArgumentException("Invalid UnixFileMode value.", name);

    internal static long Check(long result, string path, bool wantsDirectory = false) =>
        result >= 0 ? result : throw Failure(result, path, wantsDirectory);

    internal static long Change(PathChange change, string path) => Natives.ChangePath(change, path, path);

    /// <summary>Has <paramref name="create"/> make a new entry in the temporary directory, and gives its path.</summary>
    internal static string CreateTemporary(string prefix, string suffix, Func<string, long> create)
    {
        for (; ; )
        {
            string path = Path.GetTempPath() + prefix + Path.RandomName(6) + suffix;
            long result = create(path);
            if (result >= 0) return path;
            if (result != AlreadyExists) throw Failure(result, path, wantsDirectory: true);
        }
    }

    internal static Exception Failure(long error, string path, bool wantsDirectory = false) => error switch
    {
        NotFound when !wantsDirectory && Directory.Exists(Path.GetDirectoryName(Path.TrimEndingDirectorySeparator(path))) => NoFile(path),
        NotFound or NotDirectory => new DirectoryNotFoundException($"Could not find a part of the path '{path}'."),
        Denied or NotPermitted =>
            new UnauthorizedAccessException($"Access to the path '{path}' is denied.", new IOException(Describe(error), (int)-error)),
        TooLong => new PathTooLongException($"The path '{path}' is too long, or a component of the specified path is too long."),
        TooLarge => new ArgumentOutOfRangeException("value", "Specified file length was too large for the file system."),
        AlreadyExists => new IOException($"The file '{path}' already exists.", (int)-error),
        WouldBlock =>
            new IOException($"The process cannot access the file '{path}' because it is being used by another process.", (int)-error),
        _ => new IOException($"{Describe(error)} : '{path}'", (int)-error),
    };

    internal static FileNotFoundException NoFile(string path) => new($"Could not find file '{path}'.", path);

    internal static string Describe(long error) => SystemErrors.Describe((int)-error);
}
