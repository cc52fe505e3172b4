using System.Threading;
using System.Threading.Tasks;

namespace System.Linq;

[Preemptible]
public static partial class AsyncEnumerable
{
    public static ValueTask<ILookup<TKey, TSource>> ToLookupAsync<TSource, TKey>(
        this IAsyncEnumerable<TSource> source, Func<TSource, TKey> keySelector, IEqualityComparer<TKey> comparer = null,
        CancellationToken cancellationToken = default) =>
        ToLookupAsync(source, Lift(keySelector), comparer, cancellationToken);

    public static ValueTask<ILookup<TKey, TSource>> ToLookupAsync<TSource, TKey>(
        this IAsyncEnumerable<TSource> source, Func<TSource, CancellationToken, ValueTask<TKey>> keySelector,
        IEqualityComparer<TKey> comparer = null, CancellationToken cancellationToken = default) =>
        source.ToLookupAsync(keySelector, Itself<TSource>(), comparer, cancellationToken);

    public static ValueTask<ILookup<TKey, TElement>> ToLookupAsync<TSource, TKey, TElement>(
        this IAsyncEnumerable<TSource> source, Func<TSource, TKey> keySelector, Func<TSource, TElement> elementSelector,
        IEqualityComparer<TKey> comparer = null, CancellationToken cancellationToken = default) =>
        ToLookupAsync(source, Lift(keySelector), Lift(elementSelector), comparer, cancellationToken);

    public static ValueTask<ILookup<TKey, TElement>> ToLookupAsync<TSource, TKey, TElement>(
        this IAsyncEnumerable<TSource> source, Func<TSource, CancellationToken, ValueTask<TKey>> keySelector,
        Func<TSource, CancellationToken, ValueTask<TElement>> elementSelector, IEqualityComparer<TKey> comparer = null,
        CancellationToken cancellationToken = default)
    {
        ArgumentNullException.ThrowIfNull(source);
        ArgumentNullException.ThrowIfNull(keySelector);
        ArgumentNullException.ThrowIfNull(elementSelector);
        return Run(cancellationToken);

        async ValueTask<ILookup<TKey, TElement>> Run(CancellationToken token)
        {
            var groups = new Lookup<TKey, TElement>(comparer);
            await foreach (TSource item in source.WithCancellation(token))
            {
                groups.FindOrAdd(await keySelector(item, token)).Append(await elementSelector(item, token));
            }
            return groups;
        }
    }

    public static IAsyncEnumerable<IGrouping<TKey, TSource>> GroupBy<TSource, TKey>(
        this IAsyncEnumerable<TSource> source, Func<TSource, TKey> keySelector, IEqualityComparer<TKey> comparer = null) =>
        GroupBy(source, Lift(keySelector), comparer);

    public static IAsyncEnumerable<IGrouping<TKey, TSource>> GroupBy<TSource, TKey>(
        this IAsyncEnumerable<TSource> source, Func<TSource, CancellationToken, ValueTask<TKey>> keySelector,
        IEqualityComparer<TKey> comparer = null) =>
        source.GroupBy(keySelector, Itself<TSource>(), comparer);

    public static IAsyncEnumerable<IGrouping<TKey, TElement>> GroupBy<TSource, TKey, TElement>(
        this IAsyncEnumerable<TSource> source, Func<TSource, TKey> keySelector, Func<TSource, TElement> elementSelector,
        IEqualityComparer<TKey> comparer = null) =>
        GroupBy(source, Lift(keySelector), Lift(elementSelector), comparer);

    public static IAsyncEnumerable<IGrouping<TKey, TElement>> GroupBy<TSource, TKey, TElement>(
        this IAsyncEnumerable<TSource> source, Func<TSource, CancellationToken, ValueTask<TKey>> keySelector,
        Func<TSource, CancellationToken, ValueTask<TElement>> elementSelector, IEqualityComparer<TKey> comparer = null)
    {
        ArgumentNullException.ThrowIfNull(source);
        ArgumentNullException.ThrowIfNull(keySelector);
        ArgumentNullException.ThrowIfNull(elementSelector);
        return Iterate(default);

        async IAsyncEnumerable<IGrouping<TKey, TElement>> Iterate([EnumeratorCancellation] CancellationToken token)
        {
            foreach (var group in await source.ToLookupAsync(keySelector, elementSelector, comparer, token)) yield return group;
        }
    }

    public static IAsyncEnumerable<TResult> GroupBy<TSource, TKey, TResult>(
        this IAsyncEnumerable<TSource> source, Func<TSource, TKey> keySelector, Func<TKey, IEnumerable<TSource>, TResult> resultSelector,
        IEqualityComparer<TKey> comparer = null) =>
        GroupBy(source, Lift(keySelector), Lift(resultSelector), comparer);

    public static IAsyncEnumerable<TResult> GroupBy<TSource, TKey, TResult>(
        this IAsyncEnumerable<TSource> source, Func<TSource, CancellationToken, ValueTask<TKey>> keySelector,
        Func<TKey, IEnumerable<TSource>, CancellationToken, ValueTask<TResult>> resultSelector,
        IEqualityComparer<TKey> comparer = null) =>
        source.GroupBy(keySelector, Itself<TSource>(), resultSelector, comparer);

