namespace System;

/// <summary>Views of arrays and strings, and the operations that change a span in place.</summary>
public static partial class MemoryExtensions
{
    public static Span<T> AsSpan<T>(this T[] array) => new(array);
    public static Span<T> AsSpan<T>(this T[] array, int start) => new Span<T>(array).Slice(start);
    public static Span<T> AsSpan<T>(this T[] array, int start, int length) => new Span<T>(array).Slice(start, length);
    public static Span<T> AsSpan<T>(this T[] array, Index startIndex) =>
        new Span<T>(Covering(array, ..startIndex))[startIndex..];
    public static Span<T> AsSpan<T>(this T[] array, Range range) => new Span<T>(Covering(array, range))[range];
    public static Span<T> AsSpan<T>(this ArraySegment<T> segment) => new(segment.Array, segment.Offset, segment.Count);
    public static Span<T> AsSpan<T>(this ArraySegment<T> segment, int start) => segment.AsSpan()[start..];
    public static Span<T> AsSpan<T>(this ArraySegment<T> segment, int start, int length) => segment.AsSpan().Slice(start, length);
    public static Span<T> AsSpan<T>(this ArraySegment<T> segment, Range range) => segment.AsSpan()[range];
    public static Span<T> AsSpan<T>(this ArraySegment<T> segment, Index startIndex) => segment.AsSpan()[startIndex..];

    // The compiler converts a string to a span by calling this method.
    public static ReadOnlySpan<char> AsSpan(this string text) => text is null ? default : text.Readable;
    public static ReadOnlySpan<char> AsSpan(this string text, int start) => text.AsSpan(start, (text?.Length ?? 0) - start);
    public static ReadOnlySpan<char> AsSpan(this string text, Index startIndex) =>
        text is null && startIndex.IsFromEnd ? throw new ArgumentOutOfRangeException(nameof(startIndex)) : text.AsSpan()[startIndex..];
    public static ReadOnlySpan<char> AsSpan(this string text, Range range) => Covering(text, range).AsSpan()[range];

    public static ReadOnlySpan<char> AsSpan(this string text, int start, int length)
    {
        ReadOnlySpan<char> whole = text.AsSpan();
        if ((ulong)(uint)start + (uint)length > (uint)whole.Length) Fail.OutOfRange(nameof(start));
        return new(ref Unsafe.Add(ref whole.first, start), length);
    }

    public static Memory<T> AsMemory<T>(this T[] array) => new(array);
    public static Memory<T> AsMemory<T>(this T[] array, int start) => new Memory<T>(array)[start..];
    public static Memory<T> AsMemory<T>(this T[] array, int start, int length) => new(array, start, length);
    public static Memory<T> AsMemory<T>(this T[] array, Index startIndex) =>
        new Memory<T>(Covering(array, ..startIndex))[startIndex..];
    public static Memory<T> AsMemory<T>(this T[] array, Range range) => new Memory<T>(Covering(array, range))[range];
    public static Memory<T> AsMemory<T>(this ArraySegment<T> segment) => segment;
    public static Memory<T> AsMemory<T>(this ArraySegment<T> segment, int start) => segment.AsMemory()[start..];
    public static Memory<T> AsMemory<T>(this ArraySegment<T> segment, int start, int length) => segment.AsMemory().Slice(start, length);
    public static ReadOnlyMemory<char> AsMemory(this string text) => new(text, 0, text?.Length ?? 0);
    public static ReadOnlyMemory<char> AsMemory(this string text, int start) => text.AsMemory()[start..];
    public static ReadOnlyMemory<char> AsMemory(this string text, int start, int length) => text.AsMemory().Slice(start, length);
    public static ReadOnlyMemory<char> AsMemory(this string text, Index startIndex) => Covering(text, ..startIndex).AsMemory()[startIndex..];
    public static ReadOnlyMemory<char> AsMemory(this string text, Range range) => Covering(text, range).AsMemory()[range];

    public static void CopyTo<T>(this T[] source, Span<T> destination) => new ReadOnlySpan<T>(source).CopyTo(destination);
    public static void CopyTo<T>(this T[] source, Memory<T> destination) => source.CopyTo(destination.Span);

    public static bool Overlaps<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> other) => span.Overlaps(other, out _);

    public static bool Overlaps<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> other, out int elementOffset)
    {
        nint distance = Unsafe.ByteOffset(ref span.first, ref other.first) / Unsafe.SizeOf<T>();
        bool overlaps = !span.IsEmpty && !other.IsEmpty && distance < span.Length && -distance < other.Length;
        elementOffset = overlaps ? (int)distance : 0;
        return overlaps;
    }

    public static void Reverse<T>(this Span<T> span) => Sorting.Reverse(span);
    public static void Sort<T>(this Span<T> span) => Sorting.Sort(span, (IComparer<T>)null);
    public static void Sort<T>(this Span<T> span, Comparison<T> comparison) =>
        Sorting.Sort(span, comparison ?? throw new ArgumentNullException(nameof(comparison)));
    public static void Sort<T, TComparer>(this Span<T> span, TComparer comparer) where TComparer : IComparer<T> =>
        Sorting.Sort(span, comparer);
    public static void Sort<TKey, TValue>(this Span<TKey> keys, Span<TValue> items) => keys.Sort(items, (IComparer<TKey>)null);
    public static void Sort<TKey, TValue>(this Span<TKey> keys, Span<TValue> items, Comparison<TKey> comparison) =>
        keys.Sort(items, Comparer<TKey>.Create(comparison));

    public static void Sort<TKey, TValue, TComparer>(this Span<TKey> keys, Span<TValue> items, TComparer comparer)
        where TComparer : IComparer<TKey>
    {
        if (keys.Length != items.Length) Fail.Argument("Length of items must be same as length of keys.");
        Sorting.Sort(keys, items, comparer);
    }

    public static void Replace<T>(this Span<T> span, T oldValue, T newValue) where T : IEquatable<T> =>
        Replace(span, span, oldValue, newValue);

    public static void Replace<T>(this ReadOnlySpan<T> source, Span<T> destination, T oldValue, T newValue) where T : IEquatable<T>
    {
        if (destination.Length < source.Length) Fail.ShortDestination();
        bool isInPlace = Unsafe.AreSame(in source.first, in destination.first);
        if (!isInPlace && source.Overlaps(destination)) throw new ArgumentException("The source and the destination overlap.");
        if (Runs.Suit<T>(source.Length))
        {
            if (!isInPlace) source.CopyTo(destination);
            Runs.Replace(destination[..source.Length], oldValue, newValue);
            return;
        }
        for (int i = 0; i < source.Length; i++) destination[i] = DefaultEquality<T>.Same(source[i], oldValue) ? newValue : source[i];
    }

    /// <summary>Null stands for an empty array or string, but only in a range that starts and ends at the start.</summary>
    private static T Covering<T>(T whole, Range range, [CallerArgumentExpression(nameof(whole))] string name = null) where T : class
    {
        if (whole is null && !range.Equals(0..0)) Fail.Null(name);
        return whole;
    }
}
