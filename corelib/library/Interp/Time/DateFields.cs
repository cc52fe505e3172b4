using System.Globalization;
using static System.Globalization.DateTimeStyles;

namespace Interp;

/// <summary>What was read from the text of a date, and how that becomes a value of each date type.</summary>
internal sealed class DateFields(string input, DateTimeStyles styles)
{
    internal int? Year, Month, Day, Weekday, Hour, Minute, Second, Fraction;
    internal int Era = Calendar.CurrentEra;

    /// <summary>The calendar that the date is in. Null for the Gregorian one.</summary>
    internal Calendar Calendar;

    internal bool? IsAfternoon;
    internal TimeSpan? Offset;

    /// <summary>Whether the offset was given as "Z" or "GMT".</summary>
    internal bool NamesUtc;

    /// <summary>Whether the text was read to its end.</summary>
    internal bool IsWellFormed;

    /// <summary>Whether the text was read by a given format.</summary>
    internal bool IsExact;

    /// <summary>Whether the text was a date, a "T" and a time.</summary>
    internal bool IsIso;

    /// <summary>Whether the format is one for UTC, which only a <see cref="DateTimeOffset"/> heeds.</summary>
    internal bool ImpliesUtc;

    internal bool HasMonthName, IsOnlyForDateTime;

    /// <summary>The message of the failure, where it says more than that the text was not recognized.</summary>
    internal string Complaint;

    private bool hasUnwantedParts;

    internal bool HasDate => (Year ?? Month ?? Day ?? Weekday) is not null;
    internal bool HasTime => (Hour ?? Minute ?? Second) is not null;

    internal static DateTimeStyles Checked(DateTimeStyles style, bool forOffset)
    {
        const DateTimeStyles Assumptions = AssumeLocal | AssumeUniversal;
        if ((uint)style > 0xFF) Fail.Argument("An undefined DateTimeStyles value is being used.", nameof(style));
        if ((style & Assumptions) == Assumptions)
            Fail.Argument("The DateTimeStyles values AssumeLocal and AssumeUniversal cannot be used together.", nameof(style));
        if (forOffset && (style & NoCurrentDateDefault) != 0)
            Fail.Argument("The DateTimeStyles value 'NoCurrentDateDefault' is not allowed when parsing DateTimeOffset.", nameof(style));
        if (!forOffset && (style & RoundtripKind) != 0 && (style & (Assumptions | AdjustToUniversal)) != 0)
        {
            Fail.Argument("The DateTimeStyles value RoundtripKind cannot be used with the values AssumeLocal, AssumeUniversal or "
                + "AdjustToUniversal.", nameof(style));
        }
        return style;
    }

    internal Exception Failure(string type)
    {
        if (type != nameof(DateTime) && Has(~AllowWhiteSpaces))
        {
            return new ArgumentException("The only allowed values for the styles are AllowWhiteSpaces, AllowTrailingWhite, "
                + "AllowLeadingWhite, and AllowInnerWhite.", "style");
        }
        return new FormatException(
            hasUnwantedParts ? $"String '{input}' contains parts which are not specific to the {type}."
            : Complaint is not null && type == nameof(DateTime) ? Complaint
            : $"String '{input}' was not recognized as a valid {type}.");
    }

    /// <summary>An offset may be given twice, if both agree.</summary>
    internal bool SetOffset(bool isBehind, int hours, int minutes)
    {
        var offset = new TimeSpan(0, (hours * 60 + minutes) * (isBehind ? -1 : 1), 0);
        return minutes < 60 && (Offset ??= offset) == offset;
    }

    internal bool SetUtc() => NamesUtc = SetOffset(false, 0, 0);

    internal bool TryMake(out DateTime result)
    {
        if (!TryMakeClock(forOffset: false, out result)) return false;
        if (Offset is null && !Has(AssumeUniversal))
        {
            if (!Has(AssumeLocal)) return true;
            result = DateTime.SpecifyKind(result, DateTimeKind.Local);
            if (!Has(AdjustToUniversal)) return true;
        }
        long utc = result.Ticks - (Offset ?? (Has(AssumeLocal) ? TimeZoneInfo.OffsetOf(result) : default)).Ticks;
        bool staysUtc = Has(AdjustToUniversal) || (NamesUtc && Has(RoundtripKind));

        // A time that is left with no date gets today's offset, and wraps around.
        bool isUndated = !HasDate && Has(NoCurrentDateDefault);
        DateTime moment = isUndated ? DateTime.UtcNow : DateTime.Clamped(utc, DateTimeKind.Utc);
        long ticks = staysUtc ? utc : utc + TimeZoneInfo.Local.GetUtcOffset(moment).Ticks;
        if (ticks > DateTime.MostTicks)
        {
            result = default;
            Complaint = $"The DateTime represented by the string '{input}' is out of range.";
            return false;
        }
        if (!staysUtc && !isUndated && ticks >= 0) result = TimeZoneInfo.Local.ClockAt(utc);
        else result = new(ticks < 0 ? ticks + TimeSpan.TicksPerDay : ticks, staysUtc ? DateTimeKind.Utc : DateTimeKind.Local);
        return true;
    }

