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
internal sealed class PersianRules() : CalendarRules(new(622, 3, 22), DateTime.MaxValue, 1, 9378, 365.2422)
{
    private const double JulianDayOfDayZero = 1721425.5, JulianDayOf2000 = 2451545, DaysEastOfGreenwich = 52.5 / 360;

    /// <summary>How long the sun is behind the clock at the equinox, in days.</summary>
    private const double EquationOfTime = 7.4 / (24 * 60);

    /// <summary>The size, phase and speed of each term by which the equinox strays from its mean (Meeus, Astronomical Algorithms, 27).</summary>
    private static readonly (int Size, double Phase, double Speed)[] Terms =
    [
        (485, 324.96, 1934.136), (203, 337.23, 32964.467), (199, 342.08, 20.186), (182, 27.85, 445267.112), (156, 73.14, 45036.886),
        (136, 171.52, 22518.443), (77, 222.54, 65928.934), (74, 296.72, 3034.906), (70, 243.58, 9037.513), (58, 119.81, 33718.147),
        (52, 297.17, 150.678), (50, 21.02, 2281.226), (45, 247.54, 29929.562), (44, 325.15, 31555.956), (29, 60.93, 4443.417),
        (18, 155.12, 67555.328), (17, 288.79, 4562.452), (16, 198.04, 62894.029), (14, 199.76, 31436.921), (12, 95.39, 14577.848),
        (12, 287.11, 31931.756), (12, 320.81, 34777.259), (9, 227.73, 1222.114), (8, 15.45, 16859.074),
    ];

    /// <summary>By year. Zero until it is worked out.</summary>
    private readonly int[] newYears = new int[9381];

    protected override (int, int) LeapDay => (12, 30);

    protected override int StartOf(int year, int month) => month > 12 ? NewYear(year + 1) : NewYear(year) + 30 * (month - 1) + Math.Min(month - 1, 6);

    private int NewYear(int year)
    {
        if (newYears[year] == 0) newYears[year] = (int)Math.Ceiling(Equinox(year + 621) + DaysEastOfGreenwich - EquationOfTime - 0.5);
        return newYears[year];
    }

    /// <summary>In days and their fractions, in universal time.</summary>
    private static double Equinox(int gregorianYear)
    {
        double millennia = (gregorianYear - 2000) / 1000.0;
        double mean = 2451623.80984 + millennia * (365242.37404 + millennia * (0.05169 - millennia * (0.00411 + millennia * 0.00057)));
        double centuries = (mean - JulianDayOf2000) / 36525, straying = 0;
        foreach ((int size, double phase, double speed) in Terms) straying += size * Math.Cos(double.DegreesToRadians(phase + speed * centuries));

        // The Earth's turning slows, so clocks fall behind the planets.
        double since1810 = (gregorianYear - 1810) / 100.0, secondsBehind = 32.5 * since1810 * since1810 - 15;
        return mean + straying / 100_000 - secondsBehind / TimeSpan.SecondsPerDay - JulianDayOfDayZero;
    }
}
