// Common cases that the library answers by a shorter way, beside the cases just outside them.

using System.Numerics;

enum Wide : long { Far = long.MinValue }
enum Plain { Minus = -1, Zero }
enum Narrow : sbyte { Minus = -1 }

static class Program
{
    /// <summary>The element is found wherever it is, and one that shares only some of its bytes is not.</summary>
    static int Misses<T>(T wanted, T lookalike) where T : IBinaryInteger<T>
    {
        int misses = 0;
        foreach (int length in new[] { 9, 10, 11, 20, 21, 40, 79, 80, 81, 145, 200 })
        {
            T[] items = [.. Enumerable.Repeat(lookalike, length)];
            if (Array.IndexOf(items, wanted) != -1) misses++;
            for (int at = length - 1; at >= 0; at--)
            {
                items[at] = wanted;
                if (Array.IndexOf(items, wanted) != at) misses++;
            }
        }
        return misses;
    }

    static void Show(Func<object> attempt)
    {
        try { Console.WriteLine(attempt()); }
        catch (Exception error) { Console.WriteLine(error.GetType().Name); }
    }

    static void Main()
    {
        Console.WriteLine($"{Misses<byte>(1, 2)} {Misses<short>(0x101, 1)} {Misses(0x10001, 1)} {Misses(1L << 32, 0)} {Misses(1L, 0)}");
        Console.WriteLine(Enumerable.Range(0, 150).Count(at =>
            (new string('a', at) + "abc" + new string('c', 150)).IndexOf("abc", StringComparison.Ordinal) == at));

        foreach (double value in new[] { 0, 5e-324, 1e-25, 0.0049999, 0.005, 0.125, 0.375, 0.5, 1.5, -2.5, 99.995, 999.9996,
            4503599627370495.5, 9e15, 2e19 })
            Console.WriteLine($"{value:F0} {value:F2} {value:N3} {value:P1} {value:F19} {value:F20} {(float)value:F2}");
        Console.WriteLine(string.Join(' ', new[] { "1e-310", "12345e300", "0.00001", "7", "1e-99999", "5e10" }.Select(double.Parse)));
        Console.WriteLine($"{0} {9} {10} {100} {12345} {ulong.MaxValue} {long.MinValue} {new DateTime(987, 6, 5):yyyy-MM-dd y yyy}");
        Console.WriteLine($"{1m / 3} {1m / 8} {10m / 0.003m} {decimal.MaxValue / 5} {184467440737095516160m / 1e10m} {1e20m / 64}");
        Console.WriteLine($"{Wide.Far} {Plain.Minus} {(Plain)(-2)} {Plain.Minus:X} {Narrow.Minus:X} {Plain.Minus.CompareTo(Plain.Zero)}");

        int[] numbers = [3, int.MinValue, 7, int.MaxValue, 0];
        var list = new List<long> { -5, -9, -1, 99 };
        list.RemoveAt(3);
        Console.WriteLine($"{numbers.Min()} {numbers.Max()} {list.Min()} {list.Max()} "
            + $"{numbers.Skip(4).Max()} {numbers.GroupBy(n => n > 0).Max(g => g.Min())}");
        Console.WriteLine(((int[])(object)new uint[] { 1, uint.MaxValue }).Max());
        Show(() => new int[0].Min());
        Show(() => new List<long>().Max());
        Show(() => ((int[])null).Max());

        byte[] bytes = [.. Enumerable.Range(0, 768).Select(n => (byte)(n / 3))];
        string wrapped = Convert.ToBase64String(bytes, Base64FormattingOptions.InsertLineBreaks);
        Console.WriteLine(Convert.FromBase64String(wrapped).SequenceEqual(bytes));
        Console.WriteLine(string.Concat(Enumerable.Range(33, 300).Select(c => (char)c)
            .Where(c => Convert.TryFromBase64String($"{c}AAA", bytes, out _))));
        Show(() => Convert.FromBase64String("QQ = =").Length);
        Show(() => Convert.FromBase64String("QQ=Q").Length);
    }
}
