using System.Threading;

namespace Interp;

/// <summary>When a wait must end. Only a real time limit reads the clock.</summary>
internal readonly struct Deadline(long due)
{
    internal const long NanosecondsPerMillisecond = 1_000_000;

    private const long Endless = long.MaxValue, Over = long.MinValue;

    internal static Deadline Never => new(Endless);

    internal bool HasPassed => NanosecondsLeft == 0;

    /// <summary>Negative if there is no limit.</summary>
    internal long NanosecondsLeft => due switch
    {
        Endless => -1,
        Over => 0,
        _ => Math.Max(due - Natives.MonotonicNanoseconds(), 0),
    };

    internal static Deadline After(long milliseconds) => milliseconds switch
    {
        Timeout.Infinite => Never,
        0 => new(Over),
        _ => new(Natives.MonotonicNanoseconds() + milliseconds * NanosecondsPerMillisecond),
    };
}
