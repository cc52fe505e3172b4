// LINQ to objects over each kind of source, with laziness, disposal and errors.
using System.Collections;

int[] numbers = [5, 3, 8, 3, 1, 9, 2, 8];
foreach (IEnumerable<int> source in new[] { numbers, numbers.ToList(), Lazy(numbers), numbers.Select(x => x), numbers.GroupBy(_ => 0).First() })
{
    Operators(source);
}
Numbers();
Grouping();
Ordering();
Laziness();
Errors();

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

static void Operators(IEnumerable<int> s)
{
    Show(s.Where(x => x > 2).Select(x => x * 2), s.Where((x, i) => x > i), s.Select((x, i) => x * i), s.Take(3).SelectMany(x => new[] { x, -x }), s.Index().Last());
    Show(s.Skip(2).Take(4).Skip(1), s.Take(2).Skip(5), s.Skip(-1).Take(99), s.Skip(99), s.TakeLast(3), s.SkipLast(6), s.TakeLast(0), s.SkipLast(-1).Count());
    Show(s.Take(1..3), s.Take(^3..), s.Take(..^6), s.Take(^5..^2), s.Take(^5..4), s.Take(^20..2), s.Take(5..2), s.Take(^2..^5));
    Show(s.TakeWhile(x => x != 1), s.SkipWhile((x, i) => i < 6), s.Chunk(3).Select(chunk => chunk.Sum()), s.Reverse(), s.Append(0).Prepend(7).Concat(s.Take(1)));
    Show(s.Distinct(), s.DistinctBy(x => x % 3), s.Union([4, 5]), s.Intersect([8, 3, 4]), s.Except([8]), s.ExceptBy([0], x => x % 4), s.IntersectBy([1], x => x % 2));
    Show(s.First(), s.First(x => x > 5), s.Last(), s.Last(x => x < 3), s.FirstOrDefault(x => x > 9, -1), s.LastOrDefault(x => x > 9), s.Single(x => x == 9));
    Show(s.ElementAt(2), s.ElementAt(^2), s.ElementAtOrDefault(8), s.ElementAtOrDefault(^9), s.ElementAtOrDefault(^0), s.Skip(3).Last(), s.Skip(8).DefaultIfEmpty(4));
    Show(s.Any(), s.Skip(8).Any(), s.Any(x => x > 8), s.All(x => x > 1), s.Contains(9), s.Count(), s.Count(x => x == 8), s.LongCount(), s.SequenceEqual(s.ToList()));
    Show(s.Sum(), s.Sum(x => x * 1000000000L), s.Average(), s.Min(), s.Max(x => -x), s.MinBy(x => x % 3), s.MaxBy(x => x % 3), s.Aggregate((a, b) => a * 2 - b));
    Show(s.Zip("abc"), s.Zip(s.Skip(1), (a, b) => b - a), s.Zip("ab", s), s.ToHashSet(), s.CountBy(x => x % 2), s.AggregateBy(x => x > 4, "", (text, x) => text + x));
    Show(s.Order(), s.OrderDescending().Take(3), s.OrderBy(x => x % 2).ThenByDescending(x => x).Skip(2), s.TryGetNonEnumeratedCount(out int count), count);
}

static void Numbers()
{
    double[] odd = [2, double.NaN, -1];
    int?[] gaps = [null, 4, null, 1];
    Show(odd.Min(), odd.Max(), odd.Sum(), new[] { double.NaN }.Max(), new[] { 0.1f, 0.2f, 0.3f }.Sum(), new[] { 0.1f, 0.7f }.Average());
    Show(gaps.Sum(), gaps.Average(), gaps.Min(), gaps.Max(), gaps.Take(1).Sum(), gaps.Take(1).Average(), gaps.Take(1).Max(), gaps.MinBy(x => x));
    Show(new[] { int.MaxValue, int.MaxValue }.Average(), new[] { "b", null, "a" }.Min(), new string[0].Max(), "hello".Max(), new[] { "aa", "b" }.Max(x => x.Length));
    Show(Enumerable.Range(int.MaxValue - 1, 2), Enumerable.Repeat("x", 3), Enumerable.Range(0, int.MaxValue).Skip(2000000000).First());
    Show(Enumerable.Sequence(1, 10, 3), Enumerable.Sequence(1.0, 0, -0.25), Enumerable.Sequence<byte>(250, 255, 4), Enumerable.InfiniteSequence(2, 2).Take(3));
    decimal?[] prices = [1.10m, null, 2.255m];
    Show(prices.Sum(), prices.Average(), prices.Max(), prices.Min(price => price ?? 9), prices.Take(0).Average(), prices.Shuffle().Order());
    Show(new object[] { 1, "a", null, 2 }.OfType<int>(), new ArrayList { "a", null }.Cast<string>().Count());
    Show(Enumerable.Range(0, 20000).Aggregate(Enumerable.Empty<int>(), (chain, x) => chain.Append(x)).Sum());
}

