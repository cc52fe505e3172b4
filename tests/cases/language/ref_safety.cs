// Safe C# at the edge of the rules for byrefs, ref structs and access. The verifier must accept all of it.
using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;

int[] heap = [1, 2, 3, 4];
Console.WriteLine($"{Spans.AfterStackWork(heap)[0]} {Spans.Halves(heap, out Span<int> rest).Length} {rest[0]}");
Console.WriteLine($"{Spans.DiscardsBoth(heap).Length} {Spans.Pick(true, heap).Length} {Spans.Constant()[1]} {Spans.Sum(1, 2, 3)}");

var reader = new Reader("ab,cd");
Console.WriteLine($"{Spans.StartsWith(ref reader)} {reader.Next().ToString()} {Spans.InFilter("xyz").ToString()}");

int counter = 5;
var cursor = new Cursor(ref counter);
cursor.Value++;
cursor.PointAt(ref heap[0]);
cursor.Value += 10;
Console.WriteLine($"{counter} {heap[0]} {Cursor.ByFields(ref counter).Value} {new Frozen { Text = "init" }.Text.Length}");

var buffer = new Four();
buffer.Last = 9;
buffer.All[0] = 7;
Console.WriteLine($"{buffer[3]} {buffer[0]} {ReadOnly.Total()} {ReadOnly.First<object>(new[] { "covariant" })}");
Console.WriteLine($"{ReadOnly.Describe(new[] { new Tally() })} {ReadOnly.Describe(new[] { "text" })}");

Console.WriteLine($"{Generic.Kind(3)} {Generic.Kind("s")} {Generic.Kind(heap.AsSpan())} {Generic.Size(new Reader("four"))}");
Console.WriteLine($"{Generic.Twice(4)} {Generic.Twice("no")} {Generic.Apply((ReadOnlySpan<char> s) => s.Length, "abc")}");

foreach (bool flag in new[] { true, false })
{
    Func<object> make = flag ? (Func<object>)new Func<string>(() => "string") : new Func<Exception>(() => new("exception"));
    IEnumerable<object> items = flag ? new List<string> { "list" } : new Exception[] { new("array") };
    IComparable key = flag ? 1 : "one";
    Console.WriteLine($"{make().GetType().Name} {items.First().GetType().Name} {key.CompareTo(key)}");
}
Console.WriteLine(new Derived().Reach());

static class Spans
{
    // The compiler keeps both slices in one temporary.
    public static Span<int> AfterStackWork(Span<int> lasting)
    {
        Span<int> scratch = stackalloc int[] { 5, 6, 7 };
        int start = scratch.Slice(1).Slice(1).Length;
        return lasting.Slice(start).Slice(1);
    }

    public static Span<int> Halves(Span<int> whole, out Span<int> second)
    {
        Tail(whole, out second);
        second = second[1..];
        return whole[..2];
    }

    static void Tail(Span<int> whole, out Span<int> tail) => tail = whole[1..];

    public static Span<int> DiscardsBoth(Span<int> lasting)
    {
        Halves(stackalloc int[4], out _);
        return Halves(lasting, out _);
    }

    public static Span<int> Pick(bool first, Span<int> lasting)
    {
        Span<int> other = default;
        ref Span<int> chosen = ref first ? ref lasting : ref other;
        chosen = chosen[1..];
        return chosen;
    }

    public static ReadOnlySpan<int> Constant() => [10, 20];

    public static int Sum(params ReadOnlySpan<int> numbers) => numbers.IsEmpty ? 0 : numbers[0] + Sum(numbers[1..]);

    public static bool StartsWith(ref Reader reader)
    {
        Span<char> scratch = stackalloc char[8];
        reader.Rest.CopyTo(scratch);
        return reader.Peeks(scratch[..1]) && reader.Skip(scratch[..1]);
    }

    public static ReadOnlySpan<char> InFilter(ReadOnlySpan<char> text)
    {
        ref ReadOnlySpan<char> alias = ref text;
        try
        {
            throw new FormatException();
        }
        catch (FormatException) when (!(alias = alias[1..]).IsEmpty)
        {
            return text;
        }
    }
}

interface ISized
{
    int Size { get; }
}

ref struct Reader(ReadOnlySpan<char> text) : ISized
{
    public ReadOnlySpan<char> Rest = text;

    public readonly int Size => Rest.Length;

    public readonly bool Peeks(ReadOnlySpan<char> prefix) => Rest.StartsWith(prefix);

    public bool Skip(scoped ReadOnlySpan<char> prefix)
    {
        Rest = Rest[prefix.Length..];
        return true;
    }

    public ReadOnlySpan<char> Next() => Rest[..Rest.IndexOf(',')];
}

ref struct Cursor
{
    public ref int Value;

    public Cursor(ref int value) : this() => Value = ref value;

    public void PointAt([UnscopedRef] ref int value) => Value = ref value;

    public static Cursor ByFields(ref int value)
    {
        Fill(ref value, out Cursor cursor);
        return cursor;
    }

    static void Fill(ref int value, out Cursor cursor)
    {
        cursor = default;
        cursor.Value = ref value;
    }
}

readonly ref struct Frozen
{
    public ReadOnlySpan<char> Text { get; init; }
}

[InlineArray(4)]
struct Four
{
    int first;

    [UnscopedRef] public ref int Last => ref this[3];
    [UnscopedRef] public Span<int> All => this;
}

struct Tally
{
    public int Count;

    public readonly int Doubled => Count * 2;

    public override string ToString() => $"tally {++Count}";
}

static class ReadOnly
{
    static readonly Tally Start = new() { Count = 2 };
    static readonly Four Buffer;

    static ReadOnly() => Buffer[1] = 100;

    static ref readonly Tally Shared => ref Start;

    static int ByIn(in Tally tally) => tally.Count;

    static int ByLocation(ref readonly Tally tally) => ByIn(in tally);

    public static int Total()
    {
        var lambda = (in Tally tally) => tally.Doubled;
        int Local(in Tally tally) => lambda(in tally);
        ReadOnlySpan<int> numbers = Buffer;
        return ByIn(Start) + ByLocation(in Start) + Local(Start) + Shared.Doubled + numbers[1] + Buffer[1] + Start.Extended();
    }

    static int Extended(this in Tally tally) => new ReadOnlySpan<Tally>(in tally)[0].Doubled;

    public static ref readonly T First<T>(T[] items) => ref items[0];

    public static string Describe<T>(T[] items) => items[0].ToString() + ", " + items[0]?.ToString();
}

static class Generic
{
    public static string Kind<T>(T value) where T : allows ref struct => value is null ? "null" : typeof(T).Name;

    public static int Size<T>(T value) where T : ISized, allows ref struct => value.Size;

    public static int Twice<T>(T value) => typeof(T) == typeof(int) ? (int)(object)value * 2 : value is string s ? s.Length : 0;

    public static int Apply<T>(Func<T, int> function, T value) where T : allows ref struct => function(value);
}

class Base
{
    protected int inherited = 1;

    protected static int Shared() => 10;

    protected virtual int Hook() => 100;

    protected class Nested
    {
        public int Value = 1000;
    }
}

class Derived : Base
{
    protected override int Hook() => 0;

    class Inner
    {
        public static int Read(Derived outer) => outer.inherited + Shared();
    }

    public int Reach()
    {
        int captured = new Nested().Value;
        Func<int> lambda = () => base.Hook() + captured + inherited, group = Hook;
        return lambda() + group() + Inner.Read((Derived)MemberwiseClone());
    }
}
