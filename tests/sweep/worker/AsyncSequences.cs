using System.Collections;
using System.Threading.Tasks;

namespace Sweep;

static class AsyncSequences
{
    /// <summary>Null unless the value is an asynchronous sequence.</summary>
    public static IEnumerable Blocking(object value) => value?.GetType().GetInterface("IAsyncEnumerable`1") is { } contract
        ? (IEnumerable)typeof(AsyncSequences).GetMethod(nameof(Items)).MakeGenericMethod(contract.GenericTypeArguments).Invoke(null, [value])
        : null;

    public static IEnumerable<T> Items<T>(IAsyncEnumerable<T> items) => items.ToBlockingEnumerable();
}
