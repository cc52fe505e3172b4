using System.Threading;
using System.Threading.Tasks;

namespace System.Linq;

public static partial class AsyncEnumerable
{
    public static IAsyncEnumerable<TSource> Append<TSource>(this IAsyncEnumerable<TSource> source, TSource element)
    {
        ArgumentNullException.ThrowIfNull(source);
        return Iterate(default);

        async IAsyncEnumerable<TSource> Iterate([EnumeratorCancellation] CancellationToken token)
        {
            await foreach (TSource item in source.WithCancellation(token)) yield return item;
            yield return element;
        }
    }

    public static IAsyncEnumerable<TSource> Prepend<TSource>(this IAsyncEnumerable<TSource> source, TSource element)
    {
        ArgumentNullException.ThrowIfNull(source);
        return Iterate(default);

        async IAsyncEnumerable<TSource> Iterate([EnumeratorCancellation] CancellationToken token)
        {
            yield return element;
            await foreach (TSource item in source.WithCancellation(token)) yield return item;
        }
    }

    public static IAsyncEnumerable<TSource> Concat<TSource>(this IAsyncEnumerable<TSource> first, IAsyncEnumerable<TSource> second)
    {
        ArgumentNullException.ThrowIfNull(first);
        ArgumentNullException.ThrowIfNull(second);
        return Iterate(default);

        async IAsyncEnumerable<TSource> Iterate([EnumeratorCancellation] CancellationToken token)
        {
            await foreach (TSource item in first.WithCancellation(token)) yield return item;
            await foreach (TSource item in second.WithCancellation(token)) yield return item;
        }
    }

    public static IAsyncEnumerable<TSource> DefaultIfEmpty<TSource>(this IAsyncEnumerable<TSource> source) =>
        source.DefaultIfEmpty(default);

    public static IAsyncEnumerable<TSource> DefaultIfEmpty<TSource>(this IAsyncEnumerable<TSource> source, TSource defaultValue)
    {
        ArgumentNullException.ThrowIfNull(source);
        return Iterate(default);

        async IAsyncEnumerable<TSource> Iterate([EnumeratorCancellation] CancellationToken token)
        {
            bool isEmpty = true;
            await foreach (TSource item in source.WithCancellation(token))
            {
                isEmpty = false;
                yield return item;
            }
            if (isEmpty) yield return defaultValue;
        }
    }

    public static IAsyncEnumerable<TSource[]> Chunk<TSource>(this IAsyncEnumerable<TSource> source, int size)
    {
        ArgumentNullException.ThrowIfNull(source);
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(size);
        return Iterate(default);

        async IAsyncEnumerable<TSource[]> Iterate([EnumeratorCancellation] CancellationToken token)
        {
            var chunk = new List<TSource>();
            await foreach (TSource item in source.WithCancellation(token))
            {
                chunk.Add(item);
                if (chunk.Count < size) continue;
                yield return chunk.ToArray();
                chunk.Clear();
            }
            if (chunk.Count > 0) yield return chunk.ToArray();
        }
    }

    public static IAsyncEnumerable<TSource> Skip<TSource>(this IAsyncEnumerable<TSource> source, int count)
    {
        ArgumentNullException.ThrowIfNull(source);
        return Iterate(default);

        async IAsyncEnumerable<TSource> Iterate([EnumeratorCancellation] CancellationToken token)
        {
            int remaining = count;
            await foreach (TSource item in source.WithCancellation(token))
            {
                if (remaining > 0) remaining--;
                else yield return item;
            }
        }
    }

    public static IAsyncEnumerable<TSource> Take<TSource>(this IAsyncEnumerable<TSource> source, int count)
    {
        ArgumentNullException.ThrowIfNull(source);
        return Iterate(default);

        async IAsyncEnumerable<TSource> Iterate([EnumeratorCancellation] CancellationToken token)
        {
            int remaining = count;
            if (remaining <= 0) yield break;
            await foreach (TSource item in source.WithCancellation(token))
            {
                yield return item;
                if (--remaining == 0) break;
            }
        }
    }

