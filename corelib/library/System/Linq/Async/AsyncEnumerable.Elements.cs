using System.Threading;
using System.Threading.Tasks;

namespace System.Linq;

public static partial class AsyncEnumerable
{
    public static ValueTask<TSource> FirstAsync<TSource>(
        this IAsyncEnumerable<TSource> source, CancellationToken cancellationToken = default) =>
        Reduce(source.Take(1), found => found.First(), cancellationToken);

    public static ValueTask<TSource> FirstOrDefaultAsync<TSource>(
        this IAsyncEnumerable<TSource> source, CancellationToken cancellationToken = default) =>
        source.FirstOrDefaultAsync(default(TSource), cancellationToken);

    public static ValueTask<TSource> FirstOrDefaultAsync<TSource>(
        this IAsyncEnumerable<TSource> source, TSource defaultValue, CancellationToken cancellationToken = default) =>
        Reduce(source.Take(1), found => found.FirstOrDefault(defaultValue), cancellationToken);

    public static ValueTask<TSource> FirstAsync<TSource>(
        this IAsyncEnumerable<TSource> source, Func<TSource, bool> predicate, CancellationToken cancellationToken = default) =>
        FirstAsync(source, Lift(predicate), cancellationToken);

    public static ValueTask<TSource> FirstAsync<TSource>(
        this IAsyncEnumerable<TSource> source, Func<TSource, CancellationToken, ValueTask<bool>> predicate,
        CancellationToken cancellationToken = default) =>
        Reduce(source.Where(predicate).Take(1), found => found.First(_ => true), cancellationToken);

    public static ValueTask<TSource> FirstOrDefaultAsync<TSource>(
        this IAsyncEnumerable<TSource> source, Func<TSource, bool> predicate, CancellationToken cancellationToken = default) =>
        FirstOrDefaultAsync(source, Lift(predicate), cancellationToken);

    public static ValueTask<TSource> FirstOrDefaultAsync<TSource>(
        this IAsyncEnumerable<TSource> source, Func<TSource, CancellationToken, ValueTask<bool>> predicate,
        CancellationToken cancellationToken = default) =>
        source.FirstOrDefaultAsync(predicate, default(TSource), cancellationToken);

    public static ValueTask<TSource> FirstOrDefaultAsync<TSource>(
        this IAsyncEnumerable<TSource> source, Func<TSource, bool> predicate, TSource defaultValue,
        CancellationToken cancellationToken = default) =>
        FirstOrDefaultAsync(source, Lift(predicate), defaultValue, cancellationToken);

    public static ValueTask<TSource> FirstOrDefaultAsync<TSource>(
        this IAsyncEnumerable<TSource> source, Func<TSource, CancellationToken, ValueTask<bool>> predicate, TSource defaultValue,
        CancellationToken cancellationToken = default) =>
        Reduce(source.Where(predicate).Take(1), found => found.FirstOrDefault(_ => true, defaultValue), cancellationToken);

    public static ValueTask<TSource> LastAsync<TSource>(
        this IAsyncEnumerable<TSource> source, CancellationToken cancellationToken = default) =>
        Reduce(source.TakeLast(1), found => found.Last(), cancellationToken);

    public static ValueTask<TSource> LastOrDefaultAsync<TSource>(
        this IAsyncEnumerable<TSource> source, CancellationToken cancellationToken = default) =>
        source.LastOrDefaultAsync(default(TSource), cancellationToken);

    public static ValueTask<TSource> LastOrDefaultAsync<TSource>(
        this IAsyncEnumerable<TSource> source, TSource defaultValue, CancellationToken cancellationToken = default) =>
        Reduce(source.TakeLast(1), found => found.LastOrDefault(defaultValue), cancellationToken);

    public static ValueTask<TSource> LastAsync<TSource>(
        this IAsyncEnumerable<TSource> source, Func<TSource, bool> predicate, CancellationToken cancellationToken = default) =>
        LastAsync(source, Lift(predicate), cancellationToken);

    public static ValueTask<TSource> LastAsync<TSource>(
        this IAsyncEnumerable<TSource> source, Func<TSource, CancellationToken, ValueTask<bool>> predicate,
        CancellationToken cancellationToken = default) =>
        Reduce(source.Where(predicate).TakeLast(1), found => found.Last(_ => true), cancellationToken);

