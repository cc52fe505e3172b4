// ConditionalWeakTable and DependentHandle. A stale word on the stack may keep a few objects, so deaths are counted among many.
using System.Runtime;
using System.Runtime.CompilerServices;

const int Many = 300;

var table = new ConditionalWeakTable<string, List<int>>();
string a = new('a', 1), b = new('b', 1), twin = new('a', 1);
table.Add(a, [1]);
Try("added twice", () => table.Add(a, []));
Try("null key", () => table.TryGetValue(null, out _));
Try("null callback", () => table.GetValue(a, null));
Show("keys are identities", () => (table.TryGetValue(twin, out _), table.TryAdd(twin, null), table.TryAdd(twin, [])));
Show("created", () => table.GetOrCreateValue(b) == table.GetOrAdd(b, _ => [2]));
table.AddOrUpdate(a, [3]);
Show("entries", () => string.Join(" ", table.Select(entry => $"{entry.Key}={entry.Value?.Sum()}")));
Show("removed", () => (table.Remove(a, out List<int> old), old[0], table.Remove(a)));
Show("a factory that adds", () => table.GetOrAdd(a, (key, number) => { table.Add(key, [number]); return [0]; }, 4)[0]);
using (IEnumerator<KeyValuePair<string, List<int>>> entries = table.AsEnumerable().GetEnumerator())
{
    Show("before the first", () => entries.Current);
    table.Remove(b);
    table.Add("later", []);
    while (entries.MoveNext()) Console.WriteLine($"still there: {entries.Current.Key}");
}
table.Clear();
Show("cleared", () => table.Count());
GC.KeepAlive((a, b, twin));

var cycles = new ConditionalWeakTable<object, object[]>();
object[] kept = [.. Enumerable.Range(0, Many).Select(_ => new object())];
for (int i = 0; i < Many; i++) cycles.Add(kept[i], [kept[i], i]);
Show("values that hold their keys die", () => MostlyDead(() => { object key = new(); cycles.Add(key, [key]); return key; }));
Show("those of live keys do not", () => kept.Index().All(it => cycles.TryGetValue(it.Item, out object[] value) && it.Index.Equals(value[1])));
Show("values die with their table", () => MostlyDead(() =>
{
    var own = new ConditionalWeakTable<object, object>();
    object value = new();
    own.Add(kept, value);
    return value;
}));
Show("removed values die", () => MostlyDead(() => { object[] value = [1]; cycles.Add(kept, value); cycles.Remove(kept); return value; }));

var links = new ConditionalWeakTable<object, object>();
object first = Chain(links);
GC.Collect();
int length = 0;
for (object link = first; links.TryGetValue(link, out link);) length++;
Show("a chain lives by its first key", () => length);

var handle = new DependentHandle(first, new string('d', 2));
GC.Collect();
Show("handle", () => (handle.IsAllocated, handle.Target == first, handle.Dependent));
handle.Dependent = 5;
Show("dependent set", () => handle.TargetAndDependent.Dependent);
Try("target set", () => handle.Target = kept);
handle.Target = null;
Show("target cleared", () => handle.TargetAndDependent);
handle.Dispose();
handle.Dispose();
Show("disposed", () => handle.Target);
var handles = new List<DependentHandle>();
Show("dependents that hold their targets die", () => MostlyDead(() => { object key = new(); handles.Add(new(key, new[] { key })); return key; }));
Show("and their handles are empty", () => handles.Count(it => it.Dependent is null) > Many * 0.9);
Show("generations", () => (GC.GetGeneration(kept) > 0, GC.GetTotalPauseDuration() > TimeSpan.Zero));

static object Chain(ConditionalWeakTable<object, object> links)
{
    object next = new();
    for (int i = 0; i < Many; i++)
    {
        object key = new();
        links.Add(key, next);
        next = key;
    }
    return next;
}

static bool MostlyDead(Func<object> make)
{
    WeakReference[] watched = [.. Enumerable.Range(0, Many).Select(_ => new WeakReference(make()))];

    // On .NET, a table's finalizer frees its handles.
    for (int i = 0; i < 3; i++)
    {
        GC.Collect();
        GC.WaitForPendingFinalizers();
    }
    return watched.Count(weak => weak.IsAlive) < Many / 10;
}

static void Show(string label, Func<object> compute)
{
    try { Console.WriteLine($"{label}: {compute() ?? "null"}"); }
    catch (Exception e) { Console.WriteLine($"{label}: {e.GetType().Name} {(e as ArgumentException)?.ParamName}".TrimEnd()); }
}

static void Try(string label, Action act) => Show(label, () => { act(); return "done"; });
