// One object is seen as two classes through fields that overlap.
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

class Left { public int Value; }
class Right { public int Value; }

[StructLayout(LayoutKind.Explicit)]
struct Either
{
    [FieldOffset(0)] public Left Left;
    [FieldOffset(0)] public Right Right;
}

static class Program
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    static int WriteBoth(Left left, Right right)
    {
        left.Value = 1;
        right.Value = 2;
        return left.Value;
    }

    static Right View(Left left) => new Either { Left = left }.Right;

    static void Main()
    {
        var (left, right, sum) = (new Left(), new Right(), 0);
        for (int i = 0; i < 3000; i++) sum += WriteBoth(left, i < 2000 ? right : View(left));
        Console.WriteLine(sum);
    }
}
