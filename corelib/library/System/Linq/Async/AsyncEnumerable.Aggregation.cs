using System.Threading;
using System.Threading.Tasks;

namespace System.Linq;

public static partial class AsyncEnumerable
{
    public static ValueTask<TSource> AggregateAsync<TSource>(
        this IAsyncEnumerable<TSource> source, Func<TSource, TSource, TSource> func, CancellationToken cancellationToken = default) =>
        AggregateAsync(source, Lift(func), cancellationToken);

    public static ValueTask<TSource> AggregateAsync<TSource>(
        this IAsyncEnumerable<TSource> source, Func<TSource, TSource, CancellationToken, ValueTask<TSource>> func,
        CancellationToken cancellationToken = default)
    {
        ArgumentNullException.ThrowIfNull(source);
        ArgumentNullException.ThrowIfNull(func);
        return Run(cancellationToken);

        async ValueTask<TSource> Run(CancellationToken token)
        {
            await using IAsyncEnumerator<TSource> items = source.GetAsyncEnumerator(token);
            if (!await items.MoveNextAsync()) throw new InvalidOperationException("Sequence contains no elements");
            TSource total = items.Current;
            while (await items.MoveNextAsync()) total = await func(total, items.Current, token);
            return total;
        }
    }

    public static ValueTask<TAccumulate> AggregateAsync<TSource, TAccumulate>(
        this IAsyncEnumerable<TSource> source, TAccumulate seed, Func<TAccumulate, TSource, TAccumulate> func,
        CancellationToken cancellationToken = default) =>
        AggregateAsync(source, seed, Lift(func), cancellationToken);

    public static ValueTask<TAccumulate> AggregateAsync<TSource, TAccumulate>(
        this IAsyncEnumerable<TSource> source, TAccumulate seed,
        Func<TAccumulate, TSource, CancellationToken, ValueTask<TAccumulate>> func, CancellationToken cancellationToken = default) =>
        source.AggregateAsync(seed, func, Itself<TAccumulate>(), cancellationToken);

    public static ValueTask<TResult> AggregateAsync<TSource, TAccumulate, TResult>(
        this IAsyncEnumerable<TSource> source, TAccumulate seed, Func<TAccumulate, TSource, TAccumulate> func,
        Func<TAccumulate, TResult> resultSelector, CancellationToken cancellationToken = default) =>
        AggregateAsync(source, seed, Lift(func), Lift(resultSelector), cancellationToken);

    public static ValueTask<TResult> AggregateAsync<TSource, TAccumulate, TResult>(
        this IAsyncEnumerable<TSource> source, TAccumulate seed,
        Func<TAccumulate, TSource, CancellationToken, ValueTask<TAccumulate>> func,
        Func<TAccumulate, CancellationToken, ValueTask<TResult>> resultSelector, CancellationToken cancellationToken = default)
    {
        ArgumentNullException.ThrowIfNull(source);
        ArgumentNullException.ThrowIfNull(func);
        ArgumentNullException.ThrowIfNull(resultSelector);
        return Run(cancellationToken);

        async ValueTask<TResult> Run(CancellationToken token)
        {
            await foreach (TSource item in source.WithCancellation(token)) seed = await func(seed, item, token);
            return await resultSelector(seed, token);
        }
    }

    public static ValueTask<int> CountAsync<TSource>(
        this IAsyncEnumerable<TSource> source, CancellationToken cancellationToken = default) =>
        source.AggregateAsync(0, (count, _) => checked(count + 1), cancellationToken);

    public static ValueTask<int> CountAsync<TSource>(
        this IAsyncEnumerable<TSource> source, Func<TSource, bool> predicate, CancellationToken cancellationToken = default) =>
        CountAsync(source, Lift(predicate), cancellationToken);

    public static ValueTask<int> CountAsync<TSource>(
        this IAsyncEnumerable<TSource> source, Func<TSource, CancellationToken, ValueTask<bool>> predicate,
        CancellationToken cancellationToken = default) =>
        source.Where(predicate).CountAsync(cancellationToken);