    public static ValueTask<TSource> LastOrDefaultAsync<TSource>(
        this IAsyncEnumerable<TSource> source, Func<TSource, bool> predicate, CancellationToken cancellationToken = default) =>
        LastOrDefaultAsync(source, Lift(predicate), cancellationToken);

    public static ValueTask<TSource> LastOrDefaultAsync<TSource>(
        this IAsyncEnumerable<TSource> source, Func<TSource, CancellationToken, ValueTask<bool>> predicate,
        CancellationToken cancellationToken = default) =>
        source.LastOrDefaultAsync(predicate, default(TSource), cancellationToken);

    public static ValueTask<TSource> LastOrDefaultAsync<TSource>(
        this IAsyncEnumerable<TSource> source, Func<TSource, bool> predicate, TSource defaultValue,
        CancellationToken cancellationToken = default) =>
        LastOrDefaultAsync(source, Lift(predicate), defaultValue, cancellationToken);

    public static ValueTask<TSource> LastOrDefaultAsync<TSource>(
        this IAsyncEnumerable<TSource> source, Func<TSource, CancellationToken, ValueTask<bool>> predicate, TSource defaultValue,
        CancellationToken cancellationToken = default) =>
        Reduce(source.Where(predicate).TakeLast(1), found => found.LastOrDefault(_ => true, defaultValue), cancellationToken);

    public static ValueTask<TSource> SingleAsync<TSource>(
        this IAsyncEnumerable<TSource> source, CancellationToken cancellationToken = default) =>
        Reduce(source.Take(2), found => found.Single(), cancellationToken);

    public static ValueTask<TSource> SingleOrDefaultAsync<TSource>(
        this IAsyncEnumerable<TSource> source, CancellationToken cancellationToken = default) =>
        source.SingleOrDefaultAsync(default(TSource), cancellationToken);

    public static ValueTask<TSource> SingleOrDefaultAsync<TSource>(
        this IAsyncEnumerable<TSource> source, TSource defaultValue, CancellationToken cancellationToken = default) =>
        Reduce(source.Take(2), found => found.SingleOrDefault(defaultValue), cancellationToken);

    public static ValueTask<TSource> SingleAsync<TSource>(
        this IAsyncEnumerable<TSource> source, Func<TSource, bool> predicate, CancellationToken cancellationToken = default) =>
        SingleAsync(source, Lift(predicate), cancellationToken);

    public static ValueTask<TSource> SingleAsync<TSource>(
        this IAsyncEnumerable<TSource> source, Func<TSource, CancellationToken, ValueTask<bool>> predicate,
        CancellationToken cancellationToken = default) =>
        Reduce(source.Where(predicate).Take(2), found => found.Single(_ => true), cancellationToken);

    public static ValueTask<TSource> SingleOrDefaultAsync<TSource>(
        this IAsyncEnumerable<TSource> source, Func<TSource, bool> predicate, CancellationToken cancellationToken = default) =>
        SingleOrDefaultAsync(source, Lift(predicate), cancellationToken);

    public static ValueTask<TSource> SingleOrDefaultAsync<TSource>(
        this IAsyncEnumerable<TSource> source, Func<TSource, CancellationToken, ValueTask<bool>> predicate,
        CancellationToken cancellationToken = default) =>
        source.SingleOrDefaultAsync(predicate, default(TSource), cancellationToken);

    public static ValueTask<TSource> SingleOrDefaultAsync<TSource>(
        this IAsyncEnumerable<TSource> source, Func<TSource, bool> predicate, TSource defaultValue,
        CancellationToken cancellationToken = default) =>
        SingleOrDefaultAsync(source, Lift(predicate), defaultValue, cancellationToken);

    public static ValueTask<TSource> SingleOrDefaultAsync<TSource>(
        this IAsyncEnumerable<TSource> source, Func<TSource, CancellationToken, ValueTask<bool>> predicate, TSource defaultValue,
        CancellationToken cancellationToken = default) =>
        Reduce(source.Where(predicate).Take(2), found => found.SingleOrDefault(_ => true, defaultValue), cancellationToken);

