namespace System.Runtime.InteropServices.Marshalling;

public static unsafe class ReadOnlySpanMarshaller<T, TUnmanagedElement> where TUnmanagedElement : unmanaged
{
    public static class UnmanagedToManagedOut
    {
        public static TUnmanagedElement* AllocateContainerForUnmanagedElements(ReadOnlySpan<T> managed, out int numElements)
        {
            numElements = managed.Length;
            if (Unsafe.IsNullRef(ref MemoryMarshal.GetReference(managed))) return null;
            return (TUnmanagedElement*)NativeMemory.Alloc((nuint)numElements, (nuint)sizeof(TUnmanagedElement));
        }

        public static ReadOnlySpan<T> GetManagedValuesSource(ReadOnlySpan<T> managed) => managed;

        public static Span<TUnmanagedElement> GetUnmanagedValuesDestination(TUnmanagedElement* unmanaged, int numElements) =>
            unmanaged == null ? default : new(unmanaged, numElements);
    }

    public ref struct ManagedToUnmanagedIn
    {
        private const int BufferBytes = 512;

        private ReadOnlySpan<T> source;
        private Span<TUnmanagedElement> copy;
        private TUnmanagedElement* allocated;

        public static int BufferSize => BufferBytes / sizeof(TUnmanagedElement);

        public static ref T GetPinnableReference(ReadOnlySpan<T> managed) => ref MemoryMarshal.GetReference(managed);

        public void FromManaged(ReadOnlySpan<T> managed, Span<TUnmanagedElement> buffer)
        {
            source = managed;
            allocated = managed.Length > buffer.Length ? UnmanagedToManagedOut.AllocateContainerForUnmanagedElements(managed, out _) : null;
            if (Unsafe.IsNullRef(ref GetPinnableReference(managed))) copy = default;
            else copy = allocated == null ? buffer[..managed.Length] : new(allocated, managed.Length);
        }

        public ReadOnlySpan<T> GetManagedValuesSource() => source;
        public Span<TUnmanagedElement> GetUnmanagedValuesDestination() => copy;
        public ref TUnmanagedElement GetPinnableReference() => ref MemoryMarshal.GetReference(copy);
        public TUnmanagedElement* ToUnmanaged() => (TUnmanagedElement*)Unsafe.AsPointer(ref GetPinnableReference());
        public void Free() => NativeMemory.Free(allocated);
    }

    public struct ManagedToUnmanagedOut
    {
        private TUnmanagedElement* source;
        private T[] copy;

        public void FromUnmanaged(TUnmanagedElement* unmanaged) => source = unmanaged;
        public ReadOnlySpan<TUnmanagedElement> GetUnmanagedValuesSource(int numElements) =>
            source == null ? default : new(source, numElements);
        public Span<T> GetManagedValuesDestination(int numElements) => copy = source == null ? null : new T[numElements];
        public ReadOnlySpan<T> ToManaged() => copy;
        public void Free() => NativeMemory.Free(source);
    }
}

public static unsafe class SpanMarshaller<T, TUnmanagedElement> where TUnmanagedElement : unmanaged
{
    public static TUnmanagedElement* AllocateContainerForUnmanagedElements(Span<T> managed, out int numElements) =>
        ReadOnlySpanMarshaller<T, TUnmanagedElement>.UnmanagedToManagedOut.AllocateContainerForUnmanagedElements(managed, out numElements);

    public static Span<T> AllocateContainerForManagedElements(TUnmanagedElement* unmanaged, int numElements) =>
        unmanaged == null ? null : new T[numElements];

    public static ReadOnlySpan<T> GetManagedValuesSource(Span<T> managed) => managed;
    public static Span<T> GetManagedValuesDestination(Span<T> managed) => managed;
    public static void Free(TUnmanagedElement* unmanaged) => NativeMemory.Free(unmanaged);

    public static ReadOnlySpan<TUnmanagedElement> GetUnmanagedValuesSource(TUnmanagedElement* unmanaged, int numElements) =>
        GetUnmanagedValuesDestination(unmanaged, numElements);

    public static Span<TUnmanagedElement> GetUnmanagedValuesDestination(TUnmanagedElement* unmanaged, int numElements) =>
        unmanaged == null ? default : new(unmanaged, numElements);

    public ref struct ManagedToUnmanagedIn
    {
        private ReadOnlySpanMarshaller<T, TUnmanagedElement>.ManagedToUnmanagedIn span;

        public static int BufferSize => ReadOnlySpanMarshaller<T, TUnmanagedElement>.ManagedToUnmanagedIn.BufferSize;

        public static ref T GetPinnableReference(Span<T> managed) => ref MemoryMarshal.GetReference(managed);
        public void FromManaged(Span<T> managed, Span<TUnmanagedElement> buffer) => span.FromManaged(managed, buffer);
        public ReadOnlySpan<T> GetManagedValuesSource() => span.GetManagedValuesSource();
        public Span<TUnmanagedElement> GetUnmanagedValuesDestination() => span.GetUnmanagedValuesDestination();
        public ref TUnmanagedElement GetPinnableReference() => ref span.GetPinnableReference();
        public TUnmanagedElement* ToUnmanaged() => span.ToUnmanaged();
        public void Free() => span.Free();
    }
}

