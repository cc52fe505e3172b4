using System.Threading;
using System.Threading.Tasks;

namespace System.Linq;

/// <summary>Operators on asynchronous sequences. One that takes a plain delegate passes it on to its twin, which awaits.</summary>
public static partial class AsyncEnumerable
{
    public static IAsyncEnumerable<TResult> Empty<TResult>() => Enumerable.Empty<TResult>().ToAsyncEnumerable();

    public static IAsyncEnumerable<int> Range(int start, int count) => Enumerable.Range(start, count).ToAsyncEnumerable();

    public static IAsyncEnumerable<TResult> Repeat<TResult>(TResult element, int count) =>
        Enumerable.Repeat(element, count).ToAsyncEnumerable();

    public static IAsyncEnumerable<T> Sequence<T>(T start, T endInclusive, T step) where T : Numerics.INumber<T> =>
        Enumerable.Sequence(start, endInclusive, step).ToAsyncEnumerable();

    public static IAsyncEnumerable<T> InfiniteSequence<T>(T start, T step) where T : Numerics.IAdditionOperators<T, T, T> =>
        Enumerable.InfiniteSequence(start, step).ToAsyncEnumerable();

    public static IAsyncEnumerable<TSource> ToAsyncEnumerable<TSource>(this IEnumerable<TSource> source)
    {
        ArgumentNullException.ThrowIfNull(source);
        return Iterate();

        async IAsyncEnumerable<TSource> Iterate()
        {
            foreach (TSource item in source) yield return item;
        }
    }

    public static ValueTask<List<TSource>> ToListAsync<TSource>(
        this IAsyncEnumerable<TSource> source, CancellationToken cancellationToken = default)
    {
        ArgumentNullException.ThrowIfNull(source);
        return Run(cancellationToken);

        async ValueTask<List<TSource>> Run(CancellationToken token)
        {
            var list = new List<TSource>();
            await foreach (TSource item in source.WithCancellation(token)) list.Add(item);
            return list;
        }
    }

    public static ValueTask<TSource[]> ToArrayAsync<TSource>(
        this IAsyncEnumerable<TSource> source, CancellationToken cancellationToken = default) =>
        Reduce(source, list => list.ToArray(), cancellationToken);

    public static ValueTask<HashSet<TSource>> ToHashSetAsync<TSource>(
        this IAsyncEnumerable<TSource> source, IEqualityComparer<TSource> comparer = null, CancellationToken cancellationToken = default)
    {
        ArgumentNullException.ThrowIfNull(source);
        return Run(cancellationToken);

        async ValueTask<HashSet<TSource>> Run(CancellationToken token)
        {
            var set = new HashSet<TSource>(comparer);
            await foreach (TSource item in source.WithCancellation(token)) set.Add(item);
            return set;
        }
    }

    public static ValueTask<Dictionary<TKey, TValue>> ToDictionaryAsync<TKey, TValue>(
        this IAsyncEnumerable<KeyValuePair<TKey, TValue>> source, IEqualityComparer<TKey> comparer = null,
        CancellationToken cancellationToken = default) =>
        source.ToDictionaryAsync(pair => pair.Key, pair => pair.Value, comparer, cancellationToken);

    public static ValueTask<Dictionary<TKey, TValue>> ToDictionaryAsync<TKey, TValue>(
        this IAsyncEnumerable<(TKey Key, TValue Value)> source, IEqualityComparer<TKey> comparer = null,
        CancellationToken cancellationToken = default) =>
        source.ToDictionaryAsync(pair => pair.Key, pair => pair.Value, comparer, cancellationToken);

    public static ValueTask<Dictionary<TKey, TSource>> ToDictionaryAsync<TSource, TKey>(
        this IAsyncEnumerable<TSource> source, Func<TSource, TKey> keySelector, IEqualityComparer<TKey> comparer = null,
        CancellationToken cancellationToken = default) =>
        ToDictionaryAsync(source, Lift(keySelector), comparer, cancellationToken);

    public static ValueTask<Dictionary<TKey, TSource>> ToDictionaryAsync<TSource, TKey>(
        this IAsyncEnumerable<TSource> source, Func<TSource, CancellationToken, ValueTask<TKey>> keySelector,
        IEqualityComparer<TKey> comparer = null, CancellationToken cancellationToken = default) =>
        source.ToDictionaryAsync(keySelector, Itself<TSource>(), comparer, cancellationToken);

    public static ValueTask<Dictionary<TKey, TElement>> ToDictionaryAsync<TSource, TKey, TElement>(
        this IAsyncEnumerable<TSource> source, Func<TSource, TKey> keySelector, Func<TSource, TElement> elementSelector,
        IEqualityComparer<TKey> comparer = null, CancellationToken cancellationToken = default) =>
        ToDictionaryAsync(source, Lift(keySelector), Lift(elementSelector), comparer, cancellationToken);

    public static ValueTask<Dictionary<TKey, TElement>> ToDictionaryAsync<TSource, TKey, TElement>(
        this IAsyncEnumerable<TSource> source, Func<TSource, CancellationToken, ValueTask<TKey>> keySelector,
        Func<TSource, CancellationToken, ValueTask<TElement>> elementSelector, IEqualityComparer<TKey> comparer = null,
        CancellationToken cancellationToken = default)
    {
        ArgumentNullException.ThrowIfNull(source);
        ArgumentNullException.ThrowIfNull(keySelector);
        ArgumentNullException.ThrowIfNull(elementSelector);
        return Run(cancellationToken);

        async ValueTask<Dictionary<TKey, TElement>> Run(CancellationToken token)
        {
            var pairs = new Dictionary<TKey, TElement>(comparer);
            await foreach (TSource item in source.WithCancellation(token))
            {
                pairs.Add(await keySelector(item, token), await elementSelector(item, token));
            }
            return pairs;
        }
    }

    private static ValueTask<TResult> Reduce<T, TResult>(IAsyncEnumerable<T> source, Func<List<T>, TResult> finish, CancellationToken token)
    {
        return Finish(source.ToListAsync(token));

        async ValueTask<TResult> Finish(ValueTask<List<T>> gathering) => finish(await gathering);
    }

    private static Func<T, CancellationToken, ValueTask<T>> Itself<T>() => (item, _) => new ValueTask<T>(item);

    private static Func<T, CancellationToken, ValueTask<TResult>> Lift<T, TResult>(Func<T, TResult> function) =>
        function == null ? null : (item, _) => new ValueTask<TResult>(function(item));

    private static Func<T1, T2, CancellationToken, ValueTask<TResult>> Lift<T1, T2, TResult>(Func<T1, T2, TResult> function) =>
        function == null ? null : (first, second, _) => new ValueTask<TResult>(function(first, second));

    /// <summary>Lets a delegate that takes no index stand for one that does.</summary>
    private static Func<T, int, CancellationToken, TResult> Unindexed<T, TResult>(Func<T, CancellationToken, TResult> function) =>
        function == null ? null : (item, _, token) => function(item, token);
}
