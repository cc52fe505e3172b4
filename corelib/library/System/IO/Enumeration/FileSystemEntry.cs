namespace System.IO.Enumeration;

public ref struct FileSystemEntry
{
    private readonly string originalRoot, root, directory, name;

    /// <summary>Read at first use, since most searches need only the name.</summary>
    private PathEntry? entry;

    internal FileSystemEntry(string originalRoot, string root, string directory, string name) =>
        (this.originalRoot, this.root, this.directory, this.name) = (originalRoot, root, directory, name);

    public readonly ReadOnlySpan<char> OriginalRootDirectory => originalRoot;
    public readonly ReadOnlySpan<char> RootDirectory => root;
    public readonly ReadOnlySpan<char> Directory => directory;
    public readonly ReadOnlySpan<char> FileName => name;
    public readonly bool IsHidden => name is ['.', ..];

    public bool IsDirectory => Entry.IsDirectory;
    public FileAttributes Attributes => Entry.Own.Exists ? Entry.Attributes : IsHidden ? FileAttributes.Hidden : FileAttributes.Normal;
    public long Length => Entry.Own.Length;
    public DateTimeOffset CreationTimeUtc => Entry.Own.Time(Entry.Own.Created);
    public DateTimeOffset LastAccessTimeUtc => Entry.Own.Time(Entry.Own.Read);
    public DateTimeOffset LastWriteTimeUtc => Entry.Own.Time(Entry.Own.Written);

    private PathEntry Entry => entry ??= PathEntry.At(ToFullPath());

    public FileSystemInfo ToFileSystemInfo() => FileSystemInfo.Of(Entry);
    public readonly string ToFullPath() => Path.Join(directory, name);
    public readonly string ToSpecifiedFullPath() => Path.Join(originalRoot, Directory[RootDirectory.Length..].TrimStart('/'), name);
}
