namespace Interp;

/// <summary>The last collection of a kind. The memory load and the share of time in pauses are those of when this was made.</summary>
internal sealed class CollectionSummary
{
    private readonly long[] figures;
    private readonly GCGenerationInfo[] generations;
    private readonly TimeSpan[] pauses;

    internal CollectionSummary(GCKind kind)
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

    internal long Index => Figure(CollectionFigure.Number);
    internal int Generation { get; }
    internal bool Concurrent => false;

    /// <summary>Every collection moves the young objects that survive.</summary>
    internal bool Compacted => Index > 0;

    internal long TotalAvailableMemoryBytes { get; }
    internal long HighMemoryLoadThresholdBytes => TotalAvailableMemoryBytes * 9 / 10;
    internal long MemoryLoadBytes { get; }
    internal long HeapSizeBytes => Figure(CollectionFigure.YoungAfter) + Figure(CollectionFigure.OldAfter) + Figure(CollectionFigure.LargeAfter);

    /// <summary>The heap's size counts objects alone, and the gaps between them show only in what is committed.</summary>
    internal long FragmentedBytes => 0;

    internal long TotalCommittedBytes => Figure(CollectionFigure.Committed);
    internal long PromotedBytes => Figure(CollectionFigure.Promoted);
    internal long PinnedObjectsCount => Figure(CollectionFigure.Pinned);
    internal long FinalizationPendingCount => Figure(CollectionFigure.Finalizable);
    internal double PauseTimePercentage { get; }
    internal ReadOnlySpan<TimeSpan> PauseDurations => pauses;
    internal ReadOnlySpan<GCGenerationInfo> GenerationInfo => generations;

    private long Figure(CollectionFigure figure) => figures[(int)figure];

    private static long[] Describe(bool isMajor)
    {
        var described = new long[(int)CollectionFigure.Count];
        Natives.DescribeCollection(isMajor, described);
        return described;
    }
}
