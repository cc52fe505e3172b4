namespace System.IO;

public static partial class Directory
{
    public static bool Exists(string path) => PathEntry.Find(path).IsDirectory;
    public static string GetCurrentDirectory() => Natives.CurrentDirectory() ?? throw new FileNotFoundException();
    public static string GetDirectoryRoot(string path) => Path.GetPathRoot(Path.GetFullPath(path));
    public static DirectoryInfo GetParent(string path) => new FileInfo(Path.GetFullPath(path)).Directory;
    public static FileSystemInfo ResolveLinkTarget(string linkPath, bool returnFinalTarget) =>
        Links.Resolve(linkPath, returnFinalTarget, isDirectory: true);

    public static DateTime GetCreationTime(string path) => File.GetCreationTime(path);
    public static void SetCreationTime(string path, DateTime creationTime) => File.SetCreationTime(path, creationTime);
    public static DateTime GetCreationTimeUtc(string path) => File.GetCreationTimeUtc(path);
    public static void SetCreationTimeUtc(string path, DateTime creationTimeUtc) => File.SetCreationTimeUtc(path, creationTimeUtc);
    public static DateTime GetLastWriteTime(string path) => File.GetLastWriteTime(path);
    public static void SetLastWriteTime(string path, DateTime lastWriteTime) => File.SetLastWriteTime(path, lastWriteTime);
    public static DateTime GetLastWriteTimeUtc(string path) => File.GetLastWriteTimeUtc(path);
    public static void SetLastWriteTimeUtc(string path, DateTime lastWriteTimeUtc) => File.SetLastWriteTimeUtc(path, lastWriteTimeUtc);
    public static DateTime GetLastAccessTime(string path) => File.GetLastAccessTime(path);
    public static void SetLastAccessTime(string path, DateTime lastAccessTime) => File.SetLastAccessTime(path, lastAccessTime);
    public static DateTime GetLastAccessTimeUtc(string path) => File.GetLastAccessTimeUtc(path);
    public static void SetLastAccessTimeUtc(string path, DateTime lastAccessTimeUtc) => File.SetLastAccessTimeUtc(path, lastAccessTimeUtc);

    /// <summary>The mount points, or only the root where they cannot be read.</summary>
    public static string[] GetLogicalDrives()
    {
        const string Mounts = "/proc/mounts";
        try
        {
            return File.Exists(Mounts) ? Array.ConvertAll(File.ReadAllLines(Mounts), line => line.Split(' ')[1].Replace(@"\040", " ")) : ["/"];
        }
        catch (UnauthorizedAccessException)
        {
            return ["/"];
        }
    }

    public static void SetCurrentDirectory(string path)
    {
        path = Path.GetFullPath(path);
        FileSystem.Check(FileSystem.Change(PathChange.Enter, path), path, wantsDirectory: true);
    }

    public static DirectoryInfo CreateDirectory(string path) => CreateDirectory(path, FileSystem.UsualDirectory);

    public static DirectoryInfo CreateDirectory(string path, UnixFileMode unixCreateMode)
    {
        string full = Path.GetFullPath(path);
        FileSystem.Check(CreateWithParents(full, FileSystem.Valid(unixCreateMode, nameof(unixCreateMode))), full, wantsDirectory: true);
        return new DirectoryInfo(path);
    }

    public static DirectoryInfo CreateTempSubdirectory(string prefix = null)
    {
        if (prefix is not null && prefix.Contains('/'))
            Fail.Argument("The value may not contain directory separator characters.", nameof(prefix));
        return new(FileSystem.CreateTemporary(prefix, "", path => Natives.MakeDirectory(path, FileSystem.PrivateDirectory)));
    }

    public static FileSystemInfo CreateSymbolicLink(string path, string pathToTarget)
    {
        Links.Create(path, pathToTarget);
        return new DirectoryInfo(path);
    }

    public static void Delete(string path) => Delete(path, false);

    public static void Delete(string path, bool recursive)
    {
        path = Path.GetFullPath(path);
        var entry = PathEntry.At(path);
        if (entry.IsFile) throw FileSystem.Failure(FileSystem.NotDirectory, path);
        PathChange change = entry.Own.IsLink ? PathChange.RemoveFile : recursive ? PathChange.RemoveTree : PathChange.RemoveDirectory;
        FileSystem.Check(FileSystem.Change(change, entry.Path), path, wantsDirectory: true);
    }

    public static void Move(string sourceDirName, string destDirName)
    {
        ArgumentException.ThrowIfNullOrEmpty(sourceDirName);
        string destination = FileSystem.Full(destDirName), source = Path.GetFullPath(sourceDirName);
        PathEntry from = PathEntry.At(source), to = PathEntry.At(destination);
        if (from.Path == to.Path) throw new IOException("Source and destination path must be different.");
        FileSystem.Check(from.Own.Error, source, wantsDirectory: true);
        if (to.Own.Exists)
            throw new IOException($"Cannot create '{destination}' because a file or directory with the same name already exists.");
        if (from.IsFile && (source.EndsWith('/') || destination.EndsWith('/')) && Exists(Path.GetDirectoryName(to.Path)))
            throw new IOException($"Could not find a part of the path '{(source.EndsWith('/') ? source : destination)}'.");
        long result = Natives.ChangePath(PathChange.Rename, from.Path, to.Path);
        if (result is FileSystem.Invalid or FileSystem.OtherDevice) throw new IOException(FileSystem.Describe(result), (int)-result);
        FileSystem.Check(result, source, wantsDirectory: true);
    }

    /// <summary>Only the last directory gets the mode.</summary>
    private static long CreateWithParents(string path, UnixFileMode mode)
    {
        long result = Natives.MakeDirectory(path, mode);
        if (result == FileSystem.NotFound && Path.GetDirectoryName(Path.TrimEndingDirectorySeparator(path)) is { } parent)
        {
            result = CreateWithParents(parent, FileSystem.UsualDirectory);
            if (result >= 0) result = Natives.MakeDirectory(path, mode);
        }
        return result < 0 && Exists(path) ? 0 : result;
    }
}
