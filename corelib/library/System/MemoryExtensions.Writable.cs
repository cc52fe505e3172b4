using System.Buffers;
using System.Text;

namespace System;

// The overloads on writable spans, which compilers before C# 14 choose in place of the read-only ones.
public static partial class MemoryExtensions
{
    public static bool Contains<T>(this Span<T> span, T value) where T : IEquatable<T> => Contains((ReadOnlySpan<T>)span, value);
    public static int IndexOf<T>(this Span<T> span, T value) where T : IEquatable<T> => IndexOf((ReadOnlySpan<T>)span, value);
    public static int IndexOf<T>(this Span<T> span, ReadOnlySpan<T> value) where T : IEquatable<T> => IndexOf((ReadOnlySpan<T>)span, value);
    public static int LastIndexOf<T>(this Span<T> span, T value) where T : IEquatable<T> => LastIndexOf((ReadOnlySpan<T>)span, value);
    public static int LastIndexOf<T>(this Span<T> span, ReadOnlySpan<T> value) where T : IEquatable<T> =>
        LastIndexOf((ReadOnlySpan<T>)span, value);
    public static int IndexOfAny<T>(this Span<T> span, T value0, T value1) where T : IEquatable<T> =>
        IndexOfAny((ReadOnlySpan<T>)span, value0, value1);
    public static int IndexOfAny<T>(this Span<T> span, ReadOnlySpan<T> values) where T : IEquatable<T> =>
        IndexOfAny((ReadOnlySpan<T>)span, values);
    public static int IndexOfAnyExcept<T>(this Span<T> span, T value) where T : IEquatable<T> =>
        IndexOfAnyExcept((ReadOnlySpan<T>)span, value);
    public static int Count<T>(this Span<T> span, T value) where T : IEquatable<T> => Count((ReadOnlySpan<T>)span, value);
    public static bool SequenceEqual<T>(this Span<T> span, ReadOnlySpan<T> other) where T : IEquatable<T> =>
        SequenceEqual((ReadOnlySpan<T>)span, other);
    public static int SequenceCompareTo<T>(this Span<T> span, ReadOnlySpan<T> other) where T : IComparable<T> =>
        SequenceCompareTo((ReadOnlySpan<T>)span, other);
    public static bool StartsWith<T>(this Span<T> span, ReadOnlySpan<T> value) where T : IEquatable<T> =>
        StartsWith((ReadOnlySpan<T>)span, value);
    public static bool EndsWith<T>(this Span<T> span, ReadOnlySpan<T> value) where T : IEquatable<T> =>
        EndsWith((ReadOnlySpan<T>)span, value);
    public static int CommonPrefixLength<T>(this Span<T> span, ReadOnlySpan<T> other) => CommonPrefixLength((ReadOnlySpan<T>)span, other);
    public static bool Overlaps<T>(this Span<T> span, ReadOnlySpan<T> other) => Overlaps((ReadOnlySpan<T>)span, other);
    public static int BinarySearch<T>(this Span<T> span, IComparable<T> comparable) => BinarySearch((ReadOnlySpan<T>)span, comparable);
    public static Span<T> Trim<T>(this Span<T> span, T trimElement) where T : IEquatable<T> =>
        Writable(Trim((ReadOnlySpan<T>)span, trimElement));
    public static Span<T> TrimStart<T>(this Span<T> span, T trimElement) where T : IEquatable<T> =>
        Writable(TrimStart((ReadOnlySpan<T>)span, trimElement));
    public static Span<T> TrimEnd<T>(this Span<T> span, T trimElement) where T : IEquatable<T> =>
        Writable(TrimEnd((ReadOnlySpan<T>)span, trimElement));

    public static bool ContainsAny<T>(this Span<T> span, T value0, T value1) where T : IEquatable<T> =>
        ContainsAny((ReadOnlySpan<T>)span, value0, value1);
    public static bool ContainsAny<T>(this Span<T> span, T value0, T value1, T value2) where T : IEquatable<T> =>
        ContainsAny((ReadOnlySpan<T>)span, value0, value1, value2);
    public static bool ContainsAny<T>(this Span<T> span, ReadOnlySpan<T> values) where T : IEquatable<T> =>
        ContainsAny((ReadOnlySpan<T>)span, values);
    public static bool ContainsAny<T>(this Span<T> span, SearchValues<T> values) where T : IEquatable<T> =>
        ContainsAny((ReadOnlySpan<T>)span, values);

