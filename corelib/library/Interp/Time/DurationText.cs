using System.Globalization;
using System.Text;
using static System.TimeSpan;

namespace Interp;

/// <summary>Formats and parses <see cref="TimeSpan"/>. The readers return the exception to throw, or null on success.</summary>
internal static class DurationText
{
    internal static string Format(long ticks, ReadOnlySpan<char> format, IFormatProvider provider)
    {
        ulong size = (ulong)(ticks < 0 ? -ticks : ticks);
        long days = (long)(size / TicksPerDay), fraction = (long)(size % TicksPerSecond);
        var clock = new TimeSpan((long)(size % TicksPerDay));
        var text = new StringBuilder();
        if (format.Length <= 1)
        {
            if (ticks < 0) text.Append('-');
            string point = $"'{NumberFormatInfo.GetInstance(provider).NumberDecimalSeparator}'";
            format = format switch
            {
                "" or "c" or "t" or "T" => (days > 0 ? @"d\." : "") + @"hh\:mm\:ss" + (fraction > 0 ? @"\.fffffff" : ""),
                "g" => (days > 0 ? @"d\:" : "") + @"h\:mm\:ss" + (fraction > 0 ? point + "FFFFFFF" : ""),
                "G" => @"d\:hh\:mm\:ss" + point + "fffffff",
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
        return text.ToString();
    }

    internal static Exception Read(ReadOnlySpan<char> input, out TimeSpan result)
    {
        result = default;
        var text = new TextCursor(input.Trim());
        bool negative = text.Take('-');

        // The separators between the numbers tell which fields they are.
        Span<int> n = stackalloc int[4];
        string shape = "";
        int fraction = 0;
        for (int count = 0; ; count++)
        {
            bool secondsOmitted = shape is "::" or ".::" && text.Next == '.';
            if (count == n.Length || !(secondsOmitted || text.TakeNumber(1, int.MaxValue, out n[count]))) return Malformed(input);
            if (text.Take(':')) shape += ":";
            else if (count == 0 && text.Take('.')) shape += ".";
            else break;
        }
        bool hasFraction = shape is "::" or ".::" or ":::" && text.Take('.');
        if (hasFraction && text.DigitsAhead > 7 && text.Next != '0') return TooLarge(input);
        if ((hasFraction && !text.TakeFraction(1, int.MaxValue, out fraction)) || !text.AtEnd) return Malformed(input);
        return shape switch
        {
            "" => Combine(input, negative, n[0], 0, 0, 0, 0, out result),
            ":" or "::" when n[0] < 24 || shape == ":" || hasFraction =>
                Combine(input, negative, 0, n[0], n[1], n[2], fraction, out result),
            "::" or ".:" or ".::" or ":::" => Combine(input, negative, n[0], n[1], n[2], n[3], fraction, out result),
            _ => Malformed(input),
        };
    }

    internal static Exception ReadExact(ReadOnlySpan<char> input, ReadOnlySpan<char> format, TimeSpanStyles styles, out TimeSpan result)
    {
        result = default;
        if (format is "c" or "t" or "T" or "g" or "G")
        {
            int colons = input.Count(':');
            bool fits = format is "G" ? colons == 3 && input.Contains('.') : format is "g" || colons < 3;
            return fits ? Read(input, out result) : Malformed(input);
        }
        if (format.Length <= 1) return TimePattern.Invalid();

        var text = new TextCursor(input);
        int days = 0, hours = 0, minutes = 0, seconds = 0, fraction = 0;
        for (var pattern = new TimePattern(format); pattern.MoveNext();)
        {
            int count = pattern.Count;
            bool matched = pattern.Letter switch
            {
                TimePattern.Literal => text.Take(pattern.Text),
                'd' when count <= 8 => text.TakeNumber(count, count == 1 ? 8 : count, out days),
                'h' when count <= 2 => text.TakeNumber(count, 2, out hours),
                'm' when count <= 2 => text.TakeNumber(count, 2, out minutes),
                's' when count <= 2 => text.TakeNumber(count, 2, out seconds),
                'f' or 'F' when count <= 7 => text.TakeFraction(pattern.Letter == 'f' ? count : 0, count, out fraction),
                _ => false,
            };
            if (!matched) return TimePattern.Invalid();
        }
        if (!text.AtEnd) return Malformed(input);
        return Combine(input, styles == TimeSpanStyles.AssumeNegative, days, hours, minutes, seconds, fraction, out result);
    }

    internal static FormatException Malformed(ReadOnlySpan<char> input) => new($"String '{input}' was not recognized as a valid TimeSpan.");

    private static OverflowException TooLarge(ReadOnlySpan<char> input) => new($"The TimeSpan string '{input}' could not be parsed because "
        + "at least one of the numeric components is out of range or contains too many digits.");

    private static Exception Combine(
        ReadOnlySpan<char> input, bool negative, int days, int hours, int minutes, int seconds, int fraction, out TimeSpan result)
    {
        result = default;
        if (days > long.MaxValue / TicksPerDay || hours > 23 || minutes > 59 || seconds > 59) return TooLarge(input);
        long size = days * TicksPerDay + hours * TicksPerHour + minutes * TicksPerMinute + seconds * TicksPerSecond + fraction;
        if (size < 0 && !(negative && size == long.MinValue)) return TooLarge(input);
        result = new TimeSpan(negative ? -size : size);
        return null;
    }
}
