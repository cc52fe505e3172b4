using System.Buffers;

namespace System.Runtime.InteropServices;

public static partial class MemoryMarshal
{
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern ref T GetArrayDataReference<T>(T[] array);

    public static ref byte GetArrayDataReference(Array array) => ref Natives.ArrayData(array ?? throw new NullReferenceException());
    public static ref T GetReference<T>(Span<T> span) => ref span.first;
    public static ref T GetReference<T>(ReadOnlySpan<T> span) => ref span.first;
    public static Span<T> CreateSpan<T>(scoped ref T reference, int length) => new(ref Unsafe.AsRef(in reference), length);
    public static ReadOnlySpan<T> CreateReadOnlySpan<T>(scoped ref readonly T reference, int length) =>
        new(ref Unsafe.AsRef(in reference), length);

    public static unsafe ReadOnlySpan<byte> CreateReadOnlySpanFromNullTerminated(byte* value) => UpToZero(value);
    public static unsafe ReadOnlySpan<char> CreateReadOnlySpanFromNullTerminated(char* value) => UpToZero(value);

    public static Memory<T> AsMemory<T>(ReadOnlyMemory<T> memory) => new(memory);
    public static Span<byte> AsBytes<T>(Span<T> span) where T : struct => Cast<T, byte>(span);
    public static ReadOnlySpan<byte> AsBytes<T>(ReadOnlySpan<T> span) where T : struct => Cast<T, byte>(span);

    public static Span<TTo> Cast<TFrom, TTo>(Span<TFrom> span) where TFrom : struct where TTo : struct =>
        new(ref Unsafe.As<TFrom, TTo>(ref span.first), CastLength<TFrom, TTo>(span.Length));

    public static ReadOnlySpan<TTo> Cast<TFrom, TTo>(ReadOnlySpan<TFrom> span) where TFrom : struct where TTo : struct =>
        new(ref Unsafe.As<TFrom, TTo>(ref span.first), CastLength<TFrom, TTo>(span.Length));

    public static ref T AsRef<T>(Span<byte> span) where T : struct => ref Unsafe.AsRef(in AsRef<T>((ReadOnlySpan<byte>)span));

    public static ref readonly T AsRef<T>(ReadOnlySpan<byte> span) where T : struct
    {
        RequirePlainData<T>();
        if (span.Length < Unsafe.SizeOf<T>()) Fail.OutOfRange("length");
        return ref Unsafe.As<byte, T>(ref span.first);
    }

    public static Memory<T> CreateFromPinnedArray<T>(T[] array, int start, int length) => new(array, start, length);

    public static bool TryGetArray<T>(ReadOnlyMemory<T> memory, out ArraySegment<T> segment)
    {
        if (memory.owner is T[] array) segment = new(array, memory.start, memory.Length);
        else if (memory.owner is MemoryManager<T> manager && manager.TryGetArray(out segment))
            segment = new(segment.Array, segment.Offset + memory.start, memory.Length);
        else segment = memory.IsEmpty ? ArraySegment<T>.Empty : default;
        return segment.Array is not null;
    }

    public static bool TryGetString(ReadOnlyMemory<char> memory, out string text, out int start, out int length) =>
        TryGetOwner(memory, out text, out start, out length);
    public static bool TryGetMemoryManager<T, TManager>(ReadOnlyMemory<T> memory, out TManager manager)
        where TManager : MemoryManager<T> =>
        TryGetOwner(memory, out manager, out _, out _);
    public static bool TryGetMemoryManager<T, TManager>(ReadOnlyMemory<T> memory, out TManager manager, out int start, out int length)
        where TManager : MemoryManager<T> =>
        TryGetOwner(memory, out manager, out start, out length);

    public static IEnumerable<T> ToEnumerable<T>(ReadOnlyMemory<T> memory)
    {
        for (int i = 0; i < memory.Length; i++) yield return memory.Span[i];
    }

    public static T Read<T>(ReadOnlySpan<byte> source) where T : struct => AsRef<T>(source);
    public static void Write<T>(Span<byte> destination, in T value) where T : struct => AsRef<T>(destination) = value;

    public static bool TryRead<T>(ReadOnlySpan<byte> source, out T value) where T : struct
    {
        bool fits = source.Length >= Unsafe.SizeOf<T>();
        value = fits ? Read<T>(source) : default;
        return fits;
    }

    public static bool TryWrite<T>(Span<byte> destination, in T value) where T : struct
    {
        bool fits = destination.Length >= Unsafe.SizeOf<T>();
        if (fits) Write(destination, in value);
        return fits;
    }

    private static bool TryGetOwner<T, TOwner>(ReadOnlyMemory<T> memory, out TOwner owner, out int start, out int length)
        where TOwner : class
    {
        owner = memory.owner as TOwner;
        (start, length) = owner is null ? (0, 0) : (memory.start, memory.Length);
        return owner is not null;
    }

    private static unsafe ReadOnlySpan<T> UpToZero<T>(T* start) where T : unmanaged, IEquatable<T>
    {
        int count = 0;
        while (start != null && !start[count].Equals(default)) count++;
        return new(start, count);
    }

    private static int CastLength<TFrom, TTo>(int length)
    {
        RequirePlainData<TFrom>();
        RequirePlainData<TTo>();
        return checked((int)((long)length * Unsafe.SizeOf<TFrom>() / Unsafe.SizeOf<TTo>()));
    }

    internal static void RequirePlainData<T>()
    {
        if (RuntimeHelpers.IsReferenceOrContainsReferences<T>())
            Fail.Argument($"Cannot use type '{typeof(T)}'. Only value types without pointers or references are supported.");
    }
}
