using System.Threading;
using System.Threading.Tasks;

namespace System.Linq;

public static partial class AsyncEnumerable
{
    public static IAsyncEnumerable<TSource> Where<TSource>(this IAsyncEnumerable<TSource> source, Func<TSource, bool> predicate) =>
        Where(source, Lift(predicate));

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

    public static IAsyncEnumerable<TSource> Where<TSource>(this IAsyncEnumerable<TSource> source, Func<TSource, int, bool> predicate) =>
        Where(source, Lift(predicate));

    public static IAsyncEnumerable<TSource> Where<TSource>(
        this IAsyncEnumerable<TSource> source, Func<TSource, int, CancellationToken, ValueTask<bool>> predicate)
    {
        ArgumentNullException.ThrowIfNull(source);
        ArgumentNullException.ThrowIfNull(predicate);
        return Iterate(default);

        async IAsyncEnumerable<TSource> Iterate([EnumeratorCancellation] CancellationToken token)
        {
            int index = -1;
            await foreach (TSource item in source.WithCancellation(token))
            {
                if (await predicate(item, checked(++index), token)) yield return item;
            }
        }
    }

    public static IAsyncEnumerable<TResult> Select<TSource, TResult>(
        this IAsyncEnumerable<TSource> source, Func<TSource, TResult> selector) =>
        Select(source, Lift(selector));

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

    public static IAsyncEnumerable<TResult> Select<TSource, TResult>(
        this IAsyncEnumerable<TSource> source, Func<TSource, int, TResult> selector) =>
        Select(source, Lift(selector));

    public static IAsyncEnumerable<TResult> Select<TSource, TResult>(
        this IAsyncEnumerable<TSource> source, Func<TSource, int, CancellationToken, ValueTask<TResult>> selector)
    {
        ArgumentNullException.ThrowIfNull(source);
        ArgumentNullException.ThrowIfNull(selector);
        return Iterate(default);

        async IAsyncEnumerable<TResult> Iterate([EnumeratorCancellation] CancellationToken token)
        {
            int index = -1;
            await foreach (TSource item in source.WithCancellation(token)) yield return await selector(item, checked(++index), token);
        }
    }

    public static IAsyncEnumerable<(int Index, TSource Item)> Index<TSource>(this IAsyncEnumerable<TSource> source) =>
        source.Select((TSource item, int index) => (index, item));

    public static IAsyncEnumerable<TResult> Cast<TResult>(this IAsyncEnumerable<object> source) =>
        source as IAsyncEnumerable<TResult> ?? source.Select(item => (TResult)item);

    public static IAsyncEnumerable<TResult> OfType<TResult>(this IAsyncEnumerable<object> source) =>
        source.Where(item => item is TResult).Select(item => (TResult)item);

    public static IAsyncEnumerable<TResult> SelectMany<TSource, TResult>(
        this IAsyncEnumerable<TSource> source, Func<TSource, IEnumerable<TResult>> selector) =>
        SelectMany(source, Lift(selector));

    public static IAsyncEnumerable<TResult> SelectMany<TSource, TResult>(
        this IAsyncEnumerable<TSource> source, Func<TSource, CancellationToken, ValueTask<IEnumerable<TResult>>> selector) =>
        source.SelectMany(Unindexed(selector));

    public static IAsyncEnumerable<TResult> SelectMany<TSource, TResult>(
        this IAsyncEnumerable<TSource> source, Func<TSource, int, IEnumerable<TResult>> selector) =>
        SelectMany(source, Lift(selector));

    public static IAsyncEnumerable<TResult> SelectMany<TSource, TResult>(
        this IAsyncEnumerable<TSource> source, Func<TSource, int, CancellationToken, ValueTask<IEnumerable<TResult>>> selector) =>
        Flatten(source.Select(selector).Select(items => items.ToAsyncEnumerable()));

    public static IAsyncEnumerable<TResult> SelectMany<TSource, TResult>(
        this IAsyncEnumerable<TSource> source, Func<TSource, IAsyncEnumerable<TResult>> selector) =>
        Flatten(source.Select(selector));

    public static IAsyncEnumerable<TResult> SelectMany<TSource, TResult>(
        this IAsyncEnumerable<TSource> source, Func<TSource, int, IAsyncEnumerable<TResult>> selector) =>
        Flatten(source.Select(selector));

    public static IAsyncEnumerable<TResult> SelectMany<TSource, TCollection, TResult>(
        this IAsyncEnumerable<TSource> source, Func<TSource, IEnumerable<TCollection>> collectionSelector,
        Func<TSource, TCollection, TResult> resultSelector) =>
        SelectMany(source, Lift(collectionSelector), Lift(resultSelector));

    public static IAsyncEnumerable<TResult> SelectMany<TSource, TCollection, TResult>(
        this IAsyncEnumerable<TSource> source, Func<TSource, CancellationToken, ValueTask<IEnumerable<TCollection>>> collectionSelector,
        Func<TSource, TCollection, CancellationToken, ValueTask<TResult>> resultSelector) =>
        source.SelectMany(Unindexed(collectionSelector), resultSelector);

