namespace System.Runtime;

public enum GCLatencyMode { Batch, Interactive, LowLatency, SustainedLowLatency, NoGCRegion }
public enum GCLargeObjectHeapCompactionMode { Default = 1, CompactOnce }

/// <summary>The modes are kept and checked, though the collector has only one.</summary>
public static class GCSettings
{
    public static bool IsServerGC => false;

    public static GCLatencyMode LatencyMode
    {
        get;
        set => field = value is >= GCLatencyMode.Batch and < GCLatencyMode.NoGCRegion ? value : throw new ArgumentOutOfRangeException(nameof(value));
    } = GCLatencyMode.Interactive;

    public static GCLargeObjectHeapCompactionMode LargeObjectHeapCompactionMode
    {
        get;
        set => field = Enum.IsDefined(value) ? value : throw new ArgumentOutOfRangeException(nameof(value));
    } = GCLargeObjectHeapCompactionMode.Default;
}
