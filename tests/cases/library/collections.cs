// List, Dictionary, HashSet, Stack and Queue: results, enumeration order, capacities, version checks and errors.
using System.Collections;
using System.Runtime.InteropServices;

Lists();
Dictionaries();
Sets();
StacksAndQueues();
NonGeneric();
Churn();

static void Show(params object[] values) => Console.WriteLine(string.Join(" | ", values.Select(Text)));
static string Text(object value) => value is IEnumerable items and not string ? string.Join(",", items.Cast<object>()) : $"{value}";

static void Try(Action action)
{
    try { action(); Console.WriteLine("no error"); }
    catch (Exception error) { Console.WriteLine($"{error.GetType().Name}: {error.Message}"); }
}

static IEnumerable<T> Lazy<T>(params T[] items)
{
    foreach (T item in items) yield return item;
}

static void Lists()
{
    var list = new List<int>();
    Show(Enumerable.Range(0, 20).Select(i => { list.Add(i * 7 % 10); return list.Capacity; }).Distinct());
    list.RemoveRange(12, 8);
    list.InsertRange(2, list);
    list.InsertRange(1, Lazy(-1, -2));
    list.AddRange([100, 200]);
    list.Insert(list.Count, 5);
    Show(list, list.Capacity, list.RemoveAll(x => x % 2 == 0), list.Remove(7), list.Remove(77));
    Show(list.IndexOf(7), list.IndexOf(7, 5), list.IndexOf(7, 0, 1), list.LastIndexOf(1), list.LastIndexOf(1, 4), list.LastIndexOf(9, 3, 2));
    Show(list.Find(x => x > 5), list.FindLast(x => x > 5), list.FindIndex(3, x => x > 5), list.FindLastIndex(x => x < 0), list.FindAll(x => x > 5));
    Show(list.Exists(x => x == 3), list.TrueForAll(x => x > 0), list.ConvertAll(x => x / 2.0), list.GetRange(1, 3), list[2..^8]);
    list.Reverse(1, 4);
    Show(list);
    list.Sort((a, b) => b - a);
    Show(list);
    list.Sort();
    list.TrimExcess();
    Show(list, list.Capacity, list.BinarySearch(-1), list.BinarySearch(4), list.EnsureCapacity(15), new List<int>(Lazy(1, 2, 3, 4, 5)).Capacity);
    CollectionsMarshal.SetCount(list, 3);
    CollectionsMarshal.AsSpan(list)[0] = 42;
    Show(list, list.AsReadOnly().Count, new List<int>([1, 2, 3]).Capacity, new List<string> { null, "a" }.IndexOf(null));
    Show(new List<int>().LastIndexOf(1), new List<int>().FindLastIndex(x => true), new List<double> { double.NaN }.Contains(double.NaN));
    Try(() => _ = list[3]);
    Try(() => list[-1] = 0);
    Try(() => list.Insert(4, 0));
    Try(() => list.InsertRange(4, list));
    Try(() => list.RemoveAt(3));
    Try(() => list.RemoveRange(2, 2));
    Try(() => list.GetRange(-1, 2));
    Try(() => list.IndexOf(1, 4));
    Try(() => list.FindIndex(1, 3, x => true));
    Try(() => list.Capacity = 1);
    Try(() => list.AddRange((IEnumerable<int>)null));
    Try(() => _ = new List<int>(-1));
    Try(() => list.CopyTo(new int[2]));
    Try(() => list.ForEach(list.Add));
    Try(() => { foreach (int item in list) list[0] = item; });
    Try(() => { foreach (int item in list) list.RemoveAll(x => false); });
    Try(() => { foreach (int item in list) list.EnsureCapacity(100); });
    Try(() => ((IList<int>)list.AsReadOnly()).Add(1));
    Try(() => ((IList<int>)list.AsReadOnly())[0] = 1);
}

static void Dictionaries()
{
    var map = new Dictionary<int, string>();
    Show(Enumerable.Range(0, 5000).Select(i => { map[i << 16] = ""; return map.Capacity; }).Distinct());
    Show(Enumerable.Range(0, 40).Select(i => new Dictionary<int, int>((int)Math.Pow(1.37, i)).Capacity));
    map = Enumerable.Range(0, 8).ToDictionary(i => i * 10, i => "v" + i);
    map.Remove(20);
    map.Remove(50, out string removed);
    map.Remove(0);
    map[1] = "a";
    map.Add(2, null);
    Show(map, removed, map.TryAdd(1, "b"), map.ContainsValue(null), map.GetValueOrDefault(9, "none"), map.Keys.Contains(2), map.Values.Count);
    var copy = new Dictionary<int, string>(map) { [3] = "c" };
    map[3] = "c";
    Show(map.Keys, copy.Keys, map.EnsureCapacity(30));
    foreach (int key in map.Keys) if (key % 20 == 0) map.Remove(key); else map[key] = "x";
    map.TrimExcess();
    map[4] = "d";
    Show(map, map.Capacity);
    Try(() => { foreach (var pair in map) map[pair.Key + 1000] = ""; });
    Try(() => { foreach (var value in map.Values) map.Clear(); });
    Try(() => _ = map[5]);
    Try(() => ((ICollection<int>)map.Keys).Add(1));
    Try(() => ((ICollection<string>)map.Values).Clear());
    Try(() => copy.Keys.CopyTo(new int[2], 0));
    Try(() => _ = new Dictionary<int, int>(-1));

    var words = new Dictionary<string, int>(StringComparer.OrdinalIgnoreCase) { ["One"] = 1, ["two"] = 2, ["ONE"] = 11 };
    CollectionsMarshal.GetValueRefOrAddDefault(words, "Three", out bool existed) += 3;
    CollectionsMarshal.GetValueRefOrNullRef(words, "TWO")++;
    ICollection<KeyValuePair<string, int>> pairs = words;
    Show(pairs.Contains(new("one", 11)), pairs.Remove(new("one", 1)), pairs.Remove(new("one", 11)), words, existed, pairs.IsReadOnly);
    Show(((IReadOnlyDictionary<string, int>)words).Values, words.AsReadOnly().Keys, new Dictionary<string, int>().Comparer == EqualityComparer<string>.Default);
    Try(() => words.Add("TWO", 0));
    Try(() => words.ContainsKey(null));
    Try(() => ((IDictionary<string, int>)words.AsReadOnly()).Remove("two"));

    var counts = new Dictionary<string, int> { ["b"] = 10 };
    var bySpan = counts.GetAlternateLookup<ReadOnlySpan<char>>();
    for (int i = 0; i < 6; i++) CollectionsMarshal.GetValueRefOrAddDefault(bySpan, "abcabd".AsSpan(i, 1), out _)++;
    Show(bySpan.Remove("c".AsSpan()), counts, counts["a"], words.GetAlternateLookup<ReadOnlySpan<char>>()["THREE".AsSpan()]);
    Try(() => counts.GetAlternateLookup<int>());
    Show(new Dictionary<(int, string), DayOfWeek> { [(1, "a")] = DayOfWeek.Friday }[(1, "a")], new Dictionary<double, int> { [0.0] = 1, [-0.0] = 2 });
}

