// The sorted, linked, observable, non-generic, concurrent, immutable and frozen collections.
using System.Collections;
using System.Collections.Concurrent;
using System.Collections.Frozen;
using System.Collections.Immutable;
using System.Collections.ObjectModel;
using System.ComponentModel;

Sorted();
Linked();
Heaps();
Models();
NonGeneric();
Concurrent();
Immutable();

static void Show(params object[] values) => Console.WriteLine(string.Join(" | ", values.Select(Text)));
static string Text(object value) => value is IEnumerable items and not string ? string.Join(",", items.Cast<object>()) : $"{value}";

static void Try(Action action)
{
    try { action(); Console.WriteLine("no error"); }
    catch (Exception error) { Console.WriteLine($"{error.GetType().Name}: {error.Message}"); }
}

static IEnumerable<int> Noise(int count, int bound)
{
    for (uint state = 7; count-- > 0; state = state * 1664525 + 1013904223) yield return (int)(state >> 8) % bound;
}

static int Digest(IEnumerable<int> items) => items.Aggregate(0, (sum, item) => sum * 31 + item);

static void Sorted()
{
    var set = new SortedSet<int>();
    foreach (int item in Noise(5000, 700)) if (!set.Add(item)) set.Remove(item);
    Show(set.Count, Digest(set), Digest(set.Reverse()), set.Min, set.Max);
    set = [10, 20, 30, 40, 50];
    SortedSet<int> view = set.GetViewBetween(15, 40);
    set.Add(25);
    view.Remove(30);
    Show(view, view.Count, view.Min, view.Max, view.Reverse(), view.Contains(10), set, set.GetViewBetween(11, 19), set.GetViewBetween(11, 19).Max);
    Try(() => view.Add(41));
    Try(() => set.GetViewBetween(2, 1));
    Try(() => { foreach (int item in set) set.Remove(item); });
    view.Clear();
    set.SymmetricExceptWith([1, 50, 1, 2]);
    Show(set, set.IsProperSupersetOf([1, 1]), set.SetEquals([2, 1]), set.Overlaps([7]), set.IsSubsetOf([1, 2, 3]));

    var byName = new SortedDictionary<string, int>(Comparer<string>.Create((a, b) => string.CompareOrdinal(b, a))) { ["a"] = 1, ["c"] = 3, ["b"] = 2 };
    Show(byName, byName.Keys, byName.Values.Sum(), byName.ContainsValue(2), byName.Remove("z"), byName.First());
    Try(() => byName.Add("a", 5));
    Try(() => _ = byName["z"]);
    Try(() => { foreach (string key in byName.Keys) byName[key] = 0; });

    var list = new SortedList<int, string> { [5] = "e", [1] = "a", [3] = "c" };
    list.SetValueAtIndex(0, "A");
    Show(list, list.Keys[1], list.Values[2], list.IndexOfKey(4), list.Keys.IndexOf(5), list.IndexOfValue("c"), list.Capacity);
    Try(() => list.Add(3, ""));

    var ordered = new OrderedDictionary<string, int> { ["x"] = 1, ["y"] = 2, ["z"] = 3 };
    ordered.Insert(1, "w", 9);
    ordered.Remove("x");
    ordered.SetAt(2, "v", 7);
    foreach (string key in ordered.Keys) ordered[key]++;
    Show(ordered, ordered.IndexOf("y"), ordered.GetAt(0), ordered.Values, ordered.ContainsKey("z"));
    Try(() => ordered.Add("y", 0));
}

static void Linked()
{
    var list = new LinkedList<string>(["b", "d", "b"]);
    LinkedListNode<string> node = list.AddAfter(list.First, "c");
    list.AddBefore(list.FindLast("b"), "e");
    list.Remove(node);
    list.AddFirst(node);
    list.RemoveLast();
    Show(list, list.Count, node.Previous, node.Next.Value, list.Last.Next, list.Remove("x"), list.Contains("d"));
    Try(() => list.AddLast(node));
    Try(() => list.Remove(new LinkedListNode<string>("b")));
    Try(() => { foreach (string item in list) list.AddLast(item); });
    list.Clear();
    Show(node.List, node.Next);
    Try(list.RemoveFirst);
}

static void Heaps()
{
    static IEnumerable<int> Drain(PriorityQueue<int, int> queue)
    {
        while (queue.TryDequeue(out int element, out _)) yield return element;
    }

    var queue = new PriorityQueue<int, int>();
    foreach (var (index, priority) in Noise(40, 4).Index()) queue.Enqueue(index, priority);
    Show(queue.Dequeue(), queue.EnqueueDequeue(50, 0), queue.EnqueueDequeue(51, 2), queue.DequeueEnqueue(52, 1), queue.Remove(17, out _, out int was), was);
    Show(queue.Capacity, queue.UnorderedItems.Select(item => item.Element), Drain(queue));
    foreach (int count in new[] { 0, 1, 2, 5, 6, 30 }) Show(Drain(new(Noise(count, 3).Index(), Comparer<int>.Create((a, b) => b - a))));
    queue.EnqueueRange([1, 2, 3, 4, 5, 6, 7], 0);
    Show(Drain(queue));
    Try(() => queue.Peek());
}

static void Models()
{
    var watched = new ObservableCollection<string> { "a" };
    watched.CollectionChanged += (_, e) => Show(e.Action, e.NewItems, e.NewStartingIndex, e.OldItems, e.OldStartingIndex);
    ((INotifyPropertyChanged)watched).PropertyChanged += (_, e) => Console.Write(e.PropertyName + " ");
    watched.Add("b");
    watched[0] = "c";
    watched.Move(0, 1);
    watched.Remove("b");
    watched.Clear();
    Try(() => watched.Insert(1, ""));
    Try(() => new Collection<int>(new int[1]).Add(1));

    var words = new ByInitial { "apple", "berry", "cherry" };
    words.Remove('b');
    words[0] = "date";
    Show(words, words['c'], words.Contains('a'), words.TryGetValue('d', out string found), found);
    Try(() => words.Add("coconut"));
    Show(new ReadOnlySet<int>(new HashSet<int> { 1, 2 }).IsSupersetOf([1]), new HashSet<object>(ReferenceEqualityComparer.Instance) { 1, 1 }.Count);
}

