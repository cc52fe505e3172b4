namespace System.IO;

public static partial class File
{
    public static bool Exists(string path) => PathEntry.Find(path).IsFile;
    public static void SetAttributes(string path, FileAttributes fileAttributes) => Info(path).Attributes = fileAttributes;
    public static void SetUnixFileMode(string path, UnixFileMode mode) => Info(path).UnixFileMode = mode;
    public static void Encrypt(string path) => throw NoEncryption(path);
    public static void Decrypt(string path) => throw NoEncryption(path);
    public static FileSystemInfo ResolveLinkTarget(string linkPath, bool returnFinalTarget) =>
        Links.Resolve(linkPath, returnFinalTarget, isDirectory: false);

    public static DateTime GetCreationTime(string path) => Info(path).CreationTime;
    public static void SetCreationTime(string path, DateTime creationTime) => SetCreationTimeUtc(path, Universal(creationTime));
    public static DateTime GetCreationTimeUtc(string path) => Info(path).CreationTimeUtc;
    public static void SetCreationTimeUtc(string path, DateTime creationTimeUtc) => Info(path).CreationTimeUtc = creationTimeUtc;
    public static DateTime GetLastWriteTime(string path) => Info(path).LastWriteTime;
    public static void SetLastWriteTime(string path, DateTime lastWriteTime) => SetLastWriteTimeUtc(path, Universal(lastWriteTime));
    public static DateTime GetLastWriteTimeUtc(string path) => Info(path).LastWriteTimeUtc;
    public static void SetLastWriteTimeUtc(string path, DateTime lastWriteTimeUtc) => Info(path).LastWriteTimeUtc = lastWriteTimeUtc;
    public static DateTime GetLastAccessTime(string path) => Info(path).LastAccessTime;
    public static void SetLastAccessTime(string path, DateTime lastAccessTime) => SetLastAccessTimeUtc(path, Universal(lastAccessTime));
    public static DateTime GetLastAccessTimeUtc(string path) => Info(path).LastAccessTimeUtc;
    public static void SetLastAccessTimeUtc(string path, DateTime lastAccessTimeUtc) => Info(path).LastAccessTimeUtc = lastAccessTimeUtc;

    public static FileStream Open(string path, FileMode mode) =>
        Open(path, mode, mode == FileMode.Append ? FileAccess.Write : FileAccess.ReadWrite);
    public static FileStream Open(string path, FileMode mode, FileAccess access) => new(path, mode, access, FileShare.None);
    public static FileStream Open(string path, FileMode mode, FileAccess access, FileShare share) => new(path, mode, access, share);
    public static FileStream Open(string path, FileStreamOptions options) => new(path, options);
    public static FileStream OpenRead(string path) => new(path, FileMode.Open, FileAccess.Read);
    public static FileStream OpenWrite(string path) => Open(path, FileMode.OpenOrCreate, FileAccess.Write);
    public static FileStream Create(string path) => Open(path, FileMode.Create);
    public static FileStream Create(string path, int bufferSize) => Create(path, bufferSize, FileOptions.None);
    public static FileStream Create(string path, int bufferSize, FileOptions options) =>
        new(path, FileMode.Create, FileAccess.ReadWrite, FileShare.None, bufferSize, options);
    public static StreamReader OpenText(string path) => new(path);
    public static StreamWriter CreateText(string path) => new(path);
    public static StreamWriter AppendText(string path) => new(path, append: true);

    public static FileAttributes GetAttributes(string path)
    {
        var entry = PathEntry.At(path = Path.GetFullPath(path));
        FileSystem.Check(entry.Own.Error, path);
        return entry.Attributes;
    }

    public static UnixFileMode GetUnixFileMode(string path)
    {
        var entry = PathEntry.At(path = Path.GetFullPath(path));
        FileSystem.Check(entry.Own.Exists && !entry.Target.Exists ? FileSystem.NotFound : entry.Own.Error, path);
        return entry.Target.Permissions;
    }

    public static FileSystemInfo CreateSymbolicLink(string path, string pathToTarget)
    {
        Links.Create(path, pathToTarget);
        return new FileInfo(path);
    }

    public static void Delete(string path)
    {
        path = Path.GetFullPath(path);
        long result = FileSystem.Change(PathChange.RemoveFile, path);
        if (result == FileSystem.IsDirectory) result = FileSystem.Denied;
        if (result < 0 && FileSystem.Failure(result, path) is not FileNotFoundException and var failure) throw failure;
    }

