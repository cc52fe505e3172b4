namespace Interp;

/// <summary>
/// The number under which a thread holds locks and waits. When the host stops the program, every number so far is written off,
/// which frees all the locks at once, wherever they are.
/// </summary>
internal static class LockHolder
{
    internal const long Nobody = 0;

    [ThreadStatic] private static long current;
    private static long lastIssued;

    /// <summary>It changes each time that the host has stopped the program.</summary>
    internal static long LastGone { get; private set; }

    internal static long Current => current != Nobody ? current : current = Issue();

    /// <summary>Also true of <see cref="Nobody"/>.</summary>
    internal static bool IsGone(long holder) => holder <= LastGone;

    internal static long Issue()
    {
        if (lastIssued == Nobody) Natives.RecoverLater();
        return ++lastIssued;
    }

    /// <summary>For code that takes no lock, and yet leaves something that <see cref="Hooks.Recover"/> must put right.</summary>
    internal static void RequestRecovery() => _ = Current;

    internal static void Recover() => (LastGone, current) = (lastIssued, Nobody);
}
