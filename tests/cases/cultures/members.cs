// Each kind of member that takes a culture or a StringComparison obeys it, and the current culture flows across awaits.
// lang: tr_TR.UTF-8
using System.Collections;
using System.Globalization;
using System.Numerics;
using System.Text;
using System.Threading.Tasks;

const string text = "İki cafe\u0301 ılık CAFÉ";
foreach (var how in Enum.GetValues<StringComparison>())
{
    ReadOnlySpan<char> span = text;
    Console.WriteLine($"{how}: {text.IndexOf("café", how)} {text.LastIndexOf("café", 12, how)} {text.IndexOf('é', how)} {text.Contains("ILIK", how)}"
        + $" {text.StartsWith("iki", how)} {text.EndsWith("e\u0301", how)} {text.Replace("café", "çay", how)} {"I".Equals("ı", how)}"
        + $" {Math.Sign(string.Compare("xa", 1, "xB", 1, 5, how))} {span.IndexOf("café", how)} {Math.Sign(span.CompareTo("j", how))}"
        + $" {"é".GetHashCode(how) == "e\u0301".GetHashCode(how)} {StringComparer.FromComparison(how).Equals("i", "İ")}");
}
Console.WriteLine($"unasked: {text.Contains("café")} {text.Replace("café", "çay") == text} {text.IndexOf("café", 1)} {text.LastIndexOf("café")}");

Span<char> upper = stackalloc char[2];
"iı".AsSpan().ToUpper(upper, null);
Console.WriteLine($"casing: {"iı".ToUpper()} {upper} {char.ToUpper('i')} {char.ToLower('I')} {"iI".ToUpperInvariant()}");
Console.WriteLine($"old comparers: {Comparer.Default.Compare("ç", "d")} {new CaseInsensitiveComparer().Compare("I", "ı")} {CaseInsensitiveComparer.DefaultInvariant.Compare("I", "ı")}");

var day = new DateTime(2024, 3, 5, 14, 7, 9);
Console.WriteLine($"values: {(Half)1.5} {new Complex(1.5, 2)} {new Vector2(1.5f, 2)} {(1.5, 2.5m)} {TimeSpan.FromSeconds(1.5):g} {Convert.ToDouble("1,5") * 2}");
Console.WriteLine($"for programs: {day:r} {day:s} {DateOnly.FromDateTime(day):r} {TimeOnly.FromDateTime(day):o} {TimeSpan.FromSeconds(1.5)}");
Span<byte> bytes = stackalloc byte[16];
1.5.TryFormat(bytes, out int written);
Console.WriteLine($"in UTF-8: {Encoding.UTF8.GetString(bytes[..written])} {double.Parse("2,25"u8) * 4}");

// Swedish has a minus sign of its own, and Thai counts years from another start.
await InCulture("sv-SE", () => $"{-5} {new StringBuilder().Append(-5L)} {int.Parse("-5") + 6} {Enum.Parse<DayOfWeek>("-1") + 2}");
await InCulture("th-TH", () => $"{day:yyyy} {day:o} {DateOnly.FromDateTime(day):o} {DateTime.Parse("5/3/2567").Year}");
await InCulture("he-IL", () => $"{Convert.ToString(-5, 10)} {Enum.Parse<Unsigned>("+1")}");

// Swedish puts ä after z, but a list stays in the order that it was made in.
var sorted = new SortedList { ["ä"] = 1, ["b"] = 2, ["z"] = 3 };
await InCulture("sv-SE", () => $"{sorted.IndexOfKey("ä")}");
Console.WriteLine($"afterwards: {CultureInfo.CurrentCulture}");

static async Task InCulture(string name, Func<string> describe)
{
    CultureInfo.CurrentCulture = new(name);
    await Task.Yield();
    Console.WriteLine($"{CultureInfo.CurrentCulture}: {await Task.Run(describe)}");
}

enum Unsigned : uint { Zero, One }
