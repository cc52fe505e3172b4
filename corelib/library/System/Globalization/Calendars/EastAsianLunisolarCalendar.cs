namespace System.Globalization;

/// <summary>Months follow the moon, and a leap month keeps the year in step with the sun.</summary>
public abstract class EastAsianLunisolarCalendar : Calendar
{
    private readonly CalendarRules rules;

    private protected EastAsianLunisolarCalendar(CalendarRules rules) => this.rules = rules;

    public override int TwoDigitYearMax
    {
        get => twoDigitYearMax < 0 ? UsualTwoDigitYearMax(GetYear(new(2049, 1, 1))) : twoDigitYearMax;
        set
        {
            RequireWritable();
            twoDigitYearMax = CalendarRules.RequireBetween(99, rules.Last.Year - 1, value);
        }
    }

    public override CalendarAlgorithmType AlgorithmType => CalendarAlgorithmType.LunisolarCalendar;

    public override int GetYear(DateTime time) => rules.GetYear(time);
    public override int GetMonth(DateTime time) => rules.Split(time).Month;
    public override int GetDayOfMonth(DateTime time) => rules.Split(time).Day;
    public override int GetDayOfYear(DateTime time) => rules.GetDayOfYear(time);
    public override DayOfWeek GetDayOfWeek(DateTime time) => rules.Checked(time).DayOfWeek;
    public override int GetMonthsInYear(int year, int era) => rules.GetMonthsInYear(year, era);
    public override int GetDaysInYear(int year, int era) => rules.GetDaysInYear(year, era);
    public override int GetDaysInMonth(int year, int month, int era) => rules.GetDaysInMonth(year, month, era);
    public override int GetLeapMonth(int year, int era) => rules.GetLeapMonth(year, era);
    public override bool IsLeapYear(int year, int era) => rules.IsLeapYear(year, era);
    public override bool IsLeapMonth(int year, int month, int era) => rules.IsLeapMonth(year, month, era);
    public override bool IsLeapDay(int year, int month, int day, int era) => rules.IsLeapDay(year, month, day, era);
    public override DateTime AddMonths(DateTime time, int months) => rules.AddMonths(InWholeMilliseconds(time), months);
    public override DateTime AddYears(DateTime time, int years) => rules.AddYears(InWholeMilliseconds(time), years);
    public override DateTime ToDateTime(int year, int month, int day, int hour, int minute, int second, int millisecond, int era) =>
        rules.ToDateTime(year, month, day, hour, minute, second, millisecond, era);
    public override int ToFourDigitYear(int year) => rules.CheckedYear(base.ToFourDigitYear(year));

    // A cycle of sixty years started in the year 4.
    public virtual int GetSexagenaryYear(DateTime time) => (rules.Split(time).Year - 4) % 60 + 1;
    public int GetCelestialStem(int sexagenaryYear) => (CalendarRules.RequireBetween(1, 60, sexagenaryYear) - 1) % 10 + 1;
    public int GetTerrestrialBranch(int sexagenaryYear) => (CalendarRules.RequireBetween(1, 60, sexagenaryYear) - 1) % 12 + 1;

    private static DateTime InWholeMilliseconds(DateTime time) => time.AddTicks(-(time.Ticks % TimeSpan.TicksPerMillisecond));
}

public class ChineseLunisolarCalendar : EastAsianLunisolarCalendar
{
    public const int ChineseEra = 1;

    private static readonly LunisolarRules Rules = new(LunisolarRules.China, new(1901, 2, 19), new(2101, 1, 28));

    public ChineseLunisolarCalendar() : base(Rules) { }

    public override int[] Eras => Rules.EraNumbers;
    public override DateTime MinSupportedDateTime => Rules.First;
    public override DateTime MaxSupportedDateTime => Rules.Last;
    protected override int DaysInYearBeforeMinSupportedYear => 384;

    public override int GetEra(DateTime time) => Rules.GetEra(time);
}

public class KoreanLunisolarCalendar : EastAsianLunisolarCalendar
{
    public const int GregorianEra = 1;

    private static readonly LunisolarRules Rules = new(LunisolarRules.Korea, new(918, 2, 19), new(2051, 2, 10));

    public KoreanLunisolarCalendar() : base(Rules) { }

    public override int[] Eras => Rules.EraNumbers;
    public override DateTime MinSupportedDateTime => Rules.First;
    public override DateTime MaxSupportedDateTime => Rules.Last;
    protected override int DaysInYearBeforeMinSupportedYear => 384;

    public override int GetEra(DateTime time) => Rules.GetEra(time);
}

public class TaiwanLunisolarCalendar : EastAsianLunisolarCalendar
{
    private static readonly LunisolarRules Rules =
        new(LunisolarRules.China, new(1912, 2, 18), new(2051, 2, 10)) { Eras = [new(1, 1912, default)] };

    public TaiwanLunisolarCalendar() : base(Rules) { }

    public override int[] Eras => Rules.EraNumbers;
    public override DateTime MinSupportedDateTime => Rules.First;
    public override DateTime MaxSupportedDateTime => Rules.Last;
    protected override int DaysInYearBeforeMinSupportedYear => 384;

    public override int GetEra(DateTime time) => Rules.GetEra(time < Rules.Last ? time : Rules.Last);
}

public class JapaneseLunisolarCalendar : EastAsianLunisolarCalendar
{
    public const int JapaneseEra = 1;

    private static readonly LunisolarRules Rules =
        new(LunisolarRules.Japan, new(1960, 1, 28), new(2050, 1, 22)) { Eras = GregorianRules.JapaneseEras[..3] };

    public JapaneseLunisolarCalendar() : base(Rules) { }

    public override int[] Eras => Rules.EraNumbers;
    public override DateTime MinSupportedDateTime => Rules.First;
    public override DateTime MaxSupportedDateTime => Rules.Last;
    protected override int DaysInYearBeforeMinSupportedYear => 354;

    public override int GetEra(DateTime time) => Rules.GetEra(time < Rules.Last ? time : Rules.Last);
}
