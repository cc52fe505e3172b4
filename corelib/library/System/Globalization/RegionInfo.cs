namespace System.Globalization;

/// <summary>A country, as one of its cultures sees it.</summary>
public class RegionInfo
{
    /// <summary>The number of the United States, which .NET gives for a culture that Windows does not list.</summary>
    private const int UnlistedGeoId = 244;

    private readonly CultureData data;

    public RegionInfo(string name)
    {
        ArgumentNullException.ThrowIfNull(name);
        if (name == "") Fail.Argument("The invariant culture names no country.", nameof(name));
        data = OfCountry(name) ?? CultureData.Find(name) ?? throw new ArgumentException($"'{name}' is neither a country nor a culture.", nameof(name));
        if (data.IsNeutral) Fail.Argument($"The culture '{name}' names no country.", nameof(name));
    }

    public RegionInfo(int culture)
    {
        if (culture is 0 or CultureData.InvariantId or CultureData.UnlistedId or 0xC00)
            Fail.Argument($"The culture {culture} names no country.", nameof(culture));
        data = CultureData.Find(culture) ?? throw new CultureNotFoundException(nameof(culture), culture, "Culture is not supported.");
        if (data.IsNeutral) Fail.Argument($"The culture {culture} names no country.", nameof(culture));
    }

    private RegionInfo(CultureData data) => this.data = data;

    public static RegionInfo CurrentRegion => field ??= new(CultureData.Find(CultureInfo.CurrentCulture.Name) ?? CultureData.Invariant);

    public virtual string Name => TwoLetterISORegionName;
    public virtual string EnglishName => data.IsInvariant ? "Invariant Country" : data.Display("country", CultureData.Invariant);
    public virtual string NativeName => data.IsInvariant ? "Invariant Country" : data.Display("country", data);
    public virtual string DisplayName => NativeName;
    public virtual string TwoLetterISORegionName => data.IsInvariant ? "IV" : data.Country;
    public virtual string ThreeLetterISORegionName => data.IsInvariant ? "ivc" : Icu.Demand("three letters", data.Locale)[1];
    public virtual string ThreeLetterWindowsRegionName => ThreeLetterISORegionName;
    public virtual int GeoId => UnlistedGeoId;
    public virtual bool IsMetric => data.IsInvariant || Icu.Text("measures", data.Locale) != "1";
    public virtual string CurrencySymbol => data.NumberFormat.CurrencySymbol;
    public virtual string ISOCurrencySymbol => data.IsInvariant ? "XDR" : NumberData.CurrencyCodeOf(data);
    public virtual string CurrencyEnglishName => CurrencyNameIn("en");
    public virtual string CurrencyNativeName => CurrencyNameIn(null);

    public override bool Equals(object value) => value is RegionInfo other && Name == other.Name;
    public override int GetHashCode() => Name.GetHashCode();
    public override string ToString() => Name;

    /// <summary>The main culture of the country with this code, if there is one.</summary>
    private static CultureData OfCountry(string code)
    {
        if (code.Length > 3 || !Icu.IsOpen) return null;
        string ending = "_" + code.ToUpperInvariant();
        string[] locales = Array.FindAll(Icu.Demand("locales", ""), locale => locale.EndsWith(ending, StringComparison.Ordinal));
        if (locales.Length == 0) return null;
        string language = Icu.Text("language", Icu.Text("likely name", "und" + ending));
        string main = Array.Find(locales, locale => locale.StartsWith(language + "_", StringComparison.Ordinal)) ?? locales[0];
        return CultureData.Find(main.Replace('_', '-'));
    }

    private string CurrencyNameIn(string locale) =>
        data.IsInvariant ? "International Monetary Fund" : Icu.Text("currency name", data.Locale, locale ?? data.FormatLocale);
}
