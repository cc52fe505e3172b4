// Static constructors that can run at build time, and ones that must not. Either way, the output is the same.
using System.Runtime.CompilerServices;
using System.Text;

Console.WriteLine($"{Numbers.Sum} {Numbers.Half} {Numbers.Letter} {Numbers.Day} {Numbers.Maybe} {Numbers.Pair} {Numbers.Counter++}");
Console.WriteLine($"{Numbers.Counter} {Derived.Twice} {Derived.Greeting}");
Console.WriteLine($"{Tables.Primes.Length} {Tables.Primes[^1]} {Tables.Grid[2, 1]} {Tables.Jagged[1][0]}"
    + $" {Tables.Points[1]} {Tables.Sines[3]:F6}");
Console.WriteLine($"{Tables.Quad[0]} {Tables.Quad[3]} {Tables.Bits.Float} {Tables.Zeros.Length}"
    + $" {ReferenceEquals(Tables.None, Array.Empty<int>())}");
Console.WriteLine($"{ReferenceEquals(Texts.Literal, "north")} {ReferenceEquals(Texts.Made, "northwest")} {Texts.Made} {Texts.Numbered}");
Console.WriteLine($"{ReferenceEquals(Texts.Made, Derived.SameText)} {Texts.Boxes[0]} {Texts.Boxes[1]} {Texts.Boxes[2]}");
Console.WriteLine($"{Ring.Head.Next.Next == Ring.Head} {Ring.Head.Next.Describe()} {Ring.Gate.GetType()}");
Console.WriteLine($"{Lookups.Ages["ada"]} {Lookups.Ages.TryAdd("bo", 3)} {Lookups.Ages.Count} {string.Join(",", Lookups.Squares)}");
Console.WriteLine($"{Callbacks.Double(4)} {Callbacks.Both()} {Callbacks.Bound()} {Callbacks.Kind == typeof(List<Point>)}");
Console.WriteLine($"{Hashed.Code == 1.5.GetHashCode() && Keyed.Code == "key".GetHashCode() && Words.Short.Contains("OF")} {Seeded.Roll} {Money.Rate}");
Console.WriteLine($"{PerType<int>.Name} {PerType<string>.Name} {Generic.NameOf<Point>()}");

Mutable.Level = 5;
Mutable.Table[0] = 6;
Console.WriteLine($"{ReadsMutable.Seen} {ReadsArray.Seen} {ReferenceEquals(SharesObject.Head, Ring.Head)}");
Console.WriteLine("before");
Console.WriteLine(StartsPrinter.Value);
Console.WriteLine($"{Mutable.Writes} {Writer.Done} {Mutable.Writes}");
Console.WriteLine($"{Pong.Value} {Ping.Value}");
Console.WriteLine($"{Clock.Year > 2000} {Dice.Roll is >= 0 and < 6} {Identity.Code == Identity.Thing.GetHashCode()} {Slow.Total}");
Console.WriteLine($"{Variable.Missing} {Catcher.Result}");
try
{
    Console.WriteLine(Thrower.Value);
}
catch (TypeInitializationException error)
{
    Console.WriteLine(error.InnerException.Message);
}

record struct Point(int X, string Name);

[InlineArray(4)]
struct Four { int first; }

[System.Runtime.InteropServices.StructLayout(System.Runtime.InteropServices.LayoutKind.Explicit)]
struct Union
{
    [System.Runtime.InteropServices.FieldOffset(0)] public int Integer;
    [System.Runtime.InteropServices.FieldOffset(0)] public float Float;
}

static class Numbers
{
    public static readonly long Sum = Enumerable.Range(1, 100).Sum() * -1L;
    public static readonly double Half = Math.Sqrt(0.25);
    public static readonly char Letter = char.ToUpperInvariant('é');
    public static readonly DayOfWeek Day = DayOfWeek.Friday;
    public static readonly sbyte? Maybe = -3;
    public static readonly (int, string) Pair = (1, "one");
    public static int Counter = 7;
}

static class Derived
{
    public static readonly long Twice = 2 * Numbers.Sum;
    public static readonly string Greeting = "hello " + Texts.Literal + string.Empty;
    public static readonly string SameText = Texts.Made;
}

