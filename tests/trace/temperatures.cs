// Methods that run a little, somewhat and a lot, and statics that change one by one.
using System.Runtime.CompilerServices;

static class Setting<T>
{
    public static int Value = 1;
}

static class Program
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Cold(int x)
    {
        for (int i = 0; i < 2; i++) x = x * 31 + i;
        return x;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Hot(int x)
    {
        for (int i = 0; i < 5; i++) x = x * 17 + i;
        return x;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Total(int x) =>
        x + Setting<int>.Value + Setting<long>.Value + Setting<byte>.Value + Setting<char>.Value + Setting<bool>.Value + Setting<short>.Value;

    static int Phase<T>(int sum)
    {
        for (int i = 0; i < 900; i++) sum = Total(sum);
        Setting<T>.Value++;
        return sum;
    }

    static void Main()
    {
        int sum = 0;
        for (int i = 0; i < 100; i++) sum = Cold(sum);
        for (int i = 0; i < 20_000; i++) sum = Hot(sum);
        Console.WriteLine(Phase<short>(Phase<bool>(Phase<char>(Phase<byte>(Phase<long>(Phase<int>(sum)))))));
    }
}
