// Puns after its hot method has warmed up ("late"), before that ("early"), or never ("plain").
using System.Runtime.CompilerServices;

class Left { public int Value; }
class Right { public int Value; }

static class Program
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    static int WriteBoth(Left left, Right right)
    {
        left.Value = 1;
        right.Value = 2;
        return left.Value;
    }

    static Right View(Left left) => Unsafe.As<Right>(left);

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Aliased(Left left) => WriteBoth(left, View(left));

    static void Main(string[] args)
    {
        var (left, right, sum) = (new Left(), new Right(), 0);
        if (args[0] == "early") sum += Aliased(left);
        for (int i = 0; i < 300; i++) sum += WriteBoth(left, right);
        for (int i = 0; i < 300 && args[0] == "late"; i++) sum += Aliased(left);
        Console.WriteLine(sum);
    }
}
