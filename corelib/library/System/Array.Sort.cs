using System.Collections;
using System.Runtime.InteropServices;

namespace System;

// Sorting and reversing.
public abstract partial class Array
{
    public static void Sort<T>(T[] array) => Sorting.Sort(Whole(array), (IComparer<T>)null);
    public static void Sort<T>(T[] array, IComparer<T> comparer) => Sorting.Sort(Whole(array), comparer);
    public static void Sort<T>(T[] array, Comparison<T> comparison) => Sorting.Sort(Whole(array), NotNull(comparison));
    public static void Sort<T>(T[] array, int index, int length) => Sort(array, index, length, null);
    public static void Sort<T>(T[] array, int index, int length, IComparer<T> comparer) =>
        Sorting.Sort(Part(array, index, length), comparer);

    public static void Sort<TKey, TValue>(TKey[] keys, TValue[] items) => Sort(keys, items, null);
    public static void Sort<TKey, TValue>(TKey[] keys, TValue[] items, IComparer<TKey> comparer) =>
        Sort(keys, items, 0, NotNull(keys).Length, comparer);
    public static void Sort<TKey, TValue>(TKey[] keys, TValue[] items, int index, int length) => Sort(keys, items, index, length, null);

    public static void Sort<TKey, TValue>(TKey[] keys, TValue[] items, int index, int length, IComparer<TKey> comparer)
    {
        if (items is null) Sort(keys, index, length, comparer);
        else Sorting.Sort(Part(NotNull(keys), index, length), Part(items, index, length), comparer);
    }

    public static void Sort(Array array) => Sort(array, (IComparer)null);
    public static void Sort(Array array, IComparer comparer) => Sort(array, null, 0, NotNull(array).length, comparer);
    public static void Sort(Array array, int index, int length) => Sort(array, null, index, length, null);
    public static void Sort(Array array, int index, int length, IComparer comparer) => Sort(array, null, index, length, comparer);
    public static void Sort(Array keys, Array items) => Sort(keys, items, null);
    public static void Sort(Array keys, Array items, IComparer comparer) => Sort(keys, items, 0, NotNull(keys).length, comparer);
    public static void Sort(Array keys, Array items, int index, int length) => Sort(keys, items, index, length, null);

    public static void Sort(Array keys, Array items, int index, int length, IComparer comparer)
    {
        object[] boxedKeys = Boxed(NotNull(keys)), boxedItems = items is null ? null : items == keys ? boxedKeys : Boxed(items);
        Sort(boxedKeys, boxedItems, index, length, Typed(comparer));
        Copy(boxedKeys, index, keys, index, length);
        if (items != null) Copy(boxedItems, index, items, index, length);
    }

    public static void Reverse<T>(T[] array) => Sorting.Reverse(Whole(array));
    public static void Reverse<T>(T[] array, int index, int length) => Sorting.Reverse(Part(array, index, length));
    public static void Reverse(Array array) => Reverse(array, 0, NotNull(array).length);

    public static void Reverse(Array array, int index, int length)
    {
        object[] boxes = Boxed(array, index, length);
        Reverse(boxes, index, length);
        Copy(boxes, index, array, index, length);
    }

    /// <summary>A span for rearranging the elements, which is sound for a covariant array too.</summary>
    private static Span<T> Whole<T>(T[] array) => new(ref MemoryMarshal.GetArrayDataReference(NotNull(array)), array.Length);

    private static Span<T> Part<T>(T[] array, int index, int length)
    {
        Fail.UnlessInside(NotNull(array).Length, index, length, countName: nameof(length));
        return Whole(array).Slice(index, length);
    }
}
