using System.Diagnostics;
using System.Threading;

namespace System;

public abstract class TimeProvider
{
    protected TimeProvider() { }

    public static TimeProvider System => field ??= new SystemClock();

    public virtual TimeZoneInfo LocalTimeZone => TimeZoneInfo.Local;
    public virtual long TimestampFrequency => Stopwatch.Frequency;

    public virtual DateTimeOffset GetUtcNow() => DateTimeOffset.UtcNow;
    public virtual long GetTimestamp() => Stopwatch.GetTimestamp();
    public DateTimeOffset GetLocalNow() => TimeZoneInfo.ConvertTime(GetUtcNow(), LocalTimeZone);
    public TimeSpan GetElapsedTime(long startingTimestamp) => GetElapsedTime(startingTimestamp, GetTimestamp());

    public TimeSpan GetElapsedTime(long startingTimestamp, long endingTimestamp) => TimestampFrequency is > 0 and var frequency
        ? new TimeSpan((long)((endingTimestamp - startingTimestamp) * ((double)TimeSpan.TicksPerSecond / frequency)))
        : throw new InvalidOperationException("The operation cannot be performed when TimeProvider.TimestampFrequency is zero or negative.");

    public virtual ITimer CreateTimer(TimerCallback callback, object state, TimeSpan dueTime, TimeSpan period) =>
        new Timer(callback, state, dueTime, period);

    internal static ITimer Once(TimeProvider timeProvider, TimeSpan delay, Action action)
    {
        ArgumentNullException.ThrowIfNull(timeProvider);
        return timeProvider.CreateTimer(_ => action(), null, delay, Timeout.InfiniteTimeSpan);
    }

    private sealed class SystemClock : TimeProvider;
}
