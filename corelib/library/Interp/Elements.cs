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

    /// <summary>Whether the array's element type is a subclass of T, so that storing any T into it unchecked would be unsound.</summary>
    internal static bool IsCovariant<T>(T[] array) => !Intrinsics.IsValueType<T>() && (object)array.GetType() != typeof(T[]);
}
