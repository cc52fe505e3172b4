namespace System.Linq;

public static partial class Enumerable
{
    public static TSource First<TSource>(this IEnumerable<TSource> source) =>
        TryGetAt(source, 0, out TSource item) ? item : throw Sequences.NoElements();

    public static TSource First<TSource>(this IEnumerable<TSource> source, Func<TSource, bool> predicate) =>
        TryFindFirst(source, predicate, out TSource item) ? item : throw Sequences.NoMatch();

    public static TSource FirstOrDefault<TSource>(this IEnumerable<TSource> source) => TryGetAt(source, 0, out TSource item) ? item : default;

    public static TSource FirstOrDefault<TSource>(this IEnumerable<TSource> source, TSource defaultValue) =>
        TryGetAt(source, 0, out TSource item) ? item : defaultValue;

    public static TSource FirstOrDefault<TSource>(this IEnumerable<TSource> source, Func<TSource, bool> predicate) =>
        TryFindFirst(source, predicate, out TSource item) ? item : default;

    public static TSource FirstOrDefault<TSource>(this IEnumerable<TSource> source, Func<TSource, bool> predicate, TSource defaultValue) =>
        TryFindFirst(source, predicate, out TSource item) ? item : defaultValue;

    public static TSource Last<TSource>(this IEnumerable<TSource> source) =>
        TryGetLast(source, out TSource item) ? item : throw Sequences.NoElements();

    public static TSource Last<TSource>(this IEnumerable<TSource> source, Func<TSource, bool> predicate) =>
        TryFindLast(source, predicate, out TSource item) ? item : throw Sequences.NoMatch();

    public static TSource LastOrDefault<TSource>(this IEnumerable<TSource> source) => TryGetLast(source, out TSource item) ? item : default;

    public static TSource LastOrDefault<TSource>(this IEnumerable<TSource> source, TSource defaultValue) =>
        TryGetLast(source, out TSource item) ? item : defaultValue;

    public static TSource LastOrDefault<TSource>(this IEnumerable<TSource> source, Func<TSource, bool> predicate) =>
        TryFindLast(source, predicate, out TSource item) ? item : default;

    public static TSource LastOrDefault<TSource>(this IEnumerable<TSource> source, Func<TSource, bool> predicate, TSource defaultValue) =>
        TryFindLast(source, predicate, out TSource item) ? item : defaultValue;

    public static TSource Single<TSource>(this IEnumerable<TSource> source) =>
        TryGetOnly(source, Sequences.ManyElements, out TSource item) ? item : throw Sequences.NoElements();

    public static TSource Single<TSource>(this IEnumerable<TSource> source, Func<TSource, bool> predicate) =>
        TryGetOnly(source.Where(predicate), Sequences.ManyMatches, out TSource item) ? item : throw Sequences.NoMatch();

    public static TSource SingleOrDefault<TSource>(this IEnumerable<TSource> source) => source.SingleOrDefault(defaultValue: default);

    public static TSource SingleOrDefault<TSource>(this IEnumerable<TSource> source, TSource defaultValue) =>
        TryGetOnly(source, Sequences.ManyElements, out TSource item) ? item : defaultValue;

    public static TSource SingleOrDefault<TSource>(this IEnumerable<TSource> source, Func<TSource, bool> predicate) =>
        source.SingleOrDefault(predicate, default);

    public static TSource SingleOrDefault<TSource>(this IEnumerable<TSource> source, Func<TSource, bool> predicate, TSource defaultValue) =>
        TryGetOnly(source.Where(predicate), Sequences.ManyMatches, out TSource item) ? item : defaultValue;

    public static TSource ElementAt<TSource>(this IEnumerable<TSource> source, int index)
    {
        if (source is IList<TSource> list) return list[index];
        return TryGetAt(source, index, out TSource item) ? item : throw CollectionErrors.OutOfRange(nameof(index));
    }

    public static TSource ElementAt<TSource>(this IEnumerable<TSource> source, Index index)
    {
        if (!index.IsFromEnd) return source.ElementAt(index.Value);
        return TryGetFromEnd(source, index.Value, out TSource item) ? item : throw CollectionErrors.OutOfRange(nameof(index));
    }

    public static TSource ElementAtOrDefault<TSource>(this IEnumerable<TSource> source, int index) =>
        TryGetAt(source, index, out TSource item) ? item : default;

    public static TSource ElementAtOrDefault<TSource>(this IEnumerable<TSource> source, Index index)
    {
        if (!index.IsFromEnd) return source.ElementAtOrDefault(index.Value);
        return TryGetFromEnd(source, index.Value, out TSource item) ? item : default;
    }

    private static bool TryGetAt<T>(IEnumerable<T> source, int index, out T item)
    {
        ArgumentNullException.ThrowIfNull(source);
        item = default;
        if (index < 0) return false;
        int count = Sequences.IndexedCount(source);
        if (count >= 0)
        {
            if (index < count) item = Sequences.At(source, index);
            return index < count;
        }
        using var items = new Walker<T>(source is Iterator<T> query && index < int.MaxValue ? query.Leading(index + 1) : source);
        while (items.Next(out item))
        {
            if (index-- == 0) return true;
        }
        return false;
    }

    private static bool TryGetFromEnd<T>(IEnumerable<T> source, int distance, out T item)
    {
        ArgumentNullException.ThrowIfNull(source);
        if (Sequences.IndexedCount(source) < 0) source = source.TakeLast(distance).ToList();
        return TryGetAt(source, Sequences.IndexedCount(source) - distance, out item);
    }

    internal static bool TryGetLast<T>(IEnumerable<T> source, out T last)
    {
        ArgumentNullException.ThrowIfNull(source);
        int count = Sequences.IndexedCount(source);
        if (count >= 0) return TryGetAt(source, count - 1, out last);
        bool found = false;
        last = default;
        foreach (T item in source is Iterator<T> query ? query.Ending : source) (found, last) = (true, item);
        return found;
    }

    private static bool TryFindFirst<T>(IEnumerable<T> source, Func<T, bool> predicate, out T item)
    {
        ArgumentNullException.ThrowIfNull(source);
        ArgumentNullException.ThrowIfNull(predicate);
        using var items = new Walker<T>(source);
        while (items.Next(out item))
        {
            if (predicate(item)) return true;
        }
        return false;
    }

    internal static bool TryFindLast<T>(IEnumerable<T> source, Func<T, bool> predicate, out T item)
    {
        if (source is not IList<T> list) return TryGetLast(source.Where(predicate), out item);
        ArgumentNullException.ThrowIfNull(predicate);
        for (int index = list.Count - 1; index >= 0; index--)
        {
            if (predicate(item = list[index])) return true;
        }
        item = default;
        return false;
    }

    private static bool TryGetOnly<T>(IEnumerable<T> source, Func<Exception> tooMany, out T item)
    {
        ArgumentNullException.ThrowIfNull(source);
        using var items = new Walker<T>(source);
        if (!items.Next(out item)) return false;
        return items.Next(out _) ? throw tooMany() : true;
    }
}
