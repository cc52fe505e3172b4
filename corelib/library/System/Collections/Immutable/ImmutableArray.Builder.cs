namespace System.Collections.Immutable;

public readonly partial struct ImmutableArray<T>
{
    public sealed class Builder : IList<T>, IReadOnlyList<T>
    {
        internal List<T> list;

        internal Builder(int capacity) => list = new(capacity);

        public int Capacity { get => list.Capacity; set => list.Capacity = value >= Count ? value : throw TooSmall(); }
        bool ICollection<T>.IsReadOnly => false;
        private Span<T> Items => list.Span;

        public int Count
        {
            get => list.Count;
            set
            {
                ArgumentOutOfRangeException.ThrowIfNegative(value);
                if (value > Capacity) Capacity = Math.Max(Capacity * 2, value);
                if (value < list.Count) list.RemoveRange(value, list.Count - value);
                else list.AddRange(new T[value - list.Count]);
            }
        }

        public T this[int index] { get => list.Span[index]; set => list.Span[index] = value; }

        public void Add(T item) => list.Add(item);
        public void AddRange(IEnumerable<T> items) => list.AddRange(items);
        public void AddRange(params T[] items) => list.AddRange(items);
        public void AddRange(params ReadOnlySpan<T> items) => list.AddRange(items);
        public void AddRange(ImmutableArray<T> items) => list.AddRange(items.AsSpan(0, items.Length));
        public void AddRange(Builder items) => AddRange<T>(items);
        public void AddRange<TDerived>(TDerived[] items) where TDerived : T => list.AddRange(Linq.Enumerable.Cast<T>(items));
        public void AddRange<TDerived>(ImmutableArray<TDerived> items) where TDerived : T => AddRange(items.array ?? []);
        public void Insert(int index, T item) => list.Insert(index, item);
        public void InsertRange(int index, IEnumerable<T> items) => list.InsertRange(ListSearch.Inside(Count, index, 0), items);
        public bool Remove(T element) => list.Remove(element);
        public void RemoveAt(int index) => list.RemoveAt(index);
        public void RemoveAll(Predicate<T> match) => list.RemoveAll(match);
        public void RemoveRange(int index, int length) => list.RemoveRange(ListSearch.Inside(Count, index, length), length);
        public void Clear() => list.Clear();
        public void Reverse() => list.Reverse();
        public void Sort() => list.Sort();
        public void Sort(IComparer<T> comparer) => list.Sort(comparer);
        public void Sort(Comparison<T> comparison) => list.Sort(comparison);
        public bool Contains(T item) => list.Contains(item);
        public int IndexOf(T item) => list.IndexOf(item);
        public int LastIndexOf(T item) => list.LastIndexOf(item);
        public void CopyTo(T[] array, int index) => CopyTo(0, array, index, Count);
        public void CopyTo(T[] destination) => list.CopyTo(destination);
        public void CopyTo(Span<T> destination) => Items.CopyTo(destination[..Count]);
        public void AddRange(ImmutableArray<T> items, int length) => AddRange(items.array ?? [], items.IsDefault ? 0 : length);
        public void AddRange(T[] items, int length) => list.AddRange((items ?? throw new ArgumentNullException(nameof(items))).AsSpan(0, length));
        public void AddRange<TDerived>(params ReadOnlySpan<TDerived> items) where TDerived : T => AddRange<TDerived>(items.ToArray());
        public void InsertRange(int index, ImmutableArray<T> items) =>
            list.InsertRange(ListSearch.Inside(Count, index, 0), new ReadOnlySpan<T>(items.Items));
        public ref readonly T ItemRef(int index) => ref Items[index];
        public void Sort(int index, int count, IComparer<T> comparer) => list.Sort(ListSearch.Inside(Count, index, count), count, comparer);

        public void AddRange<TDerived>(ImmutableArray<TDerived>.Builder items) where TDerived : T =>
            AddRange<TDerived>((items ?? throw new ArgumentNullException(nameof(items))).ToArray());

        public void CopyTo(int sourceIndex, T[] destination, int destinationIndex, int length)
        {
            ArgumentNullException.ThrowIfNull(destination);
            ListSearch.Inside(destination.Length, destinationIndex, length);
            list.CopyTo(ListSearch.Inside(Count, sourceIndex, length), destination, destinationIndex, length);
        }

        public int IndexOf(T item, int startIndex, IEqualityComparer<T> equalityComparer) =>
            IndexOf(item, startIndex, Count - startIndex, equalityComparer);

        public void Replace(T oldValue, T newValue, IEqualityComparer<T> equalityComparer)
        {
            if (IndexOf(oldValue, 0, Count, equalityComparer) is >= 0 and int index) this[index] = newValue;
        }

        public int IndexOf(T item, int startIndex) => IndexOf(item, startIndex, Count - startIndex, null);
        public int IndexOf(T item, int startIndex, int count) => IndexOf(item, startIndex, count, null);
        public int LastIndexOf(T item, int startIndex) => Count == 0 && startIndex == 0 ? -1 : LastIndexOf(item, startIndex, startIndex + 1);
        public int LastIndexOf(T item, int startIndex, int count) => LastIndexOf(item, startIndex, count, null);
        public void RemoveRange(IEnumerable<T> items) => RemoveRange(items, null);
        public void Replace(T oldValue, T newValue) => Replace(oldValue, newValue, null);

        public int IndexOf(T item, int startIndex, int count, IEqualityComparer<T> equalityComparer) =>
            ListSearch.IndexOf(this, item, startIndex, count, equalityComparer);

        public int LastIndexOf(T item, int startIndex, int count, IEqualityComparer<T> equalityComparer) =>
            ListSearch.IndexOf(this, item, startIndex, count, equalityComparer, step: -1);

        public bool Remove(T element, IEqualityComparer<T> equalityComparer)
        {
            int index = IndexOf(element, 0, Count, equalityComparer);
            if (index >= 0) RemoveAt(index);
            return index >= 0;
        }

        public void RemoveRange(IEnumerable<T> items, IEqualityComparer<T> equalityComparer)
        {
            ArgumentNullException.ThrowIfNull(items);
            foreach (T item in Linq.Enumerable.ToArray(items)) Remove(item, equalityComparer);
        }

        public T[] ToArray() => list.ToArray();
        public ImmutableArray<T> ToImmutable() => new(list.ToArray());

        public ImmutableArray<T> MoveToImmutable() =>
            Count == Capacity
                ? DrainToImmutable()
                : throw new InvalidOperationException("MoveToImmutable can only be performed when Count equals Capacity.");

        public ImmutableArray<T> DrainToImmutable()
        {
            ImmutableArray<T> drained = ToImmutable();
            list = [];
            return drained;
        }

        public IEnumerator<T> GetEnumerator()
        {
            for (int index = 0; index < list.Count; index++) yield return list[index];
        }

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        private static ArgumentException TooSmall() => new("Capacity was less than the current Count of elements.", "value");
    }
}
