namespace Interp;

// A trace has one word for each frame, the innermost first. Only the runtime makes such words.
internal static partial class Natives
{
    /// <summary>The word that follows the frames of an earlier throw.</summary>
    internal const long PreviousLocation = 0;

    [MethodImpl(Native)] internal static extern long[] CaptureTrace();
    [MethodImpl(Native)] internal static extern string FormatTrace(ReadOnlySpan<long> trace, bool withSource);
    /// <summary>Zero for a frame that traces leave out.</summary>
    [MethodImpl(Native)] internal static extern nint FrameMethod(long frame);
    [MethodImpl(Native)] internal static extern string FrameFile(long frame);
    [MethodImpl(Native)] internal static extern int FrameLine(long frame);
}
