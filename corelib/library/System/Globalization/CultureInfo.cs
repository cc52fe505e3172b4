using System.Threading;

namespace System.Globalization;

[Flags]
public enum CultureTypes
{
    NeutralCultures = 1,
    SpecificCultures = 2,
    InstalledWin32Cultures = 4,
    AllCultures = 7,
    UserCustomCulture = 8,
    ReplacementCultures = 16,
    WindowsOnlyCultures = 32,
    FrameworkCultures = 64,
}

public partial class CultureInfo : IFormatProvider, ICloneable
{
    private readonly CultureData data;

    /// <summary>The culture whose casing and order this one has, which is usually itself.</summary>
    private readonly CultureData textData;

    private NumberFormatInfo numberFormat;
    private DateTimeFormatInfo dateFormat;
    private TextInfo textInfo;
    private Calendar calendar;

    public CultureInfo(string name) : this(name, true) { }
    public CultureInfo(int culture) : this(culture, true) { }
    public CultureInfo(string name, bool useUserOverride) : this(DataOf(name)) => UseUserOverride = useUserOverride && data.SortName != "";
    public CultureInfo(int culture, bool useUserOverride) : this(DataOf(culture)) => UseUserOverride = useUserOverride && data.SortName != "";

    private CultureInfo(CultureData data, CultureData textData = null) => (this.data, this.textData) = (data, textData ?? data);

    public static CultureInfo InvariantCulture => CultureData.Invariant.Cached ?? Cached(CultureData.Invariant);

    public bool IsReadOnly { get; private set; }
    public bool UseUserOverride { get; }
    public string IetfLanguageTag => Name switch { "zh-CHS" => "zh-Hans", "zh-CHT" => "zh-Hant", var name => name };
    public virtual string Name => data.Name;
    public virtual string EnglishName => NameIn(CultureData.Invariant);
    public virtual string DisplayName => NameIn(CurrentUICulture.data);
    public virtual string NativeName => NameIn(data);
    public virtual string TwoLetterISOLanguageName => data.Language;
    public virtual string ThreeLetterISOLanguageName => data.IsInvariant ? "ivl" : Icu.Text("three letters", data.Locale);
    public virtual string ThreeLetterWindowsLanguageName => data.IsInvariant ? "IVL" : "ZZZ";
    public virtual int LCID => data.Id;
    public virtual int KeyboardLayoutId => data.Id == CultureData.UnlistedId ? 0x409 : data.Id & 0xFFFF;
    public virtual bool IsNeutralCulture => data.IsNeutral;
    public virtual CultureInfo Parent => field ??= data.ParentName is not "" and var name && CultureData.Find(name) is { } parent
        ? new CultureInfo(parent.SortName, UseUserOverride) : InvariantCulture;
    public virtual TextInfo TextInfo => textInfo ??= new TextInfo(textData, IsReadOnly);
    public virtual CompareInfo CompareInfo => textData.CompareInfo;
    public virtual Calendar Calendar => calendar ??= IsReadOnly ? Calendar.ReadOnly(UsualCalendar()) : UsualCalendar();
    public virtual Calendar[] OptionalCalendars => Array.ConvertAll(data.Dates.Calendars, kind => kind.Make());

    public CultureTypes CultureTypes => (data.IsNeutral ? CultureTypes.NeutralCultures : CultureTypes.SpecificCultures)
        | (data.Id == CultureData.UnlistedId ? CultureTypes.UserCustomCulture : 0);

    public virtual NumberFormatInfo NumberFormat
    {
        get => numberFormat ??= IsReadOnly ? data.NumberFormat : (NumberFormatInfo)data.NumberFormat.Clone();
        set => numberFormat = Changed(value);
    }

    public virtual DateTimeFormatInfo DateTimeFormat
    {
        get => dateFormat ??= IsReadOnly && data.IsInvariant ? DateTimeFormatInfo.InvariantInfo : new(data.Dates, Calendar, IsReadOnly);
        set => dateFormat = Changed(value);
    }

    public static CultureInfo GetCultureInfo(string name) => Cached(DataOf(name));

    public static CultureInfo GetCultureInfo(string name, bool predefinedOnly) =>
        predefinedOnly && !DataOf(name).IsPredefined ? throw NotFound(nameof(name), name) : GetCultureInfo(name);

    public static CultureInfo GetCultureInfo(string name, string altName)
    {
        ArgumentNullException.ThrowIfNull(name);
        ArgumentNullException.ThrowIfNull(altName);
        return new CultureInfo(DataOf(name), DataOf(altName)) { IsReadOnly = true };
    }

    public static CultureInfo GetCultureInfo(int culture)
    {
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(culture);
        return Cached(DataOf(culture));
    }

