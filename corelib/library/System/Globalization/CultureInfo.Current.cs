using System.Threading;

namespace System.Globalization;

// The current culture is the one that this flow of control has set, else the default for threads, else the one the program started in.
public partial class CultureInfo
{
    // These stay null until a culture is set, so that compiled code need not look.
    private static AsyncLocal<CultureInfo> flowing, flowingForUI;

    public static CultureInfo InstalledUICulture => StartingCulture.Value ?? InvariantCulture;
    public static CultureInfo DefaultThreadCurrentCulture { get; set; }
    public static CultureInfo DefaultThreadCurrentUICulture { get; set; }

    public static CultureInfo CurrentCulture
    {
        get => ChosenCulture ?? InvariantCulture;
        set => Choose(ref flowing, value);
    }

    public static CultureInfo CurrentUICulture
    {
        get => flowingForUI?.Value ?? DefaultThreadCurrentUICulture ?? InstalledUICulture;
        set => Choose(ref flowingForUI, value);
    }

    /// <summary>The current culture, or null if nothing has chosen one, so that it is the invariant one.</summary>
    internal static CultureInfo ChosenCulture => flowing?.Value ?? DefaultThreadCurrentCulture ?? StartingCulture.Value;

    private static void Choose(ref AsyncLocal<CultureInfo> choice, CultureInfo value)
    {
        ArgumentNullException.ThrowIfNull(value);
        if (choice is null) Interlocked.CompareExchange(ref choice, new(), null);
        choice.Value = value;
    }
}
