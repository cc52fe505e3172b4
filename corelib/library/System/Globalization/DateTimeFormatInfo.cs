namespace System.Globalization;

public sealed class DateTimeFormatInfo : IFormatProvider, ICloneable
{
    public static DateTimeFormatInfo InvariantInfo => field ??= new DateTimeFormatInfo { IsReadOnly = true };
    public static DateTimeFormatInfo CurrentInfo => CultureInfo.ChosenCulture?.DateTimeFormat ?? InvariantInfo;

    public bool IsReadOnly { get; private set; }
    public Calendar Calendar { get => field ??= new GregorianCalendar(); set => field = Changed(value); }
    public CalendarWeekRule CalendarWeekRule { get; set => field = Changed(value); }
    public DayOfWeek FirstDayOfWeek { get; set => field = Changed(value); }
    public string AMDesignator { get; set => field = Changed(value); } = "AM";
    public string PMDesignator { get; set => field = Changed(value); } = "PM";
    public string DateSeparator { get; set => field = Changed(value); } = "/";
    public string TimeSeparator { get; set => field = Changed(value); } = ":";
    public string ShortDatePattern { get; set => field = Changed(value); } = "MM/dd/yyyy";
    public string LongDatePattern { get; set => field = Changed(value); } = "dddd, dd MMMM yyyy";
    public string ShortTimePattern { get; set => field = Changed(value); } = "HH:mm";
    public string LongTimePattern { get; set => field = Changed(value); } = "HH:mm:ss";
    public string MonthDayPattern { get; set => field = Changed(value); } = "MMMM dd";
    public string YearMonthPattern { get; set => field = Changed(value); } = "yyyy MMMM";
    public string FullDateTimePattern { get => field ?? LongDatePattern + " " + LongTimePattern; set => field = Changed(value); }
    public string RFC1123Pattern => "ddd, dd MMM yyyy HH':'mm':'ss 'GMT'";
    public string SortableDateTimePattern => "yyyy'-'MM'-'dd'T'HH':'mm':'ss";
    public string UniversalSortableDateTimePattern => "yyyy'-'MM'-'dd HH':'mm':'ss'Z'";
    public string[] DayNames { get => (string[])Days.Clone(); set => Days = Changed(value); }
    public string[] AbbreviatedDayNames { get => (string[])ShortDays.Clone(); set => ShortDays = Changed(value); }
    public string[] MonthNames { get => (string[])Months.Clone(); set => Months = Changed(value); }
    public string[] AbbreviatedMonthNames { get => (string[])ShortMonths.Clone(); set => ShortMonths = Changed(value); }

    internal string[] Days { get; private set; } = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];
    internal string[] ShortDays { get; private set; } = ["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"];
    internal string[] ShortMonths { get; private set; } =
        ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec", ""];
    internal string[] Months { get; private set; } =
        ["January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November", "December", ""];

    public static DateTimeFormatInfo GetInstance(IFormatProvider provider) =>
        provider?.GetFormat(typeof(DateTimeFormatInfo)) as DateTimeFormatInfo ?? CurrentInfo;

    public static DateTimeFormatInfo ReadOnly(DateTimeFormatInfo dtfi) => dtfi.IsReadOnly ? dtfi : dtfi.Copy(isReadOnly: true);
    public object Clone() => Copy(isReadOnly: false);
    public object GetFormat(Type formatType) => formatType == typeof(DateTimeFormatInfo) ? this : null;
    public string GetDayName(DayOfWeek dayofweek) => Name(Days, (int)dayofweek, 0, nameof(dayofweek));
    public string GetAbbreviatedDayName(DayOfWeek dayofweek) => Name(ShortDays, (int)dayofweek, 0, nameof(dayofweek));
    public string GetShortestDayName(DayOfWeek dayOfWeek) => GetAbbreviatedDayName(dayOfWeek)[..2];
    public string GetMonthName(int month) => Name(Months, month, 1, nameof(month));
    public string GetAbbreviatedMonthName(int month) => Name(ShortMonths, month, 1, nameof(month));

    /// <summary>The custom format that a standard one stands for, or null if there is none.</summary>
    internal string Expand(char letter) => letter switch
    {
        'd' => ShortDatePattern,
        'D' => LongDatePattern,
        't' => ShortTimePattern,
        'T' => LongTimePattern,
        'f' => LongDatePattern + " " + ShortTimePattern,
        'F' or 'U' => FullDateTimePattern,
        'g' => ShortDatePattern + " " + ShortTimePattern,
        'G' => ShortDatePattern + " " + LongTimePattern,
        'm' or 'M' => MonthDayPattern,
        'y' or 'Y' => YearMonthPattern,
        'o' or 'O' => SortableDateTimePattern + "'.'fffffffK",
        'r' or 'R' => RFC1123Pattern,
        's' => SortableDateTimePattern,
        'u' => UniversalSortableDateTimePattern,
        _ => null,
    };

    private static string Name(string[] names, int number, int first, string parameter) =>
        (uint)(number - first) < names.Length ? names[number - first]
        : throw new ArgumentOutOfRangeException(
            parameter, number, $"Valid values are between {first} and {first + names.Length - 1}, inclusive.");

    private DateTimeFormatInfo Copy(bool isReadOnly)
    {
        var copy = (DateTimeFormatInfo)MemberwiseClone();
        copy.IsReadOnly = isReadOnly;
        return copy;
    }

    private T Changed<T>(T value) =>
        IsReadOnly ? throw new InvalidOperationException(
            "Instance is read-only.") : value ?? throw new ArgumentNullException(nameof(value));
}

public partial class CultureInfo
{
    private DateTimeFormatInfo dateFormat;

    public virtual Calendar Calendar => DateTimeFormat.Calendar;

    public virtual DateTimeFormatInfo DateTimeFormat
    {
        get => dateFormat ??= IsReadOnly ? DateTimeFormatInfo.InvariantInfo : new DateTimeFormatInfo();
        set
        {
            if (IsReadOnly) Fail.InvalidOperation("Instance is read-only.");
            dateFormat = value ?? throw new ArgumentNullException(nameof(value));
        }
    }

    partial void FindDateFormat(Type formatType, ref object format)
    {
        if (formatType == typeof(DateTimeFormatInfo)) format = DateTimeFormat;
    }

    partial void UnshareDateFormat() => dateFormat = (DateTimeFormatInfo)dateFormat?.Clone();
}
