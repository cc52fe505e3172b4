namespace System.Globalization;

public sealed class DateTimeFormatInfo : IFormatProvider, ICloneable
{
    internal const string StandardLetters = "dDfFgGmMoOrRstTuUyY";

    private readonly DateData data;

    // The patterns that each standard letter allows. The usual one comes first.
    private string[] shortDates, longDates, yearMonths, shortTimes, longTimes;

    private string[] shortestDays;
    private string fullPattern;
    private Calendar calendar;
    private CalendarNames names;

    public DateTimeFormatInfo() : this(DateData.Invariant, null, isReadOnly: false) { }

    /// <summary>The calendar is the culture's usual one, or null to make that when it is needed.</summary>
    internal DateTimeFormatInfo(DateData data, Calendar calendar, bool isReadOnly)
    {
        (this.data, this.calendar, shortTimes, longTimes) = (data, calendar, data.ShortTimes, data.LongTimes);
        (AMDesignator, PMDesignator, TimeSeparator) = (data.Morning, data.Afternoon, data.TimeSeparator);
        (FirstDayOfWeek, CalendarWeekRule) = (data.FirstDayOfWeek, data.WeekRule);
        StartAfresh(calendar is null ? 0 : Math.Max(data.PlaceOf(calendar), 0));
        IsReadOnly = isReadOnly;
    }

    public static DateTimeFormatInfo InvariantInfo => field ??= new(DateData.Invariant, null, isReadOnly: true);
    public static DateTimeFormatInfo CurrentInfo => CultureInfo.ChosenCulture?.DateTimeFormat ?? InvariantInfo;

    public bool IsReadOnly { get; private set; }
    public string NativeCalendarName => names.CalendarName;
    public CalendarWeekRule CalendarWeekRule { get; set => field = (CalendarWeekRule)Changed((int)value, 2); }
    public DayOfWeek FirstDayOfWeek { get; set => field = (DayOfWeek)Changed((int)value, 6); }
    public string AMDesignator { get; set => field = Changed(value); }
    public string PMDesignator { get; set => field = Changed(value); }
    public string DateSeparator { get; set => field = Changed(value); }
    public string TimeSeparator { get; set => field = Changed(value); }
    public string ShortDatePattern { get => shortDates[0]; set => Prefer(ref shortDates, value); }
    public string LongDatePattern { get => longDates[0]; set => Prefer(ref longDates, value); }
    public string ShortTimePattern { get => shortTimes[0]; set => Prefer(ref shortTimes, value); }
    public string LongTimePattern { get => longTimes[0]; set => Prefer(ref longTimes, value); }
    public string YearMonthPattern { get => yearMonths[0]; set => Prefer(ref yearMonths, value); }
    public string MonthDayPattern { get; set => field = Changed(value); }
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
            int place = data.PlaceOf(Changed(value));
            if (place < 0) Fail.OutOfRange(nameof(value), "Not a valid calendar for the given culture.");
            if (value == calendar) return;
            calendar = value;
            StartAfresh(place);
        }
    }

    /// <summary>Null for the Gregorian calendar, whose dates a <see cref="DateTime"/> has ready.</summary>
    internal Calendar OtherCalendar => calendar is GregorianCalendar ? null : calendar;

    internal DateData Data => data;
    internal string[] LeapYearMonths => names.LeapYearMonths;
    internal string[] Eras => names.Eras;
    internal string[] ShortEras => names.ShortEras;
    internal string[] Days { get; private set; }
    internal string[] ShortDays { get; private set; }
    internal string[] Months { get; private set; }
    internal string[] ShortMonths { get; private set; }
    internal string[] GenitiveMonths { get; private set; }
    internal string[] ShortGenitiveMonths { get; private set; }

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
    public string GetEraName(int era) => Name(Eras, era == Calendar.CurrentEra ? Eras.Length : era, 1, nameof(era));
    public string GetAbbreviatedEraName(int era) => Name(ShortEras, era == Calendar.CurrentEra ? Eras.Length : era, 1, nameof(era));

    public int GetEra(string eraName)
    {
        ArgumentNullException.ThrowIfNull(eraName);
        var text = new TextCursor(eraName);
        return TakeEra(ref text, out int era) && text.AtEnd ? era : -1;
    }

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

    /// <summary>The same, for a date alone or a time alone.</summary>
    internal static IFormatProvider ProviderFor(ReadOnlySpan<char> format, IFormatProvider provider) =>
        format is ['o' or 'O' or 'r' or 'R'] ? InvariantInfo : provider;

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

    internal bool TakeEra(ref TextCursor text, out int era)
    {
        // The Japanese eras also go by their initials.
        bool isTaken = text.TakeName([Eras, ShortEras, calendar is JapaneseCalendar ? ["M", "T", "S", "H", "R"] : null], out int place);
        era = place + 1;
        return isTaken;
    }

    /// <summary>Names and the patterns for dates belong to the calendar.</summary>
    private void StartAfresh(int placeOfCalendar)
    {
        names = data.NamesAt(placeOfCalendar);
        (fullPattern, MonthDayPattern, DateSeparator) = (null, data.MonthDay, data.DateSeparator);
        (shortDates, longDates, yearMonths) = (data.ShortDates, data.LongDates, data.YearMonths);
        (Days, ShortDays, shortestDays) = (names.Days, names.ShortDays, names.ShortestDays);
        (Months, ShortMonths) = (names.Months, names.ShortMonths);
        (GenitiveMonths, ShortGenitiveMonths) = (names.GenitiveMonths, names.ShortGenitiveMonths);
    }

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
