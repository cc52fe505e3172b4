namespace System.Runtime;

public enum GCLatencyMode { Batch, Interactive, LowLatency, SustainedLowLatency, NoGCRegion }
public enum GCLargeObjectHeapCompactionMode { Default = 1, CompactOnce }

/// <summary>The modes are kept and checked, though the collector has only one.</summary>
public static class GCSettings
{
    public static bool IsServerGC => false;

    public static GCLatencyMode LatencyMode
    {
        get => NoGCRegion.IsActive ? GCLatencyMode.NoGCRegion : field;
        set
        {
            if (value is < GCLatencyMode.Batch or >= GCLatencyMode.NoGCRegion) Fail.OutOfRange(nameof(value));
            if (NoGCRegion.IsActive) Fail.InvalidOperation("The mode cannot be set in a region with no collections.");
            field = value;
        }
    } = GCLatencyMode.Interactive;

    public static GCLargeObjectHeapCompactionMode LargeObjectHeapCompactionMode
    {
        get;
        set => field = Enum.IsDefined(value) ? value : throw new ArgumentOutOfRangeException(nameof(value));
    } = GCLargeObjectHeapCompactionMode.Default;
}
