using System.Runtime.Serialization;

namespace System.IO;

public abstract class FileSystemInfo : MarshalByRefObject, ISerializable
{
    private const FileAttributes AllAttributes = (FileAttributes)0x2FFF7;
    private const UnixFileMode WriteBits = UnixFileMode.UserWrite | UnixFileMode.GroupWrite | UnixFileMode.OtherWrite;

    protected string FullPath, OriginalPath;

    private PathEntry? entry;

    protected FileSystemInfo() { }
    protected FileSystemInfo(SerializationInfo info, StreamingContext context) => throw new PlatformNotSupportedException();

    public virtual string FullName => FullPath;
    public string Extension => Path.GetFileName(FullPath) is var name && name.LastIndexOf('.') is >= 0 and var dot ? name[dot..] : "";
    public abstract string Name { get; }
    public abstract bool Exists { get; }
    public DateTime CreationTime { get => CreationTimeUtc.ToLocalTime(); set => CreationTimeUtc = value.ToUniversalTime(); }

    // As on .NET, setting the time of creation sets that of the last write, which is the nearest that Unix has.
    public DateTime CreationTimeUtc { get => Own.Time(Own.Created); set => LastWriteTimeUtc = value; }

    public DateTime LastAccessTime { get => LastAccessTimeUtc.ToLocalTime(); set => LastAccessTimeUtc = value.ToUniversalTime(); }
    public DateTime LastAccessTimeUtc { get => Own.Time(Own.Read); set => SetTime(value, isOfWrite: false); }
    public DateTime LastWriteTime { get => LastWriteTimeUtc.ToLocalTime(); set => LastWriteTimeUtc = value.ToUniversalTime(); }
    public DateTime LastWriteTimeUtc { get => Own.Time(Own.Written); set => SetTime(value, isOfWrite: true); }
    public string LinkTarget => Natives.ReadLinkPath(FullPath, out _);

    public UnixFileMode UnixFileMode
    {
        get => Readable.Target.Permissions;
        set => Check(Natives.SetPathMode(Changing(), FileSystem.Valid(value, nameof(UnixFileMode))));
    }

    /// <summary>Only <see cref="FileAttributes.ReadOnly"/> can be changed.</summary>
    public FileAttributes Attributes
    {
        get => Readable.AttributesAs(Name);
        set
        {
            if ((value & ~AllAttributes) != 0) Fail.Argument("Invalid File or Directory attributes value.", nameof(Attributes));
            var target = PathStatus.OfTarget(Changing());
            Check(target.Error);
            UnixFileMode mode = target.Permissions;
            if ((value & FileAttributes.ReadOnly) != 0) mode &= ~WriteBits;
            else if ((mode & UnixFileMode.UserRead) != 0) mode |= UnixFileMode.UserWrite;
            if (mode != target.Permissions) UnixFileMode = mode;
        }
    }

    /// <summary>Read once, and again after a refresh or a change made through this object.</summary>
    private protected PathEntry Entry => entry ??= PathEntry.At(FullPath ?? "");

    /// <summary>Fails if there may be something there that cannot be described.</summary>
    private protected PathEntry Readable =>
        Entry.Own.Error is 0 or FileSystem.NotFound or FileSystem.NotDirectory ? Entry : throw FileSystem.Failure(Entry.Own.Error, FullPath);

    private PathStatus Own => Readable.Own;

    public abstract void Delete();
    public void Refresh() => entry = PathEntry.At(FullPath ?? "");
    public override string ToString() => OriginalPath ?? "";
    public virtual void GetObjectData(SerializationInfo info, StreamingContext context) => throw new PlatformNotSupportedException();
    public void CreateAsSymbolicLink(string pathToTarget) => Links.Create(Changing(), pathToTarget);
    public FileSystemInfo ResolveLinkTarget(bool returnFinalTarget) => Links.Resolve(FullPath, returnFinalTarget, this is DirectoryInfo);

    internal static FileSystemInfo Of(PathEntry entry)
    {
        FileSystemInfo info = entry.IsDirectory ? new DirectoryInfo(entry.Path) : new FileInfo(entry.Path);
        (info.FullPath, info.entry) = (entry.Path, entry);
        return info;
    }

    private protected void PointAt(string path) => (FullPath, OriginalPath, entry) = (Path.GetFullPath(path), path, null);

    /// <summary>The path, for an operation that changes what is there.</summary>
    private protected string Changing()
    {
        entry = null;
        return FullPath ?? "";
    }

    private void SetTime(DateTime time, bool isOfWrite)
    {
        long ticks = (time.Kind == DateTimeKind.Local ? time.ToUniversalTime() : time).Ticks - DateTime.UnixEpochTicks;
        Check(Natives.SetPathTime(Changing(), isOfWrite, ticks));
    }

    private void Check(long result) => FileSystem.Check(result, FullPath);
}