    public static IAsyncEnumerable<TResult> GroupBy<TSource, TKey, TElement, TResult>(
        this IAsyncEnumerable<TSource> source, Func<TSource, TKey> keySelector, Func<TSource, TElement> elementSelector,
        Func<TKey, IEnumerable<TElement>, TResult> resultSelector, IEqualityComparer<TKey> comparer = null) =>
        GroupBy(source, Lift(keySelector), Lift(elementSelector), Lift(resultSelector), comparer);

    public static IAsyncEnumerable<TResult> GroupBy<TSource, TKey, TElement, TResult>(
        this IAsyncEnumerable<TSource> source, Func<TSource, CancellationToken, ValueTask<TKey>> keySelector,
        Func<TSource, CancellationToken, ValueTask<TElement>> elementSelector,
        Func<TKey, IEnumerable<TElement>, CancellationToken, ValueTask<TResult>> resultSelector, IEqualityComparer<TKey> comparer = null)
    {
        ArgumentNullException.ThrowIfNull(source);
        ArgumentNullException.ThrowIfNull(keySelector);
        ArgumentNullException.ThrowIfNull(elementSelector);
        ArgumentNullException.ThrowIfNull(resultSelector);
        return Iterate(default);

        async IAsyncEnumerable<TResult> Iterate([EnumeratorCancellation] CancellationToken token)
        {
            foreach (var group in await source.ToLookupAsync(keySelector, elementSelector, comparer, token))
            {
                yield return await resultSelector(group.Key, group.ToArray(), token);
            }
        }
    }

    public static IAsyncEnumerable<KeyValuePair<TKey, int>> CountBy<TSource, TKey>(
        this IAsyncEnumerable<TSource> source, Func<TSource, TKey> keySelector, IEqualityComparer<TKey> keyComparer = null) =>
        CountBy(source, Lift(keySelector), keyComparer);

    public static IAsyncEnumerable<KeyValuePair<TKey, int>> CountBy<TSource, TKey>(
        this IAsyncEnumerable<TSource> source, Func<TSource, CancellationToken, ValueTask<TKey>> keySelector,
        IEqualityComparer<TKey> keyComparer = null) =>
        source.AggregateBy(keySelector, 0, Lift((int count, TSource _) => checked(count + 1)), keyComparer);

    public static IAsyncEnumerable<KeyValuePair<TKey, TAccumulate>> AggregateBy<TSource, TKey, TAccumulate>(
        this IAsyncEnumerable<TSource> source, Func<TSource, TKey> keySelector, TAccumulate seed,
        Func<TAccumulate, TSource, TAccumulate> func, IEqualityComparer<TKey> keyComparer = null) =>
        AggregateBy(source, Lift(keySelector), seed, Lift(func), keyComparer);

    public static IAsyncEnumerable<KeyValuePair<TKey, TAccumulate>> AggregateBy<TSource, TKey, TAccumulate>(
        this IAsyncEnumerable<TSource> source, Func<TSource, CancellationToken, ValueTask<TKey>> keySelector, TAccumulate seed,
        Func<TAccumulate, TSource, CancellationToken, ValueTask<TAccumulate>> func, IEqualityComparer<TKey> keyComparer = null) =>
        source.AggregateBy(keySelector, Lift((TKey _) => seed), func, keyComparer);

    public static IAsyncEnumerable<KeyValuePair<TKey, TAccumulate>> AggregateBy<TSource, TKey, TAccumulate>(
        this IAsyncEnumerable<TSource> source, Func<TSource, TKey> keySelector, Func<TKey, TAccumulate> seedSelector,
        Func<TAccumulate, TSource, TAccumulate> func, IEqualityComparer<TKey> keyComparer = null) =>
        AggregateBy(source, Lift(keySelector), Lift(seedSelector), Lift(func), keyComparer);

    public static IAsyncEnumerable<KeyValuePair<TKey, TAccumulate>> AggregateBy<TSource, TKey, TAccumulate>(
        this IAsyncEnumerable<TSource> source, Func<TSource, CancellationToken, ValueTask<TKey>> keySelector,
        Func<TKey, CancellationToken, ValueTask<TAccumulate>> seedSelector,
        Func<TAccumulate, TSource, CancellationToken, ValueTask<TAccumulate>> func, IEqualityComparer<TKey> keyComparer = null)
    {
        ArgumentNullException.ThrowIfNull(source);
        ArgumentNullException.ThrowIfNull(keySelector);
        ArgumentNullException.ThrowIfNull(seedSelector);
        ArgumentNullException.ThrowIfNull(func);
        return Iterate(default);

        async IAsyncEnumerable<KeyValuePair<TKey, TAccumulate>> Iterate([EnumeratorCancellation] CancellationToken token)
        {
            var totals = new Dictionary<TKey, TAccumulate>(keyComparer);
            await foreach (TSource item in source.WithCancellation(token))
            {
                TKey key = await keySelector(item, token);
                if (!totals.TryGetValue(key, out TAccumulate total)) total = await seedSelector(key, token);
                totals[key] = await func(total, item, token);
            }
            foreach (KeyValuePair<TKey, TAccumulate> pair in totals) yield return pair;
        }
    }
}
