namespace Interp;

internal static partial class Natives
{
    /// <summary>False for every stream unless the host has handed over its terminal.</summary>
    [MethodImpl(Native)] internal static extern bool IsTerminal(int stream);
    /// <summary>The rows are in the upper half, and the columns in the lower. 0 if they are not known.</summary>
    [MethodImpl(Native)] internal static extern int TerminalSize();
    /// <summary>Has keys come one by one and unseen, until a line is read. A negative limit is none.</summary>
    [MethodImpl(Native)] internal static extern bool AwaitKey(int milliseconds, bool takesControlC);
    /// <summary>-1 at the end.</summary>
    [MethodImpl(Native)] internal static extern int ReadKeyByte();
    [MethodImpl(Native)] internal static extern void RestoreTerminal();
}
