namespace System;

public enum GCKind { Any, Ephemeral, FullBlocking, Background }

/// <summary>Free memory is not counted by generation, so the two figures for fragmentation are 0.</summary>
public readonly struct GCGenerationInfo
{
    internal GCGenerationInfo(long before, long after) => (SizeBeforeBytes, SizeAfterBytes) = (before, after);

    public long SizeBeforeBytes { get; }
    public long SizeAfterBytes { get; }
    public long FragmentationBeforeBytes => 0;
    public long FragmentationAfterBytes => 0;
}

public readonly struct GCMemoryInfo
{
    private readonly CollectionSummary summary;

    internal GCMemoryInfo(GCKind kind) => summary = new(kind);

    public long Index => summary.Index;
    public int Generation => summary.Generation;
    public bool Concurrent => summary.Concurrent;
    public bool Compacted => summary.Compacted;
    public long TotalAvailableMemoryBytes => summary.TotalAvailableMemoryBytes;
    public long HighMemoryLoadThresholdBytes => summary.HighMemoryLoadThresholdBytes;
    public long MemoryLoadBytes => summary.MemoryLoadBytes;
    public long HeapSizeBytes => summary.HeapSizeBytes;
    public long FragmentedBytes => summary.FragmentedBytes;
    public long TotalCommittedBytes => summary.TotalCommittedBytes;
    public long PromotedBytes => summary.PromotedBytes;
    public long PinnedObjectsCount => summary.PinnedObjectsCount;
    public long FinalizationPendingCount => summary.FinalizationPendingCount;
    public double PauseTimePercentage => summary.PauseTimePercentage;
    public ReadOnlySpan<TimeSpan> PauseDurations => summary.PauseDurations;
    public ReadOnlySpan<GCGenerationInfo> GenerationInfo => summary.GenerationInfo;
}
