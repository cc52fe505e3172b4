namespace Interp;

internal static partial class Natives
{
    /// <summary>A minor collection becomes a major one if that is due.</summary>
    [MethodImpl(Native)] internal static extern void Collect(bool isMajor);
    [MethodImpl(Native)] internal static extern long CollectionCount(bool isMajor);
    [MethodImpl(Native)] internal static extern long HeapBytes();
    [MethodImpl(Native)] internal static extern long AllocatedBytes();
    [MethodImpl(Native)] internal static extern long AllocatedBytesOfThread();
    [MethodImpl(Native)] internal static extern long PausedNanoseconds();

    /// <summary>Since the runtime was made.</summary>
    [MethodImpl(Native)] internal static extern long ElapsedNanoseconds();
    [MethodImpl(Native)] internal static extern bool IsYoung(object target);
    [MethodImpl(Native)] internal static extern Array NewPinnedArray(Type element, int length);

    /// <summary>Lets so many bytes be allocated before a collection is due. False if there is no room. Any collection ends it.</summary>
    [MethodImpl(Native)] internal static extern bool PostponeCollection(long bytes);
    [MethodImpl(Native)] internal static extern bool IsCollectionPostponed();
    [MethodImpl(Native)] internal static extern void ResumeCollection();

    /// <summary>How much is left of the growth that the last major collection allowed.</summary>
    [MethodImpl(Native)] internal static extern long PercentLeftBeforeMajor();

    /// <summary>Gives each <see cref="CollectionFigure"/> of the last collection of a kind. All are 0 if there has been none.</summary>
    [MethodImpl(Native)] internal static extern void DescribeCollection(bool isMajor, Span<long> figures);

    /// <summary>Gives each <see cref="MemoryFigure"/>.</summary>
    [MethodImpl(Native)] internal static extern void DescribeMemory(Span<long> figures);
}

internal enum CollectionFigure
{
    Number, YoungBefore, OldBefore, LargeBefore, YoungAfter, OldAfter, LargeAfter, Committed, Promoted, Pinned, Finalizable, PauseNanoseconds, Count,
}

internal enum MemoryFigure { HeapLimit, Total, Used, Count }
