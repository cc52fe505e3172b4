namespace System.Globalization;

public enum GregorianCalendarTypes
{
    Localized = 1,
    USEnglish = 2,
    MiddleEastFrench = 9,
    Arabic = 10,
    TransliteratedEnglish = 11,
    TransliteratedFrench = 12,
}

public class GregorianCalendar : Calendar
{
    public const int ADEra = 1;

    private GregorianCalendarTypes type;

    public GregorianCalendar() : this(GregorianCalendarTypes.Localized) { }
    public GregorianCalendar(GregorianCalendarTypes type) => (this.type, twoDigitYearMax) = (Checked(type), 2049);

    public override int[] Eras => [ADEra];
    public override DateTime MinSupportedDateTime => DateTime.MinValue;
    public override DateTime MaxSupportedDateTime => DateTime.MaxValue;
    public override CalendarAlgorithmType AlgorithmType => CalendarAlgorithmType.SolarCalendar;

    public virtual GregorianCalendarTypes CalendarType
    {
        get => type;
        set
        {
            RequireWritable();
            type = Checked(value);
        }
    }

    public override int TwoDigitYearMax
    {
        get => twoDigitYearMax;
        set
        {
            RequireWritable();
            if (value is < 99 or > 9999) Fail.OutOfRange(nameof(value), "Valid values are between 99 and 9999, inclusive.");
            twoDigitYearMax = value;
        }
    }

    public override int GetEra(DateTime time) => ADEra;
    public override int GetYear(DateTime time) => time.Year;
    public override int GetMonth(DateTime time) => time.Month;
    public override int GetDayOfYear(DateTime time) => time.DayOfYear;
    public override int GetDayOfMonth(DateTime time) => time.Day;
    public override DayOfWeek GetDayOfWeek(DateTime time) => time.DayOfWeek;
    public override int GetDaysInMonth(int year, int month, int era) => DateTime.DaysInMonth(Checked(year, era), month);
    public override int GetDaysInYear(int year, int era) => DateTime.IsLeapYear(Checked(year, era)) ? 366 : 365;
    public override bool IsLeapYear(int year, int era) => DateTime.IsLeapYear(Checked(year, era));
    public override bool IsLeapDay(int year, int month, int day, int era) =>
        new DateOnly(Checked(year, era), month, day) is { Month: 2, Day: 29 };
    public override DateTime ToDateTime(int year, int month, int day, int hour, int minute, int second, int millisecond, int era) =>
        new(Checked(year, era), month, day, hour, minute, second, millisecond);
    public override DateTime AddMonths(DateTime time, int months) => new(time.AddMonths(months).Ticks);
    public override DateTime AddYears(DateTime time, int years) => AddMonths(time, years * 12);

    public override int GetMonthsInYear(int year, int era)
    {
        Checked(year, era);
        return 12;
    }

    public override int GetLeapMonth(int year, int era)
    {
        Checked(year, era);
        return 0;
    }

    public override bool IsLeapMonth(int year, int month, int era)
    {
        DateTime.DaysInMonth(Checked(year, era), month);
        return false;
    }

    public override int ToFourDigitYear(int year)
    {
        if (year > 9999) Fail.OutOfRange(nameof(year), "Valid values are between 1 and 9999, inclusive.");
        return base.ToFourDigitYear(year);
    }

    private static GregorianCalendarTypes Checked(GregorianCalendarTypes type)
    {
        if (type is < GregorianCalendarTypes.Localized or > GregorianCalendarTypes.TransliteratedFrench)
            Fail.OutOfRange(nameof(type), "Valid values are between Localized and TransliteratedFrench, inclusive.");
        return type;
    }

    private static int Checked(int year, int era)
    {
        if (era is not (CurrentEra or ADEra)) Fail.OutOfRange(nameof(era), "Era value was not valid.");
        if (year is < 1 or > 9999) Fail.OutOfRange(nameof(year), "Valid values are between 1 and 9999, inclusive.");
        return year;
    }
}
