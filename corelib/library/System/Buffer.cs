namespace System;

public static class Buffer
{
    public static int ByteLength(Array array) => Bytes(array, nameof(array)).Length;
    public static byte GetByte(Array array, int index) => ByteAt(array, index);
    public static void SetByte(Array array, int index, byte value) => ByteAt(array, index) = value;

    public static void BlockCopy(Array src, int srcOffset, Array dst, int dstOffset, int count)
    {
        if (src is not null && dst is null) Fail.Null(nameof(dst));
        Span<byte> from = Bytes(src, nameof(src)), to = Bytes(dst, nameof(dst));
        if (dstOffset < 0) Fail.OutOfRange(nameof(dstOffset), Fail.NegativeNumber);
        Fail.UnlessInside(from.Length, srcOffset, count, nameof(srcOffset));
        Fail.UnlessInside(to.Length, dstOffset, count, nameof(dstOffset));
        from.Slice(srcOffset, count).CopyTo(to[dstOffset..]);
    }

    public static unsafe void MemoryCopy(void* source, void* destination, long destinationSizeInBytes, long sourceBytesToCopy) =>
        MemoryCopy(source, destination, (ulong)destinationSizeInBytes, checked((ulong)sourceBytesToCopy));

    public static unsafe void MemoryCopy(void* source, void* destination, ulong destinationSizeInBytes, ulong sourceBytesToCopy)
    {
        if (sourceBytesToCopy > destinationSizeInBytes) Fail.OutOfRange(nameof(sourceBytesToCopy));
        Natives.MoveBytes(ref *(byte*)destination, ref *(byte*)source, (nuint)sourceBytesToCopy);
    }

    private static ref byte ByteAt(Array array, int index)
    {
        Span<byte> bytes = Bytes(array, nameof(array));
        if ((uint)index >= (uint)bytes.Length) Fail.OutOfRange(nameof(index));
        return ref bytes[index];
    }

    private static bool HoldsPrimitives(Array array) => array.GetType().GetElementType() is { IsPrimitive: true } or { IsEnum: true };

    private static Span<byte> Bytes(Array array, string name)
    {
        if (array is null) Fail.Null(name);
        if (array is not (byte[] or int[] or char[] or long[] or double[] or float[]) && !HoldsPrimitives(array))
            Fail.Argument("Object must be an array of primitives.", name);
        return new(ref Natives.ArrayData(array), checked(array.Length * Natives.ArrayElementSize(array)));
    }
}
