using System.Globalization;

namespace Interp;

/// <summary>What identifies a culture. All objects for one culture share this, and with it what has been fetched from ICU.</summary>
internal sealed class CultureData
{
    internal const int InvariantId = 0x7F, UnlistedId = 0x1000;
    private const int LongestName = 85, LongestLanguage = 11;

    internal static readonly CultureData Invariant = new("", "", "");

    /// <summary>The culture's one read-only object, once there is one.</summary>
    internal CultureInfo Cached;

    private CultureData(string name, string sortName, string locale)
    {
        (Name, SortName, Locale) = (name, sortName, locale);
        IsTurkic = locale is ['t', 'r'] or ['a', 'z'] or ['t', 'r', '_', ..] or ['a', 'z', '_', ..];
    }

    /// <summary>Such as <c>de-DE</c>.</summary>
    internal string Name { get; }

    /// <summary>The name with that of another order, if it has one, as in <c>de-DE_phoneb</c>.</summary>
    internal string SortName { get; }

    /// <summary>ICU's name for it. Empty if the culture has the invariant one's formats.</summary>
    internal string Locale { get; }

    internal bool IsInvariant => Locale == "";
    internal string Language => field ??= IsInvariant ? "iv" : Icu.Text("language", Locale);
    internal string Country => field ??= IsInvariant ? "" : Icu.Text("country", Locale);
    internal bool IsNeutral => !IsInvariant && Country == "";

    /// <summary>Whether the language has a dotted and a dotless i, each in both cases.</summary>
    internal bool IsTurkic { get; }

    /// <summary>
    /// The locale to ask for formats. For a language that ICU lacks, it would answer with the environment's locale, which not every
    /// program may know.
    /// </summary>
    internal string FormatLocale => field ??= StartingCulture.IsFromEnvironment || Icu.Text("data", Locale) != "absent" ? Locale : "en_US_POSIX";

    internal string CollationLocale =>
        IsInvariant ? "" : SortName.IndexOf('_') is >= 0 and var at ? $"{Locale}@collation={SortName[(at + 1)..]}" : Locale;

    internal CompareInfo CompareInfo => field ??= SortName == "" ? CompareInfo.Invariant : new CompareInfo(this);
    internal NumberFormatInfo NumberFormat => field ??= IsInvariant ? NumberFormatInfo.InvariantInfo : NumberData.Fetch(this);
    internal DateData Dates => field ??= IsInvariant ? DateData.Invariant : new DateData(this);

    /// <summary>The number that Windows has for it.</summary>
    internal int Id
    {
        get
        {
            if (field == 0) field = SortName == "" ? InvariantId : IsInvariant ? UnlistedId : FetchId();
            return field;
        }
    }

    /// <summary>Whether ICU has data for this very culture, and not just for one that it falls back on.</summary>
    internal bool IsPredefined => IsInvariant || Icu.Text("data", Locale) == "own";

    internal string ParentName
    {
        get
        {
            if (SortName.IndexOf('_') is >= 0 and var order) return SortName[..order];
            if (IsInvariant) return "";

            // A Chinese culture that names only its country still belongs to a script.
            if (Country.Length == 2 && Name == "zh-" + Country) return Likely[..Likely.LastIndexOf('-')];
            return Name.LastIndexOf('-') is > 0 and var last ? Name[..last] : "";
        }
    }

    /// <summary>The name of the culture, with a country, that a neutral one most likely stands for.</summary>
    internal string SpecificName
    {
        get
        {
            if (!IsNeutral) return Name;
            if (Likely.Split('-') is not [var language, _, var country]) return "";
            bool needsScript = language != "zh" && Array.IndexOf(Icu.Demand("locales", ""), Likely.Replace('-', '_')) >= 0;
            return needsScript ? Likely : $"{language}-{country}";
        }
    }

    /// <summary>The language, script and country.</summary>
    private string Likely => field ??= Icu.Text("likely name", Locale).Replace('_', '-');

    /// <summary>Null if the name is not that of a culture. Without cultures, that is every name but the empty one.</summary>
    internal static CultureData Find(string name)
    {
        if (name == "") return Invariant;
        if (!Icu.IsOpen && !AllowsAnyName()) return null;
        string key = name.ToLowerInvariant();
        Dictionary<string, CultureData> known = Known.ByName;
        lock (known)
        {
            if (known.TryGetValue(key, out CultureData data)) return data;
            if (Parse(name) is not { } parsed) return null;
            string usualKey = parsed.SortName.ToLowerInvariant();
            return known[key] = known[usualKey] = known.GetValueOrDefault(usualKey) ?? parsed;
        }
    }

