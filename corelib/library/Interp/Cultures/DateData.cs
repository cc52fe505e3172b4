using System.Globalization;

namespace Interp;

/// <summary>How a culture writes dates and times. The usual pattern of each kind comes first. Nothing changes the arrays.</summary>
internal sealed class DateData
{
    /// <summary>ICU's number for the names of the halves of the day.</summary>
    private const string HalvesOfDay = "5";

    internal static readonly DateData Invariant = new();

    internal readonly string[] ShortDates = ["MM/dd/yyyy", "yyyy-MM-dd"], LongDates = ["dddd, dd MMMM yyyy"], YearMonths = ["yyyy MMMM"];
    internal readonly string[] ShortTimes = ["HH:mm", "hh:mm tt", "H:mm", "h:mm tt"], LongTimes = ["HH:mm:ss"];
    internal readonly string MonthDay = "MMMM dd", DateSeparator = "/", TimeSeparator = ":", Morning = "AM", Afternoon = "PM";

    /// <summary>What may follow the numbers of a year, a month and a day, and those of an hour, a minute and a second.</summary>
    internal readonly string[] DateSuffixes = ["年", "月", "日"], TimeSuffixes = ["時", "分", "秒"];

    internal readonly bool HasWordsInTimes;
    internal readonly DayOfWeek FirstDayOfWeek;
    internal readonly CalendarWeekRule WeekRule;

    /// <summary>The usual one comes first.</summary>
    internal readonly CalendarKind[] Calendars = [CalendarKind.Gregorian];

    /// <summary>Null for the invariant culture.</summary>
    private readonly CultureData culture;
    private readonly CalendarNames[] names = new CalendarNames[1];

    private DateData() { }

    internal DateData(CultureData culture)
    {
        this.culture = culture;
        string locale = culture.FormatLocale;
        string[] best = Icu.Demand("best patterns", locale, "yMd yMMMM MMMMd");
        string OfDate(string style) => Icu.Demand("date pattern", locale, style)[0];
        string OfTime(string style) => IcuPatterns.Time(Icu.Demand("time pattern", locale, style)[0]);

        ShortDates = WithWholeYearFirst(Distinct(OfDate("short"), OfDate("medium"), best[0]));
        LongDates = Distinct(OfDate("full"), OfDate("long"));
        (YearMonths, MonthDay) = ([IcuPatterns.Date(best[1])], IcuPatterns.Date(best[2]));
        (ShortTimes, LongTimes) = ([OfTime("short")], [OfTime("medium")]);
        (DateSeparator, TimeSeparator) = (IcuPatterns.Separator(ShortDates[0], "dMy"), IcuPatterns.Separator(LongTimes[0], "Hhms"));
        if (culture.Language == "ko") (DateSuffixes, TimeSuffixes) = (["년", "월", "일"], ["시", "분", "초"]);

        // Some cultures put a word after each field of a time, as in 14 h 07 min 09 s.
        if (WordsQuotedIn(LongTimes) is [_, _, _] words) (TimeSeparator, TimeSuffixes, HasWordsInTimes) = (":", words, true);

        string[] halves = Icu.Demand("date symbols", locale, HalvesOfDay), week = Icu.Demand("week", locale);
        (Morning, Afternoon) = (halves[0], halves[1]);
        FirstDayOfWeek = (DayOfWeek)(Icu.Number(week[0]) - 1);
        WeekRule = week[1] switch { "7" => CalendarWeekRule.FirstFullWeek, "1" => CalendarWeekRule.FirstDay, _ => CalendarWeekRule.FirstFourDayWeek };

        List<CalendarKind> calendars = [];
        foreach (string name in Icu.Demand("calendars", culture.Locale))
        {
            if (CalendarKind.OfIcuName(name) is { } kind && !calendars.Contains(kind)) calendars.Add(kind);
        }
        if (calendars.Count > 0) Calendars = [.. calendars];
        names = new CalendarNames[Calendars.Length];
    }

    internal string DecimalSeparator => culture?.NumberFormat.NumberDecimalSeparator ?? ".";

    /// <summary>What the patterns join to a month's name.</summary>
    internal string[] MonthEndings => field ??= Array.FindAll(FillerWords, word => (MonthDay + LongDates[0]).Contains($"MMMM'{word}"));

    /// <summary>Whether the names of the months start with their numbers, and go on with more than a suffix.</summary>
    internal bool HasNumberedMonths => NamesAt(0).ShortMonths[0] is ['1', _, _, ..];

    /// <summary>The words in the quotations of the long patterns, such as the "de" of Spanish.</summary>
    internal string[] FillerWords => field ??= WordsQuotedIn([.. LongDates, .. ShortDates, .. YearMonths, MonthDay, .. LongTimes, .. ShortTimes]);

    /// <summary>The place of a calendar among the culture's, or -1.</summary>
    internal int PlaceOf(Calendar calendar) => Array.FindIndex(Calendars, kind => kind.Includes(calendar));

    internal CalendarNames NamesAt(int place) =>
        names[place] ??= culture is null ? new CalendarNames() : new CalendarNames(culture, Calendars[place]);

    private static string[] WordsQuotedIn(string[] formats)
    {
        List<string> words = [];
        foreach (string format in formats)
        {
            foreach (string part in IcuPatterns.Parts(format))
            {
                if (part[0] != '\'') continue;
                foreach (string word in part.Trim('\'').Split(default(char[]), StringSplitOptions.RemoveEmptyEntries))
                {
                    if (word.Trim(',', '.') is [var first, ..] trimmed && char.IsLetter(first)) words.Add(trimmed);
                }
            }
        }
        return [.. words];
    }

    private static string[] Distinct(params ReadOnlySpan<string> patterns)
    {
        List<string> distinct = [];
        foreach (string pattern in patterns)
        {
            if (!distinct.Contains(pattern)) distinct.Add(pattern);
        }
        return [.. distinct.ConvertAll(IcuPatterns.Date)];
    }

    /// <summary>.NET's usual short date never has a year of two digits.</summary>
    private static string[] WithWholeYearFirst(string[] formats)
    {
        string usual = formats[0];
        if (!usual.Contains("yy") || usual.Contains("yyy")) return formats;
        formats[0] = usual.Replace("yy", "yyyy");
        int twin = Array.IndexOf(formats, formats[0], 1);
        if (twin < 0) return [.. formats, usual];
        formats[twin] = usual;
        return formats;
    }
}
