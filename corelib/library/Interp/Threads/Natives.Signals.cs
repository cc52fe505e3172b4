namespace Interp;

// Signals go by the system's numbers.
internal static partial class Natives
{
    /// <summary>False in a host's runtime and for confined code, where the rest do nothing.</summary>
    [MethodImpl(Native)] internal static extern bool HasSignals();
    [MethodImpl(Native)] internal static extern void WantSignal(int number, bool isWanted);

    /// <summary>The next wanted signal that has come. If it gives 0, the caller is unparked when one comes.</summary>
    [MethodImpl(Native)] internal static extern int TakeSignal();

    /// <summary>For a signal that no handler has cancelled. Ends the process, if the signal is of a kind that does.</summary>
    [MethodImpl(Native)] internal static extern void LetSignalThrough(int number);
}
