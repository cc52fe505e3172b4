namespace System.Globalization;

/// <summary>Every fourth year is a leap year.</summary>
public class JulianCalendar : Calendar
{
    public static readonly int JulianEra = 1;

    private static readonly CalendarRules rules = new JulianRules();

    public JulianCalendar() => twoDigitYearMax = 2049;

    public override int TwoDigitYearMax
    {
        get => twoDigitYearMax;
        set
        {
            RequireWritable();
            twoDigitYearMax = CalendarRules.RequireBetween(99, rules.LastYear, value);
        }
    }

    public override int[] Eras => rules.EraNumbers;
    public override DateTime MinSupportedDateTime => rules.First;
    public override DateTime MaxSupportedDateTime => rules.Last;
    public override CalendarAlgorithmType AlgorithmType => CalendarAlgorithmType.SolarCalendar;

    public override int GetEra(DateTime time) => rules.GetEra(time);
    public override int GetYear(DateTime time) => rules.GetYear(time);
    public override int GetMonth(DateTime time) => rules.Split(time).Month;
    public override int GetDayOfMonth(DateTime time) => rules.Split(time).Day;
    public override int GetDayOfYear(DateTime time) => rules.GetDayOfYear(time);
    public override DayOfWeek GetDayOfWeek(DateTime time) => time.DayOfWeek;
    public override int GetMonthsInYear(int year, int era) => rules.GetMonthsInYear(year, era);
    public override int GetDaysInYear(int year, int era) => rules.GetDaysInYear(year, era);
    public override int GetDaysInMonth(int year, int month, int era) => rules.GetDaysInMonth(year, month, era);
    public override int GetLeapMonth(int year, int era) => rules.GetLeapMonth(year, era);
    public override bool IsLeapYear(int year, int era) => rules.IsLeapYear(year, era);
    public override bool IsLeapMonth(int year, int month, int era) => rules.IsLeapMonth(year, month, era);
    public override bool IsLeapDay(int year, int month, int day, int era) => rules.IsLeapDay(year, month, day, era);
    public override DateTime AddMonths(DateTime time, int months) => rules.AddMonths(time, months);
    public override DateTime AddYears(DateTime time, int years) => rules.AddYears(time, years);
    public override DateTime ToDateTime(int year, int month, int day, int hour, int minute, int second, int millisecond, int era) =>
        rules.ToDateTime(year, month, day, hour, minute, second, millisecond, era);
    public override int ToFourDigitYear(int year) => year < 100 ? base.ToFourDigitYear(year) : rules.CheckedYear(year);
}
