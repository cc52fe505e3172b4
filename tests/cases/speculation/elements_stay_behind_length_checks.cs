// An element that is the same on every turn is not read ahead of the check that says it exists.
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

class Cell { public int Value = 2; }

struct Slot { public long Padding; public Cell Cell; }

static class Program
{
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
        long sum = 0;
        for (int i = 0; i < 2000; i++)
        {
            bool isAbsent = i % 4 == 0;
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
