using System.Text;
using System.Threading;
using System.Threading.Tasks;

namespace System.IO;

public static class File
{
    public static bool Exists(string path) => PathStatus.Of(path).IsFile;
    public static FileAttributes GetAttributes(string path) =>
        Path.Exists(path) ? new FileInfo(path).Attributes : throw FileSystem.Failure(FileSystem.NotFound, Path.GetFullPath(path));
    public static DateTime GetCreationTime(string path) => new FileInfo(path).CreationTime;
    public static DateTime GetCreationTimeUtc(string path) => new FileInfo(path).CreationTimeUtc;
    public static DateTime GetLastWriteTime(string path) => new FileInfo(path).LastWriteTime;
    public static DateTime GetLastWriteTimeUtc(string path) => new FileInfo(path).LastWriteTimeUtc;
    public static DateTime GetLastAccessTime(string path) => new FileInfo(path).LastAccessTime;
    public static DateTime GetLastAccessTimeUtc(string path) => new FileInfo(path).LastAccessTimeUtc;

    public static FileStream Open(string path, FileMode mode) => new(path, mode);
    public static FileStream Open(string path, FileMode mode, FileAccess access) => new(path, mode, access);
    public static FileStream Open(string path, FileMode mode, FileAccess access, FileShare share) => new(path, mode, access, share);
    public static FileStream OpenRead(string path) => new(path, FileMode.Open, FileAccess.Read);
    public static FileStream OpenWrite(string path) => new(path, FileMode.OpenOrCreate, FileAccess.Write);
    public static FileStream Create(string path) => new(path, FileMode.Create);
    public static FileStream Create(string path, int bufferSize) => Create(path, bufferSize, FileOptions.None);
    public static FileStream Create(string path, int bufferSize, FileOptions options) =>
        new(path, FileMode.Create, FileAccess.ReadWrite, FileShare.None, bufferSize, options);
    public static StreamReader OpenText(string path) => new(path);
    public static StreamWriter CreateText(string path) => new(path);
    public static StreamWriter AppendText(string path) => new(path, append: true);

    public static void Delete(string path)
    {
        path = Path.GetFullPath(path);
        long result = Natives.ChangePath(PathChange.RemoveFile, path, path);
        if (result < 0 && FileSystem.Failure(result, path) is not FileNotFoundException and var failure) throw failure;
    }

    public static void Copy(string sourceFileName, string destFileName) => Copy(sourceFileName, destFileName, false);
    public static void Move(string sourceFileName, string destFileName) => Move(sourceFileName, destFileName, false);
    public static void Copy(string sourceFileName, string destFileName, bool overwrite) =>
        Transfer(PathChange.Copy, sourceFileName, destFileName, overwrite);
    public static void Move(string sourceFileName, string destFileName, bool overwrite) =>
        Transfer(PathChange.Rename, sourceFileName, destFileName, overwrite);

    public static void Replace(string sourceFileName, string destinationFileName, string destinationBackupFileName)
    {
        if (destinationBackupFileName is not null) Copy(destinationFileName, destinationBackupFileName, overwrite: true);
        Move(sourceFileName, destinationFileName, overwrite: true);
    }

    public static byte[] ReadAllBytes(string path)
    {
        using FileStream file = OpenRead(path);
        var bytes = new MemoryStream();
        file.CopyTo(bytes);
        return bytes.ToArray();
    }

    public static string ReadAllText(string path) => ReadAllText(path, Encoding.UTF8);
    public static string[] ReadAllLines(string path) => ReadAllLines(path, Encoding.UTF8);
    public static string[] ReadAllLines(string path, Encoding encoding) => new List<string>(ReadLines(path, encoding)).ToArray();
    public static IEnumerable<string> ReadLines(string path) => ReadLines(path, Encoding.UTF8);

    public static string ReadAllText(string path, Encoding encoding)
    {
        using var reader = new StreamReader(path, encoding);
        return reader.ReadToEnd();
    }

    public static IEnumerable<string> ReadLines(string path, Encoding encoding)
    {
        // A file that cannot be opened fails here rather than in the loop over its lines.
        OpenRead(path).Dispose();
        return Lines(Path.GetFullPath(path), encoding);
    }

    public static void WriteAllBytes(string path, byte[] bytes) => WriteAllBytes(path, Segment.Of(bytes));
    public static void AppendAllBytes(string path, byte[] bytes) => AppendAllBytes(path, Segment.Of(bytes));
    public static void WriteAllBytes(string path, ReadOnlySpan<byte> bytes) => PutBytes(path, FileMode.Create, bytes);
    public static void AppendAllBytes(string path, ReadOnlySpan<byte> bytes) => PutBytes(path, FileMode.Append, bytes);
    public static void WriteAllText(string path, string contents) => WriteAllText(path, contents, null);
    public static void WriteAllText(string path, ReadOnlySpan<char> contents) => WriteAllText(path, contents.ToString(), null);
    public static void WriteAllLines(string path, IEnumerable<string> contents) => WriteAllLines(path, contents, null);
    public static void AppendAllText(string path, string contents) => AppendAllText(path, contents, null);
    public static void AppendAllText(string path, ReadOnlySpan<char> contents) => AppendAllText(path, contents.ToString(), null);
    public static void AppendAllLines(string path, IEnumerable<string> contents) => AppendAllLines(path, contents, null);
    public static void WriteAllText(string path, string contents, Encoding encoding) =>
        PutText(path, append: false, [contents], "", encoding);
    public static void AppendAllText(string path, string contents, Encoding encoding) =>
        PutText(path, append: true, [contents], "", encoding);
    public static void WriteAllLines(string path, string[] contents) => WriteAllLines(path, contents, null);
    public static void WriteAllLines(string path, string[] contents, Encoding encoding) =>
        PutText(path, append: false, contents, "\n", encoding);
    public static void WriteAllLines(string path, IEnumerable<string> contents, Encoding encoding) =>
        PutText(path, append: false, contents, "\n", encoding);
    public static void AppendAllLines(string path, IEnumerable<string> contents, Encoding encoding) =>
        PutText(path, append: true, contents, "\n", encoding);

