namespace Interp;

/// <summary>Apart from the class of threads, since every iterator asks for the current one.</summary>
internal static class ThreadIds
{
    internal const int Host = 1;

    /// <summary>Counted from the host's, whose thread so needs no setting up.</summary>
    [ThreadStatic] internal static int CurrentAfterHost;
}
