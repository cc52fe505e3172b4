// Two targets of a delegate keep different things at one offset. What is known of one says nothing of the other.
using System.Runtime.CompilerServices;

class HoldsText { public string Text = "abc"; public int Measure() => Text.Length; }

class HoldsAnything { public object Thing; public int Measure() => Thing is string ? 1 : 100; }

static class Program
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Total(Func<int> measure, int turns)
    {
        int sum = 0;
        for (int i = 0; i < turns; i++) sum += measure();
        return sum;
    }

    static void Main()
    {
        Func<int> text = new HoldsText().Measure, plain = new HoldsAnything { Thing = new object() }.Measure;
        Func<int>[] measures = [text, text, text, new HoldsAnything { Thing = "x" }.Measure, plain];
        long sum = 0;
        for (int i = 0; i < 300; i++) sum += Total(measures[i % 5], 10);
        Console.WriteLine($"{sum} {Total(plain, 10)}");
    }
}
