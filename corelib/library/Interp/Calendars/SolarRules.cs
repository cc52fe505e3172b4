namespace Interp;

/// <summary>The Gregorian calendar's months, for the calendars that only count its years from another start.</summary>
internal sealed class GregorianRules(DateTime first) : CalendarRules(first, DateTime.MaxValue, first.Year, 9999, 365.2425)
{
    internal static Era[] JapaneseEras =>
    [
        new(5, 2019, new(2019, 5, 1)), new(4, 1989, new(1989, 1, 8)), new(3, 1926, new(1926, 12, 25)), new(2, 1912, new(1912, 7, 30)),
        new(1, 1868, default),
    ];

    protected override (int, int) LeapDay => (2, 29);

    protected override int StartOf(int year, int month) => month > 12 ? Gregorian.DayNumber(year + 1, 1, 1) : Gregorian.DayNumber(year, month, 1);

    protected override ArgumentException MovedTooFar(int year) =>
        year is < 1 or > 9999 ? base.MovedTooFar(year) : new("The result is before the start of this calendar.");
}

internal sealed class JulianRules() : CalendarRules(DateTime.MinValue, DateTime.MaxValue, 1, 9999, 365.25)
{
    /// <summary>The day number of 1 March in the year before the first.</summary>
    private const int FirstMarch = -308;

    protected override (int, int) LeapDay => (2, 29);

    /// <summary>As in <see cref="Gregorian"/>, years start in March.</summary>
    protected override int StartOf(int year, int month)
    {
        (year, month) = month < 3 ? (year - 1, month + 9) : (year, month - 3);
        return FirstMarch + year * 365 + (year >> 2) + (153 * month + 2) / 5;
    }

    protected override ArgumentException MovedTooFar(int year) => new("The result is out of the supported range for this calendar.");
}

/// <summary>The year starts on the day whose noon, by the sun at 52.5° east, is the first after the March equinox.</summary>
internal sealed class PersianRules() : CalendarRules(new(622, 3, 22), DateTime.MaxValue, 1, 9378, Sky.DaysPerYear)
{
    private const double DaysEastOfGreenwich = 52.5 / 360;

    /// <summary>How long the sun is behind the clock at the equinox, in days.</summary>
    private const double EquationOfTime = 7.4 / (24 * 60);

    /// <summary>By year. Zero until it is worked out.</summary>
    private readonly int[] newYears = new int[9381];

    protected override (int, int) LeapDay => (12, 30);

    protected override int StartOf(int year, int month) => month > 12 ? NewYear(year + 1) : NewYear(year) + 30 * (month - 1) + Math.Min(month - 1, 6);

    private int NewYear(int year)
    {
        if (newYears[year] == 0) newYears[year] = (int)Math.Ceiling(Sky.MarchEquinox(year + 621) + DaysEastOfGreenwich - EquationOfTime - 0.5);
        return newYears[year];
    }
}
