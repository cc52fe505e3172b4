namespace Interp;

internal static partial class Natives
{
    /// <summary>Throws the exception, adding to the frames it already has.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    internal static extern void Rethrow(Exception error);

    /// <summary>Ends the program with the report of an unhandled exception.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    internal static extern void EndUnhandled(string report);
}