static void Sets()
{
    foreach (IEnumerable<int> other in new[] { Lazy(9, 2, 8, 2, 4), new HashSet<int> { 9, 2, 8, 4 }, Lazy<int>(), Lazy(5, 4, 3, 2, 1, 1), Lazy(1, 1) })
    {
        HashSet<int> After(Action<HashSet<int>> change)
        {
            var set = new HashSet<int> { 1, 2, 3, 4, 5 };
            change(set);
            set.UnionWith([70, 80]);
            return set;
        }

        Show(After(s => s.UnionWith(other)), After(s => s.IntersectWith(other)), After(s => s.ExceptWith(other)), After(s => s.SymmetricExceptWith(other)));
        HashSet<int> five = [1, 2, 3, 4, 5];
        Show(five.IsSubsetOf(other), five.IsProperSubsetOf(other), five.IsSupersetOf(other), five.IsProperSupersetOf(other), five.SetEquals(other), five.Overlaps(other));
    }
    var names = new HashSet<string>(StringComparer.OrdinalIgnoreCase) { "Ann", null, "Bo", "ANN", null, "Cy" };
    Show(names.Count, names.TryGetValue("bo", out string actual), actual, names.RemoveWhere(name => name?.Length != 2), names.Contains(null));
    Show(new HashSet<string>(names, names.Comparer) { "Di" }, new HashSet<string>(names) { "Di" }, new HashSet<int>(new int[100]).Capacity);
    Show(HashSet<int>.CreateSetComparer().Equals([1, 2], [2, 1]));
    Try(() => { foreach (string name in names) names.Add(name + "!"); });
    Try(() => names.IsSubsetOf(null));
}

static void StacksAndQueues()
{
    var stack = new Stack<string>(["a", "b", "c"]);
    stack.Push("d");
    Show(stack.Pop(), stack.Peek(), stack, stack.ToArray(), new Stack<string>(stack), stack.Contains("a"), stack.Contains("d"), stack.Capacity);
    Try(() => { foreach (string item in stack) stack.Pop(); });
    stack.Clear();
    Show(stack.TryPop(out string top), top, stack.TryPeek(out _));
    Try(() => stack.Pop());

    var queue = new Queue<int>(3);
    for (int i = 0; i < 12; i++)
    {
        queue.Enqueue(i);
        if (i % 3 == 1) queue.Dequeue();
        Show(queue, queue.ToArray().Sum(), queue.Capacity, queue.Contains(i), queue.Contains(2));
    }
    Try(() => { foreach (int item in queue) queue.Enqueue(item); });
    queue.TrimExcess();
    Show(queue, queue.Capacity, queue.Peek());
    queue.Clear();
    Try(() => queue.Dequeue());
}

static void NonGeneric()
{
    IList list = new List<int> { 1 };
    Show(list.Add(2), list.Contains("2"), list.IndexOf(2), list.IsFixedSize, list[1], list.Count, list);
    Try(() => list.Add("three"));
    Try(() => list.Add(null));
    IDictionary map = new Dictionary<string, int> { ["a"] = 1 };
    map["b"] = 2;
    foreach (DictionaryEntry entry in map) Show(entry.Key, entry.Value);
    var boxes = new object[3];
    map.CopyTo(boxes, 1);
    Show(map[1], map["c"], map.Contains("a"), map.Keys, boxes, (IEnumerable)map);
    Try(() => map.Add(1, 1));
}

// Removals and insertions at random: the checksum depends on the order of enumeration.
static void Churn()
{
    var map = new Dictionary<long, int>();
    var set = new HashSet<string>();
    uint state = 1;
    for (int i = 0; i < 20000; i++)
    {
        state = state * 1664525 + 1013904223;
        long key = (long)(state >> 22) << 33;
        if (!map.Remove(key)) map.Add(key, i);
        if (!set.Add($"{state >> 24}")) set.Remove($"{state >> 24}");
    }
    Show(map.Count, map.Aggregate(0L, (sum, pair) => sum * 31 + pair.Key + pair.Value), set.Count, set.Take(12));
}
