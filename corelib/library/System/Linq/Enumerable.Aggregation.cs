using System.Collections;

namespace System.Linq;

[Preemptible]
public static partial class Enumerable
{
    public static bool Any<TSource>(this IEnumerable<TSource> source)
    {
        if (source.TryGetNonEnumeratedCount(out int count)) return count > 0;
        using var items = new Walker<TSource>(source);
        return items.Next(out _);
    }

    public static bool Any<TSource>(this IEnumerable<TSource> source, Func<TSource, bool> predicate) => Reaches(source, predicate, true);
    public static bool All<TSource>(this IEnumerable<TSource> source, Func<TSource, bool> predicate) => !Reaches(source, predicate, false);

    /// <summary>Whether the predicate gives <paramref name="answer"/> for some item.</summary>
    private static bool Reaches<T>(IEnumerable<T> source, Func<T, bool> predicate, bool answer)
    {
        ArgumentNullException.ThrowIfNull(source);
        ArgumentNullException.ThrowIfNull(predicate);
        if (!Sequences.TryGetSpan(source, out ReadOnlySpan<T> span)) return ReachesByEnumerating(source, predicate, answer);
        foreach (T item in span)
        {
            if (predicate(item) == answer) return true;
        }
        return false;
    }

    private static bool ReachesByEnumerating<T>(IEnumerable<T> source, Func<T, bool> predicate, bool answer)
    {
        foreach (T item in source)
        {
            if (predicate(item) == answer) return true;
        }
        return false;
    }

    public static bool Contains<TSource>(this IEnumerable<TSource> source, TSource value) =>
        source is ICollection<TSource> collection ? collection.Contains(value)
        : source is Iterator<TSource> query ? query.HasItem(value) : source.Contains(value, null);

    public static bool Contains<TSource>(this IEnumerable<TSource> source, TSource value, IEqualityComparer<TSource> comparer)
    {
        comparer ??= EqualityComparer<TSource>.Default;
        return source.Any(item => comparer.Equals(item, value));
    }

    public static bool SequenceEqual<TSource>(this IEnumerable<TSource> first, IEnumerable<TSource> second) =>
        first.SequenceEqual(second, null);

    public static bool SequenceEqual<TSource>(
        this IEnumerable<TSource> first, IEnumerable<TSource> second, IEqualityComparer<TSource> comparer)
    {
        ArgumentNullException.ThrowIfNull(first);
        ArgumentNullException.ThrowIfNull(second);
        if (first is ICollection<TSource> one && second is ICollection<TSource> other && one.Count != other.Count) return false;
        comparer ??= EqualityComparer<TSource>.Default;
        using var lefts = new Walker<TSource>(first);
        using var rights = new Walker<TSource>(second);
        while (lefts.Next(out TSource left))
        {
            if (!rights.Next(out TSource right) || !comparer.Equals(left, right)) return false;
        }
        return !rights.Next(out _);
    }

    public static bool TryGetNonEnumeratedCount<TSource>(this IEnumerable<TSource> source, out int count)
    {
        ArgumentNullException.ThrowIfNull(source);
        int known = source is Iterator<TSource> query ? query.IndexedCount : StoredCount(source);
        count = Math.Max(known, 0);
        return known >= 0;
    }

    private static int StoredCount<T>(IEnumerable<T> source) =>
        source is ICollection<T> typed ? typed.Count : source is ICollection untyped ? untyped.Count : -1;

    public static int Count<TSource>(this IEnumerable<TSource> source) =>
        source is Iterator<TSource> query ? query.CountItems()
        : StoredCount(source) is >= 0 and int count ? count : checked((int)source.LongCount());

    public static int Count<TSource>(this IEnumerable<TSource> source, Func<TSource, bool> predicate)
    {
        ArgumentNullException.ThrowIfNull(source);
        ArgumentNullException.ThrowIfNull(predicate);
        if (!Sequences.TryGetSpan(source, out ReadOnlySpan<TSource> span)) return checked((int)source.LongCount(predicate));
        int count = 0;
        foreach (TSource item in span)
        {
            if (predicate(item)) count++;
        }
        return count;
    }

    public static long LongCount<TSource>(this IEnumerable<TSource> source)
    {
        ArgumentNullException.ThrowIfNull(source);
        long count = 0;
        using IEnumerator<TSource> items = source.GetEnumerator();
        while (items.MoveNext()) count++;
        return count;
    }

    public static long LongCount<TSource>(this IEnumerable<TSource> source, Func<TSource, bool> predicate) =>
        source.Where(predicate).LongCount();

    public static TSource Aggregate<TSource>(this IEnumerable<TSource> source, Func<TSource, TSource, TSource> func)
    {
        ArgumentNullException.ThrowIfNull(source);
        ArgumentNullException.ThrowIfNull(func);
        using var items = new Walker<TSource>(source);
        if (!items.Next(out TSource total)) throw Sequences.NoElements();
        while (items.Next(out TSource item)) total = func(total, item);
        return total;
    }

    public static TAccumulate Aggregate<TSource, TAccumulate>(
        this IEnumerable<TSource> source, TAccumulate seed, Func<TAccumulate, TSource, TAccumulate> func)
    {
        ArgumentNullException.ThrowIfNull(source);
        ArgumentNullException.ThrowIfNull(func);
        using var items = new Walker<TSource>(source);
        while (items.Next(out TSource item)) seed = func(seed, item);
        return seed;
    }

    public static TResult Aggregate<TSource, TAccumulate, TResult>(
        this IEnumerable<TSource> source, TAccumulate seed, Func<TAccumulate, TSource, TAccumulate> func,
        Func<TAccumulate, TResult> resultSelector)
    {
        ArgumentNullException.ThrowIfNull(resultSelector);
        return resultSelector(source.Aggregate(seed, func));
    }
}
