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

/// <summary>The last collection of a kind. The memory load and the share of time in pauses are those of when this was made.</summary>
public readonly struct GCMemoryInfo
{
    private readonly long[] figures;
    private readonly GCGenerationInfo[] generations;
    private readonly TimeSpan[] pauses;

    internal GCMemoryInfo(GCKind kind)
    {
        long[] minor = Describe(isMajor: false), major = Describe(isMajor: true);
        bool isMajorLast = major[(int)CollectionFigure.Number] > minor[(int)CollectionFigure.Number];
        figures = kind switch
        {
            GCKind.Any => isMajorLast ? major : minor,
            GCKind.Ephemeral => minor,
            GCKind.FullBlocking => major,
            _ => new long[(int)CollectionFigure.Count],
        };
        // Generations 0 to 2, the large objects, and the pinned ones, which here count as large.
        generations =
        [
            new(Figure(CollectionFigure.YoungBefore), Figure(CollectionFigure.YoungAfter)),
            default,
            new(Figure(CollectionFigure.OldBefore), Figure(CollectionFigure.OldAfter)),
            new(Figure(CollectionFigure.LargeBefore), Figure(CollectionFigure.LargeAfter)),
            default,
        ];
        pauses = [new(Figure(CollectionFigure.PauseNanoseconds) / TimeSpan.NanosecondsPerTick), TimeSpan.Zero];

        Span<long> memory = stackalloc long[(int)MemoryFigure.Count];
        Natives.DescribeMemory(memory);
        TotalAvailableMemoryBytes = memory[(int)MemoryFigure.Total];
        if (Index == 0) return;
        Generation = figures == major ? GC.MaxGeneration : 0;
        MemoryLoadBytes = memory[(int)MemoryFigure.Used];
        PauseTimePercentage = Math.Round(100.0 * Natives.PausedNanoseconds() / Natives.ElapsedNanoseconds(), 2);
    }

    public long Index => Figure(CollectionFigure.Number);
    public int Generation { get; }
    public bool Concurrent => false;

    /// <summary>Every collection moves the young objects that survive.</summary>
    public bool Compacted => Index > 0;

    public long TotalAvailableMemoryBytes { get; }
    public long HighMemoryLoadThresholdBytes => TotalAvailableMemoryBytes * 9 / 10;
    public long MemoryLoadBytes { get; }
    public long HeapSizeBytes => Figure(CollectionFigure.YoungAfter) + Figure(CollectionFigure.OldAfter) + Figure(CollectionFigure.LargeAfter);

    /// <summary>The heap's size counts objects alone, and the gaps between them show only in what is committed.</summary>
    public long FragmentedBytes => 0;

    public long TotalCommittedBytes => Figure(CollectionFigure.Committed);
    public long PromotedBytes => Figure(CollectionFigure.Promoted);
    public long PinnedObjectsCount => Figure(CollectionFigure.Pinned);
    public long FinalizationPendingCount => Figure(CollectionFigure.Finalizable);
    public double PauseTimePercentage { get; }
    public ReadOnlySpan<TimeSpan> PauseDurations => pauses;
    public ReadOnlySpan<GCGenerationInfo> GenerationInfo => generations;

    private long Figure(CollectionFigure figure) => figures[(int)figure];

    private static long[] Describe(bool isMajor)
    {
        var described = new long[(int)CollectionFigure.Count];
        Natives.DescribeCollection(isMajor, described);
        return described;
    }
}
