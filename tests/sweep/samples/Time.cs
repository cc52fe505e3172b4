namespace Sweep;

public static partial class Samples
{
    public static DateTime AnyDateTime(Dice dice)
    {
        var kind = (DateTimeKind)dice.Below(3);
        return dice.Below(8) switch
        {
            0 => new DateTime(dice.Pick(0, DateTime.MaxValue.Ticks), kind),
            // An hour that is skipped and one that is repeated, in the sweep's local zone.
            1 => dice.Pick(new DateTime(2021, 3, 14, 2, 30, 0, kind), new DateTime(2021, 11, 7, 1, 30, 0, kind)),
            2 => new DateTime(2024, 2, 29, 0, 0, 0, kind),
            _ => new DateTime(dice.Between(1970, 2050), 1, 1, 0, 0, 0, kind).AddTicks((long)(dice.Next() % (365 * TimeSpan.TicksPerDay))),
        };
    }

    public static DateTimeOffset AnyDateTimeOffset(DateTime time, Dice dice) =>
        new(time.Ticks, TimeSpan.FromMinutes(dice.Pick(0, 0, 60, -300, 330, 840)));

    public static DateOnly AnyDate(DateTime time) => DateOnly.FromDateTime(time);
    public static TimeOnly AnyTime(DateTime time) => TimeOnly.FromDateTime(time);
    public static TimeZoneInfo Zone(string zoneId) => TimeZoneInfo.FindSystemTimeZoneById(zoneId);
}
