// Keys that all have the same fixed hash. tests/build/hash_flooding.rs counts the work, beside that for "ordinary" keys.
using System.Collections;
using System.Collections.Concurrent;
using System.Collections.Frozen;
using System.Collections.Immutable;
using System.Runtime.InteropServices;

// Either half of a pair leaves the fixed hash that ignores case in the same state.
(string, string)[] blocks =
[
    ("\u4F42\u4F11\u4E43\u4E00", "\u5132\u4FB0\u4E31\u6CCC"),
    ("\u4FA5\u502D\u4E6C\u6000", "\u4E8B\u4F56\u4E61\u9063"),
    ("\u500F\u50FC\u4FB7\u4E00", "\u4E34\u50AB\u4EF8\u7AE6"),
    ("\u4EE2\u50EE\u4EFB\u6000", "\u5031\u4E38\u4EB7\u8516"),
    ("\u4F1B\u4F77\u4F12\u6000", "\u5048\u5028\u4F0B\u8B46"),
    ("\u516D\u4F92\u5148\u4E00", "\u50AD\u514A\u50F9\u8D36"),
    ("\u4EA3\u4FAF\u4E49\u6000", "\u4F7C\u506F\u4E28\u9F86"),
    ("\u5052\u50F1\u4E6C\u6000", "\u4FF4\u50C0\u4E49\u80C9"),
    ("\u4EB6\u4FF2\u4ECD\u4E00", "\u4EE3\u51C1\u4EC9\u6A56"),
    ("\u4E26\u4F3F\u4E89\u6000", "\u4F61\u50BE\u4E80\u9F40"),
];
bool collide = !args.Contains("ordinary");
int count = args.Length == 0 ? 150 : 1 << blocks.Length;
string[] exact = [.. Enumerable.Range(0, count).Select(Exact)];
string[] caseless = [.. Enumerable.Range(0, count).Select(Caseless)];

Fill("default", exact, null);
Fill("ordinal", exact, StringComparer.Ordinal);
Fill("caseless", caseless, StringComparer.OrdinalIgnoreCase);
Part("objects", () => exact.ToDictionary(key => (object)key).Count);
Part("tuples", () => exact.Select(key => (key, 1)).ToHashSet().Count);
Part("records", () => exact.Select(key => new Named(key)).ToHashSet().Count);
Part("comparer", () => exact.ToHashSet(EqualityComparer<string>.Create((a, b) => a == b, key => key.GetHashCode())).Count);
if (args is ["codes"]) Console.WriteLine($"{"a".GetHashCode()}\n{StringComparer.OrdinalIgnoreCase.GetHashCode("a")}\n{HashCode.Combine(1)}");

void Part(string name, Func<object> work)
{
    if (args.Length == 0 || args[0] == name) Console.WriteLine($"{name}: {work()}");
}

void Fill(string kind, string[] keys, StringComparer comparer)
{
    Part($"dictionary/{kind}", () =>
    {
        var numbers = new Dictionary<string, int>(comparer) { ["gone"] = 0, ["kept"] = -1 };
        var spans = numbers.GetAlternateLookup<ReadOnlySpan<char>>();
        numbers.Remove("gone");
        foreach (string key in keys) CollectionsMarshal.GetValueRefOrAddDefault(numbers, key, out _) = numbers.Count;
        bool keepsComparer = numbers.Comparer.Equals((object)comparer ?? EqualityComparer<string>.Default);
        return (keys.Sum(key => spans[key]), numbers.Values.Skip(1).First(), numbers.ContainsKey("KEPT"), keepsComparer, keys.Count(numbers.Remove));
    });
    Part($"set/{kind}", () =>
    {
        var set = new HashSet<string>(comparer) { null };
        var spans = set.GetAlternateLookup<ReadOnlySpan<char>>();
        return (keys.Count(key => spans.Add(key)), keys.Count(new HashSet<string>(set, comparer).Contains), set.Contains(null));
    });
    Part($"ordered/{kind}", () => new OrderedDictionary<string, int>(keys.Select((key, index) => KeyValuePair.Create(key, index)), comparer).IndexOf(keys[^1]));
    Part($"concurrent/{kind}", () => new ConcurrentDictionary<string, int>(keys.Select((key, index) => KeyValuePair.Create(key, index)), comparer)[keys[^1]]);
    Part($"frozen/{kind}", () => keys.Count(keys.ToFrozenSet(comparer).Contains));
    Part($"immutable/{kind}", () => keys.ToImmutableHashSet(comparer).Count);
    Part($"hashtable/{kind}", () =>
    {
        var table = new Hashtable(comparer);
        foreach (string key in keys) table[key] = key;
        return table.Count;
    });
    Part($"grouping/{kind}", () => keys.GroupBy(key => key, comparer).Count());
    Part($"distinct/{kind}", () => keys.Concat(keys).Distinct(comparer).Count());
    Part($"join/{kind}", () => keys.Join(keys, key => key, key => key, (a, b) => a, comparer).Count());
}

// The second word of the key undoes what the first did to the state.
string Exact(int number)
{
    const ulong Length = 8, Multiplier = 0x9E3779B97F4A7C15;
    ulong state = (Length ^ (ulong)number) * Multiplier;
    ulong[] words = [(ulong)number, collide ? state ^ state >> 32 : 0];
    return string.Concat(words.SelectMany(word => Enumerable.Range(0, 4).Select(part => (char)(word >> 16 * part))));
}

string Caseless(int number) =>
    string.Concat(blocks.Select((pair, bit) => (number >> bit & 1) == 0 ? pair.Item1 : pair.Item2)).Insert(0, collide ? "" : "x");

record Named(string Name);
