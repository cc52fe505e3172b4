namespace System.Linq;

public static partial class Enumerable
{
    public static IEnumerable<TSource> Skip<TSource>(this IEnumerable<TSource> source, int count) =>
        Slice(source, Math.Max(count, 0), SliceIterator<TSource>.Unbounded);

    public static IEnumerable<TSource> Take<TSource>(this IEnumerable<TSource> source, int count) => Slice(source, 0, Math.Max(count, 0));

    private static SliceIterator<TSource> Slice<TSource>(IEnumerable<TSource> source, long start, long end)
    {
        ArgumentNullException.ThrowIfNull(source);
        return source is SliceIterator<TSource> slice ? slice.Narrow(start, end) : new SliceIterator<TSource>(source, start, end);
    }

    public static IEnumerable<TSource> Take<TSource>(this IEnumerable<TSource> source, Range range)
    {
        ArgumentNullException.ThrowIfNull(source);
        if (range.Start.IsFromEnd) return Iterate();
        if (range.End.IsFromEnd) return source.Skip(range.Start.Value).SkipLast(range.End.Value);
        return Slice(source, range.Start.Value, range.End.Value);

        IEnumerable<TSource> Iterate()
        {
            if (range.Start.Value <= (range.End.IsFromEnd ? range.End.Value : 0)) yield break;
            if (Sequences.IndexedCount(source) is >= 0 and int length)
            {
                foreach (TSource item in Slice(source, Math.Max(length - range.Start.Value, 0), Math.Max(range.End.GetOffset(length), 0)))
                    yield return item;
                yield break;
            }
            var tail = new Queue<TSource>();
            int count = 0;
            foreach (TSource item in source)
            {
                if (tail.Count == range.Start.Value) tail.Dequeue();
                tail.Enqueue(item);
                count = checked(count + 1);
            }
            int end = Math.Min(range.End.GetOffset(count), count);
            for (int index = count - tail.Count; index < end; index++) yield return tail.Dequeue();
        }
    }

    public static IEnumerable<TSource> TakeLast<TSource>(this IEnumerable<TSource> source, int count) => source.Take(^Math.Max(count, 0)..);

    public static IEnumerable<TSource> SkipLast<TSource>(this IEnumerable<TSource> source, int count)
    {
        ArgumentNullException.ThrowIfNull(source);
        return Iterate();

        IEnumerable<TSource> Iterate()
        {
            var delayed = new Queue<TSource>();
            foreach (TSource item in source)
            {
                delayed.Enqueue(item);
                if (delayed.Count > count) yield return delayed.Dequeue();
            }
        }
    }

    public static IEnumerable<TSource> TakeWhile<TSource>(this IEnumerable<TSource> source, Func<TSource, bool> predicate) =>
        source.TakeWhile(IgnoringIndex(predicate));

    public static IEnumerable<TSource> TakeWhile<TSource>(this IEnumerable<TSource> source, Func<TSource, int, bool> predicate)
    {
        ArgumentNullException.ThrowIfNull(source);
        ArgumentNullException.ThrowIfNull(predicate);
        return Iterate();

        IEnumerable<TSource> Iterate()
        {
            int taken = 0;
            foreach (TSource item in source)
            {
                if (!predicate(item, taken++)) break;
                yield return item;
            }
        }
    }

    public static IEnumerable<TSource> SkipWhile<TSource>(this IEnumerable<TSource> source, Func<TSource, bool> predicate) =>
        source.SkipWhile(IgnoringIndex(predicate));

    public static IEnumerable<TSource> SkipWhile<TSource>(this IEnumerable<TSource> source, Func<TSource, int, bool> predicate)
    {
        ArgumentNullException.ThrowIfNull(source);
        ArgumentNullException.ThrowIfNull(predicate);
        return Iterate();

        IEnumerable<TSource> Iterate()
        {
            int skipped = 0;
            bool skipping = true;
            foreach (TSource item in source)
            {
                skipping = skipping && predicate(item, skipped++);
                if (!skipping) yield return item;
            }
        }
    }

    private static Func<TSource, int, bool> IgnoringIndex<TSource>(Func<TSource, bool> predicate) =>
        predicate == null ? null : (item, _) => predicate(item);

    public static IEnumerable<TSource[]> Chunk<TSource>(this IEnumerable<TSource> source, int size)
    {
        ArgumentNullException.ThrowIfNull(source);
        return size < 1 ? throw CollectionErrors.OutOfRange(nameof(size)) : Iterate();

        IEnumerable<TSource[]> Iterate()
        {
            var chunk = new List<TSource>();
            foreach (TSource item in source)
            {
                chunk.Add(item);
                if (chunk.Count < size) continue;
                yield return chunk.ToArray();
                chunk.Clear();
            }
            if (chunk.Count > 0) yield return chunk.ToArray();
        }
    }
}