    public static ValueTask<long> LongCountAsync<TSource>(
        this IAsyncEnumerable<TSource> source, CancellationToken cancellationToken = default) =>
        source.AggregateAsync(0L, (count, _) => checked(count + 1), cancellationToken);

    public static ValueTask<long> LongCountAsync<TSource>(
        this IAsyncEnumerable<TSource> source, Func<TSource, bool> predicate, CancellationToken cancellationToken = default) =>
        LongCountAsync(source, Lift(predicate), cancellationToken);

    public static ValueTask<long> LongCountAsync<TSource>(
        this IAsyncEnumerable<TSource> source, Func<TSource, CancellationToken, ValueTask<bool>> predicate,
        CancellationToken cancellationToken = default) =>
        source.Where(predicate).LongCountAsync(cancellationToken);

    public static ValueTask<int> SumAsync(this IAsyncEnumerable<int> source, CancellationToken cancellationToken = default) =>
        source.AggregateAsync(0, (sum, value) => checked(sum + value), cancellationToken);

    public static ValueTask<double> AverageAsync(this IAsyncEnumerable<int> source, CancellationToken cancellationToken = default) =>
        Reduce(source, values => values.Average(), cancellationToken);

    public static ValueTask<int?> SumAsync(this IAsyncEnumerable<int?> source, CancellationToken cancellationToken = default) =>
        source.AggregateAsync(0, (sum, value) => checked(sum + (value ?? 0)), sum => (int?)sum, cancellationToken);

    public static ValueTask<double?> AverageAsync(this IAsyncEnumerable<int?> source, CancellationToken cancellationToken = default) =>
        Reduce(source, values => values.Average(), cancellationToken);

    public static ValueTask<long> SumAsync(this IAsyncEnumerable<long> source, CancellationToken cancellationToken = default) =>
        source.AggregateAsync(0L, (sum, value) => checked(sum + value), cancellationToken);

    public static ValueTask<double> AverageAsync(this IAsyncEnumerable<long> source, CancellationToken cancellationToken = default) =>
        Reduce(source, values => values.Average(), cancellationToken);

    public static ValueTask<long?> SumAsync(this IAsyncEnumerable<long?> source, CancellationToken cancellationToken = default) =>
        source.AggregateAsync(0L, (sum, value) => checked(sum + (value ?? 0)), sum => (long?)sum, cancellationToken);

    public static ValueTask<double?> AverageAsync(this IAsyncEnumerable<long?> source, CancellationToken cancellationToken = default) =>
        Reduce(source, values => values.Average(), cancellationToken);

    public static ValueTask<float> SumAsync(this IAsyncEnumerable<float> source, CancellationToken cancellationToken = default) =>
        source.AggregateAsync(0.0, (sum, value) => sum + value, sum => (float)sum, cancellationToken);

    public static ValueTask<float> AverageAsync(this IAsyncEnumerable<float> source, CancellationToken cancellationToken = default) =>
        Reduce(source, values => values.Average(), cancellationToken);

    public static ValueTask<float?> SumAsync(this IAsyncEnumerable<float?> source, CancellationToken cancellationToken = default) =>
        source.AggregateAsync(0.0, (sum, value) => sum + (value ?? 0), sum => (float?)sum, cancellationToken);

    public static ValueTask<float?> AverageAsync(this IAsyncEnumerable<float?> source, CancellationToken cancellationToken = default) =>
        Reduce(source, values => values.Average(), cancellationToken);

    public static ValueTask<double> SumAsync(this IAsyncEnumerable<double> source, CancellationToken cancellationToken = default) =>
        source.AggregateAsync(0.0, (sum, value) => sum + value, cancellationToken);

    public static ValueTask<double> AverageAsync(this IAsyncEnumerable<double> source, CancellationToken cancellationToken = default) =>
        Reduce(source, values => values.Average(), cancellationToken);

    public static ValueTask<double?> SumAsync(this IAsyncEnumerable<double?> source, CancellationToken cancellationToken = default) =>
        source.AggregateAsync(0.0, (sum, value) => sum + (value ?? 0), sum => (double?)sum, cancellationToken);

