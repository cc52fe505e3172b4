// Standard and custom numeric format strings, and parsing in each NumberStyles, over a grid of values.
using System.Globalization;

string[] formats =
[
    null, "G", "g3", "G1", "G17", "G20", "R", "F", "F0", "F1", "F5", "F25", "N", "N0", "N3", "E", "e0", "E2", "E20", "C", "C0", "P", "P1",
    "D", "D6", "X", "x4", "B", "B12", "Q", "0", "#", "00000", "0.0", "#.##", ".00", "#,##0.00", "#,#", "0,,.0", "#,##0,K", "0%", "0.0‰",
    "0.00E+00", "#e0", "00.0e-000", "0.0E0 E0", "(###) ###-####", "0.0;(0.0)", "0;neg;zero", "0;;z", ";", "'#'0\\0", "\"a;b\"0", "x", "abc",
    "0.#0#", "#0#.", "0.0.0", "0,0.0,0", ".e0", "F1000000000",
];
IFormattable[] values =
[
    0, 7, -42, 1234567, int.MinValue, (sbyte)-5, (byte)200, (short)-300, long.MaxValue, ulong.MaxValue, (nint)(-1),
    0.0, -0.0, 0.5, 2.5, -0.004, 0.125, 999.9996, 1234.5678, 1e-5, 0.0001, 1e15, 1e17, 123456789012345678.0, 1.0 / 3, 5e-324, 1e25,
    double.NaN, double.NegativeInfinity, 0.1f, -16777216f, 1e9f, 3.4e30f,
];
foreach (IFormattable value in values)
    Console.WriteLine(string.Join(" | ", formats.Select(format => Attempt(() => value.ToString(format, null)))));

var european = new NumberFormatInfo
{
    NumberDecimalSeparator = ",", NumberGroupSeparator = ".", NumberGroupSizes = [3, 2], NegativeSign = "~", CurrencySymbol = "€",
    CurrencyGroupSizes = [2, 0], CurrencyDecimalDigits = 1,
};
for (int pattern = 0; pattern <= 16; pattern++)
{
    (european.CurrencyNegativePattern, european.CurrencyPositivePattern) = (pattern, pattern % 4);
    (european.PercentNegativePattern, european.PercentPositivePattern, european.NumberNegativePattern) = (pattern % 12, pattern % 4, pattern % 5);
    Console.WriteLine(string.Format(european, "{0:C} | {1:C} | {0:P} | {1:P0} | {1:N} | {1:#,#.0} | {1}", 12.5, -12345678.25));
}
Console.WriteLine(double.Parse("~1.234,5", european));
var culture = (CultureInfo)CultureInfo.InvariantCulture.Clone();
culture.NumberFormat = european;
CultureInfo.CurrentCulture = culture;
Console.WriteLine($"{-1.5} {-3} {FormattableString.Invariant($"{-1.5}")}");
CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;

string[] texts =
[
    "", " ", "0", "-0", "+12", " 12 ", "- 1", "12-", "(12)", "(12", "1,234", ",1", "1.0", "1.5", ".5", "5.", ".", "1e3", "1E-2", "1e", "100e-2",
    "¤ -5", "5 ¤", "ff", "FFFFFFFF", "101", "255", "256", "2147483648", "-2147483648", "18446744073709551615", "18446744073709551616",
    "99999999999999999999x", "0000000000000000000000000000000000000001", "12\0", "1e400", "1e-400", "1e99999999999", "NaN", "-infinity",
    "0.1000000000000000055511151231257827", "16777217", "１",
];
NumberStyles[] styles =
    [NumberStyles.None, NumberStyles.Integer, NumberStyles.Float, NumberStyles.Any, NumberStyles.HexNumber, NumberStyles.BinaryNumber];
foreach (string text in texts)
{
    Console.WriteLine($"'{text.Replace('\0', '_')}': " + string.Join(" | ", styles.Select(style => string.Join(' ',
        Attempt(() => int.Parse(text, style)), Attempt(() => byte.Parse(text, style)), Attempt(() => ulong.Parse(text, style)),
        Attempt(() => double.Parse(text, style)), Attempt(() => float.Parse(text, style))))));
}

static object Attempt(Func<object> compute)
{
    try
    {
        return compute();
    }
    catch (Exception e)
    {
        return "!" + e.GetType().Name[0];
    }
}
