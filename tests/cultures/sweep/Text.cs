using System.Globalization;
using System.Text;
using static System.Globalization.CompareOptions;
using static Program;

/// <summary>Casing, ordering and searching.</summary>
static class Text
{
    static readonly string[] Words =
    [
        "", "a", "A", "aa", "ab", "Ab", "a b", "a-b", "a_b", "$a", "ä", "Ä", "å", "ae", "æ", "b", "c", "ch", "Ch", "cs", "cz", "č", "d", "dz", "e", "é",
        "e\u0301", "h", "i", "I", "ı", "İ", "j", "ll", "lz", "n", "ñ", "o", "ö", "ø", "ss", "ß", "th", "v", "w", "y", "z", "2", "10", "cote", "côte",
        "coté", "α", "я", "й", "א", "ب", "क", "ก", "あ", "ア", "ｱ", "ぁ", "中", "文", "한", "ａ", "！", "!", "😀", "a\0", "\u00ad",
    ];

    static readonly CompareOptions[] AllOptions =
    [
        None, IgnoreCase, IgnoreNonSpace, IgnoreSymbols, IgnoreCase | IgnoreNonSpace, IgnoreKanaType, IgnoreWidth, NumericOrdering, StringSort,
        IgnoreCase | IgnoreKanaType | IgnoreWidth, IgnoreCase | IgnoreSymbols | IgnoreWidth, IgnoreCase | IgnoreKanaType,
    ];

    public static void Of(CultureInfo culture)
    {
        const string Mixed = "iIıİ ß ǆǅ ſ ΐΣς éÉ 𐐨𐐀 ijs o'neil USA";
        Show("casing", () => new[] { Mixed.ToUpper(culture), Mixed.ToLower(culture), culture.TextInfo.ToTitleCase(Mixed) });
        Show("casing of one", () => "iIıİſ".Select(c => $"{char.ToUpper(c, culture)}{char.ToLower(c, culture)}{Rune.ToUpper(new(c), culture)}"));
        CompareInfo info = culture.CompareInfo;
        foreach (CompareOptions options in culture.Name is "" or "ja-JP" ? AllOptions : AllOptions[..2])
        {
            Show($"order {options}", () => Ordered(Words, info.GetStringComparer(options)));
            Show($"key {options}", () => info.GetSortKey("Chäi-2", options).KeyData);
            Show($"search {options}", () => new[] { "c", "h", "I", "a", "ae", "ss" }.Select(wanted => Search(info, "chaa Äiß c", wanted, options)));
        }
    }

    /// <summary>Holds the short paths for ASCII, and the long ones, to what .NET gets from ICU.</summary>
    public static void Seeded()
    {
        string everyAscii = string.Concat(Enumerable.Range(0, 128).Select(code => (char)code));
        string[] alphabets =
        [
            "abAB", everyAscii, "aAbB -_'1\0\u0001\r\n\t", "aAeEé\u0301\u0308äßs\u00ad\u200d\0 \r\n", "lL·<\u0338ch", "あアｱぁかがｶﾞ゙ーａaA！!　 ",
            "a😀\ud83d\u200d\ufe0f🇩🇪한\u1112\u1161\u11abक\u093f\u094d",
        ];
        var random = new Random(18);
        for (int round = 0; round < (IsFull ? 60_000 : 2_000); round++)
        {
            string alphabet = alphabets[round % alphabets.Length];
            string Next(int most) => new(random.GetItems<char>(alphabet, random.Next(most + 1)));
            var culture = CultureInfo.GetCultureInfo(new[] { "", "en-US", "de-DE", "ru", "da", "th" }[random.Next(IsFull ? 6 : 4)]);
            CompareOptions options = AllOptions[random.Next(round % 3 == 0 && culture.Name == "" ? AllOptions.Length : 2)];
            string shared = Next(2), a = shared + Next(4), b = random.Next(2) == 0 ? Next(2) : shared + Next(2);
            CompareInfo info = culture.CompareInfo;
            Show($"{culture} {options} '{a}' '{b}'", () => new object[]
            {
                info.Compare(a, b, options),
                Math.Sign(SortKey.Compare(info.GetSortKey(a, options), info.GetSortKey(b, options))),
                info.GetHashCode(a, options) == info.GetHashCode(b, options),
                Search(info, a, b, options),
                Answer(() => a.Replace(b, "#", options == IgnoreCase, culture)),
            });
        }
    }

    static string Search(CompareInfo info, string text, string wanted, CompareOptions options) => Answer(() =>
        $"{info.IndexOf(text, wanted, options, out int first)}+{first} {info.LastIndexOf(text, wanted, options, out int last)}+{last} "
        + $"{info.IsPrefix(text, wanted, options, out int prefix)}+{prefix} {info.IsSuffix(text, wanted, options, out int suffix)}+{suffix}");

    static string Ordered(string[] words, StringComparer comparer)
    {
        string[] sorted = [.. words.Order(comparer)];
        return string.Concat(sorted.Select((word, i) => (i == 0 ? "" : comparer.Equals(sorted[i - 1], word) ? "=" : "<") + word));
    }
}
