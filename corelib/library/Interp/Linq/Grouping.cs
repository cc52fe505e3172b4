using System.Linq;

namespace Interp;

/// <summary>The front of an array, which grows while a query gathers it and is read-only once anyone else sees it.</summary>
internal class Segment<T> : IFixedList<T>
{
    internal T[] items = new T[2];
    internal int count;

    public int Count => count;

    public T this[int index] => (uint)index < (uint)count ? items[index] : throw CollectionErrors.OutOfRange(nameof(index));

    internal void Append(T item)
    {
        if (count == items.Length) Array.Resize(ref items, checked(count * 2));
        items[count++] = item;
    }

    public bool Contains(T item) => IndexOf(item) >= 0;
    public int IndexOf(T item) => Array.IndexOf(items, item, 0, count);
    public void CopyTo(T[] array, int arrayIndex) => Array.Copy(items, 0, array, arrayIndex, count);

    public IEnumerator<T> GetEnumerator()
    {
        for (int index = 0; index < count; index++) yield return items[index];
    }
}

internal sealed class Grouping<TKey, T>(TKey key) : Segment<T>, IGrouping<TKey, T>
{
    public TKey Key => key;
}
