namespace System.Globalization;

public enum CalendarWeekRule
{
    FirstDay,
    FirstFullWeek,
    FirstFourDayWeek,
}

public enum CalendarAlgorithmType
{
    Unknown,
    SolarCalendar,
    LunarCalendar,
    LunisolarCalendar,
}

public abstract class Calendar : ICloneable
{
    public const int CurrentEra = 0;

    private protected int twoDigitYearMax = -1;

    protected Calendar() { }

    public abstract int[] Eras { get; }
    public virtual DateTime MinSupportedDateTime => DateTime.MinValue;
    public virtual DateTime MaxSupportedDateTime => DateTime.MaxValue;
    public virtual CalendarAlgorithmType AlgorithmType => CalendarAlgorithmType.Unknown;
    public bool IsReadOnly { get; private set; }

    public virtual int TwoDigitYearMax
    {
        get => twoDigitYearMax;
        set
        {
            RequireWritable();
            twoDigitYearMax = value;
        }
    }

    protected virtual int DaysInYearBeforeMinSupportedYear => 365;

    public static Calendar ReadOnly(Calendar calendar)
    {
        ArgumentNullException.ThrowIfNull(calendar);
        return calendar.IsReadOnly ? calendar : calendar.Copy(isReadOnly: true);
    }

    public virtual object Clone() => Copy(isReadOnly: false);

    public abstract int GetEra(DateTime time);
    public abstract int GetYear(DateTime time);
    public abstract int GetMonth(DateTime time);
    public abstract int GetDayOfYear(DateTime time);
    public abstract int GetDayOfMonth(DateTime time);
    public abstract DayOfWeek GetDayOfWeek(DateTime time);
    public virtual int GetHour(DateTime time) => time.Hour;
    public virtual int GetMinute(DateTime time) => time.Minute;
    public virtual int GetSecond(DateTime time) => time.Second;
    public virtual double GetMilliseconds(DateTime time) => time.Millisecond;

    public abstract int GetDaysInMonth(int year, int month, int era);
    public abstract int GetDaysInYear(int year, int era);
    public abstract int GetMonthsInYear(int year, int era);
    public abstract bool IsLeapDay(int year, int month, int day, int era);
    public abstract bool IsLeapMonth(int year, int month, int era);
    public abstract bool IsLeapYear(int year, int era);
    public abstract DateTime ToDateTime(int year, int month, int day, int hour, int minute, int second, int millisecond, int era);
    public virtual int GetDaysInMonth(int year, int month) => GetDaysInMonth(year, month, CurrentEra);
    public virtual int GetDaysInYear(int year) => GetDaysInYear(year, CurrentEra);
    public virtual int GetMonthsInYear(int year) => GetMonthsInYear(year, CurrentEra);
    public virtual int GetLeapMonth(int year) => GetLeapMonth(year, CurrentEra);
    public virtual bool IsLeapDay(int year, int month, int day) => IsLeapDay(year, month, day, CurrentEra);
    public virtual bool IsLeapMonth(int year, int month) => IsLeapMonth(year, month, CurrentEra);
    public virtual bool IsLeapYear(int year) => IsLeapYear(year, CurrentEra);
    public virtual DateTime ToDateTime(int year, int month, int day, int hour, int minute, int second, int millisecond) =>
        ToDateTime(year, month, day, hour, minute, second, millisecond, CurrentEra);

    public virtual int GetLeapMonth(int year, int era)
    {
        int months = IsLeapYear(year, era) ? GetMonthsInYear(year, era) : 0;
        for (int month = 1; month <= months; month++)
        {
            if (IsLeapMonth(year, month, era)) return month;
        }
        return 0;
    }

    public virtual int ToFourDigitYear(int year)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(year);
        if (year >= 100) return year;
        int last = TwoDigitYearMax;
        return last / 100 * 100 + year - (year > last % 100 ? 100 : 0);
    }

    public abstract DateTime AddYears(DateTime time, int years);
    public abstract DateTime AddMonths(DateTime time, int months);
    public virtual DateTime AddWeeks(DateTime time, int weeks) => AddDays(time, weeks * 7);
    public virtual DateTime AddDays(DateTime time, int days) => Add(time, (double)days * TimeSpan.MillisecondsPerDay);
    public virtual DateTime AddHours(DateTime time, int hours) => Add(time, (double)hours * TimeSpan.MillisecondsPerHour);
    public virtual DateTime AddMinutes(DateTime time, int minutes) => Add(time, (double)minutes * TimeSpan.MillisecondsPerMinute);
    public virtual DateTime AddSeconds(DateTime time, int seconds) => Add(time, (double)seconds * TimeSpan.MillisecondsPerSecond);
    public virtual DateTime AddMilliseconds(DateTime time, double milliseconds) => Add(time, milliseconds);

    public virtual int GetWeekOfYear(DateTime time, CalendarWeekRule rule, DayOfWeek firstDayOfWeek)
    {
        if ((uint)firstDayOfWeek > 6) Fail.OutOfRange(nameof(firstDayOfWeek), "Valid values are between Sunday and Saturday, inclusive.");
        if ((uint)rule > 2) Fail.OutOfRange(nameof(rule), "Valid values are between FirstDay and FirstFourDayWeek, inclusive.");
        int daysNeeded = rule == CalendarWeekRule.FirstDay ? 1 : rule == CalendarWeekRule.FirstFullWeek ? 7 : 4;
        int day = GetDayOfYear(time), daysLeft = (firstDayOfWeek + 6 - GetDayOfWeek(time)) % 7;
        if (day + daysLeft < daysNeeded)
        {
            // The week is the last of the year before.
            bool isFirstYear = (time - MinSupportedDateTime).Days < day;
            day += isFirstYear ? DaysInYearBeforeMinSupportedYear : GetDayOfYear(time.AddDays(-day));
        }
        return (day + daysLeft - daysNeeded) / 7 + 1;
    }

    /// <summary>Without cultures, every calendar has the Gregorian one's.</summary>
    private protected static int UsualTwoDigitYearMax(int withCultures) => Icu.IsWanted ? withCultures : 2049;

    /// <summary>As on .NET, a national calendar cannot be made without its nation's culture.</summary>
    private protected void RequireCulture(string name)
    {
        if (CultureData.Find(name) is null) throw new TypeInitializationException(GetType().ToString(), CultureInfo.NotFound(nameof(name), name));
    }

    private protected void RequireWritable()
    {
        if (IsReadOnly) Fail.InvalidOperation("Instance is read-only.");
    }

    private ArgumentException ResultOutOfRange() => new("The result is out of the supported range for this calendar. "
        + $"The result should be between {MinSupportedDateTime} (Gregorian date) and {MaxSupportedDateTime} (Gregorian date), inclusive.");

    private DateTime Add(DateTime time, double milliseconds)
    {
        milliseconds = Math.Truncate(milliseconds + (milliseconds < 0 ? -0.5 : 0.5));
        if (!(Math.Abs(milliseconds) <= DateTime.MostTicks / TimeSpan.TicksPerMillisecond))
            Fail.OutOfRange("value", "Value to add was out of range.");
        long ticks = time.Ticks + (long)milliseconds * TimeSpan.TicksPerMillisecond;
        return ticks >= MinSupportedDateTime.Ticks && ticks <= MaxSupportedDateTime.Ticks ? new(ticks) : throw ResultOutOfRange();
    }

    private Calendar Copy(bool isReadOnly)
    {
        var copy = (Calendar)MemberwiseClone();
        copy.IsReadOnly = isReadOnly;
        return copy;
    }
}