    internal bool TryMake(out DateTimeOffset result)
    {
        result = default;
        if (IsOnlyForDateTime || !TryMakeClock(forOffset: true, out DateTime clock)) return false;
        if (Offset is not null && Year is null && (Month ?? Day) is not null) return false;
        TimeSpan offset = Offset ?? (ImpliesUtc || Has(AssumeUniversal) ? TimeSpan.Zero : TimeZoneInfo.OffsetOf(clock));
        if ((ulong)(clock.Ticks - offset.Ticks) > DateTime.MostTicks)
        {
            Complaint = $"The UTC representation of the date '{input}' falls outside the year range 1-9999.";
            return false;
        }
        result = new DateTimeOffset(clock, offset);
        if (Has(AdjustToUniversal)) result = result.ToUniversalTime();
        return true;
    }

    /// <summary>For a date alone or a time alone. Text in the full ISO form, or in a given format, may still hold both.</summary>
    internal bool TryMakePart(bool hasOtherParts, out DateTime clock)
    {
        clock = default;
        if (Has(~AllowWhiteSpaces) || !TryMakeClock(forOffset: false, out clock)) return false;
        hasUnwantedParts = (hasOtherParts && !IsIso) || Offset is not null;
        if (hasUnwantedParts) clock = default;
        return !hasUnwantedParts;
    }

    /// <summary>Whether the month and the day, or the first ones, make a date in that year.</summary>
    internal bool TryMakeDate(int year, out DateTime date)
    {
        date = default;
        int month = Month ?? 1, day = Day ?? 1;
        if (Calendar is null)
        {
            bool isDate = Gregorian.IsDate(year, month, day);
            if (isDate) date = new DateTime(year, month, day);
            return isDate;
        }
        try
        {
            // A Hebrew month's name is known by its place in a leap year.
            if (Calendar is HebrewCalendar && HasMonthName && month > 7 && !Calendar.IsLeapYear(year)) month--;
            date = Calendar.ToDateTime(year, month, day, 0, 0, 0, 0, Era);
            return true;
        }
        catch (ArgumentOutOfRangeException)
        {
            return false;
        }
    }

    private bool Has(DateTimeStyles style) => (styles & style) != 0;

    private bool OutsideCalendar()
    {
        Type calendar = Calendar?.GetType() ?? typeof(GregorianCalendar);
        Complaint = $"The DateTime represented by the string '{input}' is not supported in calendar '{calendar}'.";
        return false;
    }

    /// <summary>The date for what the text leaves out. A time with an offset is on the day that it is there.</summary>
    private DateTime Today(bool forOffset) =>
        forOffset && (Offset is not null || Has(AssumeUniversal)) ? (DateTime.UtcNow + Offset.GetValueOrDefault()).Date : DateTime.Today;

    private bool TryMakeClock(bool forOffset, out DateTime clock)
    {
        clock = default;
        int hour = Hour ?? 0;
        if (!IsWellFormed || (IsAfternoon == false && hour > 12)) return false;
        if (hour > 23 || Minute > 59 || Second > 59) return OutsideCalendar();
        if (IsAfternoon is bool afternoon) hour = hour % 12 + (afternoon ? 12 : 0);

        DateTime date = default;
        if ((Year ?? Month ?? Day) is not null)
        {
            int year = Year ?? Calendar?.GetYear(Today(forOffset)) ?? Today(forOffset).Year;
            if (!TryMakeDate(year, out date)) return IsExact && OutsideCalendar();
        }
        else if (!Has(NoCurrentDateDefault)) date = Today(forOffset);
        if (Weekday is int weekday && weekday != (int)date.DayOfWeek)
        {
            Complaint = $"String '{input}' was not recognized as a valid DateTime because the day of week was incorrect.";
            return false;
        }
        if (Math.Abs(Offset.GetValueOrDefault().Ticks) > DateTimeOffset.MostOffsetTicks)
        {
            Complaint = $"The time zone offset of string '{input}' must be within plus or minus 14 hours.";
            return false;
        }
        long ticks = date.Ticks + new TimeOnly(hour, Minute ?? 0, Second ?? 0).Ticks + (Fraction ?? 0);
        if (ticks > DateTime.MostTicks) return false;
        clock = new DateTime(ticks);
        return true;
    }
}
