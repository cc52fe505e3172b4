// String, StringBuilder, composite and interpolated formatting, runes, text elements, readers and writers.
using System.Globalization;
using System.Runtime.CompilerServices;
using System.Text;

const string Text = "one two, Two;three";
const StringComparison AnyCase = StringComparison.OrdinalIgnoreCase;
foreach (string text in new[] { "", ",", "a,b", " a , ,,b, c ,", ",,a" })
{
    for (var options = StringSplitOptions.None; (int)options < 4; options++)
    {
        var splits = new[] { 0, 1, 2, 3, 9 }.Select(count => text.Split(',', count, options)).Append(text.Split([", ", ","], options))
            .Append(text.Split((char[])null, options)).Append(text.Split("", options));
        Console.WriteLine(string.Join(' ', splits.Select(pieces => $"{pieces.Length}[{string.Join('|', pieces)}]")));
    }
}
foreach (var (a, b) in new[] { ("a", "B"), ("a", "abc"), ("ab", "abcd"), ("é", "É"), ("_", "a"), (null, ""), ("𐐨", "𐐀") })
{
    var orders = Enumerable.Range(0, 6).Select(kind => string.Compare(a, b, (StringComparison)kind));
    Console.WriteLine($"{string.Join(' ', orders)} {string.Equals(a, b, AnyCase)} {StringComparer.Ordinal.Compare(a, b)}");
}
foreach (string format in new[] { "{0}{{{1,4}}}{0,-3:X}|", "{0 , -3 }|", "{2}", "a{", "a}b", "a}", "a{x}", "a{0x}", "{0:a{}", "{0,x}", "{0:}" })
    Show(() => string.Format(format, 26, null));