static class Tables
{
    public static readonly int[] Primes, Zeros = new int[1000], None = [];
    public static readonly short[,] Grid = { { 1, 2 }, { 3, 4 }, { 5, -6 } };
    public static readonly string[][] Jagged = [null, ["deep"]];
    public static readonly Point[] Points = [default, new(2, "two")];
    public static readonly double[] Sines = Enumerable.Range(0, 8).Select(step => Math.Sin(step / 8.0)).ToArray();
    public static Four Quad;
    public static readonly Union Bits = new() { Integer = 0x3fc00000 };

    static Tables()
    {
        var found = new List<int>();
        for (int n = 2; n < 500; n++)
        {
            if (found.TrueForAll(prime => n % prime != 0)) found.Add(n);
        }
        Primes = found.Order().ToArray();
        Quad[3] = 9;
    }
}

static class Texts
{
    public static readonly string Literal = "north";
    public static readonly string Made = new StringBuilder(Literal).Append("west").ToString();
    public static readonly string Numbered = $"item {Literal.Length}";
    public static readonly object[] Boxes = [1.5f, new Point(3, "three"), StringComparison.Ordinal];
}

class Link(string name)
{
    public Link Next;
    public virtual string Describe() => name;
}

class LoudLink(string name) : Link(name)
{
    public override string Describe() => base.Describe().ToUpperInvariant();
}

static class Ring
{
    public static readonly Link Head = new("head");
    public static readonly object Gate = new();

    static Ring() => Head.Next = new LoudLink("tail") { Next = Head };
}

static class Lookups
{
    public static readonly Dictionary<string, int> Ages = new(StringComparer.OrdinalIgnoreCase) { ["ada"] = 36, ["alan"] = 41 };
    public static readonly List<int> Squares = [1, 4, 9];
}

static class Callbacks
{
    public static readonly Func<int, int> Double = n => 2 * n;
    public static readonly Func<string> Both = (Func<string>)First<int> + First<long>;
    public static readonly Func<string> Bound = new Point(4, "four").ToString;
    public static readonly Type Kind = typeof(List<Point>);

    static string First<T>() => typeof(T).Name;
}

static class Hashed { public static readonly int Code = 1.5.GetHashCode(); }
static class Keyed { public static readonly int Code = "key".GetHashCode(); }
static class Words { public static readonly HashSet<string> Short = new(StringComparer.OrdinalIgnoreCase) { "a", "of" }; }
static class Seeded { public static readonly int Roll = new Random(42).Next(100); }
static class Money { public static readonly decimal Rate = 0.25m * 3; }
static class PerType<T> { public static readonly string Name = typeof(T).Name; }
static class Generic { public static string NameOf<T>() => PerType<T>.Name; }

static class Mutable
{
    public static int Level = 1, Writes;
    public static readonly int[] Table = [1];
}

static class ReadsMutable { public static readonly int Seen; static ReadsMutable() => Seen = Mutable.Level; }
static class ReadsArray { public static readonly int Seen; static ReadsArray() => Seen = Mutable.Table[0]; }
static class SharesObject { public static readonly Link Head = Ring.Head; }
static class Printer { public static readonly int Value = 3; static Printer() => Console.WriteLine("printer"); }
static class StartsPrinter { public static readonly int Value; static StartsPrinter() => Value = Printer.Value; }
static class Writer { public static readonly bool Done = true; static Writer() => Mutable.Writes = 1; }
static class Ping { public static readonly int Value; static Ping() => Value = Pong.Value + 1; }
static class Pong { public static readonly int Value; static Pong() => Value = Ping.Value + 10; }
static class Clock { public static readonly int Year = DateTime.UtcNow.Year; }
static class Dice { public static readonly int Roll = new Random().Next(6); }
static class Identity { public static readonly object Thing = new(); public static readonly int Code = Thing.GetHashCode(); }
static class Variable { public static readonly bool Missing = Environment.GetEnvironmentVariable("NO_SUCH_VARIABLE") is null; }
static class Thrower { public static readonly int Value; static Thrower() => throw new InvalidOperationException("no value"); }

static class Catcher
{
    public static readonly int Result;

    static Catcher()
    {
        try { Result = 1 / Result; } catch (DivideByZeroException) { Result = -1; }
    }
}

// Cheap to run, but it moves more bytes than the budget allows.
static class Slow
{
    public static readonly int Total;

    static Slow()
    {
        byte[] block = new byte[1 << 20];
        for (; Total < 2000; Total++) Array.Clear(block);
    }
}
