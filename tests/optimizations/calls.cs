// Probes for calls, casts and array stores. Each hierarchy has as many instantiated classes as its probes need.
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

class Lamp { public virtual int Watts() => 40; }
class UnusedLamp : Lamp { public override int Watts() => 60; }

class Bell { public virtual int Pitch() => 440; }
class Gong : Bell { public override int Pitch() => 110; }

interface IDoor { int Width(); }
class Gate : IDoor { public int Width() => 300; }

abstract class Pet { public abstract int Legs(); }
class Cat : Pet { public override int Legs() => 4; }
class Hen : Pet { public override int Legs() => 2; }
class Ant : Pet { public override int Legs() => 6; }

abstract class Coin { public abstract int Cents(); }
class Penny : Coin { public override int Cents() => 1; }
class Nickel : Coin { public override int Cents() => 5; }
class Dime : Coin { public override int Cents() => 10; }
class Quarter : Coin { public override int Cents() => 25; }
class Half : Coin { public override int Cents() => 50; }
sealed class Dollar : Coin { public override int Cents() => 100; }

interface ILine { }
class Wire : ILine { }
class Rope : ILine { }

static class Probe
{
    static int Twice(int x) => x + x;
    [MethodImpl(NoInlining)] static int Marked(int x) => x + x;
    static Coin Mint() => new Dime();
    [MethodImpl(NoInlining)] static Coin MarkedMint() => new Dime();

    [MethodImpl(NoInlining)] public static int SmallCallee(int x) => Twice(x);
    [MethodImpl(NoInlining)] public static int MarkedCallee(int x) => Marked(x);
    [MethodImpl(NoInlining)] public static int NewReceiver() => Mint().Cents();
    [MethodImpl(NoInlining)] public static int CalledReceiver() => MarkedMint().Cents();
    [MethodImpl(NoInlining)] public static int OneClass(Lamp lamp) => lamp.Watts();
    [MethodImpl(NoInlining)] public static int OneImplementor(IDoor door) => door.Width();
    [MethodImpl(NoInlining)] public static int LateClass(Bell bell) => bell.Pitch();
    [MethodImpl(NoInlining)] public static int ThreeClasses(Pet pet) => pet.Legs();
    [MethodImpl(NoInlining)] public static int OneSeen(Coin coin) => coin.Cents();
    [MethodImpl(NoInlining)] public static int OneSeenTwice(Coin coin) => coin.Cents() + coin.Cents();
    [MethodImpl(NoInlining)] public static int SixSeen(Coin coin) => coin.Cents();
    [MethodImpl(NoInlining)] public static int OneLambda(Func<int, int> function, int x) => function(x);
    [MethodImpl(NoInlining)] public static int SixLambdas(Func<int, int> function, int x) => function(x);
    [MethodImpl(NoInlining)] public static IDoor CastToOne(object value) => (IDoor)value;
    [MethodImpl(NoInlining)] public static ILine CastToTwo(object value) => (ILine)value;
    [MethodImpl(NoInlining)] public static int TypeTest(Pet pet) => pet.GetType() == typeof(Hen) ? pet.Legs() : 0;
    [MethodImpl(NoInlining)] public static bool SameType(Pet a, Pet b) => a.GetType() == b.GetType();
    [MethodImpl(NoInlining)] public static void StoreInExact(Lamp[] lamps, Lamp lamp) => lamps[0] = lamp;
    [MethodImpl(NoInlining)] public static void StoreInCovariant(Pet[] pets, Pet pet) => pets[0] = pet;
}

static class Program
{
    static void Main()
    {
        Lamp[] lamps = [new Lamp()];
        Pet[] pets = [new Cat(), new Hen(), new Ant(), new Cat(), new Hen(), new Cat()], cats = new Cat[1];
        Coin[] coins = [new Penny(), new Nickel(), new Dime(), new Quarter(), new Half(), new Dollar()];
        ILine[] lines = [new Wire(), new Rope()];
        Func<int, int>[] functions = [x => x + 1, x => x + 2, x => x + 3, x => x + 4, x => x + 5, x => x + 6];
        var gate = new Gate();
        long sum = 0;
        for (int i = 0; i < 600; i++)
        {
            sum += Probe.SmallCallee(i) + Probe.MarkedCallee(i) + Probe.NewReceiver() + Probe.CalledReceiver();
            sum += Probe.OneClass(lamps[0]) + Probe.OneImplementor(gate) + Probe.ThreeClasses(pets[i % 6]);
            sum += Probe.LateClass(i < 300 ? new Bell() : new Gong());
            sum += Probe.OneSeen(coins[1]) + Probe.OneSeenTwice(coins[3]) + Probe.SixSeen(coins[i % 6]);
            sum += Probe.OneLambda(functions[0], i) + Probe.SixLambdas(functions[i % 6], i);
            sum += Probe.CastToOne(gate).Width() + (Probe.CastToTwo(lines[i % 2]) is Wire ? 1 : 0);
            if (Probe.SameType(pets[i % 6], pets[1]) != (Probe.TypeTest(pets[i % 6]) == 2)) sum = 0;
            Probe.StoreInExact(lamps, lamps[0]);
            Probe.StoreInCovariant(cats, pets[0]);
        }
        Console.WriteLine(sum + cats[0].Legs());
    }
}
