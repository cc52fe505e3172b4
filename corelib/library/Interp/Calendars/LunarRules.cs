using System.Globalization;

namespace Interp;

/// <summary>The tabular Islamic calendar: months of 30 and 29 days in turn, and 11 leap years in 30.</summary>
internal sealed class HijriRules(int adjustment) : CalendarRules(new(622, 7, 18), DateTime.MaxValue, 1, 9666, 354.367)
{
    private const int FirstDay = 227_013;

    internal int Adjustment => adjustment;

    protected override (int, int) LeapDay => (12, 30);

    internal static int NewYear(int year) => FirstDay + 354 * (year - 1) + (11 * year + 3) / 30;

    protected override int StartOf(int year, int month) => (month > 12 ? NewYear(year + 1) : NewYear(year) + 29 * (month - 1) + month / 2) - adjustment;
}

/// <summary>Each year starts at the mean new moon of autumn, or up to two days later.</summary>
internal sealed class HebrewRules() : CalendarRules(new(1583, 1, 1), new(2239, 9, 29), 5343, 5999, 365.2468)
{
    private const int FirstDay = -1_373_428, PartsPerDay = 25_920, LeapMonth = 7;

    /// <summary>The sixth month is a day longer when the leap month follows it.</summary>
    protected override (int, int) LeapDay => (6, 30);

    protected override bool IsLeap(int year) => (7 * year + 1) % 19 < 7;
    protected override int MonthsIn(int year) => IsLeap(year) ? 13 : 12;
    protected override int LeapMonthOf(int year) => IsLeap(year) ? LeapMonth : 0;

    protected override int StartOf(int year, int month)
    {
        int start = NewYear(year), lastDigitOfLength = (NewYear(year + 1) - start) % 10;
        for (int earlier = 1; earlier < month; earlier++)
        {
            bool isLong = earlier switch
            {
                2 => lastDigitOfLength == 5,
                3 => lastDigitOfLength != 3,
                >= 6 when IsLeap(year) => earlier % 2 == 0,
                _ => earlier % 2 == 1,
            };
            start += isLong ? 30 : 29;
        }
        return start;
    }

    /// <summary>A year is put off if it, or the one before, would have a length that none may have.</summary>
    private static int NewYear(int year)
    {
        int days = DaysBefore(year);
        return FirstDay + days + (DaysBefore(year + 1) - days == 356 ? 2 : days - DaysBefore(year - 1) == 382 ? 1 : 0);
    }

    /// <summary>No year starts on a Sunday, a Wednesday or a Friday.</summary>
    private static int DaysBefore(int year)
    {
        int months = (235 * year - 234) / 19, days = 29 * months + (12_084 + 13_753 * months) / PartsPerDay;
        return 3 * (days + 1) % 7 < 3 ? days + 1 : days;
    }
}

/// <summary>A calendar whose months follow the real moon, so that ICU must say when they start.</summary>
internal sealed class MoonRules(string icuName, DateTime first, DateTime lastDay, int firstYear, int lastYear, double daysPerYear)
    : CalendarRules(first, lastDay, firstYear, lastYear, daysPerYear)
{
    private const int DayOf1970 = 719_162;

    /// <summary>The day on which each month starts, then that of the next year.</summary>
    private sealed record Year(int[] Starts, int LeapMonth);

    /// <summary>From the year before the first to the one after the last. Null until ICU has been asked.</summary>
    private readonly Year[] years = new Year[lastYear - firstYear + 3];
    private readonly int firstYear = firstYear;
    private readonly double daysPerYear = daysPerYear;

    private bool HasLeapMonths => daysPerYear > 360;

    protected override (int, int) LeapDay => HasLeapMonths ? default : (12, 30);

    protected override int StartOf(int year, int month) => YearOf(year).Starts[month - 1];
    protected override int MonthsIn(int year) => YearOf(year).Starts.Length - 1;
    protected override int LeapMonthOf(int year) => YearOf(year).LeapMonth;

    private Year YearOf(int year) => years[year - firstYear + 1] ??= Fetch(DayNumber(First) + (int)((year - firstYear + 0.4) * daysPerYear));

    private Year Fetch(int dayInYear)
    {
        if (!Icu.IsOpen) throw Fail.Lacking($"The {icuName} calendar comes from ICU, and the program runs without cultures.");
        var month = MonthAt(dayInYear);
        while (!month.IsFirst) month = MonthAt(month.Start - 1);
        List<int> starts = [month.Start];
        int leapMonth = 0;
        do
        {
            month = MonthAt(month.Start + 31);
            starts.Add(month.Start);
            if (month.IsLeap) leapMonth = starts.Count;
        }
        while (!month.IsFirst);
        return new([.. starts], leapMonth);
    }

    private (int Start, bool IsFirst, bool IsLeap) MonthAt(int day)
    {
        string[] date = Icu.Demand("date", "en@calendar=" + icuName, (day - DayOf1970).ToString(NumberFormatInfo.InvariantInfo));
        bool isLeap = date[4] == "1";
        return (day - Icu.Number(date[3]) + 1, date[2] == "0" && !isLeap, isLeap);
    }
}
