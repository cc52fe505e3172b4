namespace Interp;

/// <summary>What a culture calls the days, months and eras of one calendar. Nothing changes the arrays.</summary>
internal sealed class CalendarNames
{
    /// <summary>ICU's numbers for its lists of names. Those that are not for use alone are for use in a date.</summary>
    private enum Symbols
    {
        Eras = 0,
        Months = 1,
        ShortMonths = 2,
        MonthsAlone = 10,
        ShortMonthsAlone = 11,
        DaysAlone = 13,
        ShortDaysAlone = 14,
        ShorterDaysAlone = 21,
    }

    internal readonly string[] Days = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];
    internal readonly string[] ShortDays = ["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"];
    internal readonly string[] ShortestDays = ["Su", "Mo", "Tu", "We", "Th", "Fr", "Sa"];
    internal readonly string[] Months =
        ["January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November", "December", ""];
    internal readonly string[] ShortMonths = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec", ""];
    internal readonly string[] GenitiveMonths, ShortGenitiveMonths;

    /// <summary>Null unless the calendar is the Hebrew one.</summary>
    internal readonly string[] LeapYearMonths;

    /// <summary>From the first era on.</summary>
    internal readonly string[] Eras = ["A.D."], ShortEras = ["AD"];

    private readonly CultureData culture;
    private readonly CalendarKind kind;

    /// <summary>Those of the invariant culture.</summary>
    internal CalendarNames() => (GenitiveMonths, ShortGenitiveMonths) = (Months, ShortMonths);

    internal CalendarNames(CultureData culture, CalendarKind kind)
    {
        (this.culture, this.kind) = (culture, kind);

        // ICU counts the days from 1.
        (Days, ShortDays, ShortestDays) = (Fetch(Symbols.DaysAlone)[1..], Fetch(Symbols.ShortDaysAlone)[1..], Fetch(Symbols.ShorterDaysAlone)[1..]);
        string[] months = Fetch(Symbols.MonthsAlone);

        // The Hebrew list has the sixth month of a leap year, then that of a common year, and last the leap year's seventh.
        if (months.Length > 13)
        {
            LeapYearMonths = [.. months[..6], months[13], .. months[7..13]];
            (months[5], months[6]) = (months[6], months[13]);
        }
        (Months, ShortMonths) = (Thirteen(months), Thirteen(Fetch(Symbols.ShortMonthsAlone)));
        (GenitiveMonths, ShortGenitiveMonths) = (Thirteen(Fetch(Symbols.Months)), Thirteen(Fetch(Symbols.ShortMonths)));

        int count = kind.Make().Eras.Length;
        Eras = kind.Era is null ? Fetch(Symbols.Eras, kind.IcuName == "japanese" ? "ja" : null)[^count..] : [kind.Era];
        ShortEras = kind.Era is null ? ShortErasOf(Eras) : [kind.ShortEra];
    }

    internal string CalendarName => culture is null ? "Gregorian Calendar"
        : kind.IcuName == "roc" ? kind.Era + "曆"
        : Icu.Text("display calendar", $"@calendar={kind.IcuName}", culture.FormatLocale);

    private static string[] Thirteen(string[] months) => months.Length < 13 ? [.. months, ""] : months[..13];

    private string[] Fetch(Symbols symbols, string locale = null) =>
        Icu.Demand("date symbols", $"{locale ?? culture.FormatLocale}@calendar={kind.IcuName}", $"{(int)symbols}");

    private string[] ShortErasOf(string[] eras)
    {
        if (kind.IcuName == "japanese") return Array.ConvertAll(eras, era => era[..1]);
        return Icu.Ask("resource", culture.FormatLocale, $"calendar/{kind.IcuName}/eras/narrow") is [.., var last] ? [last] : eras;
    }
}
