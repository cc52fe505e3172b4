using System.Globalization;
using System.Text.RegularExpressions;

namespace Sweep;

static class Rounding
{
    /// <summary>Processors promise about eleven bits of an estimated reciprocal.</summary>
    const double EstimateTolerance = 1.0 / 2048;

    static readonly Regex Real = new(@"(-?[\d.]+(?:E[-+]\d+)?):(Double|Single|Half)");

    /// <summary>Ends the text that known differences are matched with, and tells how close the outcomes are.</summary>
    public static string MarkFor(string expected, string actual)
    {
        double tolerance = expected.Contains(":Double") ? 1e-11 : expected.Contains(":Single") ? 1e-4 : 2e-3;
        return AreClose(expected, actual, tolerance) ? " [rounding]" : AreClose(expected, actual, EstimateTolerance) ? " [estimate]" : "";
    }

    /// <summary>Whether the texts differ only in real numbers, by little beside the largest of them.</summary>
    static bool AreClose(string expected, string actual, double tolerance)
    {
        if (Real.Replace(expected, "$2") != Real.Replace(actual, "$2")) return false;
        double[] theirs = Numbers(expected), ours = Numbers(actual);
        double largest = theirs.Select(Math.Abs).DefaultIfEmpty().Max();
        return theirs.Zip(ours).All(pair => Math.Abs(pair.First - pair.Second) <= tolerance * largest);
    }

    static double[] Numbers(string text) =>
        [.. Real.Matches(text).Select(match => double.Parse(match.Groups[1].Value, CultureInfo.InvariantCulture))];
}
