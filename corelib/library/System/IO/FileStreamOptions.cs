namespace System.IO;

public sealed class FileStreamOptions
{
    private const FileOptions NoBuffering = (FileOptions)0x20000000, BackupOrRestore = (FileOptions)0x2000000;
    private const FileOptions AllOptions = FileOptions.WriteThrough | FileOptions.Asynchronous | FileOptions.RandomAccess
        | FileOptions.DeleteOnClose | FileOptions.SequentialScan | FileOptions.Encrypted | NoBuffering | BackupOrRestore;

    public FileMode Mode { get; set => field = Valid(value, nameof(value)); } = FileMode.Open;
    public FileAccess Access { get; set => field = Valid(value, nameof(value)); } = FileAccess.Read;
    public FileShare Share { get; set => field = Valid(value, nameof(value)); } = FileShare.Read;
    public FileOptions Options { get; set => field = Valid(value, nameof(value)); }
    public UnixFileMode? UnixCreateMode { get; set => field = value is { } mode ? FileSystem.Valid(mode, nameof(UnixCreateMode)) : null; }

    public long PreallocationSize
    {
        get;
        set
        {
            ArgumentOutOfRangeException.ThrowIfNegative(value);
            field = value;
        }
    }

    public int BufferSize
    {
        get;
        set
        {
            ArgumentOutOfRangeException.ThrowIfNegative(value);
            field = value;
        }
    } = FileStream.UsualBufferSize;

    internal static FileMode Valid(FileMode mode, string name) => Require(mode is >= FileMode.CreateNew and <= FileMode.Append, mode, name);
    internal static FileAccess Valid(FileAccess access, string name) =>
        Require(access is >= FileAccess.Read and <= FileAccess.ReadWrite, access, name);
    internal static FileShare Valid(FileShare share, string name) =>
        Require((share & ~(FileShare.ReadWrite | FileShare.Delete | FileShare.Inheritable)) == 0, share, name);
    internal static FileOptions Valid(FileOptions options, string name) => Require((options & ~AllOptions) == 0, options, name);

    private static T Require<T>(bool isValid, T value, string name) =>
        isValid ? value : throw new ArgumentOutOfRangeException(name, "Enum value was out of legal range.");
}