    public static ValueTask<TSource> ElementAtAsync<TSource>(
        this IAsyncEnumerable<TSource> source, int index, CancellationToken cancellationToken = default) =>
        Reduce(source.Skip(index).Take(index < 0 ? 0 : 1), found => found.ElementAt(0), cancellationToken);

    public static ValueTask<TSource> ElementAtAsync<TSource>(
        this IAsyncEnumerable<TSource> source, Index index, CancellationToken cancellationToken = default) =>
        index.IsFromEnd
            ? Reduce(source.TakeLast(index.Value), found => found.ElementAt(index), cancellationToken)
            : source.ElementAtAsync(index.Value, cancellationToken);

    public static ValueTask<TSource> ElementAtOrDefaultAsync<TSource>(
        this IAsyncEnumerable<TSource> source, int index, CancellationToken cancellationToken = default) =>
        Reduce(source.Skip(index).Take(index < 0 ? 0 : 1), found => found.ElementAtOrDefault(0), cancellationToken);

    public static ValueTask<TSource> ElementAtOrDefaultAsync<TSource>(
        this IAsyncEnumerable<TSource> source, Index index, CancellationToken cancellationToken = default) =>
        index.IsFromEnd
            ? Reduce(source.TakeLast(index.Value), found => found.ElementAtOrDefault(index), cancellationToken)
            : source.ElementAtOrDefaultAsync(index.Value, cancellationToken);

    public static ValueTask<bool> AnyAsync<TSource>(
        this IAsyncEnumerable<TSource> source, CancellationToken cancellationToken = default) =>
        Reduce(source.Take(1), found => found.Count > 0, cancellationToken);

    public static ValueTask<bool> AnyAsync<TSource>(
        this IAsyncEnumerable<TSource> source, Func<TSource, bool> predicate, CancellationToken cancellationToken = default) =>
        AnyAsync(source, Lift(predicate), cancellationToken);

    public static ValueTask<bool> AnyAsync<TSource>(
        this IAsyncEnumerable<TSource> source, Func<TSource, CancellationToken, ValueTask<bool>> predicate,
        CancellationToken cancellationToken = default) =>
        source.Where(predicate).AnyAsync(cancellationToken);

    public static ValueTask<bool> AllAsync<TSource>(
        this IAsyncEnumerable<TSource> source, Func<TSource, bool> predicate, CancellationToken cancellationToken = default) =>
        AllAsync(source, Lift(predicate), cancellationToken);

    public static ValueTask<bool> AllAsync<TSource>(
        this IAsyncEnumerable<TSource> source, Func<TSource, CancellationToken, ValueTask<bool>> predicate,
        CancellationToken cancellationToken = default) =>
        Reduce(source.SkipWhile(predicate).Take(1), found => found.Count == 0, cancellationToken);

    public static ValueTask<bool> ContainsAsync<TSource>(
        this IAsyncEnumerable<TSource> source, TSource value, IEqualityComparer<TSource> comparer = null,
        CancellationToken cancellationToken = default) =>
        source.AnyAsync(item => (comparer ?? EqualityComparer<TSource>.Default).Equals(item, value), cancellationToken);

    public static ValueTask<bool> SequenceEqualAsync<TSource>(
        this IAsyncEnumerable<TSource> first, IAsyncEnumerable<TSource> second, IEqualityComparer<TSource> comparer = null,
        CancellationToken cancellationToken = default)
    {
        ArgumentNullException.ThrowIfNull(first);
        ArgumentNullException.ThrowIfNull(second);
        comparer ??= EqualityComparer<TSource>.Default;
        return Run(cancellationToken);

        async ValueTask<bool> Run(CancellationToken token)
        {
            await using IAsyncEnumerator<TSource> left = first.GetAsyncEnumerator(token);
            await using IAsyncEnumerator<TSource> right = second.GetAsyncEnumerator(token);
            while (await left.MoveNextAsync())
            {
                if (!await right.MoveNextAsync() || !comparer.Equals(left.Current, right.Current)) return false;
            }
            return !await right.MoveNextAsync();
        }
    }
}
