// Array's statics, the order that sorting leaves equal keys in, spans, memory, segments and pools.
using System.Buffers;
using System.Collections;
using System.Runtime.CompilerServices;

uint seed = 1;
foreach (int count in new[] { 2, 3, 4, 16, 17, 40, 150 })
{
    int[] keys = Enumerable.Range(0, count).Select(_ => (int)((seed = seed * 1664525 + 1013904223) >> 29)).ToArray();
    int[] byComparison = Enumerable.Range(0, count).ToArray(), asItems = [.. byComparison];
    Array.Sort(byComparison, (a, b) => keys[a] - keys[b]);
    Array.Sort(keys, asItems);
    Console.WriteLine($"{string.Join(' ', byComparison)} / {asItems.SequenceEqual(byComparison)}");
}

// Deciding each element's value as late as possible defeats every pivot, and drives the sort into its heapsort.
int[] decided = new int[100], order = Enumerable.Range(0, 100).ToArray();
Array.Fill(decided, 100);
int nextValue = 0, candidate = 0, comparisons = 0;
Array.Sort(order, (a, b) =>
{
    comparisons++;
    if (decided[a] == 100 && decided[b] == 100) decided[a == candidate ? a : b] = nextValue++;
    candidate = decided[a] == 100 ? a : decided[b] == 100 ? b : candidate;
    return decided[a] - decided[b];
});
Console.WriteLine($"{comparisons}: {string.Join(' ', order)}");