static void NonGeneric()
{
    var list = new ArrayList { 3, 1, 2 };
    list.AddRange(new[] { 9, 0 });
    list.Sort();
    list.Remove(9);
    Show(list, list.BinarySearch(2), list.IndexOf(3), list.ToArray(typeof(int)), ArrayList.Repeat("x", 2));
    var table = new Hashtable();
    foreach (int key in Noise(60, 90)) if (table.Contains(key)) table.Remove(key); else table.Add(key, key % 7);
    Show(table.Keys, table.Count, table[-1], table.ContainsValue(3), table.Cast<DictionaryEntry>().Sum(entry => (int)entry.Value));
    Try(() => new Hashtable { { "a", 1 }, { "a", 2 } }.Clear());
    Show(new Stack(list).Clone(), new Queue(list).Dequeue(), new SortedList { ["b"] = 1, ["a"] = 2 }.GetKey(0), Comparer.Default.Compare(null, 1));
    Show(StructuralComparisons.StructuralEqualityComparer.Equals(new[] { 1, 2 }, new[] { 1, 2 }), StructuralComparisons.StructuralComparer.Compare((1, 3), (1, 2)));

    static string Bits(BitArray bits) => string.Concat(bits.Cast<bool>().Select(bit => bit ? 1 : 0));
    var bits = new BitArray(new byte[] { 0x81, 0x0F, 0, 0xF0, 0x55 }) { Length = 37, [1] = true };
    Show(Bits(bits), Bits(bits.LeftShift(3)), Bits(bits.Not()), Bits(bits.RightShift(33)), Bits(bits.Xor(new BitArray(37, true))), bits.HasAllSet());
    var bytes = new byte[5];
    bits.CopyTo(bytes, 0);
    Show(bytes);
    Try(() => bits.Get(37));
}

static void Concurrent()
{
    var counts = new ConcurrentDictionary<int, int>();
    foreach (int key in Noise(50, 9)) counts.AddOrUpdate(key, 1, (_, count) => count + 1);
    Show(counts.GetOrAdd(20, key => key * 2), counts.TryUpdate(20, 1, 41), counts.TryRemove(3, out int gone), gone, counts);
    foreach (var pair in counts) counts.TryRemove(pair);
    var queue = new ConcurrentQueue<int>([1, 2]);
    foreach (int item in queue) queue.Enqueue(item);
    var stack = new ConcurrentStack<int>();
    stack.PushRange([1, 2, 3]);
    Show(counts.IsEmpty, queue, stack.TryPopRange(new int[2]), stack, new ConcurrentBag<int> { 1, 2, 3 });
}

static void Immutable()
{
    ImmutableArray<int> array = [3, 1, 2];
    Show(array.Add(4).Insert(0, 9).RemoveAt(1).SetItem(1, 7), array.Sort(), array.AddRange(array).Remove(1), array.Where(x => x > 1), array[1..], array == array.Add(0));
    var builder = array.ToBuilder();
    builder.AddRange(5, 6);
    Show(builder.ToImmutable(), default(ImmutableArray<int>).IsDefault, ((IImmutableList<int>)array).Add(8).Remove(3), ((IList<int>)array).IndexOf(2), array);
    Try(() => ((IList<int>)array).Add(1));

    var list = ImmutableList<int>.Empty;
    foreach (int item in Noise(900, 1000)) list = item % 3 == 0 && !list.IsEmpty ? list.RemoveAt(item % list.Count) : list.Insert(item % (list.Count + 1), item);
    Show(list.Count, Digest(list), list.GetRange(5, 3), list.Sort().BinarySearch(-1), list.RemoveRange(2, list.Count - 4).Reverse().Replace(list[0], 0), list.IndexOf(list[9]));
    Try(() => list.SetItem(list.Count, 0));

    ImmutableHashSet<int> set = [5, -2, 9];
    Show(set.Add(1).Remove(9), set.Add(5) == set, set.SymmetricExcept([5, 6, 6]), set.Intersect([9, 0]), set.IsProperSubsetOf([5, -2, 9, 0]), set.ToImmutableSortedSet()[2]);
    ImmutableDictionary<long, string> colliding = ImmutableDictionary<long, string>.Empty.Add(1, "a").Add(1L << 32, "b").Add(0, "c");
    Show(colliding, colliding[1L << 32], colliding.Remove(1).SetItem(0, "d"), colliding.GetValueOrDefault(7, "none"), colliding.Add(1, "a") == colliding);
    Try(() => colliding.Add(1, "z"));
    var names = ImmutableSortedDictionary.CreateBuilder<string, int>();
    names["b"] = 2;
    names.Add("a", 1);
    Show(names.ToImmutable(), ((IImmutableDictionary<string, int>)names.ToImmutable()).Remove("a").Keys, names.ToFrozenDictionary()["b"], set.ToFrozenSet().Contains(9));
    Show(ImmutableStack.Create(1, 2).Push(3).Pop(out int top), top, ImmutableQueue.Create(1, 2).Enqueue(3).Dequeue().Enqueue(4));
    Try(() => ImmutableQueue<int>.Empty.Peek());
}

class ByInitial : KeyedCollection<char, string>
{
    protected override char GetKeyForItem(string item) => item[0];
}
