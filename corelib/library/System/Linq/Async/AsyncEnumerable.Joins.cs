using System.Threading;
using System.Threading.Tasks;

namespace System.Linq;

public static partial class AsyncEnumerable
{
    public static IAsyncEnumerable<TResult> GroupJoin<TOuter, TInner, TKey, TResult>(
        this IAsyncEnumerable<TOuter> outer, IAsyncEnumerable<TInner> inner, Func<TOuter, TKey> outerKeySelector,
        Func<TInner, TKey> innerKeySelector, Func<TOuter, IEnumerable<TInner>, TResult> resultSelector,
        IEqualityComparer<TKey> comparer = null) =>
        GroupJoin(outer, inner, Lift(outerKeySelector), Lift(innerKeySelector), Lift(resultSelector), comparer);

    public static IAsyncEnumerable<TResult> GroupJoin<TOuter, TInner, TKey, TResult>(
        this IAsyncEnumerable<TOuter> outer, IAsyncEnumerable<TInner> inner,
        Func<TOuter, CancellationToken, ValueTask<TKey>> outerKeySelector,
        Func<TInner, CancellationToken, ValueTask<TKey>> innerKeySelector,
        Func<TOuter, IEnumerable<TInner>, CancellationToken, ValueTask<TResult>> resultSelector, IEqualityComparer<TKey> comparer = null)
    {
        ArgumentNullException.ThrowIfNull(outer);
        ArgumentNullException.ThrowIfNull(inner);
        ArgumentNullException.ThrowIfNull(outerKeySelector);
        ArgumentNullException.ThrowIfNull(innerKeySelector);
        ArgumentNullException.ThrowIfNull(resultSelector);
        return Iterate(default);

        async IAsyncEnumerable<TResult> Iterate([EnumeratorCancellation] CancellationToken token)
        {
            await foreach (var (item, matches) in Match(outer, inner, outerKeySelector, innerKeySelector, comparer, token))
            {
                yield return await resultSelector(item, matches, token);
            }
        }
    }

    public static IAsyncEnumerable<TResult> Join<TOuter, TInner, TKey, TResult>(
        this IAsyncEnumerable<TOuter> outer, IAsyncEnumerable<TInner> inner, Func<TOuter, TKey> outerKeySelector,
        Func<TInner, TKey> innerKeySelector, Func<TOuter, TInner, TResult> resultSelector, IEqualityComparer<TKey> comparer = null) =>
        Join(outer, inner, Lift(outerKeySelector), Lift(innerKeySelector), Lift(resultSelector), comparer);

    public static IAsyncEnumerable<TResult> Join<TOuter, TInner, TKey, TResult>(
        this IAsyncEnumerable<TOuter> outer, IAsyncEnumerable<TInner> inner,
        Func<TOuter, CancellationToken, ValueTask<TKey>> outerKeySelector,
        Func<TInner, CancellationToken, ValueTask<TKey>> innerKeySelector,
        Func<TOuter, TInner, CancellationToken, ValueTask<TResult>> resultSelector, IEqualityComparer<TKey> comparer = null)
    {
        ArgumentNullException.ThrowIfNull(outer);
        ArgumentNullException.ThrowIfNull(inner);
        ArgumentNullException.ThrowIfNull(outerKeySelector);
        ArgumentNullException.ThrowIfNull(innerKeySelector);
        ArgumentNullException.ThrowIfNull(resultSelector);
        return Iterate(default);

        async IAsyncEnumerable<TResult> Iterate([EnumeratorCancellation] CancellationToken token)
        {
            await foreach (var (item, matches) in Match(outer, inner, outerKeySelector, innerKeySelector, comparer, token))
            {
                foreach (TInner match in matches) yield return await resultSelector(item, match, token);
            }
        }
    }

    public static IAsyncEnumerable<TResult> LeftJoin<TOuter, TInner, TKey, TResult>(
        this IAsyncEnumerable<TOuter> outer, IAsyncEnumerable<TInner> inner, Func<TOuter, TKey> outerKeySelector,
        Func<TInner, TKey> innerKeySelector, Func<TOuter, TInner, TResult> resultSelector, IEqualityComparer<TKey> comparer = null) =>
        LeftJoin(outer, inner, Lift(outerKeySelector), Lift(innerKeySelector), Lift(resultSelector), comparer);

