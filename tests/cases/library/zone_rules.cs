// Adjustment rules, custom zones, years past the last stored transition, and the choice of the local zone.
using static System.TimeZoneInfo;

static class Program
{
    /// <summary>Prints each change in what the zone says of the clock times, and of the moments, in three days.</summary>
    static void Around(TimeZoneInfo zone, int year, int month, int day)
    {
        foreach (DateTimeKind kind in new[] { DateTimeKind.Unspecified, DateTimeKind.Utc })
        {
            string last = null;
            for (int half = -48; half < 96; half++)
            {
                DateTime time = new DateTime(year, month, day, 0, 0, 0, kind).AddMinutes(30 * half);
                string state = $"{zone.GetUtcOffset(time)} daylight {zone.IsDaylightSavingTime(time)} invalid {zone.IsInvalidTime(time)} "
                    + (zone.IsAmbiguousTime(time) ? string.Join(" or ", zone.GetAmbiguousTimeOffsets(time)) : "once");
                if (state != last) Console.WriteLine($"{zone.Id} {time:yyyy-MM-dd HH:mmK} {last = state}");
            }
        }
    }

    static void Main()
    {
        Around(FindSystemTimeZoneById("America/Chicago"), 2090, 3, 12);
        Around(FindSystemTimeZoneById("Australia/Lord_Howe"), 2071, 4, 5);
        Around(FindSystemTimeZoneById("Europe/Moscow"), 2014, 10, 26);
        Around(FindSystemTimeZoneById("Europe/London"), 1941, 8, 10);
        Around(FindSystemTimeZoneById("Pacific/Apia"), 2011, 12, 30);
        Console.WriteLine(FindSystemTimeZoneById("Asia/Kathmandu").ToSerializedString());

        var start = TransitionTime.CreateFixedDateRule(new DateTime(1, 1, 1, 2, 0, 0), 3, 4);
        var end = TransitionTime.CreateFloatingDateRule(new DateTime(1, 1, 1, 3, 0, 0), 10, 5, DayOfWeek.Sunday);
        var rule = AdjustmentRule.CreateAdjustmentRule(new(2000, 1, 1), new(2010, 12, 31), TimeSpan.FromHours(1), start, end, new(0, 30, 0));
        TimeZoneInfo custom = CreateCustomTimeZone("a;b", TimeSpan.FromHours(2), "shown [so]", "winter", "summer", [rule]);
        TimeZoneInfo copy = FromSerializedString(custom.ToSerializedString());
        Console.WriteLine($"{copy.ToSerializedString()} {copy.Equals(custom)} {copy.HasSameRules(Utc)}");
        Around(copy, 2005, 3, 4);
        Around(copy, 2005, 10, 30);
        Around(copy, 2011, 3, 4);
        try { CreateCustomTimeZone("twice", TimeSpan.Zero, "", "", "", [rule, rule]); }
        catch (InvalidTimeZoneException e) { Console.WriteLine(e.Message); }

        foreach (string name in new[] { ":Europe/Paris", "Asia/Tokyo", "Etc/UTC", "", "Nowhere" })
        {
            Environment.SetEnvironmentVariable("TZ", name);
            ClearCachedData();
            DateTime local = new DateTime(2021, 10, 31, 0, 30, 0, DateTimeKind.Utc).ToLocalTime();
            Console.WriteLine($"{Local.Id}, {Local}, {Local.StandardName}, {Local.DaylightName}: {local:o}");
            Console.WriteLine($"  {local.AddMinutes(1).ToUniversalTime():o} {DateTime.FromBinary(local.ToBinary()):o}");
        }
    }
}
