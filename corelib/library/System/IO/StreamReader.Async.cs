using System.Text;
using System.Threading;
using System.Threading.Tasks;

namespace System.IO;

// These use the stream's own asynchronous reads, since it may have no others.
public partial class StreamReader
{
    public override Task<string> ReadLineAsync() => IsSubclass ? base.ReadLineAsync() : Opened.TakeLineAsync(default).AsTask();
    public override ValueTask<string> ReadLineAsync(CancellationToken cancellationToken) =>
        IsSubclass ? base.ReadLineAsync(cancellationToken) : Opened.TakeLineAsync(cancellationToken);
    public override Task<string> ReadToEndAsync(CancellationToken cancellationToken) =>
        IsSubclass ? base.ReadToEndAsync(cancellationToken) : Opened.TakeAllAsync(cancellationToken);
    public override Task<int> ReadAsync(char[] buffer, int index, int count) =>
        IsSubclass ? base.ReadAsync(buffer, index, count) : ReadAsync(Part(buffer, index, count)).AsTask();
    public override Task<int> ReadBlockAsync(char[] buffer, int index, int count) =>
        IsSubclass ? base.ReadBlockAsync(buffer, index, count) : ReadBlockAsync(Part(buffer, index, count)).AsTask();
    public override ValueTask<int> ReadAsync(Memory<char> buffer, CancellationToken cancellationToken = default) =>
        IsSubclass ? base.ReadAsync(buffer, cancellationToken) : Opened.TakeAsync(buffer, waitsForAll: false, cancellationToken);
    public override ValueTask<int> ReadBlockAsync(Memory<char> buffer, CancellationToken cancellationToken = default) =>
        IsSubclass ? base.ReadBlockAsync(buffer, cancellationToken) : Opened.TakeAsync(buffer, waitsForAll: true, cancellationToken);

    private StreamReader Opened
    {
        get
        {
            RequireOpen();
            return this;
        }
    }

    private static Memory<char> Part(char[] buffer, int index, int count) =>
        buffer.AsMemory(index, Segment.Indexed(buffer, index, count).Length);

    private async ValueTask<int> TakeAsync(Memory<char> buffer, bool waitsForAll, CancellationToken token)
    {
        token.ThrowIfCancellationRequested();
        int filled = 0;
        while (filled < buffer.Length && (filled == 0 || waitsForAll || !wasShort) && await HasMoreAsync(token).ConfigureAwait(false))
            filled += TakeDecoded(buffer.Span[filled..]);
        return filled;
    }

    private async ValueTask<string> TakeLineAsync(CancellationToken token)
    {
        StringBuilder line = null;
        while (at < end || await HasMoreAsync(token).ConfigureAwait(false))
        {
            int start = at;
            while (at < end && chars[at] is not ('\n' or '\r')) at++;
            (line ??= new StringBuilder(at - start)).Append(chars, start, at - start);
            if (at == end) continue;
            if (chars[at++] == '\r' && await HasMoreAsync(token).ConfigureAwait(false) && chars[at] == '\n') at++;
            break;
        }
        return line?.ToString();
    }

    private async Task<string> TakeAllAsync(CancellationToken token)
    {
        var text = new StringBuilder();
        for (; await HasMoreAsync(token).ConfigureAwait(false); at = end) text.Append(chars, at, end - at);
        return text.ToString();
    }

    private async ValueTask<bool> HasMoreAsync(CancellationToken token)
    {
        for (int count = 1; at == end && count > 0;)
        {
            count = await stream.ReadAsync(bytes, token).ConfigureAwait(false);
            if (MayBePartOfMark(count))
                count += await stream.ReadAtLeastAsync(bytes.AsMemory(count), LongestMark - count, false, token).ConfigureAwait(false);
            Decode(count);
        }
        return at < end;
    }
}
