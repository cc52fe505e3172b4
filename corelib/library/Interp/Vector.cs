using System.Collections;

namespace Interp;

/// <summary>The base class of <c>T[]</c>, which gives it the generic collection interfaces.</summary>
internal abstract class Vector<T> : Array, IList<T>, IReadOnlyList<T>
{
    int ICollection<T>.Count => Length;
    int IReadOnlyCollection<T>.Count => Length;
    bool ICollection<T>.IsReadOnly => true;

    T IReadOnlyList<T>.this[int index] => ItemsWith(index)[index];

    T IList<T>.this[int index]
    {
        get => ItemsWith(index)[index];
        set => ItemsWith(index)[index] = value;
    }

    IEnumerator<T> IEnumerable<T>.GetEnumerator() => new ArrayEnumerator<T>(Unsafe.As<T[]>(this));
    int IList<T>.IndexOf(T item) => IndexOf(Unsafe.As<T[]>(this), item);
    bool ICollection<T>.Contains(T item) => IndexOf(Unsafe.As<T[]>(this), item) >= 0;
    void ICollection<T>.CopyTo(T[] array, int arrayIndex) => Copy(this, 0, array, arrayIndex, Length);
    void ICollection<T>.Add(T item) => throw FixedSize();
    void ICollection<T>.Clear() => throw new NotSupportedException("Collection is read-only.");
    bool ICollection<T>.Remove(T item) => throw FixedSize();
    void IList<T>.Insert(int index, T item) => throw FixedSize();
    void IList<T>.RemoveAt(int index) => throw FixedSize();

    internal sealed override Type ElementType => typeof(T);

    private T[] ItemsWith(int index)
    {
        if ((uint)index >= (uint)Length) Fail.Index();
        return Unsafe.As<T[]>(this);
    }
}

internal sealed class ArrayEnumerator<T>(T[] items) : IEnumerator<T>
{
    private int index = -1;

    public T Current
    {
        get
        {
            if ((uint)index >= (uint)items.Length) Array.FailOutsideEnumeration(index);
            return items[index];
        }
    }

    object IEnumerator.Current => Current;

    public bool MoveNext() => index < items.Length && ++index < items.Length;
    public void Reset() => index = -1;
    public void Dispose() { }
}
