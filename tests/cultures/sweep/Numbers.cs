using System.Globalization;
using System.Numerics;
using static Program;

static class Numbers
{
    public static void Of(CultureInfo culture)
    {
        ShowProperties(culture.NumberFormat, "NumberFormat.");
        foreach (string format in new[] { "G", "N", "C", "P", "F", "E3", "#,##0.0‰" })
        {
            object[] values = [1234567.891, -1234567.891m, -0.00001234f, -42, double.NegativeInfinity, BigInteger.Pow(-7, 25)];
            string[] texts = [.. values.Select(value => ((IFormattable)value).ToString(format, culture))];
            Show($"number {format}", () => texts);
            Show($"number {format} read", () => texts.Select(text => Answer(() => double.Parse(text, NumberStyles.Any, culture))));
        }
        string[] typed = ["1.5", "1,5", "-1 234", "1'234", "+7", "\u22127", "NaN", "∞", "-∞", "Infinity"];
        Show("typed doubles", () => typed.Select(text => Answer(() => double.Parse(text, culture))));
        Show("typed integers", () => typed.Select(text => Answer(() => long.Parse(text, culture))));

        var duration = -new TimeSpan(1, 2, 3, 4, 500);
        foreach (string format in new[] { "c", "g", "G" })
        {
            string text = duration.ToString(format, culture);
            Show($"duration {format}", () =>
                new[] { text, Answer(() => TimeSpan.Parse(text, culture)), Answer(() => TimeSpan.ParseExact(text, format, culture)) });
        }
        Show("typed durations", () => new[] { "1:2:3.5", "1:2:3,5", "1.2:3:4,5", "1.2:3:4.5" }.Select(text => Answer(() => TimeSpan.Parse(text, culture))));
    }
}
