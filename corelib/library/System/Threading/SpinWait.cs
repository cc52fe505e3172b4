namespace System.Threading;

public struct SpinWait
{
    private const int UsualSleepThreshold = 20;

    public int Count { get; private set; }
    public readonly bool NextSpinWillYield => true;

    public void Reset() => Count = 0;
    public void SpinOnce() => SpinOnce(UsualSleepThreshold);

    public void SpinOnce(int sleep1Threshold)
    {
        ArgumentOutOfRangeException.ThrowIfLessThan(sleep1Threshold, -1);
        Thread.Sleep(sleep1Threshold >= 0 && Count >= sleep1Threshold ? 1 : 0);
        if (Count < int.MaxValue) Count++;
    }

    public static void SpinUntil(Func<bool> condition) => SpinUntil(condition, Timeout.Infinite);
    public static bool SpinUntil(Func<bool> condition, TimeSpan timeout) => SpinUntil(condition, Timeouts.From(timeout));

    public static bool SpinUntil(Func<bool> condition, int millisecondsTimeout)
    {
        Deadline deadline = Deadline.After(Timeouts.Check(millisecondsTimeout));
        ArgumentNullException.ThrowIfNull(condition);
        for (SpinWait spinner = default; !condition(); spinner.SpinOnce())
        {
            if (deadline.HasPassed) return false;
        }
        return true;
    }
}
