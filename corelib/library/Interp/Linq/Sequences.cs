namespace Interp;

/// <summary>What the query operators can learn about a sequence without enumerating it, and their shared errors.</summary>
[Preemptible]
internal static class Sequences
{
    internal static bool TryGetSpan<T>(IEnumerable<T> source, out ReadOnlySpan<T> span)
    {
        if (source.GetType() == typeof(List<T>))
        {
            var list = (List<T>)source;
            span = new ReadOnlySpan<T>(list.items, 0, list.size);
            return true;
        }
        if (source is Segment<T> segment)
        {
            span = new ReadOnlySpan<T>(segment.items, 0, segment.count);
            return true;
        }
        T[] array = source is Iterator<T> ? null : source as T[];
        span = array;
        return array != null;
    }

    /// <summary>The length, if <see cref="At"/> may be used; or else -1.</summary>
    internal static int IndexedCount<T>(IEnumerable<T> source) =>
        source is Iterator<T> query ? query.IndexedCount : source is IList<T> list ? list.Count : -1;

    internal static T At<T>(IEnumerable<T> source, int index) => source is Iterator<T> query ? query.At(index) : ((IList<T>)source)[index];

    internal static Exception NoElements() => new InvalidOperationException("Sequence contains no elements");
    internal static Exception NoMatch() => new InvalidOperationException("Sequence contains no matching element");
    internal static Exception ManyElements() => new InvalidOperationException("Sequence contains more than one element");
    internal static Exception ManyMatches() => new InvalidOperationException("Sequence contains more than one matching element");
}
