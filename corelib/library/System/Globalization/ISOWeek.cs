namespace System.Globalization;

/// <summary>An ISO week runs from Monday, and belongs to the year that holds its Thursday.</summary>
public static class ISOWeek
{
    public static int GetYear(DateOnly date) => Thursday(date).Year;
    public static int GetWeekOfYear(DateOnly date) => (Thursday(date).DayOfYear + 6) / 7;
    public static int GetYear(DateTime date) => GetYear(DateOnly.FromDateTime(date));
    public static int GetWeekOfYear(DateTime date) => GetWeekOfYear(DateOnly.FromDateTime(date));
    public static int GetWeeksInYear(int year) => GetWeekOfYear(new DateOnly(year, 12, 28));
    public static DateTime GetYearStart(int year) => ToDateTime(year, 1, DayOfWeek.Monday);
    public static DateTime GetYearEnd(int year) => ToDateTime(year, GetWeeksInYear(year), DayOfWeek.Sunday);
    public static DateTime ToDateTime(int year, int week, DayOfWeek dayOfWeek) => ToDateOnly(year, week, dayOfWeek).ToDateTime(default);

    public static DateOnly ToDateOnly(int year, int week, DayOfWeek dayOfWeek)
    {
        if (year is < 1 or > 9999) Fail.OutOfRange(nameof(year), "Year must be between 1 and 9999.");
        if ((uint)dayOfWeek > 7) Fail.OutOfRange(nameof(dayOfWeek), "The DayOfWeek enumeration must be in the range 0 through 6.");
        if (week is < 1 or > 53) Fail.OutOfRange(nameof(week), "The week parameter must be in the range 1 through 53.");
        return Thursday(new DateOnly(year, 1, 4)).AddDays(7 * (week - 1) + AfterThursday(dayOfWeek));
    }

    private static int AfterThursday(DayOfWeek day) => ((int)day + 6) % 7 - 3;
    private static DateOnly Thursday(DateOnly date) => date.AddDays(-AfterThursday(date.DayOfWeek));
}