    public static void Copy(string sourceFileName, string destFileName) => Copy(sourceFileName, destFileName, false);

    public static void Copy(string sourceFileName, string destFileName, bool overwrite) =>
        Copy(sourceFileName, destFileName, overwrite, FileShare.Read);

    private static void Copy(string sourceFileName, string destFileName, bool overwrite, FileShare? sourceShare)
    {
        ArgumentException.ThrowIfNullOrEmpty(sourceFileName);
        string destination = FileSystem.Full(destFileName), source = Path.GetFullPath(sourceFileName);
        using var from = new OpenFile(source, FileMode.Open, FileAccess.Read, sourceShare);
        PathStatus original = PathStatus.OfTarget(source), existing = PathStatus.OfTarget(destination);
        if (!overwrite && existing.IsDirectory) throw new IOException($"The target file '{destination}' is a directory, not a file.");

        // The locks refuse this too, but they can be turned off, and the file would be emptied.
        if (overwrite && original.IsSameAs(existing)) throw FileSystem.Failure(FileSystem.WouldBlock, destination);
        FileMode mode = overwrite ? FileMode.Create : FileMode.CreateNew;
        using var to = new OpenFile(destination, mode, FileAccess.Write, FileShare.None, 0,
            original.Permissions & FileSystem.UsualDirectory);
        to.CopyFrom(from);
    }

    public static void Move(string sourceFileName, string destFileName) => Move(sourceFileName, destFileName, false);

    public static void Move(string sourceFileName, string destFileName, bool overwrite)
    {
        ArgumentException.ThrowIfNullOrEmpty(sourceFileName);
        string destination = FileSystem.Full(destFileName), source = Path.GetFullPath(sourceFileName);
        var from = PathEntry.At(source);
        if (from.Own.Error == FileSystem.Denied) throw FileSystem.Failure(FileSystem.Denied, source);
        if (!from.IsFile) throw FileSystem.NoFile(source);
        if (source.EndsWith('/')) throw FileSystem.Failure(FileSystem.NotDirectory, source);
        if (!overwrite && source != destination && PathEntry.At(destination).Own.Exists)
            throw FileSystem.Failure(FileSystem.AlreadyExists, destination);
        long result = Natives.ChangePath(PathChange.Rename, source, destination);
        if (result != FileSystem.OtherDevice)
        {
            FileSystem.Check(result, destination);
            return;
        }
        Copy(source, destination, overwrite);
        Delete(source);
    }

    public static void Replace(string sourceFileName, string destinationFileName, string destinationBackupFileName) =>
        Replace(sourceFileName, destinationFileName, destinationBackupFileName, false);

    public static void Replace(
        string sourceFileName, string destinationFileName, string destinationBackupFileName, bool ignoreMetadataErrors)
    {
        ArgumentNullException.ThrowIfNull(sourceFileName);
        ArgumentNullException.ThrowIfNull(destinationFileName);
        string source = Path.GetFullPath(sourceFileName), destination = Path.GetFullPath(destinationFileName);
        string backup = destinationBackupFileName is null ? null : Path.GetFullPath(destinationBackupFileName);
        PathStatus from = PathStatus.Of(source), to = PathStatus.Of(destination);
        FileSystem.Check(from.Error, source);
        if (from.IsDirectory || to.IsDirectory)
            throw new UnauthorizedAccessException($"The specified path '{(from.IsDirectory ? source : destination)}' is not a file.");
        if (from.IsSameAs(to)) throw new IOException($"The source '{source}' and destination '{destination}' are the same file.");
        if (backup is not null && FileSystem.Change(PathChange.RemoveFile, backup) is < 0 and not FileSystem.NotFound and var error)
            throw FileSystem.Failure(error, backup);
        if (to.Error == FileSystem.NotFound) throw backup is null ? new FileNotFoundException() : FileSystem.Failure(to.Error, destination);

        // As on .NET, a file can be replaced while it is locked.
        if (backup is not null) Copy(destination, backup, overwrite: true, sourceShare: null);
        if (backup != source) Move(source, destination, overwrite: true);
    }

    private static FileInfo Info(string path) => new(Path.GetFullPath(path));
    private static DateTime Universal(DateTime time) => new DateTimeOffset(time).UtcDateTime;

    private static PlatformNotSupportedException NoEncryption(string path)
    {
        ArgumentNullException.ThrowIfNull(path);
        return new("File encryption is not supported on this platform.");
    }
}
