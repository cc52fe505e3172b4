// A list's indexer and enumerator are spliced into their callers, and must act as the calls did.
for (int round = 0; round < 60; round++)
{
    string result = string.Join(" ",
        Joined(new List<char> { 'a', 'b' }), Joined(new List<string> { "x", null, "z" }), Joined(new List<double> { 0.5, -1 }),
        Joined(new List<(int, string)> { (1, "one"), (2, "two") }), Joined(new List<Wide> { new() { L = 7 } }), Joined(new List<int>()),
        Chase([2, 0, 3, 1], round), Changed(round % 4), OutOfRange(round % 5 - 1), Filtered(round % 3), Copied(), PastTheEnd(),
        Thrown(() => Joined<int>(null)), Thrown(() => ((List<int>)null)[0]), Thrown(() => default(List<int>.Enumerator).MoveNext()),
        new Cursor([4, 5, 6]).Sum(), Either(round % 2 == 0), ManyUses([1, 2]));
    if (round < 5 || round == 59) Console.WriteLine(result);
}

static string Joined<T>(List<T> items)
{
    string text = "[";
    foreach (T item in items) text += item + ";";
    return text + "]";
}

static int Chase(List<int> links, int steps)
{
    int at = 0;
    while (steps-- > 0) at = links[at];
    links[at] = links[links[at]];
    return at * 10 + links[at];
}

static string Changed(int at)
{
    var (items, seen) = (new List<int> { 0, 1, 2 }, 0);
    try
    {
        foreach (int item in items)
        {
            seen++;
            if (item == at) items[0] = 9;
        }
    }
    catch (InvalidOperationException) { return "changed" + seen; }
    return "kept" + seen;
}

static string OutOfRange(int index)
{
    var (items, value) = (new List<int>(8) { 5, 6, 7 }, -1);
    try { value = items[index]; }
    catch (ArgumentOutOfRangeException error) { return error.ParamName + value; }
    return "got" + value;
}

static int Filtered(int at)
{
    var steps = new List<int> { 10, 20, 30 }.GetEnumerator();
    try
    {
        while (steps.MoveNext()) if (at-- == 0) throw new Exception();
    }
    catch (Exception) when (steps.MoveNext()) { return steps.Current; }
    catch (Exception) { return -1 - steps.Current; }
    return 0;
}

static string Copied()
{
    var first = new List<string> { "a", "b", "c" }.GetEnumerator();
    bool moved = first.MoveNext();
    var second = first;
    moved &= second.MoveNext();
    return first.Current + second.Current + moved;
}

static string PastTheEnd()
{
    var steps = new List<long> { 3 }.GetEnumerator();
    return $"{steps.Current}{steps.MoveNext()}{steps.Current}{!steps.MoveNext()}{steps.Current}{steps.MoveNext()}";
}

static int Either(bool left)
{
    var (a, b) = (new List<int> { 1 }.GetEnumerator(), new List<int> { 2 }.GetEnumerator());
    (left ? ref a : ref b).MoveNext();
    return a.Current * 10 + b.Current;
}

static int ManyUses(List<int> l) =>
    l[0] + l[1] + l[0] + l[1] + l[0] + l[1] + l[0] + l[1] + l[0] + l[1] + l[0] + l[1] + l[0] + l[1] + l[0] + l[1] + l[0] + l[1] +
    l[0] + l[1] + l[0] + l[1] + l[0] + l[1] + l[0] + l[1] + l[0] + l[1] + l[0] + l[1] + l[0] + l[1] + l[0] + l[1] + l[0] + l[1];

static string Thrown(Func<object> action)
{
    try { return action().ToString(); }
    catch (Exception error) { return error.GetType().Name; }
}

struct Wide
{
    public long A, B, C, D, E, F, G, H, I, J, K, L;
    public override string ToString() => $"{A + B + C + D + E + F + G + H + I + J + K}/{L}";
}

class Cursor(List<int> items)
{
    List<int>.Enumerator steps = items.GetEnumerator();

    public int Sum()
    {
        int sum = 0;
        while (steps.MoveNext()) sum += steps.Current;
        return sum;
    }
}
