namespace System.Reflection.Metadata;

/// <summary>Libraries ask this before they prepare for hot reload.</summary>
public static class MetadataUpdater
{
    public static bool IsSupported => false;

    public static void ApplyUpdate(
        Assembly assembly, ReadOnlySpan<byte> metadataDelta, ReadOnlySpan<byte> ilDelta, ReadOnlySpan<byte> pdbDelta)
    {
        ArgumentNullException.ThrowIfNull(assembly);
        throw new InvalidOperationException("The assembly cannot be edited or changed.");
    }
}
