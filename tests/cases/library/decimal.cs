// Decimal arithmetic keeps the exact scale and rounding, on chosen and on random operands.
using System.Globalization;
using System.Numerics;
using System.Runtime.CompilerServices;

decimal[] values = [0m, 0.00m, 1m, -1.0m, 2.50m, 3m, 0.1m, -123.456m, 1e-28m, 4294967296.5m, 7.9228162514264337593543950335m,
    decimal.MaxValue];
foreach (decimal a in values)
    foreach (decimal b in values) Console.WriteLine($"{a} {b}: {Operations(a, b)}");

var random = new Random(7);
for (int block = 0; block < 10; block++)
{
    ulong hash = 0;
    for (int i = 0; i < 100; i++)
    {
        decimal a = Any(), b = Any();
        double real = (random.NextDouble() - 0.5) * Math.ScaleB(1, random.Next(-100, 96));
        string line = $"{a} {b}: {Operations(a, b)} {(double)a} {(float)a} {(decimal)real} {(decimal)(float)real}"
            + $" {decimal.Parse(a + (a.Scale > 0 ? "51" : ""))}"
            + $" {decimal.Round(a, random.Next(29), (MidpointRounding)random.Next(5))} {a.GetHashCode()}";
        // Any argument shows the lines behind the hashes.
        if (args.Length > 0) Console.WriteLine(line);
        foreach (char next in line) hash = hash * 31 + next;
    }
    Console.WriteLine(hash);
}

foreach (string format in new[] { "", "G3", "F0", "F4", "N2", "C", "P1", "E2", "0.00#", "#,##0.0;(0.0);zero", "R", "D" })
    Console.WriteLine($"{format}: {string.Join(" | ", values.Select(value => Try(() => value.ToString(format), false)))}");
string[] texts =
[
    "1,234.500", " -0.00 ", "5-", ".5", "1e3", "", "0.00000000000000000000000000005", "0.00000000000000000000000000015",
    "79228162514264337593543950335.4", "79228162514264337593543950335.5", "1.00000000000000000000000000000000",
    "0.000000000000000000000000000000",
];
foreach (string text in texts) Console.WriteLine($"'{text}': {Try(() => decimal.Parse(text))} {decimal.TryParse(text, out _)}");
foreach (decimal value in new[] { 2.5m, -2.5m, 3.5m, 2.51m, -0.4m })
    Console.WriteLine(string.Join(" ", Enumerable.Range(0, 5).Select(mode => Math.Round(value, (MidpointRounding)mode))));

decimal large = 1e20m, minusOne = -1m;
Show(() => decimal.Parse("1.5e3", NumberStyles.Float));
Show(() => decimal.Parse("15e-30", NumberStyles.Float));
Show(() => decimal.Parse("(¤1,000.10)", NumberStyles.Currency));
Show(() => decimal.GetBits(-123.456m));
Show(() => new decimal(1, 2, 3, true, 4));
Show(() => new decimal(1, 2, 3, true, 29));
Show(() => new decimal([1, 2, 3]));
Show(() => (int)large);
Show(() => (long)large);
Show(() => (byte)minusOne);
Show(() => (uint)minusOne);
Show(() => (ulong)(minusOne / 2));
Show(() => (char)(large / 2e18m));
Show(() => large / (minusOne + 1));
Show(() => large * large);
Show(() => new decimal(double.NaN));
Show(() => new decimal(1e29));
Show(() => new decimal(0.1f));
Show(() => new decimal(1.0 / 3));
Show(() => new decimal(1e15));
Show(() => new decimal(123456789f));
Show(() => (Math.Floor(-1.5m), Math.Ceiling(-1.5m), Math.Truncate(-1.5m), Math.Abs(-1.50m), Math.Sign(minusOne)));
Show(() => (Math.Max(1.0m, 1.00m), Math.Min(1.0m, 1.00m), decimal.MaxMagnitude(-2, 2), decimal.CopySign(3, -1), decimal.Clamp(5, 1, 2)));
Show(() => (decimal.IsInteger(2.00m), decimal.IsEvenInteger(2.00m), decimal.IsOddInteger(2.5m), decimal.IsCanonical(2.50m)));
Show(() => Math.Round(large, 29));
Show(() => large.CompareTo("x"));
Show(() => new HashSet<decimal> { 1m, 1.0m, 0m, -0.00m }.Count);
Show(() => Mean<decimal>([1.5m, 2.25m, 4m]));
Show(() => (decimal.CreateSaturating(1e40), decimal.CreateSaturating(double.NaN) == 0, decimal.CreateChecked(long.MinValue),
    decimal.CreateChecked(0.1f)));
Show(() => (byte.CreateSaturating(large), byte.CreateTruncating(300m), int.CreateChecked(-2.9m), double.CreateChecked(2.5m)));
Console.WriteLine(Try(() => int.CreateChecked(large), false));
Show(() => values.Take(8).Sum());
Show(() => values.Take(8).Average());
Show(() => values.Max());

decimal Any()
{
    int words = random.Next(5), low = words == 0 ? random.Next(1000) : random.Next() * 2;
    return new(low, words > 1 ? random.Next() * 3 : 0, words > 2 ? random.Next() * 2 >>> random.Next(32) : 0, random.Next(2) == 0,
        (byte)random.Next(29));
}

static string Operations(decimal a, decimal b) =>
    string.Join(" ", new Func<object>[] { () => a + b, () => a - b, () => a * b, () => a / b, () => a % b,
        () => a.CompareTo(b) }.Select(f => Try(f, false)));

static T Mean<T>(T[] items) where T : INumber<T> => items.Aggregate(T.Zero, (sum, item) => sum + item) / T.CreateChecked(items.Length);

static void Show(Func<object> compute, [CallerArgumentExpression(nameof(compute))] string code = "") =>
    Console.WriteLine($"{code[6..].Replace("\n    ", " ")} = {Try(compute)}");

static string Try(Func<object> compute, bool explain = true)
{
    try { return compute() is var value && value is Array items ? $"[{string.Join(", ", items.Cast<object>())}]" : $"{value ?? "null"}"; }
    catch (Exception e) { return e.GetType().Name + (explain ? ": " + e.Message.ReplaceLineEndings(" ") : ""); }
}