    public static IAsyncEnumerable<TResult> LeftJoin<TOuter, TInner, TKey, TResult>(
        this IAsyncEnumerable<TOuter> outer, IAsyncEnumerable<TInner> inner,
        Func<TOuter, CancellationToken, ValueTask<TKey>> outerKeySelector,
        Func<TInner, CancellationToken, ValueTask<TKey>> innerKeySelector,
        Func<TOuter, TInner, CancellationToken, ValueTask<TResult>> resultSelector, IEqualityComparer<TKey> comparer = null)
    {
        ArgumentNullException.ThrowIfNull(outer);
        ArgumentNullException.ThrowIfNull(inner);
        ArgumentNullException.ThrowIfNull(outerKeySelector);
        ArgumentNullException.ThrowIfNull(innerKeySelector);
        ArgumentNullException.ThrowIfNull(resultSelector);
        return Iterate(default);

        async IAsyncEnumerable<TResult> Iterate([EnumeratorCancellation] CancellationToken token)
        {
            await foreach (var (item, matches) in Match(outer, inner, outerKeySelector, innerKeySelector, comparer, token))
            {
                foreach (TInner match in matches.DefaultIfEmpty()) yield return await resultSelector(item, match, token);
            }
        }
    }

    public static IAsyncEnumerable<TResult> RightJoin<TOuter, TInner, TKey, TResult>(
        this IAsyncEnumerable<TOuter> outer, IAsyncEnumerable<TInner> inner, Func<TOuter, TKey> outerKeySelector,
        Func<TInner, TKey> innerKeySelector, Func<TOuter, TInner, TResult> resultSelector, IEqualityComparer<TKey> comparer = null) =>
        RightJoin(outer, inner, Lift(outerKeySelector), Lift(innerKeySelector), Lift(resultSelector), comparer);

    public static IAsyncEnumerable<TResult> RightJoin<TOuter, TInner, TKey, TResult>(
        this IAsyncEnumerable<TOuter> outer, IAsyncEnumerable<TInner> inner,
        Func<TOuter, CancellationToken, ValueTask<TKey>> outerKeySelector,
        Func<TInner, CancellationToken, ValueTask<TKey>> innerKeySelector,
        Func<TOuter, TInner, CancellationToken, ValueTask<TResult>> resultSelector, IEqualityComparer<TKey> comparer = null)
    {
        ArgumentNullException.ThrowIfNull(outer);
        ArgumentNullException.ThrowIfNull(inner);
        ArgumentNullException.ThrowIfNull(outerKeySelector);
        ArgumentNullException.ThrowIfNull(innerKeySelector);
        ArgumentNullException.ThrowIfNull(resultSelector);
        return Iterate(default);

        async IAsyncEnumerable<TResult> Iterate([EnumeratorCancellation] CancellationToken token)
        {
            await foreach (var (item, matches) in Match(inner, outer, innerKeySelector, outerKeySelector, comparer, token))
            {
                foreach (TOuter match in matches.DefaultIfEmpty()) yield return await resultSelector(match, item, token);
            }
        }
    }

    /// <summary>Each item, with those of the others that have its key. A null key matches nothing.</summary>
    private static async IAsyncEnumerable<(T Item, IEnumerable<TOther> Matches)> Match<T, TOther, TKey>(
        IAsyncEnumerable<T> items, IAsyncEnumerable<TOther> others, Func<T, CancellationToken, ValueTask<TKey>> keyOfItem,
        Func<TOther, CancellationToken, ValueTask<TKey>> keyOfOther, IEqualityComparer<TKey> comparer,
        [EnumeratorCancellation] CancellationToken token)
    {
        ILookup<TKey, TOther> groups = null;
        await foreach (T item in items.WithCancellation(token))
        {
            groups ??= await others.ToLookupAsync(keyOfOther, comparer, token);
            TKey key = await keyOfItem(item, token);
            yield return (item, key is null ? [] : groups[key]);
        }
    }
}
