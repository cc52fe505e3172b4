using System.Threading;

namespace Interp;

internal static class Timeouts
{
    private const long LongestTimer = uint.MaxValue - 1;

    internal static int Check(int milliseconds, string name = "millisecondsTimeout") => milliseconds >= Timeout.Infinite
        ? milliseconds
        : throw new ArgumentOutOfRangeException(
            name, "The value needs to be either -1 (signifying an infinite timeout), 0 or a positive integer.");

    /// <summary>The whole milliseconds of a wait.</summary>
    internal static int From(TimeSpan span, [CallerArgumentExpression(nameof(span))] string name = null) =>
        (int)UpTo(int.MaxValue, span, name);

    /// <summary>The same for a timer, which may run twice as long.</summary>
    internal static long ForTimer(TimeSpan span, [CallerArgumentExpression(nameof(span))] string name = null) =>
        UpTo(LongestTimer, span, name);

    internal static long UpTo(long limit, TimeSpan span, string name)
    {
        long milliseconds = span.Ticks / TimeSpan.TicksPerMillisecond;
        if (milliseconds >= Timeout.Infinite && milliseconds <= limit) return milliseconds;
        throw new ArgumentOutOfRangeException(name, "The value needs to translate in milliseconds to -1 (signifying an infinite timeout), "
            + "0, or a positive integer less than or equal to the maximum allowed timer duration.");
    }
}
