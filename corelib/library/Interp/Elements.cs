namespace Interp;

/// <summary>Unchecked bulk operations on runs of elements, shared by arrays, spans and strings.</summary>
internal static class Elements
{
    /// <summary>A byref must be checked before an offset is added to it, which would hide that it was null.</summary>
    internal static ref T NotNull<T>(ref T first)
    {
        if (Unsafe.IsNullRef(in first)) FailNull();
        return ref first;
    }

    private static void FailNull() => throw new NullReferenceException();

    internal static void Move<T>(ref T to, ref T from, int count)
    {
        nuint bytes = (nuint)count * (nuint)Unsafe.SizeOf<T>();
        if (RuntimeHelpers.IsReferenceOrContainsReferences<T>())
            Natives.MoveReferences(ref Unsafe.As<T, byte>(ref to), ref Unsafe.As<T, byte>(ref from), bytes);
        else
            Natives.MoveBytes(ref Unsafe.As<T, byte>(ref to), ref Unsafe.As<T, byte>(ref from), bytes);
    }

    internal static void Clear<T>(ref T first, int count) =>
        Natives.FillBytes(ref Unsafe.As<T, byte>(ref first), 0, (nuint)count * (nuint)Unsafe.SizeOf<T>());

    internal static bool SameBytes<T>(ref T a, ref T b, int count) =>
        Natives.BytesEqual(ref Unsafe.As<T, byte>(ref a), ref Unsafe.As<T, byte>(ref b), (nuint)count * (nuint)Unsafe.SizeOf<T>());

    internal static void RequireApart<T>(ReadOnlySpan<T> source, ReadOnlySpan<T> destination)
    {
        if (source.Overlaps(destination)) Fail.InvalidOperation("This operation is invalid on overlapping buffers.");
    }

    /// <summary>Whether two values of T are equal exactly when their bits are.</summary>
    internal static bool IsPlain<T>() => Intrinsics.IsInteger<T>();

    /// <summary>The index of the first element that equals the value by default, or -1.</summary>
    internal static int Find<T>(ReadOnlySpan<T> span, T value)
    {
        if (Intrinsics.IsInteger<T>() && Runs.Suit<T>(span.Length))
        {
            int at = Runs.BeforeValue(span, value);
            while (at < span.Length && !DefaultEquality<T>.Same(span[at], value)) at++;
            return at < span.Length ? at : -1;
        }
        for (int i = 0; i < span.Length; i++)
        {
            if (DefaultEquality<T>.Same(span[i], value)) return i;
        }
        return -1;
    }

    /// <summary>Where the wanted elements first are, or -1. T is plain.</summary>
    internal static int FindRun<T>(ReadOnlySpan<T> span, ReadOnlySpan<T> wanted)
    {
        if (wanted.IsEmpty) return 0;
        for (int at = 0, last = span.Length - wanted.Length; at <= last; at++)
        {
            if (Runs.Suit<T>(last - at) && (at += Runs.BeforeEnds(span[at..], wanted, isBackward: false)) > last) break;
            if (StartsAt(span, at, wanted)) return at;
        }
        return -1;
    }

    internal static int FindLastRun<T>(ReadOnlySpan<T> span, ReadOnlySpan<T> wanted)
    {
        if (wanted.IsEmpty) return span.Length;
        for (int at = span.Length - wanted.Length; at >= 0; at--)
        {
            if (Runs.Suit<T>(at) && (at -= Runs.BeforeEnds(span[..(at + wanted.Length)], wanted, isBackward: true)) < 0) break;
            if (StartsAt(span, at, wanted)) return at;
        }
        return -1;
    }

    private static bool StartsAt<T>(ReadOnlySpan<T> span, int at, ReadOnlySpan<T> wanted) =>
        DefaultEquality<T>.Same(span[at], wanted[0]) && SameBytes(ref Unsafe.Add(ref span.first, at), ref wanted.first, wanted.Length);

    /// <summary>How many elements at the start are equal by default. Most pairs differ too early for a call to pay.</summary>
    internal static int CommonStart<T>(ReadOnlySpan<T> a, ReadOnlySpan<T> b)
    {
        const int Early = 8;
        int at = 0, end = a.Length < b.Length ? a.Length : b.Length;
        while (at < end && DefaultEquality<T>.Same(a[at], b[at]))
        {
            if (++at == Early && Runs.Suit<T>(end - at)) at += Runs.BeforeDifference(a[at..], b[at..]);
        }
        return at;
    }

    /// <summary>Whether the array's element type is a subclass of T, so that storing any T into it unchecked would be unsound.</summary>
    internal static bool IsCovariant<T>(T[] array) => !Intrinsics.IsValueType<T>() && (object)array.GetType() != typeof(T[]);
}
