namespace System;

public readonly struct TimeSpan(long ticks)
{
    public long Ticks { get; } = ticks;
    public double TotalMilliseconds => Ticks / 1e4;
    public double TotalSeconds => Ticks / 1e7;
}
