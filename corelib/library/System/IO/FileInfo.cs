namespace System.IO;

public sealed class FileInfo : FileSystemInfo
{
    public FileInfo(string fileName) => PointAt(fileName ?? throw new ArgumentNullException(nameof(fileName)));

    public override string Name => Path.GetFileName(OriginalPath);
    public long Length => Readable.IsFile ? Entry.Own.Length : throw FileSystem.NoFile(FullPath);
    public string DirectoryName => Path.GetDirectoryName(FullPath);
    public DirectoryInfo Directory => DirectoryName is { } parent ? new(parent) : null;

    public bool IsReadOnly
    {
        get => (Attributes & FileAttributes.ReadOnly) != 0;
        set => Attributes = value ? Attributes | FileAttributes.ReadOnly : Attributes & ~FileAttributes.ReadOnly;
    }

    public override bool Exists => Entry.IsFile;

    public override void Delete() => File.Delete(Changing());
    public void Encrypt() => File.Encrypt(FullPath);
    public void Decrypt() => File.Decrypt(FullPath);
    public FileStream Create() => File.Create(Changing());
    public FileStream OpenRead() => File.OpenRead(FullPath);
    public FileStream OpenWrite() => File.OpenWrite(Changing());
    public FileStream Open(FileMode mode) => File.Open(Changing(), mode);
    public FileStream Open(FileMode mode, FileAccess access) => File.Open(Changing(), mode, access);
    public FileStream Open(FileMode mode, FileAccess access, FileShare share) => File.Open(Changing(), mode, access, share);
    public FileStream Open(FileStreamOptions options) => File.Open(Changing(), options);
    public StreamReader OpenText() => File.OpenText(FullPath);
    public StreamWriter CreateText() => File.CreateText(Changing());
    public StreamWriter AppendText() => File.AppendText(Changing());
    public FileInfo CopyTo(string destFileName) => CopyTo(destFileName, false);
    public void MoveTo(string destFileName) => MoveTo(destFileName, false);
    public FileInfo Replace(string destinationFileName, string destinationBackupFileName) =>
        Replace(destinationFileName, destinationBackupFileName, false);

    public FileInfo CopyTo(string destFileName, bool overwrite)
    {
        File.Copy(FullPath, destFileName, overwrite);
        return new(Path.GetFullPath(destFileName));
    }

    public void MoveTo(string destFileName, bool overwrite)
    {
        string destination = FileSystem.Full(destFileName);
        if (!IO.Directory.Exists(DirectoryName)) throw FileSystem.Failure(FileSystem.NotDirectory, FullPath);
        File.Move(FullPath, destination, overwrite);
        PointAt(destFileName);
    }

    public FileInfo Replace(string destinationFileName, string destinationBackupFileName, bool ignoreMetadataErrors)
    {
        File.Replace(FullPath, destinationFileName, destinationBackupFileName);
        return new(destinationFileName);
    }
}
