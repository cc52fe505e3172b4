// Objects that escape on some paths only keep their identity and their fields, in handlers too.
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

class Cell { public int Count; public double Weight; public byte Small; public Cell Next; }
class Mark { public virtual int Value => 1; }
class LateMark : Mark { public override int Value => 2; }

static class Program
{
    const int Turns = 400;
    static Cell kept = new();
    static Mark mark = new();
    static readonly Cell Zero = new();

    [MethodImpl(NoInlining)] static void Keep(Cell cell) => (kept = cell).Count += 100;
    [MethodImpl(NoInlining)] static void Disturb(int i) { kept.Count++; if (i == 300 || i == 305) mark = new LateMark(); }
    [MethodImpl(NoInlining)] static void Fail(int i) { if (i % 3 == 0) throw new InvalidOperationException("no " + i); }
    static double Mean(params double[] values) { double sum = 0; foreach (double value in values) sum += value; return sum / values.Length; }

    // The call invalidates this code, whether or not the cell has been made by then.
    [MethodImpl(NoInlining)]
    static int ChangedByOthers(int i)
    {
        var cell = new Cell { Count = i, Small = (byte)(i * 7) };
        ref int count = ref cell.Count;
        if (i % 10 == 0) Keep(cell);
        Disturb(i);
        count += mark.Value;
        if (i % 20 < 2) Keep(cell);
        return cell.Count + cell.Small + kept.Count;
    }

    [MethodImpl(NoInlining)]
    static int Nested(int i)
    {
        var inner = new Cell { Count = i };
        var outer = new Cell { Next = inner, Weight = i / 2.0 };
        if (i % 6 == 0) Keep(outer);
        else if (i % 6 == 1) Keep(inner);
        inner.Count++;
        return (i % 6 == 0 ? kept.Next.Count : kept.Count) + (int)outer.Weight;
    }

    [MethodImpl(NoInlining)]
    static int Identity(int i)
    {
        var cell = new Cell();
        int hash = 0;
        if (i % 4 == 0) { lock (cell) hash = cell.GetHashCode(); }
        if (i % 8 == 0) { Keep(cell); return (hash == kept.GetHashCode() ? 1 : 0) + (kept == cell ? 2 : 0); }
        return cell.Count;
    }

    [MethodImpl(NoInlining)]
    static Cell Carried(Cell cell, int steps)
    {
        for (int step = 0; step < steps; step++)
        {
            cell = new Cell { Count = (cell?.Count ?? -5) + step, Weight = step };
            if (step == 6) Keep(cell);
        }
        return cell;
    }

    [MethodImpl(NoInlining)]
    static int Swapped(int i)
    {
        Cell a = new() { Count = 1 }, b = new() { Count = i };
        for (int step = 0; step < i % 5; step++) (a, b) = step == 2 ? (b, b) : (b, new Cell { Count = a.Count + b.Count });
        a.Count++;
        return a.Count * 3 + b.Count;
    }

    [MethodImpl(NoInlining)]
    static double Arrays(int i)
    {
        var small = new sbyte[3];
        small[i % 3] = (sbyte)(i * 5);
        return Mean(i, 0.5, small[i % 2]);
    }

    [MethodImpl(NoInlining)]
    static int Caught(int i)
    {
        var cell = new Cell { Count = i };
        Span<int> scratch = stackalloc int[2];
        try
        {
            try
            {
                if (i % 4 == 0) Keep(cell);
                scratch[1] = cell.Count++;
                Fail(i);
            }
            catch (InvalidOperationException e) when (cell.Count > 5)
            {
                cell.Count += e.Message.Length + scratch[1] * mark.Value;
                if (i % 2 == 0) throw;
            }
            finally { scratch[0]++; }
        }
        catch (Exception e) { cell.Count -= e.Message.Length; }
        return cell.Count + scratch[0] + kept.Count;
    }

    static void Report(string name, Func<int, double> probe)
    {
        double sum = 0;
        for (int i = 0; i < Turns; i++) sum += probe(i) * (i % 7 + 1);
        Console.WriteLine($"{name}: {sum:F1}");
    }

    static void Main()
    {
        Report("changed by others", i => ChangedByOthers(i));
        Report("nested", i => Nested(i));
        Report("identity", i => Identity(i));
        Report("carried", i => Carried(i % 2 == 0 ? Zero : null, i % 9) is { } cell ? cell.Count + (cell == kept ? 1 : cell == Zero ? 2 : 0) : -1);
        Report("swapped", i => Swapped(i));
        Report("arrays", Arrays);
        Report("caught", i => Caught(i));
    }
}
