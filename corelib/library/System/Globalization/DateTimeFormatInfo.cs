namespace System.Globalization;

public sealed class DateTimeFormatInfo : IFormatProvider, ICloneable
{
    internal const string StandardLetters = "dDfFgGmMoOrRstTuUyY";

    // The patterns that each standard letter allows. The usual one comes first.
    private string[] shortDates = ["MM/dd/yyyy", "yyyy-MM-dd"], longDates = ["dddd, dd MMMM yyyy"], yearMonths = ["yyyy MMMM"];
    private string[] shortTimes = ["HH:mm", "hh:mm tt", "H:mm", "h:mm tt"], longTimes = ["HH:mm:ss"];

    private string[] shortestDays = ["Su", "Mo", "Tu", "We", "Th", "Fr", "Sa"];
    private string fullPattern;
    private Calendar calendar;

    public DateTimeFormatInfo() => (GenitiveMonths, ShortGenitiveMonths) = (Months, ShortMonths);

    public static DateTimeFormatInfo InvariantInfo => field ??= new DateTimeFormatInfo { IsReadOnly = true };
    public static DateTimeFormatInfo CurrentInfo => CultureInfo.ChosenCulture?.DateTimeFormat ?? InvariantInfo;

    public bool IsReadOnly { get; private set; }
    public string NativeCalendarName => "Gregorian Calendar";
    public CalendarWeekRule CalendarWeekRule { get; set => field = (CalendarWeekRule)Changed((int)value, 2); }
    public DayOfWeek FirstDayOfWeek { get; set => field = (DayOfWeek)Changed((int)value, 6); }
    public string AMDesignator { get; set => field = Changed(value); } = "AM";
    public string PMDesignator { get; set => field = Changed(value); } = "PM";
    public string DateSeparator { get; set => field = Changed(value); } = "/";
    public string TimeSeparator { get; set => field = Changed(value); } = ":";
    public string ShortDatePattern { get => shortDates[0]; set => Prefer(ref shortDates, value); }
    public string LongDatePattern { get => longDates[0]; set => Prefer(ref longDates, value); }
    public string ShortTimePattern { get => shortTimes[0]; set => Prefer(ref shortTimes, value); }
    public string LongTimePattern { get => longTimes[0]; set => Prefer(ref longTimes, value); }
    public string YearMonthPattern { get => yearMonths[0]; set => Prefer(ref yearMonths, value); }
    public string MonthDayPattern { get; set => field = Changed(value); } = "MMMM dd";
    public string FullDateTimePattern { get => fullPattern ?? LongDatePattern + " " + LongTimePattern; set => fullPattern = Changed(value); }
    public string RFC1123Pattern => "ddd, dd MMM yyyy HH':'mm':'ss 'GMT'";
    public string SortableDateTimePattern => "yyyy'-'MM'-'dd'T'HH':'mm':'ss";
    public string UniversalSortableDateTimePattern => "yyyy'-'MM'-'dd HH':'mm':'ss'Z'";
    public string[] DayNames { get => [.. Days]; set => Days = Changed(value, 7); }
    public string[] AbbreviatedDayNames { get => [.. ShortDays]; set => ShortDays = Changed(value, 7); }
    public string[] ShortestDayNames { get => [.. shortestDays]; set => shortestDays = Changed(value, 7); }
    public string[] MonthNames { get => [.. Months]; set => Months = Changed(value, 13); }
    public string[] AbbreviatedMonthNames { get => [.. ShortMonths]; set => ShortMonths = Changed(value, 13); }
    public string[] MonthGenitiveNames { get => [.. GenitiveMonths]; set => GenitiveMonths = Changed(value, 13); }
    public string[] AbbreviatedMonthGenitiveNames { get => [.. ShortGenitiveMonths]; set => ShortGenitiveMonths = Changed(value, 13); }

