using System.Threading;
using System.Threading.Tasks;

namespace System.IO;

// These use the stream's own asynchronous writes, since it may have no others.
public partial class StreamWriter
{
    public override Task WriteAsync(char value) => IsSubclass ? base.WriteAsync(value) : Start(value.ToString());
    public override Task WriteAsync(string value) => IsSubclass ? base.WriteAsync(value) : Start(value);
    public override Task WriteLineAsync(char value) => IsSubclass ? base.WriteLineAsync(value) : Start(value + NewLine);
    public override Task WriteLineAsync(string value) => IsSubclass ? base.WriteLineAsync(value) : Start(value + NewLine);
    public override Task WriteAsync(char[] buffer, int index, int count) =>
        IsSubclass ? base.WriteAsync(buffer, index, count) : Start(new string(Segment.Indexed(buffer, index, count)));
    public override Task WriteLineAsync(char[] buffer, int index, int count) =>
        IsSubclass ? base.WriteLineAsync(buffer, index, count) : Start(string.Concat(Segment.Indexed(buffer, index, count), CoreNewLine));
    public override Task FlushAsync() => IsSubclass ? base.FlushAsync() : FlushAsync(default);
    public override ValueTask DisposeAsync() => IsSubclass ? base.DisposeAsync() : CloseAsync();

    public override Task FlushAsync(CancellationToken cancellationToken)
    {
        if (IsSubclass || cancellationToken.IsCancellationRequested) return base.FlushAsync(cancellationToken);
        RequireOpen();
        return SendAsync(flushStream: true, isLast: true, cancellationToken);
    }

    private Task Start(string text)
    {
        RequireOpen();
        if (flushesAlways || text?.Length > chars.Length - count) return PutAsync(text ?? "");
        Buffer(text);
        return Task.CompletedTask;
    }

    private async Task PutAsync(string text)
    {
        for (int done = 0, length; done < text.Length; done += length)
        {
            if (count == chars.Length) await SendAsync(flushStream: false, isLast: false, default).ConfigureAwait(false);
            length = Math.Min(text.Length - done, chars.Length - count);
            Buffer(text.AsSpan(done, length));
        }
        if (flushesAlways) await SendAsync(flushStream: true, isLast: false, default).ConfigureAwait(false);
    }

    private async Task SendAsync(bool flushStream, bool isLast, CancellationToken token)
    {
        if (owesMark && !encoding.Preamble.IsEmpty) await stream.WriteAsync(encoding.GetPreamble(), token).ConfigureAwait(false);
        int size = Encode(isLast);
        if (size > 0) await stream.WriteAsync(bytes.AsMemory(0, size), token).ConfigureAwait(false);
        if (flushStream) await stream.FlushAsync(token).ConfigureAwait(false);
    }

    private async ValueTask CloseAsync()
    {
        if (closed) return;
        try
        {
            await SendAsync(flushStream: true, isLast: true, default).ConfigureAwait(false);
        }
        finally
        {
            closed = !leavesOpen;
            if (!leavesOpen) stream.Close();
        }
    }
}
