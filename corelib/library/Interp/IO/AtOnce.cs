using System.Threading;
using System.Threading.Tasks;

namespace Interp;

/// <summary>The asynchronous forms of input and output do their work at once, and return a task that is already complete.</summary>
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

    internal static Task Run(Action work, CancellationToken token = default) => Run(() =>
    {
        work();
        return true;
    }, token);
}
