using System.Collections;

namespace System;

[Serializable]
public readonly struct ArraySegment<T> : IList<T>, IReadOnlyList<T>
{
    public ArraySegment(T[] array) : this(array, 0, array?.Length ?? 0) { }

    public ArraySegment(T[] array, int offset, int count)
    {
        ArgumentNullException.ThrowIfNull(array);
        Fail.UnlessInside(array.Length, offset, count, nameof(offset));
        (Array, Offset, Count) = (array, offset, count);
    }

    public static ArraySegment<T> Empty => new(System.Array.Empty<T>());
    public T[] Array { get; }
    public int Offset { get; }
    public int Count { get; }
    bool ICollection<T>.IsReadOnly => true;

    private T[] Items => Array ?? throw new InvalidOperationException("The underlying array is null.");

    public T this[int index]
    {
        get => Array[Place(index)];
        set => Array[Place(index)] = value;
    }

    T IReadOnlyList<T>.this[int index] => Items[Place(index)];

    T IList<T>.this[int index]
    {
        get => Items[Place(index)];
        set => Items[Place(index)] = value;
    }

    public static implicit operator ArraySegment<T>(T[] array) => array is null ? default : new(array);
    public static bool operator ==(ArraySegment<T> a, ArraySegment<T> b) => a.Equals(b);
    public static bool operator !=(ArraySegment<T> a, ArraySegment<T> b) => !a.Equals(b);

    public ArraySegment<T> Slice(int index) => Slice(index, Count - index);

    public ArraySegment<T> Slice(int index, int count)
    {
        T[] items = Items;
        if ((ulong)(uint)index + (uint)count > (uint)Count) Fail.OutOfRange(nameof(index), Fail.IndexAboveCount);
        return new(items, Offset + index, count);
    }

    public T[] ToArray() => new ReadOnlySpan<T>(Items, Offset, Count).ToArray();
    public void CopyTo(T[] destination) => CopyTo(destination, 0);
    public void CopyTo(T[] destination, int destinationIndex) => System.Array.Copy(Items, Offset, destination, destinationIndex, Count);
    public void CopyTo(ArraySegment<T> destination) =>
        new ReadOnlySpan<T>(Items, Offset, Count).CopyTo(destination.Slice(0));
    public bool Equals(ArraySegment<T> obj) => Array == obj.Array && Offset == obj.Offset && Count == obj.Count;
    public override bool Equals(object obj) => obj is ArraySegment<T> other && Equals(other);
    public override int GetHashCode() => HashCode.Combine(Array, Offset, Count);

    public Enumerator GetEnumerator() => new(new ArraySegment<T>(Items, Offset, Count));
    IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();
    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    int IList<T>.IndexOf(T item) => new ReadOnlySpan<T>(Items, Offset, Count).IndexOf(item, null);
    bool ICollection<T>.Contains(T item) => System.Array.IndexOf(Items, item, Offset, Count) >= 0;
    void IList<T>.Insert(int index, T item) => throw new NotSupportedException();
    void IList<T>.RemoveAt(int index) => throw new NotSupportedException();
    void ICollection<T>.Add(T item) => throw new NotSupportedException();
    void ICollection<T>.Clear() => throw new NotSupportedException();
    bool ICollection<T>.Remove(T item) => throw new NotSupportedException();

    private int Place(int index)
    {
        if ((uint)index >= (uint)Count) Fail.Index();
        return Offset + index;
    }

    public struct Enumerator : IEnumerator<T>
    {
        private readonly ArraySegment<T> segment;
        private int index = -1;

        internal Enumerator(ArraySegment<T> segment) => this.segment = segment;

        public T Current
        {
            get
            {
                if ((uint)index >= (uint)segment.Count) System.Array.FailOutsideEnumeration(index);
                return segment[index];
            }
        }

        object IEnumerator.Current => Current;

        public bool MoveNext() => index < segment.Count && ++index < segment.Count;
        public void Dispose() { }
        void IEnumerator.Reset() => index = -1;
    }
}
