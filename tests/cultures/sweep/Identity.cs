using System.Globalization;
using static Program;

/// <summary>What cultures and regions are called, and how they are found.</summary>
static class Identity
{
    public static void Of(CultureInfo culture)
    {
        ShowProperties(culture, "", "NumberFormat", "DateTimeFormat");
        ShowProperties(culture.TextInfo, "TextInfo.");
        ShowProperties(culture.CompareInfo, "CompareInfo.");
        Show("specific culture", () => CultureInfo.CreateSpecificCulture(culture.Name));
        Show("console fallback", culture.GetConsoleFallbackUICulture);
        Show("is predefined", () => CultureInfo.GetCultureInfo(culture.Name, predefinedOnly: true));
        Show("region", () => new RegionInfo(culture.Name));
        if (culture.Name != "" && !culture.IsNeutralCulture) ShowProperties(new RegionInfo(culture.Name), "RegionInfo.");
    }

    public static void OfNames()
    {
        foreach (var types in new[] { CultureTypes.AllCultures, CultureTypes.NeutralCultures, CultureTypes.SpecificCultures })
            Show($"{types}", () => CultureInfo.GetCultures(types).Select(culture => culture.Name));
        string[] names =
        [
            "EN-us", "en_US", "de-DE_phoneb", "de-DE-u-co-phonebk", "es-ES_tradnl", "zh-CN", "zh-TW", "zh-HK", "zh-SG", "zh-MO", "zh-CHS",
            "zh-hans", "sr-latn-rs", "xx", "xx-YY", "en-ZZ", "de-US", "abc", "abcd", "english", "a", "x-private", "en-x-mine", "en-", "-en",
            "en--US", "en US", "en-US.UTF-8", "é", "en@calendar=x", "en\0", "und", "und-US", "root", "C", "POSIX", "iw", "no", "no-NO", "tl",
            "en-US-POSIX", "ca-ES-valencia", "es-419", "123", "en-1", "a_b_c", "en_US_x", "eng-USA", "deu", "th-TH-u-ca-gregory",
            "abcdefghijklm", "en-" + new string('a', 82), "en-" + new string('a', 83),
        ];
        foreach (string name in names)
        {
            Show($"name {name}", () => new CultureInfo(name) is var culture
                ? new object[] { culture.Name, culture.Parent, culture.IsNeutralCulture, culture.CompareInfo.Name, culture.TextInfo.CultureName }
                : null);
            Show($"formats {name}", () => string.Format(new CultureInfo(name), "{0:N} {0:C} {1:F}", -1234.5, new DateTime(2024, 3, 5)));
            Show($"order {name}", () => new[] { "Äb", "Ad", "Af", "ch", "cz" }.Order(StringComparer.Create(new(name), false)));
            Show($"cached {name}", () => CultureInfo.GetCultureInfo(name));
            Show($"predefined {name}", () => CultureInfo.GetCultureInfo(name, predefinedOnly: true));
        }
        foreach (int id in new[] { 0, 7, 0x7F, 0x400, 0x407, 0x409, 0x411, 0x804, 0x404, 0x809, 0xC0A, 0x1000, 0x10407, 99999 })
        {
            Show($"id {id:x}", () => new CultureInfo(id) is var culture ? new object[] { culture, culture.LCID, culture.CompareInfo.Name } : null);
            Show($"region id {id:x}", () => new RegionInfo(id));
        }
        foreach (string name in new[] { "US", "de", "GB", "CH", "jp", "IN", "BR", "en", "xx", "", "en-us", "419", "de-US", "USA" })
            Show($"region {name}", () => new RegionInfo(name) is var it ? new[] { it.Name, it.EnglishName, it.ISOCurrencySymbol } : null);
        Show("mixed", () => CultureInfo.GetCultureInfo("de-DE", "tr-TR") is var it ? new object[] { it, it.CompareInfo, it.TextInfo } : null);
        Show("specific", () => new[] { "de-nowhere!", "fr-CA", "", "en", "es", "pt", "zh", "ja", "az", "sr-Latn" }.Select(CultureInfo.CreateSpecificCulture));
        foreach (string reader in new[] { "de-DE", "ja", "" })
        {
            CultureInfo.CurrentUICulture = new(reader);
            Show($"displayed in {reader}", () => new[] { new CultureInfo("fr-CH").DisplayName, new RegionInfo("fr-CH").DisplayName });
        }
    }
}
