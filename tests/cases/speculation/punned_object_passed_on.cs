// A method that is already compiled is given one object as two classes, by a cast that is small enough to inline.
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

    static void Main()
    {
        var (left, right, sum) = (new Left(), new Right(), 0);
        for (int i = 0; i < 3000; i++) sum += WriteBoth(left, i < 2000 ? right : View(left));
        Console.WriteLine(sum);
    }
}
