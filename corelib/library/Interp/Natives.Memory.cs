namespace Interp;

internal static unsafe partial class Natives
{
    [MethodImpl(Native)] internal static extern object BoxAt(ref byte address, nint type);
    [MethodImpl(Native)] internal static extern Delegate PackingDelegate(nint type, Func<object[], object> handler);
    [MethodImpl(Native)] internal static extern Delegate DelegateForPointer(nint type, object target, nint function);

    /// <summary>Null if there is no room.</summary>
    [MethodImpl(Native)] internal static extern void* AllocateNative(nuint size, nuint alignment);
    [MethodImpl(Native)] internal static extern void* ReallocateNative(void* block, nuint size);
    [MethodImpl(Native)] internal static extern void FreeNative(void* block);
    /// <summary>Keeps the object alive and in place until it is unpinned as often.</summary>
    [MethodImpl(Native)] internal static extern void Pin(object target);
    [MethodImpl(Native)] internal static extern void Unpin(object target);
    [MethodImpl(Native)] internal static extern int FieldOffset(nint field);
    /// <summary>Fills the span from the data that the field has in its assembly. False if there is too little.</summary>
    [MethodImpl(Native)] internal static extern bool FieldData(nint field, Span<byte> into);
}
