using System.Globalization;

namespace Interp;

/// <summary>The first year of an era is given as its calendar counts on through all eras.</summary>
internal readonly record struct Era(int Number, int FirstYear, DateTime Start);

/// <summary>
/// All that a calendar does, worked out from the day on which each of its months starts. Days are numbered as in <see cref="Gregorian"/>.
/// The internal members take a year within an era, as <see cref="Calendar"/> does, and the protected ones count on through all eras.
/// </summary>
internal abstract class CalendarRules(DateTime first, DateTime lastDay, int firstYear, int lastYear, double daysPerYear)
{
    private const int MostMonthsToAdd = 120_000;

    internal DateTime First => first;
    internal DateTime Last { get; } = new(lastDay.Date.Ticks + TimeSpan.TicksPerDay - 1);

    /// <summary>The latest comes first.</summary>
    internal Era[] Eras { get; init; } = [new(1, 1, default)];

    internal int[] EraNumbers => Array.ConvertAll(Eras, era => era.Number);
    internal int LastYear => lastYear - Eras[0].FirstYear + 1;

    internal int GetEra(DateTime time) => EraAt(Checked(time)).Number;
    internal int GetYear(DateTime time) => Split(time).Year - EraAt(time).FirstYear + 1;
    internal int GetDayOfYear(DateTime time) => DayNumber(time) - StartOf(Split(time).Year, 1) + 1;
    internal int GetMonthsInYear(int year, int era) => MonthsIn(Checked(year, era));
    internal int GetDaysInYear(int year, int era) => DaysIn(Checked(year, era));
    internal int GetLeapMonth(int year, int era) => LeapMonthOf(Checked(year, era));
    internal bool IsLeapYear(int year, int era) => IsLeap(Checked(year, era));

    internal int GetDaysInMonth(int year, int month, int era)
    {
        year = Checked(year, era);
        RequireBetween(1, MonthsIn(year), month);
        return DaysIn(year, month);
    }

    internal bool IsLeapMonth(int year, int month, int era)
    {
        RequireBetween(1, GetMonthsInYear(year, era), month);
        return month == GetLeapMonth(year, era);
    }

    internal bool IsLeapDay(int year, int month, int day, int era)
    {
        RequireBetween(1, GetDaysInMonth(year, month, era), day);
        if (TicksAt(Checked(year, era), month, day) < 0) throw Unsupported();
        return IsLeapYear(year, era) && (IsLeapMonth(year, month, era) || (month, day) == LeapDay);
    }

    internal DateTime ToDateTime(int year, int month, int day, int hour, int minute, int second, int millisecond, int era)
    {
        RequireBetween(1, GetDaysInMonth(year, month, era), day);
        long ticks = TicksAt(Checked(year, era), month, day) + new TimeOnly(hour, minute, second, millisecond).Ticks;
        return IsSupported(ticks) ? new(ticks) : throw Unsupported();
    }

    /// <summary>The year is counted through all eras.</summary>
    internal (int Year, int Month, int Day) Split(DateTime time)
    {
        int day = DayNumber(Checked(time)), month = 1;
        int year = Math.Min(firstYear + (int)((day - DayNumber(first)) / daysPerYear), lastYear);
        while (StartOf(year, 1) > day) year--;
        while (StartOf(year, MonthsIn(year) + 1) <= day) year++;
        while (StartOf(year, month + 1) <= day) month++;
        return (year, month, day - StartOf(year, month) + 1);
    }

    internal DateTime AddMonths(DateTime time, int months)
    {
        RequireBetween(-MostMonthsToAdd, MostMonthsToAdd, months);
        (int year, int month, int day) = Split(time);
        for (month += months; month > MonthsIn(year) && year <= lastYear; year++) month -= MonthsIn(year);
        while (month < 1 && year >= firstYear) month += MonthsIn(--year);
        return Moved(time, year, month, day);
    }

    internal DateTime AddYears(DateTime time, int years)
    {
        (int year, int month, int day) = Split(time);
        return Moved(time, (int)Math.Clamp((long)year + years, firstYear - 1, lastYear + 1), month, day);
    }

    internal DateTime Checked(DateTime time) => IsSupported(time.Ticks) ? time : throw Unsupported();

    /// <summary>Gives a year that the current era has.</summary>
    internal int CheckedYear(int year)
    {
        Checked(year, Calendar.CurrentEra);
        return year;
    }

    internal static int RequireBetween(int least, int most, int value, [CallerArgumentExpression(nameof(value))] string name = null) =>
        value >= least && value <= most ? value
        : throw new ArgumentOutOfRangeException(name, value, $"Valid values are between {least} and {most}, inclusive.");

    /// <summary>The month may be the one after the year's last, and the year the one before the first or after the last.</summary>
    protected abstract int StartOf(int year, int month);

    /// <summary>The day that only a leap year has, apart from those of a leap month.</summary>
    protected virtual (int Month, int Day) LeapDay => default;

    protected virtual int MonthsIn(int year) => 12;
    protected virtual int LeapMonthOf(int year) => 0;
    protected virtual bool IsLeap(int year) => DaysIn(year) > daysPerYear;

    /// <summary>For a date that adding has moved out of the calendar.</summary>
    protected virtual ArgumentException MovedTooFar(int year) => Unsupported();

    protected static int DayNumber(DateTime time) => (int)(time.Ticks / TimeSpan.TicksPerDay);

    private int DaysIn(int year) => StartOf(year, MonthsIn(year) + 1) - StartOf(year, 1);
    private int DaysIn(int year, int month) => StartOf(year, month + 1) - StartOf(year, month);
    private long TicksAt(int year, int month, int day) => (StartOf(year, month) + day - 1) * TimeSpan.TicksPerDay;
    private Era EraAt(DateTime time) => Array.Find(Eras, era => era.Start <= time);
    private bool IsSupported(long ticks) => ticks >= first.Ticks && ticks <= Last.Ticks;

    /// <summary>A year may lie past the end of its era.</summary>
    private int Checked(int year, int era)
    {
        int place = era == Calendar.CurrentEra ? 0 : Array.FindIndex(Eras, known => known.Number == era);
        if (place < 0) Fail.OutOfRange(nameof(era), "Era value was not valid.");
        int before = Eras[place].FirstYear - 1;
        return before + RequireBetween(Math.Max(firstYear - before, 1), lastYear - before, year);
    }

    /// <summary>The same time of day on another date, or on the nearest that the year has.</summary>
    private DateTime Moved(DateTime time, int year, int month, int day)
    {
        if (year < firstYear || year > lastYear) throw MovedTooFar(year);
        month = Math.Min(month, MonthsIn(year));
        long ticks = TicksAt(year, month, Math.Min(day, DaysIn(year, month))) + time.TimeOfDay.Ticks;
        return IsSupported(ticks) ? new(ticks) : throw MovedTooFar(year);
    }

    private ArgumentOutOfRangeException Unsupported() =>
        new("time", $"This calendar has only the Gregorian dates from {first:s} to {Last:s}.");
}
