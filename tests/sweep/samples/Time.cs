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
    public static TimeZoneInfo.AdjustmentRule Rule(Dice dice) => dice.Pick(Zone("America/Chicago").GetAdjustmentRules());
    public static TimeZoneInfo.TransitionTime Transition(TimeZoneInfo.AdjustmentRule rule) => rule.DaylightTransitionEnd;

    public static TimeZoneInfo CustomZone(Dice dice) => TimeZoneInfo.CreateCustomTimeZone("custom", TimeSpan.FromHours(-5), "", "", "",
    [
        TimeZoneInfo.AdjustmentRule.CreateAdjustmentRule(
            new DateTime(2000, 1, 1), new DateTime(2030, 12, 31), TimeSpan.FromMinutes(dice.Pick(60, -60, 45)),
            TimeZoneInfo.TransitionTime.CreateFixedDateRule(new DateTime(1, 1, 1, 2, 0, 0), dice.Pick(3, 12), 14),
            TimeZoneInfo.TransitionTime.CreateFloatingDateRule(new DateTime(1, 1, 1, 2, 0, 0), 11, 1, DayOfWeek.Sunday)),
    ]);
}
