// Text elements, numeric values and case mappings outside Latin.
using System.Globalization;
using System.Text;

string[] texts =
[
    "\u1100\u1161\u11A8\u1100", "\u0600ab", "\u0915\u094D\u0937", "\uD800\u0301", "a\u200D\u2764", "\u2605\u200D\u2605", "\r\n\u0301",
    "🇫🇷🇩🇪🇫", "👨‍👩‍👧‍👦👍🏽", "e" + new string('\u0301', 14) + "\U000E0100" + new string('\u0301', 40) + "x",
];
foreach (string text in texts) Console.WriteLine(string.Join(" ", StringInfo.ParseCombiningCharacters(text)));

foreach (Rune rune in "7²⅓ↈ⑳❿༳〇㊿五\uF96B\U0001D7D8\U00010107\U00016B61\U0001F101x".EnumerateRunes())
{
    string text = rune.ToString();
    Console.WriteLine($"{rune.Value:X} {Rune.GetNumericValue(rune)} {char.GetNumericValue(text, 0)} "
        + $"{CharUnicodeInfo.GetDigitValue(text, 0)} {CharUnicodeInfo.GetDecimalDigitValue(text, 0)}");
}

const string Letters = "ᾀᾨᾳῳßŉǅıſİ\uA7CF\uA7D3ⴀ\U00010428µ";
Console.WriteLine(Letters.ToUpperInvariant() + " " + Letters.ToLowerInvariant());
Console.WriteLine(Math.Sign(string.Compare("😀", "\uFFFF", StringComparison.OrdinalIgnoreCase)));
Console.WriteLine(CultureInfo.InvariantCulture.TextInfo.ToTitleCase("ǆem o'NEIL O'NEIL NASA's \U00010428\U00010400x mIXed-up 3rd"));
