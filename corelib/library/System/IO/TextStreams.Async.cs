using System.Text;
using System.Threading;
using System.Threading.Tasks;

namespace System.IO;

// Each form goes through the simplest asynchronous one, which is the one that a subclass is most likely to override.
public abstract partial class TextReader
{
    /// <summary>If so, a failure is thrown by the call and not by its task.</summary>
    private protected virtual bool WorksInMemory => false;

    public virtual Task<string> ReadLineAsync() => Start(ReadLine);
    public virtual Task<string> ReadToEndAsync() => ReadToEndAsync(default);

    public virtual ValueTask<string> ReadLineAsync(CancellationToken cancellationToken) =>
        new(cancellationToken.IsCancellationRequested ? Task.FromCanceled<string>(cancellationToken) : ReadLineAsync());

    public virtual Task<string> ReadToEndAsync(CancellationToken cancellationToken)
    {
        RequireOpen();
        if (cancellationToken.IsCancellationRequested) return Task.FromCanceled<string>(cancellationToken);
        return this is StreamReader or StringReader ? Start(ReadToEnd) : GatherAsync(cancellationToken);
    }

    public virtual Task<int> ReadAsync(char[] buffer, int index, int count)
    {
        Segment.Indexed(buffer, index, count);
        return Start(() => Read(buffer, index, count));
    }

    public virtual Task<int> ReadBlockAsync(char[] buffer, int index, int count)
    {
        Segment.Indexed(buffer, index, count);
        return Start(() => ReadBlock(buffer, index, count));
    }

    public virtual ValueTask<int> ReadAsync(Memory<char> buffer, CancellationToken cancellationToken = default) =>
        ReadThroughArrayAsync(buffer, ReadAsync, cancellationToken);
    public virtual ValueTask<int> ReadBlockAsync(Memory<char> buffer, CancellationToken cancellationToken = default) =>
        ReadThroughArrayAsync(buffer, ReadBlockAsync, cancellationToken);

    private protected virtual void RequireOpen() { }

    private Task<T> Start<T>(Func<T> work)
    {
        RequireOpen();
        return WorksInMemory ? Task.FromResult(work()) : AtOnce.Run(work);
    }

    private async Task<string> GatherAsync(CancellationToken token)
    {
        var text = new StringBuilder();
        var block = new char[1024];
        while (await ReadAsync(block, token).ConfigureAwait(false) is > 0 and var count) text.Append(block, 0, count);
        return text.ToString();
    }

    private ValueTask<int> ReadThroughArrayAsync(Memory<char> buffer, Func<char[], int, int, Task<int>> read, CancellationToken token)
    {
        RequireOpen();
        if (token.IsCancellationRequested) return ValueTask.FromCanceled<int>(token);
        var block = new char[buffer.Length];
        return AtOnce.CopyWhenRead(read(block, 0, block.Length), block, buffer);
    }
}

public abstract partial class TextWriter : IAsyncDisposable
{
    /// <summary>If so, a failure is thrown by the call and not by its task.</summary>
    private protected virtual bool WorksInMemory => false;

    public virtual ValueTask DisposeAsync() => new(AtOnce.Run(Dispose));
    public virtual Task FlushAsync() => Start(Flush);
    public virtual Task WriteLineAsync() => WriteAsync(CoreNewLine);
    public virtual Task WriteAsync(char value) => Start(() => Write(value));
    public virtual Task WriteAsync(string value) => Start(() => Write(value));
    public virtual Task WriteLineAsync(char value) => Start(() => WriteLine(value));
    public virtual Task WriteLineAsync(string value) => Start(() => WriteLine(value));
    public Task WriteAsync(char[] buffer) => buffer is null ? Task.CompletedTask : WriteAsync(buffer, 0, buffer.Length);
    public Task WriteLineAsync(char[] buffer) => buffer is null ? WriteLineAsync() : WriteLineAsync(buffer, 0, buffer.Length);

    public virtual Task FlushAsync(CancellationToken cancellationToken) =>
        IsCanceled(cancellationToken) ? Task.FromCanceled(cancellationToken) : FlushAsync();
    public virtual Task WriteAsync(StringBuilder value, CancellationToken cancellationToken = default) =>
        WorksInMemory ? WriteAsync(value?.ToString().AsMemory() ?? default, cancellationToken)
        : Heeds(cancellationToken) ? Task.FromCanceled(cancellationToken)
        : value is null ? Task.CompletedTask : WriteInTask(value, endsLine: false, cancellationToken);
    public virtual Task WriteLineAsync(StringBuilder value, CancellationToken cancellationToken = default) =>
        Heeds(cancellationToken) ? Task.FromCanceled(cancellationToken)
        : WorksInMemory || value is null ? WriteLineAsync(value?.ToString().AsMemory() ?? default, cancellationToken)
        : WriteInTask(value, endsLine: true, cancellationToken);
    public virtual Task WriteAsync(ReadOnlyMemory<char> buffer, CancellationToken cancellationToken = default) =>
        IsCanceled(cancellationToken) ? Task.FromCanceled(cancellationToken) : WriteAsync(buffer.ToArray());
    public virtual Task WriteLineAsync(ReadOnlyMemory<char> buffer, CancellationToken cancellationToken = default) =>
        IsCanceled(cancellationToken) ? Task.FromCanceled(cancellationToken) : WriteLineAsync(buffer.ToArray());

    public virtual Task WriteAsync(char[] buffer, int index, int count)
    {
        if (!Discards) Segment.Indexed(buffer, index, count);
        return Start(() => Write(buffer, index, count));
    }

    public virtual Task WriteLineAsync(char[] buffer, int index, int count)
    {
        if (!Discards) Segment.Indexed(buffer, index, count);
        return Start(() => WriteLine(buffer, index, count));
    }

    private protected virtual void RequireOpen() { }

    private bool Heeds(CancellationToken token) => token.IsCancellationRequested && !Discards;

    /// <summary>A closed writer fails even if the token is canceled.</summary>
    private bool IsCanceled(CancellationToken token)
    {
        RequireOpen();
        return Heeds(token);
    }

    /// <summary>Any failure goes to the task.</summary>
    private async Task WriteInTask(StringBuilder value, bool endsLine, CancellationToken token)
    {
        ReadOnlyMemory<char> text = value.ToString().AsMemory();
        await (endsLine ? WriteLineAsync(text, token) : WriteAsync(text, token)).ConfigureAwait(false);
    }

    private Task Start(Action work)
    {
        RequireOpen();
        if (!WorksInMemory) return AtOnce.Run(work);
        work();
        return Task.CompletedTask;
    }
}