Show(() => (Text.IndexOf("two"), Text.IndexOf("TWO", 5, AnyCase), Text.IndexOf('t', 5, 3)));
Show(() => (Text.IndexOf(""), Text.IndexOfAny([';', ',']), Text.IndexOf('T', AnyCase)));
Show(() => (Text.LastIndexOf("two", AnyCase), Text.LastIndexOf('e', 5)));
Show(() => (Text.LastIndexOf("e", Text.Length), Text.LastIndexOf("two", 5), Text.LastIndexOf("", 3)));
Show(() => ("".LastIndexOf(""), "".LastIndexOf('a', 7), "".LastIndexOf("a", -1)));
Show(() => (Text.LastIndexOfAny(['o', 'w'], 9, 5), Text.LastIndexOf("")));
Show(() => (Text.StartsWith("ONE", AnyCase), Text.EndsWith("three")));
Show(() => ("".EndsWith('x'), Text.Contains(", t", AnyCase), "a".StartsWith("ab")));
Show(() => (Text.Replace("two", "2"), Text.Replace("two", null, AnyCase), Text.Replace('e', 'E'), "aaa".Replace("aa", "b")));
Show(() => (Text.Insert(3, "!"), Text.Remove(3), Text.Remove(3, 4)));
Show(() => (Text[4..^6], "x".PadLeft(3, '.'), "x".PadRight(3) + "|", "xyz".PadLeft(1)));
Show(() => (" \t a \u00a0".Trim(), "xxaxx".TrimStart('x'), "a.,.".TrimEnd('.', ','), "  ".Trim().Length, " a ".Trim([])));
Show(() => ("Straße é ǆ 𐐨".ToUpper(), "ÀB Σ".ToLowerInvariant()));
Show(() => CultureInfo.InvariantCulture.TextInfo.ToTitleCase("it's a NASA tESt o'neil 3rd a_b"));
Show(() => "a\r\nb\rc\n".ReplaceLineEndings("/"));
Show(() => (string.Join("-", 1, null, 2.5), string.Join(',', new List<int> { 1, 2 })));
Show(() => (string.Concat("a", null, "b", "c", "d"), string.Concat(new[] { 1, 2 })));
Show(() => (new string('x', 3), new string(['a', 'b', 'c'], 1, 2)));
Show(() => (string.Create(3, 'q', (span, c) => span.Fill(c)), new string((char[])null)));
Show(() => (object)string.Intern(new string(['a', 'b'])) == (object)"ab");
Show(() => (string.IsNullOrWhiteSpace(" \n"), string.Compare("xabc", 1, "ABD", 0, 2, true)));
Show(() => StringComparer.OrdinalIgnoreCase.GetHashCode("héllo world") == StringComparer.OrdinalIgnoreCase.GetHashCode("HÉLLO WORLD"));
Show(() => Text.Substring(19));
Show(() => Text.Substring(-1));
Show(() => Text.Substring(1, 50));
Show(() => Text.Remove(1, 50));
Show(() => Text.Insert(50, ""));
Show(() => Text.Replace("", "x"));
Show(() => Text.IndexOf('a', 50));
Show(() => Text.IndexOf(null));
Show(() => Text.LastIndexOf('a', 18));
Show(() => "".LastIndexOf("a", 3));
Show(() => Text.PadLeft(-1));
Show(() => Text.Equals("", (StringComparison)9));
Show(() => $"{1.5,8:F2}|{"a",-3}|{null,2}|{'c'}|{(int?)null}|{(int?)255:X}|{$"{-7}{long.MinValue}"}|{Text.AsSpan(0, 3),5}|{true}");
Show(() => FormattableString.Invariant($"{1.25:F1} {"x"}") + ((FormattableString)$"{1,2:D} {2}").Format);
Show(() => string.Format(null, CompositeFormat.Parse("{1}-{0}"), 1, "b") + CompositeFormat.Parse("{3}").MinimumArgumentCount);
Show(() => new StringBuilder("abc").Append(1).Append(-2L).Append(2.5f).Append(true).Append('x', 2).Append("hello", 1, 2).AppendLine().Append($"{3,3}"));
Show(() => new StringBuilder("abc").Insert(1, "--", 2).Insert(0, 42).Remove(3, 1).Replace("--", "<=>").Replace('c', 'C').AppendJoin(", ", 1, 2));
Show(() => new StringBuilder("aXaXa").Replace("a", "bb", 1, 3).AppendFormat("{0:D3}", 7).ToString(1, 6));
Show(() => new StringBuilder("abcdef") { Length = 2, [0] = 'z' }.Equals("zb"));
Show(() => (new StringBuilder().Capacity, new StringBuilder("abc").Append('x', 14).Capacity, new StringBuilder(5).EnsureCapacity(9)));
Show(() => new StringBuilder("abc")[3]);
Show(() => new StringBuilder("abc").Remove(1, 5));
Show(() => new StringBuilder("abc").Insert(4, 'x'));
Show(() => new StringBuilder(1, 2).Append("abc"));
Show(() => "aé€😀\ud800".EnumerateRunes().Select(rune => $"{rune.Value:X}:{rune.Utf8SequenceLength}:{Rune.IsLetter(rune)}").ToArray());
Show(() => ((int)Rune.DecodeFromUtf8([0xF0, 0x9F, 0x98, 0x80], out Rune rune, out int used), rune, used, (int)Rune.DecodeFromUtf8([0xED, 0xA0], out _, out used), used));
Show(() => StringInfo.ParseCombiningCharacters("e\u0301x\r\n🇫🇷🇩🇪👩‍👩‍👧👍🏽"));
Show(() => new StringInfo("ae\u0301b").SubstringByTextElements(1, 1).Length);

var builder = new StringBuilder("ab");
for (int i = 0; i < 5; i++) builder.Append(builder);
Console.WriteLine(builder);
while (Console.ReadLine() is { } line) Console.WriteLine("{0}: {1}", line.Length, line);
Console.Out.Write("{0} ", 1.5);
Console.Out.WriteLine(new[] { 'o', 'k' });

static void Show(Func<object> compute, [CallerArgumentExpression(nameof(compute))] string code = null)
{
    try
    {
        object result = compute();
        Console.WriteLine($"{code[6..]} = {(result is Array items ? $"[{string.Join("|", items.Cast<object>())}]" : result)}");
    }
    catch (Exception e)
    {
        Console.WriteLine($"{code[6..]} throws {e.GetType().Name}: {e.Message}");
    }
}
