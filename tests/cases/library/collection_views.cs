// Collections seen through wrappers, through their non-generic interfaces, and through serialization.
using System.Collections;
using System.Collections.Concurrent;
using System.Collections.Frozen;
using System.Collections.Immutable;
using System.ComponentModel;
using System.Runtime.Serialization;

#pragma warning disable SYSLIB0050, SYSLIB0051
var whole = new ArrayList { 5, 4, 3, 2, 1 };
ArrayList range = whole.GetRange(1, 3);
range.Sort();
range.Add(9);
range.RemoveAt(0);
Show(() => $"{Join(whole)} | {Join(range)} | {range.IndexOf(9)}");
whole.Add(0);
Show(() => range.Count);
Show(() => ArrayList.FixedSize(whole).Add(1));
Show(() => ArrayList.ReadOnly(whole)[0] = 1);
var adapted = new List<int> { 2, 3, 1 };
ArrayList.Adapter(adapted).Reverse();
Show(() => Join(adapted));
Hashtable table = [], shared = Hashtable.Synchronized(table);
shared[1] = "one";
Show(() => $"{table[1]} {shared.IsSynchronized} {table.IsSynchronized}");

ICollection[] collections =
[
    new List<int> { 1, 2 }, new Queue<int>([1, 2]), new SortedSet<int> { 1, 2 }, new ConcurrentQueue<int>([1, 2]), ImmutableList.Create(1, 2),
    ImmutableArray.Create(1, 2), new Dictionary<int, int> { [1] = 2 }.Keys,
];
foreach (ICollection collection in collections)
{
    (Array, int)[] targets = [(new long[2], 0), (new int[2], 3), (new int[2], 2), (new string[2], 0), (new int[2, 2], 0)];
    Console.WriteLine(string.Join(" ", targets.Select(target => Outcome(() =>
    {
        collection.CopyTo(target.Item1, target.Item2);
        return Join(target.Item1);
    }))));
}
Show(() => ((IList)adapted.AsReadOnly()).Add("wrong type"));

var builder = ImmutableList.Create(1, 2, 3, 2).ToBuilder();
builder.Replace(3, 7);
builder.RemoveRange([2]);
Show(() => $"{Join(builder)} {builder.LastIndexOf(2, 2)} {builder.ItemRef(1)}");
var names = ImmutableDictionary.CreateBuilder<string, int>();
names["Ada"] = 1;
names.KeyComparer = StringComparer.OrdinalIgnoreCase;
Show(() => names.TryGetKey("ADA", out string actual) + actual);
Show(() => names.ToFrozenDictionary().GetAlternateLookup<ReadOnlySpan<char>>()["Ada Lovelace".AsSpan(0, 3)]);
BlockingCollection<int>[] queues = [new(1) { 1 }, new(1)];
Show(() => $"{BlockingCollection<int>.TryAddToAny(queues, 2)} {BlockingCollection<int>.TryAddToAny(queues, 3)}");
Show(() => (1, 2, 3, 4, 5, 6, 7, 8, 9).ToTuple().Rest);

var info = new SerializationInfo(typeof(Ages), new FormatterConverter());
new Dictionary<string, int>(StringComparer.OrdinalIgnoreCase) { ["ada"] = 36 }.GetObjectData(info, default);
var ages = new Ages(info);
Show(() => $"{info.MemberCount} {info.GetInt32("HashSize")} {ages.Count}");
ages.OnDeserialization(null);
Show(() => ages["ADA"]);
Show(() => $"{Join(new Pair())} {new BrowsableAttribute(true).IsDefaultAttribute()} {new DefaultValueAttribute(typeof(DayOfWeek), "Friday").Value}");

static string Join(IEnumerable items) => string.Join(",", items.Cast<object>());
static void Show(Func<object> probe) => Console.WriteLine(Outcome(probe));

static object Outcome(Func<object> probe)
{
    try { return probe(); }
    catch (Exception e) { return e.GetType().Name; }
}

class Ages(SerializationInfo info) : Dictionary<string, int>(info, default(StreamingContext));

class Pair : ReadOnlyCollectionBase
{
    public Pair() => InnerList.AddRange(new[] { 1, 2 });
}
