// Where the library takes a short way, the results are those of the long one, and a program's selectors run as often as on .NET.
using System.Buffers.Text;
using System.Collections.Immutable;
using System.Globalization;
using System.Text;

static class Program
{
    static readonly Random random = new(3);
    static int calls;

    record Made(int Number, string Name, long? Extra);

    static void Main()
    {
        Queries();
        Sets();
        Texts();
        Reflection();
    }

    static int Counted(int value)
    {
        calls++;
        return value;
    }

    static void Show(string name, Func<object> query)
    {
        calls = 0;
        object result = query();
        Console.WriteLine($"{name}: {(result is IEnumerable<int> items ? string.Join(" ", items) : result)}, {calls} calls");
    }

    static void Queries()
    {
        List<int> list = [5, 13, 8, 23, 1, 43, 2];
        IEnumerable<int> plain = list, selected = list.Select(Counted), filtered = list.Where(x => Counted(x) > 1);
        foreach (var (kind, source) in new[] { ("list", plain), ("selected", selected), ("filtered", filtered), ("none", list.Take(0)) })
        {
            Show($"{kind} ordered last", () => source.OrderBy(x => Counted(x) % 5).LastOrDefault());
            Show($"{kind} descending last", () => source.OrderByDescending(x => x % 2).ThenBy(x => x % 5).LastOrDefault());
            Show($"{kind} ordered count", () => source.OrderBy(Counted).Count());
            Show($"{kind} ordered contains", () => source.OrderBy(Counted).Contains(8));
            Show($"{kind} reversed", () => source.Reverse());
            Show($"{kind} reversed take", () => source.Reverse().Take(2));
            Show($"{kind} reversed third", () => source.Reverse().ElementAtOrDefault(2));
            Show($"{kind} reversed last", () => source.Reverse().LastOrDefault());
            Show($"{kind} reversed count", () => source.Reverse().Count());
            Show($"{kind} reversed contains", () => source.Reverse().Contains(8));
            Show($"{kind} joined count", () => source.Concat(list).Append(1).Count());
            Show($"{kind} joined contains", () => source.Concat(source).Prepend(99).Contains(8));
            Show($"{kind} joined last", () => list.Concat(source).Concat(list.Take(0)).Last());
            Show($"{kind} joined list", () => source.Concat(list).ToList());
            Show($"{kind} flattened count", () => list.Take(2).SelectMany(_ => source).Count());
            Show($"{kind} flattened list", () => list.Take(2).SelectMany(_ => source).ToList());
            Show($"{kind} slices", () => source.Skip(5).Take(9).ToArray().Concat(source.Skip(9).ToList()));
            Show($"{kind} last three", () => source.TakeLast(3));
            Show($"{kind} from end", () => source.Take(^9..^2).Concat(source.Take(^3..6)).Concat(source.Take(^2..^9)));
            Show($"{kind} unions", () => source.Union([8, 9]).Union([9, 10, 5]));
        }
        Show("last match in an array", () => list.ToArray().Where(x => Counted(x) > 20).Last());
        Show("last match selected", () => list.Where(x => Counted(x) > 20).Select(Counted).Last());
        Show("no last match", () => list.Where(x => Counted(x) > 90).LastOrDefault());
        Show("slice count", () => (list.Skip(2).Count(), list.Skip(9).Count(), list.Take(3).Count()));
        Show("range", () => new[] { int.MinValue, -3, -2, 2, 3 }.Where(x => Enumerable.Range(-2, 5).Contains(x)));
        var names = new HashSet<string>(["a"], StringComparer.OrdinalIgnoreCase);
        Show("set's own equality", () => (names.Order().Contains("A"), names.Reverse().Contains("A"), names.Concat(["b"]).Contains("A")));
        Show("other equality", () => string.Concat(names.Union(["A", "b"], names.Comparer).Union(["A", "B"])));
    }

    static void Sets()
    {
        var few = ImmutableSortedSet.Create<string>(StringComparer.OrdinalIgnoreCase, "a", "d");
        var more = ImmutableSortedSet.Create<string>(StringComparer.OrdinalIgnoreCase, "A", "B", "C");
        Console.WriteLine($"{string.Concat(few.Union(more))} {string.Concat(more.Union(few))}");
        var sorted = new SortedSet<int>(Enumerable.Range(0, 20));
        SortedSet<int> view = sorted.GetViewBetween(5, 9), copy = new(sorted), rest = [7, 9, 30];
        Console.WriteLine($"{view.Count} {sorted.Remove(7)} {view.Count} {view.Add(7)} {view.Count} {sorted.Remove(9)} {copy.Sum()}");
        rest.ExceptWith(sorted);
        sorted.Clear();
        Console.WriteLine($"{string.Join(" ", rest)} {view.Count} {copy.Add(-1)} {copy.Remove(10)} {string.Join(" ", copy)}");
        var shared = new System.Collections.Concurrent.ConcurrentDictionary<int, int>(copy.ToDictionary(key => key));
        Console.WriteLine(shared.Count(pair => shared.TryRemove(pair.Key, out _) && shared.TryAdd(pair.Key, 0)));
        Console.WriteLine(string.Join(" ", copy.ToImmutableList().Reverse(2, 5).Sort(4, 6, null).RemoveAll(item => item > 12)));
        ImmutableHashSet<int> hashed = [1, 2];
        Console.WriteLine(ImmutableHashSet<int>.Empty.Union(hashed) == hashed);
        Console.WriteLine(string.Join(" ", Enumerable.Range(0, 200).Select(_ => random.Next(20)).ToList().ToImmutableSortedSet()));
    }

