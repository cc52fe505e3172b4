using System.Globalization;

namespace Interp;

/// <summary>The tabular Islamic calendar: months of 30 and 29 days in turn, and 11 leap years in 30.</summary>
internal sealed class HijriRules(int adjustment) : CalendarRules(new(622, 7, 18), DateTime.MaxValue, 1, 9666, DaysPerYear)
{
    internal const double DaysPerYear = 354.367;

    private const int FirstDay = 227_013;

    internal int Adjustment => adjustment;

    protected override (int, int) LeapDay => (12, 30);

    internal static int NewYear(int year) => FirstDay + 354 * (year - 1) + (11 * year + 3) / 30;

    protected override int StartOf(int year, int month) =>
        (month > 12 ? NewYear(year + 1) : NewYear(year) + 29 * (month - 1) + month / 2) - adjustment;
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

/// <summary>Its months are proclaimed, not worked out, so ICU must say when they start.</summary>
internal sealed class UmAlQuraRules() : CalendarRules(new(1900, 4, 30), new(2077, 11, 16), FirstYear, LastListedYear, HijriRules.DaysPerYear)
{
    private const int FirstYear = 1318, LastListedYear = 1500, DayOf1970 = 719_162;

    /// <summary>By month, from the year before the first to the one after the last. Zero until ICU has been asked.</summary>
    private readonly int[] starts = new int[12 * (LastListedYear - FirstYear + 4)];

    protected override int StartOf(int year, int month)
    {
        int place = 12 * (year - FirstYear + 1) + month - 1;
        if (starts[place] != 0) return starts[place];
        if (!Icu.IsOpen) throw Fail.Lacking("The Umm al-Qura calendar comes from ICU, and the program runs without cultures.");
        int middle = HijriRules.NewYear(year) + (int)((month - 0.5) * Sky.DaysPerMoon);
        string day = Icu.Demand("day of month", "en@calendar=islamic-umalqura", (middle - DayOf1970).ToString(NumberFormatInfo.InvariantInfo))[0];
        return starts[place] = middle - Icu.Number(day) + 1;
    }
}
