// A method that casts nothing itself is given two views of one array.
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

struct Wrapped { public int Value; }

static class Program
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    static int WriteBoth(int[] numbers, Span<Wrapped> view)
    {
        numbers[0] = 1;
        view[0].Value = 2;
        return numbers[0];
    }

    static void Main()
    {
        int[] numbers = new int[2];
        int sum = 0;
        for (int i = 0; i < 300; i++) sum += WriteBoth(numbers, MemoryMarshal.Cast<int, Wrapped>(numbers.AsSpan()));
        Console.WriteLine(sum);
    }
}
