using System.Runtime.InteropServices;
using static Interp.Foreign.Converter;

namespace Interp.Foreign;

internal abstract unsafe class ArrayPassing(Declared declared, Passing[] all, int scratchSize) : Passing(Plain.Pointer, scratchSize)
{
    private protected readonly ElementsConverter elements = new(declared);

    /// <summary>Of an array that comes from native code. <paramref name="otherwise"/> is for one whose declaration gives none.</summary>
    private protected int StatedLength(byte* frame, int otherwise) => declared.As switch
    {
        { hasSizeParameter: true } when (uint)declared.As.SizeParamIndex >= all.Length =>
            throw declared.Refusal(", since SizeParamIndex is too large"),
        { hasSizeParameter: true } => checked((int)all[declared.As.SizeParamIndex].Count(frame) + declared.As.SizeConst),
        { SizeConst: > 0 } => declared.As.SizeConst,
        _ => otherwise,
    };

    private protected byte* Allocate(Array array) => (byte*)NativeMemory.AllocZeroed((nuint)array.Length, (nuint)elements.Each.Size);

    private protected void Free(byte* native, int length)
    {
        if (native != null) elements.Release(native, length);
        NativeMemory.Free(native);
    }
}

/// <summary>C works on a blittable array itself, and on a copy of any other.</summary>
internal sealed unsafe class ArrayByValue(Declared declared, bool isIn, bool isOut, Passing[] all) : ArrayPassing(declared, all, 0)
{
    internal override void Send(ref byte value, byte* frame)
    {
        if (As<Array>(ref value) is not { } array) return;
        Pointer(frame) = elements.IsBlittable ? (byte*)Unsafe.AsPointer(ref Natives.ArrayData(array)) : Allocate(array);
        if (isIn && !elements.IsBlittable) elements.ToNative(array, Pointer(frame), array.Length);
    }

    internal override void CopyBack(ref byte value, byte* frame)
    {
        if (isOut && !elements.IsBlittable && Pointer(frame) != null) elements.ToManaged(Pointer(frame), As<Array>(ref value));
    }

    internal override void CleanUp(ref byte value, byte* frame)
    {
        if (!elements.IsBlittable && Pointer(frame) != null) Free(Pointer(frame), As<Array>(ref value).Length);
    }

    internal override void Receive(ref byte value, byte* frame)
    {
        if (Pointer(frame) == null) return;
        Array array = As<Array>(ref value) = elements.New(StatedLength(frame, 1));
        if (isIn) elements.ToManaged(Pointer(frame), array);
    }

    internal override void Answer(ref byte value, byte* frame)
    {
        if (isOut && As<Array>(ref value) is { } array) elements.ToNative(array, Pointer(frame), array.Length);
    }
}

/// <summary>C may put a block of its own in the copy's place. Whichever is there afterwards is freed.</summary>
internal sealed unsafe class ArrayByReference(Declared declared, bool isIn, bool isOut, Passing[] all) : ArrayPassing(declared, all,
    sizeof(Block))
{
    internal override void Send(ref byte value, byte* frame)
    {
        var block = (Block*)(Pointer(frame) = Scratch(frame));
        if (!isIn || As<Array>(ref *ByReference.Target(ref value)) is not { } array) return;
        block->start = Allocate(array);
        elements.ToNative(array, block->start, block->length = array.Length);
    }

    internal override void CopyBack(ref byte value, byte* frame)
    {
        if (!isOut) return;
        var block = (Block*)Scratch(frame);
        block->length = StatedLength(frame, 1);
        As<Array>(ref *ByReference.Target(ref value)) = block->start == null
            ? null : elements.ToManaged(block->start, elements.New(block->length));
    }

    internal override void CleanUp(ref byte value, byte* frame) => Free(((Block*)Scratch(frame))->start, ((Block*)Scratch(frame))->length);

    private struct Block
    {
        internal byte* start;
        internal int length;
    }
}
