// A compiled loop is waiting for a call, which gives it a byref of another type to the array that it reads.
using System.Runtime.CompilerServices;

struct Wrapped { public int Value; }

static class Program
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    static ref Wrapped Choose(int[] numbers, Wrapped[] others, int turn)
    {
        if (turn < 4000) return ref others[0];
        return ref View(ref numbers[0]);
    }

    static ref Wrapped View(ref int number) => ref Unsafe.As<int, Wrapped>(ref number);

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int WriteBoth(int[] numbers, ref Wrapped view)
    {
        numbers[0] = 1;
        view.Value = 2;
        return numbers[0];
    }

    static void Main()
    {
        var (numbers, others, here, passed) = (new int[1], new Wrapped[1], 0, 0);
        for (int turn = 0; turn < 5000; turn++)
        {
            ref Wrapped view = ref Choose(numbers, others, turn);
            numbers[0] = 1;
            view.Value = 2;
            here += numbers[0];
            passed += WriteBoth(numbers, ref view);
        }
        Console.WriteLine($"{here} {passed}");
    }
}
