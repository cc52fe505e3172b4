using System.Buffers;
using System.Collections;

namespace System;

// Searching, comparing and trimming spans of any element type. A null comparer means the default one.
public static partial class MemoryExtensions
{
    public static int IndexOf<T>(this ReadOnlySpan<T> span, T value) where T : IEquatable<T> => Elements.Find(span, value);
    public static int IndexOf<T>(this ReadOnlySpan<T> span, T value, IEqualityComparer<T> comparer = null) =>
        comparer is null ? Elements.Find(span, value) : First(span, [value], true, comparer);
    public static int LastIndexOf<T>(this ReadOnlySpan<T> span, T value) where T : IEquatable<T> => Last(span, [value], true);
    public static int LastIndexOf<T>(this ReadOnlySpan<T> span, T value, IEqualityComparer<T> comparer = null) =>
        Last(span, [value], true, comparer);
    public static bool Contains<T>(this ReadOnlySpan<T> span, T value) where T : IEquatable<T> => span.IndexOf(value) >= 0;
    public static bool Contains<T>(this ReadOnlySpan<T> span, T value, IEqualityComparer<T> comparer = null) =>
        span.IndexOf(value, comparer) >= 0;

    public static int IndexOfAny<T>(this ReadOnlySpan<T> span, T value0, T value1) where T : IEquatable<T> =>
        First(span, [value0, value1], among: true);
    public static int IndexOfAny<T>(this ReadOnlySpan<T> span, T value0, T value1, T value2) where T : IEquatable<T> =>
        First(span, [value0, value1, value2], among: true);
    public static int IndexOfAny<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> values) where T : IEquatable<T> =>
        First(span, values, among: true);
    public static int IndexOfAny<T>(this ReadOnlySpan<T> span, SearchValues<T> values) where T : IEquatable<T> =>
        First(span, values, among: true);

    public static int LastIndexOfAny<T>(this ReadOnlySpan<T> span, T value0, T value1) where T : IEquatable<T> =>
        Last(span, [value0, value1], among: true);
    public static int LastIndexOfAny<T>(this ReadOnlySpan<T> span, T value0, T value1, T value2) where T : IEquatable<T> =>
        Last(span, [value0, value1, value2], among: true);
    public static int LastIndexOfAny<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> values) where T : IEquatable<T> =>
        Last(span, values, among: true);
    public static int LastIndexOfAny<T>(this ReadOnlySpan<T> span, SearchValues<T> values) where T : IEquatable<T> =>
        Last(span, values, among: true);

    public static bool ContainsAny<T>(this ReadOnlySpan<T> span, T value0, T value1) where T : IEquatable<T> =>
        First(span, [value0, value1], among: true) >= 0;
    public static bool ContainsAny<T>(this ReadOnlySpan<T> span, T value0, T value1, T value2) where T : IEquatable<T> =>
        First(span, [value0, value1, value2], among: true) >= 0;
    public static bool ContainsAny<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> values) where T : IEquatable<T> =>
        First(span, values, among: true) >= 0;
    public static bool ContainsAny<T>(this ReadOnlySpan<T> span, SearchValues<T> values) where T : IEquatable<T> =>
        First(span, values, among: true) >= 0;

    public static int IndexOfAnyExcept<T>(this ReadOnlySpan<T> span, T value) where T : IEquatable<T> =>
        First(span, [value], among: false);
    public static int IndexOfAnyExcept<T>(this ReadOnlySpan<T> span, T value0, T value1) where T : IEquatable<T> =>
        First(span, [value0, value1], among: false);
    public static int IndexOfAnyExcept<T>(this ReadOnlySpan<T> span, T value0, T value1, T value2) where T : IEquatable<T> =>
        First(span, [value0, value1, value2], among: false);
    public static int IndexOfAnyExcept<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> values) where T : IEquatable<T> =>
        First(span, values, among: false);
    public static int IndexOfAnyExcept<T>(this ReadOnlySpan<T> span, SearchValues<T> values) where T : IEquatable<T> =>
        First(span, values, among: false);

    public static int LastIndexOfAnyExcept<T>(this ReadOnlySpan<T> span, T value) where T : IEquatable<T> =>
        Last(span, [value], among: false);
    public static int LastIndexOfAnyExcept<T>(this ReadOnlySpan<T> span, T value0, T value1) where T : IEquatable<T> =>
        Last(span, [value0, value1], among: false);
    public static int LastIndexOfAnyExcept<T>(this ReadOnlySpan<T> span, T value0, T value1, T value2) where T : IEquatable<T> =>
        Last(span, [value0, value1, value2], among: false);
    public static int LastIndexOfAnyExcept<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> values) where T : IEquatable<T> =>
        Last(span, values, among: false);
    public static int LastIndexOfAnyExcept<T>(this ReadOnlySpan<T> span, SearchValues<T> values) where T : IEquatable<T> =>
        Last(span, values, among: false);

    public static bool ContainsAnyExcept<T>(this ReadOnlySpan<T> span, T value) where T : IEquatable<T> =>
        First(span, [value], among: false) >= 0;
    public static bool ContainsAnyExcept<T>(this ReadOnlySpan<T> span, T value0, T value1) where T : IEquatable<T> =>
        First(span, [value0, value1], among: false) >= 0;
    public static bool ContainsAnyExcept<T>(this ReadOnlySpan<T> span, T value0, T value1, T value2) where T : IEquatable<T> =>
        First(span, [value0, value1, value2], among: false) >= 0;
    public static bool ContainsAnyExcept<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> values) where T : IEquatable<T> =>
        First(span, values, among: false) >= 0;
    public static bool ContainsAnyExcept<T>(this ReadOnlySpan<T> span, SearchValues<T> values) where T : IEquatable<T> =>
        First(span, values, among: false) >= 0;

    // The compiler picks these for element types that are not IEquatable, such as enums.
    public static int IndexOfAny<T>(this ReadOnlySpan<T> span, T value0, T value1, IEqualityComparer<T> comparer = null) =>
        First(span, [value0, value1], among: true, comparer);
    public static int IndexOfAny<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> values, IEqualityComparer<T> comparer = null) =>
        First(span, values, among: true, comparer);
    public static int LastIndexOfAny<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> values, IEqualityComparer<T> comparer = null) =>
        Last(span, values, among: true, comparer);
    public static int IndexOfAnyExcept<T>(this ReadOnlySpan<T> span, T value, IEqualityComparer<T> comparer = null) =>
        First(span, [value], among: false, comparer);
    public static int IndexOfAnyExcept<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> values, IEqualityComparer<T> comparer = null) =>
        First(span, values, among: false, comparer);
    public static bool ContainsAny<T>(this ReadOnlySpan<T> span, T value0, T value1, IEqualityComparer<T> comparer = null) =>
        span.IndexOfAny(value0, value1, comparer) >= 0;
    public static bool ContainsAny<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> values, IEqualityComparer<T> comparer = null) =>
        span.IndexOfAny(values, comparer) >= 0;
    public static bool ContainsAnyExcept<T>(this ReadOnlySpan<T> span, T value, IEqualityComparer<T> comparer = null) =>
        span.IndexOfAnyExcept(value, comparer) >= 0;
    public static bool ContainsAnyExcept<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> values, IEqualityComparer<T> comparer = null) =>
        span.IndexOfAnyExcept(values, comparer) >= 0;
    public static bool StartsWith<T>(this ReadOnlySpan<T> span, T value, IEqualityComparer<T> comparer = null) =>
        !span.IsEmpty && Same(span[0], value, comparer);
    public static bool EndsWith<T>(this ReadOnlySpan<T> span, T value, IEqualityComparer<T> comparer = null) =>
        !span.IsEmpty && Same(span[^1], value, comparer);

    public static int IndexOfAnyInRange<T>(this ReadOnlySpan<T> span, T lowInclusive, T highInclusive) where T : IComparable<T> =>
        FirstInRange(span, lowInclusive, highInclusive, inside: true);
    public static bool ContainsAnyInRange<T>(this ReadOnlySpan<T> span, T lowInclusive, T highInclusive) where T : IComparable<T> =>
        FirstInRange(span, lowInclusive, highInclusive, inside: true) >= 0;
    public static int IndexOfAnyExceptInRange<T>(this ReadOnlySpan<T> span, T lowInclusive, T highInclusive) where T : IComparable<T> =>
        FirstInRange(span, lowInclusive, highInclusive, inside: false);
    public static bool ContainsAnyExceptInRange<T>(this ReadOnlySpan<T> span, T lowInclusive, T highInclusive) where T : IComparable<T> =>
        FirstInRange(span, lowInclusive, highInclusive, inside: false) >= 0;

    public static int IndexOf<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> value) where T : IEquatable<T> => span.IndexOf(value, null);

    public static int IndexOf<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> value, IEqualityComparer<T> comparer = null)
    {
        if (Intrinsics.IsInteger<T>() && comparer is null) return Elements.FindRun(span, value);
        for (int at = 0; at <= span.Length - value.Length; at++)
        {
            if (span.Slice(at, value.Length).SequenceEqual(value, comparer)) return at;
        }
        return -1;
    }

    public static int LastIndexOf<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> value) where T : IEquatable<T> =>
        span.LastIndexOf(value, null);

    public static int LastIndexOf<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> value, IEqualityComparer<T> comparer = null)
    {
        if (Intrinsics.IsInteger<T>() && comparer is null) return Elements.FindLastRun(span, value);
        while (span.Length >= value.Length && !span.EndsWith(value, comparer)) span = span[..^1];
        return Math.Max(span.Length - value.Length, -1);
    }

    public static int Count<T>(this ReadOnlySpan<T> span, T value) where T : IEquatable<T> => span.Count(value, null);

    public static int Count<T>(this ReadOnlySpan<T> span, T value, IEqualityComparer<T> comparer = null)
    {
        if (comparer is null && Runs.Suit<T>(span.Length)) return Runs.Count(span, value);
        int count = 0;
        foreach (T item in span) count += Same(item, value, comparer) ? 1 : 0;
        return count;
    }

    public static int Count<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> value) where T : IEquatable<T> => span.Count(value, null);

    public static int Count<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> value, IEqualityComparer<T> comparer = null)
    {
        int count = 0;
        for (; !value.IsEmpty && span.IndexOf(value, comparer) is >= 0 and var at; count++) span = span[(at + value.Length)..];
        return count;
    }

    public static bool SequenceEqual<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> other) where T : IEquatable<T> =>
        span.SequenceEqual(other, null);

    public static bool SequenceEqual<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> other, IEqualityComparer<T> comparer = null)
    {
        if (span.Length != other.Length) return false;
        if (comparer is null && Elements.IsPlain<T>()) return Elements.SameBytes(ref span.first, ref other.first, span.Length);
        return span.CommonPrefixLength(other, comparer) == span.Length;
    }

    public static int SequenceCompareTo<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> other) where T : IComparable<T>
    {
        if (!Intrinsics.Is<T, char>() && !Intrinsics.Is<T, byte>()) return span.SequenceCompareTo(other, null);
        int same = span.CommonPrefixLength(other);
        return same < span.Length && same < other.Length ? span[same].CompareTo(other[same]) : span.Length - other.Length;
    }

    public static int SequenceCompareTo<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> other, IComparer<T> comparer = null)
    {
        int same = Intrinsics.IsInteger<T>() && comparer is null ? Elements.CommonStart(span, other) : 0;
        for (int i = same; i < span.Length && i < other.Length; i++)
        {
            int order = comparer?.Compare(span[i], other[i]) ?? DefaultOrder<T>.Of(span[i], other[i]);
            if (order != 0) return order;
        }
        return span.Length.CompareTo(other.Length);
    }

    public static int CommonPrefixLength<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> other) => span.CommonPrefixLength(other, null);

    public static int CommonPrefixLength<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> other, IEqualityComparer<T> comparer)
    {
        if (comparer is null) return Elements.CommonStart(span, other);
        int length = 0;
        while (length < span.Length && length < other.Length && comparer.Equals(span[length], other[length])) length++;
        return length;
    }

    public static bool StartsWith<T>(this ReadOnlySpan<T> span, T value) where T : IEquatable<T> =>
        !span.IsEmpty && Same(span[0], value, null);
    public static bool EndsWith<T>(this ReadOnlySpan<T> span, T value) where T : IEquatable<T> =>
        !span.IsEmpty && Same(span[^1], value, null);
    public static bool StartsWith<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> value) where T : IEquatable<T> =>
        span.StartsWith(value, null);
    public static bool EndsWith<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> value) where T : IEquatable<T> => span.EndsWith(value, null);
    public static bool StartsWith<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> value, IEqualityComparer<T> comparer = null) =>
        span.Length >= value.Length && span[..value.Length].SequenceEqual(value, comparer);
    public static bool EndsWith<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> value, IEqualityComparer<T> comparer = null) =>
        span.Length >= value.Length && span[^value.Length..].SequenceEqual(value, comparer);

    public static int BinarySearch<T>(this ReadOnlySpan<T> span, IComparable<T> comparable) =>
        span.BinarySearch<T, IComparable<T>>(comparable);
    public static int BinarySearch<T, TComparer>(this ReadOnlySpan<T> span, T value, TComparer comparer)
        where TComparer : IComparer<T>, allows ref struct =>
        comparer is null ? throw new ArgumentNullException(nameof(comparer)) : span.BinarySearch(new Sought<T, TComparer>(value, comparer));

    public static int BinarySearch<T, TComparable>(this ReadOnlySpan<T> span, TComparable comparable)
        where TComparable : IComparable<T>, allows ref struct
    {
        if (comparable is null) Fail.Null(nameof(comparable));
        int low = 0, high = span.Length - 1;
        while (low <= high)
        {
            int middle = (low + high) >>> 1, order = comparable.CompareTo(span[middle]);
            if (order == 0) return middle;
            (low, high) = order > 0 ? (middle + 1, high) : (low, middle - 1);
        }
        return ~low;
    }

    public static ReadOnlySpan<T> TrimStart<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> trimElements) where T : IEquatable<T> =>
        span[(First(span, trimElements, false) is >= 0 and var start ? start : span.Length)..];
    public static ReadOnlySpan<T> TrimEnd<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> trimElements) where T : IEquatable<T> =>
        span[..(Last(span, trimElements, false) + 1)];
    public static ReadOnlySpan<T> Trim<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> trimElements) where T : IEquatable<T> =>
        span.TrimStart(trimElements).TrimEnd(trimElements);
    public static ReadOnlySpan<T> TrimStart<T>(this ReadOnlySpan<T> span, T trimElement) where T : IEquatable<T> =>
        span[(span.IndexOfAnyExcept(trimElement) is >= 0 and var start ? start : span.Length)..];
    public static ReadOnlySpan<T> TrimEnd<T>(this ReadOnlySpan<T> span, T trimElement) where T : IEquatable<T> =>
        span[..(span.LastIndexOfAnyExcept(trimElement) + 1)];
    public static ReadOnlySpan<T> Trim<T>(this ReadOnlySpan<T> span, T trimElement) where T : IEquatable<T> =>
        span.TrimStart(trimElement).TrimEnd(trimElement);

    public static SpanSplitEnumerator<T> Split<T>(this ReadOnlySpan<T> source, T separator) where T : IEquatable<T> =>
        new(source, new[] { separator }, atAny: true);
    public static SpanSplitEnumerator<T> Split<T>(this ReadOnlySpan<T> source, ReadOnlySpan<T> separator) where T : IEquatable<T> =>
        new(source, separator, atAny: false);
    public static SpanSplitEnumerator<T> SplitAny<T>(this ReadOnlySpan<T> source, SearchValues<T> separators) where T : IEquatable<T> =>
        new(source, Present(separators).Values, atAny: true);
    public static SpanSplitEnumerator<T> SplitAny<T>(
        this ReadOnlySpan<T> source, params ReadOnlySpan<T> separators) where T : IEquatable<T> =>
        new(source, separators.IsEmpty && Intrinsics.Is<T, char>() ? (T[])(object)Unicode.WhiteSpace : separators.ToArray(), atAny: true);

    private static bool Same<T>(T x, T y, IEqualityComparer<T> comparer) =>
        comparer is null ? DefaultEquality<T>.Same(x, y) : comparer.Equals(x, y);
    private static Span<T> Writable<T>(ReadOnlySpan<T> span) => new(ref span.first, span.Length);

    /// <summary>The index of the first element that is among the values, or is not.</summary>
    private static int First<T>(ReadOnlySpan<T> span, ReadOnlySpan<T> values, bool among, IEqualityComparer<T> comparer = null)
    {
        int skipped = comparer is null && Runs.Suit<T>(span.Length) ? Runs.BeforeAny(span, values, among, isBackward: false) : 0;
        for (int i = skipped; i < span.Length; i++)
        {
            if (IsAmong(span[i], values, comparer) == among) return i;
        }
        return -1;
    }

    private static int Last<T>(ReadOnlySpan<T> span, ReadOnlySpan<T> values, bool among, IEqualityComparer<T> comparer = null)
    {
        int i = span.Length - 1;
        if (comparer is null && Runs.Suit<T>(span.Length)) i -= Runs.BeforeAny(span, values, among, isBackward: true);
        while (i >= 0 && IsAmong(span[i], values, comparer) != among) i--;
        return i;
    }

    private static SearchValues<T> Present<T>(SearchValues<T> values) where T : IEquatable<T> =>
        values ?? throw new ArgumentNullException(nameof(values));

    private static int First<T>(ReadOnlySpan<T> span, SearchValues<T> values, bool among) where T : IEquatable<T>
    {
        Present(values);
        for (int i = Runs.Suit<T>(span.Length) ? values.Before(span, among, isBackward: false) : 0; i < span.Length; i++)
        {
            if (values.Has(span[i]) == among) return i;
        }
        return -1;
    }

    private static int Last<T>(ReadOnlySpan<T> span, SearchValues<T> values, bool among) where T : IEquatable<T>
    {
        Present(values);
        int i = span.Length - 1;
        if (Runs.Suit<T>(span.Length)) i -= values.Before(span, among, isBackward: true);
        while (i >= 0 && values.Has(span[i]) != among) i--;
        return i;
    }

    private static bool IsAmong<T>(T item, ReadOnlySpan<T> values, IEqualityComparer<T> comparer)
    {
        foreach (T value in values)
        {
            if (Same(item, value, comparer)) return true;
        }
        return false;
    }

    private static int FirstInRange<T>(ReadOnlySpan<T> span, T low, T high, bool inside) where T : IComparable<T>
    {
        if (low is null || high is null) Fail.Null(low is null ? "lowInclusive" : "highInclusive");

        // For integers, a range that ends before it starts wraps around.
        bool wraps = Elements.IsPlain<T>() && low.CompareTo(high) > 0;
        for (int i = Runs.Suit<T>(span.Length) ? Runs.BeforeRange(span, low, high, inside, isBackward: false) : 0; i < span.Length; i++)
        {
            bool isAbove = low.CompareTo(span[i]) <= 0, isBelow = high.CompareTo(span[i]) >= 0;
            if ((wraps ? isAbove || isBelow : isAbove && isBelow) == inside) return i;
        }
        return -1;
    }

    private ref struct Sought<T, TComparer>(T value, TComparer comparer) : IComparable<T> where TComparer : IComparer<T>, allows ref struct
    {
        private TComparer comparer = comparer;

        public int CompareTo(T other) => comparer.Compare(value, other);
    }

    public ref struct SpanSplitEnumerator<T> : IEnumerator<Range> where T : IEquatable<T>
    {
        private readonly ReadOnlySpan<T> separator;
        private readonly bool atAny;
        private int position;

        internal SpanSplitEnumerator(ReadOnlySpan<T> source, ReadOnlySpan<T> separator, bool atAny)
        {
            Source = source;
            this.separator = separator;
            this.atAny = atAny;
        }

        public ReadOnlySpan<T> Source { get; }
        public Range Current { get; private set; }
        object IEnumerator.Current => Current;

        public SpanSplitEnumerator<T> GetEnumerator() => this;
        void IEnumerator.Reset() => throw new NotSupportedException();
        void IDisposable.Dispose() { }

        public bool MoveNext()
        {
            if (position > Source.Length) return false;
            int found = atAny ? Source[position..].IndexOfAny(separator) : separator.IsEmpty ? -1 : Source[position..].IndexOf(separator);
            int end = found < 0 ? Source.Length : position + found;
            Current = position..end;
            position = end + (atAny || found < 0 ? 1 : separator.Length);
            return true;
        }
    }
}
