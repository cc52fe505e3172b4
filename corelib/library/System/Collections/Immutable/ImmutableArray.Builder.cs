namespace System.Collections.Immutable;

public readonly partial struct ImmutableArray<T>
{
    public sealed class Builder : IList<T>, IReadOnlyList<T>
    {
        private List<T> list;

        internal Builder(int capacity) => list = new(capacity);

        public int Capacity { get => list.Capacity; set => list.Capacity = value; }
        bool ICollection<T>.IsReadOnly => false;

        public int Count
        {
            get => list.Count;
            set
            {
                if (value < list.Count) list.RemoveRange(value, list.Count - value);
                else list.AddRange(new T[value - list.Count]);
            }
        }

        public T this[int index] { get => list.Span[index]; set => list.Span[index] = value; }

        public void Add(T item) => list.Add(item);
        public void AddRange(IEnumerable<T> items) => list.AddRange(items);
        public void AddRange(params T[] items) => list.AddRange(items);
        public void AddRange(params ReadOnlySpan<T> items) => list.AddRange(items);
        public void AddRange(ImmutableArray<T> items) => list.AddRange(items.array);
        public void AddRange(Builder items) => list.AddRange(items.list);
        public void AddRange<TDerived>(TDerived[] items) where TDerived : T => list.AddRange(Linq.Enumerable.Cast<T>(items));
        public void AddRange<TDerived>(ImmutableArray<TDerived> items) where TDerived : T => AddRange(items.array);
        public void Insert(int index, T item) => list.Insert(index, item);
        public void InsertRange(int index, IEnumerable<T> items) => list.InsertRange(index, items);
        public bool Remove(T element) => list.Remove(element);
        public void RemoveAt(int index) => list.RemoveAt(index);
        public void RemoveAll(Predicate<T> match) => list.RemoveAll(match);
        public void RemoveRange(int index, int length) => list.RemoveRange(index, length);
        public void Clear() => list.Clear();
        public void Reverse() => list.Reverse();
        public void Sort() => list.Sort();
        public void Sort(IComparer<T> comparer) => list.Sort(comparer);
        public void Sort(Comparison<T> comparison) => list.Sort(comparison);
        public bool Contains(T item) => list.Contains(item);
        public int IndexOf(T item) => list.IndexOf(item);
        public int LastIndexOf(T item) => list.LastIndexOf(item);
        public void CopyTo(T[] array, int index) => list.CopyTo(array, index);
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
    }
}
