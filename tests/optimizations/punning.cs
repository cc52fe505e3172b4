// Has unsafe code, and never runs it. The base library's own puns do not count.
using System.Runtime.CompilerServices;

class Left { public int Value; }
class Right { public int Value; }

static class Probe
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    static int WriteBoth(Left left, Right right)
    {
        left.Value = 1;
        right.Value = 2;
        return left.Value;
    }

    static Right View(Left left) => Unsafe.As<Right>(left);

    static void Main(string[] args)
    {
        Console.WriteLine(BitConverter.ToInt32(BitConverter.GetBytes(1f)));
        var (left, right, sum) = (new Left(), new Right(), 0);
        for (int i = 0; i < 3000; i++) sum += WriteBoth(left, args.Length == 0 ? right : View(left));
        Console.WriteLine(sum);
    }
}
