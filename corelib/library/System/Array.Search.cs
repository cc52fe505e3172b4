using System.Collections;

namespace System;

// Linear and binary searches.
public abstract partial class Array
{
    public static int IndexOf<T>(T[] array, T value) => IndexOf(array, value, 0, NotNull(array).Length);
    public static int IndexOf<T>(T[] array, T value, int startIndex) =>
        IndexOf(array, value, startIndex, NotNull(array).Length - startIndex);

    public static int IndexOf<T>(T[] array, T value, int startIndex, int count)
    {
        CheckForward(array, startIndex, count);
        int found = Elements.Find(new ReadOnlySpan<T>(array, startIndex, count), value);
        return found < 0 ? -1 : startIndex + found;
    }

    public static int LastIndexOf<T>(T[] array, T value) => LastIndexOf(array, value, NotNull(array).Length - 1);
    public static int LastIndexOf<T>(T[] array, T value, int startIndex) =>
        LastIndexOf(array, value, startIndex, NotNull(array).Length == 0 ? 0 : startIndex + 1);
    public static int LastIndexOf<T>(T[] array, T value, int startIndex, int count) =>
        FindLastIndex(array, startIndex, count, item => DefaultEquality<T>.Same(item, value));

    public static int IndexOf(Array array, object value) => IndexOf(Boxed(array), value);
    public static int IndexOf(Array array, object value, int startIndex) => IndexOf(Boxed(array), value, startIndex);
    public static int IndexOf(Array array, object value, int startIndex, int count) => IndexOf(Boxed(array), value, startIndex, count);
    public static int LastIndexOf(Array array, object value) => LastIndexOf(Boxed(array), value);
    public static int LastIndexOf(Array array, object value, int startIndex) => LastIndexOf(array, value, startIndex, startIndex + 1);

    public static int LastIndexOf(Array array, object value, int startIndex, int count)
    {
        if (NotNull(array).length == 0) return -1;
        if ((uint)startIndex >= (uint)array.length) Fail.Index(nameof(startIndex));
        if ((uint)count > (uint)startIndex + 1) Fail.OutOfRange(nameof(count), Fail.CountOutsideCollection);
        return LastIndexOf(Boxed(array), value, startIndex, count);
    }

    public static bool Exists<T>(T[] array, Predicate<T> match) => FindIndex(array, match) >= 0;
    public static T Find<T>(T[] array, Predicate<T> match) => FindIndex(array, match) is >= 0 and var index ? array[index] : default;
    public static T FindLast<T>(T[] array, Predicate<T> match) =>
        FindLastIndex(array, match) is >= 0 and var index ? array[index] : default;
    public static int FindIndex<T>(T[] array, Predicate<T> match) => FindIndex(array, 0, match);
    public static int FindIndex<T>(T[] array, int startIndex, Predicate<T> match) =>
        FindIndex(array, startIndex, NotNull(array).Length - startIndex, match);

    public static int FindIndex<T>(T[] array, int startIndex, int count, Predicate<T> match)
    {
        CheckForward(array, startIndex, count);
        if (match is null) Fail.Null(nameof(match));
        for (int i = startIndex; i < startIndex + count; i++)
        {
            if (match(array[i])) return i;
        }
        return -1;
    }

    public static int FindLastIndex<T>(T[] array, Predicate<T> match) => FindLastIndex(array, NotNull(array).Length - 1, match);
    public static int FindLastIndex<T>(T[] array, int startIndex, Predicate<T> match) =>
        FindLastIndex(array, startIndex, startIndex + 1, match);

    public static int FindLastIndex<T>(T[] array, int startIndex, int count, Predicate<T> match)
    {
        if (array is null) Fail.Null(nameof(array));
        if (match is null) Fail.Null(nameof(match));
        if (array.Length == 0 ? startIndex is not (-1 or 0) : (uint)startIndex >= (uint)array.Length) Fail.Index(nameof(startIndex));
        if (count < 0 || count > Math.Min(startIndex + 1, array.Length)) Fail.OutOfRange(nameof(count), Fail.CountOutsideCollection);
        for (int i = startIndex; i > startIndex - count; i--)
        {
            if (match(array[i])) return i;
        }
        return -1;
    }

    public static T[] FindAll<T>(T[] array, Predicate<T> match)
    {
        var found = new T[NotNull(array).Length];
        if (match is null) Fail.Null(nameof(match));
        int count = 0;
        foreach (T item in array)
        {
            if (match(item)) found[count++] = item;
        }
        Resize(ref found, count);
        return found;
    }

    public static bool TrueForAll<T>(T[] array, Predicate<T> match)
    {
        if (match is null) Fail.Null(nameof(match));
        return !Exists(array, item => !match(item));
    }

    public static void ForEach<T>(T[] array, Action<T> action)
    {
        if (array is null) Fail.Null(nameof(array));
        if (action is null) Fail.Null(nameof(action));
        foreach (T item in array) action(item);
    }

    public static int BinarySearch<T>(T[] array, T value) => BinarySearch(array, 0, NotNull(array).Length, value, null);
    public static int BinarySearch<T>(T[] array, T value, IComparer<T> comparer) =>
        BinarySearch(array, 0, NotNull(array).Length, value, comparer);
    public static int BinarySearch<T>(T[] array, int index, int length, T value) => BinarySearch(array, index, length, value, null);

    public static int BinarySearch<T>(T[] array, int index, int length, T value, IComparer<T> comparer)
    {
        Fail.UnlessInside(NotNull(array).Length, index, length, countName: nameof(length));
        int low = index, high = index + length - 1;
        try
        {
            while (low <= high)
            {
                int middle = (low + high) >>> 1;
                int order = comparer is null ? DefaultOrder<T>.Of(array[middle], value) : comparer.Compare(array[middle], value);
                if (order == 0) return middle;
                if (order < 0) low = middle + 1;
                else high = middle - 1;
            }
        }
        catch (Exception cause)
        {
            throw Sorting.ComparerFailed(cause);
        }
        return ~low;
    }

    public static int BinarySearch(Array array, object value) => BinarySearch(Boxed(array), value);
    public static int BinarySearch(Array array, object value, IComparer comparer) => BinarySearch(Boxed(array), value, Typed(comparer));
    public static int BinarySearch(Array array, int index, int length, object value) => BinarySearch(array, index, length, value, null);
    public static int BinarySearch(Array array, int index, int length, object value, IComparer comparer) =>
        BinarySearch(Boxed(array, index, length), index, length, value, Typed(comparer));

    private static void CheckForward(Array array, int startIndex, int count)
    {
        if (array is null) Fail.Null(nameof(array));
        if ((uint)startIndex > (uint)array.length) Fail.OutOfRange(nameof(startIndex), Fail.IndexAboveCount);
        if ((uint)count > (uint)(array.length - startIndex)) Fail.OutOfRange(nameof(count), Fail.CountOutsideCollection);
    }

    /// <summary>The elements as objects, so that the untyped overloads can share the generic code. Values are copied.</summary>
    private static object[] Boxed(Array array)
    {
        if (NotNull(array) is object[] references) return references;
        if (array.Rank != 1) throw new RankException("Only single dimension arrays are supported here.");
        var boxes = new object[array.length];
        Copy(array, boxes, boxes.Length);
        return boxes;
    }

    private static object[] Boxed(Array array, int index, int length)
    {
        Fail.UnlessInside(NotNull(array).length, index, length, countName: nameof(length));
        return Boxed(array);
    }

    private static IComparer<object> Typed(IComparer comparer) => comparer is null ? null : Comparer<object>.Create(comparer.Compare);
}
