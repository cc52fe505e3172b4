namespace System.IO;

public abstract class FileSystemInfo : MarshalByRefObject
{
    protected string FullPath, OriginalPath;

    private PathStatus? status;

    private protected FileSystemInfo(string path) => PointAt(path);

    public abstract bool Exists { get; }
    public abstract string Name { get; }
    public virtual string FullName => FullPath;
    public string Extension => Path.GetExtension(FullPath);
    public DateTime CreationTimeUtc => Status.Time(Status.Created);
    public DateTime LastWriteTimeUtc => Status.Time(Status.Written);
    public DateTime LastAccessTimeUtc => Status.Time(Status.Read);
    public DateTime CreationTime => CreationTimeUtc.ToLocalTime();
    public DateTime LastWriteTime => LastWriteTimeUtc.ToLocalTime();
    public DateTime LastAccessTime => LastAccessTimeUtc.ToLocalTime();

    public FileAttributes Attributes
    {
        get
        {
            FileAttributes attributes =
                (Status.IsDirectory ? FileAttributes.Directory : 0) | (Status.IsReadOnly ? FileAttributes.ReadOnly : 0)
                | (Name.StartsWith('.') ? FileAttributes.Hidden : 0);
            return !Status.Exists ? (FileAttributes)(-1) : attributes == 0 ? FileAttributes.Normal : attributes;
        }
    }

    /// <summary>Read once, and again after a refresh or a change made through this object.</summary>
    private protected PathStatus Status => status ??= PathStatus.Of(FullPath);

    public abstract void Delete();
    public void Refresh() => status = PathStatus.Of(FullPath);
    public override string ToString() => OriginalPath;

    private protected void PointAt(string path) => (FullPath, OriginalPath, status) = (Path.GetFullPath(path), path, null);

    /// <summary>The path, for an operation that changes what is there.</summary>
    private protected string Changing()
    {
        status = null;
        return FullPath;
    }
}

public sealed class FileInfo(string fileName) : FileSystemInfo(fileName)
{
    public override bool Exists => Status.IsFile;
    public override string Name => Path.GetFileName(FullPath);
    public long Length => Exists ? Status.Length : throw new FileNotFoundException($"Could not find file '{FullPath}'.", FullPath);
    public bool IsReadOnly => !Status.Exists || Status.IsReadOnly;
    public string DirectoryName => Path.GetDirectoryName(FullPath);
    public DirectoryInfo Directory => DirectoryName is { } parent ? new(parent) : null;

    public override void Delete() => File.Delete(Changing());
    public FileStream Create() => File.Create(Changing());
    public FileStream OpenRead() => File.OpenRead(Changing());
    public FileStream OpenWrite() => File.OpenWrite(Changing());
    public FileStream Open(FileMode mode) => File.Open(Changing(), mode);
    public FileStream Open(FileMode mode, FileAccess access) => File.Open(Changing(), mode, access);
    public FileStream Open(FileMode mode, FileAccess access, FileShare share) => File.Open(Changing(), mode, access, share);
    public StreamReader OpenText() => File.OpenText(FullPath);
    public StreamWriter CreateText() => File.CreateText(Changing());
    public StreamWriter AppendText() => File.AppendText(Changing());
    public FileInfo CopyTo(string destFileName) => CopyTo(destFileName, false);
    public void MoveTo(string destFileName) => MoveTo(destFileName, false);

    public FileInfo CopyTo(string destFileName, bool overwrite)
    {
        File.Copy(FullPath, destFileName, overwrite);
        return new(destFileName);
    }

    public void MoveTo(string destFileName, bool overwrite)
    {
        File.Move(FullPath, destFileName, overwrite);
        PointAt(destFileName);
    }
}

public sealed class DirectoryInfo(string path) : FileSystemInfo(path)
{
    public override bool Exists => Status.IsDirectory;
    public override string Name => FullPath == "/" ? "/" : Path.GetFileName(FullPath.TrimEnd('/'));
    public DirectoryInfo Parent => Directory.GetParent(Path.TrimEndingDirectorySeparator(FullPath));
    public DirectoryInfo Root => new("/");

    public void Create() => Directory.CreateDirectory(Changing());
    public DirectoryInfo CreateSubdirectory(string path) => Directory.CreateDirectory(Path.Combine(FullPath, path));
    public override void Delete() => Delete(false);
    public void Delete(bool recursive) => Directory.Delete(Changing(), recursive);

    public void MoveTo(string destDirName)
    {
        Directory.Move(FullPath, destDirName);
        PointAt(destDirName);
    }

    public FileInfo[] GetFiles() => GetFiles("*");
    public FileInfo[] GetFiles(string searchPattern) => GetFiles(searchPattern, default);
    public FileInfo[] GetFiles(string searchPattern, SearchOption searchOption) =>
        Array.ConvertAll(Directory.GetFiles(FullPath, searchPattern, searchOption), entry => new FileInfo(entry));
    public IEnumerable<FileInfo> EnumerateFiles() => GetFiles();
    public IEnumerable<FileInfo> EnumerateFiles(string searchPattern) => GetFiles(searchPattern);
    public IEnumerable<FileInfo> EnumerateFiles(string searchPattern, SearchOption searchOption) => GetFiles(searchPattern, searchOption);
    public DirectoryInfo[] GetDirectories() => GetDirectories("*");
    public DirectoryInfo[] GetDirectories(string searchPattern) => GetDirectories(searchPattern, default);
    public DirectoryInfo[] GetDirectories(string searchPattern, SearchOption searchOption) =>
        Array.ConvertAll(Directory.GetDirectories(FullPath, searchPattern, searchOption), entry => new DirectoryInfo(entry));
    public IEnumerable<DirectoryInfo> EnumerateDirectories() => GetDirectories();
    public IEnumerable<DirectoryInfo> EnumerateDirectories(string searchPattern) => GetDirectories(searchPattern);
    public IEnumerable<DirectoryInfo> EnumerateDirectories(string searchPattern, SearchOption searchOption) =>
        GetDirectories(searchPattern, searchOption);
    public FileSystemInfo[] GetFileSystemInfos() => GetFileSystemInfos("*");
    public FileSystemInfo[] GetFileSystemInfos(string searchPattern) => GetFileSystemInfos(searchPattern, default);
    public FileSystemInfo[] GetFileSystemInfos(string searchPattern, SearchOption searchOption) =>
        Array.ConvertAll(Directory.GetFileSystemEntries(FullPath, searchPattern, searchOption), Describe);
    public IEnumerable<FileSystemInfo> EnumerateFileSystemInfos() => GetFileSystemInfos();
    public IEnumerable<FileSystemInfo> EnumerateFileSystemInfos(string searchPattern) => GetFileSystemInfos(searchPattern);
    public IEnumerable<FileSystemInfo> EnumerateFileSystemInfos(string searchPattern, SearchOption searchOption) =>
        GetFileSystemInfos(searchPattern, searchOption);

    private static FileSystemInfo Describe(string entry) => Directory.Exists(entry) ? new DirectoryInfo(entry) : new FileInfo(entry);
}
