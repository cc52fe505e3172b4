using Microsoft.Win32.SafeHandles;

namespace System.Runtime.InteropServices;

/// <summary>Memory at the address in the handle, which its maker vouches for. So only unsafe code may use this class.</summary>
public abstract unsafe class SafeBuffer : SafeHandleZeroOrMinusOneIsInvalid
{
    private const ulong Unset = ulong.MaxValue;

    private ulong size = Unset;

    protected SafeBuffer(bool ownsHandle) : base(ownsHandle) { }

    public ulong ByteLength => size != Unset ? size : throw new InvalidOperationException("The buffer must be initialized before it is used.");

    public void Initialize(ulong numBytes)
    {
        ArgumentOutOfRangeException.ThrowIfEqual(numBytes, Unset);
        size = numBytes;
    }

    public void Initialize(uint numElements, uint sizeOfEachElement) => Initialize((ulong)numElements * sizeOfEachElement);
    public void Initialize<T>(uint numElements) where T : struct => Initialize(numElements, (uint)StrideOf<T>());

    public void AcquirePointer(ref byte* pointer)
    {
        _ = ByteLength;
        pointer = null;
        bool isAdded = false;
        DangerousAddRef(ref isAdded);
        pointer = (byte*)handle;
    }

    public void ReleasePointer()
    {
        _ = ByteLength;
        DangerousRelease();
    }

    public T Read<T>(ulong byteOffset) where T : struct => Unsafe.ReadUnaligned<T>(Range(byteOffset, SizeOf<T>()));
    public void Write<T>(ulong byteOffset, T value) where T : struct => Unsafe.WriteUnaligned(Range(byteOffset, SizeOf<T>()), value);

    public void ReadArray<T>(ulong byteOffset, T[] array, int index, int count) where T : struct =>
        ReadSpan(byteOffset, Part(array, index, count));

    public void WriteArray<T>(ulong byteOffset, T[] array, int index, int count) where T : struct =>
        WriteSpan<T>(byteOffset, Part(array, index, count));

    public void ReadSpan<T>(ulong byteOffset, Span<T> buffer) where T : struct =>
        ReadElements(Range(byteOffset, StrideOf<T>() * buffer.Length), buffer);

    public void WriteSpan<T>(ulong byteOffset, ReadOnlySpan<T> data) where T : struct =>
        WriteElements(Range(byteOffset, StrideOf<T>() * data.Length), data);

    internal static long SizeOf<T>() where T : struct => RuntimeHelpers.IsReferenceOrContainsReferences<T>()
        ? throw new ArgumentException("The type must be a struct that holds no references.")
        : Unsafe.SizeOf<T>();

    /// <summary>Elements of more than two bytes start at multiples of four.</summary>
    internal static long StrideOf<T>() where T : struct => SizeOf<T>() is > 2 and var size ? (size + 3) / 4 * 4 : SizeOf<T>();

    internal static Span<T> Part<T>(T[] array, int index, int count, string indexName = "index")
    {
        ArgumentNullException.ThrowIfNull(array);
        Fail.UnlessInside(array.Length, index, count, indexName);
        return array.AsSpan(index, count);
    }

    internal static void ReadElements<T>(byte* from, Span<T> elements) where T : struct
    {
        long stride = StrideOf<T>();
        for (int i = 0; i < elements.Length; i++) elements[i] = Unsafe.ReadUnaligned<T>(from + i * stride);
    }

    internal static void WriteElements<T>(byte* to, ReadOnlySpan<T> elements) where T : struct
    {
        long stride = StrideOf<T>();
        for (int i = 0; i < elements.Length; i++) Unsafe.WriteUnaligned(to + i * stride, elements[i]);
    }

    /// <summary>For a stream or an accessor, which keeps the address, since reflection can change the handle.</summary>
    internal byte* StartOfView(long offset, long length)
    {
        if (ByteLength < (ulong)offset + (ulong)length) Fail.Argument("The offset and length reach past the end of the buffer.");
        return Range((ulong)offset, length);
    }

    private byte* Range(ulong offset, long length)
    {
        if (offset > ByteLength || (ulong)length > size - offset) Fail.Argument("There is not enough space in the buffer.");
        ObjectDisposedException.ThrowIf(IsClosed, this);
        return (byte*)handle + offset;
    }
}
