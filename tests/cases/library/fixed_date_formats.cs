// The standard formats whose fields have fixed places, at the ends of their ranges and into spans that barely fit.
using System.Globalization;

var changed = (DateTimeFormatInfo)DateTimeFormatInfo.InvariantInfo.Clone();
changed.DateSeparator = ".";
DateTime leapDay = new DateTime(2024, 2, 29, 0, 5, 9).AddTicks(90_807);
ISpanFormattable[] values =
[
    DateTime.MinValue, DateTime.MaxValue, DateTime.SpecifyKind(leapDay, DateTimeKind.Utc), DateTimeOffset.MaxValue,
    new DateTimeOffset(leapDay, TimeSpan.FromMinutes(825)), new DateTimeOffset(999, 12, 31, 23, 50, 0, TimeSpan.FromMinutes(-30)),
];
foreach (ISpanFormattable value in values)
    foreach (string format in (string[])["o", "O", "s", "u", "r", "R", "G", null]) Show(value, format);
foreach (ISpanFormattable value in (ISpanFormattable[])[DateOnly.MinValue, DateOnly.FromDateTime(leapDay), TimeOnly.MinValue, TimeOnly.MaxValue])
    foreach (string format in (string[])["o", "R"]) Show(value, format);

void Show(ISpanFormattable value, string format)
{
    string text = value.ToString(format, CultureInfo.InvariantCulture);
    var buffer = new char[text.Length];
    bool fitsInLess = value.TryFormat(buffer.AsSpan(1), out int fewer, format, null);
    bool fits = value.TryFormat(buffer, out int written, format, null);
    Console.WriteLine($"{format}: {text} | {value.ToString(format, changed)} | {fitsInLess} {fewer} {fits} {written} {new string(buffer) == text}");
}