    public Calendar Calendar
    {
        get => calendar ??= IsReadOnly ? Calendar.ReadOnly(new GregorianCalendar()) : new GregorianCalendar();
        set
        {
            if (Changed(value) is not GregorianCalendar { CalendarType: GregorianCalendarTypes.Localized })
                Fail.OutOfRange(nameof(value), "Not a valid calendar for the given culture.");
            if (value == calendar) return;

            // Names and the patterns for dates belong to the calendar, so they start afresh.
            DateTimeFormatInfo usual = InvariantInfo;
            (calendar, fullPattern, MonthDayPattern, DateSeparator) = (value, null, usual.MonthDayPattern, usual.DateSeparator);
            (shortDates, longDates, yearMonths) = (usual.shortDates, usual.longDates, usual.yearMonths);
            (Days, ShortDays, shortestDays) = (usual.Days, usual.ShortDays, usual.shortestDays);
            (GenitiveMonths, ShortGenitiveMonths) = (Months, ShortMonths) = (usual.Months, usual.ShortMonths);
        }
    }

    internal string[] Days { get; private set; } = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];
    internal string[] ShortDays { get; private set; } = ["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"];
    internal string[] ShortMonths { get; private set; } =
        ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec", ""];
    internal string[] Months { get; private set; } =
        ["January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November", "December", ""];
    internal string[] GenitiveMonths { get; private set; }
    internal string[] ShortGenitiveMonths { get; private set; }
    internal bool HasGenitives => GenitiveMonths != Months || ShortGenitiveMonths != ShortMonths;

    public static DateTimeFormatInfo GetInstance(IFormatProvider provider) =>
        provider?.GetFormat(typeof(DateTimeFormatInfo)) as DateTimeFormatInfo ?? CurrentInfo;

    public static DateTimeFormatInfo ReadOnly(DateTimeFormatInfo dtfi)
    {
        ArgumentNullException.ThrowIfNull(dtfi);
        return dtfi.IsReadOnly ? dtfi : dtfi.Copy(isReadOnly: true);
    }

    public object Clone() => Copy(isReadOnly: false);
    public object GetFormat(Type formatType) => formatType == typeof(DateTimeFormatInfo) ? this : null;
    public string GetDayName(DayOfWeek dayofweek) => Name(Days, (int)dayofweek, 0, nameof(dayofweek));
    public string GetAbbreviatedDayName(DayOfWeek dayofweek) => Name(ShortDays, (int)dayofweek, 0, nameof(dayofweek));
    public string GetShortestDayName(DayOfWeek dayOfWeek) => Name(shortestDays, (int)dayOfWeek, 0, nameof(dayOfWeek));
    public string GetMonthName(int month) => Name(Months, month, 1, nameof(month));
    public string GetAbbreviatedMonthName(int month) => Name(ShortMonths, month, 1, nameof(month));
    public string GetEraName(int era) => Name(["A.D.", "A.D."], era, 0, nameof(era));
    public string GetAbbreviatedEraName(int era) => Name(["AD", "AD"], era, 0, nameof(era));
    public int GetEra(string eraName) => Chars.Of(eraName).ToString().ToUpperInvariant() is "A.D." or "AD" ? GregorianCalendar.ADEra : -1;

    public string[] GetAllDateTimePatterns()
    {
        var patterns = new List<string>();
        foreach (char letter in StandardLetters) patterns.AddRange(GetAllDateTimePatterns(letter));
        return patterns.ToArray();
    }

    public string[] GetAllDateTimePatterns(char format) => format switch
    {
        'd' or 'D' or 't' or 'T' or 'y' or 'Y' => [.. Patterns(format)],
        'f' => Pairs(longDates, shortTimes),
        'F' or 'U' => Pairs(longDates, longTimes),
        'g' => Pairs(shortDates, shortTimes),
        'G' => Pairs(shortDates, longTimes),
        _ => [Expand(format) ?? throw InvalidLetter(format)],
    };

    public void SetAllDateTimePatterns(string[] patterns, char format)
    {
        if (Changed(patterns).Length == 0) Fail.Argument("Array must not be of length zero.", nameof(patterns));
        string[] copy = [.. Changed(patterns, patterns.Length)];
        Patterns(format) = copy;
        if (format is 'D' or 'T') fullPattern = null;
    }

    /// <summary>The formats for other programs to read are the same in every culture.</summary>
    internal static DateTimeFormatInfo For(ReadOnlySpan<char> format, IFormatProvider provider) =>
        format is ['o' or 'O' or 'r' or 'R' or 's' or 'u'] ? InvariantInfo : GetInstance(provider);

    /// <summary>The custom format that a standard one stands for, or null if there is none.</summary>
    internal string Expand(char letter) => letter switch
    {
        'd' or 'D' or 't' or 'T' or 'y' or 'Y' => Patterns(letter)[0],
        'f' => LongDatePattern + " " + ShortTimePattern,
        'F' or 'U' => FullDateTimePattern,
        'g' => ShortDatePattern + " " + ShortTimePattern,
        'G' => ShortDatePattern + " " + LongTimePattern,
        'm' or 'M' => MonthDayPattern,
        'o' or 'O' => "yyyy'-'MM'-'dd'T'HH':'mm':'ss.fffffffK",
        'r' or 'R' => RFC1123Pattern,
        's' => SortableDateTimePattern,
        'u' => UniversalSortableDateTimePattern,
        _ => null,
    };

    private static ArgumentException InvalidLetter(char format) => new($"Format specifier '{format}' was invalid.", nameof(format));

    private static string[] Pairs(string[] dates, string[] times)
    {
        var pairs = new string[dates.Length * times.Length];
        for (int i = 0; i < pairs.Length; i++) pairs[i] = dates[i / times.Length] + " " + times[i % times.Length];
        return pairs;
    }

    private static string Name(string[] names, int number, int first, string parameter) =>
        (uint)(number - first) < names.Length ? names[number - first]
        : throw new ArgumentOutOfRangeException(
            parameter, number, $"Valid values are between {first} and {first + names.Length - 1}, inclusive.");

    private ref string[] Patterns(char format)
    {
        switch (format)
        {
            case 'd': return ref shortDates;
            case 'D': return ref longDates;
            case 't': return ref shortTimes;
            case 'T': return ref longTimes;
            case 'y' or 'Y': return ref yearMonths;
            default: throw InvalidLetter(format);
        }
    }

    /// <summary>Makes a pattern the usual one. Clones share the arrays, so it makes a new one.</summary>
    private void Prefer(ref string[] patterns, string value)
    {
        int place = Array.IndexOf(patterns, Changed(value));
        if (patterns == longDates || patterns == longTimes) fullPattern = null;
        patterns = place < 0 ? [value, .. patterns] : [.. patterns];
        if (place > 0) (patterns[0], patterns[place]) = (value, patterns[0]);
    }

    private DateTimeFormatInfo Copy(bool isReadOnly)
    {
        var copy = (DateTimeFormatInfo)MemberwiseClone();
        copy.IsReadOnly = isReadOnly;
        if (calendar is not null) copy.calendar = isReadOnly ? Calendar.ReadOnly(calendar) : (Calendar)calendar.Clone();
        return copy;
    }

    private T Changed<T>(T value)
    {
        if (IsReadOnly) Fail.InvalidOperation("Instance is read-only.");
        return value ?? throw new ArgumentNullException(nameof(value));
    }

    private int Changed(int value, int greatest)
    {
        if ((uint)Changed(value) > greatest) Fail.OutOfRange(nameof(value), $"Valid values are between 0 and {greatest}, inclusive.");
        return value;
    }

    /// <summary>The name of the thirteenth month may be null.</summary>
    private string[] Changed(string[] value, int length)
    {
        if (Changed(value).Length != length) Fail.Argument($"Length of the array must be {length}.", nameof(value));
        if (Array.IndexOf(value, null) is >= 0 and not 12) throw new ArgumentNullException(nameof(value), "Found a null value within an array.");
        return value;
    }
}