    public static bool ContainsAnyExcept<T>(this Span<T> span, T value) where T : IEquatable<T> =>
        ContainsAnyExcept((ReadOnlySpan<T>)span, value);
    public static bool ContainsAnyExcept<T>(this Span<T> span, T value0, T value1) where T : IEquatable<T> =>
        ContainsAnyExcept((ReadOnlySpan<T>)span, value0, value1);
    public static bool ContainsAnyExcept<T>(this Span<T> span, T value0, T value1, T value2) where T : IEquatable<T> =>
        ContainsAnyExcept((ReadOnlySpan<T>)span, value0, value1, value2);
    public static bool ContainsAnyExcept<T>(this Span<T> span, ReadOnlySpan<T> values) where T : IEquatable<T> =>
        ContainsAnyExcept((ReadOnlySpan<T>)span, values);
    public static bool ContainsAnyExcept<T>(this Span<T> span, SearchValues<T> values) where T : IEquatable<T> =>
        ContainsAnyExcept((ReadOnlySpan<T>)span, values);

    public static int IndexOfAny<T>(this Span<T> span, T value0, T value1, T value2) where T : IEquatable<T> =>
        IndexOfAny((ReadOnlySpan<T>)span, value0, value1, value2);
    public static int IndexOfAny<T>(this Span<T> span, SearchValues<T> values) where T : IEquatable<T> =>
        IndexOfAny((ReadOnlySpan<T>)span, values);

    public static int IndexOfAnyExcept<T>(this Span<T> span, T value0, T value1) where T : IEquatable<T> =>
        IndexOfAnyExcept((ReadOnlySpan<T>)span, value0, value1);
    public static int IndexOfAnyExcept<T>(this Span<T> span, T value0, T value1, T value2) where T : IEquatable<T> =>
        IndexOfAnyExcept((ReadOnlySpan<T>)span, value0, value1, value2);
    public static int IndexOfAnyExcept<T>(this Span<T> span, ReadOnlySpan<T> values) where T : IEquatable<T> =>
        IndexOfAnyExcept((ReadOnlySpan<T>)span, values);
    public static int IndexOfAnyExcept<T>(this Span<T> span, SearchValues<T> values) where T : IEquatable<T> =>
        IndexOfAnyExcept((ReadOnlySpan<T>)span, values);

    public static int LastIndexOfAny<T>(this Span<T> span, T value0, T value1) where T : IEquatable<T> =>
        LastIndexOfAny((ReadOnlySpan<T>)span, value0, value1);
    public static int LastIndexOfAny<T>(this Span<T> span, T value0, T value1, T value2) where T : IEquatable<T> =>
        LastIndexOfAny((ReadOnlySpan<T>)span, value0, value1, value2);
    public static int LastIndexOfAny<T>(this Span<T> span, ReadOnlySpan<T> values) where T : IEquatable<T> =>
        LastIndexOfAny((ReadOnlySpan<T>)span, values);
    public static int LastIndexOfAny<T>(this Span<T> span, SearchValues<T> values) where T : IEquatable<T> =>
        LastIndexOfAny((ReadOnlySpan<T>)span, values);

    public static int LastIndexOfAnyExcept<T>(this Span<T> span, T value) where T : IEquatable<T> =>
        LastIndexOfAnyExcept((ReadOnlySpan<T>)span, value);
    public static int LastIndexOfAnyExcept<T>(this Span<T> span, T value0, T value1) where T : IEquatable<T> =>
        LastIndexOfAnyExcept((ReadOnlySpan<T>)span, value0, value1);
    public static int LastIndexOfAnyExcept<T>(this Span<T> span, T value0, T value1, T value2) where T : IEquatable<T> =>
        LastIndexOfAnyExcept((ReadOnlySpan<T>)span, value0, value1, value2);
    public static int LastIndexOfAnyExcept<T>(this Span<T> span, ReadOnlySpan<T> values) where T : IEquatable<T> =>
        LastIndexOfAnyExcept((ReadOnlySpan<T>)span, values);
    public static int LastIndexOfAnyExcept<T>(this Span<T> span, SearchValues<T> values) where T : IEquatable<T> =>
        LastIndexOfAnyExcept((ReadOnlySpan<T>)span, values);

