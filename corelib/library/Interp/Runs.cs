namespace Interp;

/// <summary>
/// Searching, counting, comparing, reversing, transcoding and aggregates over spans of integers, with the processor's vectors.
/// A search says only how many elements its caller's own loop may skip, which is none for a short span or another type of element.
/// </summary>
internal static class Runs
{
    private const MethodImplOptions Leaf = MethodImplOptions.InternalCall;

    /// <summary>In bytes. Less than one vector is done faster in place than by a call.</summary>
    private const int LeastSize = 32;

    private enum Test : byte { Among, InRange, InTable, Ends, Equal }

    /// <summary>The runtime knows its fields by their order, and says what each test means.</summary>
    private ref struct Query
    {
        internal ref byte Values;
        internal int Count;
        internal Test Test;
        internal bool Wanted, IsBackward, StopsPastAscii;
    }

    /// <summary>Whether the span is worth a call. Only then may the routines here that do all the work be used.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    internal static bool Suit<T>(int length) => Intrinsics.IsInteger<T>() && length >= LeastSize / Unsafe.SizeOf<T>();

    internal static int BeforeValue<T>(ReadOnlySpan<T> span, T value) => SkipToValue(ref span.first, value, Size(span));

    internal static int BeforeAny<T>(ReadOnlySpan<T> span, ReadOnlySpan<T> values, bool among, bool isBackward) =>
        Before(span, Test.Among, values, among, isBackward);

    internal static int BeforeRange<T>(ReadOnlySpan<T> span, T low, T high, bool inside, bool isBackward) =>
        Before(span, Test.InRange, [low, high], inside, isBackward);

    /// <summary>The table is one that <see cref="AsciiTable"/> made.</summary>
    internal static int BeforeTable<T>(ReadOnlySpan<T> span, ReadOnlySpan<byte> table, bool isWhole, bool among, bool isBackward)
    {
        var query = new Query { Test = Test.InTable, Wanted = among, IsBackward = isBackward, StopsPastAscii = !isWhole };
        query.Values = ref table.first;
        return Skip(ref span.first, ref query, Size(span));
    }

    /// <summary>The elements at the start that are the same in both.</summary>
    internal static int BeforeDifference<T>(ReadOnlySpan<T> span, ReadOnlySpan<T> other) =>
        Before(span.Length <= other.Length ? span : span[..other.Length], Test.Equal, other, wanted: false, isBackward: false);

    /// <summary>Of the places where the wanted elements would fit, those before one where their first and last match.</summary>
    internal static int BeforeEnds<T>(ReadOnlySpan<T> span, ReadOnlySpan<T> wanted, bool isBackward) =>
        wanted.IsEmpty || !Suit<T>(span.Length - wanted.Length + 1) ? 0
        : Before(span[..(span.Length - wanted.Length + 1)], Test.Ends, wanted, wanted: true, isBackward);

    /// <summary>Some or all of the ASCII at the start. T is byte or char.</summary>
    internal static int LeadingAscii<T>(ReadOnlySpan<T> text) =>
        Suit<T>(text.Length) ? BeforeRange(text, default, Units.From<T>(0x7F), inside: false, isBackward: false) : 0;

    /// <summary>Copies some or all of the ASCII at the start that fits, and returns how much that was. Each type is byte or char.</summary>
    internal static int CopyAscii<TFrom, TTo>(ReadOnlySpan<TFrom> source, Span<TTo> destination)
    {
        int count = LeadingAscii(source.Length <= destination.Length ? source : source[..destination.Length]);
        if (count == 0) return 0;
        if (Unsafe.SizeOf<TFrom>() < Unsafe.SizeOf<TTo>()) Widen(ref destination.first, ref source.first, count);
        else if (Unsafe.SizeOf<TFrom>() > Unsafe.SizeOf<TTo>()) Narrow(ref destination.first, ref source.first, count);
        else Elements.Move(ref Unsafe.As<TTo, TFrom>(ref destination.first), ref source.first, count);
        return count;
    }

    /// <summary>Which ASCII codes are among the values. It is whole if there are no others.</summary>
    internal static byte[] AsciiTable<T>(ReadOnlySpan<T> values, out bool isWhole)
    {
        var table = new byte[16];
        isWhole = true;
        foreach (T value in values)
        {
            int code = Units.ValueOf(value);
            if (code < 0x80) table[code % 16] |= (byte)(1 << code / 16);
            else isWhole = false;
        }
        return table;
    }

    internal static int Count<T>(ReadOnlySpan<T> span, T value) => Count(ref span.first, value, Size(span));
    internal static void Reverse<T>(Span<T> span) => Reverse(ref span.first, 0, Size<T>(span));

    internal static void Replace<T>(Span<T> span, T oldValue, T newValue)
    {
        ReadOnlySpan<T> values = [oldValue, newValue];
        Replace(ref span.first, ref values.first, Size<T>(span));
    }

    /// <summary>Fails if some order of adding might overflow.</summary>
    internal static bool TrySum<T>(ReadOnlySpan<T> span, out T sum) => Sum(ref span.first, out sum, Size(span));

    /// <summary>Not for an enum, whose sign is not known here.</summary>
    internal static T Extreme<T>(ReadOnlySpan<T> span, bool largest)
    {
        bool hasSign = Intrinsics.Is<T, int>() || Intrinsics.Is<T, long>() || Intrinsics.Is<T, short>() || Intrinsics.Is<T, sbyte>()
            || Intrinsics.Is<T, nint>();
        long flips = (hasSign ? 0 : 1L << 8 * Unsafe.SizeOf<T>() - 1) ^ (largest ? -1 : 0);
        long bits = Least(ref span.first, flips, Size(span));
        return Unsafe.As<long, T>(ref bits);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static nuint Size<T>(ReadOnlySpan<T> span) => (nuint)span.Length * (nuint)Unsafe.SizeOf<T>();

    private static int Before<T>(ReadOnlySpan<T> span, Test test, ReadOnlySpan<T> values, bool wanted, bool isBackward)
    {
        var query = new Query { Count = values.Length, Test = test, Wanted = wanted, IsBackward = isBackward };
        query.Values = ref Unsafe.As<T, byte>(ref values.first);
        return Skip(ref span.first, ref query, Size(span));
    }

    // Each takes the first element, and last the size of them all in bytes.
    [MethodImpl(Leaf)] private static extern int SkipToValue<T>(ref T first, T value, nuint size);
    [MethodImpl(Leaf)] private static extern int Skip<T>(ref T first, ref Query query, nuint size);
    [MethodImpl(Leaf)] private static extern int Count<T>(ref T first, T value, nuint size);
    [MethodImpl(Leaf)] private static extern long Least<T>(ref T first, long flips, nuint size);
    [MethodImpl(Leaf)] private static extern bool Sum<T>(ref T first, out T sum, nuint size);
    [MethodImpl(Leaf)] private static extern void Reverse<T>(ref T first, int unused, nuint size);
    [MethodImpl(Leaf)] private static extern void Replace<T>(ref T first, ref T values, nuint size);

    // Between bytes and characters.
    [MethodImpl(Leaf)] private static extern void Widen<TTo, TFrom>(ref TTo to, ref TFrom from, nint count);
    [MethodImpl(Leaf)] private static extern void Narrow<TTo, TFrom>(ref TTo to, ref TFrom from, nint count);
}
