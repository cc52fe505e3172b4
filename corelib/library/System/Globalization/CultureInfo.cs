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

/// <summary>The invariant culture and changed copies of it. Named cultures are refused.</summary>
public class CultureInfo : IFormatProvider, ICloneable
{
    internal const int InvariantId = 0x7F;

    private static CultureInfo invariant;
    [ThreadStatic] private static CultureInfo current, currentForUI;

    // A chosen culture flows as an AsyncLocal does. These keep the fields above up to date, which are quicker to read.
    private static AsyncLocal<CultureInfo> flowing, flowingForUI;

    private NumberFormatInfo numberFormat;
    private DateTimeFormatInfo dateFormat;
    private TextInfo textInfo;

    public CultureInfo(string name) : this(name, true) { }
    public CultureInfo(int culture) : this(culture, true) { }

    public CultureInfo(string name, bool useUserOverride)
    {
        if (!Chars.Of(name).IsEmpty) throw new CultureNotFoundException(nameof(name), name, OnlyInvariant);
    }

    public CultureInfo(int culture, bool useUserOverride)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(culture);
        if (culture != InvariantId) throw new CultureNotFoundException(nameof(culture), culture, OnlyInvariant);
    }

    public static CultureInfo InvariantCulture => invariant ??= new CultureInfo("") { IsReadOnly = true };
    public static CultureInfo InstalledUICulture => InvariantCulture;
    public static CultureInfo DefaultThreadCurrentCulture { get; set; }
    public static CultureInfo DefaultThreadCurrentUICulture { get; set; }

    public static CultureInfo CurrentCulture
    {
        get => ChosenCulture ?? InvariantCulture;
        set => (flowing ??= new(change => current = change.CurrentValue)).Value = value ?? throw new ArgumentNullException(nameof(value));
    }

    public static CultureInfo CurrentUICulture
    {
        get => currentForUI ?? DefaultThreadCurrentUICulture ?? InvariantCulture;
        set => (flowingForUI ??= new(change => currentForUI = change.CurrentValue)).Value =
            value ?? throw new ArgumentNullException(nameof(value));
    }

    /// <summary>The current culture if the program has set one, else null.</summary>
    internal static CultureInfo ChosenCulture => current ?? DefaultThreadCurrentCulture;

    private static string OnlyInvariant => "Only the invariant culture is supported in globalization-invariant mode. "
        + "See https://aka.ms/GlobalizationInvariantMode for more information.";

    public bool IsReadOnly { get; private set; }
    public bool UseUserOverride => false;
    public string IetfLanguageTag => Name;
    public CultureTypes CultureTypes => CultureTypes.SpecificCultures;
    public virtual string Name => "";
    public virtual string EnglishName => "Invariant Language (Invariant Country)";
    public virtual string DisplayName => EnglishName;
    public virtual string NativeName => EnglishName;
    public virtual string TwoLetterISOLanguageName => "iv";
    public virtual string ThreeLetterISOLanguageName => "ivl";
    public virtual string ThreeLetterWindowsLanguageName => "IVL";
    public virtual int LCID => InvariantId;
    public virtual int KeyboardLayoutId => InvariantId;
    public virtual bool IsNeutralCulture => false;
    public virtual CultureInfo Parent => InvariantCulture;
    public virtual TextInfo TextInfo => textInfo ??= new TextInfo(IsReadOnly);
    public virtual CompareInfo CompareInfo => CompareInfo.Invariant;
    public virtual Calendar Calendar => DateTimeFormat.Calendar;
    public virtual Calendar[] OptionalCalendars => [new GregorianCalendar()];

    public virtual NumberFormatInfo NumberFormat
    {
        get => numberFormat ??= IsReadOnly ? NumberFormatInfo.InvariantInfo : new NumberFormatInfo();
        set => numberFormat = Changed(value);
    }

    public virtual DateTimeFormatInfo DateTimeFormat
    {
        get => dateFormat ??= IsReadOnly ? DateTimeFormatInfo.InvariantInfo : new DateTimeFormatInfo();
        set => dateFormat = Changed(value);
    }

    public static CultureInfo GetCultureInfo(string name) => ReadOnly(new CultureInfo(name));
    public static CultureInfo GetCultureInfo(string name, bool predefinedOnly) => GetCultureInfo(name);
    public static CultureInfo GetCultureInfoByIetfLanguageTag(string name) => GetCultureInfo(name);
    public static CultureInfo CreateSpecificCulture(string name) => new(name ?? throw new NullReferenceException());

    public static CultureInfo GetCultureInfo(int culture)
    {
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(culture);
        return ReadOnly(new CultureInfo(culture));
    }

    public static CultureInfo GetCultureInfo(string name, string altName)
    {
        ArgumentNullException.ThrowIfNull(name);
        ArgumentNullException.ThrowIfNull(altName);
        return GetCultureInfo(name == "" ? altName : name);
    }

    public static CultureInfo[] GetCultures(CultureTypes types)
    {
        if ((int)types is <= 0 or > 127) Fail.OutOfRange(nameof(types), "Valid values are between 1 and 127, inclusive.");
        return [new CultureInfo("")];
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
        return copy;
    }

    public virtual object Clone()
    {
        var copy = (CultureInfo)MemberwiseClone();
        copy.IsReadOnly = false;
        copy.numberFormat = (NumberFormatInfo)numberFormat?.Clone();
        copy.dateFormat = (DateTimeFormatInfo)dateFormat?.Clone();
        copy.textInfo = (TextInfo)textInfo?.Clone();
        return copy;
    }

    public virtual object GetFormat(Type formatType) =>
        formatType == typeof(NumberFormatInfo) ? NumberFormat : formatType == typeof(DateTimeFormatInfo) ? DateTimeFormat : null;

    public CultureInfo GetConsoleFallbackUICulture() => InvariantCulture;

    /// <summary>Nothing about cultures is read from the machine, so the local zone is all that can be stale.</summary>
    public void ClearCachedData() => TimeZoneInfo.ClearCachedData();

    public override bool Equals(object value) => value is CultureInfo other && Name == other.Name;
    public override int GetHashCode() => Name.GetHashCode();
    public override string ToString() => Name;

    internal static TextInfo TextOf(CultureInfo culture) => (culture ?? throw new ArgumentNullException(nameof(culture))).TextInfo;

    private T Changed<T>(T value) where T : class
    {
        ArgumentNullException.ThrowIfNull(value);
        if (IsReadOnly) Fail.InvalidOperation("Instance is read-only.");
        return value;
    }
}