    public static int Count<T>(this Span<T> span, ReadOnlySpan<T> values) where T : IEquatable<T> => Count((ReadOnlySpan<T>)span, values);

    public static bool ContainsAnyInRange<T>(this Span<T> span, T lowInclusive, T highInclusive) where T : IComparable<T> =>
        ContainsAnyInRange((ReadOnlySpan<T>)span, lowInclusive, highInclusive);
    public static bool ContainsAnyExceptInRange<T>(this Span<T> span, T lowInclusive, T highInclusive) where T : IComparable<T> =>
        ContainsAnyExceptInRange((ReadOnlySpan<T>)span, lowInclusive, highInclusive);
    public static int IndexOfAnyInRange<T>(this Span<T> span, T lowInclusive, T highInclusive) where T : IComparable<T> =>
        IndexOfAnyInRange((ReadOnlySpan<T>)span, lowInclusive, highInclusive);
    public static int IndexOfAnyExceptInRange<T>(this Span<T> span, T lowInclusive, T highInclusive) where T : IComparable<T> =>
        IndexOfAnyExceptInRange((ReadOnlySpan<T>)span, lowInclusive, highInclusive);
    public static int LastIndexOfAnyInRange<T>(this Span<T> span, T lowInclusive, T highInclusive) where T : IComparable<T> =>
        LastIndexOfAnyInRange((ReadOnlySpan<T>)span, lowInclusive, highInclusive);
    public static int LastIndexOfAnyExceptInRange<T>(this Span<T> span, T lowInclusive, T highInclusive) where T : IComparable<T> =>
        LastIndexOfAnyExceptInRange((ReadOnlySpan<T>)span, lowInclusive, highInclusive);

    public static Span<T> Trim<T>(this Span<T> span, ReadOnlySpan<T> trimElements) where T : IEquatable<T> =>
        Writable(Trim((ReadOnlySpan<T>)span, trimElements));
    public static Span<T> TrimStart<T>(this Span<T> span, ReadOnlySpan<T> trimElements) where T : IEquatable<T> =>
        Writable(TrimStart((ReadOnlySpan<T>)span, trimElements));
    public static Span<T> TrimEnd<T>(this Span<T> span, ReadOnlySpan<T> trimElements) where T : IEquatable<T> =>
        Writable(TrimEnd((ReadOnlySpan<T>)span, trimElements));
    public static bool SequenceEqual<T>(this Span<T> span, ReadOnlySpan<T> other, IEqualityComparer<T> comparer) =>
        SequenceEqual((ReadOnlySpan<T>)span, other, comparer);
    public static int CommonPrefixLength<T>(this Span<T> span, ReadOnlySpan<T> other, IEqualityComparer<T> comparer) =>
        CommonPrefixLength((ReadOnlySpan<T>)span, other, comparer);
    public static bool Overlaps<T>(this Span<T> span, ReadOnlySpan<T> other, out int elementOffset) =>
        Overlaps((ReadOnlySpan<T>)span, other, out elementOffset);
    public static int BinarySearch<T, TComparable>(this Span<T> span, TComparable comparable)
        where TComparable : IComparable<T>, allows ref struct =>
        BinarySearch((ReadOnlySpan<T>)span, comparable);
    public static int BinarySearch<T, TComparer>(this Span<T> span, T value, TComparer comparer)
        where TComparer : IComparer<T>, allows ref struct =>
        BinarySearch((ReadOnlySpan<T>)span, value, comparer);
    public static SpanLineEnumerator EnumerateLines(this Span<char> span) => new(span);
    public static SpanRuneEnumerator EnumerateRunes(this Span<char> span) => new(span);
}
