namespace Interp;

/// <summary>
/// Reads any sequence. Lists, arrays and groups need no enumerator object, and our own operators need no interface call.
/// A default or disposed walker is at its end.
/// </summary>
internal struct Walker<T> : IDisposable
{
    private List<T> list;
    private T[] array;
    private Iterator<T> iterator;
    private IEnumerator<T> enumerator;
    private int index;

    /// <summary>The list's version, or how much of the array to read.</summary>
    private int bound;

    internal Walker(IEnumerable<T> source)
    {
        if (source.GetType() == typeof(List<T>))
        {
            list = (List<T>)source;
            bound = list.version;
        }
        else if (source is Iterator<T> query)
        {
            iterator = query.Begin();
        }
        else if (source is Segment<T> segment)
        {
            array = segment.items;
            bound = segment.count;
        }
        else if (source is T[] whole)
        {
            array = whole;
            bound = whole.Length;
        }
        else
        {
            enumerator = source.GetEnumerator();
        }
    }

    internal bool Next(out T item)
    {
        if (list != null)
        {
            if (bound != list.version) throw CollectionErrors.Modified();
            if (index < list.size)
            {
                item = list.items[index++];
                return true;
            }
        }
        else if (iterator != null)
        {
            if (iterator.MoveNext())
            {
                item = iterator.current;
                return true;
            }
        }
        else if (index < bound)
        {
            item = array[index++];
            return true;
        }
        else if (enumerator != null && enumerator.MoveNext())
        {
            item = enumerator.Current;
            return true;
        }
        item = default;
        return false;
    }

    public void Dispose()
    {
        iterator?.Dispose();
        enumerator?.Dispose();
        this = default;
    }
}
