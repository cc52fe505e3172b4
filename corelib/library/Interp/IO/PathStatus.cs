using System.IO;

namespace Interp;

/// <summary>What is at a path. Times are in ticks since 1970.</summary>
internal readonly record struct PathStatus(
    long Error, int Mode, long Length, long Changed, long Written, long Read, long Device, long Inode, int PermissionShift)
{
    private const int KindMask = 0xF000, DirectoryKind = 0x4000, FileKind = 0x8000, LinkKind = 0xA000, PermissionMask = 0xFFF;

    internal bool Exists => Error == 0;
    internal bool IsDirectory => (Mode & KindMask) == DirectoryKind;
    internal bool IsRegular => (Mode & KindMask) == FileKind;
    internal bool IsLink => (Mode & KindMask) == LinkKind;
    internal UnixFileMode Permissions => (UnixFileMode)(Exists ? Mode & PermissionMask : -1);

    /// <summary>Whether this process's class of user may read it but not write it.</summary>
    internal bool IsReadOnly => ((UnixFileMode)(Mode >> PermissionShift) & (UnixFileMode.OtherRead | UnixFileMode.OtherWrite))
        == UnixFileMode.OtherRead;

    /// <summary>Unix keeps no such time, so this is the earliest that the file is known to have existed.</summary>
    internal long Created => Math.Min(Changed, Written);

    /// <summary>For a link, this describes the link itself.</summary>
    internal static PathStatus Of(string path) => Describe(path, followsLink: false);
    internal static PathStatus OfTarget(string path) => Describe(path, followsLink: true);

    internal bool IsSameAs(PathStatus other) => Exists && other.Exists && (Device, Inode) == (other.Device, other.Inode);

    internal DateTime Time(long ticks) => Exists
        ? DateTime.Clamped(DateTime.UnixEpochTicks + Math.Min(ticks, long.MaxValue / 2), DateTimeKind.Utc)
        : DateTime.FromFileTimeUtc(0);

    private static PathStatus Describe(string path, bool followsLink)
    {
        Span<long> status = stackalloc long[8];
        status.Clear();
        long error = Natives.DescribePathEntry(path, followsLink, status);
        return new(error, (int)status[0], status[1], status[2], status[3], status[4], status[5], status[6], (int)status[7]);
    }
}

/// <summary>An entry of a directory, and what it leads to, which is the same unless it is a link.</summary>
internal readonly record struct PathEntry(string Path, PathStatus Own, PathStatus Target)
{
    internal bool IsDirectory => Target.IsDirectory;
    internal bool IsFile => Own.Exists && !IsDirectory;

    internal FileAttributes Attributes => AttributesAs(System.IO.Path.GetFileName(Path));

    internal FileAttributes AttributesAs(string name)
    {
        if (!Own.Exists) return (FileAttributes)(-1);
        FileAttributes attributes = (IsDirectory ? FileAttributes.Directory : 0) | (Own.IsLink ? FileAttributes.ReparsePoint : 0)
            | (Target.IsReadOnly ? FileAttributes.ReadOnly : 0) | (name is ['.', ..] ? FileAttributes.Hidden : 0);
        return attributes == 0 ? FileAttributes.Normal : attributes;
    }

    internal static PathEntry At(string fullPath)
    {
        string path = System.IO.Path.TrimEndingDirectorySeparator(fullPath);
        var own = PathStatus.Of(path);
        return new(path, own, own.IsLink ? PathStatus.OfTarget(path) : own);
    }

    /// <summary>For the <c>Exists</c> methods, which throw for no path. One that ends in a slash can only be a directory.</summary>
    internal static PathEntry Find(string path)
    {
        var none = new PathStatus { Error = FileSystem.NotFound };
        bool isValid = path is [_, ..] && !path.Contains('\0') && (path[0] == '/' || Natives.CurrentDirectory() is not null);
        if (!isValid) return new(path, none, none);
        PathEntry entry = At(System.IO.Path.GetFullPath(path));
        return path.EndsWith('/') && !entry.IsDirectory ? new(path, none, none) : entry;
    }
}