    public static IAsyncEnumerable<TResult> SelectMany<TSource, TCollection, TResult>(
        this IAsyncEnumerable<TSource> source, Func<TSource, int, IEnumerable<TCollection>> collectionSelector,
        Func<TSource, TCollection, TResult> resultSelector) =>
        SelectMany(source, Lift(collectionSelector), Lift(resultSelector));

    public static IAsyncEnumerable<TResult> SelectMany<TSource, TCollection, TResult>(
        this IAsyncEnumerable<TSource> source,
        Func<TSource, int, CancellationToken, ValueTask<IEnumerable<TCollection>>> collectionSelector,
        Func<TSource, TCollection, CancellationToken, ValueTask<TResult>> resultSelector)
    {
        ArgumentNullException.ThrowIfNull(source);
        ArgumentNullException.ThrowIfNull(collectionSelector);
        ArgumentNullException.ThrowIfNull(resultSelector);
        return Iterate(default);

        async IAsyncEnumerable<TResult> Iterate([EnumeratorCancellation] CancellationToken token)
        {
            int index = -1;
            await foreach (TSource item in source.WithCancellation(token))
            {
                foreach (TCollection part in await collectionSelector(item, checked(++index), token))
                {
                    yield return await resultSelector(item, part, token);
                }
            }
        }
    }

    public static IAsyncEnumerable<TResult> SelectMany<TSource, TCollection, TResult>(
        this IAsyncEnumerable<TSource> source, Func<TSource, IAsyncEnumerable<TCollection>> collectionSelector,
        Func<TSource, TCollection, TResult> resultSelector) =>
        SelectMany(source, collectionSelector, Lift(resultSelector));

    public static IAsyncEnumerable<TResult> SelectMany<TSource, TCollection, TResult>(
        this IAsyncEnumerable<TSource> source, Func<TSource, IAsyncEnumerable<TCollection>> collectionSelector,
        Func<TSource, TCollection, CancellationToken, ValueTask<TResult>> resultSelector) =>
        source.SelectMany(collectionSelector == null ? null : (TSource item, int _) => collectionSelector(item), resultSelector);

    public static IAsyncEnumerable<TResult> SelectMany<TSource, TCollection, TResult>(
        this IAsyncEnumerable<TSource> source, Func<TSource, int, IAsyncEnumerable<TCollection>> collectionSelector,
        Func<TSource, TCollection, CancellationToken, ValueTask<TResult>> resultSelector)
    {
        ArgumentNullException.ThrowIfNull(source);
        ArgumentNullException.ThrowIfNull(collectionSelector);
        ArgumentNullException.ThrowIfNull(resultSelector);
        return Iterate(default);

        async IAsyncEnumerable<TResult> Iterate([EnumeratorCancellation] CancellationToken token)
        {
            int index = -1;
            await foreach (TSource item in source.WithCancellation(token))
            {
                IAsyncEnumerable<TCollection> parts = collectionSelector(item, checked(++index));
                await foreach (TCollection part in parts.WithCancellation(token)) yield return await resultSelector(item, part, token);
            }
        }
    }

    private static async IAsyncEnumerable<T> Flatten<T>(
        IAsyncEnumerable<IAsyncEnumerable<T>> sequences, [EnumeratorCancellation] CancellationToken token = default)
    {
        await foreach (IAsyncEnumerable<T> sequence in sequences.WithCancellation(token))
        {
            await foreach (T item in sequence.WithCancellation(token)) yield return item;
        }
    }

    public static IAsyncEnumerable<TResult> Zip<TFirst, TSecond, TResult>(
        this IAsyncEnumerable<TFirst> first, IAsyncEnumerable<TSecond> second, Func<TFirst, TSecond, TResult> resultSelector) =>
        Zip(first, second, Lift(resultSelector));

    public static IAsyncEnumerable<TResult> Zip<TFirst, TSecond, TResult>(
        this IAsyncEnumerable<TFirst> first, IAsyncEnumerable<TSecond> second,
        Func<TFirst, TSecond, CancellationToken, ValueTask<TResult>> resultSelector)
    {
        ArgumentNullException.ThrowIfNull(first);
        ArgumentNullException.ThrowIfNull(second);
        ArgumentNullException.ThrowIfNull(resultSelector);
        return Iterate(default);

        async IAsyncEnumerable<TResult> Iterate([EnumeratorCancellation] CancellationToken token)
        {
            await using IAsyncEnumerator<TFirst> left = first.GetAsyncEnumerator(token);
            await using IAsyncEnumerator<TSecond> right = second.GetAsyncEnumerator(token);
            while (await left.MoveNextAsync() && await right.MoveNextAsync())
            {
                yield return await resultSelector(left.Current, right.Current, token);
            }
        }
    }

    public static IAsyncEnumerable<(TFirst First, TSecond Second)> Zip<TFirst, TSecond>(
        this IAsyncEnumerable<TFirst> first, IAsyncEnumerable<TSecond> second) =>
        first.Zip(second, (left, right) => (left, right));

    public static IAsyncEnumerable<(TFirst First, TSecond Second, TThird Third)> Zip<TFirst, TSecond, TThird>(
        this IAsyncEnumerable<TFirst> first, IAsyncEnumerable<TSecond> second, IAsyncEnumerable<TThird> third) =>
        first.Zip(second).Zip(third ?? throw new ArgumentNullException(nameof(third)), (pair, last) => (pair.First, pair.Second, last));
}
