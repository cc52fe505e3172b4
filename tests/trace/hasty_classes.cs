// Each instantiation of Run sees one class for a few calls, and then a second.
using System.Runtime.CompilerServices;

class Tariff<T>
{
    public virtual int Rate(int x) => x + 1;
}

class Dearer<T> : Tariff<T>
{
    public override int Rate(int x) => x * 3;
}

static class Program
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Charge<T>(Tariff<T> tariff, int x) => tariff.Rate(x) * 7 + tariff.Rate(x + 1);

    [MethodImpl(MethodImplOptions.NoInlining)]
    static Tariff<T> MakeDearer<T>() => new Dearer<T>();

    static int Run<T>(int calls)
    {
        int sum = 0;
        var tariff = new Tariff<T>();
        for (int i = 0; i < calls; i++) sum = Charge(tariff, sum);
        tariff = MakeDearer<T>();
        for (int i = 0; i < 40; i++) sum = Charge(tariff, sum);
        return sum;
    }

    static void Main() =>
        Console.WriteLine($"{Run<int>(5)} {Run<long>(7)} {Run<byte>(9)} {Run<char>(11)} {Run<bool>(13)} {Run<short>(15)}");
}
