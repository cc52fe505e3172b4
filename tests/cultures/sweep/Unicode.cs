using System.Globalization;
using System.Text;
using static Program;

/// <summary>What is the same in every culture.</summary>
static class Unicode
{
    public static void All()
    {
        TextInfo english = new CultureInfo("en-US").TextInfo;
        for (int start = 0; start < (IsFull ? 0x20000 : 0x600); start += 0x100)
        {
            string block = string.Concat(Enumerable.Range(start, 0x100).Where(Rune.IsValid).Select(char.ConvertFromUtf32));
            string Changes(string changed) => string.Concat(changed.Where((c, i) => c != block[i]));
            Show($"casing from {start:x}", () => new[] { Changes(english.ToUpper(block)), Changes(english.ToLower(block)) });
        }
        foreach (string text in new[] { "", "plain", "cafe\u0301 é", "\ufb01①ｶﾞ", "한\u1112\u1161", "q\u0307\u0323", "\ud800", "a\ufffe", "\uffff", "😀\ufdfa" })
        {
            Show($"normalized {text}", () => Enum.GetValues<NormalizationForm>().Select(form => Answer(() => text.Normalize(form))));
            Show($"is normalized {text}", () => Enum.GetValues<NormalizationForm>().Select(form => Answer(() => text.IsNormalized(form))));
        }
        Show("sortable", () => new[] { "a", "", "\ud800", "\ue000", "\u0378", "😀", "\uffff", "\0" }.Select(CompareInfo.IsSortable));
        string[] domains =
        [
            "Example.COM", "Bücher.example", "bu\u0308cher.DE.", "straße.de", "ΟΔΟΣ.gr", "例え。テスト", "xn--bcher-kva.Example", "XN--BCHER-KVA.de", "xn--a",
            "xn--", "a..b", ".", "", "-a.b", "a-.b", "ab--c.d", "a_b.c", "a b", "ü_b", "aא.il", "א.il", "a\u200db", "😀.ws", "\u0378.a", "a\0", "a\u0001b", "ｅｘ.com",
            new('a', 63), new('a', 64), string.Join('.', Enumerable.Repeat("abcdefg", 32)), "\ud800",
        ];
        foreach (string domain in domains)
        {
            IdnMapping[] mappings = [new(), new() { UseStd3AsciiRules = true }, new() { AllowUnassigned = true }];
            Show($"to ASCII {domain}", () => mappings.Select(mapping => Answer(() => mapping.GetAscii(domain))));
            Show($"to Unicode {domain}", () => mappings.Select(mapping => Answer(() => mapping.GetUnicode(domain))));
        }
        foreach (var options in new[] { CompareOptions.None, CompareOptions.IgnoreCase, CompareOptions.IgnoreWidth, CompareOptions.IgnoreKanaType })
        {
            var variants = Enumerable.Range(0xFF01, 0xEE).Select(code => $"{(char)code}").Select(text => (text, text.Normalize(NormalizationForm.FormKC)));
            var kana = Enumerable.Range(0x3041, 0x5F).Select(code => ($"{(char)code}", $"{(char)(code + 0x60)}"));
            Show($"variants {options}", () => string.Concat(variants.Concat(kana).Select(pair =>
                pair.Item1 + "<=>"[1 + CultureInfo.InvariantCulture.CompareInfo.Compare(pair.Item1, pair.Item2, options)])));
        }
    }
}
