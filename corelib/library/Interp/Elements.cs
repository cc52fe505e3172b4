namespace Interp;

/// <summary>Unchecked bulk operations on runs of elements, shared by arrays, spans and strings.</summary>
internal static class Elements
{
    /// <summary>A shorter run is searched faster in place than by a call.</summary>
    internal const int LeastForVectors = 16;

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
    internal static bool IsPlain<T>() =>
        Intrinsics.Is<T, char>() || Intrinsics.Is<T, int>() || Intrinsics.Is<T, byte>() || Intrinsics.Is<T, long>()
        || Intrinsics.Is<T, uint>() || Intrinsics.Is<T, ulong>() || Intrinsics.Is<T, short>() || Intrinsics.Is<T, ushort>()
        || Intrinsics.IsEnum<T>();

    /// <summary>The index of the first element that equals the value by default, or -1.</summary>
    internal static int Find<T>(ReadOnlySpan<T> span, T value)
    {
        if (IsPlain<T>() && span.Length >= LeastForVectors)
        {
            nuint bytes = (nuint)span.Length * (nuint)Unsafe.SizeOf<T>();
            if (Unsafe.SizeOf<T>() == 1) return Natives.Find8(ref Unsafe.As<T, byte>(ref span.first), Unsafe.As<T, byte>(ref value), bytes);
            if (Unsafe.SizeOf<T>() == 2)
                return Natives.Find16(ref Unsafe.As<T, ushort>(ref span.first), Unsafe.As<T, ushort>(ref value), bytes);
            if (Unsafe.SizeOf<T>() == 4) return Natives.Find32(ref Unsafe.As<T, uint>(ref span.first), Unsafe.As<T, uint>(ref value), bytes);
            return Natives.Find64(ref Unsafe.As<T, ulong>(ref span.first), Unsafe.As<T, ulong>(ref value), bytes);
        }
        for (int i = 0; i < span.Length; i++)
        {
            if (DefaultEquality<T>.Same(span[i], value)) return i;
        }
        return -1;
    }

    /// <summary>Whether the array's element type is a subclass of T, so that storing any T into it unchecked would be unsound.</summary>
    internal static bool IsCovariant<T>(T[] array) => !Intrinsics.IsValueType<T>() && (object)array.GetType() != typeof(T[]);
}
