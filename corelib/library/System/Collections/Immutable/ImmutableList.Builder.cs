namespace System.Collections.Immutable;

public sealed partial class ImmutableList<T>
{
    public sealed class Builder : IList<T>, IList, IReadOnlyList<T>, IUntypedList<T>
    {
        private readonly List<T> items;

        internal Builder(List<T> items) => this.items = items;

        public int Count => items.Count;
        CopyRules IUntypedCollection<T>.Rules => CopyRules.Immutable;
        object ICollection.SyncRoot => field ??= new object();
        bool ICollection<T>.IsReadOnly => false;

        public T this[int index] { get => items[index]; set => items[index] = value; }

        object IList.this[int index] { get => this[index]; set => this[index] = (T)value; }

        int IList.Add(object value)
        {
            Add((T)value);
            return Count - 1;
        }

        void IList.Insert(int index, object value) => Insert(index, (T)value);
        public void Add(T item) => items.Add(item);
        public void AddRange(IEnumerable<T> items) => this.items.AddRange(items);
        public void Insert(int index, T item) => items.Insert(index, item);
        public void InsertRange(int index, IEnumerable<T> items) => this.items.InsertRange(Checked(index, 0), items);
        public bool Remove(T item) => items.Remove(item);
        public int RemoveAll(Predicate<T> match) => items.RemoveAll(match);
        public void RemoveAt(int index) => items.RemoveAt(index);
        public void RemoveRange(int index, int count) => items.RemoveRange(Checked(index, count), count);
        public void Clear() => items.Clear();
        public bool Contains(T item) => items.Contains(item);
        public int IndexOf(T item) => items.IndexOf(item);
        public bool Exists(Predicate<T> match) => items.Exists(match);
        public T Find(Predicate<T> match) => items.Find(match);
        public int FindIndex(Predicate<T> match) => items.FindIndex(match);
        public void Reverse() => items.Reverse();
        public void Sort() => items.Sort();
        public void Sort(Comparison<T> comparison) => items.Sort(comparison);
        public void Sort(IComparer<T> comparer) => items.Sort(comparer);
        public void CopyTo(T[] array, int arrayIndex) => CopyTo(0, array, arrayIndex, Count);
        public int FindIndex(int startIndex, int count, Predicate<T> match) => items.FindIndex(startIndex, count, match);
        public int FindLastIndex(int startIndex, Predicate<T> match) => items.FindLastIndex(startIndex, match);
        public int FindLastIndex(int startIndex, int count, Predicate<T> match) => items.FindLastIndex(startIndex, count, match);
        public int FindIndex(int startIndex, Predicate<T> match) => items.FindIndex(startIndex, match);
        public int FindLastIndex(Predicate<T> match) => items.FindLastIndex(match);
        public T FindLast(Predicate<T> match) => items.FindLast(match);
        public ImmutableList<T> FindAll(Predicate<T> match) => [.. items.FindAll(match)];
        public bool TrueForAll(Predicate<T> match) => items.TrueForAll(match);
        public void ForEach(Action<T> action) => items.ForEach(action);
        public ImmutableList<TOutput> ConvertAll<TOutput>(Func<T, TOutput> converter) => ToImmutable().ConvertAll(converter);
        public ImmutableList<T> GetRange(int index, int count) => [.. items.GetRange(Checked(index, count), count)];
        public ref readonly T ItemRef(int index) => ref items.Span[Checked(index, 1)];
        public int BinarySearch(T item) => items.BinarySearch(item);
        public int BinarySearch(T item, IComparer<T> comparer) => items.BinarySearch(item, comparer);
        public int LastIndexOf(T item) => items.LastIndexOf(item);
        public void Reverse(int index, int count) => items.Reverse(Checked(index, count), count);
        public void Sort(int index, int count, IComparer<T> comparer) => items.Sort(Checked(index, count), count, comparer);
        public void CopyTo(T[] array) => CopyTo(array, 0);
        public void CopyTo(int index, T[] array, int arrayIndex, int count) => ToImmutable().CopyTo(index, array, arrayIndex, count);

        public int BinarySearch(int index, int count, T item, IComparer<T> comparer) =>
            items.BinarySearch(Checked(index, count), count, item, comparer);

        public void Replace(T oldValue, T newValue, IEqualityComparer<T> equalityComparer) =>
            items[ListSearch.Existing(IndexOf(oldValue, 0, Count, equalityComparer))] = newValue;

        public int IndexOf(T item, int index) => IndexOf(item, index, Count - index, null);
        public int IndexOf(T item, int index, int count) => IndexOf(item, index, count, null);
        public int LastIndexOf(T item, int startIndex) => Count == 0 && startIndex == 0 ? -1 : LastIndexOf(item, startIndex, startIndex + 1);
        public int LastIndexOf(T item, int startIndex, int count) => LastIndexOf(item, startIndex, count, null);
        public void RemoveRange(IEnumerable<T> items) => RemoveRange(items, null);
        public void Replace(T oldValue, T newValue) => Replace(oldValue, newValue, null);

        public int IndexOf(T item, int index, int count, IEqualityComparer<T> equalityComparer) =>
            ListSearch.IndexOf(this, item, index, count, equalityComparer);

        public int LastIndexOf(T item, int startIndex, int count, IEqualityComparer<T> equalityComparer) =>
            ListSearch.IndexOf(this, item, startIndex, count, equalityComparer, step: -1);

        public bool Remove(T item, IEqualityComparer<T> equalityComparer)
        {
            int index = IndexOf(item, 0, Count, equalityComparer);
            if (index >= 0) RemoveAt(index);
            return index >= 0;
        }

        public void RemoveRange(IEnumerable<T> items, IEqualityComparer<T> equalityComparer)
        {
            ArgumentNullException.ThrowIfNull(items);
            foreach (T item in Linq.Enumerable.ToArray(items)) Remove(item, equalityComparer);
        }

        private int Checked(int index, int count) => ListSearch.Inside(Count, index, count);

        public ImmutableList<T> ToImmutable() => Of(PersistentList<T>.From(items.Span));

        public Enumerator GetEnumerator()
        {
            (var before, Enumerator items) = (this.items.version, ToImmutable().GetEnumerator());
            items.cursor.HasChanged = () => this.items.version != before;
            return items;
        }

        IEnumerator<T> IEnumerable<T>.GetEnumerator() => items.GetEnumerator();
    }
}
