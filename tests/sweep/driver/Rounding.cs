using System.Globalization;
using System.Text.RegularExpressions;

namespace Sweep;

static class Rounding
{
    /// <summary>Ends the text that known differences are matched with, if the outcomes differ only by rounding.</summary>
    public const string Mark = " [rounding]";

    static readonly Regex Real = new(@"(-?[\d.]+(?:E[-+]\d+)?):(Double|Single|Half)");

    /// <summary>Whether the texts differ only in real numbers, by little beside the largest of them.</summary>
    public static bool Explains(string expected, string actual)
    {
        if (Real.Replace(expected, "$2") != Real.Replace(actual, "$2")) return false;
        double[] theirs = Numbers(expected), ours = Numbers(actual);
        double tolerance = expected.Contains(":Double") ? 1e-11 : expected.Contains(":Single") ? 1e-4 : 2e-3;
        double largest = theirs.Select(Math.Abs).DefaultIfEmpty().Max();
        return theirs.Zip(ours).All(pair => Math.Abs(pair.First - pair.Second) <= tolerance * largest);
    }

    static double[] Numbers(string text) =>
        [.. Real.Matches(text).Select(match => double.Parse(match.Groups[1].Value, CultureInfo.InvariantCulture))];
}