    static void Digest(string name, int count, Func<string> next)
    {
        long digest = 0;
        for (int i = 0; i < count; i++) digest = next().Aggregate(digest, (sum, letter) => sum * 31 + letter);
        Console.WriteLine($"{name}: {digest:x}");
    }

    static double Real()
    {
        double value = random.NextInt64(1L << random.Next(1, 55)) / Math.Pow(10, random.Next(20));
        return random.Next(6) switch { 0 => Math.BitIncrement(value), 1 => -value, 2 => random.Next(9999) / 16.0, _ => value };
    }

    static byte[] Bytes(int count)
    {
        var bytes = new byte[count];
        random.NextBytes(bytes);
        return bytes;
    }

    static string Damaged(string text) =>
        text == "" || random.Next(2) == 0 ? text : new StringBuilder(text) { [random.Next(text.Length)] = " =-_+xgG:\u0130"[random.Next(10)] }.ToString();

    static void Texts()
    {
        int scale = int.Parse(Environment.GetCommandLineArgs().ElementAtOrDefault(1) ?? "1");
        Digest("shortest", 500 * scale, () => Real().ToString());
        Digest("fixed", 500 * scale, () => Real().ToString($"{"FNP"[random.Next(3)]}{random.Next(9)}"));
        Digest("custom", 100 * scale, () => Real().ToString("#,##0.0##") + Real().ToString("G15") + Real().ToString("E14"));
        Digest("parsed", 300 * scale, () => BitConverter.DoubleToInt64Bits(double.Parse($"{Real():F3}e{random.Next(-25, 25)}")).ToString());
        Digest("wide", 100 * scale, () => $"{(Int128)(Real() * 1e25)} {(UInt128)(Real() * 1e25)} {(Int128)Real()}");
        Digest("negative", 100 * scale, () => $"{long.TryParse(Damaged($"-{random.Next(300)}"), out long x)}{x} "
            + $"{byte.TryParse($"-{random.Next(2)}", out byte y)}{y} {sbyte.TryParse($"-{random.Next(126, 131)}", out sbyte z)}{z}");
        Digest("room", 50 * scale, () =>
        {
            var room = new char[random.Next(6)];
            return $"{random.Next(-99, 9999).TryFormat(room, out int written)} {new string(room, 0, written)}";
        });
        Digest("guids", 100 * scale, () => Guid.TryParse(Damaged(new Guid(Bytes(16)).ToString("DNBP"[random.Next(4)].ToString())), out Guid id)
            ? id.ToString("X") : "no");
        Digest("base 64", 100 * scale, () =>
        {
            string text = Convert.ToBase64String(Bytes(random.Next(120)), (Base64FormattingOptions)random.Next(2));
            var room = new byte[random.Next(150)];
            return $"{text} {Convert.TryFromBase64String(Damaged(text), room, out int count)} {Convert.ToHexString(room, 0, count)} "
                + Convert.ToHexString(Base64Url.DecodeFromChars(Base64Url.EncodeToString(Bytes(room.Length))));
        });
        Digest("UTF-16", 40, () =>
        {
            string text = Encoding.Unicode.GetString(Bytes(random.Next(80)));
            return BitConverter.ToString(Encoding.Unicode.GetBytes(text + "\uD800")) + new Guid(Bytes(16), bigEndian: true).ToByteArray(true)[5];
        });
        Digest("categories", 500, () =>
        {
            char letter = (char)(random.Next(3) * 512 + random.Next(0xE0, 0x100));
            return $"{char.GetUnicodeCategory(letter)}{char.ToUpperInvariant(letter)}{char.ToLowerInvariant(letter)}";
        });
        Console.WriteLine(string.Concat(Enumerable.Range(0, 128).Select(code => (char)('A' + (int)CharUnicodeInfo.GetUnicodeCategory(code)))));
        Console.WriteLine(new DateTime(2024, 3, 5).AddTicks(1200).ToString("""yyyy'-'MM''' 'dd"'"'\''FFFFFF"""));
    }

    static int Depth(int levels, string name, ref int total)
    {
        if (levels == 0) return name.Length;
        object[] args = [levels - 1, name + "x", total + 1];
        int below = (int)typeof(Program).GetMethod(nameof(Depth), (System.Reflection.BindingFlags)0x28).Invoke(null, args);
        total = (int)args[2] + name.Length;
        return below + levels;
    }

    // A call must see nothing of the arguments of an earlier call, or of one that is under way.
    static void Reflection()
    {
        var make = typeof(Made).GetConstructor([typeof(int), typeof(string), typeof(long?)]);
        for (int round = 0; round < 3; round++)
        {
            int total = 0;
            Console.WriteLine($"{make.Invoke([7, "a", 9L])} {make.Invoke([null, null, null])} {Depth(4, "", ref total)} {total}");
        }
    }
}
