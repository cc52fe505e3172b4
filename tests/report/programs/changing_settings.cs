// A hot method seals twenty calls, which then meet a second class one by one. Each phase is long enough for a recompile.
using System.Runtime.CompilerServices;

class Setting<A, B>
{
    public static Setting<A, B> Current = new();

    public virtual int Apply(int x) => x * 31 + 1;
}

class Changed<A, B> : Setting<A, B>
{
    public override int Apply(int x) => x * 31 + 2;
}

static class Program
{
    static int Row<A>(int x) => Cell<A, int>(Cell<A, long>(Cell<A, byte>(Cell<A, char>(Cell<A, bool>(x)))));
    static int Cell<A, B>(int x) => Setting<A, B>.Current.Apply(x);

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
        Setting<A, B>.Current = new Changed<A, B>();
        return sum;
    }

    static int Phases<A>() => Phase<A, int>() + Phase<A, long>() + Phase<A, byte>() + Phase<A, char>() + Phase<A, bool>();

    static void Main() => Console.WriteLine(Phases<int>() + Phases<long>() + Phases<byte>() + Phases<char>());
}