int[] numbers = [1, 3, 5, 3, 9];
Show(() => After(new[] { 2, double.NaN, -1 }, Array.Sort));
Show(() => After(new[] { "b", null, "B", "a" }, Array.Sort));
Show(() => After(new[] { 3, 2, 1, 0 }, items => Array.Sort((Array)items, 1, 3)));
Show(() => After(new object[] { new(), new() }, Array.Sort));
Show(() => After(new[] { 1, 2, 3, 4 }, items => Array.Reverse(items, 1, 3)));
Show(() => After(new[] { 1, 2, 3, 4 }, items => Array.Copy(items, 0, items, 1, 3)));
Show(() => After(new[] { 1, 2, 3, 4 }, items => Array.Clear(items, 1, 2)));
Show(() => After(new long[2], items => Array.Copy(numbers, items, 2)));
Show(() => After(new uint[2], items => Array.Copy(new[] { -1, 2 }, items, 2)));
Show(() => After(new int[1], items => Array.Copy(new[] { StringComparison.Ordinal }, items, 1)));
Show(() => After(new Square[] { new(3), new(1), new(2) }, Array.Sort));
Show(() => new[] { StringComparison.Ordinal }.ContainsAny(StringComparison.InvariantCulture, StringComparison.Ordinal));
Show(() => After(new object[2], items => Array.Copy(numbers, items, 2)));
Show(() => After(new int[2], items => Array.Copy(new object[] { 1, "x" }, items, 2)));
Show(() => After(new string[2], items => Array.Copy(numbers, items, 2)));
Show(() => After(new int[2], items => Array.Copy(numbers, items, 3)));
Show(() => After(new int[9], items => Array.Copy(numbers, 4, items, 0, 2)));
Show(() => After(new int[2], items => Array.Copy(numbers, items, -1)));
Show(() => After(new double[1], items => items.SetValue(3, 0)));
Show(() => After(new int[1], items => items.SetValue("x", 0)));
Show(() => After(new byte[6], items => Buffer.BlockCopy(numbers, 3, items, 0, 6)));
Show(() => After(new[] { 4, 1, 3, 1 }, items => items.AsSpan(1).Sort((a, b) => b - a)));
Show(() => (Array.IndexOf(numbers, 3, 2), Array.LastIndexOf(numbers, 3)));
Show(() => (Array.LastIndexOf(Array.Empty<int>(), 3), Array.IndexOf((Array)numbers, 9)));
Show(() => (Array.BinarySearch([1, 3, 5], 4), Array.FindLast(numbers, n => n < 5)));
Show(() => (Array.FindIndex(numbers, n => n > 9), Array.TrueForAll(numbers, int.IsOddInteger)));
Show(() => Array.ConvertAll(Array.FindAll(numbers, n => n > 3), n => n * 0.5));
Show(() => Array.IndexOf(numbers, 1, 6));
Show(() => (new int[2, 3].GetUpperBound(1), new[,] { { 1, 2 }, { 3, 4 } }.GetValue(1, 0)));
Show(() => Array.CreateInstance(typeof(string), 2, 2).Length);
Show(() => numbers.GetLength(1));
Show(() => numbers.GetValue(0, 0));
Show(() => ((IList<int>)numbers)[5]);
Show(() => ((IList)numbers).Add(1));
Show(() => ((ICollection<int>)numbers).IsReadOnly);
Show(() => (((IReadOnlyList<object>)new[] { "s" })[0], ((object[])new[] { "a", "b" })[1..].GetType()));
Show(() => new Span<object>(new string[1]).Length);
Show(() => numbers.AsSpan(2, 4).Length);
Show(() => numbers[3..2]);
Show(() => (numbers.Contains(5), numbers.AsSpan().IndexOf([3, 9])));
Show(() => (numbers.AsSpan().LastIndexOfAnyExcept(9, 3), numbers.AsSpan().Count(3), numbers.AsSpan().ToString()));
Show(() => (numbers.AsSpan(0, 3).BinarySearch(5), numbers.AsSpan().SequenceCompareTo([1, 4])));
Show(() => numbers.AsSpan(1).Overlaps(numbers.AsSpan(0, 2)));
Show(() => (" ab ".AsSpan().Trim().ToString(), "hello".AsSpan().IndexOfAny(SearchValues.Create("lo"))));
Show(() => "ab1".AsSpan().IndexOfAnyExceptInRange('a', 'z'));
Show(() => ("hello".AsMemory(1, 3)[1..], numbers.AsMemory(1).Span[1], numbers.AsMemory(), default(Memory<int>).Span.Length));
Show(() => new ArraySegment<int>(numbers, 1, 3).Slice(1).Select(n => n).ToArray());
Show(() => new ArraySegment<int>(numbers, 4, 3));
Show(() => (ArrayPool<int>.Shared.Rent(17).Length, ArrayPool<int>.Shared.Rent(1).Length, MemoryPool<int>.Shared.Rent().Memory.Length));
Show(() => (^2, 1..^1, (1..^1).GetOffsetAndLength(5)));

foreach (Range piece in "a,,bc".AsSpan().Split(',')) Console.Write($"{piece} ");
Span<Range> pieces = stackalloc Range[2];
Console.WriteLine($"{" a ; b ; c".AsSpan().Split(pieces, ';', StringSplitOptions.TrimEntries)} {pieces[0]} {pieces[1]}");
Span<char> room = stackalloc char[6];
Console.WriteLine($"{room.TryWrite($"{12:X}-{3}", out int written)} {room[..written]} {room.TryWrite($"{1234567}", out written)} {written}");

static T[] After<T>(T[] items, Action<T[]> change)
{
    change(items);
    return items;
}

static void Show(Func<object> compute, [CallerArgumentExpression(nameof(compute))] string code = null)
{
    try
    {
        object result = compute();
        Console.WriteLine($"{code[6..]} = {(result is Array items ? $"[{string.Join("|", items.Cast<object>())}]" : result)}");
    }
    catch (Exception e)
    {
        Console.WriteLine($"{code[6..]} throws {e.GetType().Name}: {e.Message}");
    }
}

record Shape(int Area) : IComparable<Shape>
{
    public int CompareTo(Shape other) => Area - other.Area;
}

record Square(int Area) : Shape(Area);
