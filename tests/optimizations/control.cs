// Probes for branches and loops.
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

class Dial { public int Step = 3; }

static class Probe
{
    [MethodImpl(NoInlining)] static int Negate(int x) => -x;

    [MethodImpl(NoInlining)] public static int NeverCalls(int x) => x < 0 ? Negate(x) : x;
    [MethodImpl(NoInlining)] public static int SometimesCalls(int x) => x < 0 ? Negate(x) : x;
    [MethodImpl(NoInlining)] public static void OftenNegative(Dial dial, int x) => dial.Step = x < 0 ? 3 : x;
    [MethodImpl(NoInlining)] public static void RarelyNegative(Dial dial, int x) => dial.Step = x < 0 ? 3 : x;

    [MethodImpl(NoInlining)]
    public static int InvariantLoad(Dial dial, int turns)
    {
        int sum = 0;
        do sum += dial.Step; while (--turns > 0);
        return sum;
    }

    [MethodImpl(NoInlining)]
    public static void AliasedLoad(Dial dial, Dial other, int turns)
    {
        do other.Step = dial.Step + 1; while (--turns > 0);
    }

    [MethodImpl(NoInlining)]
    public static int InvariantRow(int[][] rows, int row, int turns)
    {
        int sum = 0;
        do sum += rows[row].Length / 3; while (--turns > 0);
        return sum;
    }

    [MethodImpl(NoInlining)] public static bool IsEven(int x) => x % 2 == 0;

    [MethodImpl(NoInlining)]
    public static int UpToLength(int[] items)
    {
        int sum = 0;
        for (int i = 0; i < items.Length; i++) sum += items[i];
        return sum;
    }

    [MethodImpl(NoInlining)]
    public static int InPairs(int[] items)
    {
        int sum = 0;
        for (int i = 0; i <= items.Length - 2; i += 2) sum += items[i] * items[i + 1];
        return sum;
    }

    [MethodImpl(NoInlining)]
    public static int PastThePair(int[] items)
    {
        int sum = 0;
        for (int i = 0; i <= items.Length - 2; i += 2) sum += items[i] * items[i + 2];
        return sum;
    }

    [MethodImpl(NoInlining)]
    public static int OnePastIndex(int[] items)
    {
        for (int i = 0; i < items.Length; i++)
            if (items[i + 1] == 0) return i;
        return -1;
    }
}

static class Program
{
    static void Main()
    {
        var dial = new Dial();
        int[] items = [3, 1, 4, 1, 5, 9, 2, 6, 0];
        long sum = 0;
        for (int i = 0; i < 600; i++)
        {
            sum += Probe.NeverCalls(i) + Probe.SometimesCalls(i % 20 - 1);
            Probe.OftenNegative(dial, i % 4 - 2);
            sum += dial.Step;
            Probe.RarelyNegative(dial, i % 50 - 1);
            Probe.AliasedLoad(dial, dial, 8);
            sum += Probe.InvariantLoad(dial, 8) + Probe.UpToLength(items) + Probe.OnePastIndex(items);
            sum += Probe.InPairs(items) + Probe.PastThePair(items);
            sum += Probe.InvariantRow([items], 0, 8) + (Probe.IsEven(i) ? 1 : 0);
        }
        Console.WriteLine(sum);
    }
}
