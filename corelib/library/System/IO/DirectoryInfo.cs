namespace System.IO;

public sealed class DirectoryInfo : FileSystemInfo
{
    public DirectoryInfo(string path) => PointAt(path);

    public override string Name => FullPath == "/" ? "/" : Path.GetFileName(FullPath.TrimEnd('/'));
    public DirectoryInfo Parent => Directory.GetParent(Path.TrimEndingDirectorySeparator(FullPath));
    public DirectoryInfo Root => new("/");
    public override bool Exists => Entry.IsDirectory;

    public void Create() => Directory.CreateDirectory(Changing());
    public override void Delete() => Delete(false);
    public void Delete(bool recursive) => Directory.Delete(Changing(), recursive);

    public DirectoryInfo CreateSubdirectory(string path)
    {
        if (Chars.Of(path).IsEmpty) Fail.Argument("Path cannot be the empty string or all whitespace.", nameof(path));
        if (Path.IsPathRooted(path)) Fail.Argument("Second path fragment must not be a drive or UNC name.", nameof(path));
        string full = Path.GetFullPath(path, FullPath);
        if (!(full + "/").StartsWith(FullPath.TrimEnd('/') + "/", StringComparison.Ordinal))
            Fail.Argument($"The directory specified, '{path}', is not a subdirectory of '{FullPath}'.", nameof(path));
        return Directory.CreateDirectory(full);
    }

    public void MoveTo(string destDirName)
    {
        Directory.Move(FullPath, destDirName);
        PointAt(destDirName);
        FullPath = Path.TrimEndingDirectorySeparator(FullPath) + "/";
    }

    public FileInfo[] GetFiles() => [.. EnumerateFiles()];
    public FileInfo[] GetFiles(string searchPattern) => [.. EnumerateFiles(searchPattern)];
    public FileInfo[] GetFiles(string searchPattern, SearchOption searchOption) =>
        [.. EnumerateFiles(searchPattern, searchOption)];
    public FileInfo[] GetFiles(string searchPattern, EnumerationOptions enumerationOptions) =>
        [.. EnumerateFiles(searchPattern, enumerationOptions)];
    public IEnumerable<FileInfo> EnumerateFiles() => EnumerateFiles("*");
    public IEnumerable<FileInfo> EnumerateFiles(string searchPattern) =>
        EnumerateFiles(searchPattern, SearchOption.TopDirectoryOnly);
    public IEnumerable<FileInfo> EnumerateFiles(string searchPattern, SearchOption searchOption) =>
        EnumerateFiles(searchPattern, EnumerationOptions.For(searchOption));
    public IEnumerable<FileInfo> EnumerateFiles(string searchPattern, EnumerationOptions enumerationOptions) =>
        new DirectorySearch(FullPath, searchPattern, EntryKinds.Files, enumerationOptions).Infos<FileInfo>();

    public DirectoryInfo[] GetDirectories() => [.. EnumerateDirectories()];
    public DirectoryInfo[] GetDirectories(string searchPattern) => [.. EnumerateDirectories(searchPattern)];
    public DirectoryInfo[] GetDirectories(string searchPattern, SearchOption searchOption) =>
        [.. EnumerateDirectories(searchPattern, searchOption)];
    public DirectoryInfo[] GetDirectories(string searchPattern, EnumerationOptions enumerationOptions) =>
        [.. EnumerateDirectories(searchPattern, enumerationOptions)];
    public IEnumerable<DirectoryInfo> EnumerateDirectories() => EnumerateDirectories("*");
    public IEnumerable<DirectoryInfo> EnumerateDirectories(string searchPattern) =>
        EnumerateDirectories(searchPattern, SearchOption.TopDirectoryOnly);
    public IEnumerable<DirectoryInfo> EnumerateDirectories(string searchPattern, SearchOption searchOption) =>
        EnumerateDirectories(searchPattern, EnumerationOptions.For(searchOption));
    public IEnumerable<DirectoryInfo> EnumerateDirectories(string searchPattern, EnumerationOptions enumerationOptions) =>
        new DirectorySearch(FullPath, searchPattern, EntryKinds.Directories, enumerationOptions).Infos<DirectoryInfo>();

    public FileSystemInfo[] GetFileSystemInfos() => [.. EnumerateFileSystemInfos()];
    public FileSystemInfo[] GetFileSystemInfos(string searchPattern) => [.. EnumerateFileSystemInfos(searchPattern)];
    public FileSystemInfo[] GetFileSystemInfos(string searchPattern, SearchOption searchOption) =>
        [.. EnumerateFileSystemInfos(searchPattern, searchOption)];
    public FileSystemInfo[] GetFileSystemInfos(string searchPattern, EnumerationOptions enumerationOptions) =>
        [.. EnumerateFileSystemInfos(searchPattern, enumerationOptions)];
    public IEnumerable<FileSystemInfo> EnumerateFileSystemInfos() => EnumerateFileSystemInfos("*");
    public IEnumerable<FileSystemInfo> EnumerateFileSystemInfos(string searchPattern) =>
        EnumerateFileSystemInfos(searchPattern, SearchOption.TopDirectoryOnly);
    public IEnumerable<FileSystemInfo> EnumerateFileSystemInfos(string searchPattern, SearchOption searchOption) =>
        EnumerateFileSystemInfos(searchPattern, EnumerationOptions.For(searchOption));
    public IEnumerable<FileSystemInfo> EnumerateFileSystemInfos(string searchPattern, EnumerationOptions enumerationOptions) =>
        new DirectorySearch(FullPath, searchPattern, EntryKinds.Both, enumerationOptions).Infos<FileSystemInfo>();
}
