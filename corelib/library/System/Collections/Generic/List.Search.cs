namespace System.Collections.Generic;

public partial class List<T>
{
    public bool Contains(T item) => IndexOf(item) >= 0;
    public int IndexOf(T item) => Elements.Find(new ReadOnlySpan<T>(items, 0, size), item);
    public int IndexOf(T item, int index) => IndexOf(item, index, size - index);

    public int IndexOf(T item, int index, int count)
    {
        CheckForward(index, count, nameof(index));
        return Array.IndexOf(items, item, index, count);
    }

    public int LastIndexOf(T item) => LastIndexOf(item, size - 1, size);

    public int LastIndexOf(T item, int index) => index < size ? LastIndexOf(item, index, index + 1) : throw CollectionErrors.Index();

    public int LastIndexOf(T item, int index, int count)
    {
        if (size == 0) return -1;
        CheckBackward(index, count, nameof(index));
        return Array.LastIndexOf(items, item, index, count);
    }

    public int BinarySearch(T item) => BinarySearch(0, size, item, null);
    public int BinarySearch(T item, IComparer<T> comparer) => BinarySearch(0, size, item, comparer);

    public int BinarySearch(int index, int count, T item, IComparer<T> comparer)
    {
        Fail.UnlessInside(size, index, count);
        return Array.BinarySearch(items, index, count, item, comparer);
    }

    public bool Exists(Predicate<T> match) => FindIndex(0, size, match) >= 0;
    public T Find(Predicate<T> match) => ItemOrDefault(FindIndex(0, size, match));
    public T FindLast(Predicate<T> match) => ItemOrDefault(FindLastIndex(match));

    private T ItemOrDefault(int index) => index < 0 ? default : items[index];

    public List<T> FindAll(Predicate<T> match)
    {
        ArgumentNullException.ThrowIfNull(match);
        var found = new List<T>();
        for (int index = 0; index < size; index++)
        {
            if (match(items[index])) found.Add(items[index]);
        }
        return found;
    }

    public int FindIndex(Predicate<T> match) => FindIndex(0, size, match);
    public int FindIndex(int startIndex, Predicate<T> match) => FindIndex(startIndex, size - startIndex, match);

    public int FindIndex(int startIndex, int count, Predicate<T> match)
    {
        CheckForward(startIndex, count, nameof(startIndex));
        ArgumentNullException.ThrowIfNull(match);
        for (int index = startIndex; index < startIndex + count; index++)
        {
            if (match(items[index])) return index;
        }
        return -1;
    }

    public int FindLastIndex(Predicate<T> match) => FindLastIndex(size - 1, size, match);
    public int FindLastIndex(int startIndex, Predicate<T> match) => FindLastIndex(startIndex, startIndex + 1, match);

    public int FindLastIndex(int startIndex, int count, Predicate<T> match)
    {
        ArgumentNullException.ThrowIfNull(match);
        CheckBackward(startIndex, count, nameof(startIndex));
        for (int index = startIndex; index > startIndex - count; index--)
        {
            if (match(items[index])) return index;
        }
        return -1;
    }

    public bool TrueForAll(Predicate<T> match)
    {
        ArgumentNullException.ThrowIfNull(match);
        for (int index = 0; index < size; index++)
        {
            if (!match(items[index])) return false;
        }
        return true;
    }

    private void CheckForward(int start, int count, string startName)
    {
        if ((uint)start > (uint)size) throw CollectionErrors.Position(startName);
        if ((uint)count > (uint)(size - start)) throw CollectionErrors.Count();
    }

    private void CheckBackward(int start, int count, string startName)
    {
        if (size == 0 ? start != -1 : (uint)start >= (uint)size) throw CollectionErrors.Index(startName);
        if ((uint)count > (uint)(start + 1)) throw CollectionErrors.Count();
    }
}
