// Both methods are compiled before the first pun, and are called 40 times after it: more than the threshold, but less
// than twice that.
using System.Runtime.CompilerServices;

class Box { public int Value = 1; }

static class Program
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Read(Box box) => box.Value + box.Value;

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Twice(int number)
    {
        int sum = 0;
        for (int i = 0; i < 2; i++) sum += number;
        return sum;
    }

    static Box View(object box) => Unsafe.As<Box>(box);

    static void Main()
    {
        var (box, sum) = (new Box(), 0);
        for (int i = 0; i < 100; i++) sum += Twice(Read(i < 60 ? box : View(box)));
        Console.WriteLine(sum);
    }
}
