namespace Interp;

/// <summary>
/// The calendars of East Asia. A month starts on the day of a new moon, by the country's clock, and the eleventh holds the winter
/// solstice. If twelve others lie between two such, the first in which the sun enters no sign of the zodiac is a leap month.
/// </summary>
internal sealed class LunisolarRules(Func<int, double> hoursEastInYear, DateTime first, DateTime lastDay)
    : CalendarRules(first, lastDay, first.Year, lastDay.Year - 1, Sky.DaysPerYear)
{
    private const int DegreesPerSign = 30;

    /// <summary>The day on which each month starts, then that of the next year.</summary>
    private sealed record Year(int[] Starts, int LeapMonth);

    /// <summary>From the year before the first to the one after the last. Null until it is worked out.</summary>
    private readonly Year[] years = new Year[lastDay.Year - first.Year + 2];

    // China went by the sun in Beijing at first, and so did Korea's almanacs.
    internal static double China(int year) => year < 1929 ? 116.42 / 15 : 8;
    internal static double Korea(int year) => year < 1912 ? China(year) : year is >= 1954 and <= 1961 ? 8.5 : 9;
    internal static double Japan(int year) => 9;

    protected override int StartOf(int year, int month) => YearOf(year).Starts[month - 1];
    protected override int MonthsIn(int year) => YearOf(year).Starts.Length - 1;
    protected override int LeapMonthOf(int year) => YearOf(year).LeapMonth;

    private Year YearOf(int year) => years[year - First.Year + 1] ??= WorkOut(year);

    private Year WorkOut(int year)
    {
        (int firstMoon, int leapMoon) = NewYear(year);
        (int nextFirstMoon, int laterLeapMoon) = NewYear(year + 1);
        var starts = new int[nextFirstMoon - firstMoon + 1];
        for (int i = 0; i < starts.Length; i++) starts[i] = DayOf(firstMoon + i);
        return new(starts, starts.Length == 13 ? 0 : (leapMoon > firstMoon ? leapMoon : laterLeapMoon) - firstMoon + 1);
    }

    /// <summary>The moon that starts a year, and the leap month's between the solstices before and after that, if there is one.</summary>
    private (int FirstMoon, int LeapMoon) NewYear(int year)
    {
        int eleventh = WinterMoon(year - 1), leapMoon = eleventh + 1;
        if (WinterMoon(year) - eleventh == 12) return (eleventh + 2, int.MinValue);
        while (SignAt(DayOf(leapMoon)) != SignAt(DayOf(leapMoon + 1))) leapMoon++;
        return (eleventh + (leapMoon <= eleventh + 2 ? 3 : 2), leapMoon);
    }

    /// <summary>The moon that starts the month of a Gregorian year's winter solstice.</summary>
    private int WinterMoon(int year)
    {
        int december = Gregorian.DayNumber(year, 12, 1), moon = Sky.MoonBefore(december) + 2;
        while (SignAt(DayOf(moon)) > SignAt(december)) moon--;
        return moon;
    }

    private int DayOf(int moon)
    {
        double moment = Sky.NewMoon(moon);
        return (int)(moment + DaysEast((int)moment));
    }

    /// <summary>The sign that the sun is in as a day starts, counted on through the years.</summary>
    private int SignAt(int day) => (int)Math.Floor(Sky.SunLongitude(day - DaysEast(day)) / DegreesPerSign);

    private double DaysEast(int day) => hoursEastInYear(Gregorian.Split(day).Year) / 24;
}
