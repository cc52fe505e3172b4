namespace Interp;

internal static partial class Natives
{
    /// <summary>Throws the exception, adding to the frames it already has.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    internal static extern void Rethrow(Exception error);
}
