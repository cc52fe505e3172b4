using System.Globalization;
using static Program;

static class Calendars
{
    public static void All()
    {
        Calendar[] calendars =
        [
            new JulianCalendar(), new ThaiBuddhistCalendar(), new KoreanCalendar(), new TaiwanCalendar(), new JapaneseCalendar(),
            new HijriCalendar(), new HijriCalendar { HijriAdjustment = -2 }, new UmAlQuraCalendar(), new PersianCalendar(), new HebrewCalendar(),
            new ChineseLunisolarCalendar(), new KoreanLunisolarCalendar(), new JapaneseLunisolarCalendar(), new TaiwanLunisolarCalendar(),
        ];
        foreach (Calendar calendar in calendars)
        {
            Subject = calendar.GetType().Name;
            ShowProperties(calendar, "");
            DateTime first = calendar.MinSupportedDateTime, last = calendar.MaxSupportedDateTime;
            foreach (DateTime time in new[] { first, last, DateTime.MinValue, new(1989, 1, 7), new(2019, 5, 1), new(2024, 2, 29, 1, 2, 3), new(2023, 3, 30) })
                OfDay(calendar, time);
            for (int year = IsFull ? first.Year + 1 : 2019; year < (IsFull ? last.Year : 2027); year += year is > 1800 and < 2200 ? 1 : 37)
                OfYear(calendar, year);
            Show("four digits", () => new[] { -1, 0, 30, 49, 50, 99, 100, 1400, 5000, 20000 }.Select(year => Answer(() => calendar.ToFourDigitYear(year))));
            Show("two digits", () => new[] { 98, 99, 1400, 2000, 5500, 20000 }.Select(year => Answer(() => ((Calendar)calendar.Clone()).TwoDigitYearMax = year)));
            int now = calendar.GetYear(new(2024, 6, 1));
            foreach (var (year, month, day, era) in new[] { (0, 1, 1, 0), (now, 13, 1, 0), (now, 14, 1, 0), (now, 2, 31, 0), (now, 1, 0, 0), (now, 1, 1, 9), (1, 1, 1, 1), (40, 1, 1, 4) })
            {
                Show($"date {year} {month} {day} {era}", () => new Func<object>[]
                {
                    () => calendar.ToDateTime(year, month, day, 1, 2, 3, 4, era), () => calendar.IsLeapDay(year, month, day, era),
                    () => calendar.GetDaysInMonth(year, month, era), () => calendar.IsLeapMonth(year, month, era), () => calendar.GetMonthsInYear(year, era),
                }.Select(Answer));
            }
        }
    }

    static void OfDay(Calendar calendar, DateTime time)
    {
        Show($"day {time:s}", () => new Func<object>[]
        {
            () => calendar.GetEra(time), () => calendar.GetYear(time), () => calendar.GetMonth(time), () => calendar.GetDayOfMonth(time),
            () => calendar.GetDayOfYear(time), () => calendar.GetDayOfWeek(time),
            () => calendar.GetWeekOfYear(time, CalendarWeekRule.FirstFourDayWeek, DayOfWeek.Monday),
            () => calendar is EastAsianLunisolarCalendar lunar && lunar.GetSexagenaryYear(time) is var year
                ? (year, lunar.GetCelestialStem(year), lunar.GetTerrestrialBranch(year)) : null,
        }.Select(Answer));
        Show($"months from {time:s}", () => new[] { 1, -1, 14, -30, 200_000 }.Select(months => Answer(() => calendar.AddMonths(time, months))));
        Show($"years from {time:s}", () => new[] { 1, -1, 5 }.Select(years => Answer(() => calendar.AddYears(time, years))));
    }

    static void OfYear(Calendar calendar, int gregorianYear) => Show($"year {gregorianYear}", () =>
    {
        var midsummer = new DateTime(gregorianYear, 7, 1);
        int year = calendar.GetYear(midsummer), era = calendar.GetEra(midsummer);
        var months = Enumerable.Range(1, calendar.GetMonthsInYear(year, era));
        return new object[]
        {
            year, calendar.ToDateTime(year, 12, 1, 0, 0, 0, 0, era), calendar.GetDaysInYear(year, era), calendar.IsLeapYear(year, era),
            calendar.GetLeapMonth(year, era), string.Join(' ', months.Select(month => calendar.GetDaysInMonth(year, month, era))),
            months.Where(month => calendar.IsLeapMonth(year, month, era)),
            months.SelectMany(month => new[] { 1, 29, 30 }.Where(day => day <= calendar.GetDaysInMonth(year, month, era)
                && calendar.IsLeapDay(year, month, day, era)).Select(day => $"{month}/{day}")),
        };
    });
}