    public static ValueTask<double?> AverageAsync(this IAsyncEnumerable<double?> source, CancellationToken cancellationToken = default) =>
        Reduce(source, values => values.Average(), cancellationToken);

    public static ValueTask<decimal> SumAsync(this IAsyncEnumerable<decimal> source, CancellationToken cancellationToken = default) =>
        source.AggregateAsync(0m, (sum, value) => sum + value, cancellationToken);

    public static ValueTask<decimal> AverageAsync(this IAsyncEnumerable<decimal> source, CancellationToken cancellationToken = default) =>
        Reduce(source, values => values.Average(), cancellationToken);

    public static ValueTask<decimal?> SumAsync(this IAsyncEnumerable<decimal?> source, CancellationToken cancellationToken = default) =>
        source.AggregateAsync(0m, (sum, value) => sum + (value ?? 0), sum => (decimal?)sum, cancellationToken);

    public static ValueTask<decimal?> AverageAsync(
        this IAsyncEnumerable<decimal?> source, CancellationToken cancellationToken = default) =>
        Reduce(source, values => values.Average(), cancellationToken);

    public static ValueTask<TSource> MinAsync<TSource>(
        this IAsyncEnumerable<TSource> source, IComparer<TSource> comparer = null, CancellationToken cancellationToken = default) =>
        Reduce(source, items => items.Min(comparer), cancellationToken);

    public static ValueTask<TSource> MinByAsync<TSource, TKey>(
        this IAsyncEnumerable<TSource> source, Func<TSource, TKey> keySelector, IComparer<TKey> comparer = null,
        CancellationToken cancellationToken = default) =>
        MinByAsync(source, Lift(keySelector), comparer, cancellationToken);

    public static ValueTask<TSource> MinByAsync<TSource, TKey>(
        this IAsyncEnumerable<TSource> source, Func<TSource, CancellationToken, ValueTask<TKey>> keySelector,
        IComparer<TKey> comparer = null, CancellationToken cancellationToken = default)
    {
        ArgumentNullException.ThrowIfNull(source);
        ArgumentNullException.ThrowIfNull(keySelector);
        return Run(cancellationToken);

        async ValueTask<TSource> Run(CancellationToken token)
        {
            var (items, keys) = (new List<TSource>(), new List<TKey>());
            await foreach (TSource item in source.WithCancellation(token))
            {
                items.Add(item);
                keys.Add(await keySelector(item, token));
            }
            return items.Count == 0 ? items.MinBy(_ => 0) : items[Enumerable.Range(0, items.Count).MinBy(index => keys[index], comparer)];
        }
    }

    public static ValueTask<TSource> MaxAsync<TSource>(
        this IAsyncEnumerable<TSource> source, IComparer<TSource> comparer = null, CancellationToken cancellationToken = default) =>
        Reduce(source, items => items.Max(comparer), cancellationToken);

    public static ValueTask<TSource> MaxByAsync<TSource, TKey>(
        this IAsyncEnumerable<TSource> source, Func<TSource, TKey> keySelector, IComparer<TKey> comparer = null,
        CancellationToken cancellationToken = default) =>
        MaxByAsync(source, Lift(keySelector), comparer, cancellationToken);

    public static ValueTask<TSource> MaxByAsync<TSource, TKey>(
        this IAsyncEnumerable<TSource> source, Func<TSource, CancellationToken, ValueTask<TKey>> keySelector,
        IComparer<TKey> comparer = null, CancellationToken cancellationToken = default)
    {
        ArgumentNullException.ThrowIfNull(source);
        ArgumentNullException.ThrowIfNull(keySelector);
        return Run(cancellationToken);

        async ValueTask<TSource> Run(CancellationToken token)
        {
            var (items, keys) = (new List<TSource>(), new List<TKey>());
            await foreach (TSource item in source.WithCancellation(token))
            {
                items.Add(item);
                keys.Add(await keySelector(item, token));
            }
            return items.Count == 0 ? items.MaxBy(_ => 0) : items[Enumerable.Range(0, items.Count).MaxBy(index => keys[index], comparer)];
        }
    }
}
