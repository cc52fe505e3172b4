namespace System.Diagnostics;

/// <summary>A stopwatch tick is one nanosecond.</summary>
public class Stopwatch
{
    public static readonly long Frequency = 1_000_000_000;
    public static readonly bool IsHighResolution = true;

    private const double TimeSpanTicksPerNanosecond = 0.01;

    private long earlierRuns, startedAt;

    public bool IsRunning { get; private set; }
    public TimeSpan Elapsed => GetElapsedTime(0, ElapsedTicks);
    public long ElapsedMilliseconds => ElapsedTicks / 1_000_000;
    public long ElapsedTicks => earlierRuns + (IsRunning ? GetTimestamp() - startedAt : 0);

    public static long GetTimestamp() => Natives.MonotonicNanoseconds();
    public static TimeSpan GetElapsedTime(long startingTimestamp) => GetElapsedTime(startingTimestamp, GetTimestamp());
    public static TimeSpan GetElapsedTime(long startingTimestamp, long endingTimestamp) =>
        new((long)((endingTimestamp - startingTimestamp) * TimeSpanTicksPerNanosecond));

    public static Stopwatch StartNew()
    {
        var stopwatch = new Stopwatch();
        stopwatch.Start();
        return stopwatch;
    }

    public void Start()
    {
        if (!IsRunning) (startedAt, IsRunning) = (GetTimestamp(), true);
    }

    public void Stop() => (earlierRuns, IsRunning) = (ElapsedTicks, false);
    public void Reset() => (earlierRuns, IsRunning) = (0, false);
    public void Restart() => (earlierRuns, startedAt, IsRunning) = (0, GetTimestamp(), true);
    public override string ToString() => Elapsed.ToString();
}
