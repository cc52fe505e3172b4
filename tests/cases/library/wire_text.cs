// The small types that read and write protocols: Base64, Base64Url, Utf8, Ascii and IdnMapping.
using System.Buffers.Text;
using System.Globalization;
using System.Text;
using System.Text.Unicode;

static void Show(string label, Func<object> probe)
{
    try { Console.WriteLine($"{label}: {probe()}"); }
    catch (Exception e) { Console.WriteLine($"{label}: {e.GetType().Name}"); }
}

for (int length = 0; length < 6; length++)
{
    byte[] bytes = [.. Enumerable.Range(0, length).Select(i => (byte)(251 + i))], buffer = new byte[8];
    bytes.CopyTo(buffer, 0);
    Console.WriteLine($"{Base64.EncodeToUtf8InPlace(buffer, length, out int written)} {Encoding.ASCII.GetString(buffer, 0, written)} "
        + Base64Url.EncodeToString(bytes));
}
foreach (string text in new[] { "YWJj", "YWJjZA==", "YWJjZA", "YWJjZA=", "YWJjZB==", "YW Jj\nZGU=", "YQ==YQ==", "Y", "-_-_", "+/+/", "YQ%%" })
{
    byte[] utf8 = Encoding.ASCII.GetBytes(text), bytes = new byte[9];
    Console.WriteLine($"{Base64.DecodeFromUtf8(utf8, bytes, out int read, out int written)} {read} {written} {Base64.IsValid(text)} "
        + $"{Base64.DecodeFromUtf8(utf8, bytes.AsSpan(0, 3), out _, out written)} {written} {Base64Url.IsValid(text, out int size)} {size}");
    Show("  for URLs", () => Convert.ToHexString(Base64Url.DecodeFromChars(text)));
}

var room = new byte[24];
Console.WriteLine($"{Utf8.TryWrite(room, $"é{12,4:X}|{"€",-4}|{"u8"u8}{1.5}", out int count)} {Encoding.UTF8.GetString(room, 0, count)}");
Console.WriteLine($"{Utf8.TryWrite(room, $"{1,25}", out count)} {count} {Utf8.IsValid([0xC3])}");
Console.WriteLine($"{Utf8.FromUtf16("é\uD83D", room, out int used, out count, isFinalBlock: false)} {used} {count}");
Console.WriteLine($"{Ascii.ToUpper("abé", room, out count)} {count} {Ascii.EqualsIgnoreCase("GET"u8, "get")} {Ascii.Trim(" \ta \n")}");

var names = new IdnMapping();
string[] domains = ["Bücher.Example", "BÜCHER.de", "例え。テスト", "😀.", "a..b", "-a_b", "xn--é", "אב", "אa", "XN--BCHER-KVA.de", "xn--abc-"];
foreach (string domain in domains)
{
    Show(domain, () => names.GetAscii(domain));
    Show("  and back", () => names.GetUnicode(names.GetAscii(domain)));
    Show("  strictly", () => new IdnMapping { UseStd3AsciiRules = true }.GetAscii(domain));
}
