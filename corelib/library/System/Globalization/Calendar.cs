namespace System.Globalization;

public enum CalendarWeekRule
{
    FirstDay,
    FirstFullWeek,
    FirstFourDayWeek,
}

/// <summary>The Gregorian calendar is the only one.</summary>
public abstract class Calendar
{
    private protected Calendar() { }

    public virtual int GetYear(DateTime time) => time.Year;
    public virtual int GetMonth(DateTime time) => time.Month;
    public virtual int GetDayOfYear(DateTime time) => time.DayOfYear;
    public virtual int GetHour(DateTime time) => time.Hour;
    public virtual int GetMinute(DateTime time) => time.Minute;
    public virtual int GetSecond(DateTime time) => time.Second;
    public virtual int GetDayOfMonth(DateTime time) => time.Day;
    public virtual DayOfWeek GetDayOfWeek(DateTime time) => time.DayOfWeek;
    public virtual int GetDaysInMonth(int year, int month) => DateTime.DaysInMonth(year, month);
    public virtual int GetDaysInYear(int year) => IsLeapYear(year) ? 366 : 365;
    public virtual int GetMonthsInYear(int year) => 12;
    public virtual bool IsLeapYear(int year) => DateTime.IsLeapYear(year);
    public virtual int ToFourDigitYear(int year) => Gregorian.FullYear(year);
    public virtual DateTime AddYears(DateTime time, int count) => time.AddYears(count);
    public virtual DateTime AddMonths(DateTime time, int count) => time.AddMonths(count);
    public virtual DateTime AddDays(DateTime time, int count) => time.AddDays(count);
    public virtual DateTime AddWeeks(DateTime time, int weeks) => time.AddDays(7.0 * weeks);

    public virtual int GetWeekOfYear(DateTime time, CalendarWeekRule rule, DayOfWeek firstDayOfWeek)
    {
        int daysNeeded = rule == CalendarWeekRule.FirstDay ? 1 : rule == CalendarWeekRule.FirstFullWeek ? 7 : 4;
        int weekEnd = time.DayOfYear + (firstDayOfWeek + 6 - time.DayOfWeek) % 7;
        return weekEnd >= daysNeeded ? (weekEnd - daysNeeded) / 7 + 1 : GetWeekOfYear(time.AddDays(-time.DayOfYear), rule, firstDayOfWeek);
    }
}

public class GregorianCalendar : Calendar;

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
        if (week is < 1 or > 53) Fail.OutOfRange(nameof(week), "The week parameter must be in the range 1 through 53.");
        return Thursday(new DateOnly(year, 1, 4)).AddDays(7 * (week - 1) + AfterThursday(dayOfWeek));
    }

    private static int AfterThursday(DayOfWeek day) => ((int)day + 6) % 7 - 3;
    private static DateOnly Thursday(DateOnly date) => date.AddDays(-AfterThursday(date.DayOfWeek));
}
