namespace System.Collections.Generic;

[Serializable]
public partial class List<T> : IList<T>, IList, IReadOnlyList<T>, IUntypedList<T>
{
    internal T[] items;
    internal int size;
    internal int version;

    public List() => items = Array.Empty<T>();

    public List(int capacity)
    {
        if (capacity < 0) throw CollectionErrors.Negative(nameof(capacity));
        items = capacity == 0 ? Array.Empty<T>() : new T[capacity];
    }

    public List(IEnumerable<T> collection) : this() => AddAll(collection, exactFit: true);

    public int Count => size;
    CopyRules IUntypedCollection<T>.Rules => CopyRules.LenientWidening;

    public int Capacity
    {
        get => items.Length;
        set
        {
            if (value < size) throw CollectionErrors.SmallCapacity();
            if (value != items.Length) Reallocate(value);
        }
    }

    bool ICollection<T>.IsReadOnly => false;

    internal Span<T> Span => new(items, 0, size);

    public T this[int index]
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        get
        {
            if ((uint)index >= (uint)size) throw CollectionErrors.Index();
            return items[index];
        }
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        set
        {
            if ((uint)index >= (uint)size) throw CollectionErrors.Index();
            items[index] = value;
            version++;
        }
    }

    public void Add(T item)
    {
        int index = size;
        T[] array = items;
        if ((uint)index >= (uint)array.Length) array = Grow(index + 1);
        array[index] = item;
        size = index + 1;
        version++;
    }

    public void AddRange(IEnumerable<T> collection) => AddAll(collection, exactFit: false);

    private void AddAll(IEnumerable<T> collection, bool exactFit)
    {
        ArgumentNullException.ThrowIfNull(collection);
        if (collection is not ICollection<T> counted)
        {
            foreach (T item in collection) Add(item);
            return;
        }
        int count = counted.Count;
        if (count == 0) return;
        if (exactFit) items = new T[count];
        else if (items.Length - size < count) Grow(checked(size + count));
        counted.CopyTo(items, size);
        size += count;
        version++;
    }

    public void Insert(int index, T item)
    {
        if ((uint)index > (uint)size) throw CollectionErrors.InsertPosition();
        OpenGap(index, 1);
        items[index] = item;
    }

    public void InsertRange(int index, IEnumerable<T> collection)
    {
        ArgumentNullException.ThrowIfNull(collection);
        if ((uint)index > (uint)size) throw CollectionErrors.Position();
        if (collection is ICollection<T>)
        {
            // Copied first, since the collection may be this list or a view of it.
            InsertSpan(index, new List<T>(collection).Span);
            return;
        }
        foreach (T item in collection) Insert(index++, item);
    }

    internal void InsertSpan(int index, ReadOnlySpan<T> source)
    {
        if (source.Length == 0) return;
        OpenGap(index, source.Length);
        source.CopyTo(new Span<T>(items, index, source.Length));
    }

    private void OpenGap(int index, int count)
    {
        if (items.Length - size < count) Grow(checked(size + count));
        if (index < size) Move(index, index + count, size - index);
        size += count;
        version++;
    }

    public bool Remove(T item)
    {
        int index = IndexOf(item);
        if (index >= 0) RemoveAt(index);
        return index >= 0;
    }

    public void RemoveAt(int index)
    {
        if ((uint)index >= (uint)size) throw CollectionErrors.Index();
        int last = --size;
        if (index < last) Move(index + 1, index, last - index);
        if (RuntimeHelpers.IsReferenceOrContainsReferences<T>()) items[last] = default;
        version++;
    }

    public void RemoveRange(int index, int count)
    {
        Fail.UnlessInside(size, index, count);
        if (count == 0) return;
        Move(index + count, index, size - index - count);
        Truncate(size - count);
    }

    public int RemoveAll(Predicate<T> match)
    {
        ArgumentNullException.ThrowIfNull(match);
        int kept = 0;
        for (int index = 0; index < size; index++)
        {
            T item = items[index];
            if (match(item)) continue;
            if (kept != index) items[kept] = item;
            kept++;
        }
        int removed = size - kept;
        if (removed > 0) Truncate(kept);
        return removed;
    }

    public void Clear() => Truncate(0);

    internal void Truncate(int count)
    {
        if (RuntimeHelpers.IsReferenceOrContainsReferences<T>() && count < size) Array.Clear(items, count, size - count);
        size = count;
        version++;
    }

    public int EnsureCapacity(int capacity)
    {
        if (capacity < 0) throw CollectionErrors.Negative(nameof(capacity));
        if (capacity > items.Length) Grow(capacity);
        return items.Length;
    }

    public void TrimExcess()
    {
        if (Capacities.IsSparse(size, items.Length)) Reallocate(size);
    }

    private T[] Grow(int needed) => Reallocate(Capacities.Doubled(items.Length, needed));

    private T[] Reallocate(int capacity)
    {
        var array = new T[capacity];
        if (size > 0) Array.Copy(items, 0, array, 0, size);
        return items = array;
    }

    // Spans would do, but their methods are loaded again for each T.
    private void Move(int from, int to, int count) => Array.Copy(items, from, items, to, count);

    public T[] ToArray()
    {
        if (size == 0) return Array.Empty<T>();
        var array = new T[size];
        Array.Copy(items, 0, array, 0, size);
        return array;
    }

    public void CopyTo(T[] array) => CopyTo(array, 0);
    public void CopyTo(T[] array, int arrayIndex) => Array.Copy(items, 0, array, arrayIndex, size);

    public void CopyTo(int index, T[] array, int arrayIndex, int count)
    {
        if (size - index < count) throw CollectionErrors.PastTheEnd();
        Array.Copy(items, index, array, arrayIndex, count);
    }

    public List<T> GetRange(int index, int count)
    {
        Fail.UnlessInside(size, index, count);
        return new List<T> { items = new Span<T>(items, index, count).ToArray(), size = count };
    }

    public List<T> Slice(int start, int length) => GetRange(start, length);

    public ObjectModel.ReadOnlyCollection<T> AsReadOnly() => new(this);

    public List<TOutput> ConvertAll<TOutput>(Converter<T, TOutput> converter)
    {
        ArgumentNullException.ThrowIfNull(converter);
        var converted = new List<TOutput>(size);
        for (int index = 0; index < size; index++) converted.Add(converter(items[index]));
        return converted;
    }

    public void ForEach(Action<T> action)
    {
        ArgumentNullException.ThrowIfNull(action);
        foreach (T item in this) action(item);
    }

    public void Reverse() => Reverse(0, size);

    public void Reverse(int index, int count)
    {
        Fail.UnlessInside(size, index, count);
        Array.Reverse(items, index, count);
        version++;
    }

    public void Sort() => Sort(0, size, null);
    public void Sort(IComparer<T> comparer) => Sort(0, size, comparer);

    public void Sort(int index, int count, IComparer<T> comparer)
    {
        Fail.UnlessInside(size, index, count);
        Array.Sort(items, index, count, comparer);
        version++;
    }

    public void Sort(Comparison<T> comparison)
    {
        ArgumentNullException.ThrowIfNull(comparison);
        Sorting.Sort(Span, comparison);
        version++;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public Enumerator GetEnumerator() => new(this);
    IEnumerator<T> IEnumerable<T>.GetEnumerator() => new Enumerator(this);

    public struct Enumerator : IEnumerator<T>
    {
        private readonly List<T> list;
        private readonly int version;
        private int next;
        private T current;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal Enumerator(List<T> list)
        {
            this.list = list;
            version = list.version;
            current = None();
        }

        // Assigning `default` itself would take the field's address, and so keep the enumerator out of registers.
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private static T None() => default;

        public readonly T Current => current;
        readonly object IEnumerator.Current => next > 0 ? current : throw CollectionErrors.NoCurrent();

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public bool MoveNext()
        {
            List<T> source = list;
            int index = next;
            if (version == source.version && (uint)index < (uint)source.size)
            {
                current = source.items[index];
                next = index + 1;
                return true;
            }
            if (version != list.version) throw CollectionErrors.Modified();
            next = -1;
            current = None();
            return false;
        }

        void IEnumerator.Reset() => this = version == list.version ? new Enumerator(list) : throw CollectionErrors.Modified();

        public readonly void Dispose() { }
    }
}
