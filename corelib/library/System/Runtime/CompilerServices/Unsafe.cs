namespace System.Runtime.CompilerServices;

public static unsafe class Unsafe
{
    private const MethodImplOptions Inline = MethodImplOptions.InternalCall;

    [MethodImpl(Inline)] public static extern T As<T>(object o) where T : class;
    [MethodImpl(Inline)]
    public static extern ref TTo As<TFrom, TTo>(ref TFrom source) where TFrom : allows ref struct where TTo : allows ref struct;
    [MethodImpl(Inline)] public static extern ref T AsRef<T>(scoped ref readonly T source) where T : allows ref struct;
    [MethodImpl(Inline)] public static extern ref T AsRef<T>(void* source) where T : allows ref struct;
    [MethodImpl(Inline)] public static extern void* AsPointer<T>(ref readonly T value) where T : allows ref struct;
    [MethodImpl(Inline)] public static extern ref T Add<T>(ref T source, int elementOffset) where T : allows ref struct;
    [MethodImpl(Inline)] public static extern ref T Add<T>(ref T source, nint elementOffset) where T : allows ref struct;
    [MethodImpl(Inline)] public static extern ref T AddByteOffset<T>(ref T source, nint byteOffset) where T : allows ref struct;
    [MethodImpl(Inline)] public static extern nint ByteOffset<T>(ref readonly T origin, ref readonly T target) where T : allows ref struct;
    [MethodImpl(Inline)] public static extern bool AreSame<T>(ref readonly T left, ref readonly T right) where T : allows ref struct;
    [MethodImpl(Inline)] public static extern ref T NullRef<T>() where T : allows ref struct;
    [MethodImpl(Inline)] public static extern bool IsNullRef<T>(ref readonly T source) where T : allows ref struct;
    [MethodImpl(Inline)] public static extern int SizeOf<T>() where T : allows ref struct;

    public static ref T Add<T>(ref T source, nuint elementOffset) where T : allows ref struct => ref Add(ref source, (nint)elementOffset);
    public static void* Add<T>(void* source, int elementOffset) where T : allows ref struct =>
        (byte*)source + (nint)elementOffset * SizeOf<T>();
    public static ref T AddByteOffset<T>(ref T source, nuint byteOffset) where T : allows ref struct =>
        ref AddByteOffset(ref source, (nint)byteOffset);
    public static ref T Subtract<T>(ref T source, int elementOffset) where T : allows ref struct =>
        ref Add(ref source, -(nint)elementOffset);
    public static ref T Subtract<T>(ref T source, nint elementOffset) where T : allows ref struct => ref Add(ref source, -elementOffset);
    public static ref T Subtract<T>(ref T source, nuint elementOffset) where T : allows ref struct =>
        ref Add(ref source, -(nint)elementOffset);
    public static ref T SubtractByteOffset<T>(ref T source, nint byteOffset) where T : allows ref struct =>
        ref AddByteOffset(ref source, -byteOffset);
    public static ref T SubtractByteOffset<T>(ref T source, nuint byteOffset) where T : allows ref struct =>
        ref AddByteOffset(ref source, -(nint)byteOffset);
    public static void* Subtract<T>(void* source, int elementOffset) where T : allows ref struct =>
        (byte*)source - (nint)elementOffset * SizeOf<T>();
    public static bool IsAddressLessThanOrEqualTo<T>(ref readonly T left, ref readonly T right) where T : allows ref struct =>
        ByteOffset(in left, in right) >= 0;
    public static bool IsAddressGreaterThanOrEqualTo<T>(ref readonly T left, ref readonly T right) where T : allows ref struct =>
        ByteOffset(in left, in right) <= 0;
    public static bool IsAddressLessThan<T>(ref readonly T left, ref readonly T right) where T : allows ref struct =>
        ByteOffset(in left, in right) > 0;
    public static bool IsAddressGreaterThan<T>(ref readonly T left, ref readonly T right) where T : allows ref struct =>
        ByteOffset(in left, in right) < 0;
    public static void SkipInit<T>(out T value) where T : allows ref struct => value = default;
    public static ref T Unbox<T>(object box) where T : struct
    {
        _ = (T)box;
        return ref As<byte, T>(ref Natives.ObjectData(box));
    }

    public static TTo BitCast<TFrom, TTo>(TFrom source) where TFrom : allows ref struct where TTo : allows ref struct
    {
        if (SizeOf<TFrom>() != SizeOf<TTo>() || !Intrinsics.IsValueType<TFrom>() || !Intrinsics.IsValueType<TTo>())
            throw new NotSupportedException();
        return As<TFrom, TTo>(ref source);
    }

    public static void Copy<T>(void* destination, ref readonly T source) where T : allows ref struct => AsRef<T>(destination) = source;
    public static void Copy<T>(ref T destination, void* source) where T : allows ref struct => destination = AsRef<T>(source);
    public static T Read<T>(void* source) where T : allows ref struct => AsRef<T>(source);
    public static T ReadUnaligned<T>(void* source) where T : allows ref struct => AsRef<T>(source);
    public static T ReadUnaligned<T>(scoped ref readonly byte source) where T : allows ref struct => As<byte, T>(ref AsRef(in source));
    public static void Write<T>(void* destination, T value) where T : allows ref struct => AsRef<T>(destination) = value;
    public static void WriteUnaligned<T>(void* destination, T value) where T : allows ref struct => AsRef<T>(destination) = value;
    public static void WriteUnaligned<T>(ref byte destination, T value) where T : allows ref struct => As<byte, T>(ref destination) = value;

    public static void CopyBlock(void* destination, void* source, uint byteCount) =>
        Natives.MoveBytes(ref *(byte*)destination, ref *(byte*)source, byteCount);
    public static void CopyBlock(ref byte destination, ref readonly byte source, uint byteCount) =>
        Natives.MoveBytes(ref destination, ref AsRef(in source), byteCount);
    public static void CopyBlockUnaligned(ref byte destination, ref readonly byte source, uint byteCount) =>
        CopyBlock(ref destination, in source, byteCount);
    public static void CopyBlockUnaligned(void* destination, void* source, uint byteCount) => CopyBlock(destination, source, byteCount);
    public static void InitBlockUnaligned(void* startAddress, byte value, uint byteCount) => InitBlock(startAddress, value, byteCount);
    public static void InitBlock(void* startAddress, byte value, uint byteCount) => InitBlock(ref *(byte*)startAddress, value, byteCount);
    public static void InitBlock(ref byte startAddress, byte value, uint byteCount) =>
        Natives.FillBytes(ref startAddress, value, byteCount);
    public static void InitBlockUnaligned(ref byte startAddress, byte value, uint byteCount) =>
        InitBlock(ref startAddress, value, byteCount);
}
