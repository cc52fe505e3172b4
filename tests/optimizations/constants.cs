// Probes for statics, string literals and division.
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

abstract class Tax { public abstract int On(int price); }
class Flat : Tax { public override int On(int price) => price + 7; }
class Steep : Tax { public override int On(int price) => price * 9; }

class Counter { public int Value; }

static class Config
{
    public static readonly int Fixed = int.Parse("12");
    public static readonly Tax Tax = new Flat(), OtherTax = new Steep();
    public static readonly Counter Counter = new();
    public static readonly Func<int, int> FixedRule = x => x + 11;
    public static Func<int, int> PlainRule = x => x + 22, SwappedRule = x => x + 33;
    public static int Plain = 34, Stored = 56, Borrowed = 78;

    static Config() { }
}

static class Probe
{
    [MethodImpl(NoInlining)] public static int Readonly() => Config.Fixed;
    [MethodImpl(NoInlining)] public static int Plain() => Config.Plain;
    [MethodImpl(NoInlining)] public static int Stored() => Config.Stored;
    [MethodImpl(NoInlining)] public static int Borrowed() => Config.Borrowed;
    [MethodImpl(NoInlining)] public static int StaticReceiver(int x) => Config.Tax.On(x);
    [MethodImpl(NoInlining)] public static int FieldOfStatic() => Config.Counter.Value;
    [MethodImpl(NoInlining)] public static int ReadonlyDelegate(int x) => Config.FixedRule(x);
    [MethodImpl(NoInlining)] public static int PlainDelegate(int x) => Config.PlainRule(x);
    [MethodImpl(NoInlining)] public static int SwappedDelegate(int x) => Config.SwappedRule(x);
    [MethodImpl(NoInlining)] public static int LiteralLength() => "lantern".Length;
    [MethodImpl(NoInlining)] public static int ArgumentLength(string text) => text.Length;
    [MethodImpl(NoInlining)] public static int BySeven(int x) => x / 7;
    [MethodImpl(NoInlining)] public static uint UnsignedByTen(uint x) => x % 10;
    [MethodImpl(NoInlining)] public static int ByVariable(int x, int y) => x / y;
}

static class Program
{
    static void Main()
    {
        ref int borrowed = ref Config.Borrowed;
        long sum = 0;
        for (int i = 0; i < 600; i++)
        {
            sum += Probe.Readonly() + Probe.Plain() + Probe.Stored() + Probe.Borrowed() + Probe.StaticReceiver(i) + Probe.FieldOfStatic();
            sum += Probe.ReadonlyDelegate(i) + Probe.PlainDelegate(i) + Probe.SwappedDelegate(i);
            sum += Probe.LiteralLength() + Probe.ArgumentLength("wick");
            sum += Probe.BySeven(i - 200) + Probe.UnsignedByTen((uint)-i) + Probe.ByVariable(i, 7);
            if (i == 300)
            {
                Config.Stored++;
                Config.Counter.Value++;
                Config.SwappedRule = x => x + 44;
                borrowed++;
            }
        }
        Console.WriteLine(sum);
    }
}
