using System.Threading;
using System.Threading.Tasks;

namespace System.Linq;

public static partial class AsyncEnumerable
{
    public static IOrderedAsyncEnumerable<T> Order<T>(this IAsyncEnumerable<T> source, IComparer<T> comparer = null) =>
        source.OrderBy(Itself<T>(), comparer);

    public static IOrderedAsyncEnumerable<TSource> OrderBy<TSource, TKey>(
        this IAsyncEnumerable<TSource> source, Func<TSource, TKey> keySelector, IComparer<TKey> comparer = null) =>
        OrderBy(source, Lift(keySelector), comparer);

    public static IOrderedAsyncEnumerable<TSource> OrderBy<TSource, TKey>(
        this IAsyncEnumerable<TSource> source, Func<TSource, CancellationToken, ValueTask<TKey>> keySelector,
        IComparer<TKey> comparer = null)
    {
        ArgumentNullException.ThrowIfNull(source);
        ArgumentNullException.ThrowIfNull(keySelector);
        return new OrderedAsyncSequence<TSource>(source, []).CreateOrderedAsyncEnumerable(keySelector, comparer, descending: false);
    }

    public static IOrderedAsyncEnumerable<TSource> ThenBy<TSource, TKey>(
        this IOrderedAsyncEnumerable<TSource> source, Func<TSource, TKey> keySelector, IComparer<TKey> comparer = null) =>
        ThenBy(source, Lift(keySelector), comparer);

    public static IOrderedAsyncEnumerable<TSource> ThenBy<TSource, TKey>(
        this IOrderedAsyncEnumerable<TSource> source, Func<TSource, CancellationToken, ValueTask<TKey>> keySelector,
        IComparer<TKey> comparer = null)
    {
        ArgumentNullException.ThrowIfNull(source);
        ArgumentNullException.ThrowIfNull(keySelector);
        return source.CreateOrderedAsyncEnumerable(keySelector, comparer, descending: false);
    }

    public static IOrderedAsyncEnumerable<T> OrderDescending<T>(this IAsyncEnumerable<T> source, IComparer<T> comparer = null) =>
        source.OrderByDescending(Itself<T>(), comparer);

    public static IOrderedAsyncEnumerable<TSource> OrderByDescending<TSource, TKey>(
        this IAsyncEnumerable<TSource> source, Func<TSource, TKey> keySelector, IComparer<TKey> comparer = null) =>
        OrderByDescending(source, Lift(keySelector), comparer);

    public static IOrderedAsyncEnumerable<TSource> OrderByDescending<TSource, TKey>(
        this IAsyncEnumerable<TSource> source, Func<TSource, CancellationToken, ValueTask<TKey>> keySelector,
        IComparer<TKey> comparer = null)
    {
        ArgumentNullException.ThrowIfNull(source);
        ArgumentNullException.ThrowIfNull(keySelector);
        return new OrderedAsyncSequence<TSource>(source, []).CreateOrderedAsyncEnumerable(keySelector, comparer, descending: true);
    }

    public static IOrderedAsyncEnumerable<TSource> ThenByDescending<TSource, TKey>(
        this IOrderedAsyncEnumerable<TSource> source, Func<TSource, TKey> keySelector, IComparer<TKey> comparer = null) =>
        ThenByDescending(source, Lift(keySelector), comparer);

    public static IOrderedAsyncEnumerable<TSource> ThenByDescending<TSource, TKey>(
        this IOrderedAsyncEnumerable<TSource> source, Func<TSource, CancellationToken, ValueTask<TKey>> keySelector,
        IComparer<TKey> comparer = null)
    {
        ArgumentNullException.ThrowIfNull(source);
        ArgumentNullException.ThrowIfNull(keySelector);
        return source.CreateOrderedAsyncEnumerable(keySelector, comparer, descending: true);
    }

    public static IAsyncEnumerable<TSource> Reverse<TSource>(this IAsyncEnumerable<TSource> source)
    {
        ArgumentNullException.ThrowIfNull(source);
        return Iterate(default);

        async IAsyncEnumerable<TSource> Iterate([EnumeratorCancellation] CancellationToken token)
        {
            List<TSource> items = await source.ToListAsync(token);
            for (int index = items.Count - 1; index >= 0; index--) yield return items[index];
        }
    }

    public static IAsyncEnumerable<TSource> Shuffle<TSource>(this IAsyncEnumerable<TSource> source)
    {
        ArgumentNullException.ThrowIfNull(source);
        return Iterate(default);

        async IAsyncEnumerable<TSource> Iterate([EnumeratorCancellation] CancellationToken token)
        {
            foreach (TSource item in (await source.ToListAsync(token)).Shuffle()) yield return item;
        }
    }
}