    /// <summary>Null if no culture has the number.</summary>
    internal static CultureData Find(int id)
    {
        if (id == InvariantId) return Invariant;
        if (!Icu.IsOpen) return null;
        string locale = Icu.Text("of windows id", "", id.ToString(NumberFormatInfo.InvariantInfo));
        return locale is not ("" or "root") && Find(NameOfListed(locale)) is { } data && data.Id == id ? data : null;
    }

    internal static IEnumerable<CultureData> All()
    {
        yield return Invariant;
        foreach (string locale in Icu.IsOpen ? Icu.Demand("locales", "") : []) yield return Find(locale.Replace('_', '-'));
    }

    /// <summary>What the culture, its language or its country is called in another culture's language.</summary>
    internal string Display(string what, CultureData reader) => Icu.Text("display " + what, Locale, reader.IsInvariant ? "en" : reader.FormatLocale);

    /// <summary>The setting with which an invariant program may name any culture, and gets the invariant one's formats.</summary>
    private static bool AllowsAnyName() => Environment.GetEnvironmentVariable("DOTNET_SYSTEM_GLOBALIZATION_PREDEFINED_CULTURES_ONLY") is { } value
        ? value == "0" || value.Equals("false", StringComparison.OrdinalIgnoreCase)
        : AppContext.TryGetSwitch("System.Globalization.PredefinedCulturesOnly", out bool isOnly) && !isOnly;

    private static CultureData Parse(string name)
    {
        if (name is "C" or "c" or "und") return Invariant;
        if (!IsWellFormed(name)) return null;
        string[] parts = name.Split('_');
        string order = parts is [_, var given] ? "_" + given : "";
        if (!Icu.IsOpen) return new(InUsualCase(parts[0]), InUsualCase(parts[0]) + order, "");

        if (Icu.Ask("name", parts[0]) is not [var whole]) return null;
        string[] found = whole.Split('@');
        string locale = found[0], usual = locale.Replace("__", "_").Replace('_', '-');
        if (usual is "" or "root") return Invariant;
        if (usual[0] == '-') usual = "und" + usual;
        if (usual.Split('-')[0].Length > LongestLanguage) return null;
        if (found is [_, var keywords] && keywords.StartsWith("collation=", StringComparison.Ordinal)) order = OrderName(keywords, 8);
        return new(Icu.Text("country", locale) == "" ? usual + order : usual, usual + order, locale);
    }

    private static bool IsWellFormed(string name)
    {
        if (name.Length is < 2 or > LongestName || name.AsSpan().Count('_') > 1) return false;
        foreach (string part in name.Split('-', '_'))
        {
            if (part == "" || !Array.TrueForAll(part.ToCharArray(), char.IsAsciiLetterOrDigit)) return false;
        }
        return true;
    }

    private static string InUsualCase(string name)
    {
        string[] parts = name.ToLowerInvariant().Split('-');
        for (int i = 1; i < parts.Length; i++)
            parts[i] = parts[i].Length == 4 ? char.ToUpperInvariant(parts[i][0]) + parts[i][1..] : parts[i].ToUpperInvariant();
        return string.Join('-', parts);
    }

    /// <summary>The end of a sort name, from ICU's keyword for the order.</summary>
    private static string OrderName(string keywords, int longest)
    {
        string order = keywords.Split('=', ';')[1];
        return "_" + order[..Math.Min(order.Length, longest)];
    }

    /// <summary>The name by which Windows lists one of ICU's locales.</summary>
    private static string NameOfListed(string locale)
    {
        string[] parts = locale.Split('@');
        string name = parts[0].Split('_') is ["zh", _, var country] ? "zh-" + country : parts[0].Replace('_', '-');
        return parts is [_, var keywords] ? name + OrderName(keywords, 6) : name;
    }

    /// <summary>ICU gives the nearest culture's number, so this checks that it leads back.</summary>
    private int FetchId()
    {
        int usual = Icu.Number(Icu.Text("windows id", Locale)) & 0xFFFF;

        // The upper half of the number chooses an order.
        for (int id = usual; id >> 16 <= (SortName == Name ? 0 : 4); id += 1 << 16)
        {
            if (NameOfListed(Icu.Text("of windows id", "", id.ToString(NumberFormatInfo.InvariantInfo))) == SortName) return id;
        }
        return UnlistedId;
    }

    private static class Known
    {
        /// <summary>By each name that was asked for, in lower case.</summary>
        internal static readonly Dictionary<string, CultureData> ByName = [];
    }
}
