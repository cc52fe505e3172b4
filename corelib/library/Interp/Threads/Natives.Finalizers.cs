namespace Interp;

internal static partial class Natives
{
    /// <summary>Does nothing unless the object has a finalizer. After <see cref="SuppressFinalizer"/>, it only undoes that.</summary>
    [MethodImpl(Native)] internal static extern void RegisterFinalizer(object target);
    [MethodImpl(Native)] internal static extern void SuppressFinalizer(object target);
    [MethodImpl(Native)] internal static extern bool HasFinalizable();

    /// <summary>The next of the objects that the collector has found dead, or null.</summary>
    [MethodImpl(Native)] internal static extern object TakeFinalizable();
    [MethodImpl(Native)] internal static extern void RunFinalizer(object target);

    /// <summary>Zeroes the native stack beyond the caller, where old words could keep objects alive.</summary>
    [MethodImpl(Native)] internal static extern void ClearUnusedStack();
}
