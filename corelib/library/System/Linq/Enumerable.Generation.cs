using System.Numerics;

namespace System.Linq;

public static partial class Enumerable
{
    public static IEnumerable<TResult> Empty<TResult>() => Array.Empty<TResult>();

    public static IEnumerable<int> Range(int start, int count)
    {
        if (count < 0 || (long)start + count - 1 > int.MaxValue) throw CollectionErrors.OutOfRange(nameof(count));
        return new RangeIterator(start, count);
    }

    public static IEnumerable<TResult> Repeat<TResult>(TResult element, int count) =>
        count < 0 ? throw CollectionErrors.OutOfRange(nameof(count)) : new RepeatIterator<TResult>(element, count);

    public static IEnumerable<T> InfiniteSequence<T>(T start, T step) where T : IAdditionOperators<T, T, T>
    {
        for (; ; start += step) yield return start;
    }

    public static IEnumerable<T> Sequence<T>(T start, T endInclusive, T step) where T : INumber<T>
    {
        if (T.IsNaN(start)) throw CollectionErrors.OutOfRange(nameof(start));
        if (T.IsNaN(step) || (T.IsZero(step) && start != endInclusive)) throw CollectionErrors.OutOfRange(nameof(step));
        bool rising = step > T.Zero;
        if (!(rising ? start <= endInclusive : start >= endInclusive)) throw CollectionErrors.OutOfRange(nameof(endInclusive));
        return Iterate();

        IEnumerable<T> Iterate()
        {
            for (T value = start; ;)
            {
                yield return value;
                if (value == endInclusive) break;
                T next = value + step;
                // A sum that fails to move on has wrapped round or run out of precision.
                if (rising ? next <= value || next > endInclusive : next >= value || next < endInclusive) break;
                value = next;
            }
        }
    }

    public static IEnumerable<TSource> Concat<TSource>(this IEnumerable<TSource> first, IEnumerable<TSource> second)
    {
        ArgumentNullException.ThrowIfNull(first);
        ArgumentNullException.ThrowIfNull(second);
        return new ConcatIterator<TSource>(first, second);
    }

    public static IEnumerable<TSource> Append<TSource>(this IEnumerable<TSource> source, TSource element)
    {
        ArgumentNullException.ThrowIfNull(source);
        return new ConcatIterator<TSource>(source, new[] { element });
    }

    public static IEnumerable<TSource> Prepend<TSource>(this IEnumerable<TSource> source, TSource element)
    {
        ArgumentNullException.ThrowIfNull(source);
        return new ConcatIterator<TSource>(new[] { element }, source);
    }

    public static IEnumerable<TSource> DefaultIfEmpty<TSource>(this IEnumerable<TSource> source) => source.DefaultIfEmpty(default);

    public static IEnumerable<TSource> DefaultIfEmpty<TSource>(this IEnumerable<TSource> source, TSource defaultValue)
    {
        ArgumentNullException.ThrowIfNull(source);
        return Iterate();

        IEnumerable<TSource> Iterate()
        {
            bool empty = true;
            foreach (TSource item in source)
            {
                empty = false;
                yield return item;
            }
            if (empty) yield return defaultValue;
        }
    }
}