public static unsafe class ArrayMarshaller<T, TUnmanagedElement> where TUnmanagedElement : unmanaged
{
    public static TUnmanagedElement* AllocateContainerForUnmanagedElements(T[] managed, out int numElements) =>
        ReadOnlySpanMarshaller<T, TUnmanagedElement>.UnmanagedToManagedOut.AllocateContainerForUnmanagedElements(View(managed),
            out numElements);

    public static T[] AllocateContainerForManagedElements(TUnmanagedElement* unmanaged, int numElements) =>
        unmanaged == null ? null : new T[numElements];

    public static ReadOnlySpan<T> GetManagedValuesSource(T[] managed) => View(managed);
    public static Span<T> GetManagedValuesDestination(T[] managed) => View(managed);
    public static void Free(TUnmanagedElement* unmanaged) => NativeMemory.Free(unmanaged);

    public static ReadOnlySpan<TUnmanagedElement> GetUnmanagedValuesSource(TUnmanagedElement* unmanagedValue, int numElements) =>
        GetUnmanagedValuesDestination(unmanagedValue, numElements);

    public static Span<TUnmanagedElement> GetUnmanagedValuesDestination(TUnmanagedElement* unmanaged, int numElements) =>
        unmanaged == null ? default : new(unmanaged, numElements);

    /// <summary>An array may be of a subtype, which a span's constructor would refuse.</summary>
    private static Span<T> View(T[] array) =>
        array is null ? default : MemoryMarshal.CreateSpan(ref MemoryMarshal.GetArrayDataReference(array), array.Length);

    public ref struct ManagedToUnmanagedIn
    {
        private ReadOnlySpanMarshaller<T, TUnmanagedElement>.ManagedToUnmanagedIn span;

        public static int BufferSize => ReadOnlySpanMarshaller<T, TUnmanagedElement>.ManagedToUnmanagedIn.BufferSize;

        public static ref T GetPinnableReference(T[] array) => ref MemoryMarshal.GetReference(View(array));
        public void FromManaged(T[] array, Span<TUnmanagedElement> buffer) => span.FromManaged(View(array), buffer);
        public ReadOnlySpan<T> GetManagedValuesSource() => span.GetManagedValuesSource();
        public Span<TUnmanagedElement> GetUnmanagedValuesDestination() => span.GetUnmanagedValuesDestination();
        public ref TUnmanagedElement GetPinnableReference() => ref span.GetPinnableReference();
        public TUnmanagedElement* ToUnmanaged() => span.ToUnmanaged();
        public void Free() => span.Free();
    }
}

public static unsafe class PointerArrayMarshaller<T, TUnmanagedElement> where T : unmanaged where TUnmanagedElement : unmanaged
{
    public static TUnmanagedElement* AllocateContainerForUnmanagedElements(T*[] managed, out int numElements) =>
        ReadOnlySpanMarshaller<nint, TUnmanagedElement>.UnmanagedToManagedOut.AllocateContainerForUnmanagedElements(View(managed),
            out numElements);

    public static T*[] AllocateContainerForManagedElements(TUnmanagedElement* unmanaged, int numElements) =>
        unmanaged == null ? null : new T*[numElements];

    public static ReadOnlySpan<nint> GetManagedValuesSource(T*[] managed) => View(managed);
    public static Span<nint> GetManagedValuesDestination(T*[] managed) => View(managed);
    public static void Free(TUnmanagedElement* unmanaged) => NativeMemory.Free(unmanaged);

    public static ReadOnlySpan<TUnmanagedElement> GetUnmanagedValuesSource(TUnmanagedElement* unmanagedValue, int numElements) =>
        GetUnmanagedValuesDestination(unmanagedValue, numElements);

    public static Span<TUnmanagedElement> GetUnmanagedValuesDestination(TUnmanagedElement* unmanaged, int numElements) =>
        unmanaged == null ? default : new(unmanaged, numElements);

    private static Span<nint> View(T*[] array) => Unsafe.As<nint[]>(array);

    public ref struct ManagedToUnmanagedIn
    {
        private ReadOnlySpanMarshaller<nint, TUnmanagedElement>.ManagedToUnmanagedIn span;

        public static int BufferSize => ReadOnlySpanMarshaller<nint, TUnmanagedElement>.ManagedToUnmanagedIn.BufferSize;

        public static ref byte GetPinnableReference(T*[] array) => ref Unsafe.As<nint, byte>(ref MemoryMarshal.GetReference(View(array)));
        public void FromManaged(T*[] array, Span<TUnmanagedElement> buffer) => span.FromManaged(View(array), buffer);
        public ReadOnlySpan<nint> GetManagedValuesSource() => span.GetManagedValuesSource();
        public Span<TUnmanagedElement> GetUnmanagedValuesDestination() => span.GetUnmanagedValuesDestination();
        public ref TUnmanagedElement GetPinnableReference() => ref span.GetPinnableReference();
        public TUnmanagedElement* ToUnmanaged() => span.ToUnmanaged();
        public void Free() => span.Free();
    }
}
