using System.Linq;
using System.Threading;
using System.Threading.Tasks;

namespace Interp;

/// <summary>Gathers the items and awaits all their keys, then sorts their positions as an ordinary sequence.</summary>
internal sealed class OrderedAsyncSequence<T>(IAsyncEnumerable<T> source, OrderedAsyncSequence<T>.Level[] levels) : IOrderedAsyncEnumerable<T>
{
    /// <summary>Refines the order of the items' positions by one more key.</summary>
    internal delegate ValueTask<IOrderedEnumerable<int>> Level(List<T> items, IOrderedEnumerable<int> order, CancellationToken token);

    public IOrderedAsyncEnumerable<T> CreateOrderedAsyncEnumerable<TKey>(Func<T, TKey> keySelector, IComparer<TKey> comparer, bool descending) =>
        CreateOrderedAsyncEnumerable((item, _) => new ValueTask<TKey>(keySelector(item)), comparer, descending);

    public IOrderedAsyncEnumerable<T> CreateOrderedAsyncEnumerable<TKey>(
        Func<T, CancellationToken, ValueTask<TKey>> keySelector, IComparer<TKey> comparer, bool descending)
    {
        return new OrderedAsyncSequence<T>(source, [.. levels, Refine]);

        async ValueTask<IOrderedEnumerable<int>> Refine(List<T> items, IOrderedEnumerable<int> order, CancellationToken token)
        {
            var keys = new TKey[items.Count];
            for (int index = 0; index < keys.Length; index++) keys[index] = await keySelector(items[index], token);
            return order.CreateOrderedEnumerable(index => keys[index], comparer, descending);
        }
    }

    public async IAsyncEnumerator<T> GetAsyncEnumerator(CancellationToken cancellationToken)
    {
        List<T> items = await source.ToListAsync(cancellationToken);
        IOrderedEnumerable<int> order = Enumerable.Range(0, items.Count).OrderBy(_ => 0);
        foreach (Level level in levels) order = await level(items, order, cancellationToken);
        foreach (int index in order) yield return items[index];
    }
}