    public static Task<byte[]> ReadAllBytesAsync(string path, CancellationToken cancellationToken = default) =>
        AtOnce.Run(() => ReadAllBytes(path), cancellationToken);
    public static Task WriteAllBytesAsync(string path, byte[] bytes, CancellationToken cancellationToken = default) =>
        AtOnce.Run(() => WriteAllBytes(path, bytes), cancellationToken);
    public static Task AppendAllBytesAsync(string path, byte[] bytes, CancellationToken cancellationToken = default) =>
        AtOnce.Run(() => AppendAllBytes(path, bytes), cancellationToken);
    public static Task<string> ReadAllTextAsync(string path, CancellationToken cancellationToken = default) =>
        AtOnce.Run(() => ReadAllText(path), cancellationToken);
    public static Task<string> ReadAllTextAsync(string path, Encoding encoding, CancellationToken cancellationToken = default) =>
        AtOnce.Run(() => ReadAllText(path, encoding), cancellationToken);
    public static Task<string[]> ReadAllLinesAsync(string path, CancellationToken cancellationToken = default) =>
        AtOnce.Run(() => ReadAllLines(path), cancellationToken);
    public static Task<string[]> ReadAllLinesAsync(string path, Encoding encoding, CancellationToken cancellationToken = default) =>
        AtOnce.Run(() => ReadAllLines(path, encoding), cancellationToken);
    public static Task WriteAllTextAsync(string path, string contents, CancellationToken cancellationToken = default) =>
        AtOnce.Run(() => WriteAllText(path, contents), cancellationToken);
    public static Task WriteAllTextAsync(string path, string contents, Encoding encoding, CancellationToken cancellationToken = default) =>
        AtOnce.Run(() => WriteAllText(path, contents, encoding), cancellationToken);
    public static Task WriteAllLinesAsync(string path, IEnumerable<string> contents, CancellationToken cancellationToken = default) =>
        AtOnce.Run(() => WriteAllLines(path, contents), cancellationToken);
    public static Task WriteAllLinesAsync(
        string path, IEnumerable<string> contents, Encoding encoding, CancellationToken cancellationToken =
            default) => AtOnce.Run(() => WriteAllLines(path, contents, encoding), cancellationToken);
    public static Task AppendAllTextAsync(string path, string contents, CancellationToken cancellationToken = default) =>
        AtOnce.Run(() => AppendAllText(path, contents), cancellationToken);
    public static Task AppendAllTextAsync(string path, string contents, Encoding encoding, CancellationToken cancellationToken = default) =>
        AtOnce.Run(() => AppendAllText(path, contents, encoding), cancellationToken);
    public static Task AppendAllLinesAsync(string path, IEnumerable<string> contents, CancellationToken cancellationToken = default) =>
        AtOnce.Run(() => AppendAllLines(path, contents), cancellationToken);
    public static Task AppendAllLinesAsync(
        string path, IEnumerable<string> contents, Encoding encoding, CancellationToken cancellationToken =
            default) => AtOnce.Run(() => AppendAllLines(path, contents, encoding), cancellationToken);

    public static async IAsyncEnumerable<string> ReadLinesAsync(
        string path, [EnumeratorCancellation] CancellationToken cancellationToken = default)
    {
        using var reader = new StreamReader(path);
        while (await reader.ReadLineAsync(cancellationToken) is { } line) yield return line;
    }

    private static IEnumerable<string> Lines(string path, Encoding encoding)
    {
        using var reader = new StreamReader(path, encoding);
        while (reader.ReadLine() is { } line) yield return line;
    }

    private static void PutBytes(string path, FileMode mode, ReadOnlySpan<byte> bytes)
    {
        using var file = new FileStream(path, mode, FileAccess.Write);
        file.Write(bytes);
    }

    private static void PutText(string path, bool append, IEnumerable<string> contents, string ending, Encoding encoding)
    {
        ArgumentNullException.ThrowIfNull(contents);
        using var writer = new StreamWriter(path, append, encoding) { NewLine = ending };
        foreach (string piece in contents) writer.WriteLine(piece);
    }

    private static void Transfer(PathChange change, string source, string destination, bool overwrite)
    {
        (source, destination) = (Path.GetFullPath(source), Path.GetFullPath(destination));
        if (!Exists(source)) throw FileSystem.Failure(Directory.Exists(source) ? FileSystem.Denied : FileSystem.NotFound, source);
        if (!overwrite && Path.Exists(destination)) throw FileSystem.Failure(FileSystem.AlreadyExists, destination);
        FileSystem.Check(Natives.ChangePath(change, source, destination), destination);
    }
}
