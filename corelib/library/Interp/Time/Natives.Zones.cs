namespace Interp;

internal static partial class Natives
{
    /// <summary>Returns how many bytes it read, or -1 if the file is missing or forbidden.</summary>
    [MethodImpl(Native)] internal static extern int ReadZoneFile(string path, Span<byte> into);

    /// <summary>Where <c>/etc/localtime</c> points, or null.</summary>
    [MethodImpl(Native)] internal static extern string MachineZoneLink();
}
