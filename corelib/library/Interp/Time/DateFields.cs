using System.Globalization;
using static System.Globalization.DateTimeStyles;

namespace Interp;

/// <summary>What was read from the text of a date, and how that becomes a value of each date type.</summary>
internal sealed class DateFields(string input, DateTimeStyles styles)
{
    internal int? Year, Month, Day, Weekday, Hour, Minute, Second, Fraction;
    internal bool? IsAfternoon;
    internal TimeSpan? Offset;

    /// <summary>Whether the offset was given as "Z" or "GMT".</summary>
    internal bool NamesUtc;

    /// <summary>Whether the text was read to its end.</summary>
    internal bool IsWellFormed;

    /// <summary>Whether the text was read by a given format.</summary>
    internal bool IsExact;

    /// <summary>The message of the failure, where it says more than that the text was not recognized.</summary>
    internal string Complaint;

    private bool hasUnwantedParts;

    internal bool HasDate => (Year ?? Month ?? Day ?? Weekday) is not null;
    internal bool HasTime => (Hour ?? Minute ?? Second) is not null;

    internal FormatException Failure(string type) => new(
        hasUnwantedParts ? $"String '{input}' contains parts which are not specific to the {type}."
        : Complaint is not null && type == nameof(DateTime) ? Complaint
        : $"String '{input}' was not recognized as a valid {type}.");

    /// <summary>Takes "Z", "GMT" or a signed offset of hours and perhaps minutes.</summary>
    internal bool TakeZone(ref TextCursor text)
    {
        if (Offset is not null) return false;
        if (text.Take("Z") || text.Take("GMT"))
        {
            (Offset, NamesUtc) = (TimeSpan.Zero, true);
            return true;
        }
        bool behind = text.Take('-');
        if (!(behind || text.Take('+')) || !text.TakeNumber(1, text.DigitsAhead == 3 ? 1 : 2, out int hours)) return false;
        if (!text.TakeNumber(text.Take(':') ? 1 : 0, 2, out int minutes) || minutes > 59) return false;
        Offset = new TimeSpan(hours, minutes, 0) * (behind ? -1 : 1);
        if (hours * 60 + minutes <= 14 * 60) return true;
        Complaint = $"The time zone offset of string '{input}' must be within plus or minus 14 hours.";
        return false;
    }

    internal bool TryMake(out DateTime result)
    {
        if (!TryMakeClock(out result)) return false;
        if (Offset is null && !Has(AssumeUniversal))
        {
            if (Has(AssumeLocal))
                result = Has(AdjustToUniversal) ? result.ToUniversalTime() : DateTime.SpecifyKind(result, DateTimeKind.Local);
            return true;
        }
        result = DateTime.Clamped(result.Ticks - Offset.GetValueOrDefault().Ticks, DateTimeKind.Utc);
        if (!Has(AdjustToUniversal) && !(NamesUtc && Has(RoundtripKind))) result = result.ToLocalTime();
        return true;
    }

    internal bool TryMake(out DateTimeOffset result)
    {
        result = default;
        if (!TryMakeClock(out DateTime clock)) return false;
        TimeSpan offset = Offset ?? (Has(AssumeUniversal) ? TimeSpan.Zero : TimeZoneInfo.OffsetOf(clock));
        if ((ulong)(clock.Ticks - offset.Ticks) > DateTime.MostTicks) return false;
        result = new DateTimeOffset(clock, offset);
        if (Has(AdjustToUniversal)) result = result.ToUniversalTime();
        return true;
    }

    /// <summary>For a date alone or a time alone. Text in the full ISO form may still hold both.</summary>
    internal bool TryMakePart(bool hasOtherParts, out DateTime clock)
    {
        if (!TryMakeClock(out clock)) return false;
        bool isIso = !IsExact && input.Trim() is [_, _, _, _, '-', _, _, '-', _, _, 'T', ..];
        hasUnwantedParts = (hasOtherParts && !isIso) || Offset is not null;
        if (hasUnwantedParts) clock = default;
        return !hasUnwantedParts;
    }

    private bool Has(DateTimeStyles style) => (styles & style) != 0;

    private bool OutsideCalendar()
    {
        Complaint = $"The DateTime represented by the string '{input}' is not supported in calendar '{typeof(GregorianCalendar)}'.";
        return false;
    }

    private bool TryMakeClock(out DateTime clock)
    {
        clock = default;
        int hour = Hour ?? 0;
        if (!IsWellFormed || (IsAfternoon == false && hour > 12)) return false;
        if (hour > 23 || Minute > 59 || Second > 59) return OutsideCalendar();
        if (IsAfternoon is bool afternoon) hour = hour % 12 + (afternoon ? 12 : 0);

        DateTime date = Year is not null || Has(NoCurrentDateDefault) ? default : DateTime.Today;
        if ((Year ?? Month ?? Day) is not null)
        {
            if (!Gregorian.IsDate(Year ?? date.Year, Month ?? 1, Day ?? 1)) return IsExact && OutsideCalendar();
            date = new DateTime(Year ?? date.Year, Month ?? 1, Day ?? 1);
        }
        if (Weekday is int weekday && weekday != (int)date.DayOfWeek)
        {
            Complaint = $"String '{input}' was not recognized as a valid DateTime because the day of week was incorrect.";
            return false;
        }
        clock = DateTime.Clamped(date.Ticks + new TimeOnly(hour, Minute ?? 0, Second ?? 0).Ticks + (Fraction ?? 0),
            DateTimeKind.Unspecified);
        return true;
    }
}
