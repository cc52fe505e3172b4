using System.Threading;
using System.Threading.Tasks;

namespace System.Linq;

/// <summary>The common operators on asynchronous sequences.</summary>
public static class AsyncEnumerable
{
    public static IAsyncEnumerable<TResult> Empty<TResult>() => Enumerable.Empty<TResult>().ToAsyncEnumerable();
    public static IAsyncEnumerable<int> Range(int start, int count) => Enumerable.Range(start, count).ToAsyncEnumerable();

    public static IAsyncEnumerable<TResult> Repeat<TResult>(TResult element, int count) =>
        Enumerable.Repeat(element, count).ToAsyncEnumerable();

    public static IAsyncEnumerable<TSource> ToAsyncEnumerable<TSource>(this IEnumerable<TSource> source)
    {
        ArgumentNullException.ThrowIfNull(source);
        return Iterate();

        async IAsyncEnumerable<TSource> Iterate()
        {
            foreach (TSource item in source) yield return item;
        }
    }

    public static IAsyncEnumerable<TSource> Where<TSource>(this IAsyncEnumerable<TSource> source, Func<TSource, bool> predicate) =>
        source.Where(Lift(predicate));

    public static IAsyncEnumerable<TSource> Where<TSource>(
        this IAsyncEnumerable<TSource> source, Func<TSource, CancellationToken, ValueTask<bool>> predicate)
    {
        ArgumentNullException.ThrowIfNull(source);
        ArgumentNullException.ThrowIfNull(predicate);
        return Iterate(default);

        async IAsyncEnumerable<TSource> Iterate([EnumeratorCancellation] CancellationToken token)
        {
            await foreach (TSource item in source.WithCancellation(token))
            {
                if (await predicate(item, token)) yield return item;
            }
        }
    }

    public static IAsyncEnumerable<TResult> Select<TSource, TResult>(
        this IAsyncEnumerable<TSource> source, Func<TSource, TResult> selector) =>
        source.Select(Lift(selector));

    public static IAsyncEnumerable<TResult> Select<TSource, TResult>(
        this IAsyncEnumerable<TSource> source, Func<TSource, CancellationToken, ValueTask<TResult>> selector)
    {
        ArgumentNullException.ThrowIfNull(source);
        ArgumentNullException.ThrowIfNull(selector);
        return Iterate(default);

        async IAsyncEnumerable<TResult> Iterate([EnumeratorCancellation] CancellationToken token)
        {
            await foreach (TSource item in source.WithCancellation(token)) yield return await selector(item, token);
        }
    }

    private static Func<T, CancellationToken, ValueTask<TResult>> Lift<T, TResult>(Func<T, TResult> function) =>
        function == null ? null : (item, _) => new ValueTask<TResult>(function(item));

    public static IAsyncEnumerable<TSource> Skip<TSource>(this IAsyncEnumerable<TSource> source, int count) =>
        Slice(source, count, long.MaxValue);

    public static IAsyncEnumerable<TSource> Take<TSource>(this IAsyncEnumerable<TSource> source, int count) => Slice(source, 0, count);

    private static IAsyncEnumerable<T> Slice<T>(IAsyncEnumerable<T> source, long start, long end)
    {
        ArgumentNullException.ThrowIfNull(source);
        return end > 0 ? Iterate(default) : Empty<T>();

        async IAsyncEnumerable<T> Iterate([EnumeratorCancellation] CancellationToken token)
        {
            long position = 0;
            await foreach (T item in source.WithCancellation(token))
            {
                if (position >= start) yield return item;
                if (++position == end) break;
            }
        }
    }

    public static ValueTask<List<TSource>> ToListAsync<TSource>(
        this IAsyncEnumerable<TSource> source, CancellationToken cancellationToken = default) =>
        Reduce(source, list => list, cancellationToken);

    public static ValueTask<TSource[]> ToArrayAsync<TSource>(
        this IAsyncEnumerable<TSource> source, CancellationToken cancellationToken = default) =>
        Reduce(source, list => list.ToArray(), cancellationToken);

    public static ValueTask<bool> AnyAsync<TSource>(this IAsyncEnumerable<TSource> source, CancellationToken cancellationToken = default) =>
        Reduce(source.Take(1), Enumerable.Any, cancellationToken);

    public static ValueTask<bool> AnyAsync<TSource>(
        this IAsyncEnumerable<TSource> source, Func<TSource, bool> predicate, CancellationToken cancellationToken = default) =>
        source.Where(predicate).AnyAsync(cancellationToken);

    public static ValueTask<TSource> FirstAsync<TSource>(
        this IAsyncEnumerable<TSource> source, CancellationToken cancellationToken = default) =>
        Reduce(source.Take(1), Enumerable.First, cancellationToken);

    public static ValueTask<TSource> FirstOrDefaultAsync<TSource>(
        this IAsyncEnumerable<TSource> source, CancellationToken cancellationToken = default) =>
        Reduce(source.Take(1), Enumerable.FirstOrDefault, cancellationToken);

    public static ValueTask<int> CountAsync<TSource>(this IAsyncEnumerable<TSource> source, CancellationToken cancellationToken = default) =>
        source.AggregateAsync(0, (count, _) => checked(count + 1), cancellationToken);

    public static ValueTask<int> SumAsync(this IAsyncEnumerable<int> source, CancellationToken cancellationToken = default) =>
        source.AggregateAsync(0, (sum, value) => checked(sum + value), cancellationToken);

    public static ValueTask<long> SumAsync(this IAsyncEnumerable<long> source, CancellationToken cancellationToken = default) =>
        source.AggregateAsync(0L, (sum, value) => checked(sum + value), cancellationToken);

    public static ValueTask<double> SumAsync(this IAsyncEnumerable<double> source, CancellationToken cancellationToken = default) =>
        source.AggregateAsync(0.0, (sum, value) => sum + value, cancellationToken);

    public static ValueTask<TAccumulate> AggregateAsync<TSource, TAccumulate>(
        this IAsyncEnumerable<TSource> source, TAccumulate seed, Func<TAccumulate, TSource, TAccumulate> func,
        CancellationToken cancellationToken = default)
    {
        ArgumentNullException.ThrowIfNull(source);
        ArgumentNullException.ThrowIfNull(func);
        return Fold();

        async ValueTask<TAccumulate> Fold()
        {
            await foreach (TSource item in source.WithCancellation(cancellationToken)) seed = func(seed, item);
            return seed;
        }
    }

    private static ValueTask<TResult> Reduce<T, TResult>(IAsyncEnumerable<T> source, Func<List<T>, TResult> finish, CancellationToken token)
    {
        ArgumentNullException.ThrowIfNull(source);
        return Gather();

        async ValueTask<TResult> Gather()
        {
            var list = new List<T>();
            await foreach (T item in source.WithCancellation(token)) list.Add(item);
            return finish(list);
        }
    }
}