    public static CultureInfo GetCultureInfoByIetfLanguageTag(string name) =>
        DataOf(name) is var data && data.SortName == data.Name && name is not ("zh-CHS" or "zh-CHT")
            ? Cached(data) : throw NotFound(nameof(name), name);

    /// <summary>If there is no culture of that name, its language will do.</summary>
    public static CultureInfo CreateSpecificCulture(string name)
    {
        CultureData data = CultureData.Find(name ?? throw new NullReferenceException());
        if (data is null && name.IndexOf('-') is >= 0 and var end) data = CultureData.Find(name[..end]);
        if (data is null) throw NotFound(nameof(name), name);
        return new(data.IsNeutral ? data.SpecificName : data.SortName);
    }

    public static CultureInfo[] GetCultures(CultureTypes types)
    {
        if ((int)types is <= 0 or > 127) Fail.OutOfRange(nameof(types), "Valid values are between 1 and 127, inclusive.");
        if (!Icu.IsOpen) return [new CultureInfo("")];
        List<CultureInfo> cultures = [];
        foreach (CultureData data in CultureData.All())
        {
            CultureTypes kind = data.IsNeutral || data.IsInvariant ? CultureTypes.NeutralCultures : CultureTypes.SpecificCultures;
            if ((types & kind) != 0) cultures.Add(new CultureInfo(data.SortName));
        }
        return [.. cultures];
    }

    public static CultureInfo ReadOnly(CultureInfo ci)
    {
        ArgumentNullException.ThrowIfNull(ci);
        if (ci.IsReadOnly) return ci;
        var copy = (CultureInfo)ci.MemberwiseClone();
        copy.IsReadOnly = true;
        if (ci.numberFormat is not null) copy.numberFormat = NumberFormatInfo.ReadOnly(ci.numberFormat);
        if (ci.dateFormat is not null) copy.dateFormat = DateTimeFormatInfo.ReadOnly(ci.dateFormat);
        if (ci.textInfo is not null) copy.textInfo = TextInfo.ReadOnly(ci.textInfo);
        if (ci.calendar is not null) copy.calendar = Calendar.ReadOnly(ci.calendar);
        return copy;
    }

    public virtual object Clone()
    {
        var copy = (CultureInfo)MemberwiseClone();
        copy.IsReadOnly = false;
        copy.numberFormat = (NumberFormatInfo)numberFormat?.Clone();
        copy.dateFormat = (DateTimeFormatInfo)dateFormat?.Clone();
        copy.textInfo = (TextInfo)textInfo?.Clone();
        copy.calendar = (Calendar)calendar?.Clone();
        return copy;
    }

    public virtual object GetFormat(Type formatType) =>
        formatType == typeof(NumberFormatInfo) ? NumberFormat : formatType == typeof(DateTimeFormatInfo) ? DateTimeFormat : null;

    public CultureInfo GetConsoleFallbackUICulture() => InvariantCulture;

    /// <summary>What ICU says does not change while a program runs, so the local zone is all that can be stale.</summary>
    public void ClearCachedData() => TimeZoneInfo.ClearCachedData();

    public override bool Equals(object value) => value is CultureInfo other && Name == other.Name && CompareInfo.Equals(other.CompareInfo);
    public override int GetHashCode() => Name.GetHashCode() + CompareInfo.GetHashCode();
    public override string ToString() => data.SortName;

    internal static CultureInfo Cached(CultureData data)
    {
        if (data.Cached is null) Interlocked.CompareExchange(ref data.Cached, new CultureInfo(data) { IsReadOnly = true }, null);
        return data.Cached;
    }

    internal static CultureNotFoundException NotFound(string parameter, string name) => new(parameter, name, WhyNotFound);

    private static string WhyNotFound => Icu.IsOpen ? "Culture is not supported."
        : "Only the invariant culture is supported in globalization-invariant mode. "
            + "See https://aka.ms/GlobalizationInvariantMode for more information.";

    private static CultureData DataOf(string name)
    {
        ArgumentNullException.ThrowIfNull(name);
        return CultureData.Find(name) ?? throw NotFound(nameof(name), name);
    }

    private static CultureData DataOf(int culture)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(culture);
        return CultureData.Find(culture) ?? throw new CultureNotFoundException(nameof(culture), culture, WhyNotFound);
    }

    private string NameIn(CultureData reader) => data.IsInvariant ? "Invariant Language (Invariant Country)" : data.Display("name", reader);
    private Calendar UsualCalendar() => data.Dates.Calendars[0].Make();

    internal static TextInfo TextOf(CultureInfo culture) => (culture ?? throw new ArgumentNullException(nameof(culture))).TextInfo;

    private T Changed<T>(T value) where T : class
    {
        ArgumentNullException.ThrowIfNull(value);
        if (IsReadOnly) Fail.InvalidOperation("Instance is read-only.");
        return value;
    }
}
