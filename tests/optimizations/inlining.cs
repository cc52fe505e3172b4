// Probes for inlining.rs: which calls get the room, and what compiled code learns from its own samples.
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

abstract class Coin { public abstract int Cents(); }
class Penny : Coin { public override int Cents() => 1; }
class Nickel : Coin { public override int Cents() => 5; }
class Dime : Coin { public override int Cents() => 10; }
class Quarter : Coin { public override int Cents() => 25; }
class Half : Coin { public override int Cents() => 50; }
class Dollar : Coin { public override int Cents() => 100; }

static class Probe
{
    static int Stir(int n) => n * 3 ^ n >> 1 ^ n * 5 ^ n >> 2 ^ n * 7 ^ n >> 3 ^ n * 11 ^ n >> 4 ^ n * 13 ^ n >> 5 ^ n * 17 ^ n >> 6;
    static int Shake(int n) => n * 19 ^ n >> 1 ^ n * 23 ^ n >> 2 ^ n * 29 ^ n >> 3 ^ n * 31 ^ n >> 4 ^ n * 37 ^ n >> 5 ^ n * 41 ^ n >> 6;
    static int StirOften(int n) => Stir(Stir(Stir(Stir(Stir(Stir(Stir(Stir(n))))))));
    static int Worth(Coin coin) => coin.Cents();

    static int Fold(Func<int, int> step, int n)
    {
        for (int i = 0; i < 20; i++)
        {
            n = step(n * 3 ^ n >> 1 ^ n * 5 ^ n >> 2 ^ n * 7 ^ n >> 3 ^ n * 11 ^ n >> 4 ^ n * 13 ^ n >> 5 ^ n * 17 ^ n >> 6);
            n = n * 3 ^ n >> 1 ^ n * 5 ^ n >> 2 ^ n * 7 ^ n >> 3 ^ n * 11 ^ n >> 4 ^ n * 13 ^ n >> 5 ^ n * 17 ^ n >> 6;
            n = n * 3 ^ n >> 1 ^ n * 5 ^ n >> 2 ^ n * 7 ^ n >> 3 ^ n * 11 ^ n >> 4 ^ n * 13 ^ n >> 5 ^ n * 17 ^ n >> 6;
            n = n * 3 ^ n >> 1 ^ n * 5 ^ n >> 2 ^ n * 7 ^ n >> 3 ^ n * 11 ^ n >> 4 ^ n * 13 ^ n >> 5 ^ n * 17 ^ n >> 6;
            n = n * 3 ^ n >> 1 ^ n * 5 ^ n >> 2 ^ n * 7 ^ n >> 3 ^ n * 11 ^ n >> 4 ^ n * 13 ^ n >> 5 ^ n * 17 ^ n >> 6;
            n = n * 3 ^ n >> 1 ^ n * 5 ^ n >> 2 ^ n * 7 ^ n >> 3 ^ n * 11 ^ n >> 4 ^ n * 13 ^ n >> 5 ^ n * 17 ^ n >> 6;
            n = n * 3 ^ n >> 1 ^ n * 5 ^ n >> 2 ^ n * 7 ^ n >> 3 ^ n * 11 ^ n >> 4 ^ n * 13 ^ n >> 5 ^ n * 17 ^ n >> 6;
            n = n * 3 ^ n >> 1 ^ n * 5 ^ n >> 2 ^ n * 7 ^ n >> 3 ^ n * 11 ^ n >> 4 ^ n * 13 ^ n >> 5 ^ n * 17 ^ n >> 6;
        }
        return n;
    }

    [MethodImpl(NoInlining)]
    public static int BestComesLast(int n)
    {
        n = StirOften(StirOften(StirOften(StirOften(StirOften(n)))));
        n = StirOften(StirOften(StirOften(StirOften(StirOften(n)))));
        for (int i = 0; i < 3; i++) n = Shake(n);
        return n;
    }

    [MethodImpl(NoInlining)] public static int KnowsTheLambda(int n) => Fold(x => x + 7001, n);
    [MethodImpl(NoInlining)] public static int KnowsNothing(Func<int, int> step, int n) => Fold(step, n);
    [MethodImpl(NoInlining)] public static int TurnsHot(bool isDue, int n) => isDue ? Stir(n) : 0;
    [MethodImpl(NoInlining)] public static int StaysCold(bool isDue, int n) => isDue ? Stir(n) : 0;
    [MethodImpl(NoInlining)] public static int OnlyDollars(Coin coin) => Worth(coin);
    [MethodImpl(NoInlining)] public static int EveryCoin(Coin coin) => Worth(coin);
}

static class Program
{
    static void Main()
    {
        Coin[] coins = [new Penny(), new Nickel(), new Dime(), new Quarter(), new Half(), new Dollar()];
        Func<int, int>[] steps = [x => x + 1, x => x + 2, x => x + 3, x => x + 4, x => x + 5, x => x + 6];
        long sum = 0;
        for (int i = 0; i < 100; i++)
        {
            for (int j = 0; j < 6; j++) sum += Probe.EveryCoin(coins[j]);
            sum += Probe.BestComesLast(i) + Probe.KnowsTheLambda(i) + Probe.KnowsNothing(steps[i % 6], i);
            sum += Probe.TurnsHot(i == 0, i) + Probe.StaysCold(i == 0, i);
        }
        for (int i = 0; i < 300_000; i++)
        {
            sum += Probe.TurnsHot(true, i) + Probe.StaysCold(i % 100 == 0, i);
            sum += Probe.OnlyDollars(coins[5]) + Probe.EveryCoin(coins[i % 6]);
        }
        Console.WriteLine(sum);
    }
}