    public static IAsyncEnumerable<TSource> Take<TSource>(this IAsyncEnumerable<TSource> source, Range range) =>
        (range.Start.IsFromEnd, range.End.IsFromEnd) switch
        {
            (false, false) => source.Skip(range.Start.Value).Take(range.End.Value - range.Start.Value),
            (false, true) => source.Skip(range.Start.Value).SkipLast(range.End.Value),
            (true, true) => source.TakeLast(range.Start.Value).SkipLast(range.End.Value),
            (true, false) =>
                source.Index().TakeLast(range.Start.Value).TakeWhile(pair => pair.Index < range.End.Value).Select(pair => pair.Item),
        };

    public static IAsyncEnumerable<TSource> SkipLast<TSource>(this IAsyncEnumerable<TSource> source, int count)
    {
        ArgumentNullException.ThrowIfNull(source);
        return Iterate(default);

        async IAsyncEnumerable<TSource> Iterate([EnumeratorCancellation] CancellationToken token)
        {
            var held = new Queue<TSource>();
            await foreach (TSource item in source.WithCancellation(token))
            {
                held.Enqueue(item);
                if (held.Count > count) yield return held.Dequeue();
            }
        }
    }

    public static IAsyncEnumerable<TSource> TakeLast<TSource>(this IAsyncEnumerable<TSource> source, int count)
    {
        ArgumentNullException.ThrowIfNull(source);
        return Iterate(default);

        async IAsyncEnumerable<TSource> Iterate([EnumeratorCancellation] CancellationToken token)
        {
            if (count <= 0) yield break;
            var held = new Queue<TSource>();
            await foreach (TSource item in source.WithCancellation(token))
            {
                if (held.Count == count) held.Dequeue();
                held.Enqueue(item);
            }
            foreach (TSource item in held) yield return item;
        }
    }

    public static IAsyncEnumerable<TSource> SkipWhile<TSource>(this IAsyncEnumerable<TSource> source, Func<TSource, bool> predicate) =>
        SkipWhile(source, Lift(predicate));

    public static IAsyncEnumerable<TSource> SkipWhile<TSource>(
        this IAsyncEnumerable<TSource> source, Func<TSource, CancellationToken, ValueTask<bool>> predicate) =>
        source.SkipWhile(Unindexed(predicate));

    public static IAsyncEnumerable<TSource> TakeWhile<TSource>(this IAsyncEnumerable<TSource> source, Func<TSource, bool> predicate) =>
        TakeWhile(source, Lift(predicate));

    public static IAsyncEnumerable<TSource> TakeWhile<TSource>(
        this IAsyncEnumerable<TSource> source, Func<TSource, CancellationToken, ValueTask<bool>> predicate) =>
        source.TakeWhile(Unindexed(predicate));

    public static IAsyncEnumerable<TSource> SkipWhile<TSource>(
        this IAsyncEnumerable<TSource> source, Func<TSource, int, bool> predicate) =>
        SkipWhile(source, Lift(predicate));

    public static IAsyncEnumerable<TSource> SkipWhile<TSource>(
        this IAsyncEnumerable<TSource> source, Func<TSource, int, CancellationToken, ValueTask<bool>> predicate)
    {
        ArgumentNullException.ThrowIfNull(source);
        ArgumentNullException.ThrowIfNull(predicate);
        return Iterate(default);

        async IAsyncEnumerable<TSource> Iterate([EnumeratorCancellation] CancellationToken token)
        {
            int index = -1;
            bool isSkipping = true;
            await foreach (TSource item in source.WithCancellation(token))
            {
                isSkipping = isSkipping && await predicate(item, checked(++index), token);
                if (!isSkipping) yield return item;
            }
        }
    }

    public static IAsyncEnumerable<TSource> TakeWhile<TSource>(
        this IAsyncEnumerable<TSource> source, Func<TSource, int, bool> predicate) =>
        TakeWhile(source, Lift(predicate));

    public static IAsyncEnumerable<TSource> TakeWhile<TSource>(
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
                if (!await predicate(item, checked(++index), token)) break;
                yield return item;
            }
        }
    }
}
