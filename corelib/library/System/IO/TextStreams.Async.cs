using System.Text;
using System.Threading;
using System.Threading.Tasks;

namespace System.IO;

public abstract partial class TextReader
{
    public virtual Task<string> ReadLineAsync() => AtOnce.Run(ReadLine);
    public virtual Task<string> ReadToEndAsync() => AtOnce.Run(ReadToEnd);
    public virtual ValueTask<string> ReadLineAsync(CancellationToken cancellationToken) => new(AtOnce.Run(ReadLine, cancellationToken));
    public virtual Task<string> ReadToEndAsync(CancellationToken cancellationToken) => AtOnce.Run(ReadToEnd, cancellationToken);
    public virtual Task<int> ReadAsync(char[] buffer, int index, int count) => AtOnce.Run(() => Read(buffer, index, count));
    public virtual Task<int> ReadBlockAsync(char[] buffer, int index, int count) => AtOnce.Run(() => ReadBlock(buffer, index, count));
    public virtual ValueTask<int> ReadAsync(Memory<char> buffer, CancellationToken cancellationToken = default) =>
        new(AtOnce.Run(() => Read(buffer.Span), cancellationToken));
    public virtual ValueTask<int> ReadBlockAsync(Memory<char> buffer, CancellationToken cancellationToken = default) =>
        new(AtOnce.Run(() => ReadBlock(buffer.Span), cancellationToken));
}

public abstract partial class TextWriter : IAsyncDisposable
{
    public virtual ValueTask DisposeAsync() => new(AtOnce.Run(Dispose));
    public virtual Task FlushAsync() => AtOnce.Run(Flush);
    public virtual Task FlushAsync(CancellationToken cancellationToken) => AtOnce.Run(Flush, cancellationToken);
    public virtual Task WriteLineAsync() => AtOnce.Run(WriteLine);
    public virtual Task WriteAsync(char value) => AtOnce.Run(() => Write(value));
    public virtual Task WriteAsync(string value) => AtOnce.Run(() => Write(value));
    public Task WriteAsync(char[] buffer) => AtOnce.Run(() => Write(buffer));
    public virtual Task WriteAsync(char[] buffer, int index, int count) => AtOnce.Run(() => Write(buffer, index, count));
    public virtual Task WriteAsync(StringBuilder value, CancellationToken cancellationToken = default) =>
        AtOnce.Run(() => Write(value), cancellationToken);
    public virtual Task WriteAsync(ReadOnlyMemory<char> buffer, CancellationToken cancellationToken = default) =>
        AtOnce.Run(() => Write(buffer.Span), cancellationToken);
    public virtual Task WriteLineAsync(char value) => AtOnce.Run(() => WriteLine(value));
    public virtual Task WriteLineAsync(string value) => AtOnce.Run(() => WriteLine(value));
    public Task WriteLineAsync(char[] buffer) => AtOnce.Run(() => WriteLine(buffer));
    public virtual Task WriteLineAsync(char[] buffer, int index, int count) => AtOnce.Run(() => WriteLine(buffer, index, count));
    public virtual Task WriteLineAsync(StringBuilder value, CancellationToken cancellationToken = default) =>
        AtOnce.Run(() => WriteLine(value), cancellationToken);
    public virtual Task WriteLineAsync(ReadOnlyMemory<char> buffer, CancellationToken cancellationToken = default) =>
        AtOnce.Run(() => WriteLine(buffer.Span), cancellationToken);
}
