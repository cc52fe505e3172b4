using System.Text;

namespace System.IO;

// Reading and writing whole files.
public static partial class File
{
    /// <summary>UTF-8 with no byte order mark, which refuses what it cannot encode.</summary>
    private static Encoding Unmarked => field ??= new UTF8Encoding(false, throwOnInvalidBytes: true);

    public static string ReadAllText(string path) => ReadAllText(path, Encoding.UTF8);
    public static string[] ReadAllLines(string path) => ReadAllLines(path, Encoding.UTF8);
    public static string[] ReadAllLines(string path, Encoding encoding) => [.. ReadLines(path, encoding)];
    public static IEnumerable<string> ReadLines(string path) => ReadLines(path, Encoding.UTF8);
    public static void WriteAllLines(string path, string[] contents) => WriteAllLines(path, contents, Unmarked);
    public static void WriteAllLines(string path, string[] contents, Encoding encoding) =>
        PutLines(path, FileMode.Create, contents, encoding);

    public static void WriteAllBytes(string path, byte[] bytes) => WriteAllBytes(path, Segment.Of(bytes));
    public static void WriteAllBytes(string path, ReadOnlySpan<byte> bytes) => PutBytes(path, FileMode.Create, bytes);
    public static void WriteAllText(string path, string contents) => WriteAllText(path, contents, Unmarked);
    public static void WriteAllText(string path, string contents, Encoding encoding) => WriteAllText(path, contents.AsSpan(), encoding);
    public static void WriteAllText(string path, ReadOnlySpan<char> contents) => WriteAllText(path, contents, Unmarked);
    public static void WriteAllText(string path, ReadOnlySpan<char> contents, Encoding encoding) =>
        PutText(path, FileMode.Create, contents, encoding);
    public static void WriteAllLines(string path, IEnumerable<string> contents) => WriteAllLines(path, contents, Unmarked);
    public static void WriteAllLines(string path, IEnumerable<string> contents, Encoding encoding) =>
        PutLines(path, FileMode.Create, contents, encoding);

    public static void AppendAllBytes(string path, byte[] bytes) => AppendAllBytes(path, Segment.Of(bytes));
    public static void AppendAllBytes(string path, ReadOnlySpan<byte> bytes) => PutBytes(path, FileMode.Append, bytes);
    public static void AppendAllText(string path, string contents) => AppendAllText(path, contents, Unmarked);
    public static void AppendAllText(string path, string contents, Encoding encoding) => AppendAllText(path, contents.AsSpan(), encoding);
    public static void AppendAllText(string path, ReadOnlySpan<char> contents) => AppendAllText(path, contents, Unmarked);
    public static void AppendAllText(string path, ReadOnlySpan<char> contents, Encoding encoding) =>
        PutText(path, FileMode.Append, contents, encoding);
    public static void AppendAllLines(string path, IEnumerable<string> contents) => AppendAllLines(path, contents, Unmarked);
    public static void AppendAllLines(string path, IEnumerable<string> contents, Encoding encoding) =>
        PutLines(path, FileMode.Append, contents, encoding);

    public static byte[] ReadAllBytes(string path)
    {
        using var file = new OpenFile(Path.GetFullPath(path), FileMode.Open, FileAccess.Read, FileShare.Read);
        long length = file.CanSeek ? file.Length : 0;
        if (length > Array.MaxLength)
            throw new IOException(
                "The file is too long. This operation is currently limited to supporting files less than 2 gigabytes in size.");
        if (length == 0)
        {
            var unmeasured = new MemoryStream();
            file.CopyTo(unmeasured, FileStream.UsualBufferSize);
            return unmeasured.ToArray();
        }
        var bytes = new byte[length];
        Array.Resize(ref bytes, file.ReadAtLeast(bytes, bytes.Length, throwOnEndOfStream: false));
        return bytes;
    }

    public static string ReadAllText(string path, Encoding encoding)
    {
        Validate(path, encoding);
        using var reader = new StreamReader(path, encoding);
        return reader.ReadToEnd();
    }

    public static IEnumerable<string> ReadLines(string path, Encoding encoding)
    {
        Validate(path, encoding);
        return new FileLines(Path.GetFullPath(path), encoding);
    }

    private static void Validate(string path, Encoding encoding)
    {
        ArgumentException.ThrowIfNullOrEmpty(path);
        ArgumentNullException.ThrowIfNull(encoding);
    }

    private static void PutBytes(string path, FileMode mode, ReadOnlySpan<byte> bytes)
    {
        using var file = new OpenFile(Path.GetFullPath(path), mode, FileAccess.Write, FileShare.Read);
        file.Write(bytes);
    }

    private static void PutText(string path, FileMode mode, ReadOnlySpan<char> contents, Encoding encoding)
    {
        Validate(path, encoding);
        using var writer = new StreamWriter(path, mode == FileMode.Append, encoding);
        writer.Write(contents);
    }

    private static void PutLines(string path, FileMode mode, IEnumerable<string> contents, Encoding encoding)
    {
        Validate(path, encoding);
        ArgumentNullException.ThrowIfNull(contents);
        using var writer = new StreamWriter(path, mode == FileMode.Append, encoding);
        foreach (string line in contents) writer.WriteLine(line);
    }
}
