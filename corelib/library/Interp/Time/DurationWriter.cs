using System.Globalization;
using System.Text;
using static System.TimeSpan;

namespace Interp;

/// <summary>Formats a <see cref="TimeSpan"/>.</summary>
internal static class DurationWriter
{
    internal static string Format(long ticks, ReadOnlySpan<char> format, IFormatProvider provider = null)
    {
        ulong size = (ulong)(ticks < 0 ? -ticks : ticks);
        long days = (long)(size / TicksPerDay), fraction = (long)(size % TicksPerSecond);
        var clock = new TimeSpan((long)(size % TicksPerDay));
        var text = new StringBuilder();
        bool isByCulture = format is "g" or "G";
        if (format.Length <= 1)
        {
            if (ticks < 0) text.Append('-');
            format = format switch
            {
                "" or "c" or "t" or "T" => (days > 0 ? @"d\." : "") + @"hh\:mm\:ss" + (fraction > 0 ? @"\.fffffff" : ""),
                "g" => (days > 0 ? @"d\:" : "") + @"h\:mm\:ss" + (fraction > 0 ? @"\.FFFFFFF" : ""),
                "G" => @"d\:hh\:mm\:ss\.fffffff",
                _ => throw TimePattern.Invalid(),
            };
        }
        for (var pattern = new TimePattern(format); pattern.MoveNext();)
        {
            if (pattern.Letter == TimePattern.Literal) text.Append(pattern.Text);
            else if (pattern.Letter is 'f' or 'F') text.Append(pattern.Decimals(fraction));
            else TimePattern.AppendNumber(text, (pattern.Letter, pattern.Count) switch
            {
                ('d', <= 8) => days,
                ('h', <= 2) => clock.Hours,
                ('m', <= 2) => clock.Minutes,
                ('s', <= 2) => clock.Seconds,
                _ => throw TimePattern.Invalid(),
            }, pattern.Count);
        }
        return (isByCulture ? text.Replace(".", PointOf(provider)) : text).ToString();
    }

    /// <summary>What a culture puts before the decimals of a second.</summary>
    internal static string PointOf(IFormatProvider provider) => DateTimeFormatInfo.GetInstance(provider).Data.DecimalSeparator;
}
