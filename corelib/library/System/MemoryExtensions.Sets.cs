using System.Buffers;

namespace System;

// Finding, counting and replacing the elements that are in a set or a range.
public static partial class MemoryExtensions
{
    public static int IndexOfAny<T>(this ReadOnlySpan<T> span, T value0, T value1, T value2, IEqualityComparer<T> comparer) =>
        First(span, [value0, value1, value2], among: true, comparer);
    public static bool ContainsAny<T>(this ReadOnlySpan<T> span, T value0, T value1, T value2, IEqualityComparer<T> comparer) =>
        First(span, [value0, value1, value2], among: true, comparer) >= 0;
    public static int IndexOfAnyExcept<T>(this ReadOnlySpan<T> span, T value0, T value1, IEqualityComparer<T> comparer) =>
        First(span, [value0, value1], among: false, comparer);
    public static int IndexOfAnyExcept<T>(this ReadOnlySpan<T> span, T value0, T value1, T value2, IEqualityComparer<T> comparer) =>
        First(span, [value0, value1, value2], among: false, comparer);
    public static bool ContainsAnyExcept<T>(this ReadOnlySpan<T> span, T value0, T value1, IEqualityComparer<T> comparer) =>
        First(span, [value0, value1], among: false, comparer) >= 0;
    public static bool ContainsAnyExcept<T>(this ReadOnlySpan<T> span, T value0, T value1, T value2, IEqualityComparer<T> comparer) =>
        First(span, [value0, value1, value2], among: false, comparer) >= 0;
    public static int LastIndexOfAny<T>(this ReadOnlySpan<T> span, T value0, T value1, IEqualityComparer<T> comparer) =>
        Last(span, [value0, value1], among: true, comparer);
    public static int LastIndexOfAny<T>(this ReadOnlySpan<T> span, T value0, T value1, T value2, IEqualityComparer<T> comparer) =>
        Last(span, [value0, value1, value2], among: true, comparer);
    public static int LastIndexOfAnyExcept<T>(this ReadOnlySpan<T> span, T value, IEqualityComparer<T> comparer) =>
        Last(span, [value], among: false, comparer);
    public static int LastIndexOfAnyExcept<T>(this ReadOnlySpan<T> span, T value0, T value1, IEqualityComparer<T> comparer) =>
        Last(span, [value0, value1], among: false, comparer);
    public static int LastIndexOfAnyExcept<T>(this ReadOnlySpan<T> span, T value0, T value1, T value2, IEqualityComparer<T> comparer) =>
        Last(span, [value0, value1, value2], among: false, comparer);
    public static int LastIndexOfAnyExcept<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> values, IEqualityComparer<T> comparer) =>
        Last(span, values, among: false, comparer);

    public static int LastIndexOfAnyInRange<T>(this ReadOnlySpan<T> span, T lowInclusive, T highInclusive) where T : IComparable<T> =>
        LastInRange(span, lowInclusive, highInclusive, inside: true);
    public static int LastIndexOfAnyExceptInRange<T>(this ReadOnlySpan<T> span, T lowInclusive, T highInclusive)
        where T : IComparable<T> =>
        LastInRange(span, lowInclusive, highInclusive, inside: false);

    public static int CountAny<T>(this ReadOnlySpan<T> span, SearchValues<T> values) where T : IEquatable<T> =>
        span.CountAny(Present(values).Values, null);
    public static int CountAny<T>(this ReadOnlySpan<T> span, params ReadOnlySpan<T> values) where T : IEquatable<T> =>
        span.CountAny(values, null);

    public static int CountAny<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> values, IEqualityComparer<T> comparer)
    {
        int count = 0;
        foreach (T item in span) count += IsAmong(item, values, comparer) ? 1 : 0;
        return count;
    }

    public static void ReplaceAny<T>(this Span<T> span, SearchValues<T> values, T newValue) where T : IEquatable<T> =>
        Substitute(span, span, Present(values).Values, among: true, newValue);
    public static void ReplaceAny<T>(this ReadOnlySpan<T> source, Span<T> destination, SearchValues<T> values, T newValue)
        where T : IEquatable<T> =>
        Substitute(source, destination[..Room(source, destination)], Present(values).Values, among: true, newValue);
    public static void ReplaceAnyExcept<T>(this Span<T> span, SearchValues<T> values, T newValue) where T : IEquatable<T> =>
        Substitute(span, span, Present(values).Values, among: false, newValue);
    public static void ReplaceAnyExcept<T>(this ReadOnlySpan<T> source, Span<T> destination, SearchValues<T> values, T newValue)
        where T : IEquatable<T> =>
        Substitute(source, destination[..Room(source, destination)], Present(values).Values, among: false, newValue);
    public static void Replace<T>(this Span<T> span, T oldValue, T newValue, IEqualityComparer<T> comparer) =>
        Substitute(span, span, [oldValue], among: true, newValue, comparer);
    public static void Replace<T>(
        this ReadOnlySpan<T> source, Span<T> destination, T oldValue, T newValue, IEqualityComparer<T> comparer) =>
        Substitute(source, destination, [oldValue], among: true, newValue, comparer);

    private static int Room<T>(ReadOnlySpan<T> source, Span<T> destination)
    {
        if (destination.Length < source.Length) Fail.ShortDestination();
        return source.Length;
    }

    private static void Substitute<T>(
        ReadOnlySpan<T> source, Span<T> destination, ReadOnlySpan<T> values, bool among, T newValue, IEqualityComparer<T> comparer = null)
    {
        source.CopyTo(destination);
        foreach (ref T item in destination[..source.Length])
        {
            if (IsAmong(item, values, comparer) == among) item = newValue;
        }
    }

    private static int LastInRange<T>(ReadOnlySpan<T> span, T low, T high, bool inside) where T : IComparable<T>
    {
        if (span.IsEmpty) return FirstInRange(span, low, high, inside);
        int i = span.Length - 1;
        if (Runs.Suit<T>(span.Length)) i -= Runs.BeforeRange(span, low, high, inside, isBackward: true);
        while (i >= 0 && FirstInRange(span.Slice(i, 1), low, high, inside) < 0) i--;
        return i;
    }
}
