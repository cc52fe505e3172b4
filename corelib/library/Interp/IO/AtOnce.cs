using System.Threading;
using System.Threading.Tasks;

namespace Interp;

/// <summary>For the asynchronous forms of input and output that cannot block. They do their work at once, and give a completed task.</summary>
internal static class AtOnce
{
    internal static Task<T> Run<T>(Func<T> work, CancellationToken token = default)
    {
        if (token.IsCancellationRequested) return Task.FromCanceled<T>(token);
        try
        {
            return Task.FromResult(work());
        }
        catch (Exception failure)
        {
            return Task.FromException<T>(failure);
        }
    }

    internal static Task Run(Action work, CancellationToken token = default)
    {
        if (token.IsCancellationRequested) return Task.FromCanceled(token);
        try
        {
            work();
            return Task.CompletedTask;
        }
        catch (Exception failure)
        {
            return Task.FromException(failure);
        }
    }

    /// <summary>For a read into <paramref name="block"/> that stands in for one into <paramref name="destination"/>.</summary>
    internal static async ValueTask<int> CopyWhenRead<T>(Task<int> read, T[] block, Memory<T> destination)
    {
        int count = await read.ConfigureAwait(false);
        block.AsSpan(0, count).CopyTo(destination.Span);
        return count;
    }
}
