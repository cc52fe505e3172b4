using System.Threading;
using System.Threading.Tasks;

namespace System.Linq;

public static partial class AsyncEnumerable
{
    public static IAsyncEnumerable<TSource> Distinct<TSource>(
        this IAsyncEnumerable<TSource> source, IEqualityComparer<TSource> comparer = null) =>
        source.DistinctBy(Itself<TSource>(), comparer);

    public static IAsyncEnumerable<TSource> DistinctBy<TSource, TKey>(
        this IAsyncEnumerable<TSource> source, Func<TSource, TKey> keySelector, IEqualityComparer<TKey> comparer = null) =>
        DistinctBy(source, Lift(keySelector), comparer);

    public static IAsyncEnumerable<TSource> DistinctBy<TSource, TKey>(
        this IAsyncEnumerable<TSource> source, Func<TSource, CancellationToken, ValueTask<TKey>> keySelector,
        IEqualityComparer<TKey> comparer = null)
    {
        ArgumentNullException.ThrowIfNull(source);
        ArgumentNullException.ThrowIfNull(keySelector);
        return Iterate(default);

        async IAsyncEnumerable<TSource> Iterate([EnumeratorCancellation] CancellationToken token)
        {
            var seen = new HashSet<TKey>(comparer);
            await foreach (TSource item in source.WithCancellation(token))
            {
                if (seen.Add(await keySelector(item, token))) yield return item;
            }
        }
    }

    public static IAsyncEnumerable<TSource> Union<TSource>(
        this IAsyncEnumerable<TSource> first, IAsyncEnumerable<TSource> second, IEqualityComparer<TSource> comparer = null) =>
        first.Concat(second).Distinct(comparer);

    public static IAsyncEnumerable<TSource> UnionBy<TSource, TKey>(
        this IAsyncEnumerable<TSource> first, IAsyncEnumerable<TSource> second, Func<TSource, TKey> keySelector,
        IEqualityComparer<TKey> comparer = null) =>
        UnionBy(first, second, Lift(keySelector), comparer);

    public static IAsyncEnumerable<TSource> UnionBy<TSource, TKey>(
        this IAsyncEnumerable<TSource> first, IAsyncEnumerable<TSource> second,
        Func<TSource, CancellationToken, ValueTask<TKey>> keySelector, IEqualityComparer<TKey> comparer = null) =>
        first.Concat(second).DistinctBy(keySelector, comparer);

    public static IAsyncEnumerable<TSource> Except<TSource>(
        this IAsyncEnumerable<TSource> first, IAsyncEnumerable<TSource> second, IEqualityComparer<TSource> comparer = null) =>
        first.ExceptBy(second, Itself<TSource>(), comparer);

    public static IAsyncEnumerable<TSource> ExceptBy<TSource, TKey>(
        this IAsyncEnumerable<TSource> first, IAsyncEnumerable<TKey> second, Func<TSource, TKey> keySelector,
        IEqualityComparer<TKey> comparer = null) =>
        ExceptBy(first, second, Lift(keySelector), comparer);

    public static IAsyncEnumerable<TSource> ExceptBy<TSource, TKey>(
        this IAsyncEnumerable<TSource> first, IAsyncEnumerable<TKey> second,
        Func<TSource, CancellationToken, ValueTask<TKey>> keySelector, IEqualityComparer<TKey> comparer = null)
    {
        ArgumentNullException.ThrowIfNull(first);
        ArgumentNullException.ThrowIfNull(second);
        ArgumentNullException.ThrowIfNull(keySelector);
        return Iterate(default);

        async IAsyncEnumerable<TSource> Iterate([EnumeratorCancellation] CancellationToken token)
        {
            HashSet<TKey> keys = await second.ToHashSetAsync(comparer, token);
            await foreach (TSource item in first.WithCancellation(token))
            {
                if (keys.Add(await keySelector(item, token))) yield return item;
            }
        }
    }

    public static IAsyncEnumerable<TSource> Intersect<TSource>(
        this IAsyncEnumerable<TSource> first, IAsyncEnumerable<TSource> second, IEqualityComparer<TSource> comparer = null) =>
        first.IntersectBy(second, Itself<TSource>(), comparer);

    public static IAsyncEnumerable<TSource> IntersectBy<TSource, TKey>(
        this IAsyncEnumerable<TSource> first, IAsyncEnumerable<TKey> second, Func<TSource, TKey> keySelector,
        IEqualityComparer<TKey> comparer = null) =>
        IntersectBy(first, second, Lift(keySelector), comparer);

    public static IAsyncEnumerable<TSource> IntersectBy<TSource, TKey>(
        this IAsyncEnumerable<TSource> first, IAsyncEnumerable<TKey> second,
        Func<TSource, CancellationToken, ValueTask<TKey>> keySelector, IEqualityComparer<TKey> comparer = null)
    {
        ArgumentNullException.ThrowIfNull(first);
        ArgumentNullException.ThrowIfNull(second);
        ArgumentNullException.ThrowIfNull(keySelector);
        return Iterate(default);

        async IAsyncEnumerable<TSource> Iterate([EnumeratorCancellation] CancellationToken token)
        {
            HashSet<TKey> keys = await second.ToHashSetAsync(comparer, token);
            await foreach (TSource item in first.WithCancellation(token))
            {
                if (keys.Remove(await keySelector(item, token))) yield return item;
            }
        }
    }
}
