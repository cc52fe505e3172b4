namespace Interp;

/// <summary>
/// Where the sun and the moon are, by the series in Meeus's Astronomical Algorithms (chapters 25, 27 and 49). A moment is a day's
/// number, as in <see cref="Gregorian"/>, and a fraction of that day in universal time.
/// </summary>
internal static class Sky
{
    internal const double DaysPerYear = 365.2422, DaysPerMoon = 29.530588861;

    private const double JulianDayOfDayZero = 1721425.5, JulianDayOf2000 = 2451545, JulianDayOfMoonZero = 2451550.09766, DaysPerCentury = 36525;

    /// <summary>The size, phase and speed of each term by which the equinox strays from its mean.</summary>
    private static readonly (int Size, double Phase, double Speed)[] EquinoxTerms =
    [
        (485, 324.96, 1934.136), (203, 337.23, 32964.467), (199, 342.08, 20.186), (182, 27.85, 445267.112), (156, 73.14, 45036.886),
        (136, 171.52, 22518.443), (77, 222.54, 65928.934), (74, 296.72, 3034.906), (70, 243.58, 9037.513), (58, 119.81, 33718.147),
        (52, 297.17, 150.678), (50, 21.02, 2281.226), (45, 247.54, 29929.562), (44, 325.15, 31555.956), (29, 60.93, 4443.417),
        (18, 155.12, 67555.328), (17, 288.79, 4562.452), (16, 198.04, 62894.029), (14, 199.76, 31436.921), (12, 95.39, 14577.848),
        (12, 287.11, 31931.756), (12, 320.81, 34777.259), (9, 227.73, 1222.114), (8, 15.45, 16859.074),
    ];

    /// <summary>The size of each term for a new moon, and the multiples in it of the two anomalies and of the moon's latitude.</summary>
    private static readonly (int Size, int Sun, int Moon, int Latitude)[] MoonTerms =
    [
        (-40720, 0, 1, 0), (17241, 1, 0, 0), (1608, 0, 2, 0), (1039, 0, 0, 2), (739, -1, 1, 0), (-514, 1, 1, 0), (208, 2, 0, 0),
        (-111, 0, 1, -2), (-57, 0, 1, 2), (56, 1, 2, 0), (-42, 0, 3, 0), (42, 1, 0, 2), (38, 1, 0, -2), (-24, -1, 2, 0), (-7, 2, 1, 0),
        (4, 0, 2, -2), (4, 3, 0, 0), (3, 1, 1, -2), (3, 0, 2, 2), (-3, 1, 1, 2), (3, -1, 1, 2), (-2, -1, 1, -2), (-2, 1, 3, 0), (2, 0, 4, 0),
    ];

    /// <summary>The size, phase and speed of what the planets add.</summary>
    private static readonly (int Size, double Phase, double Speed)[] PlanetTerms =
    [
        (325, 299.77, 0.107408), (165, 251.88, 0.016321), (164, 251.83, 26.651886), (126, 349.42, 36.412478), (110, 84.66, 18.206239),
        (62, 141.74, 53.303771), (60, 207.14, 2.453732), (56, 154.84, 7.306860), (47, 34.52, 27.261239), (42, 207.19, 0.121824),
        (40, 291.34, 1.844379), (37, 161.72, 24.198154), (35, 239.56, 25.513099), (23, 331.55, 3.592518),
    ];

    internal static double MarchEquinox(int gregorianYear)
    {
        double millennia = (gregorianYear - 2000) / 1000.0;
        double mean = 2451623.80984 + millennia * (365242.37404 + millennia * (0.05169 - millennia * (0.00411 + millennia * 0.00057)));
        return MomentOf(mean + Straying((mean - JulianDayOf2000) / DaysPerCentury));
    }

    /// <summary>In degrees, growing without end from the March equinox of 2000.</summary>
    internal static double SunLongitude(double moment)
    {
        double julianDay = moment + JulianDayOfDayZero, centuries = (julianDay + ClockLag(julianDay) - JulianDayOf2000) / DaysPerCentury;
        double mean = -79.53354 + centuries * (36000.76983 + centuries * 0.0003032), anomaly = 357.52911 + centuries * 35999.05029;
        double center = (1.914602 - 0.004817 * centuries) * Sine(anomaly) + (0.019993 - 0.000101 * centuries) * Sine(2 * anomaly)
            + 0.000289 * Sine(3 * anomaly);
        const double Aberration = 0.00569, LongTermPull = 0.0018;
        return mean + center - Aberration - LongTermPull - Straying(centuries) * 360 / DaysPerYear;
    }

    /// <summary>The number of the last new moon that, on average, comes before the moment. The first in 2000 is number 0.</summary>
    internal static int MoonBefore(double moment) => (int)Math.Floor((moment + JulianDayOfDayZero - JulianDayOfMoonZero) / DaysPerMoon);

    internal static double NewMoon(int number)
    {
        double centuries = number / 1236.85, squared = centuries * centuries, eccentricity = 1 - 0.002516 * centuries;
        double sun = 2.5534 + 29.1053567 * number, moon = 201.5643 + 385.81693528 * number + 0.0107582 * squared;
        double latitude = 160.7108 + 390.67050284 * number - 0.0016118 * squared, node = 124.7746 - 1.56375588 * number;
        double julianDay = JulianDayOfMoonZero + DaysPerMoon * number + 0.00015437 * squared - 0.00017 * Sine(node);
        foreach (var term in MoonTerms)
        {
            double angle = term.Sun * sun + term.Moon * moon + term.Latitude * latitude;
            julianDay += term.Size / 1e5 * Math.Pow(eccentricity, Math.Abs(term.Sun)) * Sine(angle);
        }
        foreach (var term in PlanetTerms) julianDay += term.Size / 1e6 * Sine(term.Phase + term.Speed * number);
        return MomentOf(julianDay);
    }

    /// <summary>The days by which the moon and the planets make the sun late.</summary>
    private static double Straying(double centuries)
    {
        double days = 0;
        foreach (var term in EquinoxTerms) days += term.Size / 1e5 * Sine(90 + term.Phase + term.Speed * centuries);
        return days;
    }

    private static double Sine(double degrees) => Math.Sin(double.DegreesToRadians(degrees));
    private static double MomentOf(double julianDay) => julianDay - ClockLag(julianDay) - JulianDayOfDayZero;

    /// <summary>The Earth's turning slows, so clocks fall behind the planets. This is by how many days.</summary>
    private static double ClockLag(double julianDay)
    {
        double year = 2000 + (julianDay - JulianDayOf2000) / DaysPerYear, centuries = (year - 1810) / 100;
        double seconds = year is >= 1900 and < 2050 ? 0.63 * (year - 1900) : 32.5 * centuries * centuries - 15;
        return seconds / TimeSpan.SecondsPerDay;
    }
}
