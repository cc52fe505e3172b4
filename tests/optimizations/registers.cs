// Probes for the register allocator.
using System.Runtime.CompilerServices;

abstract class Item { public abstract int Cost(int tax); }
class Usual : Item { public override int Cost(int tax) => tax + 1; }
class Odd1 : Item { public override int Cost(int tax) => tax + 2; }
class Odd2 : Item { public override int Cost(int tax) => tax + 3; }
class Odd3 : Item { public override int Cost(int tax) => tax + 4; }
class Odd4 : Item { public override int Cost(int tax) => tax + 5; }
class Odd5 : Item { public override int Cost(int tax) => tax + 6; }

static class Probe
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static long GuardInLoop(Item[] items, int tax)
    {
        long total = 0;
        foreach (Item item in items) total += item.Cost(tax);
        return total;
    }
}

static class Program
{
    static void Main()
    {
        Item[] odd = [new Odd1(), new Odd2(), new Odd3(), new Odd4(), new Odd5()];
        Item[] items = [.. Enumerable.Repeat(new Usual(), 15), .. odd];
        long sum = 0;
        for (int i = 0; i < 100; i++) sum += Probe.GuardInLoop(items, i);
        Console.WriteLine(sum);
    }
}
