using System.Numerics;

namespace System.Runtime.InteropServices;

public static unsafe class NativeMemory
{
    public static void* Alloc(nuint byteCount) => AlignedAlloc(byteCount, 1);
    public static void* Alloc(nuint elementCount, nuint elementSize) => Alloc(TotalSize(elementCount, elementSize));
    public static void* AllocZeroed(nuint elementCount, nuint elementSize) => AllocZeroed(TotalSize(elementCount, elementSize));
    public static void* Realloc(void* ptr, nuint byteCount) => Obtained(Natives.ReallocateNative(ptr, byteCount));
    public static void Free(void* ptr) => Natives.FreeNative(ptr);
    public static void AlignedFree(void* ptr) => Natives.FreeNative(ptr);
    public static void Clear(void* ptr, nuint byteCount) => Fill(ptr, byteCount, 0);
    public static void Fill(void* ptr, nuint byteCount, byte value) => Natives.FillBytes(ref *(byte*)ptr, value, byteCount);
    public static void Copy(void* source, void* destination, nuint byteCount) =>
        Natives.MoveBytes(ref *(byte*)destination, ref *(byte*)source, byteCount);

    public static void* AllocZeroed(nuint byteCount)
    {
        void* block = Alloc(byteCount);
        Clear(block, byteCount);
        return block;
    }

    public static void* AlignedAlloc(nuint byteCount, nuint alignment)
    {
        if (!BitOperations.IsPow2((ulong)alignment)) Fail.Argument("The alignment must be a power of two.");
        return Obtained(Natives.AllocateNative(byteCount, alignment));
    }

    private static void* Obtained(void* block) => block != null ? block : throw new OutOfMemoryException();

    private static nuint TotalSize(nuint count, nuint size) =>
        Intrinsics.MultiplyHigh(count, size) == 0 ? count * size : throw new OutOfMemoryException();
}
