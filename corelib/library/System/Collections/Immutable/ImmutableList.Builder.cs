namespace System.Collections.Immutable;

public sealed partial class ImmutableList<T>
{
    /// <summary>
    /// Its items are those of a tree, which it shares with lists, and then those of a plain list, which are quicker to change.
    /// Items move into the tree when a list is wanted, and out of it when that is cheaper than changing them there.
    /// </summary>
    public sealed class Builder : IList<T>, IList, IReadOnlyList<T>, IUntypedList<T>
    {
        /// <summary>Moving this many items along costs about as much as a change to the tree.</summary>
        private const int MostItemsToShift = 2048;

        /// <summary>Moving this many items out of the tree and back does too.</summary>
        private const int ItemsPerTreeChange = 8;

        private readonly List<T> tail = [];
        private PersistentList<T> head;
        private int version, itemsSetInHead;

        /// <summary>A list of the same items, or null if they have changed since one was made.</summary>
        private ImmutableList<T> frozen;

        internal Builder(ImmutableList<T> list) => (frozen, head) = (list, list.tree);

        public int Count => head.Count + tail.Count;
        CopyRules IUntypedCollection<T>.Rules => CopyRules.Immutable;
        object ICollection.SyncRoot => field ??= new object();
        bool ICollection<T>.IsReadOnly => false;

        public T this[int index]
        {
            get => index < head.Count ? head[index] : tail[index - head.Count];
            set
            {
                if (Existing(index) < head.Count && ++itemsSetInHead > head.Count / ItemsPerTreeChange) Thaw();
                if (index < head.Count) head = head.Replace(index, value);
                else tail[index - head.Count] = value;
                Changed();
            }
        }

        object IList.this[int index] { get => this[index]; set => this[index] = (T)value; }

        int IList.Add(object value)
        {
            Add((T)value);
            return Count - 1;
        }

        void IList.Insert(int index, object value) => Insert(index, (T)value);

        public void Add(T item)
        {
            tail.Add(item);
            Changed();
        }

        public void Insert(int index, T item)
        {
            if (ShiftsInTail(Checked(index, 0))) tail.Insert(index - head.Count, item);
            else head = head.Insert(index, item);
            Changed();
        }

        public void RemoveAt(int index)
        {
            if (ShiftsInTail(Existing(index))) tail.RemoveAt(index - head.Count);
            else head = head.RemoveAt(index);
            Changed();
        }

        public void AddRange(IEnumerable<T> items)
        {
            // The items may be drawn from this builder.
            if (items is ImmutableList<T> list) Become(ToImmutable().AddRange(list));
            else foreach (T item in Linq.Enumerable.ToArray(CollectionErrors.NotNull(items))) Add(item);
        }

        // Whatever calls the program works on an immutable list, since the program may read this builder and so empty the tail.
        public int RemoveAll(Predicate<T> match)
        {
            int before = Count;
            Become(ToImmutable().RemoveAll(match));
            return before - Count;
        }

        public void InsertRange(int index, IEnumerable<T> items) => Become(ToImmutable().InsertRange(index, items));
        public bool Remove(T item) => Remove(item, null);
        public void RemoveRange(int index, int count) => Become(ToImmutable().RemoveRange(index, count));
        public void Clear() => Become(Empty);
        public bool Contains(T item) => IndexOf(item) >= 0;
        public int IndexOf(T item) => ToImmutable().IndexOf(item);
        public bool Exists(Predicate<T> match) => ToImmutable().Exists(match);
        public T Find(Predicate<T> match) => ToImmutable().Find(match);
        public int FindIndex(Predicate<T> match) => ToImmutable().FindIndex(match);
        public void Reverse() => Reverse(0, Count);
        public void Sort() => Become(ToImmutable().Sort());
        public void Sort(Comparison<T> comparison) => Become(ToImmutable().Sort(comparison));
        public void Sort(IComparer<T> comparer) => Become(ToImmutable().Sort(comparer));
        public void CopyTo(T[] array, int arrayIndex) => CopyTo(0, array, arrayIndex, Count);
        public int FindIndex(int startIndex, int count, Predicate<T> match) => ToImmutable().FindIndex(startIndex, count, match);
        public int FindLastIndex(int startIndex, Predicate<T> match) => ToImmutable().FindLastIndex(startIndex, match);
        public int FindLastIndex(int startIndex, int count, Predicate<T> match) => ToImmutable().FindLastIndex(startIndex, count, match);
        public int FindIndex(int startIndex, Predicate<T> match) => ToImmutable().FindIndex(startIndex, match);
        public int FindLastIndex(Predicate<T> match) => ToImmutable().FindLastIndex(match);
        public T FindLast(Predicate<T> match) => ToImmutable().FindLast(match);
        public ImmutableList<T> FindAll(Predicate<T> match) => ToImmutable().FindAll(match);
        public bool TrueForAll(Predicate<T> match) => ToImmutable().TrueForAll(match);

