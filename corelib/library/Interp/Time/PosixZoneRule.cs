using static System.TimeSpan;
using static System.TimeZoneInfo;

namespace Interp;

/// <summary>Reads the yearly rule that ends a zone's file, such as <c>CST6CDT,M3.2.0,M11.1.0/2</c>.</summary>
internal static class PosixZoneRule
{
    internal static AdjustmentRule Read(string rule, DateTime firstDate, long baseOffset)
    {
        var text = new TextCursor(rule);
        SkipName(ref text);
        long standard = -TakeTime(ref text);
        SkipName(ref text);
        long saving = text.Next == ',' ? TicksPerHour : -TakeTime(ref text) - standard;
        TransitionTime start = TakeTransition(ref text), end = TakeTransition(ref text);
        return new(firstDate, DateTime.MaxValue.Date, new(saving), start, end, new(standard - baseOffset));
    }

    private static void SkipName(ref TextCursor text)
    {
        if (text.Next == '<') text.Rest = text.Rest[(text.Rest.IndexOf('>') + 1)..];
        else while (char.IsAsciiLetter(text.Next)) text.Take(text.Next);
    }

    private static int TakeNumber(ref TextCursor text, char after)
    {
        if (!text.Take(after)) return 0;
        if (!text.TakeNumber(1, 3, out int number)) Fail.Argument("A number is missing from the zone's rule.");
        return number;
    }

    private static long TakeTime(ref TextCursor text)
    {
        bool isNegative = !text.Take('+') && text.Take('-');
        text.TakeNumber(1, 3, out int hours);
        long ticks = hours * TicksPerHour + TakeNumber(ref text, ':') * TicksPerMinute + TakeNumber(ref text, ':') * TicksPerSecond;
        return isNegative ? -ticks : ticks;
    }

    private static TransitionTime TakeTransition(ref TextCursor text)
    {
        text.Take(',');
        int month = TakeNumber(ref text, 'M'), week = TakeNumber(ref text, '.'), weekday = TakeNumber(ref text, '.');
        int dayOfYear = TakeNumber(ref text, 'J');
        if (text.TakeNumber(1, 3, out int daysPassed)) dayOfYear = Math.Min(daysPassed + 1, 365);

        // Like .NET, this drops the whole days of a time that lies outside its day.
        long ticks = text.Take('/') ? TakeTime(ref text) : 2 * TicksPerHour;
        var time = new DateTime((ticks % TicksPerDay + TicksPerDay) % TicksPerDay);
        if (month != 0) return TransitionTime.CreateFloatingDateRule(time, month, week, (DayOfWeek)weekday);
        DateOnly date = DateOnly.FromDayNumber(dayOfYear - 1);
        return TransitionTime.CreateFixedDateRule(time, date.Month, date.Day);
    }
}
