using System.Text;
using System.Threading;
using System.Threading.Tasks;

namespace System.IO;

// Bad arguments are thrown by the call, and other failures by the task.
public static partial class File
{
    public static Task<string> ReadAllTextAsync(string path, CancellationToken cancellationToken = default) =>
        ReadAllTextAsync(path, Encoding.UTF8, cancellationToken);
    public static Task<string> ReadAllTextAsync(string path, Encoding encoding, CancellationToken cancellationToken = default) =>
        Start(path, encoding, () => ReadAllText(path, encoding), cancellationToken);
    public static Task<string[]> ReadAllLinesAsync(string path, CancellationToken cancellationToken = default) =>
        ReadAllLinesAsync(path, Encoding.UTF8, cancellationToken);
    public static Task<string[]> ReadAllLinesAsync(string path, Encoding encoding, CancellationToken cancellationToken = default) =>
        Start(path, encoding, () => ReadAllLines(path, encoding), cancellationToken);
    public static IAsyncEnumerable<string> ReadLinesAsync(string path, CancellationToken cancellationToken = default) =>
        ReadLinesAsync(path, Encoding.UTF8, cancellationToken);
    public static IAsyncEnumerable<string> ReadLinesAsync(string path, Encoding encoding, CancellationToken cancellationToken = default) =>
        LinesAsync(ReadLines(path, encoding), cancellationToken);

    /// <summary>As on .NET, this one throws every failure to open the file.</summary>
    public static Task<byte[]> ReadAllBytesAsync(string path, CancellationToken cancellationToken = default) =>
        cancellationToken.IsCancellationRequested ? Task.FromCanceled<byte[]>(cancellationToken) : Task.FromResult(ReadAllBytes(path));

    public static Task WriteAllBytesAsync(string path, byte[] bytes, CancellationToken cancellationToken = default) =>
        WriteAllBytesAsync(path, (bytes ?? throw new ArgumentNullException(nameof(bytes))).AsMemory(), cancellationToken);
    public static Task WriteAllBytesAsync(string path, ReadOnlyMemory<byte> bytes, CancellationToken cancellationToken = default) =>
        Start(path, Unmarked, () => WriteAllBytes(path, bytes.Span), cancellationToken);
    public static Task WriteAllTextAsync(string path, string contents, CancellationToken cancellationToken = default) =>
        WriteAllTextAsync(path, contents.AsMemory(), Unmarked, cancellationToken);
    public static Task WriteAllTextAsync(string path, string contents, Encoding encoding, CancellationToken cancellationToken = default) =>
        WriteAllTextAsync(path, contents.AsMemory(), encoding, cancellationToken);
    public static Task WriteAllTextAsync(string path, ReadOnlyMemory<char> contents, CancellationToken cancellationToken = default) =>
        WriteAllTextAsync(path, contents, Unmarked, cancellationToken);
    public static Task WriteAllTextAsync(
        string path, ReadOnlyMemory<char> contents, Encoding encoding, CancellationToken cancellationToken = default) =>
        Start(path, encoding, () => WriteAllText(path, contents.Span, encoding), cancellationToken);
    public static Task WriteAllLinesAsync(string path, IEnumerable<string> contents, CancellationToken cancellationToken = default) =>
        WriteAllLinesAsync(path, contents, Unmarked, cancellationToken);
    public static Task WriteAllLinesAsync(
        string path, IEnumerable<string> contents, Encoding encoding, CancellationToken cancellationToken = default) =>
        PutLinesAsync(path, FileMode.Create, contents, encoding, cancellationToken);

    public static Task AppendAllBytesAsync(string path, byte[] bytes, CancellationToken cancellationToken = default) =>
        AppendAllBytesAsync(path, (bytes ?? throw new ArgumentNullException(nameof(bytes))).AsMemory(), cancellationToken);
    public static Task AppendAllBytesAsync(string path, ReadOnlyMemory<byte> bytes, CancellationToken cancellationToken = default) =>
        Start(path, Unmarked, () => AppendAllBytes(path, bytes.Span), cancellationToken);
    public static Task AppendAllTextAsync(string path, string contents, CancellationToken cancellationToken = default) =>
        AppendAllTextAsync(path, contents.AsMemory(), Unmarked, cancellationToken);
    public static Task AppendAllTextAsync(string path, string contents, Encoding encoding, CancellationToken cancellationToken = default) =>
        AppendAllTextAsync(path, contents.AsMemory(), encoding, cancellationToken);
    public static Task AppendAllTextAsync(string path, ReadOnlyMemory<char> contents, CancellationToken cancellationToken = default) =>
        AppendAllTextAsync(path, contents, Unmarked, cancellationToken);
    public static Task AppendAllTextAsync(
        string path, ReadOnlyMemory<char> contents, Encoding encoding, CancellationToken cancellationToken = default) =>
        Start(path, encoding, () => AppendAllText(path, contents.Span, encoding), cancellationToken);
    public static Task AppendAllLinesAsync(string path, IEnumerable<string> contents, CancellationToken cancellationToken = default) =>
        AppendAllLinesAsync(path, contents, Unmarked, cancellationToken);
    public static Task AppendAllLinesAsync(
        string path, IEnumerable<string> contents, Encoding encoding, CancellationToken cancellationToken = default) =>
        PutLinesAsync(path, FileMode.Append, contents, encoding, cancellationToken);

    private static Task Start(string path, Encoding encoding, Action work, CancellationToken token)
    {
        Validate(path, encoding);
        return AtOnce.Run(work, token);
    }

    private static Task<T> Start<T>(string path, Encoding encoding, Func<T> work, CancellationToken token)
    {
        Validate(path, encoding);
        return AtOnce.Run(work, token);
    }

    private static Task PutLinesAsync(string path, FileMode mode, IEnumerable<string> contents, Encoding encoding, CancellationToken token)
    {
        Validate(path, encoding);
        ArgumentNullException.ThrowIfNull(contents);
        return AtOnce.Run(() => PutLines(path, mode, contents, encoding), token);
    }

    private static async IAsyncEnumerable<string> LinesAsync(IEnumerable<string> lines, [EnumeratorCancellation] CancellationToken token)
    {
        using IEnumerator<string> next = lines.GetEnumerator();
        while (await AtOnce.Run(next.MoveNext, token)) yield return next.Current;
    }
}
