// Probes for what survives a call that is not inlined. Each reads `tally.Limit` before and after one.

using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

class Tally { public int Limit = 5, Count; }

abstract class Step { public abstract void Take(Tally tally); }
class Step<T> : Step { [MethodImpl(NoInlining)] public override void Take(Tally tally) => tally.Count += 2; }

static class Probe
{
    [MethodImpl(NoInlining)] static void Count(Tally tally) => tally.Count++;
    [MethodImpl(NoInlining)] static void Raise(Tally tally) => tally.Limit++;
    [MethodImpl(NoInlining)] static void RaiseIndirectly(Tally tally) => Raise(tally);
    [MethodImpl(NoInlining)] static void Bump(ref int number) => number++;
    [MethodImpl(NoInlining)] static void Apply(Action<Tally> action, Tally tally) => action(tally);
    [MethodImpl(NoInlining)] static void Reset(Tally tally) { if (tally.Limit > 9) tally.Limit = 0; }

    [MethodImpl(NoInlining)]
    static void CountOrReset(Tally tally)
    {
        if (tally.Count == -1) throw new InvalidOperationException($"the limit is now {++tally.Limit}");
        if (tally.Count++ < 0) Reset(tally);
    }

    [MethodImpl(NoInlining)] public static int OtherField(Tally tally) { int before = tally.Limit; Count(tally); return before + tally.Limit; }
    [MethodImpl(NoInlining)] public static int SameField(Tally tally) { int before = tally.Limit; RaiseIndirectly(tally); return before + tally.Limit; }
    [MethodImpl(NoInlining)] public static int Byref(Tally tally, ref int number) { int before = tally.Limit; Bump(ref number); return before + tally.Limit; }
    [MethodImpl(NoInlining)] public static int Delegate(Tally tally, Action<Tally> action) { int before = tally.Limit; Apply(action, tally); return before + tally.Limit; }
    [MethodImpl(NoInlining)] public static int RarePaths(Tally tally) { int before = tally.Limit; CountOrReset(tally); return before + tally.Limit; }
    [MethodImpl(NoInlining)] public static int Dispatched(Tally tally, Step step) { int before = tally.Limit; step.Take(tally); return before + tally.Limit; }
}

static class Program
{
    static void Main()
    {
        var tally = new Tally();
        Step[] steps = [new Step<byte>(), new Step<short>(), new Step<int>(), new Step<long>(), new Step<float>(), new Step<double>()];
        long sum = 0;
        for (int i = 0; i < 100; i++)
        {
            sum += Probe.OtherField(tally) + Probe.SameField(tally) + Probe.Byref(tally, ref tally.Limit);
            sum += Probe.Delegate(tally, it => it.Limit--) + Probe.RarePaths(tally) + Probe.Dispatched(tally, steps[i % steps.Length]);
        }
        Console.WriteLine($"{sum} {tally.Count}");
    }
}