        public void ForEach(Action<T> action)
        {
            ArgumentNullException.ThrowIfNull(action);
            foreach (T item in this) action(item);
        }

        public ImmutableList<TOutput> ConvertAll<TOutput>(Func<T, TOutput> converter) => ToImmutable().ConvertAll(converter);
        public ImmutableList<T> GetRange(int index, int count) => ToImmutable().GetRange(index, count);
        public ref readonly T ItemRef(int index) => ref ToImmutable().ItemRef(Existing(index));
        public int BinarySearch(T item) => BinarySearch(item, null);
        public int BinarySearch(T item, IComparer<T> comparer) => BinarySearch(0, Count, item, comparer);
        public int LastIndexOf(T item) => Count == 0 ? -1 : LastIndexOf(item, Count - 1);
        public void Reverse(int index, int count) => Thaw().Reverse(Checked(index, count), count);
        public void Sort(int index, int count, IComparer<T> comparer) => Become(ToImmutable().Sort(Checked(index, count), count, comparer));
        public void CopyTo(T[] array) => CopyTo(array, 0);
        public void CopyTo(int index, T[] array, int arrayIndex, int count) => ToImmutable().CopyTo(index, array, arrayIndex, count);

        public int BinarySearch(int index, int count, T item, IComparer<T> comparer) =>
            ToImmutable().BinarySearch(index, count, item, comparer);

        public void Replace(T oldValue, T newValue, IEqualityComparer<T> equalityComparer) =>
            this[ListSearch.Existing(IndexOf(oldValue, 0, Count, equalityComparer))] = newValue;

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
            int index = equalityComparer is null ? IndexOf(item) : IndexOf(item, 0, Count, equalityComparer);
            if (index >= 0) RemoveAt(index);
            return index >= 0;
        }

        public void RemoveRange(IEnumerable<T> items, IEqualityComparer<T> equalityComparer)
        {
            ArgumentNullException.ThrowIfNull(items);
            foreach (T item in Linq.Enumerable.ToArray(items)) Remove(item, equalityComparer);
        }

        public ImmutableList<T> ToImmutable()
        {
            (head, itemsSetInHead) = (head.Concat(tail.Span), 0);
            tail.Clear();
            return frozen ??= Of(head);
        }

        public Enumerator GetEnumerator()
        {
            (int before, Enumerator items) = (version, ToImmutable().GetEnumerator());
            items.cursor.HasChanged = () => version != before;
            return items;
        }

        IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();

        private int Checked(int index, int count) => ListSearch.Inside(Count, index, count);
        private int Existing(int index) => (uint)index < (uint)Count ? index : throw CollectionErrors.OutOfRange(nameof(index));

        private void Changed()
        {
            frozen = null;
            version++;
        }

        private void Become(ImmutableList<T> list)
        {
            tail.Clear();
            Changed();
            (frozen, head) = (list, list.tree);
        }

        /// <summary>Whether to insert or remove at this place in the tail. If not, the place is left in the head.</summary>
        private bool ShiftsInTail(int index)
        {
            if (index < head.Count) return false;
            if (Count - index <= MostItemsToShift) return true;
            ToImmutable();
            return false;
        }

        /// <summary>Moves all the items into the tail, to be changed.</summary>
        private List<T> Thaw()
        {
            Changed();
            if (head.Count == 0) return tail;
            var items = new T[head.Count];
            head.CopyTo(0, items);
            tail.InsertRange(0, items);
            (head, itemsSetInHead) = (PersistentList<T>.Empty, 0);
            return tail;
        }
    }
}
