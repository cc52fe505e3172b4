// An element that is the same on every turn is not read ahead of the check that says it exists.
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

class Cell { public int Value = 2; }

struct Slot { public long Padding; public Cell Cell; }

[InlineArray(2)]
struct TwoSlots { Slot first; }

[InlineArray(8)]
struct EightNumbers { int first; }

struct SlotsAndMore { public TwoSlots Slots; public long A, B, C, D; }

static class Program
{
    static EightNumbers numbers;

    [MethodImpl(NoInlining)]
    static long OfStatic(int index, int turns)
    {
        long sum = 0;
        for (int i = 0; i < turns; i++) sum += (uint)index < 8 ? numbers[index] : 1;
        return sum;
    }

    static int Fourth(Span<Slot> slots) => (uint)slots.Length > 3 ? slots[3].Cell.Value : 1;

    [MethodImpl(NoInlining)]
    static int OfByRef(ref TwoSlots two, int length, int turns)
    {
        Span<Slot> own = ((Span<Slot>)two)[..length];
        int sum = 0;
        for (int i = 0; i < turns; i++) sum += Fourth(own);
        return sum;
    }

    [MethodImpl(NoInlining)]
    static int OfSpan(Span<int> items, int turns)
    {
        int sum = 0;
        for (int i = 0; i < turns; i++) sum += items.Length > 5 ? items[5] : i;
        return sum;
    }

    [MethodImpl(NoInlining)]
    static int OfShrinkingSpan(Span<Slot> slots, int turns)
    {
        int sum = 0;
        for (int i = 0; i < turns; i++)
        {
            if (slots.IsEmpty) continue;
            sum += slots[0].Cell.Value;
            slots = slots[..^1];
        }
        return sum;
    }

    [MethodImpl(NoInlining)]
    static int OfRow(int[][] rows, int row, int turns)
    {
        int sum = 0;
        for (int i = 0; i < turns; i++) sum += row < rows.Length ? rows[row][i] : 1;
        return sum;
    }

    [MethodImpl(NoInlining)]
    static int OfReplacedRow(int[][] rows, int row, int[][] same, int[] other, int turns)
    {
        int sum = 0;
        for (int i = 0; i < turns; i++)
        {
            sum += rows[row][i];
            if (i == 3) same[1] = other;
        }
        return sum;
    }

    static string Outcome(Func<int> run)
    {
        try { return run().ToString(); }
        catch (Exception error) { return error.GetType().Name; }
    }

    static void Main()
    {
        int[] ones = Enumerable.Repeat(1, 20).ToArray(), nines = Enumerable.Repeat(9, 20).ToArray();
        Slot[] slots = ones.Select(_ => new Slot { Cell = new Cell() }).ToArray();
        int[][] rows = [ones, nines, null];
        SlotsAndMore[] more = [new() { A = -1, B = -1, C = -1, D = 0x1234_5678_1234_5678 }];
        long sum = numbers[1] = 3;
        for (int i = 0; i < 20; i++) sum += Fourth(slots.AsSpan(0, i % 4 == 0 ? 2 : 4));
        for (int i = 0; i < 2000; i++)
        {
            bool isAbsent = i % 4 == 0;
            sum += OfStatic(isAbsent ? -1 : 1, 20) + OfByRef(ref more[0].Slots, 2, 20);
            sum += OfSpan(isAbsent ? default : nines, 20) + OfShrinkingSpan(isAbsent ? default : slots, 20);
            sum += OfRow(rows, isAbsent ? int.MaxValue : i & 1, 20);
            int[][] replaced = [nines, ones];
            sum += OfReplacedRow(replaced, 1, replaced, nines, 20);
        }
        Console.WriteLine(sum);
        foreach (int row in (int[])[2, -1, int.MinValue])
            Console.WriteLine(Outcome(() => OfRow(rows, row, 0)) + " " + Outcome(() => OfRow(rows, row, 5)));
        Console.WriteLine(Outcome(() => OfRow(null, 0, 0)) + " " + Outcome(() => OfRow(rows, 1, 21)));
    }
}