static void Grouping()
{
    (string Team, string Name)[] people = [("red", "Al"), (null, "Bo"), ("blue", "Cy"), ("RED", "Di"), ("red", "Ed")];
    (string Team, int Score)[] scores = [("red", 1), ("green", 2), (null, 3), ("red", 4)];
    Show(people.GroupBy(p => p.Team).Select(g => $"{g.Key}:{g.Count()}"), people.GroupBy(p => p.Team, p => p.Name, (_, names) => string.Concat(names), StringComparer.OrdinalIgnoreCase));
    ILookup<string, string> lookup = people.ToLookup(p => p.Team, p => p.Name);
    Show(lookup.Count, lookup["red"], lookup[null], lookup["none"], lookup.Contains("blue"), ((IList<string>)lookup["red"])[1]);
    Show(people.Join(scores, p => p.Team, s => s.Team, (p, s) => p.Name + s.Score), people.GroupJoin(scores, p => p.Team, s => s.Team, (_, s) => s.Count()));
    Show(people.LeftJoin(scores, p => p.Team, s => s.Team, (p, s) => p.Name + s.Score), people.RightJoin(scores, p => p.Team, s => s.Team, (p, s) => p.Name + s.Score));
    Show(from p in people from c in p.Name where c > 'a' let upper = char.ToUpper(c) orderby upper descending select upper, people.Skip(2).ToDictionary());
}

static void Ordering()
{
    var rows = Enumerable.Range(0, 500).Select(i => (Id: i, A: i * 7919 % 13, B: $"{i * 31 % 7}")).ToList();
    var ordered = rows.OrderByDescending(row => row.A).ThenBy(row => row.B, StringComparer.Ordinal);
    Show(ordered.Aggregate(0, (sum, row) => sum * 31 + row.Id), ordered.First(), ordered.Last(), ordered.ElementAt(40), ordered.First(row => row.B == "3"));
    foreach (int count in new[] { 0, 1, 2, 7, 61, 62, 499, 600 }) Show(ordered.Take(count).SequenceEqual(ordered.ToArray().Take(count)), ordered.Skip(count).FirstOrDefault());
    Show(ordered.ThenByDescending(row => row.Id).Take(3), ordered.Take(3), new[] { "b", null, "B", "a" }.Order());
}

static void Laziness()
{
    static int Log(int x) { Console.Write($"<{x}>"); return x; }

    static IEnumerable<int> Watched()
    {
        Console.Write("(open)");
        try { for (int i = 1; i <= 4; i++) yield return Log(i); }
        finally { Console.Write("(close)"); }
    }

    Show(Watched().Where(x => x > 1).Select(x => -x).First());
    Show(Watched().Take(2).ToList());
    Show(Watched().Take(0).ToList());
    Show(Watched().Take(2).SelectMany(_ => Watched()).Any(x => x == 2));
    Show(Watched().Concat(Watched()).Skip(4).First());
    Show(Watched().Zip(Watched().Skip(3)).Count());
    int[] array = [1, 2, 3, 4];
    Show(array.Select(Log).Count(), array.Select(Log).Last(), array.Select(Log).Skip(2).ToArray(), array.Select(Log).ElementAt(1), array.Select(Log).Any());
    var list = new List<int> { 1 };
    IEnumerable<int> query = list.Select(x => x * 10), tail = list.Skip(1), sorted = list.Order();
    list.Add(0);
    Show(query, tail, sorted, from a in query from b in query select a + b);
    Try(() => { foreach (int item in list.Where(x => true)) list.Add(item); });
}

static void Errors()
{
    int[] none = [], two = [1, 1];
    Try(() => none.First());
    Try(() => two.Last(x => x > 1));
    Try(() => two.Single());
    Try(() => two.SingleOrDefault(x => x == 1));
    Try(() => none.Max());
    Try(() => none.Average());
    Try(() => none.MinBy(x => x));
    Try(() => none.Aggregate((a, b) => a));
    Try(() => Lazy(two).ElementAt(2));
    Try(() => two.ToDictionary(x => x));
    Try(() => new[] { int.MaxValue, 1 }.Sum());
    Try(() => ((int[])null).Select(x => x));
    Try(() => ((IEnumerable<int>)null).Count());
    Try(() => two.TakeWhile((Func<int, bool>)null));
    Try(() => two.Join(none, x => x, null, (a, b) => a));
    Try(() => two.Chunk(0));
    Try(() => Enumerable.Range(int.MaxValue, 2));
    Try(() => new[] { new object(), new object() }.Order().ToList());
}
