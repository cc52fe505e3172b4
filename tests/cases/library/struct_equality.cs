// The Equals and GetHashCode of structs that define none, over every kind of field.

using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

enum Suit : byte { Clubs, Hearts }
struct Empty { }
struct Cell { public int X; public long Y; }
struct Real { public double Value; public string Unit; }
struct Caseless { public string Text; public override bool Equals(object other) => other is Caseless it && string.Equals(Text, it.Text, StringComparison.OrdinalIgnoreCase); public override int GetHashCode() => Text.Length; }
struct OnlyTyped : IEquatable<OnlyTyped> { public int Id; public bool Equals(OnlyTyped other) => true; }
struct Mixed<T> { public Suit Suit; public bool Flag; public int? Limit; public Cell Cell; public Caseless Name; public OnlyTyped Typed; public T Extra; }
[StructLayout(LayoutKind.Explicit)] struct Union { [FieldOffset(0)] public long Whole; [FieldOffset(0)] public Cell Cell; [FieldOffset(4)] public int High; }
sealed class Seven { public long Bits = 0x4141414140; public override int GetHashCode() => 7; }
sealed class Named { public string Name = "x"; public override int GetHashCode() => Name.Length; public override bool Equals(object other) => Name is null; }
[StructLayout(LayoutKind.Explicit)] struct Either { [FieldOffset(0)] public Seven Seven; [FieldOffset(0)] public Named Named; }
[InlineArray(400)] struct Words { long first; }
struct Many<T> { public T A, B, C, D, E, F, G; }

static class Program
{
    static string Compared<T>(T a, T b)
    {
        try { return !a.Equals(b) ? "differ" : a.GetHashCode() == b.GetHashCode() ? "equal" : "equal, with other hash codes"; }
        catch (NotSupportedException) { return "not supported"; }
    }

    static void Main()
    {
        var mixed = new Mixed<object> { Suit = Suit.Hearts, Limit = 3, Cell = new Cell { Y = 1L << 40 }, Name = new Caseless { Text = "ace" }, Extra = 5 };
        Many<Many<Many<long>>> large = default, changed = default;
        changed.D.E.F = 1;
        Func<string>[] attempts =
        [
            () => Compared(new Empty(), new Empty()),
            () => Compared(new Cell { X = 1, Y = 2 }, new Cell { X = 1, Y = 2 }),
            () => Compared(new Cell { X = 1, Y = 2 }, new Cell { X = 1, Y = 2 + (1L << 32) }),
            () => $"{new Cell().Equals(null)} {new Cell().Equals(new Empty())} {new Cell().Equals("cell")}",
            () => Compared(new Real { Value = double.NaN }, new Real { Value = -double.NaN }),
            () => Compared(new Real { Value = 0.0, Unit = "mm" }, new Real { Value = -0.0, Unit = new string('m', 2) }),
            () => Compared(new Real { Unit = "m" }, new Real()) + " " + Compared(new Real(), new Real { Unit = "m" }),
            () => Compared(mixed, mixed with { Name = new Caseless { Text = "ACE" }, Extra = 5 }),
            () => Compared(mixed, mixed with { Suit = Suit.Clubs }) + " " + Compared(mixed, mixed with { Flag = true }),
            () => Compared(mixed, mixed with { Limit = null }) + " " + Compared(mixed with { Limit = null }, mixed),
            () => Compared(mixed with { Limit = null }, mixed with { Limit = null }),
            () => Compared(mixed, mixed with { Cell = default }) + " " + Compared(mixed, mixed with { Extra = 5L }),
            () => Compared(mixed, mixed with { Typed = new OnlyTyped { Id = 1 } }),
            () => Compared(new Union { Whole = 7L << 32 }, new Union { High = 7 }) + " " + Compared(new Union { Whole = 7 }, new Union()),
            () => { var either = new Either { Seven = new() }; return Compared(either, either); },
            () => { var unequal = new Many<Named> { A = new() }; return Compared(unequal, unequal); },
            () => Compared(large, large) + " " + Compared(large, changed),
            () => Compared(new Words(), new Words()),
        ];
        HashSet<string>[] seen = [.. attempts.Select(_ => new HashSet<string>())];
        var cells = new HashSet<Cell>();
        for (int round = 0; round < 50; round++)
        {
            for (int i = 0; i < attempts.Length; i++) seen[i].Add(attempts[i]());
            cells.Add(new Cell { X = round % 3, Y = round % 5 });
        }
        foreach (HashSet<string> outcomes in seen) Console.WriteLine(string.Join(" | ", outcomes));
        Console.WriteLine(cells.Count);
    }
}
