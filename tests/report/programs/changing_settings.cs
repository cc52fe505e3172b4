// A hot method folds twenty statics, which then change one by one. Each phase is just long enough for a recompile.
using System.Runtime.CompilerServices;

static class Setting<A, B>
{
    public static int Value = 1;
}

static class Program
{
    static int Row<A>(int x) => Cell<A, int>(Cell<A, long>(Cell<A, byte>(Cell<A, char>(Cell<A, bool>(x)))));
    static int Cell<A, B>(int x) => x * 31 + Setting<A, B>.Value;

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Total(int x)
    {
        for (int i = 0; i < 3; i++) x = Row<int>(Row<long>(Row<byte>(Row<char>(x))));
        return x;
    }

    static int Phase<A, B>()
    {
        int sum = 0;
        for (int i = 0; i < 32_000; i++) sum = Total(sum);
        Setting<A, B>.Value++;
        return sum;
    }

    static int Phases<A>() => Phase<A, int>() + Phase<A, long>() + Phase<A, byte>() + Phase<A, char>() + Phase<A, bool>();

    static void Main() => Console.WriteLine(Phases<int>() + Phases<long>() + Phases<byte>() + Phases<char>());
}
