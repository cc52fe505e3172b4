namespace System.Collections.Generic;

public partial class Dictionary<TKey, TValue>
{
    public sealed class KeyCollection : ICollection<TKey>, ICollection, IReadOnlyCollection<TKey>, IKeyView<TKey>
    {
        private readonly Dictionary<TKey, TValue> owner;

        public KeyCollection(Dictionary<TKey, TValue> dictionary) => owner = dictionary ?? throw new ArgumentNullException(nameof(dictionary));

        public int Count => owner.Count;
        object ICollection.SyncRoot => owner;

        public bool Contains(TKey item) => owner.ContainsKey(item);
        public void CopyTo(TKey[] array, int index) => Untyped.CopyTo(this, Count, array, index);
        public Enumerator GetEnumerator() => new(owner);
        IEnumerator<TKey> IEnumerable<TKey>.GetEnumerator() => new Enumerator(owner);

        public struct Enumerator : IEnumerator<TKey>
        {
            private readonly Dictionary<TKey, TValue> owner;
            private HashCursor cursor;
            private TKey key;

            internal Enumerator(Dictionary<TKey, TValue> owner)
            {
                this.owner = owner;
                cursor.Version = owner.table.Version;
            }

            public readonly TKey Current => key;
            readonly object IEnumerator.Current => cursor.Checked(key);

            public bool MoveNext()
            {
                bool found = cursor.Advance(ref owner.table);
                key = found ? owner.table.Entries[cursor.Next - 1].Key : default;
                return found;
            }

            void IEnumerator.Reset()
            {
                cursor.Reset(owner.table.Version);
                key = default;
            }

            public readonly void Dispose() { }
        }
    }

    public sealed class ValueCollection : ICollection<TValue>, ICollection, IReadOnlyCollection<TValue>, IValueView<TValue>
    {
        private readonly Dictionary<TKey, TValue> owner;

        public ValueCollection(Dictionary<TKey, TValue> dictionary) => owner = dictionary ?? throw new ArgumentNullException(nameof(dictionary));

        public int Count => owner.Count;
        object ICollection.SyncRoot => owner;

        bool ICollection<TValue>.Contains(TValue item) => owner.ContainsValue(item);
        public void CopyTo(TValue[] array, int index) => Untyped.CopyTo(this, Count, array, index);
        public Enumerator GetEnumerator() => new(owner);
        IEnumerator<TValue> IEnumerable<TValue>.GetEnumerator() => new Enumerator(owner);

        public struct Enumerator : IEnumerator<TValue>
        {
            private readonly Dictionary<TKey, TValue> owner;
            private HashCursor cursor;
            private TValue value;

            internal Enumerator(Dictionary<TKey, TValue> owner)
            {
                this.owner = owner;
                cursor.Version = owner.table.Version;
            }

            public readonly TValue Current => value;
            readonly object IEnumerator.Current => cursor.Checked(value);

            public bool MoveNext()
            {
                bool found = cursor.Advance(ref owner.table);
                value = found ? owner.table.Entries[cursor.Next - 1].Value : default;
                return found;
            }

            void IEnumerator.Reset()
            {
                cursor.Reset(owner.table.Version);
                value = default;
            }

            public readonly void Dispose() { }
        }
    }
}
